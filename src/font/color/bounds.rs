//! Measures a COLR glyph without drawing it: nothing shows outside its outermost clips.

use lyon::math::{Box2D, Transform, point};
use ttf_parser::RgbaColor;
use ttf_parser::colr::{ClipBox, CompositeMode, Paint, Painter};

use crate::font::{Font, FontError, GlyphId};
use crate::limits::{MAX_COLOR_GLYPH_SEGMENTS, MAX_GLYPH_PAINT_EM2};

pub(super) fn of_paint_graph(font: &Font, glyph: GlyphId) -> Result<Box2D, FontError> {
    let mut measurer = Measurer {
        font,
        transforms: Vec::new(),
        clip_depth: 0,
        fills: 0,
        segments: 0,
        glyph,
        bounds: Ok(Box2D::zero()),
    };
    let black = RgbaColor::new(0, 0, 0, 255);
    let painted =
        font.face().paint_color_glyph(ttf_parser::GlyphId(glyph.0), 0, black, &mut measurer);
    let bounds = painted.ok_or(FontError::DamagedGlyph(glyph.0)).and(measurer.bounds)?;
    let painted_area = measurer.fills as f32 * bounds.area().max(1.0);
    FontError::check_glyph(
        glyph.0,
        painted_area as usize,
        MAX_GLYPH_PAINT_EM2,
        "square em of paint",
    )
    .and(Ok(bounds))
}

struct Measurer<'a> {
    font: &'a Font,
    /// Each maps font units to those of the whole glyph.
    transforms: Vec<Transform>,
    clip_depth: usize,
    /// Paints, nested clips and layers. Each can touch the whole picture.
    fills: usize,
    segments: usize,
    glyph: GlyphId,
    bounds: Result<Box2D, FontError>,
}

impl Measurer<'_> {
    fn units_to_em(&self) -> Transform {
        Transform::scale(self.font.em_per_unit(), -self.font.em_per_unit())
    }

    fn add(&mut self, units: Box2D) {
        let to_em = self.transforms.last().copied().unwrap_or_default().then(&self.units_to_em());
        if let (0, Ok(bounds)) = (self.clip_depth, &mut self.bounds) {
            *bounds = bounds.union(&to_em.outer_transformed_box(&units));
        }
    }
}

impl<'a> Painter<'a> for Measurer<'_> {
    fn outline_glyph(&mut self, glyph: ttf_parser::GlyphId) {
        let to_units = self.units_to_em().inverse().unwrap_or_default();
        if self.bounds.is_err() {
            return;
        }
        let outline = self.font.outline(GlyphId(glyph.0)).and_then(|outline| {
            self.segments += outline.iter().count();
            FontError::check_glyph(
                self.glyph.0,
                self.segments,
                MAX_COLOR_GLYPH_SEGMENTS,
                "segments",
            )
            .and(Ok(outline))
        });
        match outline {
            Ok(outline) => self.add(
                to_units.outer_transformed_box(&lyon::algorithms::aabb::bounding_box(&outline)),
            ),
            Err(error) => self.bounds = Err(error),
        }
    }

    fn push_clip(&mut self) {
        self.fills += usize::from(self.clip_depth > 1);
        self.clip_depth += 1;
    }

    fn push_clip_box(&mut self, clip: ClipBox) {
        self.add(Box2D::new(point(clip.x_min, clip.y_min), point(clip.x_max, clip.y_max)));
        self.push_clip();
    }

    fn pop_clip(&mut self) {
        self.clip_depth -= 1;
    }

    fn push_transform(
        &mut self,
        ttf_parser::Transform { a, b, c, d, e, f }: ttf_parser::Transform,
    ) {
        let outer = self.transforms.last().copied().unwrap_or_default();
        self.transforms.push(Transform::new(a, b, c, d, e, f).then(&outer));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn paint(&mut self, _: Paint<'a>) {
        self.fills += 1;
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.fills += 1;
    }

    fn pop_layer(&mut self) {}
}
