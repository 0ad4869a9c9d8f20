//! What all of the crate's pipelines have in common.

use std::borrow::Cow;
use std::task::{Context, Poll, Waker};

use wgpu::{BindingType, BlendComponent, BlendFactor, BlendOperation, BlendState, Device};

use crate::frame::draw_list::DrawVertex;
use crate::mesh::shading::{Cull, PassBlend, PassState};

const LABEL: Option<&str> = Some("glyphfx");

pub(super) const QUAD_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<DrawVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Uint32],
};

/// Adds colour, and leaves alpha.
pub(super) const ADDING: BlendState = BlendState {
    color: sum(BlendFactor::One, BlendFactor::One),
    alpha: sum(BlendFactor::Zero, BlendFactor::One),
};

const fn sum(src_factor: BlendFactor, dst_factor: BlendFactor) -> BlendComponent {
    BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add }
}

pub(super) const IMAGE: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};
pub(super) const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

pub(super) struct Recipe<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub layout: &'a wgpu::PipelineLayout,
    pub vertex: (&'a str, wgpu::VertexBufferLayout<'a>),
    pub fragment: Option<&'a str>,
    pub constants: &'a [(&'a str, f64)],
    pub color: Option<wgpu::ColorTargetState>,
    /// The format, the test, and whether to write.
    pub depth: Option<(wgpu::TextureFormat, wgpu::CompareFunction, bool)>,
    pub samples: u32,
    pub primitive: wgpu::PrimitiveState,
}

impl Recipe<'_> {
    pub fn compile(self, device: &Device) -> wgpu::RenderPipeline {
        let options =
            || wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        let targets = Vec::from_iter(self.color.map(Some));
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: LABEL,
            layout: Some(self.layout),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(self.vertex.0),
                compilation_options: options(),
                buffers: &[Some(self.vertex.1)],
            },
            fragment: self.fragment.map(|name| wgpu::FragmentState {
                module: self.module,
                entry_point: Some(name),
                compilation_options: options(),
                targets: &targets,
            }),
            primitive: self.primitive,
            depth_stencil: self.depth.map(|(format, compare, writes)| wgpu::DepthStencilState {
                format,
                depth_write_enabled: format.has_depth_aspect().then_some(writes),
                depth_compare: format.has_depth_aspect().then_some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

pub(super) fn module(device: &Device, source: Cow<str>) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: LABEL,
        source: wgpu::ShaderSource::Wgsl(source),
    })
}

pub(super) fn layout(
    device: &Device,
    bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
) -> wgpu::PipelineLayout {
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: LABEL,
        bind_group_layouts,
        immediate_size: 0,
    })
}

pub(super) fn bind_group_layout(device: &Device, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        ty,
        count: None,
    };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: LABEL,
        entries: &entries,
    })
}

/// What `compile` makes, or why the device refused it. Only the device knows all that its adapter allows. A
/// browser answers too late for this call, and reports the fault when it is drawn.
pub(super) fn unless_refused<T>(device: &Device, compile: impl FnOnce() -> T) -> Result<T, String> {
    let scopes = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation]
        .map(|filter| device.push_error_scope(filter));
    let made = compile();
    let pop = |scope: wgpu::ErrorScopeGuard| match std::pin::pin!(scope.pop())
        .poll(&mut Context::from_waker(Waker::noop()))
    {
        Poll::Ready(error) => error.map(|error| error.to_string()),
        Poll::Pending => None,
    };
    let [internal, validation] = scopes;
    let cause = |message: String| {
        message.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default().trim().to_owned()
    };
    pop(validation).or(pop(internal)).map(cause).map_or(Ok(made), Err)
}

/// For premultiplied colours. An additive pass gives them no alpha.
pub(super) fn blend_of(state: Option<PassState>) -> BlendState {
    let over = BlendState::PREMULTIPLIED_ALPHA_BLENDING;
    match state.map(|state| state.blend).unwrap_or_default() {
        PassBlend::Normal | PassBlend::Additive => over,
        PassBlend::Multiply => {
            BlendState { color: sum(BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha), ..ADDING }
        }
        PassBlend::Screen => {
            BlendState { color: sum(BlendFactor::One, BlendFactor::OneMinusSrc), ..over }
        }
    }
}

/// Quads run clockwise where text reads the right way round.
pub(super) fn culling_of(state: Option<PassState>) -> wgpu::PrimitiveState {
    let cull_mode = state
        .and_then(|state| state.cull)
        .map(|side| if side == Cull::Front { wgpu::Face::Front } else { wgpu::Face::Back });
    wgpu::PrimitiveState { front_face: wgpu::FrontFace::Cw, cull_mode, ..Default::default() }
}
