//! One frame's labels as a single run of vertices in draw order, and the records they refer to.

use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;

use super::brush::{BrushSource, Needs};
use super::{Label, RenderError};
use crate::atlas::{Atlas, Table, Texel};
use crate::font::GlyphSlot;
use crate::geometry::{Rect, Transform};
use crate::mesh::{Quad, ShapeId, Vertex};
use crate::text::Color;

/// A mesh's vertex, with its glyph and shape resolved to a brush's address.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct DrawVertex {
    position: [f32; 2],
    glyph_position: [f32; 2],
    color: Color,
    brush: u32,
}

impl DrawVertex {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
        wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Uint32];
}

#[derive(Clone, Copy)]
struct KnownBrush {
    axes: [[f32; 2]; 2],
    address: u32,
}

#[derive(Default)]
pub(super) struct Batch {
    pub quads: Vec<[DrawVertex; 4]>,
    pub records: Table,
    pub needs: Needs,
    /// The current layer's brushes.
    brushes: HashMap<(GlyphSlot, ShapeId, Color), KnownBrush>,
}

impl Batch {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.records.clear();
        self.needs = Needs::default();
    }

    /// Appends the quads of `label` that show on a target of `size` pixels.
    pub fn add(
        &mut self,
        label: &Label,
        size: [f32; 2],
        atlas: &mut Atlas,
    ) -> Result<(), RenderError> {
        let (mesh, transform) = (label.mesh, &label.to_target());
        let Some(view) = visible_part(transform, size) else {
            return Ok(());
        };
        let ([x, y], [width, height]) = (transform.translation, size);
        let label_record =
            [transform.x_axis, transform.y_axis, [x, y], [2.0 / width, -2.0 / height]];
        let label = self.push_record(bytemuck::cast_slice(&label_record))?;

        for layer in mesh.layers() {
            self.brushes.clear();
            for quad in mesh.quads_of(layer).filter(|quad| shows(quad, view)) {
                let vertex @ &Vertex { glyph, shape, color, .. } = &quad.vertices[0];
                // A colour glyph may use the text's colour within its picture.
                let key = (glyph, shape, if glyph.has_color() { color } else { Color::WHITE });
                let axes = quad.em_axes();
                let known = self.brushes.get(&key).filter(|known| are_alike(known.axes, axes));
                let brush = if let Some(known) = known {
                    known.address
                } else {
                    let source =
                        BrushSource { mesh, vertex, layer: &layer.style, axes, transform, label };
                    let Some(brush) = source.resolve(atlas, &mut self.needs)? else {
                        continue;
                    };
                    let address = self.push_record(bytemuck::cast_slice(&[brush]))?;
                    self.brushes.insert(key, KnownBrush { axes, address });
                    address
                };
                self.quads.push(quad.vertices.map(
                    |Vertex { position, glyph_position, color, .. }| DrawVertex {
                        position,
                        glyph_position,
                        color,
                        brush,
                    },
                ));
            }
        }
        Ok(())
    }

    fn push_record(&mut self, record: &[Texel]) -> Result<u32, RenderError> {
        self.records.push(record).ok_or(RenderError::TooManyQuads)
    }
}

/// A box in the label's pixels around all that can touch the target, unless it has no area there.
fn visible_part(transform: &Transform, [width, height]: [f32; 2]) -> Option<Rect> {
    const MARGIN_PX: f32 = 2.0;
    let Transform { x_axis: [a, b], y_axis: [c, d], translation: [x, y] } = *transform;
    let inverse = lyon::math::Transform::new(a, b, c, d, x, y).inverse()?;
    let target = Rect { min: [-MARGIN_PX; 2], max: [width + MARGIN_PX, height + MARGIN_PX] };
    Rect::around(target.corners().map(|corner| inverse.transform_point(corner.into()).to_array()))
}

#[inline]
fn shows(quad: &Quad, view: Rect) -> bool {
    let positions = quad.vertices.map(|vertex| vertex.position);
    let overlaps = |axis: usize| {
        let along = positions.map(|position| position[axis]);
        along.iter().any(|&at| at >= view.min[axis]) && along.iter().any(|&at| at <= view.max[axis])
    };
    overlaps(0) && overlaps(1) && positions.as_flattened().iter().sum::<f32>().is_finite()
}

/// Axes are measured from rounded corners, so equal ones differ a little.
#[inline]
fn are_alike(known: [[f32; 2]; 2], axes: [[f32; 2]; 2]) -> bool {
    let pairs = known.as_flattened().iter().zip(axes.as_flattened());
    let (difference, size) = pairs.fold((0.0, 0.0), |(difference, size), (known, axis)| {
        (difference + (known - axis).abs(), size + known.abs())
    });
    difference <= 0.005 * size
}
