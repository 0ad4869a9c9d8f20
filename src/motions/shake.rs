use crate::geometry::Transform;
use crate::text::{Cluster, Length, Motion, Pose};

/// Each cluster jumps about on its own. The same time always gives the same picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shake {
    /// The farthest it goes along each axis. Default: 0.05 em.
    pub amplitude: Length,
    /// Jumps per second. Default: 20.
    pub speed: f32,
}

impl Shake {
    /// A nervous tremble.
    pub const DEFAULT: Self = Self { amplitude: Length::Em(0.05), speed: 20.0 };
}

impl Motion for Shake {
    fn pose(&self, cluster: &Cluster, pose: &mut Pose) {
        let jump = (cluster.time * self.speed).floor() as i64 as u64;
        // SplitMix64's mixer, which unlike a library's hash is the same in every version.
        let seed = (jump << 32 ^ cluster.index as u64).wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (seed ^ seed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        let [x, y] = [mixed >> 48, mixed >> 32]
            .map(|bits| f32::from(bits as i16) / 32768.0 * self.amplitude.to_px(cluster.size));
        pose.transform = pose.transform.then(Transform::translate(x, y));
    }
}
