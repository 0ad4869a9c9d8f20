//! The host's own renderer, which knows nothing of text.

use glam::{Mat4, Vec3};
use glyphfx::scene::SceneTarget;

const BOXES: u32 = 4;

pub struct Props {
    frame: wgpu::Buffer,
    pub caster: Step,
    pub prepass: Step,
    pub color: Step,
}

pub struct Step(wgpu::RenderPipeline, Vec<wgpu::BindGroup>);

impl Step {
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.0);
        (0..).zip(&self.1).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
        pass.draw(0..36, 0..BOXES);
    }
}

impl Props {
    /// The camera has reversed Z, and the shadow map does not.
    pub fn new(device: &wgpu::Device, target: SceneTarget, shadow_map: &wgpu::TextureView) -> Self {
        use wgpu::BindingResource::{Sampler, TextureView};
        use wgpu::CompareFunction::{GreaterEqual, LessEqual};

        let module = device.create_shader_module(wgpu::include_wgsl!("props.wgsl"));
        let frame = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 9 * 16,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(LessEqual),
            ..Default::default()
        });
        let resources =
            [vec![frame.as_entire_binding()], vec![TextureView(shadow_map), Sampler(&sampler)]];
        let step = |vertex, (format, compare, count), is_shaded: bool| {
            let targets = [Some(target.color.format.into())];
            let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: None,
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: is_shaded.then(|| wgpu::FragmentState {
                    module: &module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    targets: &targets,
                }),
                primitive: Default::default(),
                depth_stencil: Some(wgpu::DepthStencilState {
                    format,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(compare),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState { count, ..Default::default() },
                multiview_mask: None,
                cache: None,
            });
            let bind = |index: usize| {
                let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
                let entries: Vec<_> = (0..).zip(resources[index].clone()).map(entry).collect();
                let layout = &pipeline.get_bind_group_layout(index as u32);
                device.create_bind_group(&wgpu::BindGroupDescriptor {
                    label: None,
                    layout,
                    entries: &entries,
                })
            };
            let groups = (0..=usize::from(is_shaded)).map(bind).collect();
            Step(pipeline, groups)
        };
        let depth = (target.depth_format, GreaterEqual, target.color.samples);
        Self {
            caster: step("from_sun", (target.shadow_format, LessEqual, 1), false),
            prepass: step("from_camera", depth, false),
            color: step("from_camera", depth, true),
            frame,
        }
    }

    pub fn aim(&self, queue: &wgpu::Queue, [camera, sun]: [Mat4; 2], to_sun: Vec3) {
        let numbers =
            [&camera.to_cols_array()[..], &sun.to_cols_array(), &to_sun.extend(0.0).to_array()]
                .concat();
        queue.write_buffer(&self.frame, 0, bytemuck::cast_slice(&numbers));
    }
}
