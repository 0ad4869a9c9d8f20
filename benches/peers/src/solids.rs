//! Glyphs to extruded triangles, from a parsed font and with nothing kept from an earlier run.

use std::collections::HashMap;

use glyphfx::solid::{SolidGenerator, SolidOptions};
use glyphfx::{LayoutContext, LayoutOptions, MeshGenerator, Text};

use crate::race::{Contender, Unit, timed};
use crate::workload::{Look, Workload};
use crate::{Outcome, ours};

const DEPTH_EM: f32 = 0.2;
const TEXT_CHARS: usize = 1000;

pub fn contenders<'a>(row: &str, work: &'a Workload) -> Outcome<(Unit, Vec<Contender<'a>>)> {
    let string: String = if row == "solid-glyphs" {
        ('!'..='~').flat_map(|letter| [letter, ' ']).collect()
    } else {
        work.chars(0..TEXT_CHARS).into()
    };
    let letters: Vec<char> = string.chars().filter(|letter| !letter.is_whitespace()).collect();
    let unit = Unit::NsPer("glyph", letters.len());
    let style = ours::style(work, Look::Plain)?;
    let (text, options) =
        (Text::new(string, &style), SolidOptions::DEFAULT.with_depth(DEPTH_EM * style.size));
    let mesh = MeshGenerator::new()
        .generate(&LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT)?, &text)?;
    let our_way = move || {
        SolidGenerator::new().generate(&mesh, &options).expect("a valid text").indices().len() / 3
    };

    let font = fontmesh::parse_font(&work.font)?;
    let their_way = move |subdivisions| with_fontmesh(&font, &letters, subdivisions);
    // As many triangles as it can have without having more than ours.
    let quads = our_way();
    let subdivisions =
        (1..=u8::MAX).take_while(|&count| their_way(count) <= quads).last().unwrap_or(1);
    let peer = Contender {
        name: "fontmesh",
        quads: their_way(subdivisions),
        run: Box::new(move || timed(|| their_way(subdivisions))),
    };
    Ok((
        unit,
        vec![Contender { name: ours::NAME, quads, run: Box::new(move || timed(&our_way)) }, peer],
    ))
}

/// It makes single glyphs, so this joins them as its users would, and makes each only once.
fn with_fontmesh(font: &fontmesh::FontRef, letters: &[char], subdivisions: u8) -> usize {
    let (mut glyphs, mut all, mut pen) = (HashMap::new(), fontmesh::Mesh3D::new(), 0.0);
    for &letter in letters {
        let (glyph, advance) = glyphs.entry(letter).or_insert_with(|| {
            let id = fontmesh::glyph_id(font, letter).unwrap_or_default();
            let glyph =
                fontmesh::glyph_to_mesh_3d(font, id, DEPTH_EM, subdivisions).unwrap_or_default();
            (glyph, fontmesh::advance(font, id).unwrap_or_default())
        });
        all.indices.extend(glyph.indices.iter().map(|index| index + all.vertices.len() as u32));
        all.vertices.extend(glyph.vertices.iter().map(|at| at.with_x(at.x + pen)));
        all.normals.extend_from_slice(&glyph.normals);
        pen += *advance;
    }
    std::hint::black_box(all).indices.len() / 3
}
