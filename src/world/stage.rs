//! The cameras and lights of one frame.

use bytemuck::{Pod, Zeroable};

use super::camera::Lens;
use super::{Camera, DepthOrder, FramePlan, Light};
use crate::frame::RenderError;
use crate::limits::{MAX_LIGHTS, MAX_SHADOW_CAMERAS};

/// How one frame of a scene is seen and lit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneView<'a> {
    /// The camera of every phase but the shadow caster's.
    pub camera: Camera,
    /// Default: no prepass.
    pub plan: FramePlan,
    /// Light from all sides. Default: 0.25 in each channel.
    pub ambient: [f32; 3],
    /// The first is part of the colour phase, and the others are forward-add's. Default: one from above,
    /// and from the left front of a right-handed world with y up.
    pub lights: &'a [Light],
    /// One for each shadow map or cascade. Default: none.
    pub shadow_cameras: &'a [Camera],
}

impl<'a> SceneView<'a> {
    /// A view with the default light.
    pub fn new(camera: Camera) -> Self {
        const KEY_LIGHT: Light =
            Light::Directional { direction: [0.35, -0.55, -0.75], color: [0.9; 3] };
        Self {
            camera,
            plan: FramePlan::default(),
            ambient: [0.25; 3],
            lights: &[KEY_LIGHT],
            shadow_cameras: &[],
        }
    }

    /// Sets [`plan`](Self::plan).
    #[must_use]
    pub fn with_plan(self, plan: FramePlan) -> Self {
        Self { plan, ..self }
    }

    /// Sets [`ambient`](Self::ambient) and [`lights`](Self::lights).
    #[must_use]
    pub fn with_lights(self, ambient: [f32; 3], lights: &'a [Light]) -> Self {
        Self { ambient, lights, ..self }
    }

    /// Sets [`shadow_cameras`](Self::shadow_cameras).
    #[must_use]
    pub fn with_shadow_cameras(self, shadow_cameras: &'a [Camera]) -> Self {
        Self { shadow_cameras, ..self }
    }
}

/// `Stage` of `shaders/lighting.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StageUniform {
    views: [[[f32; 4]; 6]; 1 + MAX_SHADOW_CAMERAS],
    lights: [[[f32; 4]; 3]; MAX_LIGHTS],
    ambient: [f32; 4],
}

pub(crate) struct Stage {
    pub uniform: StageUniform,
    /// The camera's, then the shadow cameras'.
    pub(super) lenses: Vec<Lens>,
    /// The least difference that the camera's depth format holds near 0.
    pub(super) least_step: f32,
}

impl Stage {
    /// `orders` are the camera's and the shadow maps'.
    pub fn new(
        view: &SceneView,
        orders: [DepthOrder; 2],
        least_step: f32,
    ) -> Result<Self, RenderError> {
        if view.lights.len() > MAX_LIGHTS || view.shadow_cameras.len() > MAX_SHADOW_CAMERAS {
            return Err(RenderError::TooManyLightsOrCameras);
        }
        let shadows = view.shadow_cameras.iter().map(|camera| Lens::new(camera, orders[1]));
        let lenses = [Lens::new(&view.camera, orders[0])]
            .into_iter()
            .chain(shadows)
            .collect::<Result<Vec<_>, _>>()?;
        let mut uniform = StageUniform::zeroed();
        for (index, (record, lens)) in uniform.views.iter_mut().zip(&lenses).enumerate() {
            let ([x, y, z, w], [width, height]) = (lens.to_clip.to_cols_array_2d(), lens.half_size);
            // A shadow has no layers to tell apart.
            let nearer = if index == 0 { lens.order.nearer() } else { 0.0 };
            *record = [x, y, z, w, lens.eye.into(), [width, height, nearer, 0.0]];
        }
        for (index, (record, light)) in uniform.lights.iter_mut().zip(view.lights).enumerate() {
            *record = light.record().ok_or(RenderError::InvalidLight(index))?;
        }
        let [red, green, blue] = view.ambient.map(|channel| channel.max(0.0));
        uniform.ambient = [red, green, blue, view.lights.len() as f32];
        Ok(Self { uniform, lenses, least_step })
    }
}
