use super::{Material, PassPhase, Placement};
use crate::mesh::{
    EffectModifier, EffectPass, GlyphContext, LayerStyle, MeshGenerator, Quad, QuadSink, Rank,
    Request, Shape, ShapeHandle, quad_ops,
};

/// Draws the passes of one placement, for the [`Material`] at one depth of each span's stack.
#[derive(Debug)]
pub struct MaterialModifier {
    placement: Placement,
    depth: usize,
    copies: Vec<PassCopy>,
}

#[derive(Debug)]
struct PassCopy {
    /// Whether it adds to the others, its priority, its place in its effect, and its layer's shading.
    order: (bool, u8, usize, Option<u32>),
    shape: ShapeHandle,
    layer: LayerStyle,
}

impl MaterialModifier {
    /// Adds the modifiers for every placement and depth, as [`MeshGenerator::new`] does.
    pub fn add_to(generator: &mut MeshGenerator) {
        for placement in [Placement::PreFace, Placement::Face, Placement::PostFace] {
            generator.add_stack::<Material, _>(move |depth| Self {
                placement,
                depth,
                copies: Vec::new(),
            });
        }
    }
}

impl EffectModifier for MaterialModifier {
    fn on_glyph_effect(&mut self, glyph: &mut GlyphContext) {
        let style = glyph.style();
        let variant = style.effects::<Material>().nth(self.depth).map(Material::variant);
        glyph.set_pass(if self.placement == Placement::PreFace {
            EffectPass::PreFace
        } else {
            EffectPass::PostFace
        });
        for drawn in variant
            .iter()
            .flat_map(|variant| &variant.0)
            .filter(|drawn| drawn.pass.placement == self.placement)
        {
            if self.placement == Placement::Face && drawn.pass.state.phase == PassPhase::Default {
                glyph.hide_faces();
            }
            let shape = glyph.add_painted_shape(
                Shape::grown(drawn.pass.reach.to_px(glyph.size()) / glyph.size()),
                &style.paint,
            );
            let layer = glyph.shaded_layer(&drawn.shading);
            self.copies.push(PassCopy {
                order: (
                    drawn.pass.state.phase == PassPhase::ForwardAdd,
                    drawn.pass.priority,
                    drawn.pass.index,
                    layer.shading,
                ),
                shape,
                layer,
            });
            self.enqueue_duplicate(glyph, glyph.source(), self.copies.len() as u32 - 1);
        }
        glyph.repeat_for_run();
    }

    /// Pass by pass, so that one glyph's halo cannot cover its neighbour's core.
    fn on_flush(&mut self, requests: &[Request], sink: &mut QuadSink) {
        let mut sorted: Vec<_> = requests.iter().collect();
        sorted.sort_by_key(|request| self.copies[request.payload as usize].order);
        for request in sorted {
            sink.open_layer(self.copies[request.payload as usize].layer);
            sink.reserve_quads(request.sources.clone(), request.pass, |source, dest| {
                self.on_emit_quad(source, dest, request.payload)
            });
        }
    }

    #[inline]
    fn on_emit_quad(&mut self, _source: &Quad, dest: &mut Quad, payload: u32) {
        quad_ops::reshape(dest, self.copies[payload as usize].shape);
    }

    fn reset(&mut self) {
        self.copies.clear();
    }

    fn rank(&self) -> Rank {
        match self.placement {
            Placement::PreFace => Rank(Rank::GLOW.0 + 50),
            Placement::Face => Rank(i32::MIN),
            Placement::PostFace => Rank(Rank::OUTLINE.0 + 100),
        }
    }
}
