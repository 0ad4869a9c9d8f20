//! The one seam to harfrust.

use harfrust::font::NormalizedCoord;
use harfrust::{Direction, Feature, Language, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};

use super::request::{PlanKey, RawGlyph, Request};
use crate::font::Font;

/// `None` if harfrust cannot read a file that ttf-parser could; its text then shows as boxes.
pub(super) struct Face(Option<harfrust::Font>);

impl Face {
    pub fn new(font: &Font) -> Self {
        let (bytes, index) = font.source();
        let coords = font
            .face()
            .variation_coordinates()
            .iter()
            .map(|coord| NormalizedCoord::from_bits(coord.get()));
        Self(
            harfrust::Font::new(bytes, index)
                .map(|face| face.instance_builder().normalized_coords(coords).build()),
        )
    }
}

pub(super) struct Plan {
    plan: Option<ShapePlan>,
    features: Vec<Feature>,
    pub is_in_native_direction: bool,
}

impl Plan {
    pub fn new(face: &Face, key: &PlanKey) -> Self {
        let direction = if key.is_rtl { Direction::RightToLeft } else { Direction::LeftToRight };
        let script = Script::from_iso15924_tag(Tag::new(&key.script_tag()));
        let language = key.language.as_deref().and_then(Language::new);
        let features: Vec<_> = key
            .features
            .iter()
            .map(|(tag, value)| Feature::new(Tag::new(tag), *value, ..))
            .collect();
        let plan = face
            .0
            .as_ref()
            .map(|font| ShapePlan::new(font, direction, script, language.as_ref(), &features));
        let mut probe = harfrust::Buffer::new();
        probe.set_script(script);
        probe.guess_segment_properties();
        Self { plan, features, is_in_native_direction: probe.direction() == direction }
    }
}

#[derive(Default)]
pub(super) struct Buffer(harfrust::Buffer);

impl Buffer {
    /// Appends the glyphs from left to right.
    pub fn shape(
        &mut self,
        face: &Face,
        plan: &Plan,
        request: &Request,
        glyphs: &mut Vec<RawGlyph>,
    ) {
        if self.run(face, plan, request).is_none() {
            glyphs.extend(
                request.characters().map(|(_, cluster)| RawGlyph::new(0, cluster, 0, [0; 2])),
            );
            return;
        }
        let placed = self.0.glyph_infos().iter().zip(self.0.glyph_positions());
        glyphs.extend(placed.map(|(info, at)| {
            RawGlyph::new(info.glyph_id, info.cluster, at.x_advance, [at.x_offset, at.y_offset])
        }));
    }

    fn run(
        &mut self,
        face: &Face,
        Plan { plan, features, .. }: &Plan,
        request: &Request,
    ) -> Option<()> {
        let (font, plan, buffer) = (face.0.as_ref()?, plan.as_ref()?, &mut self.0);
        buffer.clear();
        buffer.set_pre_context(request.before);
        request
            .characters()
            .for_each(|(character, cluster)| buffer.push(character.into(), cluster));
        buffer.set_post_context(request.after);
        buffer.set_direction(plan.direction());
        buffer.set_script(plan.script());
        buffer.set_language(plan.language().cloned());
        harfrust::shape(
            &ShaperFont::new(font),
            buffer,
            ShapeOptions::new().plan(Some(plan)).features(features),
        )
        .ok()
    }
}
