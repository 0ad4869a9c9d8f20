use std::sync::{Arc, OnceLock};

use super::shading::Shading;
use super::{Layer, Quad, Shape, Vertex};
use crate::font::Font;
use crate::geometry::{Rect, Transform};
use crate::image::Image;
use crate::text::{Paint, Pattern};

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
    pub(super) images: Vec<(Image, Rect)>,
    pub(super) face_count: usize,
    pub(super) paints: Vec<Paint>,
    /// One per quad, or empty if no quad has a pattern.
    pub(super) fills: Vec<Option<Fill>>,
    pub(crate) shadings: Vec<Arc<Shading>>,
    /// The box around the ink before any motion, if it has materials.
    pub(crate) block: Option<Rect>,
    pub(super) bounds: LazyBounds,
}

/// It follows from the quads, so whether it is known yet makes no mesh differ.
#[derive(Clone, Debug, Default)]
pub(super) struct LazyBounds(OnceLock<Option<Rect>>);

impl PartialEq for LazyBounds {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fill {
    pub paint: u32,
    pub to_pattern: Transform,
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
        self.numbers_of(layer.indices.clone()).map(|number| &self.quads[number])
    }

    /// The numbers of the quads that a range of the indices draws.
    pub(crate) fn numbers_of(
        &self,
        indices: std::ops::Range<u32>,
    ) -> impl Iterator<Item = usize> + Clone {
        let triangles = self.triangles.get(indices.start as usize / 6..indices.end as usize / 6);
        triangles.unwrap_or_default().iter().map(|six| six[0] as usize / 4)
    }

    /// How many of the [`quads`](Self::quads) are faces. Any later quad of an emoji or an image shows
    /// its silhouette.
    pub fn face_count(&self) -> usize {
        self.face_count
    }

    /// The pixels to the em of the first face that shows, which is the unit of texture coordinates.
    #[cfg(feature = "solid")]
    pub(crate) fn first_em(&self) -> f32 {
        let first = self.quads[..self.face_count].iter().find(|quad| quad.has_area());
        first.map(Quad::em_axes).map_or(1.0, |[[x, y], _]| x.hypot(y))
    }

    /// The pattern that multiplies the colour of quad `number`, and the map from glyph space to the
    /// pattern's. There a linear gradient's offset is x, a radial one's the distance from the origin,
    /// an angular one's the turn from the x axis towards y, and an image is the unit square.
    #[inline]
    pub fn pattern_of(&self, number: usize) -> Option<(&Pattern, Transform)> {
        let Fill { paint, to_pattern } = (*self.fills.get(number)?)?;
        if let Paint::Pattern(pattern, _) = &self.paints[paint as usize] {
            Some((pattern, to_pattern))
        } else {
            None
        }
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

    /// The images that [`Vertex::glyph`] refers to, with their boxes in glyph space.
    pub fn images(&self) -> &[(Image, Rect)] {
        &self.images
    }

    /// A box around all faces and effects, blur included, or `None` if nothing shows. Antialiasing
    /// adds up to a pixel of the target on each side.
    pub fn bounds(&self) -> Option<Rect> {
        *self.bounds.0.get_or_init(|| self.measure(Transform::IDENTITY))
    }

    /// Like [`bounds`](Self::bounds), after `transform`.
    pub fn bounds_under(&self, transform: Transform) -> Option<Rect> {
        match transform {
            Transform { x_axis: [across, 0.0], y_axis: [0.0, down], .. } if across == down => {
                self.bounds().map(|bounds| transform.apply_to_rect(bounds))
            }
            _ => self.measure(transform),
        }
    }

    fn measure(&self, transform: Transform) -> Option<Rect> {
        self.layers.iter().filter(|layer| !layer.style.is_hole).fold(None, |all, layer| {
            let shown = self.quads_of(layer).filter(|quad| quad.has_area());
            let ink = Rect::around(
                shown.flat_map(|quad| quad.vertices.map(|vertex| transform.apply(vertex.position))),
            );
            Rect::union(all, ink.map(|ink| ink.grown(layer.style.reach() * transform.stretch()[1])))
        })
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
        self.paints.clear();
        self.fills.clear();
        self.shadings.clear();
        (self.face_count, self.block, self.bounds) = Default::default();
    }
}
