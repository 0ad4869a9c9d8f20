//! Animated text in a winit window: `cargo run --release --example window`.
//!
//! The title keeps its layout and gets a new mesh each frame, the badge keeps its mesh and gets a
//! new transform, and the clock is new text each frame.

mod host;

use glyphfx::Length::{Em, Px};
use glyphfx::{
    Color, Extrude, Label, Layout, LayoutContext, LayoutOptions, Mesh, MeshGenerator, Outline,
    Renderer, Shadow, Style, Text, Transform,
};
use host::{App, Frame, Gpu, Outcome};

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

struct Demo {
    scene: Scene,
    renderer: Renderer,
}

impl App for Demo {
    fn new(gpu: &Gpu) -> Outcome<Self> {
        Ok(Self { scene: Scene::new()?, renderer: Renderer::new(&gpu.device, gpu.format)? })
    }

    fn draw(&mut self, frame: &mut Frame) -> Outcome {
        let to_screen = Transform::scale(frame.scale_factor);
        let labels = self
            .scene
            .labels(frame.seconds)?
            .map(|label| Label::new(label.mesh).with_transform(label.to_target().then(to_screen)));
        self.renderer.prepare(&mut frame.encoder, frame.size, labels)?;
        self.renderer.render(&mut host::passes::begin_pass(
            &mut frame.encoder,
            &frame.view,
            None,
            [0.1, 0.2, 0.45],
        ));
        Ok(())
    }
}

fn main() -> Outcome {
    host::run::<Demo>()
}

#[test]
fn the_scene_moves() -> Outcome {
    let mut offscreen = host::offscreen::Offscreen::<Demo>::new()?;
    assert!(offscreen.pixels(0.0, 1.0)? != offscreen.pixels(1.0, 1.0)?);
    assert!(offscreen.app.renderer.statistics().quads > 50);
    Ok(())
}
