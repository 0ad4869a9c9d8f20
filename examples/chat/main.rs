//! 10,000 selectable messages and a subtitle in egui:
//! `cargo run --release --features egui --example chat`. Ctrl and + zooms.
//!
//! `messages.rs` and the call of `install` are all that an eframe app needs; the rest stands in for eframe.

#[path = "../host/mod.rs"]
mod host;
mod messages;

use host::{App, Frame, Gpu, Outcome};
use messages::Chat;
use winit::window::Window;

struct Shell {
    chat: Chat,
    context: egui::Context,
    input: Option<egui_winit::State>,
    renderer: egui_wgpu::Renderer,
}

impl Shell {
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

impl App for Shell {
    fn new(gpu: &Gpu) -> Outcome<Self> {
        let mut renderer = egui_wgpu::Renderer::new(&gpu.device, gpu.format, Default::default());
        glyphfx::egui::install(&gpu.device, &mut renderer, gpu.format)?;
        Ok(Self { chat: Chat::new()?, context: egui::Context::default(), input: None, renderer })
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
            _ = egui::CentralPanel::default().show(ui, |ui| self.chat.show(ui))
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
        let mut pass = host::passes::begin_pass(&mut frame.encoder, &frame.view, None, [0.0; 3])
            .forget_lifetime();
        self.renderer.render(&mut pass, &shapes, &screen);
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
        glyphfx::egui::take_error(&mut self.renderer).map_or(Ok(()), |error| Err(error.into()))
    }
}

fn main() -> Outcome {
    host::run::<Shell>()
}

#[test]
fn messages_and_their_emoji_show_at_both_scales() -> Outcome {
    for scale in [1.0, 1.5] {
        let mut offscreen = host::offscreen::Offscreen::<Shell>::new()?;
        offscreen.pixels(0.0, scale)?;
        let pixels = offscreen.pixels(0.1, scale)?;
        let count =
            |is_like: fn(&[u8; 4]) -> bool| pixels.iter().filter(|pixel| is_like(pixel)).count();
        assert!(count(|pixel| pixel.iter().all(|&channel| channel > 190)) > 10_000);
        assert!(count(|&[red, green, blue, _]| red > 230 && green > 180 && blue < 90) > 200);
    }
    Ok(())
}
