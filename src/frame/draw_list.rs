//! Quads in draw order, as the GPU gets them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::flags::{FROM_GROUP, FROM_SHEET};
use crate::mesh::Quad;
use crate::text::Color;

/// A draw costs more than a larger shader would, beyond this many.
const MAX_DRAWS: usize = 8;

/// A mesh's vertex as the shader reads it: 24 bytes, with its fields at locations 0 to 3.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct DrawVertex {
    /// In the layout's pixels.
    pub position: [f32; 2],
    /// In em from the glyph's origin.
    pub glyph_position: [f32; 2],
    /// Read as four normalised bytes.
    pub color: Color,
    /// The address of the record that says how to draw it.
    pub brush: u32,
}

pub(crate) type DrawQuad = [DrawVertex; 4];

#[inline]
pub(crate) fn draw_quad(quad: &Quad, [right, down]: [f32; 2], brush: u32) -> DrawQuad {
    quad.vertices.map(|vertex| DrawVertex {
        position: [vertex.position[0] + right, vertex.position[1] + down],
        glyph_position: vertex.glyph_position,
        color: vertex.color,
        brush,
    })
}

/// Neighbouring quads of the store, and all the flags of their brushes.
#[derive(Clone, Default)]
pub(crate) struct Written {
    pub quads: Range<u32>,
    pub flags: u32,
    /// An index into the frame's passes of materials.
    pub shading: Option<u32>,
}

#[derive(Default)]
pub(crate) struct DrawList {
    /// Stretches of the store's quads.
    pub runs: Vec<Range<u32>>,
    /// How many quads they have in all.
    pub count: usize,
    /// Their quads are counted within the list.
    pub draws: Vec<Written>,
}

impl DrawList {
    pub fn clear(&mut self) {
        self.runs.clear();
        self.draws.clear();
        self.count = 0;
    }

    #[inline]
    pub fn push(&mut self, quads: Range<u32>) {
        self.count += quads.len();
        match self.runs.last_mut() {
            Some(last) if last.end == quads.start => last.end = quads.end,
            _ => self.runs.push(quads),
        }
    }

    #[inline]
    pub fn add(&mut self, Written { quads, flags, shading }: Written) {
        self.push(quads);
        self.finish(flags, shading);
    }

    /// Says how to draw the quads added since the last call. Glyphs get other draws than merged
    /// layers do, so that each can have a small shader.
    #[inline]
    pub fn finish(&mut self, flags: u32, shading: Option<u32>) {
        let is_composite = |flags: u32| flags & (FROM_SHEET | FROM_GROUP) != 0;
        let (is_full, end) = (self.draws.len() >= MAX_DRAWS, self.count as u32);
        match self.draws.last_mut() {
            _ if flags == 0 => {}
            Some(last)
                if last.shading == shading
                    && (is_full || is_composite(last.flags) == is_composite(flags)) =>
            {
                (last.flags, last.quads.end) = (last.flags | flags, end);
            }
            last => {
                let start = last.map_or(0, |last| last.quads.end);
                self.draws.push(Written { quads: start..end, flags, shading });
            }
        }
    }
}
