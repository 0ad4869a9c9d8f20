//! The scene shader's variants. Each is compiled when a phase first draws with it.

use std::sync::Mutex;

use wgpu::{CompareFunction, Device};

use super::SceneTarget;
use crate::frame::RenderError;
use crate::frame::flags::SIMPLE;
use crate::lock::lock;
use crate::mesh::shading::{PassPhase, Sampling};
use crate::render::Target;
use crate::render::materials::sampler;
use crate::render::pipelines::Pipelines;
use crate::render::recipe::{
    ADDING, IMAGE, QUAD_LAYOUT, Recipe, SAMPLER, bind_group_layout, blend_of, culling_of, layout,
    module, unless_refused,
};
use crate::solid::{Component, Components, SolidVertex};
use crate::world::look::Rules;
use crate::world::{DepthOrder, Phase};

const SCENE_SHADER: &str = concat!(
    include_str!("../../../shaders/lighting.wgsl"),
    include_str!("../../../shaders/scene.wgsl")
);

const SOLID_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<SolidVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x2, 4 => Unorm8x4],
};

/// The alpha from which a pixel counts as fully covered, and gets depth.
const OPAQUE: f64 = 0.998;
/// Where the depth test has found a pixel opaque, a second opinion must not drop it.
const KNOWN_OPAQUE: f64 = 0.98;
/// Above the 128 of 255 that a half-clear colour has.
const CASTS_SHADOW: f64 = 0.505;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    /// With these flags on their brushes.
    Planes(u32),
    Solid {
        is_opaque: bool,
        is_mirrored: bool,
    },
    /// Only the depth of a translucent solid, so that its nearest surface alone is blended.
    Veil {
        is_mirrored: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub target: SceneTarget,
    pub phase: Phase,
    pub kind: Kind,
    pub components: Components,
    pub is_primed: bool,
    pub rules: Rules,
}

pub(in crate::render) struct ScenePipelines {
    pub bindings: wgpu::BindGroupLayout,
    pub sampler: wgpu::Sampler,
    device: Device,
    is_specialised: bool,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    variants: Mutex<foldhash::HashMap<Variant, wgpu::RenderPipeline>>,
}

impl ScenePipelines {
    pub fn new(device: &Device, flat: &Pipelines) -> Self {
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };

