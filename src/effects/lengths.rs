use super::Outline;
use crate::limits::MAX_EFFECT_PX;
use crate::mesh::{GlyphContext, MeshError};
use crate::text::{Length, Style};

/// Checks one effect's lengths and turns them into pixels, for one span.
pub(super) struct Lengths<'a> {
    effect: &'static str,
    style: &'a Style,
    size: f32,
}

impl<'a> Lengths<'a> {
    pub fn of(effect: &'static str, glyph: &GlyphContext<'a>) -> Self {
        Self { effect, style: glyph.style(), size: glyph.size() }
    }

    pub fn distance(&self, parameter: &'static str, length: Length) -> Result<f32, MeshError> {
        self.at_least(0.0, parameter, length)
    }

    pub fn offset(&self, [x, y]: [Length; 2]) -> Result<[f32; 2], MeshError> {
        let component = |length| self.at_least(-MAX_EFFECT_PX, "offset", length);
        Ok([component(x)?, component(y)?])
    }

    /// With no spread stated, an effect grows with the span's widest outline.
    pub fn spread(&self, spread: Option<Length>) -> Result<f32, MeshError> {
        if let Some(spread) = spread {
            return self.at_least(-MAX_EFFECT_PX, "spread", spread);
        }
        let of_outlines = Self { effect: "outline", ..*self };
        self.style.effects::<Outline>().try_fold(0.0, |widest: f32, outline| {
            Ok(widest.max(of_outlines.distance("width", outline.width)?))
        })
    }

    fn at_least(
        &self,
        min: f32,
        parameter: &'static str,
        length: Length,
    ) -> Result<f32, MeshError> {
        let px = length.to_px(self.size);
        MeshError::check_range(self.effect, parameter, px, min..=MAX_EFFECT_PX)
    }
}
