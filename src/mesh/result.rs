use super::{Layer, Quad, Shape, Vertex};
use crate::font::Font;
use crate::geometry::Rect;
use crate::image::Image;

/// Text as quads, in the layout's pixels. Keep it for as long as the text stays the same: it does
/// not depend on a device, a zoom or an atlas.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub(super) quads: Vec<Quad>,
    pub(super) triangles: Vec<[u32; 6]>,
    pub(super) layers: Vec<Layer>,
    pub(super) shapes: Vec<Shape>,
    pub(super) fonts: Vec<Font>,
    pub(super) rules: Vec<Rect>,
    pub(super) images: Vec<Image>,
}

impl Mesh {
    /// The faces, then the duplicates in the order they were reserved. This is not draw order.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    /// The four vertices of each quad.
    pub fn vertices(&self) -> &[Vertex] {
        bytemuck::cast_slice(&self.quads)
    }

    /// Six indices per quad, in draw order: pre-face effects, faces, post-face effects.
    pub fn indices(&self) -> &[u32] {
        self.triangles.as_flattened()
    }

    /// The layers, in draw order. They cover the indices exactly, and none is empty.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The quads of one of this mesh's layers, in draw order.
    pub fn quads_of(&self, layer: &Layer) -> impl Iterator<Item = &Quad> {
        let range = layer.indices.start as usize / 6..layer.indices.end as usize / 6;
        let triangles = self.triangles.get(range).unwrap_or_default();
        triangles.iter().map(|indices| &self.quads[indices[0] as usize / 4])
    }

    /// The shapes that [`Vertex::shape`] refers to.
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// The fonts that [`Vertex::glyph`] refers to.
    pub fn fonts(&self) -> &[Font] {
        &self.fonts
    }

    /// The underlines and strikethroughs that [`Vertex::glyph`] refers to, as boxes in glyph space.
    pub fn rules(&self) -> &[Rect] {
        &self.rules
    }

    /// The images that [`Vertex::glyph`] refers to. In glyph space each is 1 high, from the origin.
    pub fn images(&self) -> &[Image] {
        &self.images
    }

    /// A box around all faces and effects, or `None` if the mesh is empty. Antialiasing adds up to
    /// a pixel of the target on each side.
    pub fn bounds(&self) -> Option<Rect> {
        Rect::around(self.vertices().iter().map(|vertex| vertex.position))
    }

    /// Removes everything, and keeps the memory.
    pub fn clear(&mut self) {
        self.quads.clear();
        self.triangles.clear();
        self.layers.clear();
        self.shapes.clear();
        self.fonts.clear();
        self.rules.clear();
        self.images.clear();
    }
}
