//! COLR's paints as tiny-skia's shaders.

use lyon::math::{Point, point, vector};
use tiny_skia::{
    Color, GradientStop, LinearGradient, RadialGradient, Shader, SpreadMode, SweepGradient,
    Transform,
};
use ttf_parser::colr::{ColorStop, GradientExtend, Paint};
use ttf_parser::{NormalizedCoordinate, RgbaColor};

/// `None` for a paint that covers nothing. `resolve` gets each colour that it uses.
pub(super) fn shader<'a>(
    paint: Paint<'a>,
    coords: &'a [NormalizedCoordinate],
    transform: Transform,
    mut resolve: impl FnMut(RgbaColor) -> Color,
) -> Option<Shader<'static>> {
    let skia = |at: Point| tiny_skia::Point::from_xy(at.x, at.y);
    match paint {
        Paint::Solid(color) => Some(Shader::SolidColor(resolve(color))),
        Paint::LinearGradient(linear) => {
            let ([first, last], stops) =
                color_line(linear.stops(0, coords), linear.extend, false, resolve)?;
            // Colours are constant along the line from the first point to the third.
            let (start, across) =
                (point(linear.x0, linear.y0), vector(linear.y2 - linear.y0, linear.x0 - linear.x2));
            let along = point(linear.x1, linear.y1) - start;
            let along = if across.square_length() > 0.0 {
                along.project_onto_vector(across)
            } else {
                along
            };
            let [from, to] = [first, last].map(|offset| skia(start + along * offset));
            LinearGradient::new(from, to, stops, spread(linear.extend), transform)
        }
        Paint::RadialGradient(radial) => {
            let ([first, last], stops) =
                color_line(radial.stops(0, coords), radial.extend, false, resolve)?;
            let centre = |offset| {
                skia(point(radial.x0, radial.y0).lerp(point(radial.x1, radial.y1), offset))
            };
            let radius = |offset: f32| (radial.r0 + (radial.r1 - radial.r0) * offset).max(0.0);
            let spread = spread(radial.extend);
            RadialGradient::new(
                centre(first),
                radius(first),
                centre(last),
                radius(last),
                stops,
                spread,
                transform,
            )
        }
        Paint::SweepGradient(sweep) => {
            let is_reversed = sweep.start_angle > sweep.end_angle;
            let (ends, stops) =
                color_line(sweep.stops(0, coords), sweep.extend, is_reversed, resolve)?;
            // Angles are stored in half turns, less one.
            let [a, b] = ends.map(|offset| {
                180.0 * (1.0 + sweep.start_angle + (sweep.end_angle - sweep.start_angle) * offset)
            });
            let centre = skia(point(sweep.center_x, sweep.center_y));
            if a == b && sweep.extend != GradientExtend::Pad {
                return None;
            }
            // tiny-skia ignores the angles if they start at exactly 0 or span exactly a turn.
            let (from, to) = (a.min(b) - 0.005, a.max(b) + 0.005);
            SweepGradient::new(centre, from, to, stops, spread(sweep.extend), transform)
        }
    }
}

/// COLR's stops may lie anywhere. Returns the first and last offsets, and stops from 0 to 1.
fn color_line(
    stops: impl Iterator<Item = ColorStop>,
    extend: GradientExtend,
    is_reversed: bool,
    mut resolve: impl FnMut(RgbaColor) -> Color,
) -> Option<([f32; 2], Vec<GradientStop>)> {
    let mut stops: Vec<_> = stops.collect();
    stops.sort_by(|a, b| a.stop_offset.total_cmp(&b.stop_offset));
    let first = stops.first()?.stop_offset;
    let length = stops.last()?.stop_offset - first;
    // Stops that coincide make a hard edge, which cannot repeat.
    let length = (length > 0.0 || stops.len() == 1 || extend == GradientExtend::Pad)
        .then_some(length.max(1e-3))?;
    if is_reversed {
        stops.reverse();
    }
    let normalized = stops.iter().map(|stop| {
        let share = (stop.stop_offset - first) / length;
        GradientStop::new(if is_reversed { 1.0 - share } else { share }, resolve(stop.color))
    });
    Some(([first, first + length], normalized.collect()))
}

fn spread(extend: GradientExtend) -> SpreadMode {
    match extend {
        GradientExtend::Pad => SpreadMode::Pad,
        GradientExtend::Repeat => SpreadMode::Repeat,
        GradientExtend::Reflect => SpreadMode::Reflect,
    }
}
