use std::any::{Any, TypeId};

use super::faces::{Faces, Visitor};
use super::fills::Filler;
use super::glyph_context::Findings;
use super::poses::Poser;
use super::registry::{Registry, Stacking};
use super::sink::{PassBuffer, append_layer};
use super::{EffectModifier, LayerStyle, Mesh, MeshError, ModifierId, QuadSink};
use crate::geometry::Rect;
use crate::layout::{GlyphRuns, Layout};
use crate::text::{Effect, Text};

/// Turns layouts into meshes by running [`EffectModifier`]s. It holds their queues and tables, so
/// keep one per thread.
pub struct MeshGenerator {
    modifiers: Registry,
    faces: Faces,
    findings: Findings,
    filler: Filler,
    poser: Poser,
    sources: Vec<std::ops::Range<u32>>,
    /// The pre-face and the post-face index buffer.
    passes: [PassBuffer; 2],
}

impl MeshGenerator {
    /// A generator with no modifiers, not even the built-in ones.
    pub fn empty() -> Self {
        Self {
            modifiers: Registry::default(),
            faces: Faces::default(),
            findings: Findings::default(),
            filler: Filler::default(),
            poser: Poser::default(),
            sources: Vec::new(),
            passes: Default::default(),
        }
    }

    /// Adds a modifier, enabled, that sees every glyph.
    pub fn add(&mut self, modifier: impl EffectModifier) -> ModifierId {
        self.modifiers.add(Box::new(modifier), None)
    }

    /// Adds modifiers for span effects of type `T`, one for each depth to which a span stacks them.
    ///
    /// `at_depth(n)` makes the one that reads `style.effects::<T>().nth(n)`. One modifier cannot
    /// serve two depths: a glyph's outer outline would cover its neighbour's inner one.
    pub fn add_stack<T: Effect, M: EffectModifier>(
        &mut self,
        at_depth: impl Fn(usize) -> M + Send + 'static,
    ) -> ModifierId {
        let at_depth = Box::new(move |depth| Box::new(at_depth(depth)) as Box<dyn EffectModifier>);
        self.modifiers.add(at_depth(0), Some(Stacking { kind: TypeId::of::<T>(), at_depth }))
    }

    /// The rearmost modifier or stack of type `M`, such as the built-in
    /// [`ShadowModifier`](crate::ShadowModifier)s.
    pub fn find<M: EffectModifier>(&self) -> Option<ModifierId> {
        let is_wanted = |modifier: &dyn Any| modifier.is::<M>();
        let found = self.modifiers.0.iter().find(|entry| is_wanted(&*entry.instances[0].modifier));
        found.map(|entry| entry.id)
    }

    /// A modifier, or a stack's rearmost one, to change between cycles. `None` if it was removed or is not an `M`.
    pub fn get_mut<M: EffectModifier>(&mut self, id: ModifierId) -> Option<&mut M> {
        let modifier: &mut dyn Any = &mut *self.modifiers.get_mut(id)?.instances[0].modifier;
        modifier.downcast_mut()
    }

    /// Switches a modifier on or off; it keeps its place. Returns whether it exists.
    pub fn set_enabled(&mut self, id: ModifierId, enabled: bool) -> bool {
        self.modifiers.get_mut(id).map(|entry| entry.set_enabled(enabled)).is_some()
    }

    /// Disables a modifier and drops it. Returns whether it existed.
    pub fn remove(&mut self, id: ModifierId) -> bool {
        let existed = self.set_enabled(id, false);
        self.modifiers.0.retain(|entry| entry.id != id);
        existed
    }

    /// Sets the seconds that [`Motion`](crate::Motion)s see in later meshes. Default: 0.
    pub fn set_time(&mut self, seconds: f32) {
        self.poser.time = seconds;
    }

    /// Makes the mesh of `layout`, with the paint that `text` has now.
    ///
    /// `text` is the text that was laid out, or one that differs only in paint.
    pub fn generate(&mut self, layout: &Layout, text: &Text) -> Result<Mesh, MeshError> {
        let mut mesh = Mesh::default();
        self.generate_into(layout, text, &mut mesh)?;
        Ok(mesh)
    }

