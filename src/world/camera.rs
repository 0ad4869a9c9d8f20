use glam::{DMat4, Mat4, Vec3, Vec4};

use crate::frame::RenderError;

/// Which way a depth buffer counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DepthOrder {
    /// 0 is near, and the buffer is cleared to 1.
    #[default]
    Normal,
    /// 1 is near, and the buffer is cleared to 0.
    Reversed,
}

impl DepthOrder {
    /// The sign of a step towards the viewer.
    pub(super) fn nearer(self) -> f32 {
        if self == Self::Normal { -1.0 } else { 1.0 }
    }
}

/// A point of view. Matrices are lists of columns, as glam's `to_cols_array_2d` gives them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// From the world to the camera's space, with x right and y up. Either handedness will do.
    pub view: [[f32; 4]; 4],
    /// From there to wgpu's clip space, in which depth runs from 0 to 1.
    pub projection: [[f32; 4]; 4],
    /// The viewport's width and height in pixels.
    pub size: [u32; 2],
}

impl Camera {
    /// A camera with these fields.
    pub const fn new(view: [[f32; 4]; 4], projection: [[f32; 4]; 4], size: [u32; 2]) -> Self {
        Self { view, projection, size }
    }
}

/// A camera that has been checked.
pub(super) struct Lens {
    pub to_clip: Mat4,
    /// The unit vectors to its right, to its top, and back at it.
    pub axes: [Vec3; 3],
    /// A point, or for a parallel projection the direction towards the viewer.
    pub eye: Vec4,
    pub half_size: [f32; 2],
    pub order: DepthOrder,
    /// Whether it turns counter-clockwise triangles clockwise.
    pub is_mirrored: bool,
}

impl Lens {
    pub fn new(camera: &Camera, order: DepthOrder) -> Result<Self, RenderError> {
        let [view, projection] = [&camera.view, &camera.projection]
            .map(|columns| Mat4::from_cols_array_2d(columns).as_dmat4());
        let to_clip = projection * view;
        let eye = view.inverse() * (projection.inverse().z_axis * f64::from(order.nearer()));
        if !(to_clip.as_mat4().is_finite() && eye.is_finite()) {
            return Err(RenderError::InvalidCamera(
                "has a matrix that is not finite or has no inverse",
            ));
        }
        if eye.w < 0.0 {
            return Err(RenderError::InvalidCamera(
                "has a projection whose depth order is not that of the scene's target",
            ));
        }
        let DMat4 { x_axis: right, y_axis: up, z_axis: back, .. } = view.inverse();
        let backwards = if eye.w > 0.0 { -projection.z_axis.w } else { back.dot(eye) };
        Ok(Self {
            to_clip: to_clip.as_mat4(),
            axes: [right, up, back * backwards.signum()]
                .map(|axis| axis.truncate().normalize().as_vec3()),
            eye: if eye.w > 0.0 { eye / eye.w } else { eye.normalize() }.as_vec4(),
            half_size: camera.size.map(|side| side.max(1) as f32 / 2.0),
            order,
            is_mirrored: to_clip.determinant() * f64::from(order.nearer()) < 0.0,
        })
    }
}
