//! Mesh emission from a finished layout into a warm mesh: `cargo bench --bench emit`.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, Throughput};
use glyphfx::{
    Color, EffectModifier, Extrude, GlyphContext, LayoutContext, LayoutOptions, Length,
    MeshGenerator, Outline, Quad, Shadow, Style, Text, quad_ops,
};

const PROSE: &str = "Grumpy wizards make toxic brew for the evil queen and jack. ";

/// A user's modifier that decides glyph by glyph.
struct Echo;

impl EffectModifier for Echo {
    fn on_glyph_effect(&mut self, glyph: &mut GlyphContext) {
        self.enqueue_duplicate(glyph, glyph.source(), 0);
    }

    fn on_emit_quad(&mut self, _source: &Quad, dest: &mut Quad, _payload: u32) {
        quad_ops::offset(dest, [2.0, 2.0]);
        quad_ops::solid(dest, Color::BLACK);
    }
}

/// Prose of `glyphs` inked glyphs, whose words take the styles in turn.
fn prose(glyphs: usize, styles: &[Style]) -> Text {
    let mut inked = 0;
    let within_count = |character: &char| {
        inked += usize::from(*character != ' ');
        inked <= glyphs
    };
    let string: String = PROSE.chars().cycle().take_while(within_count).collect();
    if let [only] = styles {
        return Text::new(string, only);
    }
    let words = string.split_inclusive(' ').zip(styles.iter().cycle());
    words.fold(Text::new("", &styles[0]), |text, (word, style)| text.with_span(word, style))
}

fn bench(criterion: &mut Criterion, name: &str, styles: &[Style], mut generator: MeshGenerator) {
    let mut group = criterion.benchmark_group(name);
    let prepare = |glyphs, generator: &mut MeshGenerator| {
        let text = prose(glyphs, styles);
        let layout = LayoutContext::new()
            .layout(&text, &LayoutOptions::DEFAULT.with_width(800.0))
            .expect("a layout");
        let mesh = generator.generate(&layout, &text).expect("a mesh");
        (text, layout, mesh)
    };
    let quads_per_glyph = prepare(1, &mut generator).2.quads().len();
    for quads in [100, 10_000, 1_000_000] {
        let (text, layout, mut mesh) = prepare(quads / quads_per_glyph, &mut generator);
        group.throughput(Throughput::Elements(mesh.quads().len() as u64));
        group.bench_function(BenchmarkId::from_parameter(quads), |bencher| {
            bencher.iter(|| generator.generate_into(&layout, &text, black_box(&mut mesh)));
        });
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20)
        .configure_from_args();
    let plain = Style::default().with_size(16.0);
    let outlined = plain.clone().with_effect(Outline::DEFAULT);
    let thinner = |style: Style, em| style.with_effect(Outline::new(Length::Em(em), Color::WHITE));
    let cases = [
        ("plain", vec![plain.clone()]),
        ("outline", vec![outlined.clone()]),
        ("shadow", vec![plain.clone().with_effect(Shadow::DEFAULT)]),
        ("extrude", vec![plain.clone().with_effect(Extrude::DEFAULT)]),
        ("outline+shadow", vec![outlined.clone().with_effect(Shadow::DEFAULT)]),
        (
            "outline+shadow+extrude",
            vec![outlined.clone().with_effect(Shadow::DEFAULT).with_effect(Extrude::DEFAULT)],
        ),
        ("four outlines", vec![[0.08, 0.05, 0.02].into_iter().fold(outlined.clone(), thinner)]),
        ("outline, a span per word", vec![outlined.clone(), outlined.with_color(Color::BLACK)]),
    ];
    for (name, styles) in cases {
        bench(&mut criterion, name, &styles, MeshGenerator::new());
    }
    let mut custom = MeshGenerator::new();
    custom.add(Echo);
    bench(&mut criterion, "custom", &[plain], custom);
    criterion.final_summary();
}
