//! Draws one label's layers. Opaque, hard-edged ones go straight to the target; the others become sheets, and a
//! fading label is drawn into a group first.

use std::ops::Range;

use bytemuck::Zeroable;

use super::RenderError;
use super::brush::Brush;
use super::compose::Frame;
use super::draw_list::Written;
use super::flags::{ADDITIVE, FROM_GROUP, HOLED, KNOCKED_OUT, SHADED};
use super::kept::KeptLayer;
use super::quads::{Placement, Plane};
use super::scratch::{SCRATCH_SIDE, Stage, cells};
use super::sheet::{Plate, Sheet};
use super::survey::Surveys;
use crate::atlas::Atlas;
use crate::geometry::{Rect, Transform};
use crate::mesh::shading::{PassBlend, PassPhase};
use crate::mesh::{Filter, Layer, Mesh};
use crate::text::{Blend, Color};

const ANTIALIASING_PX: f32 = 1.5;

/// Where a label's layers go: the target, or a group's spot.
#[derive(Clone, Copy)]
pub(crate) struct Canvas {
    stage: Stage,
    page: usize,
    /// From the target's pixels to its own.
    shift: [f32; 2],
    /// The part of the target that it stands for.
    pub area: Rect,
    must_clip: bool,
    tint: Color,
    plane: Option<Plane>,
}

impl Canvas {
    pub fn target(area: Rect, must_clip: bool, tint: Color, plane: Option<Plane>) -> Self {
        Self { stage: Stage::Target, page: 0, shift: [0.0; 2], area, must_clip, tint, plane }
    }

    fn placement(&self, to_target: Transform) -> Placement {
        let shift = Transform::translate(self.shift[0], self.shift[1]);
        Placement {
            transform: to_target.then(shift),
            view: shift.apply_to_rect(self.area),
            must_clip: self.must_clip,
            full_alpha: 0,
            tint: self.tint,
            plane: self.plane,
        }
    }
}

pub(crate) struct LabelWriter<'a> {
    pub frame: &'a mut Frame,
    pub transform: Transform,
    pub atlas: &'a mut Atlas,
    pub mesh: &'a Mesh,
    pub surveys: &'a mut Surveys,
    pub kept: &'a mut [KeptLayer],
}

