//! A host application in miniature, on a device with WebGL2's limits.

use std::sync::LazyLock;

use glyphfx::{Batch, Label, Mesh, Renderer, Target};
use wgpu::{TextureFormat, TextureUsages};

pub struct Host {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

pub static HOST: LazyLock<Host> = LazyLock::new(Host::open);

impl Host {
    pub fn open() -> Self {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
            .expect("a GPU adapter; tests/run.sh installs a software one");
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
        Self { device, queue }
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }
}

/// Premultiplied channels as the target stores them, in RGBA order.
#[derive(PartialEq)]
pub struct Image {
    pub width: usize,
    pub pixels: Vec<[f32; 4]>,
}

impl Image {
    pub fn channel(&self, channel: usize) -> Vec<f32> {
        self.pixels.iter().map(|pixel| pixel[channel]).collect()
    }

    pub fn alpha(&self) -> Vec<f32> {
        self.channel(3)
    }

    pub fn at(&self, x: usize, y: usize) -> [f32; 4] {
        self.pixels[y * self.width + x]
    }

    pub fn largest_difference(&self, other: &Self) -> f32 {
        let pairs = self.pixels.as_flattened().iter().zip(other.pixels.as_flattened());
        pairs.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
    }
}

pub struct Canvas {
    pub host: &'static Host,
    pub target: Target,
    pub size: [u32; 2],
    pub background: wgpu::Color,
}

impl Canvas {
    pub fn new(size: [u32; 2]) -> Self {
        Self {
            host: &HOST,
            target: TextureFormat::Rgba8Unorm.into(),
            size,
            background: wgpu::Color::TRANSPARENT,
        }
    }

    pub fn renderer(&self) -> Renderer {
        Renderer::new(&self.host.device, self.target).unwrap()
    }

    pub fn draw(&self, labels: &[Label<&Mesh>]) -> Image {
        self.draw_rounds(&mut self.renderer(), &[labels])
    }

    /// Records a `prepare` and a pass for each round, all in one submission.
    pub fn draw_rounds(&self, renderer: &mut Renderer, rounds: &[&[Label<&Mesh>]]) -> Image {
        self.record(rounds.len(), |round, encoder, pass| {
            renderer.prepare(encoder, self.size, rounds[round].iter().copied()).unwrap();
            renderer.render(&mut encoder.begin_render_pass(pass));
        })
    }

    pub fn draw_batch(&self, renderer: &mut Renderer, batch: &mut Batch) -> Image {
        self.record(1, |_, encoder, pass| {
            renderer.prepare_batch(batch, encoder, self.size, []).unwrap();
            batch.render(&mut encoder.begin_render_pass(pass));
        })
    }

    pub fn show(&self, draw: impl Fn(&mut wgpu::RenderPass)) -> Image {
        self.record(1, |_, encoder, pass| draw(&mut encoder.begin_render_pass(pass)))
    }

    fn record(
        &self,
        rounds: usize,
        mut draw: impl FnMut(usize, &mut wgpu::CommandEncoder, &wgpu::RenderPassDescriptor),
    ) -> Image {
        let Target { format, samples, depth_format, .. } = self.target;
        let resolved = self.texture(format, 1);
        let view = |texture: &wgpu::Texture| texture.create_view(&Default::default());
        let multisampled = (samples > 1).then(|| view(&self.texture(format, samples)));
        let depth = depth_format.map(|format| view(&self.texture(format, samples)));
        let mut encoder = self.host.encoder();
        for round in 0..rounds {
            let load =
                if round == 0 { wgpu::LoadOp::Clear(self.background) } else { wgpu::LoadOp::Load };
            draw(
                round,
                &mut encoder,
                &wgpu::RenderPassDescriptor {
                    color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                        view: multisampled.as_ref().unwrap_or(&view(&resolved)),
                        depth_slice: None,
                        resolve_target: (samples > 1).then(|| view(&resolved)).as_ref(),
                        ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
                    })],
                    depth_stencil_attachment: depth.as_ref().map(|view| {
                        wgpu::RenderPassDepthStencilAttachment {
                            view,
                            depth_ops: Some(Default::default()),
                            stencil_ops: None,
                        }
                    }),
                    ..Default::default()
                },
            );
        }
        read_back(self.host, encoder, &resolved)
    }

    pub fn texture(&self, format: TextureFormat, sample_count: u32) -> wgpu::Texture {
        let is_read = sample_count == 1
            && (format.has_color_aspect() || format == TextureFormat::Depth32Float);
        self.host.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width: self.size[0],
                height: self.size[1],
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT
                | if is_read { TextureUsages::COPY_SRC } else { TextureUsages::empty() },
            view_formats: &[],
        })
    }
}

pub fn read_back(host: &Host, mut encoder: wgpu::CommandEncoder, texture: &wgpu::Texture) -> Image {
    let pixel_bytes = texture.format().block_copy_size(None).unwrap();
    let stride = (texture.width() * pixel_bytes).next_multiple_of(256);
    let buffer = host.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(stride * texture.height()),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        texture.size(),
    );
    host.queue.submit([encoder.finish()]);
    // Tests share the device, so another thread's poll may be the one that maps this buffer.
    let (sender, mapped) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
    host.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    mapped.recv().unwrap().unwrap();

    let (bytes, width) = (buffer.get_mapped_range(..).unwrap(), texture.width() as usize);
    let rows = bytes.chunks(stride as usize);
    let pixels = rows.flat_map(|row| row.chunks(pixel_bytes as usize).take(width));
    Image { width, pixels: pixels.map(|pixel| decode(texture.format(), pixel)).collect() }
}

fn decode(format: TextureFormat, pixel: &[u8]) -> [f32; 4] {
    let bytes = |order: [usize; 4]| order.map(|index| f32::from(pixel[index]) / 255.0);
    match format.remove_srgb_suffix() {
        TextureFormat::Rgba8Unorm => bytes([0, 1, 2, 3]),
        TextureFormat::Bgra8Unorm => bytes([2, 1, 0, 3]),
        TextureFormat::Rgba16Float => {
            [0, 2, 4, 6].map(|at| half::f16::from_le_bytes([pixel[at], pixel[at + 1]]).to_f32())
        }
        TextureFormat::Depth32Float => [f32::from_le_bytes(pixel.try_into().unwrap()); 4],
        TextureFormat::Rgb10a2Unorm => {
            let word = u32::from_le_bytes(pixel.try_into().unwrap());
            [(0, 1023), (10, 1023), (20, 1023), (30, 3)]
                .map(|(shift, max)| (word >> shift & max) as f32 / max as f32)
        }
        other => panic!("no decoder for {other:?}"),
    }
}
