//! What layout produces: flat vectors joined by index ranges.

use std::ops::Range;

use crate::font::{Font, GlyphId, GlyphSlot};
use crate::geometry::Rect;

/// Positioned glyphs in lines. The origin is the left edge of the text on its first baseline.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub(super) lines: Vec<Line>,
    pub(super) glyphs: Vec<Glyph>,
    pub(super) fonts: Vec<Font>,
    pub(super) bounds: Rect,
    /// The glyphs that get a quad, with all that emitting it needs.
    pub(crate) inks: Vec<Ink>,
    pub(crate) text_length: usize,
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
    /// The y of its baseline.
    pub baseline: f32,
    /// Its width, without hanging spaces.
    pub width: f32,
}

/// One glyph of a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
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
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ink {
    /// x and y in the layout's pixels, then in em from the glyph's origin.
    pub top_left: [f32; 4],
    pub bottom_right: [f32; 4],
    pub slot: GlyphSlot,
    pub cluster: u32,
}

impl Layout {
    /// The lines, from top to bottom. Empty text has one.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// All glyphs, line by line and from left to right.
    pub fn glyphs(&self) -> &[Glyph] {
        &self.glyphs
    }

    /// The fonts that the glyphs come from.
    pub fn fonts(&self) -> &[Font] {
        &self.fonts
    }

    /// The box around all lines, from the first one's ascent to the last one's descent.
    ///
    /// Ink and effects can reach past it: see [`Mesh::bounds`](crate::Mesh::bounds).
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub(super) fn clear(&mut self) {
        self.lines.clear();
        self.glyphs.clear();
        self.fonts.clear();
        self.inks.clear();
        self.bounds = Rect::default();
        self.text_length = 0;
    }
}
