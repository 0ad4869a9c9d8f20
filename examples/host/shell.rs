//! Stands in for eframe. An eframe app needs only the call of `install`.

use winit::window::Window;

use crate::host::passes::begin_pass;
use crate::host::{App, Frame, Gpu, Outcome};

pub trait Page: Sized {
    fn open() -> Outcome<Self>;

    fn fill(&mut self, ui: &mut egui::Ui);
}

pub struct Shell<P> {
    pub page: P,
    context: egui::Context,
    input: Option<egui_winit::State>,
    renderer: egui_wgpu::Renderer,
}

impl<P> Shell<P> {
    fn input(&mut self, window: &Window) -> &mut egui_winit::State {
        let open = || {
            egui_winit::State::new(
                self.context.clone(),
                egui::ViewportId::ROOT,
                window,
                None,
                None,
                None,
            )
        };
        self.input.get_or_insert_with(open)
    }
}

impl<P: Page> App for Shell<P> {
    fn new(gpu: &Gpu) -> Outcome<Self> {
        let mut renderer = egui_wgpu::Renderer::new(&gpu.device, gpu.format, Default::default());
        glyphfx::egui::install(&gpu.device, &mut renderer, gpu.format)?;
        Ok(Self { page: P::open()?, context: egui::Context::default(), input: None, renderer })
    }

    fn event(&mut self, window: &Window, event: &winit::event::WindowEvent) {
        _ = self.input(window).on_window_event(window, event);
    }

    fn draw(&mut self, frame: &mut Frame) -> Outcome {
        let input = match frame.window {
            Some(window) => self.input(window).take_egui_input(window),
            None => {
                self.context.set_pixels_per_point(frame.scale_factor);
                let size =
                    egui::Vec2::from(frame.size.map(|side| side as f32 / frame.scale_factor));
                egui::RawInput {
                    screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
                    ..Default::default()
                }
            }
        };
        let mut output = self.context.run_ui(input, |ui| {
            _ = egui::CentralPanel::default().show(ui, |ui| self.page.fill(ui))
        });
        if let Some(window) = frame.window {
            self.input(window).handle_platform_output(window, output.platform_output);
        }
        let Gpu { device, queue, .. } = frame.gpu;
        for (id, images) in output.textures_delta.set.drain() {
            images.iter().for_each(|image| self.renderer.update_texture(device, queue, id, image));
        }
        let pixels_per_point = output.pixels_per_point;
        let shapes = self.context.tessellate(output.shapes, pixels_per_point);
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels: frame.size, pixels_per_point };
        self.renderer.update_buffers(device, queue, &mut frame.encoder, &shapes, &screen);
        let mut pass =
            begin_pass(&mut frame.encoder, &frame.view, None, [0.0; 3]).forget_lifetime();
        self.renderer.render(&mut pass, &shapes, &screen);
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
        glyphfx::egui::take_error(&mut self.renderer).map_or(Ok(()), |error| Err(error.into()))
    }
}
