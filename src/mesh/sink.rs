//! Where modifiers flush: the vertex buffer, and an index buffer for each pass.

use std::ops::Range;

use bytemuck::Zeroable;

use super::{EffectPass, Layer, LayerStyle, Mesh, MeshError, Quad, push_triangles};
use crate::limits::MAX_QUADS;

/// One pass's indices, held as runs of quads until the mesh is assembled.
#[derive(Default)]
pub(super) struct PassBuffer {
    runs: Vec<Range<u32>>,
    /// Each layer's style, its first run, and whether it continues the one before.
    layers: Vec<(LayerStyle, usize, bool)>,
    /// Whether the last layer belongs to the current modifier.
    is_open: bool,
}

impl PassBuffer {
    pub fn clear(&mut self) {
        self.runs.clear();
        self.layers.clear();
    }

    #[inline]
    fn queue(&mut self, quads: Range<u32>, style: &LayerStyle) {
        if !self.is_open || self.layers.last().is_none_or(|(last, ..)| last != style) {
            let continues =
                self.is_open && self.layers.last().is_some_and(|(last, ..)| last.can_join(style));
            self.is_open = true;
            self.layers.push((*style, self.runs.len(), continues));
        } else if let Some(last) = self.runs.last_mut().filter(|last| last.end == quads.start) {
            last.end = quads.end;
            return;
        }
        self.runs.push(quads);
    }

    pub fn append_to(&self, mesh: &mut Mesh) {
        let ends = self.layers.iter().skip(1).map(|layer| layer.1).chain([self.runs.len()]);
        for (&(style, start, continues), end) in self.layers.iter().zip(ends) {
            append_layer(mesh, style, &self.runs[start..end], continues);
        }
    }
}

pub(super) fn append_layer(
    mesh: &mut Mesh,
    style: LayerStyle,
    runs: &[Range<u32>],
    continues: bool,
) {
    let start = mesh.indices().len() as u32;
    for run in runs {
        push_triangles(&mut mesh.triangles, run.clone());
    }
    let indices = start..mesh.indices().len() as u32;
    if !indices.is_empty() {
        mesh.layers.push(Layer { indices, style, continues });
    }
}

/// Makes `quads` at least `length` long. Quads of the last cycle stay until they are overwritten,
/// so a warm mesh is written once and never zeroed.
#[inline]
pub(super) fn make_room(quads: &mut Vec<Quad>, length: usize) {
    if quads.len() < length {
        quads.resize(length, Quad::zeroed());
    }
}

/// Receives a modifier's quads during [`EffectModifier::on_flush`](super::EffectModifier).
pub struct QuadSink<'a> {
    quads: &'a mut Vec<Quad>,
    passes: &'a mut [PassBuffer; 2],
    /// The faces that the duplicates came from, in the order they were reserved.
    sources: &'a mut Vec<Range<u32>>,
    face_count: u32,
    quad_count: u32,
    layer: LayerStyle,
    error: Option<MeshError>,
}

impl<'a> QuadSink<'a> {
    pub(super) fn new(
        quads: &'a mut Vec<Quad>,
        face_count: u32,
        passes: &'a mut [PassBuffer; 2],
        sources: &'a mut Vec<Range<u32>>,
    ) -> Self {
        sources.clear();
        passes.iter_mut().for_each(PassBuffer::clear);
        let layer = LayerStyle::FACE;
        Self { quads, passes, sources, face_count, quad_count: face_count, layer, error: None }
    }

    /// Starts a new layer even if the style stays the same, as it must between two modifiers.
    pub(super) fn start_layer(&mut self, style: LayerStyle) {
        self.layer = style;
        self.passes.iter_mut().for_each(|pass| pass.is_open = false);
    }

    pub(super) fn finish(self) -> Result<(), MeshError> {
        self.quads.truncate(self.quad_count as usize);
        self.error.map_or(Ok(()), Err)
    }

    /// Puts the quads that follow in a layer of this style. A pass's last layer continues if it
    /// has that style already.
    pub fn open_layer(&mut self, style: LayerStyle) {
        if let Err(error) = style.check() {
            self.error.get_or_insert(error);
        }
        self.layer = style;
    }

    /// The vertices in the mesh so far, faces included.
    pub fn vertex_count(&self) -> usize {
        4 * self.quad_count as usize
    }

    /// Whether this many more quads fit in the mesh. If not, it fails the cycle. A modifier that multiplies its
    /// requests asks first, and so is refused before it has filled memory.
    #[inline]
    pub fn has_room(&mut self, quads: usize) -> bool {
        let fits = quads.saturating_add(self.quad_count as usize) <= MAX_QUADS;
        if !fits {
            self.error.get_or_insert(MeshError::TooManyQuads);
        }
        fits
    }

    /// Reserves 4 vertices, copies the face `source` into them, and queues 6 indices in `pass`.
    /// Returns the face and the copy.
    ///
    /// Returns `None`, and fails the cycle, if `source` is not a face or the mesh is full.
    #[inline]
    pub fn reserve_quad(&mut self, source: u32, pass: EffectPass) -> Option<(&Quad, &mut Quad)> {
        let (sources, copies) = self.claim(source, 1, pass)?;
        copies[0] = sources[0];
        Some((&sources[0], &mut copies[0]))
    }

    /// Does [`reserve_quad`](Self::reserve_quad) for each of `sources` and hands the result to
    /// `fill`, at less cost per quad.
    #[inline]
    pub fn reserve_quads(
        &mut self,
        sources: Range<u32>,
        pass: EffectPass,
        fill: impl FnMut(&Quad, &mut Quad),
    ) {
        if sources.is_empty() {
            return;
        }
        let Some((sources, copies)) = self.claim(sources.start, sources.len(), pass) else {
            return;
        };
        duplicate(sources, copies, fill);
    }

    #[inline]
    fn claim(
        &mut self,
        first: u32,
        count: usize,
        pass: EffectPass,
    ) -> Option<(&[Quad], &mut [Quad])> {
        let (start, faces) = (self.quad_count as usize, self.face_count as usize);
        if count > faces.saturating_sub(first as usize) {
            self.error.get_or_insert(MeshError::NoSuchFace(first.max(self.face_count)));
            return None;
        }
        if !self.has_room(count) {
            return None;
        }
        self.quad_count += count as u32;
        self.sources.push(first..first + count as u32);
        self.passes[pass as usize].queue(start as u32..self.quad_count, &self.layer);
        make_room(self.quads, start + count);
        let (earlier, free) = self.quads.split_at_mut(start);
        Some((&earlier[first as usize..][..count], &mut free[..count]))
    }
}

/// As arguments, the slices are known not to alias the modifier's tables, so reads of those move
/// out of the loop.
#[inline]
fn duplicate(sources: &[Quad], copies: &mut [Quad], mut fill: impl FnMut(&Quad, &mut Quad)) {
    for (source, slot) in sources.iter().zip(copies) {
        // Filled in registers: reading back a fresh copy stalls on its unfinished stores.
        let mut copy = *source;
        fill(source, &mut copy);
        *slot = copy;
    }
}
