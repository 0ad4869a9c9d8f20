use std::ops::RangeInclusive;

use crate::font::{Font, FontError};
use crate::limits::{MAX_FONTS, MAX_TEXT_BYTES};

/// Why text could not be laid out.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// A number in a style or in the options is NaN or out of range.
    #[error("{setting} must be {}, not {value}", allowed(*min, *max))]
    OutOfRange {
        /// The setting, such as `size` or `width`.
        setting: &'static str,
        /// The value given; for a length, in pixels.
        value: f32,
        /// The least value allowed.
        min: f32,
        /// The greatest value allowed.
        max: f32,
    },
    /// A feature's tag is not four ASCII letters or digits.
    #[error("'{0}' is not an OpenType feature tag, such as tnum")]
    InvalidFeature(String),
    /// The text is longer than [`MAX_TEXT_BYTES`].
    #[error("the text has {0} bytes; the limit is {MAX_TEXT_BYTES}")]
    TextTooLong(usize),
    /// The text uses more than [`MAX_FONTS`] fonts.
    #[error("the text uses more than {MAX_FONTS} fonts")]
    TooManyFonts,
    /// A span's fonts cannot give the family, weight or variation that it asks for.
    #[error(transparent)]
    Selection(FontError),
    /// The text needs a glyph that its font cannot draw.
    #[error("{font}: {cause}")]
    Font {
        /// The font's name.
        font: String,
        /// What is wrong with it.
        cause: FontError,
    },
}

impl LayoutError {
    pub(super) fn check(
        setting: &'static str,
        value: f32,
        range: RangeInclusive<f32>,
    ) -> Result<(), Self> {
        let (min, max) = (*range.start(), *range.end());
        if range.contains(&value) {
            Ok(())
        } else {
            Err(Self::OutOfRange { setting, value, min, max })
        }
    }

    pub(super) fn in_font(font: &Font) -> impl FnOnce(FontError) -> Self {
        |cause| Self::Font { font: font.name().to_owned(), cause }
    }
}

fn allowed(min: f32, max: f32) -> String {
    if max.is_finite() { format!("from {min} to {max}") } else { format!("{min} or more") }
}
