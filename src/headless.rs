//! Labels to a picture in memory, for programs that have no wgpu device of their own.

use std::io::Write;

use crate::frame::{Label, RenderError};
use crate::limits::MAX_CANVAS_PIXELS;
use crate::mesh::Mesh;
use crate::render::Renderer;
use crate::text::Color;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Why a picture could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum HeadlessError {
    /// There is no GPU or software driver that wgpu can use.
    #[error("no GPU adapter ({0}); a software driver such as Debian's mesa-vulkan-drivers will do")]
    NoAdapter(String),
    /// The adapter gave no device, or the device failed.
    #[error("the GPU failed: {0}")]
    Device(String),
    /// The canvas has no pixels, or too many.
    #[error(
        "the canvas is {width}x{height}, but needs 1 to {max_side} pixels a side and at most {MAX_CANVAS_PIXELS} in all"
    )]
    InvalidCanvas {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
        /// The device's limit.
        max_side: u32,
    },
    /// The labels could not be drawn.
    #[error(transparent)]
    Render(#[from] RenderError),
}

/// sRGB pixels with straight alpha.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Row by row, from the top left.
    pub pixels: Vec<Color>,
}

impl Picture {
    /// Encodes the picture as a PNG file.
    pub fn write_png(&self, writer: impl Write) -> std::io::Result<()> {
        crate::image::write_png(
            [self.width, self.height],
            bytemuck::cast_slice(&self.pixels),
            writer,
        )
    }
}

/// A [`Renderer`] with a device of its own. Making one is slow, so keep it for further pictures.
pub struct Headless {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
}

impl Headless {
    /// Opens the best adapter, or the one that `WGPU_BACKEND` and `WGPU_POWER_PREF` choose.
    pub fn new() -> Result<Self, HeadlessError> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|error| HeadlessError::NoAdapter(error.to_string()))?;
        let descriptor =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&descriptor)).map_err(failed)?;
        Ok(Self { renderer: Renderer::new(&device, FORMAT)?, device, queue })
    }

    /// Sets the seconds that materials' passes see. Default: 0.
    pub fn set_time(&mut self, seconds: f32) {
        self.renderer.set_time(seconds);
    }

    /// Draws `labels`, from back to front, on a canvas of `size` pixels filled with `background`.
    ///
    /// # Panics
    ///
    /// wgpu panics if the driver fails while the picture is awaited.
    pub fn render<'a>(
        &mut self,
        size: [u32; 2],
        background: Color,
        labels: impl IntoIterator<Item = Label<&'a Mesh>>,
    ) -> Result<Picture, HeadlessError> {
        let ([width, height], max_side) = (size, self.device.limits().max_texture_dimension_2d);
        let row_pixels =
            u64::from(width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as u64 / 4);
        if size.iter().any(|side| !(1..=max_side).contains(side))
            || row_pixels * u64::from(height) > MAX_CANVAS_PIXELS
        {
            return Err(HeadlessError::InvalidCanvas { width, height, max_side });
        }
        let memory = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let validation = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let drawn = self.draw(size, 4 * row_pixels as u32, background, labels);
        // Running out of memory also makes later calls invalid, so it is the cause to name.
        let (invalid, exhausted) =
            (pollster::block_on(validation.pop()), pollster::block_on(memory.pop()));
        if let Some(error) = exhausted.or(invalid) {
            return Err(failed(error));
        }

        let buffer = drawn?;
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(failed)?;
        let bytes = buffer.get_mapped_range(..).map_err(failed)?;
        let rows = bytes.as_chunks().0.chunks(row_pixels as usize);
        let pixels = rows.flat_map(|row| &row[..width as usize]).map(straight).collect();
        Ok(Picture { width, height, pixels })
    }

    /// Submits the drawing, and returns the buffer that its pixels go to.
    fn draw<'a>(
        &mut self,
        [width, height]: [u32; 2],
        row_bytes: u32,
        background: Color,
        labels: impl IntoIterator<Item = Label<&'a Mesh>>,
    ) -> Result<wgpu::Buffer, RenderError> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.renderer.prepare(&mut encoder, [width, height], labels)?;
        let canvas = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("glyphfx canvas"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let [r, g, b, a] = background.to_array().map(|channel| f64::from(channel) / 255.0);
        let load = wgpu::LoadOp::Clear(wgpu::Color { r: r * a, g: g * a, b: b * a, a });
        self.renderer.render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &canvas.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        }));

        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("glyphfx canvas"),
            size: u64::from(row_bytes) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(canvas.as_image_copy(), destination, canvas.size());
        self.queue.submit([encoder.finish()]);
        Ok(buffer)
    }
}

fn failed(error: impl ToString) -> HeadlessError {
    HeadlessError::Device(error.to_string())
}

fn straight(&[r, g, b, a]: &[u8; 4]) -> Color {
    // Added light has colour but no alpha, and straight alpha cannot hold that.
    let a = a.max(r).max(g).max(b);
    let alpha = u32::from(a).max(1);
    let [r, g, b] =
        [r, g, b].map(|channel| ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
    Color { r, g, b, a }
}
