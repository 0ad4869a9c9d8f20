//! The CPU's time for a frame of `examples/hud`: moving 2,000 labels, and `prepare_batch`.

#[path = "support/gpu.rs"]
mod gpu;
#[path = "../examples/hud/numbers.rs"]
mod numbers;

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use glyphfx::{Renderer, Target};
use numbers::Numbers;

const SIZE: [u32; 2] = [1920, 1080];

fn hud(criterion: &mut Criterion) {
    let gpu = gpu::Gpu::open();
    let target = Target::new(wgpu::TextureFormat::Rgba16Float).with_samples(4);
    let (mut numbers, mut renderer) =
        (Numbers::new(target), Renderer::new(&gpu.device, target).expect("a target"));
    let mut count = 0;
    let mut frame = |moves: bool| {
        let time = gpu.run(|encoder| {
            if moves {
                count += 1;
                numbers
                    .update(count as f32 / 60.0, SIZE.map(|side| side as f32))
                    .expect("valid text");
            }
            renderer
                .prepare_batch(&mut numbers.batch, encoder, SIZE, [])
                .expect("a frame that fits");
        });
        (time, numbers.batch.statistics())
    };

    let frames: usize =
        std::env::var("HUD_FRAMES").map_or(300, |count| count.parse().expect("a number"));
    for tenth in 1..=10 {
        let (mut times, statistics): (Vec<_>, Vec<_>) =
            (0..frames / 10).map(|_| frame(true)).unzip();
        times.sort();
        println!(
            "after {} frames: median {:?}, {:?}",
            tenth * frames / 10,
            times[times.len() / 2],
            statistics[statistics.len() - 1]
        );
    }
    println!("an unchanged frame uploads {} bytes", frame(false).1.uploaded_bytes);

    let mut group = criterion.benchmark_group("hud");
    group.sample_size(20).sampling_mode(criterion::SamplingMode::Flat);
    group.bench_function("frame", |bencher| {
        bencher.iter_custom(|count| (0..count).map(|_| frame(true).0).sum::<Duration>())
    });
}

criterion_group!(benches, hud);
criterion_main!(benches);
