use crate::geometry::Transform;
use crate::text::{Cluster, Length, Motion, Pose};

/// A sine wave that travels through the text in reading order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wave {
    /// How far a cluster rises and falls. Default: 0.12 em.
    pub amplitude: Length,
    /// Clusters from one crest to the next; 0 moves all together. Default: 8.
    pub length: f32,
    /// Crests per second. Default: 1.
    pub speed: f32,
}

impl Wave {
    /// A gentle wave.
    pub const DEFAULT: Self = Self { amplitude: Length::Em(0.12), length: 8.0, speed: 1.0 };
}

impl Motion for Wave {
    fn pose(&self, cluster: &Cluster, pose: &mut Pose) {
        let lag = if self.length == 0.0 { 0.0 } else { cluster.index as f32 / self.length };
        let rise = ((cluster.time * self.speed - lag) * std::f32::consts::TAU).sin();
        pose.transform = pose
            .transform
            .then(Transform::translate(0.0, -rise * self.amplitude.to_px(cluster.size)));
    }
}
