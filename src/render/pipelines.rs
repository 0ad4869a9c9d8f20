//! The shader's variants.

use std::task::{Context, Poll, Waker};

use wgpu::{BindingType, Device, ShaderStages, TextureSampleType, TextureViewDimension};

use super::Target;
use super::passes::SHEET_FORMAT;
use crate::frame::draw_list::DrawVertex;
use crate::frame::flags::{ADDITIVE, OPEN_END, SECOND_PASS, SIMPLE};
use crate::frame::scratch::Stage;
use crate::frame::{RenderError, SHADER};

const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
    wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Uint32];

pub(super) struct Pipelines {
    /// For the atlas and the records, and for scratch memory.
    pub bindings: [wgpu::BindGroupLayout; 2],
    /// Those that the device has accepted.
    targets: Vec<Target>,
    /// A software driver runs both sides of every branch, so it gets shaders without the unused
    /// ones. On a GPU that would gain little, and each new variant would stall a frame.
    is_specialised: bool,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    /// Each is compiled when a frame first needs it.
    variants: foldhash::HashMap<(Stage, Target, u32), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &Device) -> Self {
        let bindings = bind_group_layouts(device);
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("glyphfx"),
            source: wgpu::ShaderSource::Wgsl(SHADER.into()),
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("glyphfx"),
            bind_group_layouts: &bindings.each_ref().map(Some),
            immediate_size: 0,
        });
        let is_specialised = device.adapter_info().device_type == wgpu::DeviceType::Cpu;
        Self {
            bindings,
            targets: Vec::new(),
            is_specialised,
            module,
            layout,
            variants: Default::default(),
        }
    }

    pub fn check(&mut self, device: &Device, target: Target) -> Result<(), RenderError> {
        if self.targets.contains(&target) {
            return Ok(());
        }
        // Only the device knows all that its adapter allows. A browser answers too late for this
        // call, and reports a bad target when it is drawn.
        let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        self.get(device, Stage::Target, target, SIMPLE);
        match std::pin::pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Some(error)) => {
                self.variants.retain(|(_, own, _), _| *own != target);
                let message = error.to_string();
                let cause =
                    message.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
                Err(RenderError::UnsupportedTarget(cause.trim().to_owned()))
            }
            _ => {
                self.targets.push(target);
                Ok(())
            }
        }
    }

    /// A pipeline for quads whose brushes have any of `flags`.
    pub fn get(
        &mut self,
        device: &Device,
        stage: Stage,
        host: Target,
        flags: u32,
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
        if let Some(pipeline) = self.variants.get(&(stage, target, features)) {
            return pipeline.clone();
        }
        let pipeline = self.compile(device, stage, target, features);
        self.variants.insert((stage, target, features), pipeline.clone());
        pipeline
    }

    fn compile(
        &self,
        device: &Device,
        stage: Stage,
        target: Target,
        features: u32,
    ) -> wgpu::RenderPipeline {
        use wgpu::{BlendComponent, BlendFactor::One, BlendOperation, BlendState};
        let merging =
            |for_alpha| {
                let [color, alpha] = [BlendOperation::Max, for_alpha].map(|operation| {
                    BlendComponent { src_factor: One, dst_factor: One, operation }
                });
                Some(BlendState { color, alpha })
            };
        let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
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
        let options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let (vertex, fragment) = match (stage, features) {
            (Stage::FirstFilter | Stage::SecondFilter | Stage::JoiningFilter, _) => {
                ("filter_vertex", "filter_fragment")
            }
            (_, SIMPLE) => ("tiled_vertex", "tiled_fragment"),
            _ => ("general_vertex", "general_fragment"),
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("glyphfx"),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(vertex),
                compilation_options: options.clone(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: size_of::<DrawVertex>() as u64,
                    step_mode: wgpu::VertexStepMode::Vertex,
                    attributes: &ATTRIBUTES,
                })],
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(fragment),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: wgpu::PrimitiveState::default(),
            depth_stencil: depth_format.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: format.has_depth_aspect().then_some(false),
                depth_compare: format.has_depth_aspect().then_some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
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
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    [&[pages, pages, table, table, sampler][..], &[pages, pages]].map(|types| {
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        };
        let entries: Vec<_> = (0..).zip(types).map(entry).collect();
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("glyphfx"),
            entries: &entries,
        })
    })
}
