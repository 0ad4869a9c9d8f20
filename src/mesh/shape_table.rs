use foldhash::HashMap;

use super::shape::ShapeKey;
use super::{MeshError, Quad, Shape, ShapeHandle, ShapeId};
use crate::geometry::Rect;
use crate::text::{Mapping, Paint};

/// The distinct shapes of one cycle. A shape counts anew for each pattern that it is painted with.
#[derive(Default)]
pub(super) struct ShapeTable {
    pub shapes: Vec<Shape>,
    /// None of them is solid.
    pub paints: Vec<Paint>,
    shape_paints: Vec<Option<u32>>,
    ids: HashMap<(ShapeKey, Option<u32>), ShapeId>,
    paint_indices: HashMap<(usize, Mapping), u32>,
}

impl ShapeTable {
    pub fn reset(&mut self) {
        self.ids.clear();
        self.paint_indices.clear();
        self.paints.clear();
        self.shapes.clear();
        self.shapes.push(Shape::GLYPH);
        self.shape_paints.clear();
        self.shape_paints.push(None);
    }

    pub fn add(
        &mut self,
        shape: Shape,
        paint: &Paint,
        size: f32,
    ) -> Result<ShapeHandle, MeshError> {
        shape.check()?;
        let reach = (shape.grow * shape.mitre_limit().unwrap_or(1.0)).max(shape.grow)
            + shape.softness / 2.0;
        let end = shape.sweep_end();
        let slide = Rect { min: end.map(|em| em.min(0.0)), max: end.map(|em| em.max(0.0)) };
        Ok(ShapeHandle::new(self.id(shape, paint), size, slide.grown(reach.max(0.0))))
    }

    pub fn id(&mut self, shape: Shape, paint: &Paint) -> ShapeId {
        let paint = match paint {
            Paint::Solid(_) if shape == Shape::GLYPH => return ShapeId::GLYPH,
            Paint::Solid(_) => None,
            Paint::Pattern(pattern, mapping) => Some(
                *self
                    .paint_indices
                    .entry((std::sync::Arc::as_ptr(pattern).addr(), *mapping))
                    .or_insert_with(|| {
                        self.paints.push(paint.clone());
                        self.paints.len() as u32 - 1
                    }),
            ),
        };
        *self.ids.entry((shape.key(), paint)).or_insert_with(|| {
            self.shapes.push(shape);
            self.shape_paints.push(paint);
            ShapeId(self.shapes.len() as u32 - 1)
        })
    }

    /// An index into `paints`.
    pub fn paint_of(&self, quad: &Quad) -> Option<u32> {
        *self.shape_paints.get(quad.vertices[0].shape.0 as usize)?
    }
}
