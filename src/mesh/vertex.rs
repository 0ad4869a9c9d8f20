use bytemuck::{Pod, Zeroable};

use super::ShapeId;
use crate::font::GlyphId;
use crate::layout::Ink;
use crate::text::Color;

/// Names a glyph without saying where an atlas keeps it, so a mesh outlives any atlas change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct GlyphSlot {
    /// The glyph's number within its font.
    pub id: GlyphId,
    /// An index into [`Mesh::fonts`](super::Mesh::fonts).
    pub font: u16,
}

/// One corner of a [`Quad`]: 28 bytes with no padding.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In the layout's pixels.
    pub position: [f32; 2],
    /// The same point in em, from the glyph's origin, y down.
    pub glyph_position: [f32; 2],
    /// Interpolated across the quad.
    pub color: Color,
    /// Which glyph the quad shows. The same at all four corners.
    pub glyph: GlyphSlot,
    /// What the quad makes of the glyph's outline. The same at all four corners.
    pub shape: ShapeId,
}

/// A glyph's face, or a duplicate of one.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct Quad {
    /// Clockwise from the glyph's top-left corner.
    pub vertices: [Vertex; 4],
}

impl Quad {
    #[inline]
    pub(super) fn face(ink: &Ink, color: Color) -> Self {
        let (positions, glyph_positions) = (ink.bounds.corners(), ink.glyph_bounds.corners());
        let glyph = GlyphSlot { id: ink.id, font: ink.font };
        let vertex = |corner: usize| Vertex {
            position: positions[corner],
            glyph_position: glyph_positions[corner],
            color,
            glyph,
            shape: ShapeId::GLYPH,
        };
        Self { vertices: [vertex(0), vertex(1), vertex(2), vertex(3)] }
    }

    /// How `position` and `glyph_position` change over one em along the glyph's x, and its y.
    #[inline]
    pub(crate) fn em_steps(&self) -> [[f32; 4]; 2] {
        let lanes = |corner: usize| {
            let Vertex { position: [x, y], glyph_position: [u, v], .. } = self.vertices[corner];
            [x, y, u, v]
        };
        let step = |corner: usize, unit_lane: usize| {
            let (from, to) = (lanes(0), lanes(corner));
            let span: [f32; 4] = std::array::from_fn(|lane| to[lane] - from[lane]);
            span.map(|change| change / span[unit_lane])
        };
        [step(1, 2), step(3, 3)]
    }
}

/// Appends the two triangles of each quad in `quads`.
#[inline]
pub(crate) fn push_triangles(indices: &mut Vec<[u32; 6]>, quads: std::ops::Range<u32>) {
    indices.extend(quads.map(|quad| [0, 1, 2, 2, 3, 0].map(|corner| 4 * quad + corner)));
}
