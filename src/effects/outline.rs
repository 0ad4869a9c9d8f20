use super::lengths::Lengths;
use super::span_table::SpanTable;
use crate::mesh::{
    EffectModifier, GlyphContext, LayerStyle, MeshError, Quad, Rank, Shape, ShapeHandle, quad_ops,
};
use crate::text::{Color, Effect, Length};

/// A band around the glyphs, with round joins. Add it with
/// [`Style::with_effect`](crate::Style::with_effect).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// How far it reaches from the glyphs' edge, also when outlines stack. Default: 0.1 em.
    pub width: Length,
    /// Default: black.
    pub color: Color,
    /// The width of the fade across its outer edge, half on either side. Default: 0.
    pub softness: Length,
}

impl Outline {
    /// A black outline of 0.1 em.
    pub const DEFAULT: Self = Self::new(Length::Em(0.1), Color::BLACK);

    /// A sharp outline.
    pub const fn new(width: Length, color: Color) -> Self {
        Self { width, color, softness: Length::ZERO }
    }

    /// Sets [`softness`](Self::softness).
    #[must_use]
    pub const fn with_softness(self, softness: Length) -> Self {
        Self { softness, ..self }
    }

    fn resolve(&self, glyph: &mut GlyphContext) -> Result<Option<Band>, MeshError> {
        let size = glyph.size();
        let lengths = Lengths::of("outline", glyph);
        let shape = Shape::grown(lengths.distance("width", self.width)? / size)
            .with_softness(lengths.distance("softness", self.softness)? / size);
        // A band of no width would only darken the face's antialiased edge.
        Ok((shape != Shape::GLYPH)
            .then(|| Band { shape: glyph.add_shape(shape), color: self.color }))
    }
}

impl Effect for Outline {}

impl Default for Outline {
    fn default() -> Self {
        Self::DEFAULT
    }
}

#[derive(Clone, Copy, Debug)]
struct Band {
    shape: ShapeHandle,
    color: Color,
}

/// Draws the [`Outline`] at one depth of each span's stack.
#[derive(Debug)]
pub struct OutlineModifier {
    bands: SpanTable<Band>,
}

impl OutlineModifier {
    /// The modifier for each span's outline number `depth`, counted from the back.
    pub fn at_depth(depth: usize) -> Self {
        Self { bands: SpanTable::at_depth(depth) }
    }
}

impl EffectModifier for OutlineModifier {
    fn on_glyph_effect(&mut self, glyph: &mut GlyphContext) {
        if let Some(payload) = self.bands.add(glyph, Outline::resolve) {
            self.enqueue_duplicate(glyph, glyph.source(), payload);
        }
        glyph.repeat_for_run();
    }

    #[inline]
    fn on_emit_quad(&mut self, _source: &Quad, dest: &mut Quad, payload: u32) {
        let band = self.bands[payload];
        quad_ops::reshape(dest, band.shape);
        quad_ops::solid(dest, band.color);
    }

    fn reset(&mut self) {
        self.bands.clear();
    }

    fn rank(&self) -> Rank {
        Rank::OUTLINE
    }

    fn layer_style(&self, _payload: u32) -> LayerStyle {
        LayerStyle::named("outline").with_knockout(true)
    }
}
