//! Grows or shrinks an outline with mitred joins: a strip along each side and a wedge at each
//! corner, added to it or taken from it.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use lyon::math::{Point, Vector, vector};
use lyon::path::Path;

use super::contours::{Contours, GridPoint, from_grid, merged_polygons, to_grid};

/// A side shorter than this is left over from a crossing, and its direction means nothing.
const MIN_SIDE_EM: f32 = 1.0 / 4096.0;

pub(super) fn grown(outline: &Path, grow: f32, limit: f32) -> Contours {
    let polygons = merged_polygons(outline);
    let mut band = Vec::new();
    for polygon in &polygons {
        let mut corners: Vec<Point> = polygon.iter().copied().map(from_grid).collect();
        corners.dedup_by(|a, b| (*a - *b).length() < MIN_SIDE_EM);
        while corners.len() > 1 && (corners[0] - corners[corners.len() - 1]).length() < MIN_SIDE_EM
        {
            corners.pop();
        }
        for (index, &corner) in corners.iter().enumerate().filter(|_| corners.len() > 2) {
            let [next, previous] =
                [1, corners.len() - 1].map(|step| corners[(index + step) % corners.len()]);
            let [incoming, outgoing] =
                [corner - previous, next - corner].map(|side| normal(side) * grow.abs());
            band.push(wound(&[
                corner + outgoing,
                next + outgoing,
                next - outgoing,
                corner - outgoing,
            ]));
            // The gap between two strips opens on the outside of the turn.
            let side = incoming.cross(outgoing).signum();
            let (from, to) = (incoming * side, outgoing * side);
            let tip = (from + to) / (1.0 + from.dot(to) / (grow * grow));
            let tip = if tip.length() <= limit * grow.abs() { tip } else { from.lerp(to, 0.5) };
            // Starting behind the corner makes it overlap the strips, where rounding would leave cracks.
            band.push(wound(&[
                corner - (from + to) / 4.0,
                corner + from,
                corner + tip,
                corner + to,
            ]));
        }
    }
    let rule = if grow > 0.0 { OverlayRule::Union } else { OverlayRule::Difference };
    Contours::of_polygons(
        Overlay::from_subj_and_clip(&polygons, &band)
            .overlay(rule, FillRule::NonZero)
            .iter()
            .flatten(),
    )
}

fn normal(side: Vector) -> Vector {
    vector(side.y, -side.x).normalize()
}

/// All pieces wind one way, so that none cancels another.
fn wound(corners: &[Point; 4]) -> Vec<GridPoint> {
    let mut polygon: Vec<_> = corners.iter().copied().map(to_grid).collect();
    if (corners[2] - corners[0]).cross(corners[3] - corners[1]) < 0.0 {
        polygon.reverse();
    }
    polygon
}
