//! Animated text in a winit window: `cargo run --release --example window`.
//!
//! The title keeps its layout and gets a new mesh each frame, the badge keeps its mesh and gets a
//! new transform, and the clock is new text each frame.

use std::sync::Arc;
use std::time::Instant;

use glyphfx::Length::{Em, Px};
use glyphfx::{
    Color, Extrude, Label, Layout, LayoutContext, LayoutOptions, Mesh, MeshGenerator, Outline,
    Renderer, Shadow, Style, Text, Transform,
};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const TITLE: &str = "glyphfx";

struct Scene {
    layouts: LayoutContext,
    generator: MeshGenerator,
    title_style: Style,
    title_layout: Layout,
    badge_centre: [f32; 2],
    title: Mesh,
    badge: Mesh,
    clock: Mesh,
}

impl Scene {
    fn new() -> Outcome<Self> {
        let (mut layouts, mut generator) = (LayoutContext::new(), MeshGenerator::new());
        let title_style =
            Style::default().with_size(140.0).with_effect(Outline::new(Em(0.04), Color::BLACK));
        let title_layout =
            layouts.layout(&Text::new(TITLE, &title_style), &LayoutOptions::DEFAULT)?;

        let markup = "<shadow><outline color=crimson>Sharp at any zoom!</outline></shadow>";
        let text = Text::from_markup(markup, &Style::default().with_size(24.0))?;
        let layout = layouts.layout(&text, &LayoutOptions::DEFAULT)?;
        let (badge, badge_centre) =
            (generator.generate(&layout, &text)?, [layout.bounds().width() / 2.0, -8.0]);
        let (title, clock) = Default::default();
        Ok(Self {
            layouts,
            generator,
            title_style,
            title_layout,
            badge_centre,
            title,
            badge,
            clock,
        })
    }

    fn labels(&mut self, seconds: f32) -> Outcome<[Label<&Mesh>; 3]> {
        let (sin, cos) = seconds.sin_cos();
        let walls = Extrude::DEFAULT
            .with_offset(Em(0.15 * cos), Em(0.15 * sin))
            .with_colors("orange".parse()?, "maroon".parse()?);
        let title = Text::new(TITLE, &self.title_style.clone().with_effect(walls));
        self.generator.generate_into(&self.title_layout, &title, &mut self.title)?;

        let style =
            Style::default().with_size(20.0).with_effect(Shadow::DEFAULT.with_blur(Px(0.0)));
        let clock = Text::new(format!("{seconds:.2} s"), &style);
        let layout = self.layouts.layout(&clock, &LayoutOptions::DEFAULT)?;
        self.generator.generate_into(&layout, &clock, &mut self.clock)?;

        let wobble = Transform::translate(-self.badge_centre[0], -self.badge_centre[1])
            .then(Transform::scale(1.8 + 1.2 * sin))
            .then(Transform::rotate(0.2 * cos))
            .then(Transform::translate(400.0, 400.0));
        Ok([
            Label::new(&self.title).at(130.0, 210.0),
            Label::new(&self.badge).with_transform(wobble),
            Label::new(&self.clock).at(16.0, 32.0),
        ])
    }
}

struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
}

impl Screen {
    fn open(event_loop: &ActiveEventLoop) -> Outcome<Self> {
        let attributes = Window::default_attributes()
            .with_title(TITLE)
            .with_inner_size(winit::dpi::LogicalSize::new(800, 560));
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
        let renderer = Renderer::new(&device, config.format)?;
        let mut screen = Self { window, surface, config, device, queue, renderer };
        screen.fit_window();
        Ok(screen)
    }

    fn fit_window(&mut self) {
        let size = self.window.inner_size();
        (self.config.width, self.config.height) = (size.width.max(1), size.height.max(1));
        self.surface.configure(&self.device, &self.config);
    }

    fn draw(&mut self, labels: [Label<&Mesh>; 3]) -> Outcome {
        self.window.request_redraw();
        let wgpu::CurrentSurfaceTexture::Success(frame) = self.surface.get_current_texture() else {
            self.fit_window();
            return Ok(());
        };
        let to_screen = Transform::scale(self.window.scale_factor() as f32);
        let labels = labels.map(|label| label.with_transform(label.transform.then(to_screen)));

        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.renderer.prepare(&mut encoder, [self.config.width, self.config.height], labels)?;
        let sky = wgpu::Color { r: 0.1, g: 0.2, b: 0.45, a: 1.0 };
        self.renderer.render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &frame.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(sky),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        }));
        self.queue.submit([encoder.finish()]);
        self.queue.present(frame);
        Ok(())
    }
}

struct App {
    scene: Scene,
    screen: Option<Screen>,
    start: Instant,
    outcome: Outcome,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.outcome = Screen::open(event_loop).map(|screen| self.screen = Some(screen));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.screen) {
            (WindowEvent::CloseRequested, _) => event_loop.exit(),
            (WindowEvent::Resized(_), Some(screen)) => screen.fit_window(),
            (WindowEvent::RedrawRequested, Some(screen)) => {
                let labels = self.scene.labels(self.start.elapsed().as_secs_f32());
                self.outcome = labels.and_then(|labels| screen.draw(labels));
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.outcome.is_err() {
            event_loop.exit();
        }
    }
}

fn main() -> Outcome {
    let mut app =
        App { scene: Scene::new()?, screen: None, start: Instant::now(), outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}
