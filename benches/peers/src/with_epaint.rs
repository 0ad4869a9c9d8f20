use std::sync::Arc;

use epaint::text::{FontData, FontDefinitions, Fonts};
use epaint::{
    Color32, FontFamily, FontId, Galley, Mesh, TessellationOptions, Tessellator, TextShape,
};

use crate::gpu::Gpu;
use crate::race::{Contender, timed};
use crate::workload::{FAMILY, Look, SIZE_PX, WIDTH_PX, Workload};

fn fonts(work: &Workload) -> Fonts {
    let mut definitions = FontDefinitions::empty();
    definitions.font_data.insert(FAMILY.into(), FontData::from_owned(work.font.clone()).into());
    definitions.families.insert(FontFamily::Proportional, vec![FAMILY.into()]);
    Fonts::new(Default::default(), definitions)
}

fn shapes(
    galley: &Arc<Galley>,
    [left, top]: [f32; 2],
    copies: &[([f32; 2], u8)],
) -> impl Iterator<Item = TextShape> {
    copies.iter().map(move |&([x, y], grey)| TextShape {
        override_text_color: (grey != 255).then_some(Color32::from_gray(grey)),
        ..TextShape::new([left + x, top + y].into(), galley.clone(), Color32::WHITE)
    })
}

fn tessellator(fonts: &Fonts) -> Tessellator {
    let options = TessellationOptions { coarse_tessellation_culling: false, ..Default::default() };
    Tessellator::new(1.0, options, fonts.texture_atlas().resolution(), Vec::new())
}

pub fn labels<'a>(work: &Workload, look: Look, gpu: &'a Gpu) -> Contender<'a> {
    let (mut fonts, copies, mut mesh) = (fonts(work), look.copies(), Mesh::default());
    let usage =
        wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::INDEX;
    let descriptor =
        wgpu::BufferDescriptor { label: None, size: 1 << 23, usage, mapped_at_creation: false };
    let [vertices, indices] = [(); 2].map(|()| gpu.device.create_buffer(&descriptor));
    crate::labels::contender("epaint", work, gpu, move |blocks, _| {
        fonts.begin_pass(Default::default(), Default::default());
        let mut tessellator = tessellator(&fonts);
        mesh.vertices.clear();
        mesh.indices.clear();
        for block in blocks {
            let galley = fonts.with_pixels_per_point(1.0).layout_no_wrap(
                block.text.into(),
                FontId::proportional(SIZE_PX),
                Color32::WHITE,
            );
            shapes(&galley, block.corner, &copies)
                .for_each(|shape| tessellator.tessellate_text(&shape, &mut mesh));
        }
        gpu.queue.write_buffer(&vertices, 0, bytemuck::cast_slice(&mesh.vertices));
        gpu.queue.write_buffer(&indices, 0, bytemuck::cast_slice(&mesh.indices));
        mesh.vertices.len() / 4
    })
}

pub fn emit(work: &Workload, look: Look) -> Contender<'static> {
    let (mut fonts, text) = (fonts(work), work.document().text.to_owned());
    let galley = fonts.with_pixels_per_point(1.0).layout(
        text,
        FontId::proportional(SIZE_PX),
        Color32::WHITE,
        WIDTH_PX,
    );
    let (shapes, mut tessellator) =
        (Vec::from_iter(shapes(&galley, [0.0; 2], &look.copies())), tessellator(&fonts));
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
