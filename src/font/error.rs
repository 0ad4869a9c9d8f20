/// Why a font cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FontError {
    /// The bytes do not begin like a font.
    #[error("not a TrueType or OpenType font or collection")]
    NotAFont,
    /// The file has no face with this index.
    #[error("no face {index}: the file has {count}")]
    NoSuchFace {
        /// The index asked for.
        index: u32,
        /// How many faces there are.
        count: u32,
    },
    /// A table ends after the file does, as when a download is interrupted.
    #[error("the font is cut short: its '{table}' table ends at byte {end} of {length}")]
    CutShort {
        /// The table's tag.
        table: String,
        /// Where the table says it ends.
        end: u64,
        /// The file's length.
        length: usize,
    },
    /// The table directory or a required table is missing or unreadable.
    #[error("the font is damaged: {0}")]
    Damaged(String),
    /// The font has no readable `glyf`, `CFF ` or `CFF2` table.
    #[error("the font has no readable glyph outlines")]
    NoOutlines,
    /// One glyph's outline is unreadable.
    #[error("the outline of glyph {0} is damaged")]
    DamagedGlyph(u16),
    /// A variation names an axis that the font lacks.
    #[error("the font has no variation axis '{axis}'; it has {available:?}")]
    NoSuchAxis {
        /// The tag asked for.
        axis: String,
        /// The tags of the font's axes.
        available: Vec<String>,
    },
    /// A variation's value is NaN or infinite.
    #[error("the value for variation axis '{0}' is not a finite number")]
    InvalidAxisValue(String),
}
