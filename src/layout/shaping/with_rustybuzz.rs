//! The one seam to rustybuzz.

use rustybuzz::ttf_parser::Tag;
use rustybuzz::{Direction, Face as ShapingFace, Feature, Script, ShapePlan, UnicodeBuffer};

use super::request::{PlanKey, RawGlyph, Request};
use crate::font::Font;

self_cell::self_cell!(
    struct Prepared {
        owner: Font,
        #[covariant]
        dependent: ShapingFace,
    }
);

pub(super) struct Face(Prepared);

impl Face {
    pub fn new(font: &Font) -> Self {
        Self(Prepared::new(font.clone(), |font| ShapingFace::from_face(font.face().clone())))
    }
}

pub(super) struct Plan {
    plan: ShapePlan,
    direction: Direction,
    script: Script,
    pub is_in_native_direction: bool,
}

impl Plan {
    pub fn new(face: &Face, key: &PlanKey) -> Self {
        let direction = if key.is_rtl { Direction::RightToLeft } else { Direction::LeftToRight };
        let script = Script::from_iso15924_tag(Tag::from_bytes(&key.script_tag()))
            .unwrap_or(rustybuzz::script::COMMON);
        let language = key.language.as_deref().and_then(|tag| tag.parse().ok());
        let features: Vec<_> = key
            .features
            .iter()
            .map(|(tag, value)| Feature::new(Tag::from_bytes(tag), *value, ..))
            .collect();
        let plan = ShapePlan::new(
            face.0.borrow_dependent(),
            direction,
            Some(script),
            language.as_ref(),
            &features,
        );
        let mut probe = UnicodeBuffer::new();
        probe.set_script(script);
        probe.guess_segment_properties();
        Self { plan, direction, script, is_in_native_direction: probe.direction() == direction }
    }
}

#[derive(Default)]
pub(super) struct Buffer(UnicodeBuffer);

impl Buffer {
    /// Appends the glyphs from left to right.
    pub fn shape(
        &mut self,
        face: &Face,
        plan: &Plan,
        request: &Request,
        glyphs: &mut Vec<RawGlyph>,
    ) {
        let mut buffer = std::mem::take(&mut self.0);
        buffer.set_pre_context(request.before);
        request.characters().for_each(|(character, cluster)| buffer.add(character, cluster));
        buffer.set_post_context(request.after);
        buffer.set_direction(plan.direction);
        buffer.set_script(plan.script);
        let shaped = rustybuzz::shape_with_plan(face.0.borrow_dependent(), &plan.plan, buffer);
        let placed = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
        glyphs.extend(placed.map(|(info, at)| {
            RawGlyph::new(info.glyph_id, info.cluster, at.x_advance, [at.x_offset, at.y_offset])
        }));
        self.0 = shaped.clear();
    }
}