        let bindings = bind_group_layout(device, &[uniform, IMAGE, IMAGE, SAMPLER]);
        let [atlas, scratch] = &flat.bindings;
        Self {
            sampler: sampler(device, Sampling::default()),
            module: module(device, [&flat.source, SCENE_SHADER].concat().into()),
            layout: layout(
                device,
                &[Some(atlas), Some(scratch), flat.material.as_ref(), Some(&bindings)],
            ),
            device: device.clone(),
            is_specialised: flat.is_specialised,
            variants: Mutex::default(),
            bindings,
        }
    }

    /// Compiles the cheapest variant for each of the target's kinds of pass.
    pub(super) fn check(&self, target: SceneTarget) -> Result<(), RenderError> {
        if let Some(format) = [target.depth_format, target.shadow_format]
            .into_iter()
            .find(|format| !format.has_depth_aspect())
        {
            return Err(RenderError::UnsupportedTarget(format!("{format:?} has no depth")));
        }
        let kind = Kind::Solid { is_opaque: true, is_mirrored: false };
        unless_refused(&self.device, || {
            for phase in [Phase::Transparent, Phase::DepthNormals, Phase::ShadowCaster(0)] {
                self.compile(Variant {
                    target,
                    phase,
                    kind,
                    components: Components::default(),
                    is_primed: false,
                    rules: Rules::default(),
                });
            }
        })
        .map_err(RenderError::UnsupportedTarget)
    }

    pub(super) fn get(&self, mut variant: Variant) -> wgpu::RenderPipeline {
        if let Kind::Planes(flags) = &mut variant.kind {
            *flags = if self.is_specialised { *flags | SIMPLE } else { u32::MAX };
        }
        let only =
            |component| Components::default().with(component, variant.components.has(component));
        match variant.phase {
            Phase::ShadowCaster(_) | Phase::DepthOnly
                if matches!(variant.kind, Kind::Solid { is_opaque: false, .. }) =>
            {
                variant.components = only(Component::VertexColor);
            }
            Phase::ShadowCaster(_) | Phase::DepthOnly => variant.components = Components::default(),
            Phase::DepthNormals => variant.components = only(Component::BumpTexture),
            _ => {}
        }
        if let Phase::ShadowCaster(index) = &mut variant.phase {
            *index = 0;
        }
        variant.is_primed &= variant.phase == Phase::Color && !variant.rules.has_own_depth;
        lock(&self.variants).entry(variant).or_insert_with(|| self.compile(variant)).clone()
    }

    fn compile(
        &self,
        Variant { target, phase, kind, components, is_primed, rules }: Variant,
    ) -> wgpu::RenderPipeline {
        let is_shadow = matches!(phase, Phase::ShadowCaster(_));
        let is_plane = matches!(kind, Kind::Planes(_));
        let is_veil = matches!(kind, Kind::Veil { .. });
        let Target { format, samples, linear, .. } = target.color;
        let compare = match target.orders()[usize::from(is_shadow)] {
            _ if rules.ignores_depth && !is_shadow => CompareFunction::Always,
            _ if is_primed || phase == Phase::ForwardAdd => CompareFunction::Equal,
            DepthOrder::Normal => CompareFunction::LessEqual,
            DepthOrder::Reversed => CompareFunction::GreaterEqual,
        };
        let writes_depth = (is_veil && !rules.ignores_depth)
            || (compare != CompareFunction::Equal && phase != Phase::Transparent);
        // A plane's quads overlap at equal depths, where added light would count twice. So it is shaded
        // again, under all lights.
        let (lighting, blend) = match phase {
            Phase::ForwardAdd if !is_plane => (1.0, Some(ADDING)),
            Phase::ForwardAdd => (2.0, None),
            Phase::Transparent
                if rules.state.is_some_and(|state| state.phase == PassPhase::ForwardAdd) =>
            {
                (1.0, Some(ADDING))
            }
            Phase::Transparent => {
                (if rules.has_own_lights { 0.0 } else { 2.0 }, Some(blend_of(rules.state)))
            }
            _ => (0.0, None),
        };
        let write_mask = if is_veil { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL };
        let (color, [on_plane, on_solid]) = match phase {
            Phase::ShadowCaster(_) | Phase::DepthOnly => (None, ["plane_depth", "solid_depth"]),
            Phase::DepthNormals => {
                (Some(target.normals_format), ["plane_normals", "solid_normals"])
            }
            _ => {
                (Some(format), ["plane_color", if is_veil { "solid_veil" } else { "solid_color" }])
            }
        };
        let (features, is_mirrored) = match kind {
            Kind::Planes(features) => (features, false),
            Kind::Solid { is_mirrored, .. } | Kind::Veil { is_mirrored } => (0, is_mirrored),
        };
        let is_bare = color.is_none() && matches!(kind, Kind::Solid { is_opaque: true, .. });
        let cutoff = match compare {
            _ if is_shadow => CASTS_SHADOW,
            CompareFunction::Equal => KNOWN_OPAQUE,
            _ => OPAQUE,
        };
        Recipe {
            module: &self.module,
            layout: &self.layout,
            vertex: if is_plane {
                ("plane_vertex", QUAD_LAYOUT)
            } else {
                ("solid_vertex", SOLID_LAYOUT)
            },
            fragment: (!is_bare).then_some(if is_plane { on_plane } else { on_solid }),
            constants: &[
                ("FEATURES", f64::from(features)),
                ("COMPONENTS", f64::from(components.bits())),
                ("LINEAR_TARGET", f64::from(linear)),
                // Perspective makes a step away from the camera shorter than its start promises.
                ("MARGIN_PX", if samples > 1 { 1.5 } else { 0.75 }),
                ("LIGHTING", lighting),
                ("IS_BLENDED", f64::from(phase == Phase::Transparent)),
                ("CUTOFF", cutoff),
            ],
            color: color.map(|format| wgpu::ColorTargetState { format, blend, write_mask }),
            depth: Some((
                if is_shadow { target.shadow_format } else { target.depth_format },
                compare,
                writes_depth,
            )),
            samples: if is_shadow { 1 } else { samples },
            primitive: if is_plane {
                culling_of(rules.state)
            } else {
                let front_face =
                    if is_mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw };
                wgpu::PrimitiveState {
                    front_face,
                    cull_mode: Some(wgpu::Face::Back),
                    ..Default::default()
                }
            },
        }
        .compile(&self.device)
    }
}
