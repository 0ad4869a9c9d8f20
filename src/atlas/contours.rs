//! A glyph's boundary as quadratic curves, with overlaps merged away.
//!
//! Variable and CJK fonts build glyphs from overlapping strokes. Left as they are, the hidden edges
//! would show in distance fields, and coinciding edges would be antialiased twice. Merging works on
//! polygons, so each merged edge is traced back to the curve that it was flattened from.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::IntOverlayOptions;
use i_overlay::core::simplify::Simplify;
use i_overlay::i_float::int::point::IntPoint;
use lyon::geom::{CubicBezierSegment, LineSegment, QuadraticBezierSegment};
use lyon::math::{Box2D, Point, point};
use lyon::path::{Event, Path};

use super::crossings::is_simple;

pub(super) type Curve = QuadraticBezierSegment<f32>;

const CUBIC_TOLERANCE_EM: f32 = 1.0 / 8192.0;
/// Shows only in the short edge on either side of a crossing.
const MERGE_TOLERANCE_EM: f32 = 1.0 / 2048.0;
const GRID_PER_EM: f32 = (1 << 20) as f32;

pub(super) type GridPoint = IntPoint<i32>;

/// Closed contours that do not cross, in em. Each curve is monotonic in x and in y.
pub(super) struct Contours {
    pub curves: Vec<Curve>,
    pub bounds: Box2D,
}

/// The part of a curve that a polygon's edge stands for.
#[derive(Clone)]
struct Source {
    curve: usize,
    part: Range<f32>,
}

impl Contours {
    pub fn merged(outline: &Path) -> Self {
        let (originals, contours) = monotonic_curves(outline);
        if is_simple(&originals, &contours) {
            return Self::of_curves(originals);
        }
        let (sources, polygons) = merge(&originals, contours);
        let mut curves = Vec::with_capacity(originals.len() + polygons.len());
        for polygon in &polygons {
            restore(polygon, &originals, &sources, &mut curves);
        }
        Self::of_curves(curves)
    }

    pub fn of_polygons<'a>(polygons: impl Iterator<Item = &'a Vec<GridPoint>>) -> Self {
        let sides = polygons.flat_map(|polygon| polygon.iter().zip(polygon.iter().cycle().skip(1)));
        Self::of_curves(sides.map(|(&from, &to)| line(from_grid(from), from_grid(to))).collect())
    }

    fn of_curves(curves: Vec<Curve>) -> Self {
        Self { bounds: Box2D::from_points(curves.iter().map(|curve| curve.from)), curves }
    }

    /// Straight pieces within `tolerance` of the contours, once they are scaled and moved.
    pub fn for_each_line(
        &self,
        scale: f32,
        origin: Point,
        tolerance: f32,
        mut visit: impl FnMut(&LineSegment<f32>),
    ) {
        let place = |at: Point| origin + at.to_vector() * scale;
        for curve in &self.curves {
            let placed =
                Curve { from: place(curve.from), ctrl: place(curve.ctrl), to: place(curve.to) };
            placed.for_each_flattened(tolerance, &mut visit);
        }
    }
}

pub(super) fn to_grid(at: Point) -> GridPoint {
    IntPoint::new((at.x * GRID_PER_EM) as i32, (at.y * GRID_PER_EM) as i32)
}

pub(super) fn from_grid(at: GridPoint) -> Point {
    point(at.x as f32, at.y as f32) / GRID_PER_EM
}

pub(super) fn merged_polygons(outline: &Path) -> Vec<Vec<GridPoint>> {
    let (curves, contours) = monotonic_curves(outline);
    merge(&curves, contours).1
}

/// The part of a curve that each flattened edge stands for, and the merged polygons.
fn merge(curves: &[Curve], contours: Vec<Range<usize>>) -> (Sources, Vec<Vec<GridPoint>>) {
    let mut sources = HashMap::with_capacity(4 * curves.len());
    let polygons: Vec<Vec<GridPoint>> = (contours.into_iter())
        .map(|contour| flatten(curves, contour, &mut sources))
        .filter(|polygon| polygon.len() >= 3)
        .collect();
    let merged = polygons.simplify(FillRule::NonZero, IntOverlayOptions::keep_all_points());
    (sources, merged.into_iter().flatten().collect())
}

fn line(from: Point, to: Point) -> Curve {
    Curve { from, ctrl: from.lerp(to, 0.5), to }
}

