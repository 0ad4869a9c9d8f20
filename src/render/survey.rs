//! Looks over a layer's quads, to decide whether and how they must be merged.

use std::ops::Range;

use crate::geometry::Rect;
use crate::mesh::Mesh;
use crate::text::Color;

/// Whether drawing the quads over each other gives the same as drawing their union once.
pub(super) fn is_opaque(mesh: &Mesh, indices: Range<u32>) -> bool {
    mesh.numbers_of(indices).all(|number| {
        let vertices = &mesh.quads()[number].vertices;
        let shape = mesh.shapes().get(vertices[0].shape.0 as usize);
        vertices.iter().fold(255, |all, vertex| all & vertex.color.a) == 255
            && shape.is_none_or(|shape| {
                shape.softness == 0.0 && shape.sweep.is_none_or(|sweep| sweep.end_color.a == 255)
            })
            && mesh.pattern_of(number).is_none_or(|(pattern, _)| pattern.is_opaque())
    })
}

#[derive(Clone)]
pub(super) struct Survey {
    pub indices: Range<u32>,
    /// In the layout's pixels.
    pub bounds: Rect,
    /// The colour of everything, if there is only one.
    pub color: Option<Color>,
    /// Whether coverage is summed, which closes the seam between glyphs that just touch. Grown
    /// shapes and copies overlap along their edges, and take the greatest coverage instead.
    pub is_summed: bool,
    /// The size of the first glyph.
    pub px_per_em: f32,
}

impl Survey {
    /// `None` if no quad has any area.
    pub fn of(mesh: &Mesh, indices: Range<u32>) -> Option<Self> {
        let mut numbers = mesh
            .numbers_of(indices.clone())
            .filter(|&number| mesh.quads()[number].has_area())
            .peekable();
        let first = &mesh.quads()[*numbers.peek()?];
        let ([[x, y], _], corner) = (first.em_axes(), first.vertices[0]);
        let (mut min, mut max, mut is_one_color) = (corner.position, corner.position, true);
        let mut is_summed = indices.len() / 6 <= mesh.face_count();
        for number in numbers {
            let vertices = &mesh.quads()[number].vertices;
            for vertex in vertices {
                // `f32::min` tests for NaN, which these do not have.
                min = [0, 1].map(|axis| {
                    if vertex.position[axis] < min[axis] {
                        vertex.position[axis]
                    } else {
                        min[axis]
                    }
                });
                max = [0, 1].map(|axis| {
                    if vertex.position[axis] > max[axis] {
                        vertex.position[axis]
                    } else {
                        max[axis]
                    }
                });
                is_one_color &= vertex.color == corner.color;
            }
            let shape =
                mesh.shapes().get(vertices[0].shape.0 as usize).copied().unwrap_or_default();
            is_summed &= shape.is_plain();
            is_one_color &= mesh.pattern_of(number).is_none()
                && shape.sweep.is_none_or(|sweep| sweep.end_color == corner.color)
                && !(vertices[0].glyph.has_color() && number < mesh.face_count());
        }
        Some(Self {
            indices,
            bounds: Rect { min, max },
            color: is_one_color.then_some(corner.color),
            is_summed,
            px_per_em: x.hypot(y),
        })
    }
}
