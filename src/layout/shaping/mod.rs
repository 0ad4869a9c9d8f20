//! Items to glyphs, word by word from known pairs or a cache wherever that gives the same result.

mod cache;
mod cuts;
#[cfg_attr(feature = "harfrust", path = "with_harfrust.rs")]
#[cfg_attr(not(feature = "harfrust"), path = "with_rustybuzz.rs")]
mod engine;
mod pairs;
mod request;
mod safe_runs;

use std::ops::Range;

use icu_segmenter::GraphemeClusterSegmenter;

use self::cache::WordCache;
use self::cuts::{Cuts, is_cursive};
use self::pairs::PairMemo;
use self::request::{PlanKey, RawGlyph, Request};
use self::safe_runs::safe_runs;
use super::LayoutError;
use super::shaped::{GlyphKind, Item, Run, Shaped, ShapedGlyph};
use crate::font::{Font, FontError, GlyphId, contained};
use crate::limits::MAX_GLYPHS_PER_BYTE;
use crate::recent::Recent;

/// Each takes up to about 350 KB. Past this many, all plans are made again.
const MAX_PAIR_TABLES: usize = 32;

/// Preparing a face or a plan costs as much as shaping a page.
struct KeptFace {
    face: engine::Face,
    /// Each with the number that the cache knows it by.
    plans: Recent<PlanKey, (engine::Plan, u64, PairMemo), 32>,
}

#[derive(Default)]
pub(super) struct Shaper {
    faces: Recent<Font, KeptFace, 32>,
    plan_count: u64,
    pair_tables: usize,
    buffer: engine::Buffer,
    cache: WordCache,
    uncached: Vec<RawGlyph>,
}

impl Shaper {
    /// Fills in the glyphs of `shaped`, whose paragraphs and items are set.
    pub fn shape(&mut self, shaped: &mut Shaped) -> Result<(), LayoutError> {
        let Shaped { string, runs, paragraphs, items, glyphs, fonts, .. } = shaped;
        let mut items = (0..).zip(&*items).peekable();
        for paragraph in paragraphs {
            paragraph.glyphs.start = glyphs.len();
            while let Some((index, item)) =
                items.next_if(|(_, item)| item.text.end <= paragraph.text.end)
            {
                let (run, font) = (&runs[item.run], &fonts[usize::from(item.font)]);
                let job =
                    Job { text: string, paragraph: paragraph.text.clone(), item, index, run, font };
                if run.span.inline.is_some() {
                    job.add_inlines(glyphs);
                } else {
                    let first = glyphs.len();
                    // A word may be half in the cache.
                    contained(|| self.shape_item(&job, glyphs))
                        .inspect_err(|_| *self = Self::default())
                        .map_err(LayoutError::in_font(font))?;
                    job.add_spacing(&mut glyphs[first..]);
                }
            }
            paragraph.glyphs.end = glyphs.len();
        }
        Ok(())
    }

    fn shape_item(&mut self, job: &Job, glyphs: &mut Vec<ShapedGlyph>) -> Result<(), FontError> {
        let (&Job { text, item, font, .. }, style) = (job, &job.run.span.style);
        if self.pair_tables > MAX_PAIR_TABLES {
            (self.faces, self.pair_tables) = Default::default();
        }
        let key = PlanKey::new(item, style);
        let kept = self
            .faces
            .get_or(font, || KeptFace { face: engine::Face::new(font), plans: Recent::default() });
        let face = &kept.face;
        let (plan, plan_id, pairs) = kept.plans.get_or(&key, || {
            self.plan_count += 1;
            (engine::Plan::new(face, &key), self.plan_count, PairMemo::new(&key))
        });
        let mut shape = |word: &Range<usize>, context: &Range<usize>, raw: &mut Vec<RawGlyph>| {
            let first_of_word = raw.len();
            for run in safe_runs(text, word.clone()) {
                let first = raw.len();
                let (before, after) =
                    (&text[context.start..run.start], &text[run.end..context.end]);
                let request = Request {
                    before,
                    text: &text[run.clone()],
                    after,
                    first_cluster: (run.start - word.start) as u32,
                };
                self.buffer.shape(face, plan, &request, raw);
                if key.is_rtl {
                    raw[first..].reverse();
                }
            }
            merge_graphemes(&text[word.clone()], &mut raw[first_of_word..]);
            classify(&text[word.clone()], &mut raw[first_of_word..]);
        };

        let (scale, rise) = (style.size * font.em_per_unit(), style.spacing.rise);
        let cuts =
            Cuts::new(font, item.script, &text[item.text.clone()], plan.is_in_native_direction);
        let (own, mut start, index) = (&text[..item.text.end], item.text.start, job.index);
        let recall = |pairs: &PairMemo, range: Range<usize>, glyphs: &mut _| {
            let font = item.font;
            range.start
                + pairs.recall(&own[range.clone()], glyphs, move |offset, is_space, id, advance| {
                    let (kind, cluster) = (
                        if is_space { GlyphKind::Space } else { GlyphKind::Ordinary },
                        (range.start + offset) as u32,
                    );
                    ShapedGlyph {
                        id,
                        font,
                        kind,
                        item: index,
                        cluster,
                        advance: advance * scale,
                        offset: [0.0, -rise],
                    }
                })
        };
        let take_back = |glyphs: &mut Vec<ShapedGlyph>, bytes: Range<usize>| {
            glyphs.truncate(glyphs.len() - own[bytes].chars().count())
        };
        while let known = recall(pairs, start..own.len(), glyphs)
            && known < own.len()
        {
            let word = cuts.word_at(own, start, known);
            take_back(glyphs, word.start..known);
            pairs.learn_cut(&own[word.end..]);
            start = word.end;
            if known + 1 == word.end && word.end < own.len() {
                // Only what follows its space was new.
                match recall(pairs, word.clone(), glyphs) {
                    end if end == word.end => continue,
                    end => take_back(glyphs, word.start..end),
                }
            }
            let raw = if word.len() <= WordCache::MAX_BYTES && job.stands_alone(&word) {
                self.cache.get_or_shape(*plan_id, &text[word.clone()], |raw| {
                    let first = raw.len();
                    shape(&word, &word, raw);
                    self.pair_tables += usize::from(pairs.is_about_to_start());
                    pairs.learn(&text[word.clone()], &raw[first..], font, &key);
                })
            } else {
                self.uncached.clear();
                shape(&word, &job.paragraph, &mut self.uncached);
                &self.uncached
            };
            if raw.len() > MAX_GLYPHS_PER_BYTE * word.len() {
                return Err(FontError::TooLarge {
                    measure: "glyphs for each byte of text",
                    limit: MAX_GLYPHS_PER_BYTE,
                });
            }
            glyphs.extend(raw.iter().map(|glyph| ShapedGlyph {
                id: glyph.id,
                font: item.font,
                kind: glyph.kind,
                item: job.index,
                cluster: word.start as u32 + glyph.cluster,
                advance: glyph.advance * scale,
                offset: [glyph.offset[0] * scale, glyph.offset[1] * scale - rise],
            }));
        }
        Ok(())
    }
}

