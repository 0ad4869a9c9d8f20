//! Glyphs that another library has shaped and placed.

use super::place::MIN_INKED_SIZE;
use super::shaped::GlyphKind;
use super::{Glyph, Ink, Layout, LayoutError, Line};
use crate::font::{Font, GlyphId};
use crate::limits::{MAX_FONTS, MAX_SIZE_PX, MAX_TEXT_BYTES};
use crate::text::{Style, Text};

/// A glyph with its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PositionedGlyph {
    /// Its number within its font. One that the font does not have is not drawn.
    pub id: GlyphId,
    /// Its origin, in pixels.
    pub position: [f32; 2],
    /// How far it moves the pen. Motions turn it about the middle of this.
    pub advance: f32,
}

/// Glyphs from a layout of your own, for
/// [`MeshGenerator::generate_positioned`](crate::MeshGenerator::generate_positioned).
///
/// Each glyph counts as a cluster, and its number among all of them as its offset.
#[derive(Clone, Debug, Default)]
pub struct GlyphRuns {
    layout: Layout,
    /// A byte for each glyph, so that each run is a span.
    text: Option<Text>,
}

impl GlyphRuns {
    /// Adds glyphs of `font` on the line whose baseline is at y = `baseline`. They take their size,
    /// paint, effects and motions from `style`, but no underline or strikethrough. After an error
    /// nothing was added.
    pub fn push(
        &mut self,
        font: &Font,
        style: &Style,
        baseline: f32,
        glyphs: &[PositionedGlyph],
    ) -> Result<(), LayoutError> {
        let Layout { shaped, placed, .. } = &mut self.layout;
        let (first, end) = (placed.glyphs.len(), placed.glyphs.len() + glyphs.len());
        if end > MAX_TEXT_BYTES {
            return Err(LayoutError::TextTooLong(end));
        }
        LayoutError::check("size", style.size, 0.0..=MAX_SIZE_PX)?;
        let numbers =
            glyphs.iter().flat_map(|glyph| [glyph.position[0], glyph.position[1], glyph.advance]);
        numbers
            .chain([baseline])
            .try_for_each(|px| LayoutError::check("a glyph's place", px, -1e9..=1e9))?;
        let number =
            shaped.fonts.iter().position(|known| known == font).unwrap_or(shaped.fonts.len());
        if number == MAX_FONTS {
            return Err(LayoutError::TooManyFonts);
        }
        let inks: Result<Vec<_>, _> = glyphs.iter().map(|glyph| font.ink(glyph.id)).collect();
        let inks = inks.map_err(LayoutError::in_font(font))?;

        shaped.fonts.extend((number == shaped.fonts.len()).then(|| font.clone()));
        for ((cluster, &PositionedGlyph { id, position, advance }), ink) in
            (first as u32..).zip(glyphs).zip(inks)
        {
            let (font, left, kind) = (number as u16, position[0], GlyphKind::Ordinary);
            let glyph =
                Glyph { id, font, cluster, position, advance, left, item: 0, kind, is_rtl: false };
            placed.glyphs.push(glyph);
            placed.inks.extend(
                ink.filter(|_| style.size >= MIN_INKED_SIZE)
                    .map(|ink| Ink::of_glyph(&glyph, ink, style.size)),
            );
        }
        let start = placed
            .lines
            .pop_if(|line| line.baseline == baseline)
            .map_or(first, |line| line.text.start);
        let (top, bottom) = (baseline, baseline);
        placed.lines.push(Line {
            text: start..end,
            glyphs: start..end,
            left: 0.0,
            width: 0.0,
            top,
            baseline,
            bottom,
            is_rtl: false,
        });
        placed.scale = 1.0;

        let mut style = style.clone();
        (style.underline, style.strikethrough) = (None, None);
        self.text
            .get_or_insert_with(|| Text::new("", &style))
            .push(&" ".repeat(glyphs.len()), &style);
        Ok(())
    }

    /// `None` before the first run.
    pub(crate) fn as_layout(&self) -> Option<(&Layout, &Text)> {
        Some((&self.layout, self.text.as_ref()?))
    }
}
