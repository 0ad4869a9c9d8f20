use bytemuck::{Pod, Zeroable};

use super::ShapeId;
use crate::font::GlyphSlot;
use crate::layout::Ink;
use crate::text::Color;

/// One corner of a [`Quad`]: 28 bytes with no padding.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In the layout's pixels.
    pub position: [f32; 2],
    /// The same point in em, from the glyph's origin, y down.
    pub glyph_position: [f32; 2],
    /// Which glyph the quad shows. The same at all four corners.
    pub glyph: GlyphSlot,
    /// Interpolated across the quad.
    pub color: Color,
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
    pub(super) fn face(ink: &Ink, color: Color, shape: ShapeId) -> Self {
        let [near, far] = [0, 2].map(|x| [ink.px[x], ink.px[x + 1], ink.em[x], ink.em[x + 1]]);
        let vertex = |[x, _, u, _]: [f32; 4], [_, y, _, v]: [f32; 4]| Vertex {
            position: [x, y],
            glyph_position: [u, v],
            glyph: ink.slot,
            color,
            shape,
        };
        Self {
            vertices: [vertex(near, near), vertex(far, near), vertex(far, far), vertex(near, far)],
        }
    }

    /// Whether it is finite, and not hidden by a motion.
    #[inline]
    pub(crate) fn has_area(&self) -> bool {
        let positions = self.vertices.map(|vertex| vertex.position);
        positions[0] != positions[2] && positions.as_flattened().iter().sum::<f32>().is_finite()
    }

    /// How `position` changes over one em along the glyph's x, and along its y.
    #[inline]
    pub(crate) fn em_axes(&self) -> [[f32; 2]; 2] {
        let [origin, right, _, below] = &self.vertices;
        let axis = |end: &Vertex, along: usize| {
            let em = end.glyph_position[along] - origin.glyph_position[along];
            [0, 1].map(|part| (end.position[part] - origin.position[part]) / em)
        };
        [axis(right, 0), axis(below, 1)]
    }

    /// Whether it maps a box of glyph space to a parallelogram with no corner sharper than 45 degrees.
    #[cfg(feature = "engine")]
    pub(crate) fn is_regular(&self) -> bool {
        let [[left, top], b, [right, bottom], d] =
            self.vertices.map(|vertex| vertex.glyph_position);
        let is_box = [b, d] == [[right, top], [left, bottom]]
            && ((right - left) * (bottom - top)).is_normal();
        let [origin, b, c, d] =
            self.vertices.map(|vertex| lyon::math::Point::from(vertex.position));
        let (across, down) = (b - origin, d - origin);
        is_box
            && (c - d - across).square_length()
                <= 1e-4 * across.square_length().min(down.square_length())
            && across.dot(down).abs() < across.cross(down).abs()
    }

    /// [`em_axes`](Self::em_axes) to this many significant bits. They are measured from rounded corners, so equal ones
    /// differ in the rest.
    #[cfg(feature = "engine")]
    #[inline]
    pub(crate) fn rounded_axes(&self, bits: u32) -> [[f32; 2]; 2] {
        let step = 1 << (f32::MANTISSA_DIGITS - bits);
        let round = |part: f32| f32::from_bits(part.to_bits().wrapping_add(step / 2) & !(step - 1));
        self.em_axes().map(|axis| axis.map(round))
    }
}

/// Appends the two triangles of each quad in `quads`.
#[inline]
pub(crate) fn push_triangles(indices: &mut Vec<[u32; 6]>, quads: std::ops::Range<u32>) {
    indices.extend(quads.map(|quad| [0, 1, 2, 2, 3, 0].map(|corner| 4 * quad + corner)));
}
