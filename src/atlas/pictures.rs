//! Colour glyphs and inline images, drawn into tiles at about the size they have on screen.

use lyon::math::{Box2D, point};
use tiny_skia::Pixmap;

use super::tile::Grid;
use super::{AtlasError, Pages, Tile};
use crate::font::{Font, GlyphId};
use crate::geometry::Rect;
use crate::image::Image;

/// Enough for a quad's antialiasing margin to read nothing but clear texels.
const PADDING_TEXELS: u32 = 2;
/// A picture is never made finer than 2 to the half of this many texels per em.
const MAX_LEVEL: f32 = 19.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    /// With the text's colour, if the glyph uses it.
    Glyph(u64, GlyphId, Option<[u8; 3]>),
    Image(u64),
}

/// Texels are premultiplied sRGB.
#[derive(Default)]
pub(crate) struct Pictures {
    pub pages: Pages<(Subject, u8), [u8; 4]>,
}

impl Pictures {
    /// `None` if the glyph has no ink.
    pub fn glyph(
        &mut self,
        font: &Font,
        glyph: GlyphId,
        foreground: [u8; 3],
        px_per_em: f32,
    ) -> Result<Option<Tile>, AtlasError> {
        let key = |color| (Subject::Glyph(font.id(), glyph, color), level_for(px_per_em));
        if let Some(tile) =
            self.pages.get(&key(None)).or_else(|| self.pages.get(&key(Some(foreground))))
        {
            return Ok(Some(tile));
        }
        let Some(Rect { min, max }) =
            font.ink(glyph).map_err(AtlasError::Font)?.map(|ink| ink.bounds)
        else {
            return Ok(None);
        };
        let (grid, mut canvas) = blank(Box2D::new(min.into(), max.into()), level_for(px_per_em))?;
        let drawn =
            font.draw_color_glyph(glyph, &mut canvas, grid.origin, grid.texels_per_em, foreground);
        self.keep(key(drawn.map_err(AtlasError::Font)?.then_some(foreground)), grid, &canvas)
            .map(Some)
    }

    pub fn image(&mut self, image: &Image, px_high: f32) -> Result<Tile, AtlasError> {
        // A tile finer than the image would add nothing.
        let key = (Subject::Image(image.id()), level_for(px_high.min(image.size()[1] as f32)));
        if let Some(tile) = self.pages.get(&key) {
            return Ok(tile);
        }
        let bounds = Box2D::new(point(0.0, 0.0), point(image.aspect(), 1.0));
        let (grid, mut canvas) = blank(bounds, key.1)?;
        let area =
            bounds.scale(grid.texels_per_em, grid.texels_per_em).translate(grid.origin.to_vector());
        image.draw(&mut canvas, Rect { min: area.min.to_array(), max: area.max.to_array() });
        self.keep(key, grid, &canvas)
    }

    fn keep(
        &mut self,
        key: (Subject, u8),
        grid: Grid,
        canvas: &Pixmap,
    ) -> Result<Tile, AtlasError> {
        let texels = canvas.data().as_chunks().0;
        self.pages.insert(key, grid, 0.0, |number, row| {
            row.copy_from_slice(&texels[number * grid.width..][..grid.width])
        })
    }
}

/// Levels are √2 apart. With 1.4 to 2 texels per pixel, one filtered read is sharp at any subpixel
/// position and does not alias.
fn level_for(px_per_em: f32) -> u8 {
    (2.0 * px_per_em.log2() + 1.0).ceil().clamp(1.0, MAX_LEVEL) as u8
}

/// An empty tile at the finest level up to `level` that fits on a page.
fn blank(bounds: Box2D, level: u8) -> Result<(Grid, Pixmap), AtlasError> {
    let mut levels = (-8..=i32::from(level)).rev();
    let grid =
        levels.find_map(|level| Grid::around(bounds, (level as f32 / 2.0).exp2(), PADDING_TEXELS));
    grid.and_then(|grid| Some((grid, Pixmap::new(grid.width as u32, grid.height as u32)?)))
        .ok_or(AtlasError::Full)
}
