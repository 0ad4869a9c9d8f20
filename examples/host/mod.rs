//! What a host application has anyway: a window, a device and a frame to draw into.

#[cfg(test)]
pub mod offscreen;
pub mod passes;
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
