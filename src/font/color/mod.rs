//! Glyphs with colours of their own: COLR paint graphs, and CBDT and sbix bitmaps.

mod bounds;
#[cfg(feature = "engine")]
mod gradient;
#[cfg(feature = "engine")]
mod painter;

use lyon::math::{Box2D, point, vector};
use ttf_parser::{RasterGlyphImage, RasterImageFormat};

use super::tables::number;
use super::{Font, FontError, GlyphId};
use crate::image::Image;
use crate::limits::{MAX_GLYPH_PIXELS, MAX_GLYPH_REACH_EM};

impl Font {
    /// A box around a colour glyph, in em with y down; `None` for a plain glyph.
    pub(super) fn color_bounds(&self, glyph: GlyphId) -> Result<Option<Box2D>, FontError> {
        let bounds = if self.face().is_color_glyph(ttf_parser::GlyphId(glyph.0)) {
            Some(bounds::of_paint_graph(self, glyph)?)
        } else {
            // Found in a frame, the damage would keep every other label from being drawn too.
            let checked = |bitmap| decode(&bitmap, glyph).map(|_| bitmap_bounds(&bitmap));
            self.bitmap(glyph, u16::MAX).map(checked).transpose()?
        };
        let limit = Box2D::zero().inflate(MAX_GLYPH_REACH_EM, MAX_GLYPH_REACH_EM);
        match bounds {
            Some(bounds) if !limit.contains_box(&bounds) => Err(FontError::too_far(glyph.0)),
            _ => Ok(bounds),
        }
    }

    pub(super) fn has_unsupported_picture(&self, glyph: GlyphId) -> bool {
        let id = ttf_parser::GlyphId(glyph.0);
        let is_inked = |bitmap: RasterGlyphImage| bitmap.data.iter().any(|&byte| byte != 0);
        self.face().glyph_svg_image(id).is_some()
            || self.face().glyph_raster_image(id, u16::MAX).is_some_and(is_inked)
    }

    /// The glyph's PNG from the smallest strike of at least this size, or else the largest.
    fn bitmap(&self, glyph: GlyphId, px_per_em: u16) -> Option<RasterGlyphImage<'_>> {
        let bitmap = self.face().glyph_raster_image(ttf_parser::GlyphId(glyph.0), px_per_em)?;
        (bitmap.format == RasterImageFormat::PNG && bitmap.pixels_per_em > 0).then_some(bitmap)
    }

    /// Draws a colour glyph with its origin at `origin`. Returns whether `foreground`, the text's
    /// own colour, was used.
    #[cfg(feature = "engine")]
    pub(crate) fn draw_color_glyph(
        &self,
        glyph: GlyphId,
        canvas: &mut tiny_skia::Pixmap,
        origin: lyon::math::Point,
        px_per_em: f32,
        foreground: [u8; 3],
    ) -> Result<bool, FontError> {
        if self.face().is_color_glyph(ttf_parser::GlyphId(glyph.0)) {
            return painter::draw(self, glyph, canvas, origin, px_per_em, foreground);
        }
        let drawn = [px_per_em.ceil() as u16, u16::MAX].into_iter().find_map(|strike| {
            let bitmap = self.bitmap(glyph, strike)?;
            let area =
                bitmap_bounds(&bitmap).scale(px_per_em, px_per_em).translate(origin.to_vector());
            let area = crate::geometry::Rect { min: area.min.to_array(), max: area.max.to_array() };
            decode(&bitmap, glyph).ok()?.draw(canvas, area)
        });
        drawn.map(|()| false).ok_or(FontError::DamagedGlyph(glyph.0))
    }
}

fn decode(bitmap: &RasterGlyphImage, glyph: GlyphId) -> Result<Image, FontError> {
    // The PNG's own header says what decoding it takes, whatever the font says.
    let [width, height] = [16, 20].map(|at| number(bitmap.data, at, 4).unwrap_or(0));
    FontError::check_glyph(glyph.0, width.saturating_mul(height), MAX_GLYPH_PIXELS, "pixels")?;
    Image::from_png(bitmap.data).or(Err(FontError::DamagedGlyph(glyph.0)))
}

fn bitmap_bounds(bitmap: &RasterGlyphImage) -> Box2D {
    let bottom_left = point(f32::from(bitmap.x), -f32::from(bitmap.y));
    let (width, height) = (f32::from(bitmap.width), f32::from(bitmap.height));
    let em = 1.0 / f32::from(bitmap.pixels_per_em);
    Box2D::new(bottom_left - vector(0.0, height), bottom_left + vector(width, 0.0)).scale(em, em)
}