/// All curves that have some length, and each contour's range of them.
fn monotonic_curves(outline: &Path) -> (Vec<Curve>, Vec<Range<usize>>) {
    let (mut curves, mut contours) = (Vec::with_capacity(128), Vec::<Range<usize>>::new());
    for event in outline {
        let mut add = |curve: &Curve| {
            curve.for_each_monotonic(&mut |part| {
                curves.extend((part.from != part.to).then_some(*part))
            })
        };
        match event {
            Event::Begin { .. } => {}
            Event::Line { from, to } => add(&line(from, to)),
            Event::Quadratic { from, ctrl, to } => add(&Curve { from, ctrl, to }),
            Event::Cubic { from, ctrl1, ctrl2, to } => {
                CubicBezierSegment { from, ctrl1, ctrl2, to }
                    .for_each_quadratic_bezier(CUBIC_TOLERANCE_EM, &mut add)
            }
            Event::End { last, first, .. } => {
                add(&line(last, first));
                contours.extend(
                    Some(contours.last().map_or(0, |last| last.end)..curves.len())
                        .filter(|own| !own.is_empty()),
                );
            }
        }
    }
    (curves, contours)
}

type Sources = HashMap<[i32; 4], Source>;

fn edge_key(from: GridPoint, to: GridPoint) -> [i32; 4] {
    [from.x, from.y, to.x, to.y]
}

fn flatten(curves: &[Curve], contour: Range<usize>, sources: &mut Sources) -> Vec<GridPoint> {
    let mut polygon = Vec::new();
    for curve in contour {
        curves[curve].for_each_flattened_with_t(MERGE_TOLERANCE_EM, &mut |edge, part| {
            let (from, to) = (to_grid(edge.from), to_grid(edge.to));
            if from != to {
                polygon.push(from);
                sources.insert(edge_key(from, to), Source { curve, part });
            }
        });
    }
    polygon
}

/// Turns each run of edges from one curve back into that part of the curve.
fn restore(polygon: &[GridPoint], originals: &[Curve], sources: &Sources, curves: &mut Vec<Curve>) {
    let source_of = |from, to| {
        let reversed =
            |Source { curve, part }: &Source| Source { curve: *curve, part: part.end..part.start };
        let forwards = sources.get(&edge_key(from, to)).cloned();
        forwards.or_else(|| sources.get(&edge_key(to, from)).map(reversed))
    };
    let corners = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let mut edges = corners
        .map(|(&from, &to)| (from_grid(from), from_grid(to), source_of(from, to)))
        .peekable();

    while let Some((from, mut to, source)) = edges.next() {
        let Some(Source { curve, mut part }) = source else {
            curves.push(line(from, to));
            continue;
        };
        while let Some((_, end, Some(next))) = edges.next_if(|(_, _, next)| {
            next.as_ref().is_some_and(|next| next.curve == curve && next.part.start == part.end)
        }) {
            (to, part.end) = (end, next.part.end);
        }
        let forwards = part.start.min(part.end)..part.start.max(part.end);
        // Snapping may have moved an end past the control point, which would undo monotonicity.
        let ctrl = originals[curve].split_range(forwards).ctrl.clamp(from.min(to), from.max(to));
        curves.push(Curve { from, ctrl, to });
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// A few curved contours, small enough that many do not touch, in either direction.
    pub fn random_outline(random: &mut fastrand::Rng) -> Path {
        let mut path = Path::builder();
        for _ in 0..random.usize(1..4) {
            let (middle, radius) =
                (point(random.f32(), random.f32()) * 0.5, 0.03 + 0.5 * random.f32().powi(2));
            let (corners, turn) = (random.u8(3..7), if random.bool() { 1.0 } else { -1.0 });
            let mut at = |step: f32| {
                let angle =
                    turn * std::f32::consts::TAU * (step + random.f32()) / f32::from(corners);
                middle
                    + lyon::math::vector(angle.cos(), angle.sin()) * radius * (0.5 + random.f32())
            };
            path.begin(at(0.0));
            (1..corners).for_each(|step| {
                _ = path.quadratic_bezier_to(at(f32::from(step) - 0.5), at(step.into()))
            });
            path.close();
        }
        path.build()
    }

    #[test]
    fn merging_would_change_no_outline_that_counts_as_simple() {
        let (mut random, mut simple_count) = (fastrand::Rng::with_seed(3), 0);
        for _ in 0..1500 {
            let (curves, contours) = monotonic_curves(&random_outline(&mut random));
            if is_simple(&curves, &contours) {
                simple_count += 1;
                let (edges, polygons) = merge(&curves, contours);
                let is_original = |from, to| {
                    edges.contains_key(&edge_key(from, to))
                        || edges.contains_key(&edge_key(to, from))
                };
                let sides = || {
                    polygons
                        .iter()
                        .flat_map(|polygon| polygon.iter().zip(polygon.iter().cycle().skip(1)))
                };
                assert!(
                    sides().count() == edges.len()
                        && sides().all(|(&from, &to)| is_original(from, to)),
                    "{curves:?}"
                );
            }
        }
        assert!((300..1200).contains(&simple_count), "{simple_count}");
    }
}
