//! How time and memory grow with a job, from its strings to a drawn frame with empty caches:
//! `cargo bench --bench growth`.

#[path = "support/gpu.rs"]
mod gpu;
#[path = "../examples/host/passes.rs"]
mod passes;
#[path = "support/prose.rs"]
mod prose;

use std::time::{Duration, Instant};

use glyphfx::{
    Color, Extrude, Glow, Label, LayoutContext, LayoutOptions, Length, MeshGenerator, Outline,
    Renderer, Style, Text,
};
use gpu::Gpu;
use prose::{SCRIPTS, Script};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const SCREEN: [u32; 2] = [1920, 1080];
const RUNS: usize = 7;

/// The texts of a job at some factor, and where each lies.
type Job = fn(usize) -> Vec<(Text, [f32; 2])>;

fn script(name: &str) -> &'static Script {
    SCRIPTS.iter().find(|script| script.name == name).expect("a known script")
}

fn outlined(name: &str, size: f32) -> Style {
    Style::new(script(name).open_font()).with_size(size).with_effect(Outline::DEFAULT)
}

fn title(style: impl Fn(Style) -> Style) -> Vec<(Text, [f32; 2])> {
    let plain = Style::new(script("latin").open_font()).with_size(64.0);
    vec![(Text::new("The quick brown fox", &style(plain)), [500.0; 2])]
}

const JOBS: [(&str, Job); 6] = [
    ("Characters, from 10,000", |factor| {
        vec![(
            Text::new(script("latin").prose(10_000 * factor), &outlined("latin", 16.0)),
            [0.0, 16.0],
        )]
    }),
    ("Labels, from 200", |factor| {
        let (style, mut random) = (outlined("latin", 16.0), fastrand::Rng::with_seed(1));
        let label = |_| {
            (
                Text::new(random.u32(..1_000_000).to_string(), &style),
                SCREEN.map(|side| random.u32(..side) as f32),
            )
        };
        (0..200 * factor).map(label).collect()
    }),
    ("Distinct glyphs, from 100", |factor| {
        vec![(
            Text::new(
                String::from_iter(('\u{4E00}'..).step_by(200 / factor).take(100 * factor)),
                &outlined("cjk", 11.0),
            ),
            [0.0, 16.0],
        )]
    }),
    ("Outline width, from 1 px", |factor| {
        title(|style| style.with_effect(Outline::new(Length::Px(factor as f32), Color::BLACK)))
    }),
    ("Glow radius, from 2 px", |factor| {
        title(|style| style.with_effect(Glow::new(Length::Px(2.0 * factor as f32), Color::WHITE)))
    }),
    ("Extrude depth, from 3 px", |factor| {
        let depth = Length::Px(3.0 * factor as f32);
        title(|style| style.with_effect(Extrude::DEFAULT.with_offset(depth, depth)))
    }),
];

/// The CPU's time, the GPU's time, the heap's peak, and the bytes of glyph data and scratch.
fn measure(gpu: &Gpu, texts: &[(Text, [f32; 2])]) -> (Duration, Duration, u64, usize) {
    let view = passes::attachment(&gpu.device, SCREEN, FORMAT.into());
    let mut renderer = Renderer::new(&gpu.device, FORMAT).expect("a usual target");
    let (mut layouts, mut generator) = (LayoutContext::new(), MeshGenerator::new());
    let mut mesh_of = |(text, _): &(Text, _)| {
        let layout =
            layouts.layout(text, &LayoutOptions::DEFAULT.with_width(1900.0)).expect("a valid text");
        generator.generate(&layout, text).expect("a valid text")
    };
    let (mut meshes, mut cpu) = (Vec::new(), Duration::ZERO);
    let mut frame = |encoder: &mut wgpu::CommandEncoder| {
        if meshes.is_empty() {
            meshes.extend(texts.iter().map(&mut mesh_of));
        }
        let labels = meshes.iter().zip(texts).map(|(mesh, &(_, [x, y]))| Label::new(mesh).at(x, y));
        renderer.prepare(encoder, SCREEN, labels).expect("a frame that fits");
        renderer.render(&mut passes::begin_pass(encoder, &view, None, [0.0; 3]));
    };
    let heap = allocation_counter::measure(|| cpu = gpu.run(&mut frame)).bytes_max;
    // A software driver compiles its shaders during the first frame.
    let start = Instant::now();
    let recording = gpu.run(&mut frame);
    let (drawing, statistics) = (start.elapsed() - recording, renderer.statistics());
    (cpu, drawing, heap, statistics.atlas_bytes + statistics.scratch_bytes)
}

fn main() {
    let gpu = Gpu::open();
    println!("| Job | CPU, ms | GPU, ms | Heap, MB | Textures, MB |\n|---|---|---|---|---|");
    for (name, job) in JOBS {
        let runs = [1, 10, 100].map(|factor| {
            [(); RUNS].map(|()| {
                let (cpu, drawing, heap, textures) = measure(&gpu, &job(factor));
                [
                    cpu.as_secs_f64() * 1e3,
                    drawing.as_secs_f64() * 1e3,
                    heap as f64 / 1e6,
                    textures as f64 / 1e6,
                ]
            })
        });
        let medians = |column: usize| {
            runs.map(|mut runs| {
                runs.sort_by(|a, b| a[column].total_cmp(&b[column]));
                format!("{:.1}", runs[RUNS / 2][column])
            })
        };
        println!(
            "| {name} | {} |",
            [0, 1, 2, 3].map(|column| medians(column).join(" / ")).join(" | ")
        );
    }
}
