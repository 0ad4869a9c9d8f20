use epaint::text::{FontData, FontDefinitions, Fonts};
use epaint::{Color32, FontFamily, FontId, Mesh, TessellationOptions, Tessellator, TextShape};

use crate::race::{Contender, timed};
use crate::workload::{FAMILY, Look, SIZE_PX, WIDTH_PX, Workload};

fn fonts(work: &Workload) -> Fonts {
    let mut definitions = FontDefinitions::empty();
    definitions.font_data.insert(FAMILY.into(), FontData::from_owned(work.font.clone()).into());
    definitions.families.insert(FontFamily::Proportional, vec![FAMILY.into()]);
    Fonts::new(Default::default(), definitions)
}

pub fn emit(work: &Workload, look: Look) -> Contender<'static> {
    let (mut fonts, text) = (fonts(work), work.document().text.to_owned());
    let galley = fonts.with_pixels_per_point(1.0).layout(
        text,
        FontId::proportional(SIZE_PX),
        Color32::WHITE,
        WIDTH_PX,
    );
    let shapes: Vec<_> = (look.copies().into_iter())
        .map(|(offset, grey)| TextShape {
            override_text_color: (grey != 255).then_some(Color32::from_gray(grey)),
            ..TextShape::new(offset.into(), galley.clone(), Color32::WHITE)
        })
        .collect();
    let options = TessellationOptions { coarse_tessellation_culling: false, ..Default::default() };
    let mut tessellator =
        Tessellator::new(1.0, options, fonts.texture_atlas().resolution(), Vec::new());
    let mut mesh = Mesh::default();
    let mut emit = move || {
        // `Mesh::clear` would free the vertices' memory.
        mesh.vertices.clear();
        mesh.indices.clear();
        shapes.iter().for_each(|shape| tessellator.tessellate_text(shape, &mut mesh));
        mesh.vertices.len() / 4
    };
    Contender { name: "epaint", quads: emit(), run: Box::new(move || timed(&mut emit)) }
}
