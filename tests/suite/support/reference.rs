//! What text should cover, by a route that shares no code with the crate: rustybuzz and ttf-parser
//! called directly, and tiny-skia's fills and strokes at several samples per pixel.

use tiny_skia::{FillRule, LineCap, Mask, Path, PathBuilder, Stroke, StrokeDash, Transform};

const SAMPLES: u32 = 4;

/// One run shaped as a whole: each glyph's number and origin in pixels.
pub fn shaped(face: &rustybuzz::Face, text: &str, size: f32) -> Vec<(u16, [f32; 2])> {
    let mut buffer = rustybuzz::UnicodeBuffer::new();
    buffer.push_str(text);
    let glyphs = rustybuzz::shape(face, &[], buffer);
    let (scale, mut pen) = (size / face.units_per_em() as f32, 0);
    let place = |(info, at): (&rustybuzz::GlyphInfo, &rustybuzz::GlyphPosition)| {
        let origin = [(pen + at.x_offset) as f32 * scale, -at.y_offset as f32 * scale];
        pen += at.x_advance;
        (info.glyph_id as u16, origin)
    };
    glyphs.glyph_infos().iter().zip(glyphs.glyph_positions()).map(place).collect()
}

/// Each glyph's outline, in the layout's pixels.
pub fn outlines(face: &rustybuzz::Face, text: &str, size: f32) -> Vec<Path> {
    let scale = size / face.units_per_em() as f32;
    let outline = |(id, [x, y]): (u16, [f32; 2])| {
        let mut pen = Pen(PathBuilder::new());
        face.outline_glyph(ttf_parser::GlyphId(id), &mut pen)?;
        pen.0.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, x, y))
    };
    shaped(face, text, size).into_iter().filter_map(outline).collect()
}

/// The band of `width` on both sides of each outline.
pub fn strokes(outlines: &[Path], width: f32) -> Vec<Path> {
    let stroke = Stroke {
        width: 2.0 * width,
        line_cap: LineCap::Round,
        line_join: tiny_skia::LineJoin::Round,
        ..Default::default()
    };
    // A stroke wider than its curve's radius has holes, so each short piece is stroked alone.
    let piece =
        outlines.iter().map(|outline| outline.bounds().height() / 100.0).fold(0.0, f32::max);
    let pieces = StrokeDash::new(vec![piece, 0.0], 0.0).unwrap();
    let band = |outline: &Path| outline.dash(&pieces, 100.0)?.stroke(&stroke, 100.0);
    outlines.iter().map(|outline| band(outline).unwrap()).collect()
}

pub fn moved(outlines: &[Path], [x, y]: [f32; 2]) -> Vec<Path> {
    outlines
        .iter()
        .map(|outline| outline.clone().transform(Transform::from_translate(x, y)).unwrap())
        .collect()
}

/// A TrueType `outline` in short lines, each corner of which `warp` has moved.
pub fn warped(outline: &Path, warp: impl Fn(f32, f32) -> [f32; 2]) -> Path {
    use tiny_skia::PathSegment::*;
    let mut path = PathBuilder::new();
    let (mut at, to_point) =
        (lyon::math::point(0.0, 0.0), |at: tiny_skia::Point| lyon::math::point(at.x, at.y));
    for segment in outline.segments() {
        let (ctrl, to) = match segment {
            MoveTo(to) => {
                let [x, y] = warp(to.x, to.y);
                path.move_to(x, y);
                at = to_point(to);
                continue;
            }
            LineTo(to) => (at, to_point(to)),
            QuadTo(ctrl, to) => (to_point(ctrl), to_point(to)),
            _ => continue,
        };
        for step in 1..=16 {
            let point = at
                .lerp(ctrl, step as f32 / 16.0)
                .lerp(ctrl.lerp(to, step as f32 / 16.0), step as f32 / 16.0);
            let [x, y] = warp(point.x, point.y);
            path.line_to(x, y);
        }
        at = to;
    }
    path.finish().unwrap()
}

/// The share of each pixel that the union of `paths` covers.
pub fn coverage(paths: &[Path], view: glyphfx::Transform, [width, height]: [u32; 2]) -> Vec<f32> {
    let glyphfx::Transform { x_axis: [a, b], y_axis: [c, d], translation: [x, y] } = view;
    // Unsmoothed samples make the union exact; 16 a side keep the error well below the limits.
    let samples = if width * height < 100_000 { 4 * SAMPLES } else { 2 * SAMPLES };
    let transform =
        Transform::from_row(a, b, c, d, x, y).post_scale(samples as f32, samples as f32);
    let mut mask = Mask::new(width * samples, height * samples).unwrap();
    for path in paths {
        mask.fill_path(path, FillRule::Winding, false, transform);
    }
    let mut sums = vec![0.0; (width * height) as usize];
    for (row, line) in mask.data().chunks((width * samples) as usize).enumerate() {
        let sums = &mut sums[row / samples as usize * width as usize..];
        for (sum, cells) in sums.iter_mut().zip(line.chunks(samples as usize)) {
            *sum +=
                cells.iter().filter(|&&cell| cell > 0).count() as f32 / (samples * samples) as f32;
        }
    }
    sums
}

/// The mean error over pixels that are on an edge or wrong, and the largest error anywhere.
pub fn errors(actual: &[f32], expected: &[f32]) -> (f32, f32) {
    let errors = actual
        .iter()
        .zip(expected)
        .map(|(actual, expected)| ((actual - expected).abs(), *expected));
    let counted =
        errors.filter(|(error, expected)| *error > 0.01 || (0.01..0.99).contains(expected));
    let counted: Vec<f32> = counted.map(|(error, _)| error).collect();
    assert!(counted.len() > 20, "the scene has almost no edge");
    (counted.iter().sum::<f32>() / counted.len() as f32, counted.into_iter().fold(0.0, f32::max))
}

struct Pen(PathBuilder);

impl ttf_parser::OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
