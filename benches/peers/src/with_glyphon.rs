use glyphon::{
    Attrs, Buffer, Cache, Color, ColorMode, Family, FontSystem, Metrics, Resolution, Shaping,
    SwashCache, TextArea, TextAtlas, TextBounds, TextRenderer, Viewport,
};

use crate::gpu::{FORMAT, Gpu, SCREEN, TALL_SCREEN};
use crate::race::{Contender, timed};
use crate::workload::{Block, FAMILY, LINE_PX, Look, SIZE_PX, WIDTH_PX, Workload};

const NAME: &str = "glyphon";
pub const METRICS: Metrics = Metrics::new(SIZE_PX, LINE_PX);

pub fn font_system(font: &[u8]) -> FontSystem {
    let mut fonts = cosmic_text::fontdb::Database::new();
    fonts.load_font_data(font.to_vec());
    FontSystem::new_with_locale_and_db("en-US".into(), fonts)
}

pub fn attrs() -> Attrs<'static> {
    Attrs::new().family(Family::Name(FAMILY))
}

/// The glyphs with ink whose baseline is on a screen this high.
pub fn visible_glyphs(buffer: &Buffer, height: u32) -> usize {
    let lines = buffer.layout_runs().filter(|line| line.line_y < height as f32);
    lines
        .map(|line| {
            line.glyphs
                .iter()
                .filter(|glyph| !line.text[glyph.start..glyph.end].trim().is_empty())
                .count()
        })
        .sum()
}

struct Scene {
    fonts: FontSystem,
    glyphs: SwashCache,
    atlas: TextAtlas,
    viewport: Viewport,
    renderer: TextRenderer,
    blocks: Vec<(Buffer, [f32; 2])>,
    copies: Vec<([f32; 2], u8)>,
}

impl Scene {
    fn new(
        work: &Workload,
        blocks: &[Block],
        look: Look,
        [width, height]: [u32; 2],
        gpu: &Gpu,
    ) -> Self {
        let (mut fonts, cache) = (font_system(&work.font), Cache::new(&gpu.device));
        let mut atlas =
            TextAtlas::with_color_mode(&gpu.device, &gpu.queue, &cache, FORMAT, ColorMode::Web);
        let renderer = TextRenderer::new(&mut atlas, &gpu.device, Default::default(), None);
        let mut viewport = Viewport::new(&gpu.device, &cache);
        viewport.update(&gpu.queue, Resolution { width, height });
        let lay_out = |block: &Block| {
            let mut buffer = Buffer::new(&mut fonts, METRICS);
            buffer.set_size(Some(WIDTH_PX), None);
            buffer.set_text(block.text, &attrs(), Shaping::Advanced, None);
            buffer.shape_until_scroll(&mut fonts, false);
            (buffer, block.corner)
        };
        let blocks = blocks.iter().map(lay_out).collect();
        Self {
            fonts,
            glyphs: SwashCache::new(),
            atlas,
            viewport,
            renderer,
            blocks,
            copies: look.copies(),
        }
    }

    fn quads(&self) -> usize {
        let height = self.viewport.resolution().height;
        self.copies.len()
            * self.blocks.iter().map(|(buffer, _)| visible_glyphs(buffer, height)).sum::<usize>()
    }

    fn prepare(&mut self, gpu: &Gpu) {
        let Self { fonts, glyphs, atlas, viewport, renderer, blocks, copies } = self;
        let areas = blocks.iter().flat_map(|(buffer, [left, top])| {
            copies.iter().map(move |&([x, y], grey)| TextArea {
                buffer,
                left: left + x,
                top: top + y,
                scale: 1.0,
                bounds: TextBounds::default(),
                default_color: Color::rgb(grey, grey, grey),
                custom_glyphs: &[],
            })
        });
        renderer
            .prepare(&gpu.device, &gpu.queue, fonts, atlas, viewport, areas, glyphs)
            .expect("the atlas has room");
    }
}

pub fn emit<'a>(work: &Workload, look: Look, gpu: &'a Gpu) -> Contender<'a> {
    let mut scene = Scene::new(work, &[work.document()], look, TALL_SCREEN, gpu);
    let quads = scene.quads();
    Contender {
        name: NAME,
        quads,
        run: Box::new(move || gpu.submit(|_| timed(|| scene.prepare(gpu)))),
    }
}

pub fn frame<'a>(work: &Workload, look: Look, gpu: &'a Gpu) -> Contender<'a> {
    let mut scene = Scene::new(work, &work.columns(0), look, SCREEN, gpu);
    gpu.submit(|_| scene.prepare(gpu));
    let quads = scene.quads();
    let draw = move |encoder: &mut _| {
        scene
            .renderer
            .render(&scene.atlas, &scene.viewport, &mut gpu.pass(encoder))
            .expect("it is prepared");
    };
    Contender {
        name: NAME,
        quads,
        run: Box::new(move || timed(|| gpu.submit(|encoder| draw(encoder)))),
    }
}

pub fn labels<'a>(work: &Workload, look: Look, gpu: &'a Gpu) -> Contender<'a> {
    let mut scene = Scene::new(work, &[], look, SCREEN, gpu);
    crate::labels::contender(NAME, work, gpu, move |blocks, _| {
        scene.blocks.resize_with(blocks.len(), || (Buffer::new_empty(METRICS), [0.0; 2]));
        for (block, (buffer, corner)) in blocks.iter().zip(&mut scene.blocks) {
            buffer.set_text(block.text, &attrs(), Shaping::Advanced, None);
            buffer.shape_until_scroll(&mut scene.fonts, false);
            *corner = block.corner;
        }
        scene.fonts.shape_run_cache.trim(2);
        scene.prepare(gpu);
        let lines = scene.blocks.iter().flat_map(|(buffer, _)| buffer.layout_runs());
        scene.copies.len() * lines.map(|line| line.glyphs.len()).sum::<usize>()
    })
}
