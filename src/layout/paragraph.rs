//! One paragraph between shaping and placing, in logical order.

use std::ops::Range;

use icu_properties::props::Script;
use unicode_bidi::Level;

use crate::font::{Font, GlyphId};

pub(super) const SOFT_HYPHEN: char = '\u{AD}';

#[derive(Default)]
pub(super) struct Paragraph {
    pub text: Range<usize>,
    pub is_rtl: bool,
    pub items: Vec<Item>,
    pub glyphs: Vec<ShapedGlyph>,
}

/// A stretch of text with one direction, script, font, size and language.
pub(super) struct Item {
    pub text: Range<usize>,
    pub level: Level,
    pub script: Script,
    pub font: Font,
    pub size: f32,
}

/// Lengths are in pixels, y down.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShapedGlyph {
    pub id: GlyphId,
    pub kind: GlyphKind,
    pub item: u32,
    pub cluster: u32,
    pub advance: f32,
    pub offset: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum GlyphKind {
    Ordinary,
    /// Hangs at the end of a line.
    Space,
    /// A space that reaches to the next tab stop.
    Tab,
    /// Invisible, unless the line breaks after it.
    SoftHyphen,
}

impl GlyphKind {
    /// The kind of a glyph whose cluster holds just this character.
    pub fn of(character: char) -> Self {
        match character {
            '\t' => Self::Tab,
            SOFT_HYPHEN => Self::SoftHyphen,
            '\u{A0}' | '\u{2007}' | '\u{202F}' => Self::Ordinary,
            _ if character.is_whitespace() => Self::Space,
            _ => Self::Ordinary,
        }
    }

    pub fn hangs(self) -> bool {
        matches!(self, Self::Space | Self::Tab)
    }
}

impl ShapedGlyph {
    /// How far the glyph moves a pen that is `pen` pixels from the start of its line.
    pub fn advance_from(&self, pen: f64) -> f64 {
        const SPACES_PER_TAB: f64 = 8.0;
        let advance = f64::from(self.advance);
        if self.kind != GlyphKind::Tab || advance <= 0.0 {
            return advance;
        }
        // As in CSS, a stop that is nearer than half a space is skipped.
        let interval = SPACES_PER_TAB * advance;
        (((pen + advance / 2.0) / interval).floor() + 1.0) * interval - pen
    }
}

impl Paragraph {
    pub fn level(&self) -> Level {
        if self.is_rtl { Level::rtl() } else { Level::ltr() }
    }

    /// The byte at which glyph `index` starts; the paragraph's end if it is past the last.
    pub fn offset_of(&self, index: usize) -> usize {
        self.glyphs.get(index).map_or(self.text.end, |glyph| glyph.cluster as usize)
    }

    /// The visible hyphen for a line that breaks after `last`, if that is a soft hyphen.
    pub fn hyphen_after(&self, last: &ShapedGlyph) -> Option<ShapedGlyph> {
        if last.kind != GlyphKind::SoftHyphen {
            return None;
        }
        let Item { font, size, .. } = &self.items[last.item as usize];
        let id = font.glyph_for('\u{2010}').or_else(|| font.glyph_for('-'))?;
        Some(ShapedGlyph { id, advance: font.advance(id) * size, ..*last })
    }
}

/// The byte ranges between line ends. Text that closes with a line end has an empty last one.
pub(super) fn paragraph_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_line_end =
        |c| matches!(c, '\n'..='\r' | '\x1C'..='\x1E' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next.take()?;
        let Some((length, line_end)) = text[start..].match_indices(is_line_end).next() else {
            return Some(start..text.len());
        };
        let end = start + length;
        next = Some(end + if text[end..].starts_with("\r\n") { 2 } else { line_end.len() });
        Some(start..end)
    })
}
