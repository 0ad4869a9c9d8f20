//! The things that the atlas can hold, and the keys that it knows them by.

use lyon::path::Path;

use super::contours::Contours;
use super::{mitre, silhouette};
use crate::font::{Font, FontError, GlyphId, GlyphSource};
use crate::geometry::Rect;
use crate::image::Image;

/// Something with colours of its own.
#[derive(Clone, Copy)]
pub(crate) enum Picture<'a> {
    Glyph(&'a Font, GlyphId),
    /// With the box in em that it fills.
    Image(&'a Image, Rect),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PictureKey {
    Glyph(u64, GlyphId),
    Image(u64, [u32; 4]),
}

impl Picture<'_> {
    pub(super) fn key(self) -> PictureKey {
        match self {
            Self::Glyph(font, glyph) => PictureKey::Glyph(font.id(), glyph),
            Self::Image(image, Rect { min, max }) => {
                PictureKey::Image(image.id(), bytemuck::cast([min, max]))
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Edge<'a> {
    Outline(&'a Font, GlyphId),
    Silhouette(Picture<'a>),
}

impl<'a> Edge<'a> {
    /// That of a glyph or an image in a mesh with these lists. `None` for a rule, or if it names nothing.
    #[inline]
    pub fn of(source: GlyphSource, fonts: &'a [Font], images: &'a [(Image, Rect)]) -> Option<Self> {
        Some(match source {
            GlyphSource::Outline { font, id } => Self::Outline(fonts.get(usize::from(font))?, id),
            GlyphSource::Color { font, id } => {
                Self::Silhouette(Picture::Glyph(fonts.get(usize::from(font))?, id))
            }
            GlyphSource::Image(index) => {
                let (image, area) = images.get(index as usize)?;
                Self::Silhouette(Picture::Image(image, *area))
            }
            GlyphSource::Rule(_) => return None,
        })
    }

    /// In em, with y down.
    pub fn path(self) -> Result<Path, FontError> {
        match self {
            Self::Outline(font, glyph) => font.outline(glyph),
            Self::Silhouette(picture) => silhouette::trace(picture),
        }
    }
}

/// An area of one colour.
#[derive(Clone, Copy)]
pub(crate) struct Figure<'a> {
    pub edge: Edge<'a>,
    /// How many em it is grown by with mitred joins, and their limit. A distance field can only
    /// round corners, so these become contours of their own.
    pub mitre: Option<[f32; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FigureKey {
    source: PictureKey,
    is_silhouette: bool,
    mitre: [u32; 2],
}

impl Figure<'_> {
    /// Mitres that reach further than this many em would overflow the grid that contours merge on.
    pub const MAX_MITRE_EM: f32 = 256.0;

    #[inline]
    pub fn key(&self) -> FigureKey {
        let (picture, is_silhouette) = match self.edge {
            Edge::Outline(font, glyph) => (Picture::Glyph(font, glyph), false),
            Edge::Silhouette(picture) => (picture, true),
        };
        FigureKey {
            source: picture.key(),
            is_silhouette,
            mitre: self.mitre.unwrap_or_default().map(f32::to_bits),
        }
    }

    pub(super) fn contours(&self) -> Result<Contours, FontError> {
        let path = self.edge.path()?;
        Ok(match self.mitre {
            Some([grow, limit]) => mitre::grown(&path, grow, limit),
            None => Contours::merged(&path),
        })
    }
}
