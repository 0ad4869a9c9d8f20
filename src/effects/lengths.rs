use super::Outline;
use crate::limits::MAX_EFFECT_PX;
use crate::mesh::{GlyphContext, MeshError, Shape};
use crate::text::Length;

/// Checks one effect's lengths and turns them into pixels, for one span.
pub(super) struct Lengths {
    effect: &'static str,
    size: f32,
}

impl Lengths {
    pub fn of(effect: &'static str, glyph: &GlyphContext) -> Self {
        Self { effect, size: glyph.size() }
    }

    pub fn distance(&self, parameter: &'static str, length: Length) -> Result<f32, MeshError> {
        self.at_least(0.0, parameter, length)
    }

    pub fn offset(&self, [x, y]: [Length; 2]) -> Result<[f32; 2], MeshError> {
        let component = |length| self.at_least(-MAX_EFFECT_PX, "offset", length);
        Ok([component(x)?, component(y)?])
    }

    /// The glyph grown by `spread`, or without one, to the edge of its widest outline.
    pub fn spread(&self, spread: Option<Length>, glyph: &GlyphContext) -> Result<Shape, MeshError> {
        if let Some(spread) = spread {
            return Ok(Shape::grown(self.at_least(-MAX_EFFECT_PX, "spread", spread)? / self.size));
        }
        let mut outlines =
            glyph.style().effects::<Outline>().filter(|outline| outline.coat.suits(glyph));
        outlines.try_fold(Shape::GLYPH, |widest, outline| {
            let shape = outline.outer_shape(glyph)?;
            Ok(if shape.grow > widest.grow { shape } else { widest })
        })
    }

    fn at_least(
        &self,
        min: f32,
        parameter: &'static str,
        length: Length,
    ) -> Result<f32, MeshError> {
        MeshError::check_range(self.effect, parameter, length.to_px(self.size), min..=MAX_EFFECT_PX)
    }
}
