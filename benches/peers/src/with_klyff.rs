use klyff::{
    Color, EncoderContext, Features, GlyphColoring, Outline, Rect, Shadow, StyledText,
    StyledTextBuilder, TextRenderer, TextStyle, TextureAtlas,
};

use crate::gpu::{FORMAT, Gpu, SCREEN, TALL_SCREEN};
use crate::race::{Contender, timed};
use crate::with_glyphon::{METRICS, attrs, font_system, visible_glyphs};
use crate::workload::{Block, Look, SHADOW_PX, WIDTH_PX, Workload};

const NAME: &str = "klyff";

struct Scene {
    fonts: cosmic_text::FontSystem,
    atlas: TextureAtlas,
    renderer: TextRenderer,
    texts: Vec<StyledText>,
    screen: [u32; 2],
    style: TextStyle,
    layers: usize,
}

impl Scene {
    fn new(work: &Workload, blocks: &[Block], look: Look, screen: [u32; 2], gpu: &Gpu) -> Self {
        let (renderer, style, layers) = match look {
            Look::Plain => (TextRenderer::new(&gpu.device, FORMAT), TextStyle::default(), 1),
            Look::Effects => {
                let features = Features::STROKE_OUT | Features::SHADOW;
                (TextRenderer::with_styling(features, &gpu.device, FORMAT), effects(), 3)
            }
        };
        let atlas = TextureAtlas::new(&gpu.device, Default::default());
        let mut scene = Self {
            fonts: font_system(&work.font),
            atlas,
            renderer,
            style,
            layers,
            texts: Vec::new(),
            screen,
        };
        scene.lay_out(blocks);
        scene
    }

    fn lay_out(&mut self, blocks: &[Block]) {
        self.texts.clear();
        self.texts.extend(blocks.iter().map(|&Block { text, corner: [x, y] }| {
            let region = Rect::from_xywh(x, y, WIDTH_PX, self.screen[1] as f32);
            let mut builder = StyledTextBuilder::new(region, &mut self.fonts, METRICS);
            builder.push_text(text, &attrs(), self.style);
            builder.finish(&mut self.fonts, &attrs())
        }));
    }

    fn quads(&self) -> usize {
        self.layers
            * self
                .texts
                .iter()
                .map(|text| visible_glyphs(text.buffer(), self.screen[1]))
                .sum::<usize>()
    }

    fn prepare(&mut self, gpu: &Gpu, cmd_encoder: &mut wgpu::CommandEncoder) {
        let Gpu { device, queue, .. } = gpu;
        let context = EncoderContext {
            atlas: &mut self.atlas,
            device,
            queue,
            cmd_encoder,
            font_system: &mut self.fonts,
        };
        self.renderer.prepare(context, self.screen.into(), &self.texts);
    }
}

fn effects() -> TextStyle {
    let grey = |level| GlyphColoring::Solid(Color::from_rgb(level, level, level));
    TextStyle {
        stroke_out: Outline { color: grey(0.0), width: 1.0, ..Default::default() },
        shadow: Shadow {
            color: grey(0.25),
            direction: [SHADOW_PX; 2].into(),
            ..Default::default()
        },
        ..Default::default()
    }
}

pub fn emit<'a>(work: &Workload, look: Look, gpu: &'a Gpu) -> Contender<'a> {
    let mut scene = Scene::new(work, &[work.document()], look, TALL_SCREEN, gpu);
    let quads = scene.quads();
    let run = move || gpu.submit(|encoder| timed(|| scene.prepare(gpu, encoder)));
    Contender { name: NAME, quads, run: Box::new(run) }
}

pub fn frame<'a>(work: &Workload, look: Look, gpu: &'a Gpu) -> Contender<'a> {
    let mut scene = Scene::new(work, &work.columns(0), look, SCREEN, gpu);
    gpu.submit(|encoder| scene.prepare(gpu, encoder));
    let quads = scene.quads();
    let run = move || {
        timed(|| gpu.submit(|encoder| scene.renderer.render(&mut gpu.pass(encoder), &scene.atlas)))
    };
    Contender { name: NAME, quads, run: Box::new(run) }
}

pub fn labels<'a>(work: &Workload, look: Look, gpu: &'a Gpu) -> Contender<'a> {
    let mut scene = Scene::new(work, &[], look, SCREEN, gpu);
    crate::labels::contender(NAME, work, gpu, move |blocks, encoder| {
        scene.lay_out(blocks);
        scene.fonts.shape_run_cache.trim(2);
        scene.prepare(gpu, encoder);
        scene.layers
            * scene
                .texts
                .iter()
                .flat_map(|text| text.buffer().layout_runs())
                .map(|line| line.glyphs.len())
                .sum::<usize>()
    })
}
