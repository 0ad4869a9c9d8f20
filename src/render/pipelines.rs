//! The shader's variants.

use std::borrow::Cow;
use std::sync::Arc;

use wgpu::{BindingType, Device, TextureSampleType, TextureViewDimension};

use super::Target;
use super::passes::SHEET_FORMAT;
use super::recipe::{
    QUAD_LAYOUT, Recipe, SAMPLER, bind_group_layout, blend_of, culling_of, layout, module,
    unless_refused,
};
use super::scene::ScenePipelines;
use crate::frame::RenderError;
use crate::frame::flags::{ADDITIVE, OPEN_END, SECOND_PASS, SIMPLE};
use crate::frame::scratch::Stage;
use crate::mesh::shading::PassState;

pub(super) struct Pipelines {
    /// For the atlas and the records, and for scratch memory.
    pub bindings: [wgpu::BindGroupLayout; 2],
    pub material: Option<wgpu::BindGroupLayout>,
    pub source: Cow<'static, str>,
    scene: Option<Arc<ScenePipelines>>,
    /// Those that the device has accepted.
    targets: Vec<Target>,
    /// A software driver runs both sides of every branch, so it gets shaders without the unused
    /// ones. On a GPU that would gain little, and each new variant would stall a frame.
    pub is_specialised: bool,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    /// Each is compiled when a frame first needs it.
    variants: foldhash::HashMap<(Stage, Target, u32, Option<PassState>), wgpu::RenderPipeline>,
}

impl Pipelines {
    /// `material` is the layout of bind group 2, for the source of a material's pass.
    pub fn new(
        device: &Device,
        source: Cow<'static, str>,
        material: Option<wgpu::BindGroupLayout>,
    ) -> Self {
        let bindings = bind_group_layouts(device);
        let groups: Vec<_> = bindings.iter().chain(&material).map(Some).collect();
        let (module, layout) = (module(device, Cow::Borrowed(&source)), layout(device, &groups));
        let is_specialised = device.adapter_info().device_type == wgpu::DeviceType::Cpu;
        Self {
            bindings,
            material,
            source,
            scene: None,
            targets: Vec::new(),
            is_specialised,
            module,
            layout,
            variants: Default::default(),
        }
    }

    /// The same source, for scenes.
    pub fn scene(&mut self, device: &Device) -> Arc<ScenePipelines> {
        let scene =
            self.scene.take().unwrap_or_else(|| Arc::new(ScenePipelines::new(device, self)));
        self.scene.insert(scene).clone()
    }

    pub fn check(&mut self, device: &Device, target: Target) -> Result<(), RenderError> {
        if self.targets.contains(&target) {
            return Ok(());
        }
        unless_refused(device, || _ = self.get(device, Stage::Target, target, SIMPLE, None))
            .map_err(RenderError::UnsupportedTarget)
            .inspect(|()| self.targets.push(target))
            .inspect_err(|_| self.variants.retain(|(_, own, ..), _| *own != target))
    }

    /// A pipeline for quads whose brushes have any of `flags`.
    pub fn get(
        &mut self,
        device: &Device,
        stage: Stage,
        host: Target,
        flags: u32,
        state: Option<PassState>,
    ) -> wgpu::RenderPipeline {
        const CHEAP: u32 = ADDITIVE | OPEN_END | SECOND_PASS;
        let target = match stage {
            Stage::Target => host,
            Stage::Group => group_format(host).into(),
            _ => SHEET_FORMAT.into(),
        };
        // With MSAA a pixel's centre can lie outside its quad, and `tiled` would read another tile.
        let is_multisampled = target.samples > 1;
        let features = match flags & !SIMPLE {
            0 if !is_multisampled => SIMPLE,
            _ if self.is_specialised => flags | CHEAP,
            _ => u32::MAX,
        };
        if let Some(pipeline) = self.variants.get(&(stage, target, features, state)) {
            return pipeline.clone();
        }
        let pipeline = self.compile(device, stage, target, features, state);
        self.variants.insert((stage, target, features, state), pipeline.clone());
        pipeline
    }

    fn compile(
        &self,
        device: &Device,
        stage: Stage,
        target: Target,
        features: u32,
        state: Option<PassState>,
    ) -> wgpu::RenderPipeline {
        use wgpu::{BlendComponent, BlendFactor::One, BlendOperation, BlendState};
        let merging =
            |for_alpha| {
                let [color, alpha] = [BlendOperation::Max, for_alpha].map(|operation| {
                    BlendComponent { src_factor: One, dst_factor: One, operation }
                });
                Some(BlendState { color, alpha })
            };
        let over = Some(blend_of(state));
        let Target { format, samples, depth_format, linear } = target;
        let (surface, blend) = match stage {
            Stage::Target => (0, over),
            Stage::Sum => (1, merging(BlendOperation::Add)),
            Stage::Maximum | Stage::JoiningFilter => (1, merging(BlendOperation::Max)),
            Stage::Colors => (1, over),
            Stage::FirstFilter | Stage::SecondFilter => (1, None),
            Stage::Group => (2, over),
        };
        let constants = [
            ("SURFACE", f64::from(surface)),
            ("FEATURES", f64::from(features)),
            ("LINEAR_TARGET", f64::from(linear)),
            ("MARGIN_PX", if samples > 1 { 1.25 } else { 0.5 }),
        ];
        let (vertex, fragment) = match (stage, features) {
            (Stage::FirstFilter | Stage::SecondFilter | Stage::JoiningFilter, _) => {
                ("filter_vertex", "filter_fragment")
            }
            (_, SIMPLE) => ("tiled_vertex", "tiled_fragment"),
            _ => ("general_vertex", "general_fragment"),
        };
        Recipe {
            module: &self.module,
            layout: &self.layout,
            vertex: (vertex, QUAD_LAYOUT),
            fragment: Some(fragment),
            constants: &constants,
            color: Some(wgpu::ColorTargetState {
                format,
                blend,
                write_mask: wgpu::ColorWrites::ALL,
            }),
            depth: depth_format.map(|format| (format, wgpu::CompareFunction::Always, false)),
            samples,
            primitive: culling_of(state),
        }
        .compile(device)
    }
}

/// A group blends as the target does, so that a label looks the same when it starts to fade.
pub(super) fn group_format(target: Target) -> wgpu::TextureFormat {
    if target.linear { SHEET_FORMAT.add_srgb_suffix() } else { SHEET_FORMAT }
}

fn bind_group_layouts(device: &Device) -> [wgpu::BindGroupLayout; 2] {
    let texture = |sample_type, view_dimension| BindingType::Texture {
        sample_type,
        view_dimension,
        multisampled: false,
    };
    let pages =
        texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2Array);
    let table = texture(TextureSampleType::Uint, TextureViewDimension::D2);

    [&[pages, pages, table, table, SAMPLER][..], &[pages, pages]]
        .map(|types| bind_group_layout(device, types))
}
