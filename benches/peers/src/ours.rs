use glyphfx::{
    Color, Font, Label, Layout, LayoutContext, LayoutOptions, Length, Mesh, MeshGenerator, Outline,
    Renderer, Shadow, Style, Text,
};

use crate::Outcome;
use crate::gpu::{FORMAT, Gpu, SCREEN};
use crate::race::{Contender, timed};
use crate::workload::{Block, DOCUMENT_CHARS, Look, SHADOW_PX, SIZE_PX, WIDTH_PX, Workload};

pub const NAME: &str = "glyphfx";

pub fn hard_shadow() -> Shadow {
    Shadow::DEFAULT
        .with_offset(Length::Px(SHADOW_PX), Length::Px(SHADOW_PX))
        .with_blur(Length::ZERO)
        .with_paint(Color::rgb(64, 64, 64))
}

fn outline() -> Outline {
    Outline::new(Length::Px(1.0), Color::BLACK)
}

pub fn style(work: &Workload, look: Look) -> Outcome<Style> {
    let plain = Style::new(Font::from_bytes(work.font.clone())?).with_size(SIZE_PX);
    Ok(match look {
        Look::Plain => plain,
        Look::Effects => plain.with_effect(outline()).with_effect(hard_shadow()),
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

/// The meshes of the columns, and where their origins go.
fn columns(
    blocks: [Block; 3],
    style: &Style,
    layouts: &mut LayoutContext,
) -> Outcome<Vec<(Mesh, [f32; 2])>> {
    let place = |Block { text, corner: [x, y] }| {
        let text = Text::new(text, style);
        let layout = layouts.layout(&text, &LayoutOptions::DEFAULT.with_width(WIDTH_PX))?;
        Ok((MeshGenerator::new().generate(&layout, &text)?, [x, y - layout.bounds().min[1]]))
    };
    blocks.into_iter().map(place).collect()
}

fn placed(columns: &[(Mesh, [f32; 2])]) -> impl Iterator<Item = Label<&Mesh>> {
    columns.iter().map(|(mesh, [x, y])| Label::new(mesh).at(*x, *y))
}

pub fn frame<'a>(work: &Workload, look: Look, gpu: &'a Gpu) -> Outcome<Contender<'a>> {
    let columns = columns(work.columns(0), &style(work, look)?, &mut LayoutContext::new())?;
    let mut renderer = Renderer::new(&gpu.device, FORMAT)?;
    gpu.submit(|encoder| renderer.prepare(encoder, SCREEN, placed(&columns)))?;
    let quads = renderer.statistics().quads;
    let run = move || timed(|| gpu.submit(|encoder| renderer.render(&mut gpu.pass(encoder))));
    Ok(Contender { name: NAME, quads, run: Box::new(run) })
}

/// With the default soft shadow, and everything from the strings onwards done for each frame, with another part of the prose.
pub fn soft_frame<'a>(work: &'a Workload, gpu: &'a Gpu) -> Outcome<Contender<'a>> {
    let style = style(work, Look::Plain)?.with_effect(outline()).with_effect(Shadow::DEFAULT);
    let (mut layouts, mut renderer) = (LayoutContext::new(), Renderer::new(&gpu.device, FORMAT)?);
    let mut first = 0;
    let mut frame = move || {
        let blocks = work.columns(first);
        first = (first + 7001) % (2 * DOCUMENT_CHARS);
        let columns = columns(blocks, &style, &mut layouts).expect("a valid text");
        gpu.submit(|encoder| {
            renderer.prepare(encoder, SCREEN, placed(&columns)).expect("a frame that fits");
            renderer.render(&mut gpu.pass(encoder));
        });
        renderer.statistics().quads
    };
    Ok(Contender { name: NAME, quads: frame(), run: Box::new(move || timed(&mut frame)) })
}

pub fn labels<'a>(work: &Workload, look: Look, gpu: &'a Gpu) -> Outcome<Contender<'a>> {
    let (style, mut renderer) = (style(work, look)?, Renderer::new(&gpu.device, FORMAT)?);
    let (mut layouts, mut generator) = (LayoutContext::new(), MeshGenerator::new());
    let (mut text, mut layout, mut meshes) =
        (Text::new("", &style), Layout::default(), Vec::<Mesh>::new());
    Ok(crate::labels::contender(NAME, work, gpu, move |blocks, encoder| {
        meshes.resize_with(blocks.len(), Mesh::default);
        for (block, mesh) in blocks.iter().zip(&mut meshes) {
            text.clear();
            text.push(block.text, &style);
            layouts.layout_into(&text, &LayoutOptions::DEFAULT, &mut layout).expect("a valid text");
            generator.generate_into(&layout, &text, mesh).expect("a valid text");
        }
        let labels = blocks
            .iter()
            .zip(&meshes)
            .map(|(&Block { corner: [x, y], .. }, mesh)| Label::new(mesh).at(x, y + SIZE_PX));
        renderer.prepare(encoder, SCREEN, labels).expect("a frame that fits");
        renderer.statistics().quads
    }))
}
