//! A renderer of one's own, from nothing but `glyphfx::engine`: `cargo run --example engine`.
//!
//! wgpu stands in for the other graphics API. To stay short, it makes its buffers and tables anew in
//! each frame.

mod host;

use std::collections::HashMap;

use glyphfx::engine::{
    DrawVertex, Exporter, PAGE_SIDE, PageChanges, Region, SHADER, Stage, TABLE_SIDE,
};
use glyphfx::{
    FontSet, Label, LayoutContext, LayoutOptions, Mesh, MeshGenerator, Style, Text, Transform,
};
use host::{App, Frame, Gpu, Outcome};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BlendOperation, TextureFormat as Format};

const SKY: [f64; 3] = [0.1, 0.2, 0.45];
const MARKUP: &str = "<preset=retro>Any</preset> <preset=neon>en<size=1.4em>gine</size></preset> 🎉\n\
    <outline color=#f008 align=center><color=#fff8>gla</color><color=#0f08><u>ss</u></color></outline> \
    <size=20px><preset=comic>small</preset></size>";

fn labels(mesh: &Mesh, seconds: f32) -> [Label<&Mesh>; 2] {
    let zoom = Transform::scale(1.5 + seconds.sin());
    [
        Label::new(mesh).at(40.0, 100.0),
        Label::new(mesh).with_transform(zoom).at(40.0, 380.0).with_opacity(0.6),
    ]
}

struct Engine {
    mesh: Mesh,
    exporter: Exporter,
    shader: wgpu::ShaderModule,
    layouts: [wgpu::BindGroupLayout; 2],
    pipelines: HashMap<Stage, wgpu::RenderPipeline>,
    /// The tiles and the pictures.
    atlas: [wgpu::Texture; 2],
}

fn texture(gpu: &Gpu, format: Format, [width, height, layers]: [usize; 3]) -> wgpu::Texture {
    use wgpu::TextureUsages as Usages;
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: width as u32,
            height: height as u32,
            depth_or_array_layers: layers as u32,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usages::TEXTURE_BINDING | Usages::COPY_DST | Usages::RENDER_ATTACHMENT,
        view_formats: &[],
    })
}

/// `bytes` are a whole layer.
fn write(
    gpu: &Gpu,
    texture: &wgpu::Texture,
    Region { page, corner: [x, y], size }: Region,
    bytes: &[u8],
) {
    let texel = bytes.len() / (texture.width() * texture.height()) as usize;
    let row = texel * texture.width() as usize;
    let origin = wgpu::Origin3d { x: x as u32, y: y as u32, z: page as u32 };
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
        &bytes[y * row + x * texel..],
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row as u32), ..Default::default() },
        wgpu::Extent3d { width: size[0] as u32, height: size[1] as u32, depth_or_array_layers: 1 },
    );
}

fn update_pages(
    gpu: &Gpu,
    target: &mut wgpu::Texture,
    PageChanges { pages, mut changed, .. }: PageChanges,
) {
    if pages.len() > target.depth_or_array_layers() as usize {
        *target =
            texture(gpu, target.format(), [PAGE_SIDE, PAGE_SIDE, pages.len().next_power_of_two()]);
        changed = (0..pages.len())
            .map(|page| Region { page, corner: [0; 2], size: [PAGE_SIDE; 2] })
            .collect();
    }
    changed.into_iter().for_each(|region| write(gpu, target, region, pages[region.page]));
}

fn table(gpu: &Gpu, texels: &[[u32; 4]]) -> wgpu::Texture {
    let (rows, mut texels) = (texels.len() / TABLE_SIDE + 1, texels.to_vec());
    texels.resize(rows * TABLE_SIDE, [0; 4]);
    let table = texture(gpu, Format::Rgba32Uint, [TABLE_SIDE, rows, 1]);
    write(
        gpu,
        &table,
        Region { page: 0, corner: [0; 2], size: [TABLE_SIDE, rows] },
        bytemuck::cast_slice(&texels),
    );
    table
}

