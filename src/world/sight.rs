//! What a camera sees of a label, and how large.

use glam::{DMat3, DVec3, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};
use smallvec::SmallVec;

use super::camera::Lens;
use crate::geometry::{Rect, Transform};

/// Antialiasing reaches this many pixels past a label's ink.
const MARGIN_PX: f32 = 2.0;

/// The visible part of a plane.
pub(super) struct Sight {
    /// In the layout's pixels.
    pub area: Rect,
    /// The least and the most pixels of the screen that one of the layout's covers.
    pub zoom: [f32; 2],
    /// The most along the layout's x, and along its y.
    pub reach: Vec2,
    pub spread: Spread,
}

/// Where a label lies on the screen, in normalised device coordinates.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    pub bounds: [Vec2; 2],
    /// Its depth at the middle of those, and how that changes along x and y.
    pub depth: f32,
    pub slope: Vec2,
}

impl Spread {
    pub const NOWHERE: Self = Self { bounds: [Vec2::splat(9.0); 2], depth: 0.0, slope: Vec2::ZERO };

    fn around(points: impl Iterator<Item = Vec4>) -> [Vec2; 2] {
        let widen = |[min, max]: [Vec2; 2], at: Vec4| {
            let corner = at.xy() / at.w;
            if at.w > 0.0 && corner.is_finite() {
                [min.min(corner), max.max(corner)]
            } else {
                [Vec2::NEG_ONE, Vec2::ONE]
            }
        };
        points
            .fold([Vec2::MAX, Vec2::MIN], widen)
            .map(|corner| corner.clamp(Vec2::splat(-2.0), Vec2::splat(2.0)))
    }

    /// That of a box, with the depth of its middle.
    pub fn of_box(bounds: [[f32; 3]; 2], to_clip: Mat4) -> Self {
        let corner = |index: usize| {
            to_clip * Vec3::from([0, 1, 2].map(|axis| bounds[index >> axis & 1][axis])).extend(1.0)
        };
        let middle = corner(0) + corner(7);
        Self {
            bounds: Self::around((0..8).map(corner)),
            depth: middle.z / middle.w.max(1e-20),
            slope: Vec2::ZERO,
        }
    }

    fn of_plane(corners: impl Iterator<Item = Vec4>, to_clip: Mat4) -> Self {
        let bounds = Self::around(corners);
        let columns =
            [to_clip.x_axis, to_clip.y_axis, to_clip.w_axis].map(|column| column.as_dvec4());
        let rows =
            DMat3::from_cols_array_2d(&columns.map(|column| column.xyw().to_array())).transpose();
        let plane = rows.inverse() * DVec3::from(columns.map(|column| column.z));
        let plane = if plane.abs().max_element() < 1e9 { plane } else { DVec3::ZERO };
        Self {
            bounds,
            depth: plane.dot(bounds[0].midpoint(bounds[1]).extend(1.0).as_dvec3()) as f32,
            slope: plane.truncate().as_vec2(),
        }
    }

    pub fn depth_at(&self, point: Vec2) -> f32 {
        self.depth + self.slope.dot(point - self.bounds[0].midpoint(self.bounds[1]))
    }
}

/// The inside of each is where its dot product with a point of clip space is positive.
fn frustum(lens: &Lens) -> [Vec4; 6] {
    let [x, y] = lens.half_size.map(|half| 1.0 + MARGIN_PX / half);
    [
        Vec3::X.extend(x),
        Vec3::NEG_X.extend(x),
        Vec3::Y.extend(y),
        Vec3::NEG_Y.extend(y),
        Vec4::Z,
        Vec3::NEG_Z.extend(1.0),
    ]
}

impl Sight {
    /// `to_world` takes the layout's pixels.
    pub fn new(bounds: Rect, to_world: Mat4, lens: &Lens) -> Option<Self> {
        let to_clip = lens.to_clip * to_world;
        let clip = |point: Vec2| to_clip * point.extend(0.0).extend(1.0);
        let mut polygon = SmallVec::<[Vec2; 10]>::from_iter(bounds.corners().map(Vec2::from));
        for side in frustum(lens) {
            let corners = std::mem::take(&mut polygon);
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let [start, end] = [from, to].map(|point| side.dot(clip(point)));
                polygon.extend((start >= 0.0).then_some(from));
                polygon.extend(
                    ((start >= 0.0) != (end >= 0.0)).then(|| from.lerp(to, start / (start - end))),
                );
            }
        }
        let mut sight = Self {
            area: Rect::around(polygon.iter().map(Vec2::to_array))?,
            zoom: [f32::MAX, 0.0],
            reach: Vec2::ZERO,
            spread: Spread::of_plane(polygon.iter().copied().map(clip), to_clip),
        };
        for at in polygon.into_iter().map(clip) {
            let [x_axis, y_axis] = [to_clip.x_axis, to_clip.y_axis].map(|axis| {
                (axis.xy() * at.w - at.xy() * axis.w) * Vec2::from(lens.half_size) / (at.w * at.w)
            });
            let [least, most] =
                Transform { x_axis: x_axis.into(), y_axis: y_axis.into(), translation: [0.0; 2] }
                    .stretch();
            sight.zoom = [sight.zoom[0].min(least), sight.zoom[1].max(most)];
            sight.reach = sight.reach.max(Vec2::new(x_axis.length(), y_axis.length()));
        }
        // Seen exactly edge-on from one corner, the rest may still show.
        sight.zoom[0] = sight.zoom[0].max(1e-4 * sight.zoom[1]);
        (sight.reach.min_element() > 1e-9 && sight.zoom[1] < 1e9).then_some(sight)
    }
}

/// Whether any of a box may be in view.
pub(super) fn may_see([min, max]: [[f32; 3]; 2], to_world: Mat4, lens: &Lens) -> bool {
    let from_clip = (lens.to_clip * to_world).transpose();
    frustum(lens).into_iter().map(|side| from_clip * side).all(|side| {
        let innermost = Vec3::select(side.xyz().cmpge(Vec3::ZERO), max.into(), min.into());
        side.dot(innermost.extend(1.0)) >= 0.0
    })
}
