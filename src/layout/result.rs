//! What layout produces: flat vectors joined by index ranges.

use std::fmt;
use std::ops::Range;

use icu_properties::props::{BinaryProperty, DefaultIgnorableCodePoint};

use super::fit::fit;
use super::lines::LineSpan;
use super::place::Placer;
use super::shaped::{GlyphKind, Shaped};
use super::{LayoutError, LayoutOptions};
use crate::font::{Font, GlyphId, GlyphInk, GlyphSlot, GlyphSource};
use crate::geometry::Rect;
use crate::image::Image;
use crate::text::Text;

/// Positioned glyphs in lines. The origin is the left edge of its box, on the first baseline.
///
/// Offsets are bytes of [`Text::as_str`]. A layout needs no GPU, and can move between threads.
#[derive(Clone, Default)]
pub struct Layout {
    pub(super) shaped: Shaped,
    pub(super) placed: Placed,
    pub(super) spans: Vec<LineSpan>,
    placer: Placer,
}

/// The part of a layout that depends on its options.
#[derive(Clone, Default)]
pub(super) struct Placed {
    pub lines: Vec<Line>,
    pub glyphs: Vec<Glyph>,
    pub inks: Vec<Ink>,
    pub images: Vec<(Image, Rect)>,
    pub inline_boxes: Vec<InlineBox>,
    pub scale: f32,
    pub is_truncated: bool,
}

/// One line of a [`Layout`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// The bytes of the text on this line, with hanging spaces but without the line end.
    pub text: Range<usize>,
    /// Its part of [`Layout::glyphs`].
    pub glyphs: Range<usize>,
    /// The x of its left edge, without hanging spaces.
    pub left: f32,
    /// Its width, without hanging spaces.
    pub width: f32,
    /// The y of its top, where the line before it ends.
    pub top: f32,
    /// The y of its baseline.
    pub baseline: f32,
    /// The y of its bottom.
    pub bottom: f32,
    /// Whether its paragraph runs from right to left.
    pub is_rtl: bool,
}

/// One glyph of a [`Layout`]. A tab or an inline box is a space of its width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// Its number within its font.
    pub id: GlyphId,
    /// An index into [`Layout::fonts`].
    pub font: u16,
    /// The byte offset of the first character that it stands for.
    pub cluster: u32,
    /// Its origin, with the shaper's offsets applied.
    pub position: [f32; 2],
    /// How far it moves the pen.
    pub advance: f32,
    /// Where the pen was before it.
    pub(super) left: f32,
    pub(super) item: u32,
    pub(super) kind: GlyphKind,
    pub(super) is_rtl: bool,
}

/// Where an [`Inline`](crate::Inline) landed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct InlineBox {
    /// The byte offset of its character.
    pub offset: usize,
    /// Its place in the layout.
    pub bounds: Rect,
}

/// All that emitting one face quad needs.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
pub(crate) struct Ink {
    /// Left, top, right and bottom, in the layout's pixels.
    pub px: [f32; 4],
    /// The same in em from the glyph's origin.
    pub em: [f32; 4],
    pub slot: GlyphSlot,
    pub cluster: u32,
}

impl Ink {
    /// In the layout's pixels.
    pub fn bounds(&self) -> Rect {
        let [min, max] = bytemuck::cast(self.px);
        Rect { min, max }
    }

    #[inline]
    pub(super) fn of_glyph(
        &Glyph { id, font, cluster, position, .. }: &Glyph,
        ink: GlyphInk,
        size: f32,
    ) -> Self {
        let source = if ink.is_color {
            GlyphSource::Color { font, id }
        } else {
            GlyphSource::Outline { font, id }
        };
        Self::new(ink.bounds, position, size, source, cluster)
    }

    /// `bounds` is in em from `origin`.
    #[inline]
    pub(super) fn new(
        bounds: Rect,
        origin: [f32; 2],
        size: f32,
        source: GlyphSource,
        cluster: u32,
    ) -> Self {
        let em: [f32; 4] = bytemuck::cast([bounds.min, bounds.max]);
        Self {
            px: std::array::from_fn(|side| origin[side % 2] + em[side] * size),
            em,
            slot: GlyphSlot::new(source),
            cluster,
        }
    }
}

