//! Colour glyphs and inline images, drawn into tiles at about the size they have on screen.

use lyon::math::Box2D;
use tiny_skia::Pixmap;

use super::figure::PictureKey;
use super::tile::Grid;
use super::{AtlasError, Pages, Picture, Tile};
use crate::font::FontError;
use crate::geometry::Rect;

/// Enough for a quad's antialiasing margin to read nothing but clear texels.
const PADDING_TEXELS: u32 = 2;
/// Even a tiny image gets this many, so that its border stays sharp.
const MIN_IMAGE_TEXELS_PER_EM: f32 = 64.0;
/// A picture is never made finer than 2 to the half of this many texels per em.
const MAX_LEVEL: f32 = 19.0;

/// A picture, a level, and the text's colour if the picture uses it.
type TileKey = (PictureKey, u8, Option<[u8; 3]>);

/// Texels are premultiplied sRGB.
#[derive(Default)]
pub(crate) struct Pictures {
    pub pages: Pages<TileKey, [u8; 4]>,
}

impl Pictures {
    /// `None` if the picture has no ink.
    pub fn tile(
        &mut self,
        picture: Picture,
        foreground: [u8; 3],
        px_per_em: f32,
    ) -> Result<Option<Tile>, AtlasError> {
        // A tile finer than an image would add nothing.
        let finest = match picture {
            Picture::Image(image, area) => {
                (image.size()[0] as f32 / area.width()).max(image.size()[1] as f32 / area.height())
            }
            Picture::Glyph(..) => f32::MAX,
        };
        let level = level_for(px_per_em.min(finest.max(MIN_IMAGE_TEXELS_PER_EM)));
        let key = |color| (picture.key(), level, color);
        if let Some(tile) =
            self.pages.get(&key(None)).or_else(|| self.pages.get(&key(Some(foreground))))
        {
            return Ok(Some(tile));
        }
        let Some((grid, canvas, uses_foreground)) = draw(picture, level, foreground)? else {
            return Ok(None);
        };
        let texels = canvas.data().as_chunks().0;
        let copy_row = |number: usize, row: &mut [[u8; 4]]| {
            row.copy_from_slice(&texels[number * grid.width..][..grid.width])
        };
        self.pages.insert(key(uses_foreground.then_some(foreground)), grid, 0.0, copy_row).map(Some)
    }
}

/// The picture on a tile of its own, and whether it used `foreground`.
pub(super) fn draw(
    picture: Picture,
    level: u8,
    foreground: [u8; 3],
) -> Result<Option<(Grid, Pixmap, bool)>, FontError> {
    let bounds = match picture {
        Picture::Glyph(font, glyph) => font.ink(glyph)?.map(|ink| ink.bounds),
        Picture::Image(_, area) => Some(area),
    };
    let Some((bounds, (grid, mut canvas))) =
        bounds.and_then(|bounds| Some((bounds, blank(bounds, level)?)))
    else {
        return Ok(None);
    };
    let uses_foreground = match picture {
        Picture::Glyph(font, glyph) => {
            font.draw_color_glyph(glyph, &mut canvas, grid.origin, grid.texels_per_em, foreground)?
        }
        Picture::Image(image, _) => {
            let place = |[x, y]: [f32; 2]| {
                [grid.origin.x + x * grid.texels_per_em, grid.origin.y + y * grid.texels_per_em]
            };
            image.draw(&mut canvas, Rect { min: place(bounds.min), max: place(bounds.max) });
            false
        }
    };
    Ok(Some((grid, canvas, uses_foreground)))
}

/// Levels are √2 apart. With 1.4 to 2 texels per pixel, one filtered read is sharp at any subpixel
/// position and does not alias.
fn level_for(px_per_em: f32) -> u8 {
    (2.0 * px_per_em.log2() + 1.0).ceil().clamp(1.0, MAX_LEVEL) as u8
}

/// An empty tile at the finest level up to `level` that fits on a page.
fn blank(bounds: Rect, level: u8) -> Option<(Grid, Pixmap)> {
    let (bounds, mut levels) =
        (Box2D::new(bounds.min.into(), bounds.max.into()), (-60..=i32::from(level)).rev());
    let grid = levels
        .find_map(|level| Grid::around(bounds, (level as f32 / 2.0).exp2(), PADDING_TEXELS))?;
    Some((grid, Pixmap::new(grid.width as u32, grid.height as u32)?))
}