fn bind(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    textures: &[&wgpu::Texture],
    sampler: Option<&wgpu::Sampler>,
) -> wgpu::BindGroup {
    let views =
        Vec::from_iter(textures.iter().map(|texture| texture.create_view(&Default::default())));
    let resources = views
        .iter()
        .map(wgpu::BindingResource::TextureView)
        .chain(sampler.map(wgpu::BindingResource::Sampler));
    let entries = Vec::from_iter(
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }),
    );
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

fn pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    layouts: &[wgpu::BindGroupLayout; 2],
    stage: Stage,
    format: Format,
) -> wgpu::RenderPipeline {
    let one = wgpu::BlendFactor::One;
    let by = |operation| wgpu::BlendComponent { src_factor: one, dst_factor: one, operation };
    let blend = match stage {
        Stage::Sum => {
            wgpu::BlendState { color: by(BlendOperation::Max), alpha: by(BlendOperation::Add) }
        }
        Stage::Maximum | Stage::JoiningFilter => {
            wgpu::BlendState { color: by(BlendOperation::Max), alpha: by(BlendOperation::Max) }
        }
        Stage::FirstFilter | Stage::SecondFilter => wgpu::BlendState::REPLACE,
        Stage::Colors | Stage::Group | Stage::Target => {
            wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING
        }
    };
    let (surface, kind) = match stage {
        Stage::Sum | Stage::Maximum | Stage::Colors => (1.0, "general"),
        Stage::FirstFilter | Stage::SecondFilter | Stage::JoiningFilter => (1.0, "filter"),
        Stage::Group => (2.0, "general"),
        Stage::Target => (0.0, "general"),
    };
    let constants = &[("SURFACE", surface), ("LINEAR_TARGET", f64::from(format.is_srgb()))];
    let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
    let bind_group_layouts = &layouts.each_ref().map(Some);
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() })),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(&format!("{kind}_vertex")),
            compilation_options: options(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<DrawVertex>() as u64,
                step_mode: wgpu::VertexStepMode::Vertex,
                attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Uint32],
            })],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(&format!("{kind}_fragment")),
            compilation_options: options(),
            targets: &[Some(wgpu::ColorTargetState { blend: Some(blend), ..format.into() })],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

