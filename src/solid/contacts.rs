//! Finds the glyphs that overlap or touch, as joined scripts and struck text do.

use glam::Vec2;
use lyon::geom::LineSegment;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{RTree, RTreeObject};

use super::piece::Piece;
use super::region::sides;

/// Past these, merging a pile of glyphs would take time that grows with their square.
const MAX_NEIGHBOURS: usize = 64;
const MAX_GROUP: usize = 256;

pub(super) struct Placed<'a> {
    pub piece: &'a Piece,
    pub origin: Vec2,
    /// A gap of up to this many pixels is rounding.
    pub slack: f32,
}

impl Placed<'_> {
    fn bounds(&self) -> [Vec2; 2] {
        let [min, max] = self.piece.bounds;
        [min + self.origin - self.slack, max + self.origin + self.slack]
    }

    fn sides_near(&self, [min, max]: [Vec2; 2]) -> impl Iterator<Item = LineSegment<f32>> {
        let (min, max) = (min - self.origin, max - self.origin);
        let all = self.piece.rings.iter().flat_map(|ring| sides(ring));
        all.filter(move |(from, to)| {
            from.max(*to).cmpge(min).all() && from.min(*to).cmple(max).all()
        })
        .map(|(from, to)| {
            let [from, to] = [from, to].map(|at| (at + self.origin).to_array().into());
            LineSegment { from, to }
        })
    }

    fn touches(&self, other: &Self) -> bool {
        let (own, others) = (self.bounds(), other.bounds());
        let shared = [own[0].max(others[0]), own[1].min(others[1])];
        // One may lie wholly inside the other, and merging does no harm if it does not.
        if shared == own || shared == others {
            return true;
        }
        let near: Vec<_> = other.sides_near(shared).collect();
        let ends_on = |a: &LineSegment<f32>, b: &LineSegment<f32>| {
            b.square_distance_to_point(a.from) <= self.slack * self.slack
        };
        !near.is_empty()
            && self
                .sides_near(shared)
                .any(|a| near.iter().any(|b| a.intersects(b) || ends_on(&a, b) || ends_on(b, &a)))
    }
}

/// The indices of `glyphs`, in groups that are joined.
pub(super) fn groups(glyphs: &[Placed]) -> Vec<Vec<usize>> {
    let envelope = |index: usize| {
        let [min, max] = glyphs[index].bounds().map(Vec2::into);
        GeomWithData::new(Rectangle::<[f32; 2]>::from_corners(min, max), index)
    };
    let tree = RTree::bulk_load((0..glyphs.len()).map(envelope).collect());
    let mut is_taken = vec![false; glyphs.len()];
    let mut groups = Vec::with_capacity(glyphs.len());
    for first in 0..glyphs.len() {
        if std::mem::replace(&mut is_taken[first], true) {
            continue;
        }
        let (mut group, mut searched) = (vec![first], 0);
        while let Some(&index) = group.get(searched) {
            // An underline has many neighbours, so only those that are tested in vain count.
            let mut misses = 0;
            for other in tree
                .locate_in_envelope_intersecting(envelope(index).envelope())
                .map(|found| found.data)
            {
                if misses == MAX_NEIGHBOURS || group.len() == MAX_GROUP {
                    break;
                } else if !is_taken[other] && glyphs[index].touches(&glyphs[other]) {
                    is_taken[other] = true;
                    group.push(other);
                } else {
                    misses += 1;
                }
            }
            searched += 1;
        }
        group.sort_unstable();
        groups.push(group);
    }
    groups
}
