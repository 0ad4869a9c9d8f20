use super::Coat;
use super::coat::coated_effect;
use super::lengths::Lengths;
use super::stamps::{Stamp, Stamped, Stamps, stamp_modifier};
use crate::mesh::{GlyphContext, MeshError, Rank};
use crate::text::{Color, Length};

/// A displaced copy behind the glyphs. Add it with
/// [`Style::with_effect`](crate::Style::with_effect).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shadow {
    /// How far right and down it lies. Default: 0.06 em each.
    pub offset: [Length; 2],
    /// As in CSS, twice the deviation of a Gaussian. Default: 0.1 em.
    pub blur: Length,
    /// How much the copy is grown. Default: `None`, to the edge of the span's widest outline.
    pub spread: Option<Length>,
    /// Default: half-clear black.
    pub coat: Coat,
}

impl Shadow {
    /// A soft, half-clear black shadow to the lower right.
    pub const DEFAULT: Self = Self {
        offset: [Length::Em(0.06); 2],
        blur: Length::Em(0.1),
        spread: None,
        coat: Coat::solid(Color::rgba(0, 0, 0, 128)),
    };

    /// Sets [`offset`](Self::offset).
    #[must_use]
    pub fn with_offset(self, x: Length, y: Length) -> Self {
        Self { offset: [x, y], ..self }
    }

    /// Sets [`blur`](Self::blur).
    #[must_use]
    pub fn with_blur(self, blur: Length) -> Self {
        Self { blur, ..self }
    }

    /// Sets [`spread`](Self::spread).
    #[must_use]
    pub fn with_spread(self, spread: Length) -> Self {
        Self { spread: Some(spread), ..self }
    }
}

coated_effect!(Shadow);

impl Stamped for Shadow {
    fn coat(&self) -> &Coat {
        &self.coat
    }

    fn stamps(&self, glyph: &mut GlyphContext) -> Result<Stamps, MeshError> {
        let lengths = Lengths::of("shadow", glyph);
        let layer = self.coat.layer("shadow").with_blur(lengths.distance("blur", self.blur)?);
        let stamp = Stamp::new(glyph, lengths.spread(self.spread, glyph)?, &self.coat, layer);
        Ok(Stamps { behind: Some(stamp.moved(lengths.offset(self.offset)?)), in_front: None })
    }
}

stamp_modifier!(ShadowModifier, Shadow, Rank::SHADOW);
