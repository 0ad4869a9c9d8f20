//! Names and damage numbers that are new in each frame.

use std::time::Duration;

use crate::gpu::{Gpu, SCREEN};
use crate::race::Contender;
use crate::workload::{Block, Workload};

const COUNT: usize = 1000;
/// Lengths run evenly from 4 to 12.
pub const CHARS: usize = 8 * COUNT - 4;

/// `frame` takes the strings to uploaded buffers, and returns how many quads it made.
pub fn contender<'a>(
    name: &'static str,
    work: &Workload,
    gpu: &'a Gpu,
    mut frame: impl FnMut(&[Block], &mut wgpu::CommandEncoder) -> usize + 'a,
) -> Contender<'a> {
    let letters: Vec<u8> = work.prose.bytes().filter(u8::is_ascii_lowercase).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut run = move || -> (Duration, usize) {
        // A name is two scraps of the prose, so it has English's pairs of letters but is seldom seen twice.
        let string = |index: usize| {
            let length = 4 + index % 9;
            if index.is_multiple_of(2) {
                return (0..length).map(|_| random.digit(10)).collect();
            }
            let scraps = [length / 2, length - length / 2]
                .map(|length| &letters[random.usize(..letters.len() - length)..][..length]);
            let mut name = scraps.concat();
            name[0].make_ascii_uppercase();
            String::from_utf8_lossy(&name).into_owned()
        };
        let strings: Vec<String> = (0..COUNT).map(string).collect();
        let corner = |index: u32| {
            [index * 131 % (SCREEN[0] - 160), 20 + index * 37 % (SCREEN[1] - 60)]
                .map(|px| px as f32)
        };
        let blocks: Vec<_> = (0..)
            .zip(&strings)
            .map(|(index, text)| Block { text, corner: corner(index) })
            .collect();
        gpu.submit(|encoder| {
            let start = std::time::Instant::now();
            let quads = frame(&blocks, encoder);
            (start.elapsed(), quads)
        })
    };
    Contender { name, quads: run().1, run: Box::new(move || run().0) }
}
