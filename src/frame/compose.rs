//! Gathers one frame's labels into draw lists.

use super::draw_list::Written;
use super::kept::KeptLayer;
use super::layers::{Canvas, LabelWriter};
use super::quads::{Placement, Plane, QuadWriter};
use super::scratch::{Scratch, Stage};
use super::shadings::Shadings;
use super::survey::Surveys;
use super::{Label, RenderError};
use crate::atlas::{Atlas, Pin};
use crate::geometry::{Rect, Transform};
use crate::mesh::Mesh;
use crate::text::Color;

/// Calls `gather`, and again with coarser glyphs for as long as they do not fit. When it fails, it must let go
/// of its pins.
pub(crate) fn fit_frame(
    atlas: &mut Atlas,
    scratch_bytes: usize,
    mut gather: impl FnMut(&mut Atlas) -> Result<(), RenderError>,
) -> Result<(), RenderError> {
    loop {
        atlas.begin_frame(scratch_bytes);
        let outcome = gather(atlas);
        atlas.take_pins(&mut Vec::new());
        if outcome != Err(RenderError::AtlasFull) || !atlas.coarsen() {
            return outcome;
        }
    }
}

/// What one frame of a batch comes to.
#[derive(Default)]
pub(crate) struct Frame {
    pub quads: QuadWriter,
    pub scratch: Scratch,
    /// For the tiles of quads that are not kept.
    pub pins: Vec<Pin>,
    pub shadings: Shadings,
    /// In a scene, the layers that would go to the target, from back to front.
    pub planes: Vec<Written>,
    /// The target's pixels.
    area: Rect,
    scale_factor: f32,
}

impl Frame {
    pub fn begin(&mut self, size: [u32; 2], scale_factor: f32) {
        self.scratch.clear();
        self.quads.begin_frame();
        self.pins.clear();
        self.planes.clear();
        self.shadings.clear();
        (self.area, self.scale_factor) =
            (Rect { min: [0.0; 2], max: size.map(|side| side as f32) }, scale_factor);
    }

    /// Appends what shows of `label`. It has `kept` layers if it is kept.
    pub fn add(
        &mut self,
        label: &Label<&Mesh>,
        surveys: &mut Surveys,
        kept: &mut [KeptLayer],
        atlas: &mut Atlas,
    ) -> Result<(), RenderError> {
        let (mesh, scale) = (label.mesh, Transform::scale(self.scale_factor));
        let (transform, opacity) = (
            label.to_target().then(scale),
            label.opacity.min(1.0) * f32::from(label.tint.a) / 255.0,
        );
        let on_target = |corner: [f32; 2]| corner.map(|at| (at * self.scale_factor).round());
        let clip =
            label.clip.map(|clip| Rect { min: on_target(clip.min), max: on_target(clip.max) });
        let Some(area) = clip.map_or(Some(self.area), |clip| clip.intersection(self.area)) else {
            return Ok(());
        };
        let canvas = Canvas::target(area, area != self.area, label.tint, None);
        LabelWriter { frame: self, atlas, mesh, surveys, kept, transform }.draw(canvas, opacity)
    }

    /// Appends to [`planes`](Self::planes) the `area` of an imagined target that lies in a scene.
    pub fn add_plane(
        &mut self,
        (mesh, surveys): (&Mesh, &mut Surveys),
        (transform, area, plane): (Transform, Rect, Plane),
        opacity: f32,
        atlas: &mut Atlas,
    ) -> Result<(), RenderError> {
        let canvas = Canvas::target(area, false, Color::WHITE, Some(plane));
        LabelWriter { frame: self, atlas, mesh, surveys, kept: &mut [], transform }
            .draw(canvas, opacity)
    }

    pub(super) fn route(
        &mut self,
        written: Written,
        placement: &Placement,
        (stage, page): (Stage, usize),
    ) {
        match placement.plane {
            Some(_) => {
                self.planes.extend(Some(written).filter(|written| !written.quads.is_empty()))
            }
            None => self.scratch.list(stage, page).add(written),
        }
    }
}
