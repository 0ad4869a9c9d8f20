use lyon::math::{Point, vector};
use lyon::path::iterator::PathIterator;
use lyon::path::{Event, Path, PathEvent};

use crate::geometry::Transform;
use crate::text::{Cluster, Motion, Pose};

const TOLERANCE_PX: f32 = 0.01;
/// Flattening takes time and memory in step with the root of a curve's size.
const MAX_COORDINATE: f32 = 1e6;

/// A path has no length, or a point that is not finite or is beyond a million pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a text path needs some length, and coordinates within a million pixels")]
pub struct InvalidPath;

/// Bends the first baseline along a path: the layout's x becomes the distance along it, and y the
/// distance to its right. Past an end, text goes straight on, or round again if the path is closed.
#[derive(Clone, Debug, PartialEq)]
pub struct AlongPath {
    /// Each corner of the flattened path, after how many pixels it comes.
    corners: Vec<(f32, Point)>,
    is_closed: bool,
    start: f32,
}

impl AlongPath {
    /// Follows the first subpath of `path`, which is in the layout's pixels.
    pub fn new(path: &Path) -> Result<Self, InvalidPath> {
        let is_near = |at: Point| at.x.abs() <= MAX_COORDINATE && at.y.abs() <= MAX_COORDINATE;
        let is_sound = |event: PathEvent| match event {
            Event::Quadratic { ctrl, to, .. } => is_near(ctrl) && is_near(to),
            Event::Cubic { ctrl1, ctrl2, to, .. } => [ctrl1, ctrl2, to].into_iter().all(is_near),
            other => is_near(other.to()),
        };
        if !path.iter().all(is_sound) {
            return Err(InvalidPath);
        }
        let (mut corners, mut is_closed) = (Vec::<(f32, Point)>::new(), false);
        for event in path.iter().flattened(TOLERANCE_PX) {
            let to = match event {
                Event::End { close: false, .. } => break,
                other => other.to(),
            };
            let distance =
                corners.last().map_or(0.0, |&(distance, from)| distance + (to - from).length());
            if corners.last().is_none_or(|last| distance > last.0) {
                corners.push((distance, to));
            }
            is_closed = matches!(event, Event::End { .. });
            if is_closed {
                break;
            }
        }
        if corners.len() < 2 {
            Err(InvalidPath)
        } else {
            Ok(Self { corners, is_closed, start: 0.0 })
        }
    }

    /// Puts the layout's origin this many pixels along the path. Default: 0.
    #[must_use]
    pub fn starting_at(self, start: f32) -> Self {
        Self { start, ..self }
    }

    /// The path's length in pixels. Lay text out at this width to align it on the path.
    pub fn length(&self) -> f32 {
        self.corners[self.corners.len() - 1].0
    }

    fn point_at(&self, distance: f32) -> Point {
        let distance = if self.is_closed { distance.rem_euclid(self.length()) } else { distance };
        let end = self
            .corners
            .partition_point(|corner| corner.0 < distance)
            .clamp(1, self.corners.len() - 1);
        let ((near, from), (far, to)) = (self.corners[end - 1], self.corners[end]);
        from.lerp(to, (distance - near) / (far - near))
    }
}

impl Motion for AlongPath {
    fn pose(&self, cluster: &Cluster, pose: &mut Pose) {
        let ([x, y], half) = (cluster.position, (cluster.advance / 2.0).max(0.5));
        // A cluster lies along its chord, so it turns smoothly round a corner.
        let [before, middle, after] =
            [-half, 0.0, half].map(|shift| self.point_at(self.start + x + shift));
        let along = (after - before).try_normalize().unwrap_or(vector(1.0, 0.0));
        let translation = [middle.x - along.y * y - x, middle.y + along.x * y - y];
        pose.transform = pose.transform.then(Transform {
            x_axis: along.to_array(),
            y_axis: [-along.y, along.x],
            translation,
        });
    }
}
