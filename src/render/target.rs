use wgpu::TextureFormat;

/// The attachments of the passes that a [`Renderer`](super::Renderer) draws into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Target {
    /// The colour attachment's format. Any that the device can blend into.
    pub format: TextureFormat,
    /// The MSAA sample count. Default: 1.
    pub samples: u32,
    /// The pass's depth or stencil format. Text neither tests nor writes it. Default: `None`.
    pub depth_format: Option<TextureFormat>,
    /// Whether the shader writes linear light instead of sRGB values. Default: `true` for sRGB
    /// and float formats.
    pub linear: bool,
}

impl Target {
    /// A target with one sample and no depth.
    pub fn new(format: TextureFormat) -> Self {
        use TextureFormat as F;
        let is_float = matches!(
            format,
            F::R16Float
                | F::Rg16Float
                | F::Rgba16Float
                | F::R32Float
                | F::Rg32Float
                | F::Rgba32Float
                | F::Rg11b10Ufloat
        );
        Self { format, samples: 1, depth_format: None, linear: format.is_srgb() || is_float }
    }

    /// Sets [`samples`](Self::samples).
    #[must_use]
    pub const fn with_samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// Sets [`depth_format`](Self::depth_format).
    #[must_use]
    pub const fn with_depth_format(self, format: TextureFormat) -> Self {
        Self { depth_format: Some(format), ..self }
    }

    /// Sets [`linear`](Self::linear).
    #[must_use]
    pub const fn with_linear(self, linear: bool) -> Self {
        Self { linear, ..self }
    }
}

impl From<TextureFormat> for Target {
    fn from(format: TextureFormat) -> Self {
        Self::new(format)
    }
}
