//! Text between shaping and placing, in logical order. It does not depend on the width, so a layout
//! keeps it for rewrapping.

use std::ops::Range;
use std::sync::Arc;

use icu_properties::props::Script;
use unicode_bidi::Level;

use super::LayoutError;
use crate::font::{Font, FontChain, GlyphId};
use crate::limits::MAX_FONTS;
use crate::text::{Direction, Span, Text};

#[derive(Clone, Default)]
pub(super) struct Shaped {
    pub string: String,
    pub has_tab: bool,
    pub direction: Direction,
    pub runs: Vec<Run>,
    pub paragraphs: Vec<Paragraph>,
    pub items: Vec<Item>,
    pub glyphs: Vec<ShapedGlyph>,
    pub fonts: Vec<Font>,
}

/// The longest stretch of spans that differ in paint alone.
#[derive(Clone)]
pub(super) struct Run {
    /// The first of those spans, with the end of the last.
    pub span: Span,
    pub chain: Arc<FontChain>,
}

/// The text between two line ends.
#[derive(Clone)]
pub(super) struct Paragraph {
    pub text: Range<usize>,
    pub glyphs: Range<usize>,
    pub level: Level,
    /// The run at its start, which gives an empty line its height.
    pub run: usize,
}

/// A stretch of one run with one direction, script and font.
#[derive(Clone)]
pub(super) struct Item {
    pub text: Range<usize>,
    pub run: usize,
    pub level: Level,
    pub script: Script,
    pub font: u16,
    pub room: Room,
}

/// Lengths are in pixels, y down.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShapedGlyph {
    pub id: GlyphId,
    pub font: u16,
    pub kind: GlyphKind,
    pub item: u32,
    pub cluster: u32,
    pub advance: f32,
    pub offset: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum GlyphKind {
    Ordinary,
    /// Hangs at the end of a line, and stretches in a justified one.
    Space,
    /// A space that reaches to the next tab stop.
    Tab,
    /// Stretches, but does not hang.
    NoBreakSpace,
    /// Invisible, unless the line breaks after it.
    SoftHyphen,
    Inline,
    /// Stands for the text that was left out.
    Ellipsis,
}

impl GlyphKind {
    /// The kind of a glyph whose cluster holds just this character.
    pub fn of(character: char) -> Self {
        match character {
            '\t' => Self::Tab,
            '\u{AD}' => Self::SoftHyphen,
            '\u{A0}' => Self::NoBreakSpace,
            '\u{2007}' | '\u{202F}' => Self::Ordinary,
            _ if character.is_whitespace() => Self::Space,
            _ => Self::Ordinary,
        }
    }

    pub fn hangs(self) -> bool {
        matches!(self, Self::Space | Self::Tab)
    }

    pub fn separates_words(self) -> bool {
        matches!(self, Self::Space | Self::NoBreakSpace)
    }
}

impl ShapedGlyph {
    /// How far the glyph moves a pen that is `pen` pixels from the start of its line.
    #[inline]
    pub fn advance_from(&self, pen: f64) -> f64 {
        #[cold]
        fn to_tab_stop(pen: f64, space: f64) -> f64 {
            const SPACES_PER_TAB: f64 = 8.0;
            // As in CSS, a stop that is nearer than half a space is skipped.
            let interval = SPACES_PER_TAB * space;
            if space > 0.0 {
                (((pen + space / 2.0) / interval).floor() + 1.0) * interval - pen
            } else {
                0.0
            }
        }
        let advance = f64::from(self.advance);
        if self.kind == GlyphKind::Tab { to_tab_stop(pen, advance) } else { advance }
    }
}

/// How many pixels of a line lie above and below its baseline.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    pub above: f32,
    pub below: f32,
}

impl Room {
    pub fn max(self, other: Self) -> Self {
        Self { above: self.above.max(other.above), below: self.below.max(other.below) }
    }
}

impl Run {
    /// What this run needs when it is drawn in `font`. As in CSS, half the leading goes on each side.
    pub fn room(&self, font: &Font) -> Room {
        let (size, spacing) = (self.span.style.size, self.span.style.spacing);
        let own = self.chain.primary().line_metrics().scaled(size);
        // A stated line height holds whatever fonts the line falls back to.
        let metrics =
            if spacing.line.is_some() { own } else { own.max(font.line_metrics().scaled(size)) };
        let leading = spacing
            .line
            .map_or(metrics.gap, |line| line.to_px(size) - metrics.ascent - metrics.descent);
        let mut room =
            Room { above: metrics.ascent + leading / 2.0, below: metrics.descent + leading / 2.0 };
        if let Some(bounds) = self.span.inline.as_ref().map(|inline| inline.bounds(size)) {
            room = room.max(Room { above: -bounds.min[1], below: bounds.max[1] });
        }
        Room { above: room.above + spacing.rise, below: room.below - spacing.rise }
    }
}

impl Shaped {
    pub fn clear(&mut self) {
        self.string.clear();
        self.runs.clear();
        self.paragraphs.clear();
        self.items.clear();
        self.glyphs.clear();
        self.fonts.clear();
    }

    /// The run that holds byte `offset`; the last one for the end of the text.
    pub fn run_index_at(&self, offset: usize) -> usize {
        self.runs.partition_point(|run| run.span.end <= offset).min(self.runs.len() - 1)
    }

    pub fn run_of(&self, glyph_item: u32) -> &Run {
        &self.runs[self.items[glyph_item as usize].run]
    }

    /// The byte at which glyph `index` starts; the paragraph's end if it is past the last.
    pub fn offset_of(&self, paragraph: &Paragraph, index: usize) -> usize {
        if index < paragraph.glyphs.end {
            self.glyphs[index].cluster as usize
        } else {
            paragraph.text.end
        }
    }

    /// Whether `text` differs from what was shaped in paint alone.
    pub fn is_of(&self, text: &Text) -> bool {
        let mut runs = self.runs.iter().peekable();
        let mut fits = |span: &Span| {
            let fits = runs
                .peek()
                .is_some_and(|run| span.end <= run.span.end && span.shapes_like(&run.span));
            runs.next_if(|run| run.span.end == span.end);
            fits
        };
        self.string == text.as_str()
            && self.direction == text.direction()
            && text.raw_spans().iter().all(&mut fits)
    }
}

/// The font's index in `fonts`, to which it is added if it is new.
pub(super) fn font_index(fonts: &mut Vec<Font>, font: &Font) -> Result<u16, LayoutError> {
    if let Some(index) = fonts.iter().rposition(|known| known == font) {
        return Ok(index as u16);
    }
    if fonts.len() == MAX_FONTS {
        return Err(LayoutError::TooManyFonts);
    }
    fonts.push(font.clone());
    Ok(fonts.len() as u16 - 1)
}
