//! Writes the face quads and shows them to the modifiers, one run of a span at a time.

use std::ops::Range;

use super::glyph_context::{Findings, GlyphRun};
use super::registry::Registry;
use super::sink::make_room;
use super::{GlyphContext, Mesh, MeshError, Quad, Shape, ShapeId};
use crate::layout::{DecorationKind, Decorator, Ink, Layout};
use crate::limits::MAX_QUADS;
use crate::text::{Blend, Color, Paint, Text};

#[derive(Default)]
pub(super) struct Faces {
    decorator: Decorator,
    underlines: Vec<Ink>,
    strikethroughs: Vec<Ink>,
    /// Where each stretch of faces with one blend ends. Hidden ones have none.
    pub blends: Vec<(Option<Blend>, u32)>,
}

/// The ink of each face: underlines, then glyphs, then strikethroughs.
#[derive(Clone, Copy)]
pub(super) struct FaceInks<'a>([&'a [Ink]; 3]);

impl<'a> FaceInks<'a> {
    pub fn get(self, face: u32) -> &'a Ink {
        let ([under, glyphs, over], face) = (self.0, face as usize);
        under
            .get(face)
            .or_else(|| glyphs.get(face - under.len()))
            .unwrap_or_else(|| &over[face - under.len() - glyphs.len()])
    }
}

impl Faces {
    pub fn inks<'a>(&'a self, layout: &'a Layout) -> FaceInks<'a> {
        FaceInks([&self.underlines, layout.inks(), &self.strikethroughs])
    }

    /// Returns how many quads it wrote.
    pub fn write(&mut self, visitor: &mut Visitor, mesh: &mut Mesh) -> Result<u32, MeshError> {
        let kinds @ [under, _, over] =
            [Some(DecorationKind::Underline), None, Some(DecorationKind::Strikethrough)];
        mesh.rules.clear();
        for (kind, inks) in [under, over]
            .into_iter()
            .flatten()
            .zip([&mut self.underlines, &mut self.strikethroughs])
        {
            inks.clear();
            self.decorator.decorate(visitor.layout, visitor.text, kind, inks, &mut mesh.rules);
        }
        let groups = [&self.underlines, visitor.layout.inks(), &self.strikethroughs];
        let total = groups.iter().map(|inks| inks.len()).sum();
        if total > MAX_QUADS {
            return Err(MeshError::TooManyQuads);
        }
        make_room(&mut mesh.quads, total);
        self.blends.clear();
        let mut count = 0;
        for (mut inks, decoration) in groups.into_iter().zip(kinds) {
            while !inks.is_empty() {
                let (written, blend) =
                    visitor.visit_run(inks, decoration, &mut mesh.quads, count)?;
                (inks, count) = (&inks[written..], count + written);
                self.blends.pop_if(|(last, _)| *last == blend);
                self.blends.push((blend, count as u32));
            }
        }
        Ok(count as u32)
    }
}

pub(super) struct Visitor<'a> {
    pub layout: &'a Layout,
    pub text: &'a Text,
    pub modifiers: &'a mut Registry,
    pub findings: &'a mut Findings,
}

impl Visitor<'_> {
    /// Writes the first run of `inks` from quad `start` on, and returns its length and blend.
    fn visit_run(
        &mut self,
        inks: &[Ink],
        decoration: Option<DecorationKind>,
        quads: &mut [Quad],
        start: usize,
    ) -> Result<(usize, Option<Blend>), MeshError> {
        let span = self.text.span_index_at(inks[0].cluster as usize);
        let (bytes, style) = self.text.span(span);
        let own_color = decoration.and_then(|kind| kind.of(style)?.color);
        // A picture has colours of its own, so it takes no pattern.
        let own_color =
            own_color.or(inks[0].slot.has_color().then_some(style.paint.tint())).map(Paint::Solid);
        let paint = own_color.as_ref().unwrap_or(&style.paint);
        let shape =
            self.findings.shapes.id(Shape { is_hard: style.is_pixelated, ..Shape::GLYPH }, paint);
        let count = write_faces(inks, bytes, paint.tint(), shape, &mut quads[start..]);
        let run = GlyphRun {
            sources: start as u32..(start + count) as u32,
            span,
            style,
            size: style.size * self.layout.scale(),
            inks,
            fonts: self.layout.fonts(),
            faces: quads,
        };
        for instance in self
            .modifiers
            .active()
            .filter(|it| !inks[0].slot.has_color() || it.modifier.visits_pictures())
        {
            instance.modifier.on_glyph_run(&mut GlyphContext::new(
                &run,
                &mut instance.queue,
                self.findings,
            ));
            if let Some(error) = self.findings.error.take() {
                return Err(error);
            }
        }
        Ok((count, (!std::mem::take(&mut self.findings.hides_faces)).then_some(style.blend)))
    }
}

/// Writes a face for each of the leading `inks` that come from `bytes` and are, like the first, in
/// colour or not. Returns how many do.
#[inline(never)] // Inlined, its loop runs out of registers.
fn write_faces(
    inks: &[Ink],
    bytes: Range<usize>,
    color: Color,
    shape: ShapeId,
    quads: &mut [Quad],
) -> usize {
    let (first, length, has_color) =
        (bytes.start as u32, bytes.len() as u32, inks[0].slot.has_color());
    let in_run = inks.iter().take_while(|ink| {
        ink.cluster.wrapping_sub(first) < length && ink.slot.has_color() == has_color
    });
    quads.iter_mut().zip(in_run).map(|(quad, ink)| *quad = Quad::face(ink, color, shape)).count()
}
