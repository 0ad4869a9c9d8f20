use std::ops::RangeInclusive;

use super::AssignmentError;
use crate::font::FontError;
use crate::limits::{MAX_EFFECT_PX, MAX_SOLID_VERTICES};

/// The shape of solid text. Lengths are the layout's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SolidOptions {
    /// From the back cap to the front one. Default: 10.
    pub depth: f32,
    /// How much is cut off the front and back edges. It is clamped to half the depth, and for each
    /// glyph to what fits its narrowest place. Default: 0.
    pub bevel: f32,
    /// 1 gives a flat chamfer, and 2 to 16 a quarter round. Default: 1.
    pub bevel_segments: u32,
    /// Walls that turn by more radians than this have a sharp edge, and others are shaded smoothly.
    /// Default: 35 degrees.
    pub crease_angle: f32,
    /// How many em a wall may stray from its curve, from 0.00005 to 0.1. Default: 0.001.
    pub tolerance_em: f32,
}

impl SolidOptions {
    /// 10 pixels deep, with no bevel.
    pub const DEFAULT: Self = Self {
        depth: 10.0,
        bevel: 0.0,
        bevel_segments: 1,
        crease_angle: 35f32.to_radians(),
        tolerance_em: 0.001,
    };

    /// Sets [`depth`](Self::depth).
    #[must_use]
    pub const fn with_depth(self, depth: f32) -> Self {
        Self { depth, ..self }
    }

    /// Sets [`bevel`](Self::bevel) and [`bevel_segments`](Self::bevel_segments).
    #[must_use]
    pub const fn with_bevel(self, bevel: f32, bevel_segments: u32) -> Self {
        Self { bevel, bevel_segments, ..self }
    }

    /// Sets [`crease_angle`](Self::crease_angle).
    #[must_use]
    pub const fn with_crease_angle(self, crease_angle: f32) -> Self {
        Self { crease_angle, ..self }
    }

    /// Sets [`tolerance_em`](Self::tolerance_em).
    #[must_use]
    pub const fn with_tolerance_em(self, tolerance_em: f32) -> Self {
        Self { tolerance_em, ..self }
    }

    pub(super) fn check(&self) -> Result<(), SolidError> {
        let check = |option, value, range: RangeInclusive<f32>| {
            let (min, max) = (*range.start(), *range.end());
            let error = SolidError::InvalidOption { option, value, min, max };
            if range.contains(&value) { Ok(()) } else { Err(error) }
        };
        check("depth", self.depth, 0.001..=MAX_EFFECT_PX)?;
        check("bevel", self.bevel, 0.0..=MAX_EFFECT_PX)?;
        check("bevel segments", self.bevel_segments as f32, 1.0..=16.0)?;
        check("crease angle in radians", self.crease_angle, 0.0..=std::f32::consts::PI)?;
        check("tolerance", self.tolerance_em, 0.00005..=0.1)
    }
}

impl Default for SolidOptions {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Why solid text could not be made or exported.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SolidError {
    /// One of the [`SolidOptions`] is NaN or out of range.
    #[error("{option} must be from {min} to {max}, not {value}")]
    InvalidOption {
        /// Its name, such as `depth`.
        option: &'static str,
        /// The value given.
        value: f32,
        /// The least value allowed.
        min: f32,
        /// The greatest value allowed.
        max: f32,
    },
    /// The text needs more than [`MAX_SOLID_VERTICES`] vertices.
    #[error("the solid needs more than {MAX_SOLID_VERTICES} vertices")]
    TooManyVertices,
    /// A glyph's contours could not be triangulated.
    #[error("a glyph's contours are degenerate: {0}")]
    DegenerateContours(String),
    /// A glyph's outline or picture is damaged.
    #[error(transparent)]
    Font(#[from] FontError),
    /// The surface that it is exported with is not valid for it.
    #[error(transparent)]
    Assignment(#[from] AssignmentError),
}
