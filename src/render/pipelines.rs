//! The shader's variants for one target.

use std::task::{Context, Poll, Waker};

use wgpu::{BindingType, Device, ShaderStages, TextureSampleType, TextureViewDimension};

use super::batch::DrawVertex;
use super::brush::Needs;
use super::{RenderError, Target};

const SOURCE: &str = concat!(
    include_str!("../../shaders/tables.wgsl"),
    include_str!("../../shaders/color.wgsl"),
    include_str!("../../shaders/curves.wgsl"),
    include_str!("../../shaders/field.wgsl"),
    include_str!("../../shaders/text.wgsl"),
);

pub(super) struct Pipelines {
    pub bindings: wgpu::BindGroupLayout,
    target: Target,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    /// Each is compiled when a frame first needs it.
    variants: foldhash::HashMap<Needs, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &Device, target: Target) -> Result<Self, RenderError> {
        let bindings = bind_group_layout(device);
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("glyphfx"),
            source: wgpu::ShaderSource::Wgsl(SOURCE.into()),
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("glyphfx"),
            bind_group_layouts: &[Some(&bindings)],
            immediate_size: 0,
        });
        let mut pipelines = Self { bindings, target, module, layout, variants: Default::default() };

        // Only the device knows all that its adapter allows. A browser answers too late for this
        // call, and reports a bad target when it is drawn.
        let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        pipelines.get(device, Needs::default());
        match std::pin::pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Some(error)) => {
                let message = error.to_string();
                let cause =
                    message.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
                Err(RenderError::UnsupportedTarget(cause.trim().to_owned()))
            }
            _ => Ok(pipelines),
        }
    }

    pub fn get(&mut self, device: &Device, mut needs: Needs) -> wgpu::RenderPipeline {
        // With MSAA a pixel's centre can lie outside its quad, and `tiled` would read another tile.
        needs.general |= self.target.samples > 1;
        if let Some(pipeline) = self.variants.get(&needs) {
            return pipeline.clone();
        }
        let pipeline = self.compile(device, needs);
        self.variants.insert(needs, pipeline.clone());
        pipeline
    }

    fn compile(&self, device: &Device, needs: Needs) -> wgpu::RenderPipeline {
        let Target { format, samples, depth_format, linear } = self.target;
        let constants = [
            ("LINEAR_TARGET", f64::from(linear)),
            ("MARGIN_PX", if samples > 1 { 1.25 } else { 0.5 }),
            ("HAS_CURVES", f64::from(needs.curves)),
            ("HAS_PICTURES", f64::from(needs.pictures)),
            ("HAS_SWEEPS", f64::from(needs.sweeps)),
        ];
        let options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let (vertex, fragment) = if needs.general {
            ("general_vertex", "general_fragment")
        } else {
            ("tiled_vertex", "tiled_fragment")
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
                    attributes: &DrawVertex::ATTRIBUTES,
                })],
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(fragment),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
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

fn bind_group_layout(device: &Device) -> wgpu::BindGroupLayout {
    let texture = |sample_type, view_dimension| BindingType::Texture {
        sample_type,
        view_dimension,
        multisampled: false,
    };
    let tiles =
        texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2Array);
    let table = texture(TextureSampleType::Uint, TextureViewDimension::D2);
    let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry {
        binding,
        visibility,
        ty,
        count: None,
    };
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("glyphfx"),
        entries: &[
            entry(0, ShaderStages::FRAGMENT, tiles),
            entry(
                1,
                ShaderStages::FRAGMENT,
                BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            ),
            entry(2, ShaderStages::FRAGMENT, table),
            entry(3, ShaderStages::VERTEX, table),
            entry(4, ShaderStages::FRAGMENT, tiles),
        ],
    })
}
