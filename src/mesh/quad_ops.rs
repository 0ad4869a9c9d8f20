//! The writes that modifiers share, for use in
//! [`EffectModifier::on_emit_quad`](super::EffectModifier::on_emit_quad).

use super::{Quad, ShapeHandle};
use crate::geometry::Rect;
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
    let [[ax, ay], [bx, by]] = quad.em_axes();
    let outwards = Rect { min: [-em; 2], max: [em; 2] }.corners();
    move_corners(quad, outwards.map(|[u, v]| [ax * u + bx * v, ay * u + by * v, u, v]));
}

/// Makes a copy of a face show `shape`, and expands it to hold that shape. Call it before any
/// write that scales or turns the quad.
#[inline]
pub fn reshape(quad: &mut Quad, shape: ShapeHandle) {
    move_corners(quad, shape.corner_moves);
    for vertex in &mut quad.vertices {
        vertex.shape = shape.id;
    }
}

#[inline]
fn move_corners(quad: &mut Quad, moves: [[f32; 4]; 4]) {
    for (vertex, [x, y, u, v]) in quad.vertices.iter_mut().zip(moves) {
        vertex.position = [vertex.position[0] + x, vertex.position[1] + y];
        vertex.glyph_position = [vertex.glyph_position[0] + u, vertex.glyph_position[1] + v];
    }
}
