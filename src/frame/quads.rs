//! Puts a mesh's visible quads in a draw list, and writes the records that they refer to.

use std::ops::Range;

use foldhash::HashMap;

use super::RenderError;
use super::brush::{Brush, BrushSource};
use super::draw_list::{DrawVertex, Written, draw_quad};
use super::flags::{CLIPPED, PATTERNED, SHADED, TINTED};
use super::palette::{Axes, SharedBrushes};
use super::pattern::Patterns;
use super::store::{Heap, Store};
use crate::atlas::{Atlas, Texel};
use crate::geometry::{Rect, Transform};
use crate::mesh::{Mesh, Quad, Vertex};
use crate::text::Color;

/// A layer of up to this many quads is moved here and not in the shader, so that labels share their brushes.
const MAX_MOVED_QUADS: usize = 256;

/// Where quads go.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    /// From the layout's pixels to those of the texture that is drawn into.
    pub transform: Transform,
    /// The part of that texture which matters.
    pub view: Rect,
    /// Whether quads could reach past `view`, into what belongs to others.
    pub must_clip: bool,
    /// When merging colours, and not coverage: the layer's greatest alpha. Otherwise 0.
    pub full_alpha: u8,
    /// Its alpha does not count.
    pub tint: Color,
    /// If the texture is a plane in a scene.
    pub plane: Option<Plane>,
}

/// A layer's place in a scene.
#[derive(Clone, Copy)]
pub(crate) struct Plane {
    /// The address of its label's record.
    pub object: u32,
    /// The least and the most pixels of the screen that one of the layout's covers.
    pub zoom: [f32; 2],
    /// How many steps of depth it is lifted towards the viewer.
    pub rank: u32,
    /// Whether its quads differ in colour, so that their order matters where they overlap.
    pub is_mixed: bool,
}

impl Placement {
    pub const TEXELS: usize = 3;

    /// Over a whole texture, with nothing else to say.
    pub fn plain(transform: Transform, view: Rect) -> Self {
        Self { transform, view, must_clip: false, full_alpha: 0, tint: Color::WHITE, plane: None }
    }

    #[inline]
    pub fn record(&self) -> [Texel; Self::TEXELS] {
        let (Transform { x_axis, y_axis, translation }, tint) = (self.transform, self.tint);
        let tint = u32::from_le_bytes([tint.r, tint.g, tint.b, 0]) as f32;
        let [near, far] = self.plane.map_or([self.view.min, self.view.max], |plane| {
            [
                [plane.object as f32, plane.rank as f32],
                [if plane.is_mixed { 0.5 } else { -0.5 }, 0.0],
            ]
        });
        bytemuck::cast([x_axis, y_axis, translation, [f32::from(self.full_alpha), tint], near, far])
    }

    /// A transform that stretches glyphs as much as they are stretched on screen.
    fn detail(&self) -> Transform {
        self.plane.map_or(self.transform, |Plane { zoom: [least, most], .. }| {
            Transform::stretch_axes(most, least)
        })
    }

    /// What it asks of the brushes that use it.
    pub fn flags(&self) -> u32 {
        let is_tinted = Color { a: 255, ..self.tint } != Color::WHITE;
        (if self.must_clip { CLIPPED } else { 0 }) | if is_tinted { TINTED } else { 0 }
    }

    /// A box in the layout's pixels around all that can touch the view, unless it has no area there.
    pub fn visible_part(&self) -> Option<Rect> {
        const MARGIN_PX: f32 = 2.0;
        Some(self.transform.inverse()?.apply_to_rect(self.view.grown(MARGIN_PX)))
    }
}

/// All that a brush needs to know of its quad.
pub(crate) struct Specimen {
    number: u32,
    vertex: Vertex,
    axes: Axes,
}

impl Specimen {
    #[inline]
    pub fn of(mesh: &Mesh, number: usize, axes: Axes) -> Self {
        Self { number: number as u32, vertex: mesh.quads()[number].vertices[0], axes }
    }
}

#[derive(Default)]
pub(crate) struct QuadWriter {
    pub store: Store,
    pub shared: SharedBrushes,
    /// The addresses of this frame's placements that have no translation.
    placements: HashMap<[Texel; 2], u32>,
    /// For each brush of the kept layer that is being written, once that is known.
    pub does_show: Vec<Option<bool>>,
    pub patterns: Patterns,
}

impl QuadWriter {
    pub fn begin_frame(&mut self) {
        self.store.quads.begin_frame();
        self.store.records.begin_frame();
        self.patterns.gradients.clear();
        self.shared.clear();
        self.placements.clear();
    }

    pub fn push_record(&mut self, record: &[impl bytemuck::Pod]) -> Result<u32, RenderError> {
        self.store.records.push(bytemuck::cast_slice(record))
    }

