//! Tells an outline whose contours already bound its area exactly, as most fonts' do, from one that needs merging.

use std::ops::Range;

use lyon::math::{Box2D, Point, Vector};

use super::contours::Curve;

/// Curves that come nearer than this many em count as touching.
const CLEARANCE_EM: f32 = 1.0 / 8192.0;
/// Halving two curves more often than this in all finds nothing that merging would not.
const MAX_SPLITS: u32 = 8;
/// Past this, the sweep's worst case costs more than merging.
const MAX_CURVES: usize = 2048;

/// Whether no contour meets another or itself, and each has ink on one side only. The curves are monotonic, and each
/// has some length. `contours` are their ranges.
pub(super) fn is_simple(curves: &[Curve], contours: &[Range<usize>]) -> bool {
    if curves.len() > MAX_CURVES || contours.iter().any(|contour| contour.len() < 3) {
        return false;
    }
    let successors =
        contours.iter().flat_map(|contour| (contour.start + 1..contour.end).chain([contour.start]));
    let mut boxes: Vec<_> =
        successors.enumerate().map(|(index, next)| (bounds(&curves[index]), index, next)).collect();
    boxes.sort_unstable_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
    let are_all_apart = boxes.iter().enumerate().all(|(place, &(own, index, next))| {
        let later = boxes[place + 1..].iter().take_while(|(other, ..)| other.min.x <= own.max.x);
        later.filter(|(other, ..)| other.min.y <= own.max.y && own.min.y <= other.max.y).all(
            |&(_, other, its_next)| {
                let (a, b) = (&curves[index], &curves[other]);
                if next == other {
                    part_ways(a, b)
                } else if its_next == index {
                    part_ways(b, a)
                } else {
                    are_apart(a, b, 0)
                }
            },
        )
    });
    are_all_apart && alternate(curves, contours)
}

fn bounds(curve: &Curve) -> Box2D {
    Box2D::new(curve.from.min(curve.to), curve.from.max(curve.to))
        .inflate(CLEARANCE_EM / 2.0, CLEARANCE_EM / 2.0)
}

/// Whether `after` never comes back to `before`, which ends where it starts. Each lies within its control points'
/// triangle, so a line through the joint with one triangle on each side shows that.
fn part_ways(before: &Curve, after: &Curve) -> bool {
    let [back, ahead] = [[before.from, before.ctrl], [after.to, after.ctrl]]
        .map(|points| points.map(|point| point - after.from));
    let divides = |axis: Vector| {
        let is_past = |[end, control]: [Vector; 2], axis: Vector| {
            end.dot(axis) > 0.0 && control.dot(axis) >= 0.0
        };
        is_past(back, -axis) && is_past(ahead, axis)
    };
    let unit = |vector: Vector| vector.try_normalize().unwrap_or_default();
    divides(ahead[0] - back[0])
        || [[0, 0], [1, 1], [0, 1], [1, 0]]
            .into_iter()
            .any(|[a, b]| divides(unit(ahead[a]) - unit(back[b])))
}

fn are_apart(a: &Curve, b: &Curve, splits: u32) -> bool {
    let is_beside = |curve: &Curve, other: &Curve| {
        let chord = curve.to - curve.from;
        let height = |point: Point| chord.cross(point - curve.from);
        let (bulge, margin) =
            (height(curve.ctrl) / 2.0, CLEARANCE_EM * (chord.x.abs() + chord.y.abs()));
        let heights = [other.from, other.ctrl, other.to].map(height);
        heights.iter().all(|&at| at > bulge.max(0.0) + margin)
            || heights.iter().all(|&at| at < bulge.min(0.0) - margin)
    };
    if !bounds(a).intersects(&bounds(b)) || is_beside(a, b) || is_beside(b, a) {
        return true;
    }
    let (longer, other) = if (a.to - a.from).square_length() > (b.to - b.from).square_length() {
        (a, b)
    } else {
        (b, a)
    };
    splits < MAX_SPLITS
        && <[Curve; 2]>::from(longer.split(0.5))
            .iter()
            .all(|half| are_apart(half, other, splits + 1))
}

/// Whether the winding number is 0 on one side of every contour, and the same nonzero one on the other.
fn alternate(curves: &[Curve], contours: &[Range<usize>]) -> bool {
    let inner_winding = |contour: &Range<usize>| {
        let area = curves[contour.clone()].iter().map(|curve| {
            let [from, control, to] =
                [curve.from, curve.ctrl, curve.to].map(|point| point - curves[contour.start].from);
            from.cross(to) + 2.0 * (from.cross(control) + control.cross(to))
        });
        let (own, point) = (area.sum::<f32>().signum() as i32, curves[contour.start].from);
        let around: i32 = curves[..contour.start]
            .iter()
            .chain(&curves[contour.end..])
            .map(|curve| crossing(curve, point))
            .sum();
        // An outer contour has its own sign inside, and a hole has the opposite one outside.
        (around == 0).then_some(own).or((around == -own).then_some(around))
    };
    let mut windings = contours.iter().map(inner_winding);
    windings.next().is_none_or(|first| first.is_some() && windings.all(|winding| winding == first))
}

/// How a curve changes the winding number of a point, by crossing the ray to its right.
fn crossing(curve: &Curve, point: Point) -> i32 {
    let direction = i32::from(curve.to.y > point.y) - i32::from(curve.from.y > point.y);
    let mut part = *curve;
    for _ in 0..24 {
        if direction == 0 || (part.from.x > point.x) == (part.to.x > point.x) {
            break;
        }
        let (first, second) = part.split(0.5);
        part = if (first.from.y > point.y) == (first.to.y > point.y) { second } else { first };
    }
    direction * i32::from(part.from.x > point.x)
}