    /// Like [`generate`](Self::generate), but reuses the memory of `mesh`, which is empty after an
    /// error. It allocates nothing once the generator and the mesh have held as much before.
    pub fn generate_into(
        &mut self,
        layout: &Layout,
        text: &Text,
        mesh: &mut Mesh,
    ) -> Result<(), MeshError> {
        let outcome = if layout.is_of(text) {
            self.run_cycle(layout, text, mesh)
        } else {
            Err(MeshError::LayoutOfOtherText)
        };
        outcome.inspect_err(|_| mesh.clear())
    }

    /// Makes the mesh of glyphs that were laid out elsewhere.
    pub fn generate_positioned(&mut self, runs: &GlyphRuns) -> Result<Mesh, MeshError> {
        let mut mesh = Mesh::default();
        if let Some((layout, text)) = runs.as_layout() {
            self.run_cycle(layout, text, &mut mesh)?;
        }
        Ok(mesh)
    }

    fn run_cycle(
        &mut self,
        layout: &Layout,
        text: &Text,
        mesh: &mut Mesh,
    ) -> Result<(), MeshError> {
        self.modifiers.begin_cycle(text);
        self.findings.reset();
        let mut visitor =
            Visitor { layout, text, modifiers: &mut self.modifiers, findings: &mut self.findings };
        let face_count = self.faces.write(&mut visitor, mesh)?;

        let mut sink =
            QuadSink::new(&mut mesh.quads, face_count, &mut self.passes, &mut self.sources);
        let requests = self.modifiers.active().flat_map(|instance| &instance.queue);
        if !sink
            .has_room(requests.fold(0, |sum, request| request.sources.len().saturating_add(sum)))
        {
            return sink.finish();
        }
        for instance in self.modifiers.active() {
            sink.start_layer(LayerStyle::named("effect"));
            instance.modifier.on_flush(&instance.queue, &mut sink);
        }
        sink.finish()?;

        let sources = (0..face_count).chain(self.sources.iter().flat_map(Clone::clone));
        let inks = self.faces.inks(layout);
        mesh.fills.clear();
        mesh.paints.clear();
        if !self.findings.shapes.paints.is_empty() {
            self.filler.fill((layout, text), inks, sources.clone(), &self.findings.shapes, mesh)?;
        }
        if text.spans().any(|(_, style)| !style.motions.is_empty()) {
            self.poser.pose((layout, text), inks, sources, &mut mesh.quads)?;
        }
        self.assemble(layout, face_count, mesh);
        Ok(())
    }

    /// Writes the indices, the layers, and the tables that the vertices refer to.
    fn assemble(&self, layout: &Layout, face_count: u32, mesh: &mut Mesh) {
        (mesh.face_count, mesh.bounds) = (face_count as usize, Default::default());
        mesh.triangles.clear();
        mesh.layers.clear();
        let [pre_face, post_face] = &self.passes;
        pre_face.append_to(mesh);
        let mut start = 0;
        for &(blend, end) in &self.faces.blends {
            append_layer(
                mesh,
                blend.map_or(LayerStyle::FACE.with_strength(0.0), |blend| {
                    LayerStyle::FACE.with_blend(blend)
                }),
                std::slice::from_ref(&(start..end)),
                false,
            );
            start = end;
        }
        post_face.append_to(mesh);
        mesh.shadings.clone_from(&self.findings.shadings);
        let inks = layout.inks().iter().take(if mesh.shadings.is_empty() { 0 } else { usize::MAX });
        mesh.block = Rect::around(inks.flat_map(|ink| [ink.bounds().min, ink.bounds().max]));
        mesh.shapes.clone_from(&self.findings.shapes.shapes);
        if (&mesh.fonts[..], &mesh.images[..]) != (layout.fonts(), layout.images()) {
            layout.fonts().clone_into(&mut mesh.fonts);
            layout.images().clone_into(&mut mesh.images);
        }
    }
}
