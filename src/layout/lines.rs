//! Breaks shaped paragraphs into lines, greedily.

use std::ops::Range;

use super::breaks::{is_letter, last_sure_opportunity, opportunities_until};
use super::shaped::{GlyphKind, Paragraph, Room, Shaped, ShapedGlyph};

/// Trying an opportunity can cost a pass over the line, so only the last few are tried.
const MAX_CANDIDATES: usize = 16;

/// One line's share of the shaped glyphs. Lengths are before any shrinking.
#[derive(Clone)]
pub(super) struct LineSpan {
    pub paragraph: usize,
    pub glyphs: Range<usize>,
    /// Where the spaces that hang at its end begin.
    pub hanging_from: usize,
    /// A hyphen or an ellipsis that follows its glyphs, and how many times.
    pub suffix: Option<(ShapedGlyph, usize)>,
    pub width: f64,
    pub room: Room,
    /// Whether it is too wide, or ends inside a word.
    pub is_forced: bool,
}

/// Breaks the text at one width and scale.
#[derive(Clone, Copy)]
pub(super) struct Breaker<'a> {
    pub shaped: &'a Shaped,
    pub max_width: f32,
    pub scale: f32,
}

impl<'a> Breaker<'a> {
    /// An empty paragraph has one empty line.
    pub fn lines(self) -> impl Iterator<Item = LineSpan> + 'a {
        self.shaped.paragraphs.iter().enumerate().flat_map(move |(index, paragraph)| {
            let mut next = Some(paragraph.glyphs.start);
            std::iter::from_fn(move || {
                let start = next?;
                let (end, is_inside_word) = self.line_end(paragraph, start);
                next = Some(end).filter(|&end| end < paragraph.glyphs.end);
                let line = self.measure(index, start..end);
                Some(LineSpan { is_forced: is_inside_word || !self.fits(line.width), ..line })
            })
        })
    }

    /// Rounds as the layout's own width does, so that text never wraps at its measured width.
    #[inline]
    pub fn fits(&self, width: f64) -> bool {
        width as f32 * self.scale <= self.max_width
    }

    /// The first glyph from `start` that does not fit after the others and `reserved` pixels.
    pub fn first_overflow(&self, glyphs: Range<usize>, reserved: f64) -> Option<usize> {
        if self.max_width == f32::INFINITY {
            return None;
        }
        let mut pen = 0.0;
        let overflows = |glyph: &ShapedGlyph| {
            pen += glyph.advance_from(pen);
            !self.fits(pen + reserved) && !glyph.kind.hangs()
        };
        self.shaped.glyphs[glyphs.clone()]
            .iter()
            .position(overflows)
            .map(|index| glyphs.start + index)
    }

    /// The first glyph at or after byte `offset`, within `range`.
    pub fn glyph_at(&self, range: Range<usize>, offset: usize) -> usize {
        range.start
            + self.shaped.glyphs[range].partition_point(|glyph| (glyph.cluster as usize) < offset)
    }

    /// Where the line that begins at `start` ends, and whether that is inside a word.
    fn line_end(&self, paragraph: &Paragraph, start: usize) -> (usize, bool) {
        let (glyphs, text) = (&self.shaped.glyphs, &self.shaped.string);
        let Some(overflow) = self.first_overflow(start..paragraph.glyphs.end, 0.0) else {
            return (paragraph.glyphs.end, false);
        };
        let (first_byte, limit) =
            (glyphs[start].cluster as usize, glyphs[overflow].cluster as usize);
        let sure = last_sure_opportunity(text, first_byte..limit + 1);
        // Most lines overflow within a plain word, which has no opportunity of its own.
        let is_plain = sure.is_some_and(|sure| {
            text[sure..text.ceil_char_boundary(limit + 1)].chars().all(is_letter)
        });
        let ends_at = |offset| {
            let end = self.glyph_at(start..overflow, offset);
            let is_boundary = end > start && glyphs[end].cluster as usize == offset;
            (is_boundary && self.has_room_for_hyphen(start..end)).then_some(end)
        };
        let rest = sure.unwrap_or(first_byte)..paragraph.text.end;
        let unsure: Vec<_> =
            if is_plain { Vec::new() } else { opportunities_until(text, rest, limit).collect() };
        if let Some(end) =
            unsure.into_iter().rev().take(MAX_CANDIDATES).chain(sure).find_map(ends_at)
        {
            return (end, false);
        }

        let starts_cluster =
            |&index: &usize| index > start && glyphs[index].cluster != glyphs[index - 1].cluster;
        let needs_no_hyphen = |&end: &usize| glyphs[end - 1].kind != GlyphKind::SoftHyphen;
        let within = (start..=overflow).rev().filter(starts_cluster).find(needs_no_hyphen);
        // Even one cluster is too wide. It keeps the spaces after it.
        let after = || {
            (overflow + 1..paragraph.glyphs.end)
                .filter(starts_cluster)
                .find(|&end| !glyphs[end].kind.hangs())
        };
        (within.or_else(after).unwrap_or(paragraph.glyphs.end), true)
    }

    fn has_room_for_hyphen(&self, line: Range<usize>) -> bool {
        let glyphs = &self.shaped.glyphs[line];
        self.hyphen_after(glyphs)
            .is_none_or(|hyphen| self.fits(width_of(glyphs.iter().chain([&hyphen]))))
    }

    /// The visible hyphen for a line of these glyphs, if the last is a soft hyphen.
    fn hyphen_after(&self, glyphs: &[ShapedGlyph]) -> Option<ShapedGlyph> {
        let last = glyphs.last().filter(|last| last.kind == GlyphKind::SoftHyphen)?;
        let (font, style) =
            (&self.shaped.fonts[usize::from(last.font)], &self.shaped.run_of(last.item).span.style);
        let id = font.glyph_for('\u{2010}').or_else(|| font.glyph_for('-'))?;
        Some(ShapedGlyph { id, advance: font.advance(id) * style.size, ..*last })
    }

    pub fn measure(&self, paragraph: usize, range: Range<usize>) -> LineSpan {
        let Shaped { paragraphs, items, runs, .. } = self.shaped;
        let glyphs = &self.shaped.glyphs[range.clone()];
        let visible =
            glyphs.iter().rposition(|glyph| !glyph.kind.hangs()).map_or(0, |last| last + 1);
        let hyphen =
            self.hyphen_after(glyphs).filter(|_| range.end < paragraphs[paragraph].glyphs.end);
        let its_items = glyphs
            .first()
            .zip(glyphs.last())
            .map(|(first, last)| first.item as usize..=last.item as usize);
        let room =
            its_items.and_then(|range| items[range].iter().map(|item| item.room).reduce(Room::max));
        let run = &runs[paragraphs[paragraph].run];
        LineSpan {
            paragraph,
            hanging_from: range.start + visible,
            glyphs: range,
            suffix: hyphen.map(|hyphen| (hyphen, 1)),
            width: width_of(glyphs[..visible].iter().chain(&hyphen)),
            room: room.unwrap_or_else(|| run.room(run.chain.primary())),
            is_forced: false,
        }
    }
}

fn width_of<'a>(glyphs: impl Iterator<Item = &'a ShapedGlyph>) -> f64 {
    glyphs.fold(0.0, |pen, glyph| pen + glyph.advance_from(pen)).max(0.0)
}

impl LineSpan {
    pub fn height(&self) -> f64 {
        f64::from(self.room.above) + f64::from(self.room.below)
    }
}
