//! A material's pass, as a layer carries it to the renderer.

#![cfg_attr(not(feature = "wgpu"), allow(dead_code, reason = "only the renderer draws passes"))]

use std::sync::{Arc, Mutex};

use crate::image::Image;

/// Which of a scene's phases a pass belongs to. Flat drawing has only the default one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PassPhase {
    /// Colour. Each phase that the effect has no pass for is derived from these passes.
    #[default]
    Default,
    /// What each further light adds.
    ForwardAdd,
    /// What casts a shadow.
    ShadowCaster,
    /// What a depth prepass holds.
    DepthOnly,
    /// What a prepass with normals holds.
    DepthNormals,
}

/// How a pass's colour meets what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PassBlend {
    /// It covers it.
    #[default]
    Normal,
    /// It adds light.
    Additive,
    /// It darkens it.
    Multiply,
    /// It lightens it.
    Screen,
}

/// The side from which a pass is not drawn. Text reads the right way round from the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cull {
    /// The front.
    Front,
    /// The back.
    Back,
}

/// The fixed-function state of a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PassState {
    /// Default: [`PassPhase::Default`].
    pub phase: PassPhase,
    /// Default: [`PassBlend::Normal`].
    pub blend: PassBlend,
    /// In a scene, whether nearer things hide it. Default: `true`.
    pub depth_test: bool,
    /// In a scene, whether its opaque pixels hide farther things. Default: `true`.
    pub depth_write: bool,
    /// Default: `None`.
    pub cull: Option<Cull>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Address {
    #[default]
    Repeat,
    Clamp,
    Mirror,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sampling {
    /// For magnification, minification and mipmaps.
    pub is_nearest: [bool; 3],
    pub address: [Address; 2],
}

/// One variant of a pass's shader, which `shaders/material.wgsl` completes.
#[derive(Debug)]
pub(crate) struct Program {
    pub wgsl: String,
    /// Bind group 2 has a texture and a sampler for each.
    pub samplings: Vec<Sampling>,
}

/// A vector for each uniform, and an image for each texture.
#[derive(Clone, Debug, Default)]
pub(crate) struct Values {
    pub numbers: Vec<[f32; 4]>,
    pub images: Vec<Image>,
}

#[derive(Debug)]
pub(crate) struct Shading {
    pub program: Arc<Program>,
    pub state: PassState,
    /// The phases that its effect has passes for.
    pub own_phases: Vec<PassPhase>,
    /// The material changes these while meshes hold them.
    pub values: Mutex<Values>,
}

impl PartialEq for Shading {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
