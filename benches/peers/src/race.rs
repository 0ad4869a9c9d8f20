//! Runs contenders in turns, so that a noisy moment hits them alike, and prints their medians.

use std::time::{Duration, Instant};

const ROUNDS: usize = 15;
/// A turn's first run refills the processor's caches, and is not counted.
const RUNS_PER_TURN: usize = 4;

pub struct Contender<'a> {
    pub name: &'static str,
    /// The glyphs, quads or triangles that one run makes or draws.
    pub quads: usize,
    /// Does the work once, and returns how long the part that counts took.
    pub run: Box<dyn FnMut() -> Duration + 'a>,
}

pub enum Unit {
    Ms,
    /// Nanoseconds for each of so many things.
    NsPer(&'static str, usize),
}

pub fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed()
}

pub fn run(row: &str, unit: Unit, mut contenders: Vec<Contender>) {
    let mut samples = vec![Vec::new(); contenders.len()];
    for _ in 0..ROUNDS {
        for (contender, samples) in contenders.iter_mut().zip(&mut samples) {
            (contender.run)();
            samples.extend((0..RUNS_PER_TURN).map(|_| (contender.run)()));
        }
    }
    let (unit, per_second) = match unit {
        Unit::Ms => ("ms".to_owned(), 1e3),
        Unit::NsPer(thing, count) => (format!("ns/{thing}"), 1e9 / count as f64),
    };
    let mut medians = Vec::new();
    for (Contender { name, quads, .. }, samples) in contenders.iter().zip(&mut samples) {
        samples.sort_unstable();
        let median = samples[samples.len() / 2].as_secs_f64() * per_second;
        eprintln!("  {row}: {name} {median:.3} {unit}, {quads} glyphs, quads or triangles");
        medians.push((name, median));
    }
    let ours = medians[0].1;
    if let Some((peer, best)) = medians[1..].iter().min_by(|a, b| a.1.total_cmp(&b.1)) {
        println!("{row}\t{ours:.3}\t{peer}\t{best:.3}\t{:.2}", best / ours);
    }
}
