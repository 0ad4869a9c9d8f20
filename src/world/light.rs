use glam::Vec3;

/// A light in world space. Its colour is a factor for each channel: `[1.0; 3]` on a surface that faces it
/// gives that surface's own colour, for a lamp at a distance of 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Light {
    /// Parallel rays, as from the sun.
    Directional {
        /// Where the rays go.
        direction: [f32; 3],
        /// Its strength in red, green and blue.
        color: [f32; 3],
    },
    /// A lamp, which weakens with the square of the distance.
    Point {
        /// Where it is.
        position: [f32; 3],
        /// The distance by which it has faded out. It may be infinite.
        range: f32,
        /// Its strength in red, green and blue.
        color: [f32; 3],
    },
    /// A lamp that lights a cone.
    Spot {
        /// Where it is.
        position: [f32; 3],
        /// The cone's axis.
        direction: [f32; 3],
        /// The radians from the axis at which it starts to fade, and at which it has.
        angles: [f32; 2],
        /// The distance by which it has faded out. It may be infinite.
        range: f32,
        /// Its strength in red, green and blue.
        color: [f32; 3],
    },
}

impl Light {
    /// As `shaders/lighting.wgsl` reads it. `None` if it is not finite.
    pub(super) fn record(&self) -> Option<[[f32; 4]; 3]> {
        let unit = |direction| Vec3::from(direction).normalize();
        let everywhere = Vec3::ZERO.extend(1.0);
        let (place, color, range, cone) = match *self {
            Self::Directional { direction, color } => {
                ((-unit(direction)).extend(0.0), color, f32::INFINITY, everywhere)
            }
            Self::Point { position, range, color } => {
                (Vec3::from(position).extend(1.0), color, range, everywhere)
            }
            Self::Spot { position, direction, angles, range, color } => {
                let [inner, outer] = angles.map(f32::cos);
                let cone = -unit(direction).extend(outer) / (inner - outer).max(1e-4);
                (Vec3::from(position).extend(1.0), color, range, cone)
            }
        };
        let record = [place, Vec3::from(color).extend(range.powi(-2)), cone];
        record.iter().all(|texel| texel.is_finite()).then(|| record.map(Into::into))
    }
}
