use crate::limits::MAX_GLYPH_REACH_EM;

/// Why a font cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FontError {
    /// The bytes do not begin like a font.
    #[error("not a TrueType, OpenType or WOFF font or collection")]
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
    /// The file is WOFF or WOFF2, and the crate was built without its `woff` feature.
    #[error("reading WOFF needs the 'woff' feature")]
    WoffDisabled,
    /// The font is past one of the [`limits`](crate::limits) on fonts.
    #[error("the font is too large or too complex: the limit is {limit} {measure}")]
    TooLarge {
        /// What is counted.
        measure: &'static str,
        /// How many are allowed.
        limit: usize,
    },
    /// One glyph is past one of the [`limits`](crate::limits) on glyphs.
    #[error("glyph {glyph} is too complex: the limit is {limit} {measure}")]
    GlyphTooComplex {
        /// The glyph's id.
        glyph: u16,
        /// What is counted.
        measure: &'static str,
        /// How many are allowed.
        limit: usize,
    },
    /// The font has no readable `glyf`, `CFF `, `CFF2`, `CBDT` or `sbix` table.
    #[error("the font has no readable glyph outlines or colour bitmaps")]
    NoOutlines,
    /// The font's `CFF2` table has no variation data, without which ttf-parser cannot read it.
    #[error("a CFF2 table without variation data cannot be read; convert it to CFF")]
    StaticCff2,
    /// One glyph of a `CFF2` table calls subroutines other than the first set, which ttf-parser would misread.
    #[error(
        "glyph {0} uses a second set of CFF2 subroutines, which cannot be read; use the font's TrueType version"
    )]
    Cff2Subroutines(u16),
    /// One glyph's outline or picture is unreadable.
    #[error("glyph {0} is damaged")]
    DamagedGlyph(u16),
    /// One glyph exists only as SVG, or as a bitmap that is not PNG.
    #[error("glyph {0} is an SVG or non-PNG picture, which cannot be drawn")]
    UnsupportedGlyph(u16),
    /// The font set is empty, and the system is not asked or has no fonts.
    #[error("there is no font to use")]
    NoFonts,
    /// No font belongs to any of the families asked for.
    #[error("no font has the family '{0}'")]
    NoSuchFamily(String),
    /// A weight is NaN or out of range.
    #[error("weight must be from 1 to 1000, not {0}")]
    InvalidWeight(f32),
    /// A variation names an axis that the font lacks.
    #[error("{font} has no variation axis '{axis}'; its axes are {available:?}")]
    NoSuchAxis {
        /// The font's name.
        font: String,
        /// The tag asked for.
        axis: String,
        /// The tags of the font's axes.
        available: Vec<String>,
    },
    /// A variation's value is NaN or infinite.
    #[error("the value for variation axis '{0}' is not a finite number")]
    InvalidAxisValue(String),
}

impl FontError {
    /// An error if a glyph has more than `limit` of what is measured.
    pub(super) fn check_glyph(
        glyph: u16,
        amount: usize,
        limit: usize,
        measure: &'static str,
    ) -> Result<(), Self> {
        if amount <= limit { Ok(()) } else { Err(Self::GlyphTooComplex { glyph, measure, limit }) }
    }

    pub(super) fn too_far(glyph: u16) -> Self {
        Self::GlyphTooComplex {
            glyph,
            measure: "em from its origin",
            limit: MAX_GLYPH_REACH_EM as usize,
        }
    }
}
