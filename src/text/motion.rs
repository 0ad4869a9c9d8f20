//! The hook for moving, tinting and hiding text cluster by cluster.

use std::fmt::Debug;

use super::Color;
use crate::geometry::Transform;

/// A grapheme or ligature that a [`Motion`] is asked about.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cluster {
    /// How many clusters, spaces included, have had this motion without a break before it.
    pub index: usize,
    /// Its byte offset in the text.
    pub offset: usize,
    /// The middle of its advance, on its baseline, in the layout's pixels.
    pub position: [f32; 2],
    /// Its width.
    pub advance: f32,
    /// Pixels per em.
    pub size: f32,
    /// The seconds given to [`MeshGenerator::set_time`](crate::MeshGenerator::set_time).
    pub time: f32,
}

/// What becomes of a cluster's faces and of all their effects.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// In pixels, about [`Cluster::position`].
    pub transform: Transform,
    /// Multiplies the faces' colour. Its alpha also fades the effects.
    pub tint: Color,
    /// Whether it is drawn. It keeps its room in any case.
    pub is_visible: bool,
}

impl Pose {
    /// The cluster as it was laid out.
    pub const REST: Self =
        Self { transform: Transform::IDENTITY, tint: Color::WHITE, is_visible: true };
}

/// Poses each cluster of a span, when its mesh is generated. Add one with
/// [`Style::with_motion`](super::Style::with_motion).
pub trait Motion: Debug + Send + Sync {
    /// Changes `pose`, which holds what the span's inner motions made of it.
    fn pose(&self, cluster: &Cluster, pose: &mut Pose);
}