impl App for Engine {
    fn new(gpu: &Gpu) -> Outcome<Self> {
        use wgpu::{BindingType, TextureSampleType as Kind, TextureViewDimension as Dimension};
        let text = Text::from_markup(
            MARKUP,
            &Style::new(FontSet::default().with_system_fonts()).with_size(60.0),
        )?;
        let mesh = MeshGenerator::new()
            .generate(&LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT)?, &text)?;
        let [pages, table] =
            [(Kind::Float { filterable: true }, Dimension::D2Array), (Kind::Uint, Dimension::D2)]
                .map(|(sample_type, view_dimension)| BindingType::Texture {
                    sample_type,
                    view_dimension,
                    multisampled: false,
                });
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let layouts = [&[pages, pages, table, table, sampler][..], &[pages, pages]].map(|types| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entries = Vec::from_iter((0..).zip(types).map(|(binding, &ty)| {
                wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
            }));
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            })
        });
        let source = wgpu::ShaderSource::Wgsl(SHADER.into());
        let shader =
            gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let atlas = [Format::R16Float, Format::Rgba8Unorm]
            .map(|format| texture(gpu, format, [PAGE_SIDE, PAGE_SIDE, 2]));
        Ok(Self {
            mesh,
            exporter: Exporter::default(),
            shader,
            layouts,
            pipelines: HashMap::new(),
            atlas,
        })
    }

    fn draw(&mut self, frame: &mut Frame) -> Outcome {
        let (gpu, [tiles, pictures]) = (frame.gpu, &mut self.atlas);
        let data = self.exporter.prepare(frame.size, labels(&self.mesh, frame.seconds))?;
        update_pages(gpu, tiles, data.tiles);
        update_pages(gpu, pictures, data.pictures);
        let linear = wgpu::FilterMode::Linear;
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        let atlas = bind(
            gpu,
            &self.layouts[0],
            &[tiles, pictures, &table(gpu, data.curves), &table(gpu, data.records)],
            Some(&sampler),
        );
        let buffer = |contents, usage| {
            gpu.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
        };
        let vertices = buffer(bytemuck::cast_slice(data.vertices), wgpu::BufferUsages::VERTEX);
        let indices = buffer(bytemuck::cast_slice(data.indices), wgpu::BufferUsages::INDEX);

        // New textures are clear.
        let [width, height, pages] = data.scratch_size.map(|count| count as usize);
        let group_format =
            if gpu.format.is_srgb() { Format::Rgba8UnormSrgb } else { Format::Rgba8Unorm };
        let [sheets, spare, groups] = &[Format::Rgba8Unorm, Format::Rgba8Unorm, group_format]
            .map(|format| texture(gpu, format, [width, height, pages.max(2)]));
        let stand_in = &*pictures;
        drop(host::passes::begin_pass(&mut frame.encoder, &frame.view, None, SKY));
        for draw in data.draws {
            let (into, reads) = match draw.stage {
                Stage::Sum | Stage::Maximum | Stage::Colors => (sheets, [stand_in; 2]),
                Stage::FirstFilter => (spare, [sheets, stand_in]),
                Stage::SecondFilter | Stage::JoiningFilter => (sheets, [spare, stand_in]),
                Stage::Group => (groups, [sheets, stand_in]),
                Stage::Target => (frame.view.texture(), [sheets, groups]),
            };
            let view = &into.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: draw.page as u32,
                array_layer_count: Some(1),
                ..Default::default()
            });
            let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
            let mut pass = frame.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view,
                    depth_slice: None,
                    resolve_target: None,
                    ops,
                })],
                ..Default::default()
            });
            let compile = || pipeline(gpu, &self.shader, &self.layouts, draw.stage, into.format());
            pass.set_pipeline(self.pipelines.entry(draw.stage).or_insert_with(compile));
            pass.set_bind_group(0, &atlas, &[]);
            pass.set_bind_group(1, &bind(gpu, &self.layouts[1], &reads, None), &[]);
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(draw.indices, 0, 0..1);
        }
        Ok(())
    }
}

fn main() -> Outcome {
    host::run::<Engine>()
}

#[test]
fn it_draws_what_the_renderer_does() -> Outcome {
    use host::offscreen::Offscreen;

    struct Reference(Mesh, glyphfx::Renderer);

    impl App for Reference {
        fn new(gpu: &Gpu) -> Outcome<Self> {
            Ok(Self(Engine::new(gpu)?.mesh, glyphfx::Renderer::new(&gpu.device, gpu.format)?))
        }

        fn draw(&mut self, frame: &mut Frame) -> Outcome {
            self.1.prepare(&mut frame.encoder, frame.size, labels(&self.0, frame.seconds))?;
            self.1.render(&mut host::passes::begin_pass(
                &mut frame.encoder,
                &frame.view,
                None,
                SKY,
            ));
            Ok(())
        }
    }

    let (mut engine, mut reference) = (Offscreen::<Engine>::new()?, Offscreen::<Reference>::new()?);
    for seconds in [0.0, 1.0, 4.5] {
        let (own, expected) = (engine.pixels(seconds, 1.0)?, reference.pixels(seconds, 1.0)?);
        let differences =
            own.as_flattened().iter().zip(expected.as_flattened()).map(|(a, b)| a.abs_diff(*b));
        assert_eq!(differences.filter(|&difference| difference > 8).max(), None);
    }
    assert_eq!(engine.app.pipelines.len(), 8);
    Ok(())
}
