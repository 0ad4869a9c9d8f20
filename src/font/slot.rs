use bytemuck::{Pod, Zeroable};

/// A glyph's number within its font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphId(pub u16);

/// Names a glyph without saying where an atlas keeps it, so a mesh outlives any atlas change.
///
/// The low 16 bits are the glyph, and the high ones the font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct GlyphSlot(u32);

impl GlyphSlot {
    pub(crate) fn new(font: u16, id: GlyphId) -> Self {
        Self(u32::from(font) << 16 | u32::from(id.0))
    }

    /// The glyph's number within its font.
    pub fn id(self) -> GlyphId {
        GlyphId(self.0 as u16)
    }

    /// An index into [`Mesh::fonts`](crate::Mesh::fonts).
    pub fn font(self) -> u16 {
        (self.0 >> 16) as u16
    }
}
