use std::sync::Arc;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use super::{App, Frame, Gpu, Outcome};

/// Shows `A` in a window until that is closed.
pub fn run<A: App>() -> Outcome {
    let mut handler = Handler::<A> { screen: None, outcome: Ok(()) };
    EventLoop::new()
        .and_then(|events| events.run_app(&mut handler))
        .map_err(|error| error.to_string())?;
    handler.outcome
}

struct Screen<A> {
    app: A,
    gpu: Gpu,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    window: Arc<Window>,
    start: Instant,
}

impl<A: App> Screen<A> {
    fn open(event_loop: &ActiveEventLoop) -> Outcome<Self> {
        let attributes = Window::default_attributes()
            .with_title("glyphfx")
            .with_inner_size(winit::dpi::LogicalSize::new(1000, 640));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let config =
            surface.get_default_config(&adapter, 1, 1).ok_or("the adapter cannot present")?;
        let gpu = Gpu { device, queue, format: config.format };
        let mut screen =
            Self { app: A::new(&gpu)?, gpu, surface, config, window, start: Instant::now() };
        screen.fit_window();
        Ok(screen)
    }

    fn fit_window(&mut self) {
        let size = self.window.inner_size();
        (self.config.width, self.config.height) = (size.width.max(1), size.height.max(1));
        self.surface.configure(&self.gpu.device, &self.config);
    }

    fn draw(&mut self) -> Outcome {
        self.window.request_redraw();
        let wgpu::CurrentSurfaceTexture::Success(output) = self.surface.get_current_texture()
        else {
            self.fit_window();
            return Ok(());
        };
        let mut frame = Frame {
            gpu: &self.gpu,
            window: Some(&self.window),
            encoder: self.gpu.device.create_command_encoder(&Default::default()),
            view: output.texture.create_view(&Default::default()),
            size: [self.config.width, self.config.height],
            scale_factor: self.window.scale_factor() as f32,
            seconds: self.start.elapsed().as_secs_f32(),
        };
        self.app.draw(&mut frame)?;
        self.gpu.queue.submit([frame.encoder.finish()]);
        self.gpu.queue.present(output);
        Ok(())
    }
}

struct Handler<A> {
    screen: Option<Screen<A>>,
    outcome: Outcome,
}

impl<A: App> ApplicationHandler for Handler<A> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.outcome = Screen::open(event_loop).map(|screen| self.screen = Some(screen));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else {
            return;
        };
        screen.app.event(&screen.window, &event);
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::Resized(_) => screen.fit_window(),
            WindowEvent::RedrawRequested => self.outcome = screen.draw(),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.outcome.is_err() {
            event_loop.exit();
        }
    }
}
