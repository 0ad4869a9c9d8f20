//! Runs an example without a window, for its test.

use super::passes::attachment;
use super::{App, Frame, Gpu, Outcome};

const SIZE: [u32; 2] = [1024, 640];

pub struct Offscreen<A> {
    pub app: A,
    gpu: Gpu,
}

impl<A: App> Offscreen<A> {
    pub fn new() -> Outcome<Self> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let gpu = Gpu { device, queue, format: wgpu::TextureFormat::Rgba8UnormSrgb };
        Ok(Self { app: A::new(&gpu)?, gpu })
    }

    pub fn pixels(&mut self, seconds: f32, scale_factor: f32) -> Outcome<Vec<[u8; 4]>> {
        let (gpu @ Gpu { device, queue, format }, [width, height]) = (&self.gpu, SIZE);
        let (encoder, view) = (
            device.create_command_encoder(&Default::default()),
            attachment(device, SIZE, (*format).into()),
        );
        let mut frame =
            Frame { gpu, window: None, encoder, view, size: SIZE, scale_factor, seconds };
        self.app.draw(&mut frame)?;
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(4 * width * height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() };
        let (texture, into) =
            (frame.view.texture(), wgpu::TexelCopyBufferInfo { buffer: &buffer, layout });
        frame.encoder.copy_texture_to_buffer(texture.as_image_copy(), into, texture.size());
        queue.submit([frame.encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(buffer.get_mapped_range(..)?.as_chunks().0.to_vec())
    }
}
