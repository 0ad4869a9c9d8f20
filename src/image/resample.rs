//! Scales an image onto a tile.

use tiny_skia::{ColorU8, FilterQuality, Paint, Pattern, Pixmap, SpreadMode, Transform};

use super::Image;
use crate::geometry::Rect;

impl Image {
    /// Fills `area` of `canvas` with the image.
    pub(crate) fn draw(&self, canvas: &mut Pixmap, area: Rect) -> Option<()> {
        let mut source = Pixmap::new(self.size[0], self.size[1])?;
        for (pixel, &[r, g, b, a]) in source.pixels_mut().iter_mut().zip(self.rgba.as_chunks().0) {
            *pixel = ColorU8::from_rgba(r, g, b, a).premultiply();
        }
        // A bilinear read sees two pixels a side, so larger reductions go in halves.
        while let factors = [(source.width(), area.width()), (source.height(), area.height())]
            .map(|(side, wanted)| 1 + u32::from(side as f32 > 2.0 * wanted.max(1.0)))
            && factors != [1, 1]
        {
            let mut half = Pixmap::new(
                source.width().div_ceil(factors[0]),
                source.height().div_ceil(factors[1]),
            )?;
            let whole = Rect { min: [0.0; 2], max: [half.width() as f32, half.height() as f32] };
            stretch(&source, &mut half, whole)?;
            source = half;
        }
        stretch(&source, canvas, area)
    }
}

fn stretch(source: &Pixmap, canvas: &mut Pixmap, area: Rect) -> Option<()> {
    let scale = [area.width() / source.width() as f32, area.height() / source.height() as f32];
    let place = Transform::from_row(scale[0], 0.0, 0.0, scale[1], area.min[0], area.min[1]);
    let shader =
        Pattern::new(source.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, place);
    let rect = tiny_skia::Rect::from_ltrb(area.min[0], area.min[1], area.max[0], area.max[1])?;
    canvas.fill_rect(rect, &Paint { shader, ..Paint::default() }, Transform::identity(), None);
    Some(())
}
