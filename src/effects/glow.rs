use super::Coat;
use super::coat::coated_effect;
use super::lengths::Lengths;
use super::stamps::{Stamp, Stamped, Stamps, stamp_modifier};
use crate::mesh::{GlyphContext, MeshError, Rank};
use crate::text::{Color, Length, Paint};

/// A blurred halo around the glyphs. Add it with [`Style::with_effect`](crate::Style::with_effect).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glow {
    /// As in CSS, twice the deviation of a Gaussian. Default: 0.3 em.
    pub blur: Length,
    /// How much the glyphs are grown first. Default: `None`, to the edge of the span's widest outline.
    pub spread: Option<Length>,
    /// Multiplies the blurred coverage, which thin strokes leave faint. From 0 to 16. Default: 1.
    pub strength: f32,
    /// Default: white.
    pub coat: Coat,
}

impl Glow {
    /// A white glow of 0.3 em.
    pub const DEFAULT: Self = Self {
        blur: Length::Em(0.3),
        spread: None,
        strength: 1.0,
        coat: Coat::solid(Color::WHITE),
    };

    /// A glow of this blur and paint.
    pub fn new(blur: Length, paint: impl Into<Paint>) -> Self {
        Self { blur, ..Self::DEFAULT }.with_paint(paint)
    }

    /// Sets [`spread`](Self::spread).
    #[must_use]
    pub fn with_spread(self, spread: Length) -> Self {
        Self { spread: Some(spread), ..self }
    }

    /// Sets [`strength`](Self::strength).
    #[must_use]
    pub fn with_strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }
}

coated_effect!(Glow);

impl Stamped for Glow {
    fn coat(&self) -> &Coat {
        &self.coat
    }

    fn stamps(&self, glyph: &mut GlyphContext) -> Result<Stamps, MeshError> {
        let lengths = Lengths::of("glow", glyph);
        let strength = MeshError::check_range("glow", "strength", self.strength, 0.0..=16.0)?;
        let layer = self
            .coat
            .layer("glow")
            .with_blur(lengths.distance("blur", self.blur)?)
            .with_strength(strength);
        Ok(Stamps {
            behind: Some(Stamp::new(glyph, lengths.spread(self.spread, glyph)?, &self.coat, layer)),
            in_front: None,
        })
    }
}

stamp_modifier!(GlowModifier, Glow, Rank::GLOW);