impl Layout {
    /// Breaks and places the lines again for other options, without shaping again. After an error
    /// the layout has no lines, and can be rewrapped again.
    pub fn rewrap(&mut self, options: &LayoutOptions) -> Result<(), LayoutError> {
        self.placed.clear();
        options.check()?;
        let fit = fit(&mut self.shaped, options, &mut self.spans)?;
        (self.placed.scale, self.placed.is_truncated) = (fit.scale, fit.is_truncated);
        self.placer
            .place(&self.shaped, &self.spans, options, &mut self.placed)
            .inspect_err(|_| self.placed.clear())
    }

    /// The lines, from top to bottom. Empty text has one.
    pub fn lines(&self) -> &[Line] {
        &self.placed.lines
    }

    /// All glyphs, line by line and from left to right.
    pub fn glyphs(&self) -> &[Glyph] {
        &self.placed.glyphs
    }

    /// The fonts that the glyphs come from.
    pub fn fonts(&self) -> &[Font] {
        &self.shaped.fonts
    }

    /// The inline boxes and images that are shown, line by line and from left to right.
    pub fn inline_boxes(&self) -> &[InlineBox] {
        &self.placed.inline_boxes
    }

    /// Whether text was left out, and an ellipsis put in its place.
    pub fn is_truncated(&self) -> bool {
        self.placed.is_truncated
    }

    /// The factor by which [`LayoutOptions::min_scale`] let the text shrink; otherwise 1.
    pub fn scale(&self) -> f32 {
        self.placed.scale
    }

    /// The characters that no font had, with their offsets. Each is drawn as a box.
    pub fn missing_characters(&self) -> impl Iterator<Item = (usize, char)> {
        let Shaped { string, glyphs, items, fonts, .. } = &self.shaped;
        let clusters = glyphs.chunk_by(|a, b| a.cluster == b.cluster);
        let ends =
            clusters.clone().skip(1).map(|next| next[0].cluster as usize).chain([string.len()]);
        let with_box = clusters.zip(ends).filter(|(cluster, _)| {
            cluster
                .iter()
                .any(|glyph| glyph.id == GlyphId::MISSING && glyph.kind != GlyphKind::Inline)
        });
        with_box.flat_map(move |(cluster, end)| {
            let (start, font) = (cluster[0].cluster as usize, &fonts[usize::from(cluster[0].font)]);
            let characters =
                string[start..end.min(items[cluster[0].item as usize].text.end)].char_indices();
            let is_missing = |&(_, c): &(usize, char)| {
                font.glyph_for(c).is_none() && !DefaultIgnorableCodePoint::for_char(c)
            };
            characters
                .filter(is_missing)
                .map(move |(offset, character)| (start + offset, character))
        })
    }

    /// Each cluster's offset, the middle of its advance on its baseline, and that advance.
    pub(crate) fn clusters(&self) -> impl Iterator<Item = (usize, [f32; 2], f32)> {
        self.lines().iter().flat_map(|line| {
            self.glyphs()[line.glyphs.clone()].chunk_by(|a, b| a.cluster == b.cluster).map(
                |cluster| {
                    let advance = cluster.iter().map(|glyph| glyph.advance).sum();
                    (
                        cluster[0].cluster as usize,
                        [cluster[0].left + advance / 2.0, line.baseline],
                        advance,
                    )
                },
            )
        })
    }

    pub(crate) fn inks(&self) -> &[Ink] {
        &self.placed.inks
    }

    pub(crate) fn images(&self) -> &[(Image, Rect)] {
        &self.placed.images
    }

    /// Whether `text` differs from the text that was laid out in paint alone.
    pub(crate) fn is_of(&self, text: &Text) -> bool {
        self.shaped.is_of(text)
    }
}

impl Placed {
    pub fn clear(&mut self) {
        self.lines.clear();
        self.glyphs.clear();
        self.inks.clear();
        self.images.clear();
        self.inline_boxes.clear();
        (self.scale, self.is_truncated) = (1.0, false);
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Layout");
        fields
            .field("text", &self.shaped.string)
            .field("lines", &self.placed.lines)
            .finish_non_exhaustive()
    }
}
