use crate::font::FontError;
use crate::limits::{MAX_SIZE_PX, MAX_TEXT_BYTES};

/// Why text could not be laid out.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// A span's size is negative, NaN or above [`MAX_SIZE_PX`].
    #[error("size must be from 0 to {MAX_SIZE_PX} px, not {0}")]
    InvalidSize(f32),
    /// The wrap width is negative or NaN.
    #[error("width must be 0 or more, not {0}")]
    InvalidWidth(f32),
    /// The text is longer than [`MAX_TEXT_BYTES`].
    #[error("the text has {0} bytes; the limit is {MAX_TEXT_BYTES}")]
    TextTooLong(usize),
    /// The text uses more than 65,536 fonts.
    #[error("the text uses more than 65536 fonts")]
    TooManyFonts,
    /// The text needs a glyph that its font cannot draw.
    #[error("{font}: {cause}")]
    Font {
        /// The font's name.
        font: String,
        /// What is wrong with it.
        cause: FontError,
    },
}
