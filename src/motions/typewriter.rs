use crate::text::{Cluster, Motion, Pose};

/// Reveals clusters one by one in reading order. Lines do not rewrap as it goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Typewriter {
    /// Clusters per second. Default: 20.
    pub speed: f32,
    /// The time at which the first one appears. Default: 0.
    pub start: f32,
    /// Seconds that each takes to fade in. Default: 0.
    pub fade: f32,
}

impl Typewriter {
    /// About the pace of speech.
    pub const DEFAULT: Self = Self { speed: 20.0, start: 0.0, fade: 0.0 };
}

impl Motion for Typewriter {
    fn pose(&self, cluster: &Cluster, pose: &mut Pose) {
        let age = cluster.time - self.start - cluster.index as f32 / self.speed;
        pose.is_visible &= age >= 0.0;
        if age < self.fade {
            pose.tint.a = (f32::from(pose.tint.a) * age / self.fade).round() as u8;
        }
    }
}
