//! What a host application has anyway: a window, a device and a frame to draw into.

#[cfg(test)]
pub mod offscreen;
mod window;

pub use window::run;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// That of the frames.
    pub format: wgpu::TextureFormat,
}

#[allow(dead_code, reason = "not every example reads every field")]
pub struct Frame<'a> {
    pub gpu: &'a Gpu,
    /// `None` in a test.
    pub window: Option<&'a winit::window::Window>,
    pub encoder: wgpu::CommandEncoder,
    pub view: wgpu::TextureView,
    pub size: [u32; 2],
    pub scale_factor: f32,
    pub seconds: f32,
}

pub trait App: Sized {
    fn new(gpu: &Gpu) -> Outcome<Self>;

    fn draw(&mut self, frame: &mut Frame) -> Outcome;

    fn event(&mut self, _window: &winit::window::Window, _event: &winit::event::WindowEvent) {}
}

/// Begins a pass that clears `view`, and resolves it if it has several samples.
pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    resolve_target: Option<&wgpu::TextureView>,
    [r, g, b]: [f64; 3],
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations {
        load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
        store: wgpu::StoreOp::Store,
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target,
            ops,
        })],
        ..Default::default()
    })
}

#[allow(dead_code, reason = "not every example has a target of its own")]
pub fn attachment(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    target: glyphfx::Target,
) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usages;
    let reading = if target.samples == 1 {
        Usages::TEXTURE_BINDING | Usages::COPY_SRC
    } else {
        Usages::empty()
    };
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: target.samples,
        dimension: wgpu::TextureDimension::D2,
        format: target.format,
        usage: Usages::RENDER_ATTACHMENT | reading,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}
