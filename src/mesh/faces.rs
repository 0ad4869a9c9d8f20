//! Writes the face quads and shows them to the modifiers, one run of a span at a time.

use std::ops::Range;

use super::glyph_context::{Findings, GlyphRun};
use super::registry::Registry;
use super::sink::make_room;
use super::{GlyphContext, Mesh, MeshError, Quad};
use crate::layout::{DecorationKind, Decorator, Ink, Layout};
use crate::limits::MAX_QUADS;
use crate::text::{Color, Text};

#[derive(Default)]
pub(super) struct Faces {
    decorator: Decorator,
    decorations: Vec<Ink>,
}

impl Faces {
    /// Writes underlines, then glyphs, then strikethroughs. Returns how many quads that makes.
    pub fn write(&mut self, visitor: &mut Visitor, mesh: &mut Mesh) -> Result<u32, MeshError> {
        let (layout, mut count) = (visitor.layout, 0);
        mesh.rules.clear();
        for decoration in
            [Some(DecorationKind::Underline), None, Some(DecorationKind::Strikethrough)]
        {
            let mut inks = layout.inks();
            if let Some(kind) = decoration {
                self.decorations.clear();
                self.decorator.decorate(
                    layout,
                    visitor.text,
                    kind,
                    &mut self.decorations,
                    &mut mesh.rules,
                );
                inks = &self.decorations;
            }
            if count + inks.len() > MAX_QUADS {
                return Err(MeshError::TooManyQuads);
            }
            make_room(&mut mesh.quads, count + inks.len());
            while !inks.is_empty() {
                let written = visitor.visit_run(inks, decoration, &mut mesh.quads, count)?;
                (inks, count) = (&inks[written..], count + written);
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
    /// Writes the first run of `inks` from quad `start` on, and returns its length.
    fn visit_run(
        &mut self,
        inks: &[Ink],
        decoration: Option<DecorationKind>,
        quads: &mut [Quad],
        start: usize,
    ) -> Result<usize, MeshError> {
        let span = self.text.span_index_at(inks[0].cluster as usize);
        let (bytes, style) = self.text.span(span);
        let color = decoration.and_then(|kind| kind.of(style)?.color).unwrap_or(style.color);
        let count = write_faces(inks, bytes, color, &mut quads[start..]);
        if inks[0].slot.has_color() {
            return Ok(count);
        }
        let run = GlyphRun {
            sources: start as u32..(start + count) as u32,
            span,
            style,
            size: style.size * self.layout.scale(),
            inks,
            fonts: self.layout.fonts(),
            faces: quads,
        };
        for instance in self.modifiers.active() {
            instance.modifier.on_glyph_run(&mut GlyphContext::new(
                &run,
                &mut instance.queue,
                self.findings,
            ));
            if let Some(error) = self.findings.error.take() {
                return Err(error);
            }
        }
        Ok(count)
    }
}

/// Writes a face for each of the leading `inks` that come from `bytes` and are, like the first, in
/// colour or not. Returns how many do.
#[inline(never)] // Inlined, its loop runs out of registers.
fn write_faces(inks: &[Ink], bytes: Range<usize>, color: Color, quads: &mut [Quad]) -> usize {
    let (first, length, has_color) =
        (bytes.start as u32, bytes.len() as u32, inks[0].slot.has_color());
    let in_run = inks.iter().take_while(|ink| {
        ink.cluster.wrapping_sub(first) < length && ink.slot.has_color() == has_color
    });
    quads.iter_mut().zip(in_run).map(|(quad, ink)| *quad = Quad::face(ink, color)).count()
}