    /// Appends a rectangle whose glyph space is its position.
    pub fn write_rect(
        &mut self,
        rect: Rect,
        color: Color,
        brush: Brush,
    ) -> Result<Written, RenderError> {
        let address = self.push_record(&[brush])?;
        let quad = rect.corners().map(|at| DrawVertex {
            position: at,
            glyph_position: at,
            color,
            brush: address,
        });
        let number = self.store.quads.push(&[quad])?;
        Ok(Written { quads: number..number + 1, flags: brush.flags, shading: None })
    }

    /// Appends copies of the quads of `indices`, whose brushes start as `blank`.
    pub fn write(
        &mut self,
        (mesh, indices): (&Mesh, Range<u32>),
        placement: &Placement,
        blank: Brush,
        atlas: &mut Atlas,
    ) -> Result<Written, RenderError> {
        let Some(view) = placement.visible_part() else {
            return Ok(Written::default());
        };
        let flags = blank.flags | placement.flags();
        let (address, shift) = self.place(
            placement,
            indices.len() / 6 <= MAX_MOVED_QUADS && flags & (CLIPPED | SHADED) == 0,
        )?;
        let (blank, first, mut used_flags) =
            (Brush { placement: address, flags, ..blank }, self.store.quads.next(), 0);
        let Self { shared, store: Store { quads, records, .. }, patterns, .. } = self;
        shared.begin(u64::from(address) << 32 | u64::from(flags));
        for number in mesh.numbers_of(indices).filter(|&number| shows(&mesh.quads()[number], view))
        {
            let make = |axes| {
                let brush = Specimen::of(mesh, number, axes).brush(
                    mesh,
                    blank,
                    placement.detail(),
                    (patterns, records, atlas),
                )?;
                brush
                    .map(|brush| Ok((records.push(bytemuck::cast_slice(&[brush]))?, brush.flags)))
                    .transpose()
            };
            if let Some((brush, flags)) = shared.get_or(mesh, number, make)? {
                used_flags |= flags;
                quads.push(&[draw_quad(&mesh.quads()[number], shift, brush)])?;
            }
        }
        Ok(Written { quads: first..quads.next(), flags: used_flags, shading: None })
    }

    /// The address of the placement's record, and what to add to positions. If it `may_move` them, the record is shared.
    fn place(
        &mut self,
        placement: &Placement,
        may_move: bool,
    ) -> Result<(u32, [f32; 2]), RenderError> {
        let Transform { x_axis: [across, 0.0], y_axis: [0.0, down], translation: [x, y] } =
            placement.transform
        else {
            return Ok((self.push_record(&placement.record())?, [0.0; 2]));
        };
        if !may_move || placement.plane.is_some() {
            return Ok((self.push_record(&placement.record())?, [0.0; 2]));
        }
        let record @ [axes, origin, _] =
            Placement { transform: Transform::stretch_axes(across, down), ..*placement }.record();
        let address = match self.placements.get(&[axes, origin]) {
            Some(&address) => address,
            None => self
                .push_record(&record)
                .inspect(|&address| _ = self.placements.insert([axes, origin], address))?,
        };
        Ok((address, [x / across, y / down]))
    }
}

impl Specimen {
    /// `blank`, filled in for a quad. `None` if that cannot show.
    pub fn brush(
        &self,
        mesh: &Mesh,
        blank: Brush,
        transform: Transform,
        (patterns, records, atlas): (&mut Patterns, &mut Heap<Texel>, &mut Atlas),
    ) -> Result<Option<Brush>, RenderError> {
        let (vertex, axes @ [x_axis, y_axis], number) =
            (&self.vertex, self.axes, self.number as usize);
        let em_to_target = Transform { x_axis, y_axis, translation: [0.0; 2] }.then(transform);
        let source = BrushSource {
            mesh,
            vertex,
            is_face: number < mesh.face_count(),
            zoom: em_to_target.stretch(),
        };
        let Some(mut brush) = source.resolve(Brush { axes, ..blank }, atlas)? else {
            return Ok(None);
        };
        if let Some(pattern) = mesh.pattern_of(number)
            && let Some(fill) = patterns.push_fill(pattern, em_to_target, records, atlas)?
        {
            (brush.fill, brush.flags) = (fill, brush.flags | PATTERNED);
        }
        Ok(Some(brush))
    }
}

#[inline]
pub(crate) fn shows(quad: &Quad, view: Rect) -> bool {
    let overlaps = |axis: usize| {
        let along = quad.vertices.map(|vertex| vertex.position[axis]);
        along.iter().any(|&at| at >= view.min[axis]) && along.iter().any(|&at| at <= view.max[axis])
    };
    overlaps(0) && overlaps(1) && quad.has_area()
}
