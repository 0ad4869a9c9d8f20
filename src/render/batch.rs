//! Sorts one frame's labels into draw lists. Opaque, hard-edged layers go straight to the target;
//! the others become sheets, and a fading label is drawn into a group first.

use bytemuck::Zeroable;

use super::brush::Brush;
use super::flags::{ADDITIVE, FROM_GROUP, HOLED, KNOCKED_OUT};
use super::quads::{Placement, QuadWriter};
use super::scratch::{SCRATCH_SIDE, Scratch, Stage, cells};
use super::sheet::{Plate, Sheet};
use super::survey::{Survey, is_opaque};
use super::{Label, RenderError};
use crate::atlas::Atlas;
use crate::geometry::{Rect, Transform};
use crate::mesh::{Filter, Layer, Mesh};
use crate::text::{Blend, Color};

#[derive(Default)]
pub(super) struct Batch {
    pub quads: QuadWriter,
    pub scratch: Scratch,
}

impl Batch {
    /// Records at the start of the table: the size of the target, of the sheets and of the groups.
    const SIZES: usize = 3;

    pub fn clear(&mut self) {
        self.scratch.clear();
        self.quads.clear();
        self.quads.records.push(&[[0; 4]; Self::SIZES]);
    }

    pub fn set_sizes(&mut self, sizes: [[u32; 2]; Self::SIZES]) {
        for (address, [width, height]) in sizes.into_iter().enumerate() {
            self.quads.records.set(
                address,
                [2.0 / width as f32, -2.0 / height as f32, 0.0, 0.0].map(f32::to_bits),
            );
        }
    }

    /// Appends what shows of `label` on a target of `size` pixels.
    pub fn add(
        &mut self,
        label: &Label,
        size: [f32; 2],
        atlas: &mut Atlas,
    ) -> Result<(), RenderError> {
        let (mesh, transform, opacity) = (label.mesh, label.to_target(), label.opacity.min(1.0));
        let [least, most] = transform.stretch();
        if !(opacity > 0.0 && least > 0.0 && most < 1e12) {
            return Ok(());
        }
        let mut writer = LabelWriter {
            quads: &mut self.quads,
            scratch: &mut self.scratch,
            atlas,
            mesh,
            transform,
        };
        let area = Rect { min: [0.0; 2], max: size };
        let target =
            Canvas { stage: Stage::Target, page: 0, shift: [0.0; 2], area, must_clip: false };
        if opacity == 1.0 || mesh.layers().len() == 1 {
            writer.draw_layers(&target, opacity)
        } else {
            writer.draw_group(&target, opacity)
        }
    }
}

/// Where a label's layers go: the target, or a group's spot.
pub(super) struct Canvas {
    stage: Stage,
    page: usize,
    /// From the target's pixels to its own.
    shift: [f32; 2],
    /// The part of the target that it stands for.
    pub area: Rect,
    must_clip: bool,
}

impl Canvas {
    fn placement(&self, to_target: Transform) -> Placement {
        let shift = Transform::translate(self.shift[0], self.shift[1]);
        Placement {
            transform: to_target.then(shift),
            view: shift.apply_to_rect(self.area),
            must_clip: self.must_clip,
            is_colors: false,
        }
    }
}

pub(super) struct LabelWriter<'a> {
    pub quads: &'a mut QuadWriter,
    pub scratch: &'a mut Scratch,
    pub atlas: &'a mut Atlas,
    pub mesh: &'a Mesh,
    pub transform: Transform,
}

impl LabelWriter<'_> {
    fn draw_group(&mut self, target: &Canvas, opacity: f32) -> Result<(), RenderError> {
        const ANTIALIASING_PX: f32 = 1.5;
        let Some(bounds) =
            self.mesh.bounds_under(self.transform).map(|bounds| bounds.grown(ANTIALIASING_PX))
        else {
            return Ok(());
        };
        for area in
            bounds.intersection(target.area).into_iter().flat_map(|area| cells(area, SCRATCH_SIDE))
        {
            let spot = self.scratch.groups.allocate(area)?;
            let shift @ [x, y] = [0, 1].map(|axis| spot.rect.min[axis] - area.min[axis]);
            self.draw_layers(
                &Canvas {
                    stage: Stage::Group,
                    page: spot.page,
                    shift,
                    area,
                    must_clip: !area.contains(bounds),
                },
                1.0,
            )?;
            let brush =
                Brush { tile: [x, y, 1.0, spot.page as f32], flags: FROM_GROUP, ..Brush::zeroed() };
            self.composite(brush, area, Color::WHITE, opacity, target)?;
        }
        Ok(())
    }

    fn draw_layers(&mut self, canvas: &Canvas, opacity: f32) -> Result<(), RenderError> {
        let (mesh, transform) = (self.mesh, self.transform);
        let plate_of = |indices, filter| {
            Survey::of(mesh, indices).map(|survey| Plate::new(survey, filter, &transform))
        };
        // Behind opaque faces, nothing shows whether a layer stops at their edge.
        let faces = std::cell::LazyCell::new(|| {
            let is_face = |layer: &&Layer| {
                mesh.numbers_of(layer.indices.clone()).next() < Some(mesh.face_count())
            };
            let layers = || mesh.layers().iter().filter(is_face);
            let indices = layers().next()?.indices.start..layers().next_back()?.indices.end;
            let hides_all = layers().all(|layer| layer.style.blend == Blend::Normal)
                && is_opaque(mesh, indices.clone());
            if hides_all { None } else { plate_of(indices, Filter::None) }
        });
        let mut hole = None;
        for Layer { indices, style } in mesh.layers() {
            if style.is_hole {
                hole = plate_of(indices.clone(), style.filter);
                continue;
            }
            let hole = hole.take();
            let knockout = || {
                style.knockout.then(|| faces.as_ref()).flatten().map(|faces| (faces, KNOCKED_OUT))
            };
            let cutter = hole.as_ref().map(|hole| (hole, HOLED)).or_else(knockout);
            let flags = if style.blend == Blend::Additive { ADDITIVE } else { 0 };
            let is_untouched = cutter.is_none()
                && style.filter == Filter::None
                && style.strength == 1.0
                && opacity == 1.0;
            if is_untouched
                && (indices.len() == 6 || (flags == 0 && is_opaque(mesh, indices.clone())))
            {
                let list = self.scratch.list(canvas.stage, canvas.page);
                self.quads.write(
                    (mesh, indices.clone()),
                    &canvas.placement(transform),
                    flags,
                    list,
                    self.atlas,
                )?;
            } else if let Some(plate) = plate_of(indices.clone(), style.filter) {
                self.draw_sheet(
                    &Sheet { plate, cutter, flags, strength: style.strength, opacity },
                    canvas,
                )?;
            }
        }
        Ok(())
    }

    /// Draws `area` of the target with a brush that reads scratch memory.
    pub fn composite(
        &mut self,
        mut brush: Brush,
        area: Rect,
        color: Color,
        opacity: f32,
        canvas: &Canvas,
    ) -> Result<(), RenderError> {
        brush.placement = self.quads.push_placement(&canvas.placement(Transform::IDENTITY))?;
        brush.axes = [[1.0, 0.0], [0.0, 1.0]];
        let color = Color { a: (f32::from(color.a) * opacity).round() as u8, ..color };
        let address = self.quads.push_record(&[brush])?;
        self.scratch.list(canvas.stage, canvas.page).push_rect(area, color, address, brush.flags);
        Ok(())
    }
}
