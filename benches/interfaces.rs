//! The CPU's time through each interface, for a label and a document in four scripts:
//! `cargo bench --features egui --bench interfaces`.
//!
//! Cold is the first call, with a new font and empty caches. Warm is each later one.

#[path = "support/gpu.rs"]
mod gpu;
#[path = "support/prose.rs"]
mod prose;

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use glyphfx::egui::{Paragraph, install};
use glyphfx::material::{EffectFile, Material};
use glyphfx::solid::{SolidGenerator, SolidOptions};
use glyphfx::{
    Batch, Color, Label, Layout, LayoutContext, LayoutOptions, Length, Mesh, MeshGenerator,
    Outline, Renderer, Shadow, Style, Text,
};
use gpu::Gpu;
use prose::{SCRIPTS, Script};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const SCREEN: [u32; 2] = [1920, 1080];
const OPTIONS: LayoutOptions = LayoutOptions::DEFAULT.with_width(800.0);
/// As far as a solid's vertices go, in CJK.
const SOLID_CHARACTERS: usize = 2000;

struct Case<'a> {
    gpu: &'a Gpu,
    script: &'a Script,
    string: String,
}

/// Does the work once, and says how long it took.
type Call<'a> = Box<dyn FnMut() -> Duration + 'a>;
type Interface = for<'a> fn(&'a Case) -> Call<'a>;

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

#[derive(Default)]
struct Mesher {
    layouts: LayoutContext,
    layout: Layout,
    generator: MeshGenerator,
    mesh: Mesh,
}

impl Mesher {
    fn mesh(&mut self, text: &Text) -> &Mesh {
        self.layouts.layout_into(text, &OPTIONS, &mut self.layout).expect("a valid text");
        self.generator.generate_into(&self.layout, text, &mut self.mesh).expect("a valid text");
        &self.mesh
    }
}

impl Case<'_> {
    fn plain(&self) -> Style {
        Style::new(self.script.open_font()).with_size(16.0)
    }

    fn styled(&self) -> Style {
        let shadow = Shadow::DEFAULT.with_blur(Length::ZERO).with_paint(Color::BLACK);
        self.plain().with_effect(Outline::DEFAULT).with_effect(shadow)
    }

    fn renderer(&self) -> Renderer {
        Renderer::new(&self.gpu.device, FORMAT).expect("a usual target")
    }

    fn immediate_in(&self, style: Style, mut renderer: Renderer) -> Call<'_> {
        let mut mesher = Mesher::default();
        Box::new(move || {
            self.gpu.run(|encoder| {
                let label =
                    Label::new(mesher.mesh(&Text::new(&*self.string, &style))).at(8.0, 20.0);
                renderer.prepare(encoder, SCREEN, [label]).expect("a frame that fits");
            })
        })
    }
}

fn typed<'a>(case: &'a Case) -> Call<'a> {
    let (style, mut mesher) = (case.styled(), Mesher::default());
    Box::new(move || timed(|| mesher.mesh(&Text::new(&*case.string, &style))))
}

/// Every other clause has a colour of its own.
fn markup<'a>(case: &'a Case) -> Call<'a> {
    let clauses = case.string.split_inclusive([',', '.', '،', '।', '，', '。']).enumerate();
    let tagged = |(index, clause): (usize, &str)| match index % 2 {
        0 => format!("<color=gold>{clause}</color>"),
        _ => clause.to_owned(),
    };
    let source = format!(
        "<outline><shadow blur=0 color=black>{}</shadow></outline>",
        String::from_iter(clauses.map(tagged))
    );
    let (style, mut mesher) = (case.plain(), Mesher::default());
    Box::new(move || {
        timed(|| mesher.mesh(&Text::from_markup(&source, &style).expect("valid markup")))
    })
}

fn immediate<'a>(case: &'a Case) -> Call<'a> {
    case.immediate_in(case.styled(), case.renderer())
}

/// Its pipelines are compiled beforehand, as `Renderer::new` compiles the usual one.
fn effect_file<'a>(case: &'a Case) -> Call<'a> {
    let effect = EffectFile::open("examples/effects/dissolve.effect.yaml").expect("a valid effect");
    let (material, mut renderer) =
        (Material::new(&effect).expect("a valid effect"), case.renderer());
    let text = Text::new("x", &Style::default().with_effect(material.clone()));
    case.gpu.run(|encoder| {
        renderer
            .prepare(encoder, SCREEN, [Label::new(Mesher::default().mesh(&text)).at(8.0, 60.0)])
            .expect("one glyph")
    });
    case.immediate_in(case.plain().with_effect(material), renderer)
}

