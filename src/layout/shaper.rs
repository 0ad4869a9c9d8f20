//! The one seam to rustybuzz: an item in, glyphs in logical order out.

use std::ops::Range;
use std::sync::Arc;

use icu_properties::PropertyNamesShort;
use icu_properties::props::Script;
use rustybuzz::ttf_parser::Tag;
use rustybuzz::{Direction, Face, ShapePlan, UnicodeBuffer};

use super::paragraph::{GlyphKind, Item, ShapedGlyph};
use super::safe_runs::safe_runs;
use crate::font::{Font, GlyphId};

/// Preparing a face or a plan costs as much as shaping a page, so the recent ones are kept.
const KEPT_FACES: usize = 32;
const KEPT_PLANS_PER_FACE: usize = 32;

self_cell::self_cell!(
    struct PreparedFace {
        owner: Font,
        #[covariant]
        dependent: Face,
    }
);

struct KeptFace {
    face: PreparedFace,
    plans: Vec<(PlanKey, ShapePlan)>,
}

#[derive(Clone, PartialEq)]
struct PlanKey {
    direction: Direction,
    script: Option<rustybuzz::Script>,
    language: Option<Arc<str>>,
}

#[derive(Default)]
pub(super) struct Shaper {
    faces: Vec<KeptFace>,
    buffer: Option<UnicodeBuffer>,
}

/// An item with its surroundings.
pub(super) struct ShapingJob<'a> {
    pub text: &'a str,
    pub paragraph: Range<usize>,
    pub item: &'a Item,
    pub item_index: u32,
    pub language: Option<&'a Arc<str>>,
}

impl Shaper {
    pub fn shape(&mut self, job: &ShapingJob, glyphs: &mut Vec<ShapedGlyph>) {
        let item = job.item;
        let is_rtl = item.level.is_rtl();
        let key = PlanKey {
            direction: if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight },
            script: shaping_script(item.script),
            language: job.language.cloned(),
        };
        let is_its_face = |kept: &KeptFace| *kept.face.borrow_owner() == item.font;
        let kept = most_recent(&mut self.faces, KEPT_FACES, is_its_face, || KeptFace {
            face: PreparedFace::new(item.font.clone(), |font| Face::from_face(font.face().clone())),
            plans: Vec::new(),
        });
        let face = kept.face.borrow_dependent();
        let (_, plan) = most_recent(
            &mut kept.plans,
            KEPT_PLANS_PER_FACE,
            |plan| plan.0 == key,
            || {
                let language = key.language.as_deref().and_then(|tag| tag.parse().ok());
                (
                    key.clone(),
                    ShapePlan::new(face, key.direction, key.script, language.as_ref(), &[]),
                )
            },
        );

        let scale = item.size * item.font.em_per_unit();
        for run in safe_runs(job.text, item.text.clone()) {
            let mut buffer = self.buffer.take().unwrap_or_default();
            fill(&mut buffer, job, &run, &key);
            let shaped = rustybuzz::shape_with_plan(face, plan, buffer);
            let first = glyphs.len();
            let pairs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
            glyphs.extend(pairs.map(|(info, position)| ShapedGlyph {
                id: GlyphId(info.glyph_id as u16),
                kind: GlyphKind::Ordinary,
                item: job.item_index,
                cluster: info.cluster,
                advance: position.x_advance as f32 * scale,
                offset: [position.x_offset as f32 * scale, -position.y_offset as f32 * scale],
            }));
            if is_rtl {
                glyphs[first..].reverse();
            }
            classify(job.text, &mut glyphs[first..]);
            self.buffer = Some(shaped.clear());
        }
    }
}

fn fill(buffer: &mut UnicodeBuffer, job: &ShapingJob, run: &Range<usize>, key: &PlanKey) {
    // Letters join across a change of font or size, so the shaper sees the neighbours too.
    buffer.set_pre_context(&job.text[job.paragraph.start..run.start]);
    for (offset, character) in job.text[run.clone()].char_indices() {
        // Fonts have no glyphs for controls, which would show as boxes.
        let stand_in = match character {
            '\t' => ' ',
            _ if character.is_control() => '\u{200B}',
            _ => character,
        };
        buffer.add(stand_in, (run.start + offset) as u32);
    }
    buffer.set_post_context(&job.text[run.end..job.paragraph.end]);
    buffer.set_direction(key.direction);
    if let Some(script) = key.script {
        buffer.set_script(script);
    }
}

/// Marks spaces, tabs and soft hyphens. A space that carries a mark is an ordinary glyph.
fn classify(text: &str, glyphs: &mut [ShapedGlyph]) {
    for cluster in glyphs.chunk_by_mut(|a, b| a.cluster == b.cluster) {
        if let [only] = cluster
            && let Some(character) = text[only.cluster as usize..].chars().next()
        {
            only.kind = GlyphKind::of(character);
        }
    }
}

fn shaping_script(script: Script) -> Option<rustybuzz::Script> {
    let name = PropertyNamesShort::<Script>::new().get(script)?;
    rustybuzz::Script::from_iso15924_tag(Tag::from_bytes_lossy(name.as_bytes()))
}

/// Finds or makes an entry and moves it to the back, dropping the front one past `capacity`.
fn most_recent<T>(
    entries: &mut Vec<T>,
    capacity: usize,
    is_wanted: impl Fn(&T) -> bool,
    make: impl FnOnce() -> T,
) -> &mut T {
    match entries.iter().rposition(is_wanted) {
        Some(index) => entries[index..].rotate_left(1),
        None => {
            if entries.len() == capacity {
                entries.remove(0);
            }
            entries.push(make());
        }
    }
    let last = entries.len() - 1;
    &mut entries[last]
}
