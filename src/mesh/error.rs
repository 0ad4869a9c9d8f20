use crate::limits::MAX_QUADS;

/// Why a mesh could not be generated.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// An effect's parameter is NaN or out of range.
    #[error("{effect} {parameter} must be from {min} to {max}, not {value}")]
    InvalidEffect {
        /// The effect, such as `outline`.
        effect: &'static str,
        /// Its parameter, such as `width`.
        parameter: &'static str,
        /// The value given; for a length, in pixels.
        value: f32,
        /// The least value allowed.
        min: f32,
        /// The greatest value allowed.
        max: f32,
    },
    /// Faces and effects together need more than [`MAX_QUADS`] quads.
    #[error("the mesh needs more than {MAX_QUADS} quads")]
    TooManyQuads,
    /// A modifier asked for a duplicate of a quad that is not a face.
    #[error("a modifier asked to duplicate quad {0}, which is not a glyph's face")]
    NoSuchFace(u32),
    /// A pattern's angle is not finite, or its tiles have no height.
    #[error("a pattern needs a finite angle, and tiles of some height")]
    InvalidPattern,
    /// The motions of the cluster at this byte gave it a transform that is not finite.
    #[error("the motion of the cluster at byte {0} is not finite")]
    InvalidPose(usize),
    /// The text differs from the one that was laid out in more than paint.
    #[error("the layout was made from another text; only its paint may differ")]
    LayoutOfOtherText,
}

impl MeshError {
    /// `value` if it lies in `range`, else [`InvalidEffect`](Self::InvalidEffect).
    pub fn check_range(
        effect: &'static str,
        parameter: &'static str,
        value: f32,
        range: std::ops::RangeInclusive<f32>,
    ) -> Result<f32, Self> {
        let (min, max) = (*range.start(), *range.end());
        let error = Self::InvalidEffect { effect, parameter, value, min, max };
        if range.contains(&value) { Ok(value) } else { Err(error) }
    }
}
