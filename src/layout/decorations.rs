//! Underlines and strikethroughs. They are paint, so they are worked out for each mesh.

use foldhash::HashMap;
use icu_properties::props::Script;
use lyon::path::Event;
use lyon::path::iterator::PathIterator;

use super::place::MIN_INKED_SIZE;
use super::{Glyph, Ink, Layout, Line};
use crate::font::{Font, GlyphId, GlyphSource, Rule};
use crate::geometry::Rect;
use crate::text::{Decoration, Style, Text};

/// Where two spans' lines meet, they overlap by this much, so that antialiasing leaves no seam.
const OVERLAP_PX: f32 = 0.5;
/// The least gap between an underline and a descender.
const CLEARANCE_EM: f32 = 0.06;
const MAX_KEPT_CROSSINGS: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DecorationKind {
    Underline,
    Strikethrough,
}

impl DecorationKind {
    pub fn of(self, style: &Style) -> Option<Decoration> {
        match self {
            Self::Underline => style.underline,
            Self::Strikethrough => style.strikethrough,
        }
    }
}

#[derive(Default)]
pub(crate) struct Decorator {
    /// From where to where a glyph crosses a band, in em, by font, glyph and the band's edges.
    crossings: HashMap<(u64, GlyphId, [i16; 2]), Option<[f32; 2]>>,
    gaps: Vec<[f32; 2]>,
}

impl Decorator {
    /// Appends a face to `inks` for each piece of line, and its box in em to `rules`.
    pub fn decorate(
        &mut self,
        layout: &Layout,
        text: &Text,
        kind: DecorationKind,
        inks: &mut Vec<Ink>,
        rules: &mut Vec<Rect>,
    ) {
        if !text.spans().any(|(_, style)| kind.of(style).is_some()) {
            return;
        }
        let span_of = |glyph: &Glyph| text.span_index_at(glyph.cluster as usize);
        let is_decorated = |glyph: &Glyph| kind.of(text.span(span_of(glyph)).1).is_some();
        // A line can follow moving clusters only in pieces.
        let is_one_piece = |a: &Glyph, b: &Glyph| {
            span_of(a) == span_of(b)
                && (a.cluster == b.cluster || text.span(span_of(a)).1.motions.is_empty())
        };
        for line in layout.lines() {
            let mut stretches = without_hanging(layout, line).chunk_by(is_one_piece).peekable();
            while let Some(glyphs) = stretches.next() {
                let (first, last) = (&glyphs[0], &glyphs[glyphs.len() - 1]);
                let run = layout.shaped.run_of(first.item);
                let (font, size) = (run.chain.primary(), run.span.style.size * layout.scale());
                if !is_decorated(first) || size < MIN_INKED_SIZE {
                    continue;
                }
                let rule = if kind == DecorationKind::Underline {
                    Rule::underline(font)
                } else {
                    Rule::strikethrough(font)
                };
                let rule = if run.span.style.is_pixelated { rule.snapped(size) } else { rule };
                let baseline = line.baseline - run.span.style.spacing.rise * layout.scale();
                let overlap = if stretches.peek().is_some_and(|next| is_decorated(&next[0])) {
                    OVERLAP_PX
                } else {
                    0.0
                };
                let right = last.left + last.advance + overlap;

                self.gaps.clear();
                if kind == DecorationKind::Underline {
                    self.find_gaps(layout, glyphs, baseline, rule, size);
                }
                let mut left = first.left;
                for &[from, to] in self.gaps.iter().chain([&[right; 2]]) {
                    let length = (from.min(right) - left) / size;
                    // A speck between two descenders would read as a dot.
                    if length > if self.gaps.is_empty() { 0.0 } else { 2.0 * rule.thickness } {
                        let bounds =
                            Rect { min: [0.0, rule.top], max: [length, rule.top + rule.thickness] };
                        inks.push(Ink::new(
                            bounds,
                            [left, baseline],
                            size,
                            GlyphSource::Rule(rules.len() as u32),
                            first.cluster,
                        ));
                        rules.push(bounds);
                    }
                    left = left.max(to);
                }
            }
        }
    }

    fn find_gaps(
        &mut self,
        layout: &Layout,
        glyphs: &[Glyph],
        baseline: f32,
        rule: Rule,
        size: f32,
    ) {
        const STEPS_PER_EM: f32 = 256.0;
        if self.crossings.len() > MAX_KEPT_CROSSINGS {
            self.crossings.clear();
        }
        for glyph in glyphs {
            // Ideographs reach down to the line all along, and would leave none of it.
            let script = layout.shaped.items[glyph.item as usize].script;
            let font = &layout.fonts()[usize::from(glyph.font)];
            let top = rule.top + (baseline - glyph.position[1]) / size;
            let reaches =
                font.ink(glyph.id).is_ok_and(|ink| ink.is_some_and(|ink| ink.bounds.max[1] > top));
            if !reaches || matches!(script, Script::Han | Script::Katakana | Script::Hangul) {
                continue;
            }
            let band = [top, top + rule.thickness].map(|em| (em * STEPS_PER_EM).round() as i16);
            let measure =
                || crossing(font, glyph.id, band.map(|steps| f32::from(steps) / STEPS_PER_EM));
            if let Some([from, to]) =
                *self.crossings.entry((font.id(), glyph.id, band)).or_insert_with(measure)
            {
                let clearance = rule.thickness.max(CLEARANCE_EM);
                self.gaps.push(
                    [from - clearance, to + clearance].map(|em| glyph.position[0] + em * size),
                );
            }
        }
        self.gaps.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    }
}

fn without_hanging<'a>(layout: &'a Layout, line: &Line) -> &'a [Glyph] {
    let (glyphs, hangs) =
        (&layout.glyphs()[line.glyphs.clone()], |glyph: &&Glyph| glyph.kind.hangs());
    if line.is_rtl {
        &glyphs[glyphs.iter().take_while(hangs).count()..]
    } else {
        &glyphs[..glyphs.len() - glyphs.iter().rev().take_while(hangs).count()]
    }
}

/// The least and greatest x of the glyph's outline between two heights.
fn crossing(font: &Font, glyph: GlyphId, [top, bottom]: [f32; 2]) -> Option<[f32; 2]> {
    let outline = font.outline(glyph).ok()?;
    let within = outline.iter().flattened(0.002).filter_map(|event| {
        let (Event::Line { from, to } | Event::End { last: from, first: to, .. }) = event else {
            return None;
        };
        let x_near = |end: lyon::math::Point| match end.y.max(top).min(bottom) {
            y if y == end.y => end.x,
            y => from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y),
        };
        (from.y.max(to.y) > top && from.y.min(to.y) < bottom)
            .then(|| [[x_near(from), 0.0], [x_near(to), 0.0]])
    });
    Rect::around(within.flatten()).map(|bounds| [bounds.min[0], bounds.max[0]])
}