/// An item with its surroundings.
struct Job<'a> {
    text: &'a str,
    paragraph: Range<usize>,
    item: &'a Item,
    index: u32,
    run: &'a Run,
    font: &'a Font,
}

impl Job<'_> {
    /// Letters of cursive scripts join across a change of font or size, but never to ASCII.
    #[inline]
    fn stands_alone(&self, word: &Range<usize>) -> bool {
        let bytes = self.text.as_bytes();
        let is_gap = |at: usize| {
            at == self.paragraph.start
                || at == self.paragraph.end
                || bytes[at - 1].is_ascii()
                || bytes[at].is_ascii()
        };
        (is_gap(word.start) && is_gap(word.end)) || !is_cursive(self.item.script)
    }

    /// Each is a space of its width.
    fn add_inlines(&self, glyphs: &mut Vec<ShapedGlyph>) {
        let span = &self.run.span;
        let offsets = self.text[self.item.text.clone()]
            .char_indices()
            .map(|(offset, _)| self.item.text.start + offset);
        glyphs.extend(offsets.zip(span.inline.iter().cycle()).map(|(cluster, inline)| {
            ShapedGlyph {
                id: self.font.glyph_for(' ').unwrap_or(GlyphId::MISSING),
                font: self.item.font,
                kind: GlyphKind::Inline,
                item: self.index,
                cluster: cluster as u32,
                advance: inline.bounds(span.style.size).width(),
                offset: [0.0, -span.style.spacing.rise],
            }
        }));
    }

    fn add_spacing(&self, glyphs: &mut [ShapedGlyph]) {
        let style = &self.run.span.style;
        let [letter, word] =
            [style.spacing.letter, style.spacing.word].map(|length| length.to_px(style.size));
        let bold = self.font.extra_advance() * style.size;
        if [letter, word, bold] == [0.0; 3] {
            return;
        }
        for cluster in glyphs.chunk_by_mut(|a, b| a.cluster == b.cluster) {
            if cluster.iter().all(|glyph| glyph.advance == 0.0) {
                continue;
            }
            // Marks are placed from the pen after their base, so space goes at the cluster's right.
            let rightmost =
                &mut cluster[if self.item.level.is_rtl() { 0 } else { cluster.len() - 1 }];
            let is_space = rightmost.kind.separates_words();
            rightmost.advance += bold + if is_space { word } else { 0.0 };
            rightmost.advance +=
                if is_space || !is_cursive(self.item.script) { letter } else { 0.0 };
        }
    }
}

/// The shaper leaves a conjunct with half forms as several clusters, which spacing and breaking
/// would pull apart.
fn merge_graphemes(word: &str, glyphs: &mut [RawGlyph]) {
    const FIRST_INDIC_BYTE: u8 = 0xE0;
    if word.bytes().all(|byte| byte < FIRST_INDIC_BYTE) {
        return;
    }
    let (mut boundaries, mut start) =
        (GraphemeClusterSegmenter::new().segment_str(word).peekable(), 0);
    for glyph in glyphs {
        while let Some(boundary) = boundaries.next_if(|&at| at <= glyph.cluster as usize) {
            start = boundary as u32;
        }
        glyph.cluster = start;
    }
}

/// Marks spaces, tabs and soft hyphens. A space that carries a mark is an ordinary glyph.
fn classify(word: &str, glyphs: &mut [RawGlyph]) {
    for cluster in glyphs.chunk_by_mut(|a, b| a.cluster == b.cluster) {
        if let [only] = cluster
            && let Some(character) = word[only.cluster as usize..].chars().next()
        {
            only.kind = GlyphKind::of(character);
        }
    }
}
