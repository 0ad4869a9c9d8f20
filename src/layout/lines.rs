//! Breaks a shaped paragraph into lines, at the places that
//! [UAX #14](https://www.unicode.org/reports/tr14/) allows.

use std::ops::Range;

use icu_segmenter::LineSegmenter;
use icu_segmenter::options::LineBreakOptions;

use super::paragraph::{Paragraph, ShapedGlyph};

/// One line's share of a paragraph's glyphs.
pub(super) struct LineSpan {
    pub glyphs: Range<usize>,
    /// Where the spaces that hang at its end begin.
    pub hanging_from: usize,
    /// Shown in place of the soft hyphen that is its last glyph.
    pub hyphen: Option<ShapedGlyph>,
    pub width: f32,
}

#[derive(Default)]
pub(super) struct LineBreaker {
    /// Whether a line may start at each glyph.
    may_start: Vec<bool>,
}

impl LineBreaker {
    /// Fills each line greedily. An empty paragraph has one empty line.
    pub fn lines<'a>(
        &'a mut self,
        text: &str,
        paragraph: &'a Paragraph,
        max_width: f32,
    ) -> impl Iterator<Item = LineSpan> + 'a {
        self.may_start.clear();
        // Finding the opportunities costs more than measuring, and most labels fit.
        let mut whole = Some(measure(paragraph, 0..paragraph.glyphs.len()));
        whole = whole.filter(|line| line.width <= max_width || line.glyphs.is_empty());
        let mut start = whole.as_ref().map_or(0, |line| line.glyphs.end);
        if whole.is_none() {
            self.find_opportunities(text, paragraph);
        }
        whole.into_iter().chain(std::iter::from_fn(move || {
            (start < paragraph.glyphs.len()).then(|| {
                let line = measure(paragraph, start..self.line_end(paragraph, start, max_width));
                start = line.glyphs.end;
                line
            })
        }))
    }

    fn find_opportunities(&mut self, text: &str, paragraph: &Paragraph) {
        let segmenter = LineSegmenter::new_for_non_complex_scripts(LineBreakOptions::default());
        let offsets = segmenter.segment_str(&text[paragraph.text.clone()]);
        let mut offsets = offsets.map(|offset| paragraph.text.start + offset).peekable();
        self.may_start.extend(paragraph.glyphs.iter().map(|glyph| {
            let cluster = glyph.cluster as usize;
            while offsets.next_if(|&offset| offset < cluster).is_some() {}
            offsets.next_if_eq(&cluster).is_some()
        }));
    }

    fn line_end(&self, paragraph: &Paragraph, start: usize, max_width: f32) -> usize {
        let glyphs = &paragraph.glyphs;
        let fits = |width: f64| width as f32 <= max_width;
        let (mut pen, mut opportunity, mut cluster_start) = (0.0, None, None);
        for (index, glyph) in glyphs.iter().enumerate().skip(start) {
            if index > start && glyph.cluster != glyphs[index - 1].cluster {
                let hyphen = paragraph.hyphen_after(&glyphs[index - 1]);
                if hyphen.is_none_or(|hyphen| fits(pen + f64::from(hyphen.advance))) {
                    cluster_start = Some(index);
                    opportunity = cluster_start.filter(|_| self.may_start[index]).or(opportunity);
                }
            }
            pen += glyph.advance_from(pen);
            if !glyph.kind.hangs()
                && !fits(pen)
                && let Some(end) = opportunity.or(cluster_start)
            {
                return end;
            }
        }
        glyphs.len()
    }
}

fn measure(paragraph: &Paragraph, range: Range<usize>) -> LineSpan {
    let glyphs = &paragraph.glyphs[range.clone()];
    let visible = glyphs.iter().rposition(|glyph| !glyph.kind.hangs()).map_or(0, |last| last + 1);
    let is_broken = range.end < paragraph.glyphs.len();
    let hyphen = glyphs.last().filter(|_| is_broken).and_then(|last| paragraph.hyphen_after(last));
    let advances = glyphs[..visible].iter().chain(&hyphen);
    let width = advances.fold(0.0, |pen, glyph| pen + glyph.advance_from(pen)) as f32;
    LineSpan { hanging_from: range.start + visible, glyphs: range, hyphen, width }
}
