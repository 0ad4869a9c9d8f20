//! Puts labels in order from back to front, and keeps apart those that lie in one plane.
//!
//! No single distance orders a small sign before the large plate that it hangs on. So labels that overlap on the
//! screen are compared where they do.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{RTree, RTreeObject};

use super::camera::Lens;
use super::sight::Spread;

/// In a thicker pile, the other pairs keep the order of their middles.
const MAX_NEIGHBOURS: usize = 32;

pub(super) struct Stacked {
    spread: Spread,
    /// The depth that tells two of its layers apart. A solid has none.
    pub step: f32,
    /// How many such steps it takes.
    layers: usize,
    /// The depth by which all its layers are lifted, to clear those of the labels that it lies on.
    pub lift: f32,
}

impl Stacked {
    pub fn solid(spread: Spread) -> Self {
        Self { spread, step: 0.0, layers: 0, lift: 0.0 }
    }

    /// Rasterisers snap corners to as few as 16 places in a pixel, so the step grows with the plane's slope.
    pub fn plane(spread: Spread, layers: usize, camera: &Lens, least_step: f32) -> Self {
        let per_pixel = (spread.slope.abs() / glam::Vec2::from(camera.half_size)).element_sum();
        let rounding = least_step.max(spread.depth.clamp(0.0, 1.0) * f32::EPSILON / 2.0);
        Self { spread, step: (per_pixel / 8.0).min(1e-3) + 8.0 * rounding, layers, lift: 0.0 }
    }

    /// How much nearer it is than `other`, in the middle of what they share.
    fn lead_over(&self, other: &Self, nearer: f32) -> f32 {
        let (own, others) = (self.spread.bounds, other.spread.bounds);
        let shared = own[0].max(others[0]).midpoint(own[1].min(others[1]));
        nearer * (self.spread.depth_at(shared) - other.spread.depth_at(shared))
    }
}

/// The indices of `labels` from back to front. In one plane, a later label lies in front.
pub(super) fn stack(labels: &mut [Stacked], camera: &Lens) -> Vec<usize> {
    let nearer = camera.order.nearer();
    let envelope = |index: usize, label: &Stacked| {
        let [min, max] = label.spread.bounds.map(Into::into);
        GeomWithData::new(Rectangle::<[f32; 2]>::from_corners(min, max), index)
    };
    let tree = RTree::bulk_load(
        labels.iter().enumerate().map(|(index, label)| envelope(index, label)).collect(),
    );
    // A stack of labels to place, the farthest on top. One comes up again once those behind it are placed.
    let mut pending: Vec<_> = (0..labels.len()).rev().map(|index| (index, None)).collect();
    pending.sort_by(|&(a, _), &(b, _)| {
        (nearer * labels[b].spread.depth).total_cmp(&(nearer * labels[a].spread.depth))
    });
    let (mut is_seen, mut behind, mut order) =
        (vec![false; labels.len()], Vec::new(), Vec::with_capacity(labels.len()));
    while let Some((index, first_behind)) = pending.pop() {
        if let Some(first) = first_behind {
            let needed = |(other, lead): (usize, f32)| {
                labels[other].lift + labels[other].step * (labels[other].layers + 1) as f32 - lead
            };
            labels[index].lift = behind
                .drain(first..)
                .filter(|&(other, _): &(usize, _)| labels[other].layers > 0)
                .map(needed)
                .fold(0.0, f32::max);
            order.push(index);
        } else if !std::mem::replace(&mut is_seen[index], true) {
            let (own, first) = (&labels[index], behind.len());
            let neighbours = tree
                .locate_in_envelope_intersecting(envelope(index, own).envelope())
                .map(|found| found.data);
            let leads = neighbours
                .take(MAX_NEIGHBOURS)
                .map(|other| (other, own.lead_over(&labels[other], nearer)));
            behind.extend(leads.filter(|&(other, lead)| {
                if lead.abs() <= own.step.max(labels[other].step) {
                    other < index
                } else {
                    lead > 0.0
                }
            }));
            pending.push((index, Some(first)));
            pending.extend(
                behind[first..]
                    .iter()
                    .filter(|(other, _)| !is_seen[*other])
                    .map(|&(other, _)| (other, None)),
            );
        }
    }
    order
}
