use super::lengths::Lengths;
use super::span_table::SpanTable;
use crate::mesh::{
    EffectModifier, GlyphContext, LayerStyle, MeshError, Quad, Rank, Shape, ShapeHandle, quad_ops,
};
use crate::text::{Color, Effect, Length};

/// A displaced copy behind the glyphs. Add it with
/// [`Style::with_effect`](crate::Style::with_effect).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shadow {
    /// How far right and down it lies. Default: 0.06 em each.
    pub offset: [Length; 2],
    /// The blur radius, as in CSS. Default: 0.1 em.
    pub blur: Length,
    /// Default: half-clear black.
    pub color: Color,
    /// How much the copy is grown. Default: `None`, the width of the span's widest outline.
    pub spread: Option<Length>,
}

impl Shadow {
    /// A soft, half-clear black shadow to the lower right.
    pub const DEFAULT: Self = Self {
        offset: [Length::Em(0.06); 2],
        blur: Length::Em(0.1),
        color: Color::rgba(0, 0, 0, 128),
        spread: None,
    };

    /// Sets [`offset`](Self::offset).
    #[must_use]
    pub const fn with_offset(self, x: Length, y: Length) -> Self {
        Self { offset: [x, y], ..self }
    }

    /// Sets [`blur`](Self::blur).
    #[must_use]
    pub const fn with_blur(self, blur: Length) -> Self {
        Self { blur, ..self }
    }

    /// Sets [`color`](Self::color).
    #[must_use]
    pub const fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets [`spread`](Self::spread).
    #[must_use]
    pub const fn with_spread(self, spread: Length) -> Self {
        Self { spread: Some(spread), ..self }
    }

    fn resolve(&self, glyph: &mut GlyphContext) -> Result<Option<Cast>, MeshError> {
        let size = glyph.size();
        let lengths = Lengths::of("shadow", glyph);
        let layer = LayerStyle::named("shadow").with_blur(lengths.distance("blur", self.blur)?);
        let shape = glyph.add_shape(Shape::grown(lengths.spread(self.spread)? / size));
        Ok(Some(Cast {
            shape: shape
                .with_margin(layer.blur_reach() / size)
                .with_offset(lengths.offset(self.offset)?),
            color: self.color,
            layer,
        }))
    }
}

impl Effect for Shadow {}

impl Default for Shadow {
    fn default() -> Self {
        Self::DEFAULT
    }
}

#[derive(Clone, Copy, Debug)]
struct Cast {
    shape: ShapeHandle,
    color: Color,
    layer: LayerStyle,
}

/// Draws the [`Shadow`] at one depth of each span's stack.
#[derive(Debug)]
pub struct ShadowModifier {
    casts: SpanTable<Cast>,
}

impl ShadowModifier {
    /// The modifier for each span's shadow number `depth`, counted from the back.
    pub fn at_depth(depth: usize) -> Self {
        Self { casts: SpanTable::at_depth(depth) }
    }
}

impl EffectModifier for ShadowModifier {
    fn on_glyph_effect(&mut self, glyph: &mut GlyphContext) {
        if let Some(payload) = self.casts.add(glyph, Shadow::resolve) {
            self.enqueue_duplicate(glyph, glyph.source(), payload);
        }
        glyph.repeat_for_run();
    }

    #[inline]
    fn on_emit_quad(&mut self, _source: &Quad, dest: &mut Quad, payload: u32) {
        let cast = self.casts[payload];
        quad_ops::reshape(dest, cast.shape);
        quad_ops::solid(dest, cast.color);
    }

    fn reset(&mut self) {
        self.casts.clear();
    }

    fn rank(&self) -> Rank {
        Rank::SHADOW
    }

    fn layer_style(&self, payload: u32) -> LayerStyle {
        self.casts[payload].layer
    }
}
