use crate::atlas::AtlasError;
use crate::font::FontError;
use crate::limits::{MAX_LIGHTS, MAX_SHADOW_CAMERAS};

/// Why a renderer could not be made, or could not prepare a frame.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The device cannot blend into this format, or not with this sample count or depth format.
    #[error("the device cannot draw text into this target: {0}")]
    UnsupportedTarget(String),
    /// The transform, opacity or clip of the label with this index is NaN, or one of the first two is infinite.
    #[error("the transform, opacity or clip of label {0} is not finite")]
    InvalidLabel(usize),
    /// Likewise, for a kept label.
    #[error("the transform, opacity or clip of the kept label {0:?} is not finite")]
    #[cfg(feature = "wgpu")]
    InvalidKeptLabel(super::LabelId),
    /// A batch's scale factor is not a finite number above 0.
    #[error("the scale factor is {0}, but must be finite and above 0")]
    InvalidScaleFactor(f32),
    /// A scene's camera cannot be used, for this reason.
    #[error("a camera {0}")]
    InvalidCamera(&'static str),
    /// The light with this index is not finite, or has no direction or range.
    #[error("light {0} is not finite, or has no direction or range")]
    InvalidLight(usize),
    /// A scene has more lights or shadow cameras than its [`limits`](crate::limits).
    #[error("a scene can have {MAX_LIGHTS} lights and {MAX_SHADOW_CAMERAS} shadow cameras")]
    TooManyLightsOrCameras,
    /// The label with this index cannot have the shader that its surface names.
    #[error("label {0}: {1}")]
    #[cfg(feature = "wgpu")]
    Assignment(usize, crate::solid::AssignmentError),
    /// The device refused the shader of a material's pass, for this reason.
    #[error("the device cannot run a material's shader: {0}")]
    UnsupportedMaterial(String),
    /// The label with this index has a material, which only this crate's own renderer draws.
    #[error("label {0} has a material, which only the wgpu renderer can draw")]
    NeedsRenderer(usize),
    /// A solid does not fit in the device's largest buffer.
    #[error("the solid of label {0} is larger than the device's largest buffer")]
    SolidTooLarge(usize),
    /// The kept and the visible quads of one batch do not fit in the device's largest buffer, or in the table
    /// of about 700,000 distinct pairs of a label and a glyph.
    #[error("the batch has more quads than the device can hold")]
    TooManyQuads,
    /// Even at a sixteenth of their resolution, one frame's visible glyphs need more than 256 MiB
    /// of tiles or of pictures, or they need more than 64 MiB of curves.
    #[error("the frame's glyphs need more than the atlas's 256 MiB; prepare fewer at a time")]
    AtlasFull,
    /// One frame's translucent, blurred and fading layers cover too much of the target, too often.
    #[error(
        "the frame's translucent, blurred and fading layers need more than 384 MiB of scratch memory; prepare fewer at a time"
    )]
    ScratchFull,
    /// A modifier named a glyph that its font cannot draw.
    #[error(transparent)]
    Font(FontError),
}

impl From<AtlasError> for RenderError {
    fn from(error: AtlasError) -> Self {
        match error {
            AtlasError::Full => Self::AtlasFull,
            AtlasError::Font(error) => Self::Font(error),
        }
    }
}
