use crate::mesh::{GlyphContext, LayerStyle};
use crate::text::{Blend, Color, Paint};

/// What every built-in effect has, whatever its shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Coat {
    /// What it is filled with.
    pub paint: Paint,
    /// Default: [`Blend::Normal`].
    pub blend: Blend,
    /// Whether emoji and inline images get the effect too, from their silhouette. Default: `false`.
    pub on_pictures: bool,
}

impl Coat {
    pub(super) const fn solid(color: Color) -> Self {
        Self { paint: Paint::Solid(color), blend: Blend::Normal, on_pictures: false }
    }

    pub(super) fn suits(&self, glyph: &GlyphContext) -> bool {
        self.on_pictures || !glyph.is_picture()
    }

    pub(super) fn is_opaque(&self) -> bool {
        self.blend == Blend::Normal
            && match &self.paint {
                Paint::Solid(color) => color.a == 255,
                Paint::Pattern(pattern, _) => pattern.is_opaque(),
            }
    }

    pub(super) fn layer(&self, name: &'static str) -> LayerStyle {
        LayerStyle::named(name).with_blend(self.blend)
    }
}

/// Gives an effect that has a `coat` and a `DEFAULT` its traits, and the builders for that coat.
macro_rules! coated_effect {
    ($effect:ident) => {
        impl $effect {
            /// Sets its [`Coat::paint`](crate::Coat::paint): a colour, a gradient or a texture.
            #[must_use]
            pub fn with_paint(mut self, paint: impl Into<$crate::text::Paint>) -> Self {
                self.coat.paint = paint.into();
                self
            }

            /// Sets its [`Coat::blend`](crate::Coat::blend).
            #[must_use]
            pub fn with_blend(mut self, blend: $crate::text::Blend) -> Self {
                self.coat.blend = blend;
                self
            }

            /// Sets its [`Coat::on_pictures`](crate::Coat::on_pictures).
            #[must_use]
            pub fn with_pictures(mut self, on_pictures: bool) -> Self {
                self.coat.on_pictures = on_pictures;
                self
            }
        }

        impl $crate::text::Effect for $effect {}

        impl Default for $effect {
            fn default() -> Self {
                Self::DEFAULT
            }
        }
    };
}
pub(super) use coated_effect;
