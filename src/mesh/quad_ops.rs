//! The writes that modifiers share, for use in
//! [`EffectModifier::on_emit_quad`](super::EffectModifier::on_emit_quad).

use super::{Quad, ShapeHandle};
use crate::text::Color;

/// Paints the quad in one colour.
#[inline]
pub fn solid(quad: &mut Quad, color: Color) {
    gradient(quad, |_| color);
}

/// Paints each corner with the colour for its position, in the layout's pixels.
#[inline]
pub fn gradient(quad: &mut Quad, mut color_at: impl FnMut([f32; 2]) -> Color) {
    for vertex in &mut quad.vertices {
        vertex.color = color_at(vertex.position);
    }
}

/// Moves the quad and its glyph by some pixels.
#[inline]
pub fn offset(quad: &mut Quad, [x, y]: [f32; 2]) {
    for vertex in &mut quad.vertices {
        vertex.position = [vertex.position[0] + x, vertex.position[1] + y];
    }
}

/// Moves each side of the quad outwards by `em`, and leaves the glyph within it as it is.
#[inline]
pub fn expand(quad: &mut Quad, em: f32) {
    expand_sides(quad, [em; 4]);
}

/// Makes a copy of a face show `shape`, and expands it to hold that shape.
#[inline]
pub fn reshape(quad: &mut Quad, shape: ShapeHandle) {
    expand_sides(quad, shape.margins);
    for vertex in &mut quad.vertices {
        vertex.shape = shape.id;
    }
}

#[inline]
fn expand_sides(quad: &mut Quad, [left, top, right, bottom]: [f32; 4]) {
    let [along_x, along_y] = quad.em_steps();
    let moves = [[-left, -top], [right, -top], [right, bottom], [-left, bottom]];
    for (vertex, [x, y]) in quad.vertices.iter_mut().zip(moves) {
        let change: [f32; 4] = std::array::from_fn(|lane| along_x[lane] * x + along_y[lane] * y);
        vertex.position = [vertex.position[0] + change[0], vertex.position[1] + change[1]];
        vertex.glyph_position =
            [vertex.glyph_position[0] + change[2], vertex.glyph_position[1] + change[3]];
    }
}
