//! Copies a mesh's visible quads into a draw list, and writes the records that they refer to.

use std::ops::Range;

use bytemuck::Zeroable;
use foldhash::HashMap;

use super::RenderError;
use super::brush::{Brush, BrushSource};
use super::draw_list::{DrawList, DrawVertex};
use super::flags::{CLIPPED, PATTERNED};
use crate::atlas::{Atlas, Table, Texel};
use crate::font::GlyphSlot;
use crate::geometry::{Rect, Transform};
use crate::mesh::{Mesh, Quad, ShapeId, Vertex};
use crate::text::{Color, Pattern};

/// Where quads go.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// From the layout's pixels to those of the texture that is drawn into.
    pub transform: Transform,
    /// The part of that texture which matters.
    pub view: Rect,
    /// Whether quads could reach past `view`, into what belongs to others.
    pub must_clip: bool,
    /// When merging: whether to write the colours, and not the coverage and opacity.
    pub is_colors: bool,
}

#[derive(Clone, Copy)]
struct KnownBrush {
    axes: [[f32; 2]; 2],
    address: u32,
}

#[derive(Default)]
pub(super) struct QuadWriter {
    pub records: Table,
    /// Those of the current call.
    brushes: HashMap<(GlyphSlot, ShapeId, Color), KnownBrush>,
    /// This frame's, by their address in memory.
    gradients: HashMap<usize, u32>,
    pattern_record: Vec<Texel>,
}

impl QuadWriter {
    pub fn clear(&mut self) {
        self.records.clear();
        self.gradients.clear();
    }

    pub fn push_record(&mut self, record: &[impl bytemuck::Pod]) -> Result<u32, RenderError> {
        self.records.push(bytemuck::cast_slice(record)).ok_or(RenderError::TooManyQuads)
    }

    pub fn push_placement(&mut self, placement: &Placement) -> Result<u32, RenderError> {
        let Placement {
            transform: Transform { x_axis, y_axis, translation }, view, is_colors, ..
        } = *placement;
        self.push_record(&[
            x_axis,
            y_axis,
            translation,
            [f32::from(is_colors), 0.0],
            view.min,
            view.max,
        ])
    }

    /// Appends the quads of `indices`, whose brushes get `flags`.
    pub fn write(
        &mut self,
        (mesh, indices): (&Mesh, Range<u32>),
        placement: &Placement,
        flags: u32,
        list: &mut DrawList,
        atlas: &mut Atlas,
    ) -> Result<(), RenderError> {
        let Some(view) = visible_part(placement) else {
            return Ok(());
        };
        let flags = flags | if placement.must_clip { CLIPPED } else { 0 };
        let (blank, mut used_flags) =
            (Brush { placement: self.push_placement(placement)?, flags, ..Brush::zeroed() }, 0);
        self.brushes.clear();
        for number in mesh.numbers_of(indices) {
            let quad = &mesh.quads()[number];
            if !shows(quad, view) {
                continue;
            }
            let (vertex @ &Vertex { glyph, shape, color, .. }, axes) =
                (&quad.vertices[0], quad.em_axes());
            // A colour glyph may use the text's colour within its picture.
            let key = (glyph, shape, if glyph.has_color() { color } else { Color::WHITE });
            let pattern = mesh.pattern_of(number);
            let known = self
                .brushes
                .get(&key)
                .filter(|known| pattern.is_none() && are_alike(known.axes, axes));
            let brush = if let Some(known) = known {
                known.address
            } else {
                let em_to_target =
                    Transform { x_axis: axes[0], y_axis: axes[1], translation: [0.0; 2] }
                        .then(placement.transform);
                let source = BrushSource {
                    mesh,
                    vertex,
                    is_face: number < mesh.face_count(),
                    zoom: em_to_target.stretch(),
                };
                let Some(mut brush) = source.resolve(Brush { axes, ..blank }, atlas)? else {
                    continue;
                };
                if let Some(fill) = pattern
                    .map(|pattern| self.push_fill(pattern, em_to_target, atlas))
                    .transpose()?
                    .flatten()
                {
                    (brush.fill, brush.flags) = (fill, brush.flags | PATTERNED);
                }
                used_flags |= brush.flags;
                let address = self.push_record(&[brush])?;
                self.brushes.insert(key, KnownBrush { axes, address });
                address
            };
            list.quads.push(quad.vertices.map(
                |Vertex { position, glyph_position, color, .. }| DrawVertex {
                    position,
                    glyph_position,
                    color,
                    brush,
                },
            ));
        }
        list.finish(used_flags);
        Ok(())
    }

    /// The record that maps one quad's glyph space to its pattern.
    fn push_fill(
        &mut self,
        (pattern, to_pattern): (&Pattern, Transform),
        em_to_target: Transform,
        atlas: &mut Atlas,
    ) -> Result<Option<u32>, RenderError> {
        let identity = std::ptr::from_ref(pattern).addr();
        let address = if let Some(&address) = self.gradients.get(&identity) {
            address
        } else {
            let to_target = to_pattern.inverse().unwrap_or_default().then(em_to_target);
            super::pattern::write(pattern, to_target, atlas, &mut self.pattern_record)?;
            if self.pattern_record.is_empty() {
                return Ok(None);
            }
            let address =
                self.records.push(&self.pattern_record).ok_or(RenderError::TooManyQuads)?;
            self.gradients
                .extend((!matches!(pattern, Pattern::Texture(..))).then_some((identity, address)));
            address
        };
        let Transform { x_axis, y_axis, translation } = to_pattern;
        self.push_record(&[x_axis, y_axis, translation, [address as f32, 0.0]]).map(Some)
    }
}

/// A box in the layout's pixels around all that can touch the view, unless it has no area there.
fn visible_part(placement: &Placement) -> Option<Rect> {
    const MARGIN_PX: f32 = 2.0;
    Some(placement.transform.inverse()?.apply_to_rect(placement.view.grown(MARGIN_PX)))
}

#[inline]
fn shows(quad: &Quad, view: Rect) -> bool {
    let overlaps = |axis: usize| {
        let along = quad.vertices.map(|vertex| vertex.position[axis]);
        along.iter().any(|&at| at >= view.min[axis]) && along.iter().any(|&at| at <= view.max[axis])
    };
    overlaps(0) && overlaps(1) && quad.has_area()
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
