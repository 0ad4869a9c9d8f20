//! Areas of the plane as polygons, and their unions.

use glam::{Mat2, Vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use lyon::path::iterator::PathIterator;
use lyon::path::{Event, Path};

/// Merging rounds to this share of an em, which closes the crack between glyphs that just touch.
const GRID_EM: f32 = 1.0 / 16_384.0;

/// A closed polygon with y up. The inside is on its left.
pub(super) type Ring = Vec<Vec2>;

pub(super) fn sides(ring: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
    let following = ring.iter().skip(1).chain(ring.first());
    ring.iter().zip(following).map(|(&from, &to)| (from, to))
}

/// Negative for a hole.
pub(super) fn area(ring: &[Vec2]) -> f32 {
    sides(ring).map(|(from, to)| (from - ring[0]).perp_dot(to - ring[0])).sum::<f32>() / 2.0
}

/// `None` if fewer than three corners are left once repeated ones are dropped.
pub(super) fn ring_of(mut points: Vec<Vec2>) -> Option<Ring> {
    points.dedup();
    if points.first() == points.last() {
        points.pop();
    }
    (points.len() >= 3).then_some(points)
}

/// The contours of `outline` under `axes`. They may still overlap.
pub(super) fn flattened(outline: &Path, axes: Mat2, tolerance_em: f32) -> Vec<Ring> {
    let (mut rings, mut points) = (Vec::new(), Vec::with_capacity(64));
    for event in outline.iter().flattened(tolerance_em) {
        match event {
            Event::Begin { at: to } | Event::Line { to, .. } => {
                points.push(axes * Vec2::new(to.x, to.y))
            }
            _ => rings.extend(ring_of(std::mem::replace(&mut points, Vec::with_capacity(64)))),
        }
    }
    if rings.iter().map(|ring| area(ring)).sum::<f32>() < 0.0 {
        rings.iter_mut().for_each(|ring| ring.reverse());
    }
    rings
}

/// The boundary of all that `rings` enclose and `cut` does not, for glyphs of `em` pixels.
pub(super) fn merged(rings: &[Ring], cut: &[Ring], em: f32) -> Vec<Ring> {
    let extent =
        rings.iter().chain(cut).flatten().fold(0.0, |most, at| at.abs().max_element().max(most));
    let step = (em * GRID_EM).max(extent / (1 << 23) as f32);
    let on_grid = |rings: &[Ring]| -> Vec<Vec<IntPoint<i32>>> {
        let snap =
            |at: &Vec2| IntPoint::new((at.x / step).round() as i32, (at.y / step).round() as i32);
        rings.iter().map(|ring| ring.iter().map(snap).collect()).collect()
    };
    let mut overlay = Overlay::from_subj_and_clip(&on_grid(rings), &on_grid(cut));
    let polygons =
        overlay.overlay(OverlayRule::Difference, FillRule::NonZero).into_iter().flatten();
    polygons
        .filter_map(|polygon| {
            ring_of(polygon.iter().map(|at| Vec2::new(at.x as f32, at.y as f32) * step).collect())
        })
        .collect()
}
