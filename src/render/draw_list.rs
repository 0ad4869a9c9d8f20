//! Quads in draw order, as the GPU gets them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::flags::{FROM_GROUP, FROM_SHEET};
use crate::geometry::Rect;
use crate::text::Color;

/// A draw costs more than a larger shader would, beyond this many.
const MAX_DRAWS: usize = 8;

/// A mesh's vertex, with its glyph and shape resolved to a brush's address.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct DrawVertex {
    pub position: [f32; 2],
    pub glyph_position: [f32; 2],
    pub color: Color,
    pub brush: u32,
}

impl DrawVertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
        wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Uint32];
}

#[derive(Default)]
pub(super) struct DrawList {
    pub quads: Vec<[DrawVertex; 4]>,
    /// The flags of each draw, and the quad at which it ends.
    draws: Vec<(u32, usize)>,
    is_one_draw: bool,
}

impl DrawList {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.draws.clear();
        self.is_one_draw = false;
    }

    /// Adds a rectangle whose glyph space is its position.
    pub fn push_rect(&mut self, rect: Rect, color: Color, brush: u32, flags: u32) {
        self.quads.push(rect.corners().map(|at| DrawVertex {
            position: at,
            glyph_position: at,
            color,
            brush,
        }));
        self.finish(flags);
    }

    /// States the flags of the quads added since the last call. Glyphs get other draws than merged
    /// layers do, so that each can have a small shader.
    pub fn finish(&mut self, flags: u32) {
        let is_composite = |flags: u32| flags & (FROM_SHEET | FROM_GROUP) != 0;
        match self.draws.last_mut() {
            _ if flags == 0 => {}
            Some((last, end)) if self.is_one_draw || is_composite(*last) == is_composite(flags) => {
                (*last, *end) = (*last | flags, self.quads.len());
            }
            _ => self.draws.push((flags, self.quads.len())),
        }
        if self.draws.len() > MAX_DRAWS {
            let all = self.draws.drain(..).fold(0, |all, (flags, _)| all | flags);
            self.draws.push((all, self.quads.len()));
            self.is_one_draw = true;
        }
    }

    /// Each draw's flags and quads.
    pub fn draws(&self) -> impl Iterator<Item = (u32, Range<usize>)> {
        let starts = [0].into_iter().chain(self.draws.iter().map(|&(_, end)| end));
        self.draws.iter().zip(starts).map(|(&(flags, end), start)| (flags, start..end))
    }
}
