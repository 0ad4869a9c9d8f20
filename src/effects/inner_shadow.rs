use super::Coat;
use super::coat::coated_effect;
use super::lengths::Lengths;
use super::stamps::{Stamp, Stamped, Stamps, flush_with_holes, stamp_modifier};
use crate::mesh::{GlyphContext, MeshError, QuadSink, Rank, Request, Shape};
use crate::text::{Color, Length};

/// The shadow that the surroundings would cast into the glyphs if they were holes. Add it with
/// [`Style::with_effect`](crate::Style::with_effect).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct InnerShadow {
    /// How far right and down it falls. Default: 0.03 em each.
    pub offset: [Length; 2],
    /// As in CSS, twice the deviation of a Gaussian. Default: 0.05 em.
    pub blur: Length,
    /// How much further in it reaches from each glyph's edge. Default: 0.
    pub spread: Length,
    /// Default: half-clear black.
    pub coat: Coat,
}

impl InnerShadow {
    /// A soft shade along the upper left.
    pub const DEFAULT: Self = Self {
        offset: [Length::Em(0.03); 2],
        blur: Length::Em(0.05),
        spread: Length::ZERO,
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
        Self { spread, ..self }
    }
}

coated_effect!(InnerShadow);

impl Stamped for InnerShadow {
    fn coat(&self) -> &Coat {
        &self.coat
    }

    fn stamps(&self, glyph: &mut GlyphContext) -> Result<Stamps, MeshError> {
        let (lengths, layer) =
            (Lengths::of("inner shadow", glyph), self.coat.layer("inner shadow"));
        let lit = Shape::grown(-lengths.spread(Some(self.spread), glyph)?.grow);
        let hole = Stamp::hole(glyph, lit, layer.with_blur(lengths.distance("blur", self.blur)?))
            .moved(lengths.offset(self.offset)?);
        Ok(Stamps {
            behind: None,
            in_front: Some([hole, Stamp::new(glyph, Shape::GLYPH, &self.coat, layer)]),
        })
    }
}

stamp_modifier!(
    InnerShadowModifier,
    InnerShadow,
    Rank::INNER_SHADOW,
    fn on_flush(&mut self, requests: &[Request], sink: &mut QuadSink) {
        flush_with_holes(self, requests, sink);
    }
);
