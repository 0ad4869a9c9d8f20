//! Puts a mesh's visible quads in a draw list, and writes the records that they refer to.

use std::ops::Range;

use foldhash::HashMap;

use super::RenderError;
use super::brush::{Brush, BrushSource};
use super::draw_list::{DrawVertex, Written, draw_quad};
use super::flags::{CLIPPED, PATTERNED, TINTED};
use super::store::Store;
use crate::atlas::{Atlas, Texel};
use crate::font::GlyphSlot;
use crate::geometry::{Rect, Transform};
use crate::mesh::{Mesh, Quad, ShapeId, Vertex};
use crate::text::{Color, Pattern};

/// One em along the glyph's x and y, in the layout's pixels.
type Axes = [[f32; 2]; 2];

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
    pub fn of(mesh: &Mesh, number: usize) -> Self {
        let quad = &mesh.quads()[number];
        Self { number: number as u32, vertex: quad.vertices[0], axes: quad.em_axes() }
    }
}

/// Finds the quads of a layer that can share a brush.
#[derive(Default)]
pub(crate) struct SharedBrushes(HashMap<(GlyphSlot, ShapeId, Color), (Axes, u32)>);

impl SharedBrushes {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The brush of an earlier quad like quad `number`, or else what `make` gives.
    #[inline]
    pub fn get_or(
        &mut self,
        mesh: &Mesh,
        number: usize,
        make: impl FnOnce() -> Result<Option<u32>, RenderError>,
    ) -> Result<Option<u32>, RenderError> {
        let quad = &mesh.quads()[number];
        let (Vertex { glyph, shape, color, .. }, axes) = (quad.vertices[0], quad.em_axes());
        // A colour glyph may use the text's colour within its picture.
        let key = (glyph, shape, if glyph.has_color() { color } else { Color::WHITE });
        match self.0.get(&key) {
            Some(&(known, brush))
                if mesh.pattern_of(number).is_none() && are_alike(known, axes) =>
            {
                Ok(Some(brush))
            }
            _ => Ok(make()?.inspect(|&brush| _ = self.0.insert(key, (axes, brush)))),
        }
    }
}

#[derive(Default)]
pub(crate) struct QuadWriter {
    pub store: Store,
    pub shared: SharedBrushes,
    /// For each brush of the kept layer that is being written, once that is known.
    pub does_show: Vec<Option<bool>>,
    /// This frame's, by their address in memory.
    gradients: HashMap<usize, u32>,
    pattern_record: Vec<Texel>,
}

impl QuadWriter {
    pub fn begin_frame(&mut self) {
        self.store.quads.begin_frame();
        self.store.records.begin_frame();
        self.gradients.clear();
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
        let (address, flags) =
            (self.push_record(&placement.record())?, blank.flags | placement.flags());
        let blank = Brush { placement: address, flags, ..blank };
        let (first, mut used_flags, mut shared) =
            (self.store.quads.next(), 0, std::mem::take(&mut self.shared));
        shared.clear();
        for number in mesh.numbers_of(indices).filter(|&number| shows(&mesh.quads()[number], view))
        {
            let make = || {
                let brush = self.brush(
                    mesh,
                    &Specimen::of(mesh, number),
                    blank,
                    placement.detail(),
                    atlas,
                )?;
                used_flags |= brush.map_or(0, |brush| brush.flags);
                brush.map(|brush| self.push_record(&[brush])).transpose()
            };
            if let Some(brush) = shared.get_or(mesh, number, make)? {
                self.store.quads.push(&[draw_quad(&mesh.quads()[number], brush)])?;
            }
        }
        self.shared = shared;
        Ok(Written { quads: first..self.store.quads.next(), flags: used_flags, shading: None })
    }

    /// `blank`, filled in for a quad. `None` if that cannot show.
    pub fn brush(
        &mut self,
        mesh: &Mesh,
        &Specimen { number, ref vertex, axes }: &Specimen,
        blank: Brush,
        transform: Transform,
        atlas: &mut Atlas,
    ) -> Result<Option<Brush>, RenderError> {
        let ([x_axis, y_axis], number) = (axes, number as usize);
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
            && let Some(fill) = self.push_fill(pattern, em_to_target, atlas)?
        {
            (brush.fill, brush.flags) = (fill, brush.flags | PATTERNED);
        }
        Ok(Some(brush))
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
            let address = self.store.records.push(&self.pattern_record)?;
            self.gradients
                .extend((!matches!(pattern, Pattern::Texture(..))).then_some((identity, address)));
            address
        };
        let Transform { x_axis, y_axis, translation } = to_pattern;
        self.push_record(&[x_axis, y_axis, translation, [address as f32, 0.0]]).map(Some)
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

/// Axes are measured from rounded corners, so equal ones differ a little.
#[inline]
fn are_alike(known: Axes, axes: Axes) -> bool {
    let pairs = known.as_flattened().iter().zip(axes.as_flattened());
    let (difference, size) = pairs.fold((0.0, 0.0), |(difference, size), (known, axis)| {
        (difference + (known - axis).abs(), size + known.abs())
    });
    difference <= 0.005 * size
}
