use wgpu::TextureFormat;

use crate::render::Target;
use crate::world::DepthOrder;

/// The attachments of the passes that a [`Scene`](super::Scene) draws into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SceneTarget {
    /// That of the colour pass. A prepass has the same number of samples.
    pub color: Target,
    /// That of the colour pass and of a prepass.
    pub depth_format: TextureFormat,
    /// Default: [`DepthOrder::Normal`].
    pub depth_order: DepthOrder,
    /// The colour attachment of [`Phase::DepthNormals`](crate::scene::Phase::DepthNormals). Default: `Rgb10a2Unorm`.
    pub normals_format: TextureFormat,
    /// That of shadow maps, which have one sample. Default: `Depth32Float`.
    pub shadow_format: TextureFormat,
    /// That of shadow maps. Default: `None`, the same as the camera's.
    pub shadow_order: Option<DepthOrder>,
}

impl SceneTarget {
    /// For a colour pass with this [`Target`], or just this colour format, and this depth format.
    pub fn new(color: impl Into<Target>, depth_format: TextureFormat) -> Self {
        Self {
            color: color.into(),
            depth_format,
            depth_order: DepthOrder::Normal,
            normals_format: TextureFormat::Rgb10a2Unorm,
            shadow_format: TextureFormat::Depth32Float,
            shadow_order: None,
        }
    }

    /// Sets [`depth_order`](Self::depth_order).
    #[must_use]
    pub const fn with_depth_order(self, depth_order: DepthOrder) -> Self {
        Self { depth_order, ..self }
    }

    /// Sets [`normals_format`](Self::normals_format).
    #[must_use]
    pub const fn with_normals_format(self, normals_format: TextureFormat) -> Self {
        Self { normals_format, ..self }
    }

    /// Sets [`shadow_format`](Self::shadow_format) and [`shadow_order`](Self::shadow_order).
    #[must_use]
    pub const fn with_shadow_maps(self, shadow_format: TextureFormat, order: DepthOrder) -> Self {
        Self { shadow_format, shadow_order: Some(order), ..self }
    }

    /// The camera's and the shadow maps'.
    pub(super) fn orders(&self) -> [DepthOrder; 2] {
        [self.depth_order, self.shadow_order.unwrap_or(self.depth_order)]
    }

    /// The least difference that the depth format holds near 0.
    pub(super) fn least_step(&self) -> f32 {
        match self.depth_format {
            TextureFormat::Depth16Unorm => 0.5f32.powi(17),
            TextureFormat::Depth32Float | TextureFormat::Depth32FloatStencil8 => 1e-30,
            _ => 0.5f32.powi(24),
        }
    }
}