impl LabelWriter<'_> {
    #[inline]
    pub fn draw(&mut self, mut target: Canvas, opacity: f32) -> Result<(), RenderError> {
        let (mesh, transform, area) = (self.mesh, self.transform, target.area);
        let is_group = opacity < 1.0 && (self.kept.len() > 1 || mesh.layers().len() > 1);
        // Other labels are culled quad by quad, for less than it costs to find their bounds.
        let bounds = if is_group || target.must_clip || !self.kept.is_empty() {
            self.surveys
                .bounds(mesh)
                .map(|bounds| transform.apply_to_rect(bounds).grown(ANTIALIASING_PX))
        } else {
            Some(area)
        };
        let Some((bounds, shown)) =
            bounds.and_then(|bounds| Some((bounds, bounds.intersection(area)?)))
        else {
            return Ok(());
        };
        let [least, most] = transform.stretch();
        if !(opacity > 0.0 && least > 0.0 && most < 1e12) {
            return Ok(());
        }
        target.must_clip = target.must_clip && self.may_leave(area, bounds);
        if !is_group {
            return self.draw_layers(target, opacity);
        }
        cells(shown, SCRATCH_SIDE)
            .try_for_each(|cell| self.draw_group(cell, bounds, &target, opacity))
    }

    /// Whether quads within `bounds` could paint outside `area`. The vertex shader moves corners for antialiasing, and
    /// can move those of a warped or much sheared quad anywhere.
    pub fn may_leave(&mut self, area: Rect, bounds: Rect) -> bool {
        let [least, most] = self.transform.stretch();
        !(area.contains(bounds) && most < 1.5 * least && self.surveys.is_regular(self.mesh))
    }

    fn draw_group(
        &mut self,
        area: Rect,
        bounds: Rect,
        target: &Canvas,
        opacity: f32,
    ) -> Result<(), RenderError> {
        let must_clip = self.may_leave(area, bounds);
        let spot = self.frame.scratch.groups.allocate(area)?;
        let shift @ [x, y] = [0, 1].map(|axis| spot.rect.min[axis] - area.min[axis]);
        self.draw_layers(
            Canvas {
                stage: Stage::Group,
                page: spot.page,
                shift,
                area,
                must_clip,
                plane: None,
                ..*target
            },
            1.0,
        )?;
        let (tile, Rect { min, max }) = ([x, y, 1.0, spot.page as f32], spot.rect.grown(-0.5));
        let brush = Brush { tile, valid: [min, max], flags: FROM_GROUP, ..Brush::zeroed() };
        self.composite(brush, area, Color::WHITE, opacity, target)
    }

    fn draw_layers(&mut self, mut canvas: Canvas, opacity: f32) -> Result<(), RenderError> {
        let (mesh, transform) = (self.mesh, self.transform);
        // Thousands of kept labels are bound by cache misses, and this way reads nothing of the mesh.
        if opacity == 1.0 && !self.kept.is_empty() && self.surveys.is_direct(mesh) {
            let (placement, list) = (canvas.placement(transform), (canvas.stage, canvas.page));
            return (0..self.kept.len()).try_for_each(|layer| {
                self.write(self.kept[layer].indices.clone(), &placement, 0, list)
            });
        }
        // Behind opaque faces, nothing shows whether a layer stops at their edge.
        let has_knockout = mesh.layers().iter().any(|layer| layer.style.knockout);
        let faces = has_knockout.then(|| self.surveys.translucent_faces(mesh)).flatten();
        let faces = faces.and_then(|survey| Plate::new([(survey, Filter::None)], &transform));
        let mut hole = None;
        for (layer, Layer { indices, style, .. }) in
            mesh.layers().iter().enumerate().filter(|(_, layer)| !layer.continues)
        {
            if style.is_hole {
                hole = Plate::new(self.surveys.sheet(mesh, layer), &transform);
                continue;
            }
            let hole = hole.take();
            if style.strength == 0.0 {
                continue;
            }
            if let Some(plane) = &mut canvas.plane {
                plane.rank += 1;
                plane.is_mixed = self.surveys.color(mesh, layer).is_none();
            }
            if let Some(shading) = style.shading {
                self.draw_pass(indices.clone(), shading, canvas)?;
                continue;
            }
            let knockout =
                faces.as_ref().filter(|_| style.knockout).map(|faces| (faces, KNOCKED_OUT));
            let cutter = hole.as_ref().map(|hole| (hole, HOLED)).or(knockout);
            let flags = if style.blend == Blend::Additive { ADDITIVE } else { 0 };
            let is_untouched = cutter.is_none()
                && style.filter == Filter::None
                && style.strength == 1.0
                && opacity == 1.0;
            if is_untouched
                && (indices.len() == 6 || (flags == 0 && self.surveys.is_opaque(mesh, layer)))
            {
                self.write(
                    indices.clone(),
                    &canvas.placement(transform),
                    flags,
                    (canvas.stage, canvas.page),
                )?;
            } else if let Some(plate) = Plate::new(self.surveys.sheet(mesh, layer), &transform) {
                self.draw_sheet(
                    Sheet { plate, cutter, flags, strength: style.strength, opacity },
                    &canvas,
                )?;
            }
        }
        Ok(())
    }

    /// A pass reads each quad's own coordinates, so it is never merged.
    fn draw_pass(
        &mut self,
        indices: Range<u32>,
        shading: u32,
        mut canvas: Canvas,
    ) -> Result<(), RenderError> {
        let (mesh, Frame { quads, shadings, pins, .. }) = (self.mesh, &mut *self.frame);
        let Some(shading) = mesh.shadings.get(shading as usize) else {
            return Ok(());
        };
        match (&mut canvas.plane, shading.state.phase) {
            (_, PassPhase::Default) | (Some(_), PassPhase::ForwardAdd) => {}
            // Behind all its label's layers, it can hide none of them.
            (Some(plane), _) => plane.rank = 0,
            (None, _) => return Ok(()),
        }
        let [index, record] = shadings.add(shading, mesh.block.unwrap_or_default(), quads)?;
        let flags = SHADED | if shading.state.blend == PassBlend::Additive { ADDITIVE } else { 0 };
        let (blank, placement) = (
            Brush { flags, extra: [record as f32; 4], ..Brush::zeroed() },
            canvas.placement(self.transform),
        );
        let written = quads.write((mesh, indices), &placement, blank, self.atlas)?;
        self.atlas.take_pins(pins);
        self.frame.route(
            Written { shading: Some(index), ..written },
            &placement,
            (canvas.stage, canvas.page),
        );
        Ok(())
    }

    /// Adds the quads of `indices` to the list for a stage and a page.
    pub fn write(
        &mut self,
        indices: Range<u32>,
        placement: &Placement,
        flags: u32,
        (stage, page): (Stage, usize),
    ) -> Result<(), RenderError> {
        let Frame { quads, scratch, pins, .. } = self.frame;
        let (mesh, list) = (self.mesh, scratch.list(stage, page));
        // A kept layer has one placement, so any further use of it is a copy.
        let index = self.kept.partition_point(|layer| layer.indices.start < indices.start);
        if let Some(layer) =
            self.kept.get_mut(index).filter(|layer| layer.indices == indices && !layer.is_placed)
            && let Some(bounds) = self.surveys.bounds(mesh)
        {
            return layer.write((mesh, bounds), placement, flags, list, (quads, self.atlas));
        }
        let written = quads.write(
            (mesh, indices),
            placement,
            Brush { flags, ..Brush::zeroed() },
            self.atlas,
        )?;
        self.atlas.take_pins(pins);
        self.frame.route(written, placement, (stage, page));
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
        // The area is whole pixels of the canvas, so it needs no clip.
        let placement = Placement { must_clip: false, ..canvas.placement(Transform::IDENTITY) };
        let quads = &mut self.frame.quads;
        (brush.placement, brush.flags) =
            (quads.push_record(&placement.record())?, brush.flags | placement.flags());
        brush.axes = [[1.0, 0.0], [0.0, 1.0]];
        let color = Color { a: (f32::from(color.a) * opacity).round() as u8, ..color };
        let written = quads.write_rect(area, color, brush)?;
        self.frame.route(written, &placement, (canvas.stage, canvas.page));
        Ok(())
    }
}
