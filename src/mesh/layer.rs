use std::ops::Range;

use crate::text::Blend;

/// A stretch of a mesh's indices that composites as one even sheet, however its quads overlap.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Its part of [`Mesh::indices`](super::Mesh::indices).
    pub indices: Range<u32>,
    /// How it composites.
    pub style: LayerStyle,
    /// Whether it is one sheet with the layer before it, as it is when one modifier made both and they
    /// differ only in the radius of a blur.
    pub continues: bool,
}

/// What is done to a layer once its quads are merged. Lengths are the layout's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Filter {
    /// Nothing.
    #[default]
    None,
    /// A Gaussian whose deviation is half of this, as in CSS.
    Blur(f32),
    /// The edge moves inwards by this much.
    Shrink(f32),
}

/// How a [`Layer`] composites.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerStyle {
    /// For people and tools, such as `outline`.
    pub name: &'static str,
    /// Default: [`Filter::None`].
    pub filter: Filter,
    /// Multiplies its coverage after the filter. Faces that a material replaces have 0. Default: 1.
    pub strength: f32,
    /// Default: [`Blend::Normal`].
    pub blend: Blend,
    /// Whether it stops at the faces' edge instead of continuing behind them, which shows only
    /// through a translucent face. Default: `false`.
    pub knockout: bool,
    /// Whether it is not drawn, but cut out of the next layer. Default: `false`.
    pub is_hole: bool,
    /// An index into the mesh's passes of materials.
    pub(crate) shading: Option<u32>,
}

impl LayerStyle {
    /// The layer of the glyphs' faces.
    pub const FACE: Self = Self::named("face");

    /// A sharp layer with normal blending.
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            filter: Filter::None,
            strength: 1.0,
            blend: Blend::Normal,
            knockout: false,
            is_hole: false,
            shading: None,
        }
    }

    /// Sets [`filter`](Self::filter) to a blur, or to none for 0.
    #[must_use]
    pub const fn with_blur(self, px: f32) -> Self {
        Self { filter: if px == 0.0 { Filter::None } else { Filter::Blur(px) }, ..self }
    }

    /// Sets [`filter`](Self::filter) to shrinking.
    #[must_use]
    pub const fn with_shrink(self, px: f32) -> Self {
        Self { filter: Filter::Shrink(px), ..self }
    }

    /// Sets [`strength`](Self::strength).
    #[must_use]
    pub const fn with_strength(self, strength: f32) -> Self {
        Self { strength, ..self }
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

    /// Sets [`is_hole`](Self::is_hole).
    #[must_use]
    pub const fn as_hole(self) -> Self {
        Self { is_hole: true, ..self }
    }

    /// How many pixels its ink spreads past its quads: three deviations of any blur.
    pub(crate) fn reach(&self) -> f32 {
        if let Filter::Blur(px) = self.filter { 1.5 * px } else { 0.0 }
    }

    /// Whether a layer like this and one like `other` can be one sheet.
    pub(super) fn can_join(&self, other: &Self) -> bool {
        matches!((self.filter, other.filter), (Filter::Blur(_), Filter::Blur(_)))
            && !self.is_hole
            && *self == Self { filter: self.filter, ..*other }
    }

    pub(super) fn check(&self) -> Result<(), super::MeshError> {
        let radius = if let Filter::Blur(px) | Filter::Shrink(px) = self.filter { px } else { 0.0 };
        super::MeshError::check_range("layer", "radius", radius, 0.0..=1e9)?;
        super::MeshError::check_range("layer", "strength", self.strength, 0.0..=1e9).map(drop)
    }
}
