use glyphfx::{
    Color, Font, Label, Layout, LayoutContext, LayoutOptions, Length, MeshGenerator, Outline,
    Renderer, Shadow, Style, Text,
};

use crate::Outcome;
use crate::gpu::{FORMAT, Gpu, SCREEN};
use crate::race::{Contender, timed};
use crate::workload::{Look, SHADOW_PX, SIZE_PX, WIDTH_PX, Workload};

pub const NAME: &str = "glyphfx";

pub fn hard_shadow() -> Shadow {
Shadow::DEFAULT
    .with_offset(Length::Px(SHADOW_PX), Length::Px(SHADOW_PX))
    .with_blur(Length::ZERO)
    .with_paint(Color::rgb(64, 64, 64))
}

pub fn style(work: &Workload, look: Look) -> Outcome<Style> {
    let plain = Style::new(Font::from_bytes(work.font.clone())?).with_size(SIZE_PX);
    Ok(match look {
        Look::Plain => plain,
        Look::Effects => {
            plain.with_effect(Outline::new(Length::Px(1.0), Color::BLACK)).with_effect(hard_shadow())
        }
    })
}

pub fn laid_out(string: &str, style: &Style) -> Outcome<(Text, Layout)> {
    let text = Text::new(string, style);
    let layout =
        LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT.with_width(WIDTH_PX))?;
    Ok((text, layout))
}

pub fn emitter(text: Text, layout: Layout) -> Outcome<Contender<'static>> {
    let mut generator = MeshGenerator::new();
    let mut mesh = generator.generate(&layout, &text)?;
    let quads = mesh.quads().len();
    let run = move || {
        timed(|| generator.generate_into(&layout, &text, &mut mesh).expect("it did before"))
    };
    Ok(Contender { name: NAME, quads, run: Box::new(run) })
}

pub fn emit(work: &Workload, look: Look) -> Outcome<Contender<'static>> {
    let (text, layout) = laid_out(work.document().text, &style(work, look)?)?;
    emitter(text, layout)
}

pub fn frame<'a>(work: &Workload, look: Look, gpu: &'a Gpu) -> Outcome<Contender<'a>> {
    let (style, mut placed) = (style(work, look)?, Vec::new());
    for block in work.columns() {
        let (text, layout) = laid_out(block.text, &style)?;
        let baseline = block.corner[1] - layout.bounds().min[1];
        placed.push((MeshGenerator::new().generate(&layout, &text)?, block.corner[0], baseline));
    }
    let mut renderer = Renderer::new(&gpu.device, FORMAT)?;
    let labels = placed.iter().map(|(mesh, x, y)| Label::new(mesh).at(*x, *y));
    gpu.submit(|encoder| renderer.prepare(encoder, SCREEN, labels))?;
    let quads = renderer.statistics().quads;
    let run = move || timed(|| gpu.submit(|encoder| renderer.render(&mut gpu.pass(encoder))));
    Ok(Contender { name: NAME, quads, run: Box::new(run) })
}
