use bytemuck::{Pod, Zeroable};

/// A glyph's number within its font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphId(pub u16);

impl GlyphId {
    /// What a font shows for a character that it lacks.
    pub const MISSING: Self = Self(0);
}

/// What a quad shows. Indices refer to the lists of the quad's [`Mesh`](crate::Mesh).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlyphSource {
    /// A glyph's outline.
    Outline {
        /// An index into [`Mesh::fonts`](crate::Mesh::fonts).
        font: u16,
        /// The glyph.
        id: GlyphId,
    },
    /// A glyph with colours of its own, such as an emoji.
    Color {
        /// An index into [`Mesh::fonts`](crate::Mesh::fonts).
        font: u16,
        /// The glyph.
        id: GlyphId,
    },
    /// An underline or strikethrough: an index into [`Mesh::rules`](crate::Mesh::rules).
    Rule(u32),
    /// An inline image: an index into [`Mesh::images`](crate::Mesh::images).
    Image(u32),
}

/// A [`GlyphSource`] in 32 bits. It does not say where an atlas keeps the glyph, so a mesh outlives
/// any atlas change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct GlyphSlot(u32);

const HAS_COLOR: u32 = 1 << 30;
const HAS_NO_FONT: u32 = 1 << 31;

impl GlyphSlot {
    #[inline]
    pub(crate) fn new(source: GlyphSource) -> Self {
        let in_font = |font: u16, id: GlyphId| u32::from(font) << 16 | u32::from(id.0);
        Self(match source {
            GlyphSource::Outline { font, id } => in_font(font, id),
            GlyphSource::Color { font, id } => HAS_COLOR | in_font(font, id),
            GlyphSource::Rule(index) => HAS_NO_FONT | index,
            GlyphSource::Image(index) => HAS_NO_FONT | HAS_COLOR | index,
        })
    }

    /// What it names.
    pub fn source(self) -> GlyphSource {
        let index = self.0 & !(HAS_COLOR | HAS_NO_FONT);
        let (font, id) = ((index >> 16) as u16, GlyphId(index as u16));
        match (self.0 & HAS_NO_FONT != 0, self.has_color()) {
            (false, false) => GlyphSource::Outline { font, id },
            (false, true) => GlyphSource::Color { font, id },
            (true, false) => GlyphSource::Rule(index),
            (true, true) => GlyphSource::Image(index),
        }
    }

    /// What glyphs of one kind and font share, and what tells them apart.
    #[cfg(feature = "engine")]
    #[inline]
    pub(crate) fn halves(self) -> (u32, u16) {
        (self.0 >> 16, self.0 as u16)
    }

    #[inline]
    pub(crate) fn has_color(self) -> bool {
        self.0 & HAS_COLOR != 0
    }
}
