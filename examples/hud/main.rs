//! 2,000 outlined damage numbers on an HDR target with MSAA: `cargo run --release --example hud`.

#[path = "../host/mod.rs"]
mod host;
mod numbers;

use glyphfx::{Renderer, Target};
use host::{App, Frame, Gpu, Outcome};
use numbers::Numbers;

const HDR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

struct Hud {
    numbers: Numbers,
    renderer: Renderer,
    blitter: wgpu::util::TextureBlitter,
    /// Their size, the multisampled target, and what it resolves to.
    attachments: Option<([u32; 2], [wgpu::TextureView; 2])>,
}

impl App for Hud {
    fn new(Gpu { device, format, .. }: &Gpu) -> Outcome<Self> {
        let target = Target::new(HDR).with_samples(4);
        let blitter = wgpu::util::TextureBlitter::new(device, *format);
        Ok(Self {
            numbers: Numbers::new(target),
            renderer: Renderer::new(device, target)?,
            blitter,
            attachments: None,
        })
    }

    fn draw(&mut self, frame: &mut Frame) -> Outcome {
        let (device, size) = (&frame.gpu.device, frame.size);
        self.numbers.update(frame.seconds, size.map(|side| side as f32 / frame.scale_factor))?;
        let batch = &mut self.numbers.batch;
        batch.set_scale_factor(frame.scale_factor);
        self.renderer.prepare_batch(batch, &mut frame.encoder, size, [])?;

        self.attachments.take_if(|(known, _)| *known != size);
        let make = || {
            (
                size,
                [batch.target(), HDR.into()]
                    .map(|target| host::passes::attachment(device, size, target)),
            )
        };
        let (_, [multisampled, resolved]) = self.attachments.get_or_insert_with(make);
        batch.render(&mut host::passes::begin_pass(
            &mut frame.encoder,
            multisampled,
            Some(resolved),
            [0.03, 0.05, 0.1],
        ));
        self.blitter.copy(device, &mut frame.encoder, resolved, &frame.view);
        Ok(())
    }
}

fn main() -> Outcome {
    host::run::<Hud>()
}

#[test]
fn the_numbers_are_few_draws_and_look_the_same_however_they_came_to_be() -> Outcome {
    use host::offscreen::Offscreen;

    let mut played = Offscreen::<Hud>::new()?;
    (0..8).try_for_each(|step| played.pixels(0.3 * step as f32, 1.0).map(drop))?;
    let pixels = played.pixels(2.4, 1.0)?;
    let statistics = played.app.numbers.batch.statistics();
    assert!(statistics.draws <= 8 && statistics.quads > 5 * numbers::COUNT as usize);
    assert!(pixels.iter().filter(|[red, ..]| *red > 200).count() > 30_000);
    let fresh = Offscreen::<Hud>::new()?.pixels(2.4, 1.0)?;
    assert!(
        pixels.as_flattened().iter().zip(fresh.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 3)
    );
    Ok(())
}