/// It moves in each frame.
fn kept<'a>(case: &'a Case) -> Call<'a> {
    let (style, mut renderer, mut batch, mut id) =
        (case.styled(), case.renderer(), Batch::new(FORMAT), None);
    Box::new(move || {
        case.gpu.run(|encoder| {
            let id = *id.get_or_insert_with(|| {
                let mut mesher = Mesher::default();
                mesher.mesh(&Text::new(&*case.string, &style));
                batch.insert(Label::new(mesher.mesh).at(8.0, 20.0))
            });
            let [x, _] = &mut batch.get_mut(id).expect("a live label").position;
            *x = 17.0 - *x;
            renderer.prepare_batch(&mut batch, encoder, SCREEN, []).expect("a frame that fits");
        })
    })
}

fn egui_widget<'a>(case: &'a Case) -> Call<'a> {
    let Gpu { device, queue } = case.gpu;
    let mut backend = egui_wgpu::Renderer::new(device, FORMAT, Default::default());
    install(device, &mut backend, FORMAT).expect("a usual target");
    let (context, mut paragraph) =
        (egui::Context::default(), Paragraph::new(Text::new(&*case.string, &case.styled())));
    let screen_rect =
        Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(800.0, SCREEN[1] as f32)));
    let input = egui::RawInput { screen_rect, ..Default::default() };
    context.run_ui(input.clone(), |_| {}).textures_delta.clear();
    Box::new(move || {
        case.gpu.run(|encoder| {
            let mut output = context.run_ui(input.clone(), |ui| _ = ui.add(&mut paragraph));
            output.textures_delta.clear();
            let screen =
                egui_wgpu::ScreenDescriptor { size_in_pixels: SCREEN, pixels_per_point: 1.0 };
            backend.update_buffers(
                device,
                queue,
                encoder,
                &context.tessellate(output.shapes, 1.0),
                &screen,
            );
        })
    })
}

fn solid<'a>(case: &'a Case) -> Call<'a> {
    let text =
        Text::new(String::from_iter(case.string.chars().take(SOLID_CHARACTERS)), &case.plain());
    let (mut mesher, mut generator) = (Mesher::default(), SolidGenerator::new());
    Box::new(move || {
        timed(|| {
            generator.generate(mesher.mesh(&text), &SolidOptions::DEFAULT).expect("a valid text")
        })
    })
}

/// From starting the process to a written PNG file, with the GPU's work. It is always cold.
fn command<'a>(case: &'a Case) -> Call<'a> {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, format!("<outline>{}</outline>", case.string)).expect("a temporary file");
    Box::new(move || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_glyphfx"));
        command.args(
            "render --markup --size 16 --width 800 --canvas 800x1080 --origin 0,20 -o - --font"
                .split(' '),
        );
        command.arg(case.script.font).arg("--file").arg(file.path()).stdout(Stdio::null());
        timed(|| assert!(command.status().expect("the command").success()))
    })
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(300))
        .sample_size(10)
        .configure_from_args();
    let interfaces: [(&str, Interface); 8] = [
        ("typed", typed),
        ("markup", markup),
        ("immediate", immediate),
        ("kept", kept),
        ("egui", egui_widget),
        ("effect-file", effect_file),
        ("solid", solid),
        ("command", command),
    ];
    let gpu = Gpu::open();
    for (name, interface) in interfaces {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat);
        for (script, length) in SCRIPTS.iter().flat_map(|script| [(script, 10), (script, 100_000)])
        {
            let (case, mut warm) =
                (&Case { gpu: &gpu, script, string: script.prose(length) }, None);
            // Setting up takes far longer than a label, so one cold call stands for all of a sample's.
            group.bench_function(format!("{}/{length}/cold", script.name), |bencher| {
                bencher.iter_custom(|count| interface(case)().mul_f64(count as f64))
            });
            if name != "command" {
                group.bench_function(format!("{}/{length}/warm", script.name), |bencher| {
                    let call = warm.get_or_insert_with(|| interface(case));
                    bencher.iter_custom(|count| (0..count).map(|_| call()).sum())
                });
            }
        }
    }
    criterion.final_summary();
}
