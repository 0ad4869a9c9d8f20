use std::ops::Range;

/// A stretch of a mesh's indices that composites as one sheet. Its paint is its vertices' colour.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Its part of [`Mesh::indices`](super::Mesh::indices).
    pub indices: Range<u32>,
    /// How it composites.
    pub style: LayerStyle,
}

/// How a [`Layer`] composites.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerStyle {
    /// For people and tools, such as `outline`.
    pub name: &'static str,
    /// The CSS blur radius in pixels: twice the Gaussian's deviation. Default: 0.
    ///
    /// Expand the layer's quads by [`blur_reach`](Self::blur_reach) to make room for it.
    pub blur: f32,
    /// Default: [`Blend::Normal`].
    pub blend: Blend,
    /// Whether the layer is meant to stop at the faces' edge, which shows only through a translucent
    /// face. The built-in renderer does not cut it. Default: `false`.
    pub knockout: bool,
}

/// How a layer's colour meets what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// It covers it.
    #[default]
    Normal,
    /// It adds light.
    Additive,
}

impl LayerStyle {
    /// The layer of the glyphs' faces.
    pub const FACE: Self = Self::named("face");

    /// A sharp layer with normal blending.
    pub const fn named(name: &'static str) -> Self {
        Self { name, blur: 0.0, blend: Blend::Normal, knockout: false }
    }

    /// Sets [`blur`](Self::blur).
    #[must_use]
    pub const fn with_blur(self, blur: f32) -> Self {
        Self { blur, ..self }
    }

    /// Sets [`blend`](Self::blend).
    #[must_use]
    pub const fn with_blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Sets [`knockout`](Self::knockout).
    #[must_use]
    pub const fn with_knockout(self, knockout: bool) -> Self {
        Self { knockout, ..self }
    }

    /// How many pixels the blur spreads ink: three deviations.
    pub fn blur_reach(&self) -> f32 {
        1.5 * self.blur
    }
}
