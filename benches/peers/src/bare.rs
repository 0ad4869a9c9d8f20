//! What one effect quad costs through the modifier pipeline, beside the least it could cost.

use std::hint::black_box;

use glyphfx::{Length, MeshGenerator, Quad, Style, Vertex};

use crate::race::{Contender, timed};
use crate::workload::{Look, SIZE_PX, Workload};
use crate::{Outcome, ours};

pub const QUADS: usize = 30_000;
const SPREAD_PX: f32 = 1.0;

pub fn contenders(work: &Workload) -> Outcome<[Contender<'static>; 2]> {
    let letters = work.prose.chars().filter(char::is_ascii_alphabetic).cycle().take(QUADS);
    // A space after each letter prevents ligatures, so that each letter is one quad.
    let string: String = letters.flat_map(|letter| [letter, ' ']).collect();
    let plain = ours::style(work, Look::Plain)?;
    let shadowed =
        plain.clone().with_effect(ours::hard_shadow().with_spread(Length::Px(SPREAD_PX)));
    let emitter = |style: &Style| {
        ours::laid_out(&string, style).and_then(|(text, layout)| ours::emitter(text, layout))
    };
    let (mut without, mut with) = (emitter(&plain)?, emitter(&shadowed)?);
    let through_dyn = Contender {
        name: ours::NAME,
        quads: with.quads - without.quads,
        run: Box::new(move || (with.run)().saturating_sub((without.run)())),
    };

    let (text, layout) = ours::laid_out(&string, &shadowed)?;
    let mesh = MeshGenerator::new().generate(&layout, &text)?;
    let (faces, shadows) = mesh.quads().split_at(QUADS);
    let (faces, look) = (faces.to_vec(), shadows[0].vertices[0]);
    let (mut quads, mut indices) = (faces.clone(), vec![[0; 6]; QUADS]);
    write_shadows(&faces, look, &mut quads, &mut indices);
    assert_eq!(indices.as_flattened(), &mesh.indices()[..6 * QUADS]);
    assert!(quads.iter().zip(shadows).all(|(bare, ours)| are_alike(bare, ours)));
    let run = move || {
        timed(|| {
            write_shadows(black_box(&faces), look, black_box(&mut quads), black_box(&mut indices))
        })
    };
    Ok([through_dyn, Contender { name: "bare loop", quads: QUADS, run: Box::new(run) }])
}

fn write_shadows(faces: &[Quad], look: Vertex, quads: &mut [Quad], indices: &mut [[u32; 6]]) {
    const OUTWARDS: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    for (face, quad) in faces.iter().zip(quads) {
        for ((source, vertex), outwards) in
            face.vertices.iter().zip(&mut quad.vertices).zip(OUTWARDS)
        {
            *vertex = Vertex {
                position: [0, 1].map(|axis| {
                    source.position[axis]
                        + (outwards[axis] * SPREAD_PX + crate::workload::SHADOW_PX)
                }),
                glyph_position: [0, 1]
                    .map(|axis| source.glyph_position[axis] + outwards[axis] * SPREAD_PX / SIZE_PX),
                glyph: source.glyph,
                ..look
            };
        }
    }
    for (quad, six) in (QUADS as u32..).zip(indices) {
        *six = [0, 1, 2, 2, 3, 0].map(|corner| 4 * quad + corner);
    }
}

/// Equal but for rounding.
fn are_alike(a: &Quad, b: &Quad) -> bool {
    a.vertices.iter().zip(&b.vertices).all(|(a, b)| {
        let numbers = |vertex: &Vertex| vertex.position.into_iter().chain(vertex.glyph_position);
        (a.color, a.glyph, a.shape) == (b.color, b.glyph, b.shape)
            && numbers(a).zip(numbers(b)).all(|(a, b)| (a - b).abs() < 0.01)
    })
}
