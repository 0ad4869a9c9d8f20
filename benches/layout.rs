//! Layout with warm caches, and what can be done with it afterwards: `cargo bench --bench layout`.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, Throughput};
use glyphfx::{Layout, LayoutContext, LayoutOptions, Style, Text};

const SAMPLES: [(&str, &str); 3] = [
    ("latin", "Grumpy wizards make toxic brew, for the evil queen and jack. "),
    ("arabic", "ذهب الولد إلى المدرسة في الصباح، وعاد إلى بيته مساء. "),
    ("mixed", "Open ملف 12 (שלום) and save it. "),
];

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(700))
        .sample_size(15)
        .configure_from_args();
    let (style, options) =
        (Style::default().with_size(16.0), LayoutOptions::DEFAULT.with_width(800.0));
    for (name, sample) in SAMPLES {
        let mut group = criterion.benchmark_group(name);
        for length in [10, 100_000] {
            let text = Text::new(sample.chars().cycle().take(length).collect::<String>(), &style);
            let (mut context, mut layout) = (LayoutContext::new(), Layout::default());
            context.layout_into(&text, &options, &mut layout).expect("a layout");
            group.throughput(Throughput::Elements(length as u64));
            let mut bench = |task: &str, work: &mut dyn FnMut(&mut Layout)| {
                group.bench_function(BenchmarkId::new(task, length), |bencher| {
                    bencher.iter(|| work(&mut layout))
                });
            };
            bench("layout", &mut |layout| {
                context.layout_into(&text, &options, layout).expect("a layout")
            });
            bench("rewrap", &mut |layout| layout.rewrap(&options).expect("a layout"));
            bench("content widths", &mut |layout| {
                _ = std::hint::black_box(layout.content_widths())
            });
            bench("hit test", &mut |layout| {
                _ = std::hint::black_box(layout.hit_test([40.0, 900.0]))
            });
        }
    }
    criterion.final_summary();
}
