//! Sorts a frame's labels, and lists what each phase draws of them.

use std::ops::Range;

use glam::{Mat4, Vec2, Vec3};

use super::look::{Look, Phases};
use super::order::{Stacked, stack};
use super::sight::{Sight, Spread, may_see};
use super::stage::Stage;
use super::{Body, Phase, WorldLabel};
use crate::atlas::Atlas;
use crate::frame::RenderError;
use crate::frame::compose::Frame;
use crate::frame::draw_list::Written;
use crate::frame::quads::Plane;
use crate::frame::scratch::Stage::Target;
use crate::frame::survey::Surveys;
use crate::geometry::{Rect, Transform};
use crate::mesh::Mesh;
use crate::solid::{Component, Components, Solid};
use crate::text::Color;

/// A plane's merged layers have up to this many texels along a pixel of the screen.
const OVERSAMPLING: f32 = 2.0;
/// But no more than this many times the screen's pixels in all, or this many along a side.
const MAX_SCREENS: f32 = 2.0;
const MAX_SIDE: f32 = 8192.0;
const Y_DOWN: Mat4 = Mat4::from_diagonal(glam::Vec4::new(1.0, -1.0, 1.0, 1.0));

#[derive(Clone)]
pub(crate) enum Geometry {
    /// Quads of the target's list, and their brushes' flags.
    Planes(Range<u32>, u32),
    Solid {
        solid: Solid,
        /// The address of its record.
        object: u32,
        is_opaque: bool,
        /// A bit for each view in which its front faces are clockwise.
        mirrored: u32,
    },
}

#[derive(Clone)]
pub(crate) struct SceneDraw {
    pub look: Look,
    pub geometry: Geometry,
}

#[derive(Default)]
pub(crate) struct Draws {
    /// From front to back, so that hidden pixels fail the depth test early.
    opaque: Vec<SceneDraw>,
    /// From back to front.
    blended: Vec<SceneDraw>,
    /// In that order too, with planes that name quads of the store.
    parts: Vec<SceneDraw>,
}

/// A label that some view sees.
struct Placed<'a> {
    label: &'a WorldLabel<'a>,
    components: Components,
    to_world: Mat4,
    opacity: f32,
    /// By the camera.
    is_seen: bool,
    /// Of a plane: all that any view sees, in the detail of the first, and half of that view's size.
    sight: Option<(Sight, Vec2)>,
    surveys: Surveys,
}

impl Draws {
    pub fn clear(&mut self) {
        self.opaque.clear();
        self.blended.clear();
        self.parts.clear();
    }

    pub fn all(&self) -> impl Iterator<Item = &SceneDraw> {
        self.opaque.iter().chain(&self.blended)
    }

    pub fn of(&self, phase: Phase) -> impl Iterator<Item = &SceneDraw> {
        let list = if phase == Phase::Transparent { &self.blended } else { &self.opaque };
        list.iter().filter(move |draw| draw.look.phases.has(phase))
    }

    /// `frame` has been begun.
    pub fn gather(
        &mut self,
        labels: &[WorldLabel],
        stage: &Stage,
        frame: &mut Frame,
        atlas: &mut Atlas,
    ) -> Result<(), RenderError> {
        self.clear();
        let (mut placed, mut stacked) =
            (Vec::with_capacity(labels.len()), Vec::with_capacity(labels.len()));
        for (index, label) in labels.iter().enumerate() {
            if let Some((label, place)) = Placed::new(index, label, stage)? {
                placed.push(label);
                stacked.push(place);
            }
        }
        let mut order = stack(&mut stacked, &stage.lenses[0]);
        order.sort_by_key(|&index| placed[index].label.is_on_top);
        for index in order {
            match placed[index].label.body {
                Body::Flat(mesh) => {
                    self.add_plane(&mut placed[index], &stacked[index], mesh, (frame, atlas))?
                }
                Body::Solid(solid) => self.add_solid(&placed[index], solid, stage, frame)?,
            }
        }

        let list = frame.scratch.list(Target, 0);
        let mut append = |draws: &mut Vec<SceneDraw>, part: &SceneDraw| {
            let Geometry::Planes(quads, flags) = &part.geometry else {
                return draws.push(part.clone());
            };
            let start = list.count as u32;
            list.push(quads.clone());
            match draws.last_mut() {
                Some(SceneDraw { look, geometry: Geometry::Planes(earlier, all) })
                    if *look == part.look =>
                {
                    (earlier.end, *all) = (list.count as u32, *all | flags);
                }
                _ => draws.push(SceneDraw {
                    look: part.look.clone(),
                    geometry: Geometry::Planes(start..list.count as u32, *flags),
                }),
            }
        };
        let is_ever_opaque = |part: &&SceneDraw| {
            part.look.phases.with(&[Phase::Transparent], false) != Phases::of(&[])
        };
        for part in self.parts.iter().rev().filter(is_ever_opaque) {
            append(&mut self.opaque, part);
        }
        for part in self.parts.iter().filter(|part| part.look.phases.has(Phase::Transparent)) {
            let look = Look { phases: Phases::of(&[Phase::Transparent]), ..part.look.clone() };
            append(&mut self.blended, &SceneDraw { look, geometry: part.geometry.clone() });
        }
        self.parts.clear();
        Ok(())
    }

    fn add_plane(
        &mut self,
        placed: &mut Placed,
        stacked: &Stacked,
        mesh: &Mesh,
        (frame, atlas): (&mut Frame, &mut Atlas),
    ) -> Result<(), RenderError> {
        let Some((Sight { area, zoom, reach, .. }, half_size)) = placed.sight else {
            return Ok(());
        };
        // The label is composed for an imagined target, which then stands in the scene.
        let wanted = OVERSAMPLING * reach;
        let size = wanted * Vec2::new(area.width(), area.height());
        let room =
            (MAX_SCREENS * 4.0 * half_size.element_product() / size.element_product()).sqrt();
        let scale = wanted * room.min(MAX_SIDE / size.max_element()).min(1.0);
        let transform = Transform::stretch_axes(scale.x, scale.y);
        let to_world = placed.to_world * Y_DOWN * Mat4::from_scale(scale.recip().extend(1.0));
        let object = placed.record(
            to_world,
            (scale * mesh.first_em()).recip(),
            [stacked.lift, stacked.step],
            frame,
        )?;
        let plane = Plane { object, zoom, rank: 0, is_mixed: false };
        let area = transform.apply_to_rect(area).grown(2.0 * OVERSAMPLING);
        frame.add_plane(
            (mesh, &mut placed.surveys),
            (transform, area, plane),
            placed.opacity,
            atlas,
        )?;

        let mut look = placed.look(placed.opacity == 1.0);
        look.phases = look.phases.with(&[Phase::Transparent], placed.is_seen);
        let part = |Written { quads, flags, shading }| {
            let look = shading.map_or_else(
                || look.clone(),
                |index| look.of_pass(index, &frame.shadings.used[index as usize].shading),
            );
            SceneDraw { look, geometry: Geometry::Planes(quads, flags) }
        };
        self.parts.extend(frame.planes.drain(..).map(part));
        Ok(())
    }

    fn add_solid(
        &mut self,
        placed: &Placed,
        solid: &Solid,
        stage: &Stage,
        frame: &mut Frame,
    ) -> Result<(), RenderError> {
        let mirrored =
            stage.lenses.iter().rev().fold(0, |bits, lens| {
                bits << 1 | u32::from(lens.is_mirrored != placed.is_mirrored())
            });
        let is_opaque = placed.opacity == 1.0
            && !(solid.0.is_translucent && placed.components.has(Component::VertexColor));
        let object = placed.record(placed.to_world, Vec2::ONE, [0.0; 2], frame)?;
        let geometry = Geometry::Solid { solid: solid.clone(), object, is_opaque, mirrored };
        self.parts.push(SceneDraw { look: placed.look(is_opaque), geometry });
        Ok(())
    }
}

impl<'a> Placed<'a> {
    /// `None` if no view sees it.
    fn new(
        index: usize,
        label: &'a WorldLabel,
        stage: &Stage,
    ) -> Result<Option<(Self, Stacked)>, RenderError> {
        if !label.is_valid() {
            return Err(RenderError::InvalidLabel(index));
        }
        let (camera, mut surveys) = (&stage.lenses[0], Surveys::default());
        let components = label
            .assign(&mut surveys)
            .map_err(|error| RenderError::Assignment(index, error))?
            .used();
        let (to_world, opacity) = (
            label.to_world(camera),
            label.opacity.min(1.0) * f32::from(label.surface.color.a) / 255.0,
        );
        let mut own =
            Self { label, components, to_world, opacity, is_seen: false, sight: None, surveys };
        let lenses = if own.casts_shadow() { &stage.lenses[..] } else { &stage.lenses[..1] };
        let stacked = match label.body {
            _ if opacity <= 0.0 => None,
            Body::Solid(solid) => solid.bounds().and_then(|bounds| {
                own.is_seen = lenses.iter().position(|lens| may_see(bounds, to_world, lens))? == 0;
                Some(Stacked::solid(Spread::of_box(bounds, camera.to_clip * to_world)))
            }),
            Body::Flat(mesh) => own.surveys.bounds(mesh).and_then(|bounds| {
                let sight = |(index, lens): (_, _)| {
                    Some((index, Sight::new(bounds, to_world * Y_DOWN, lens)?))
                };
                let mut sights = lenses.iter().enumerate().filter_map(sight);
                let (first, mut sight) = sights.next()?;
                sight.area = sights.fold(sight.area, |all, (_, other)| {
                    Rect::union(Some(all), Some(other.area)).unwrap_or(all)
                });
                let spread = if first == 0 { sight.spread } else { Spread::NOWHERE };
                (own.is_seen, own.sight) =
                    (first == 0, Some((sight, lenses[first].half_size.into())));
                Some(Stacked::plane(spread, mesh.layers().len(), camera, stage.least_step))
            }),
        };
        Ok(stacked.map(|stacked| (own, stacked)))
    }

    fn casts_shadow(&self) -> bool {
        self.label.casts_shadow && self.opacity > 0.5
    }

    fn is_mirrored(&self) -> bool {
        self.to_world.as_dmat4().determinant() < 0.0
    }

    fn look(&self, is_opaque: bool) -> Look {
        Look::new(self.label, self.components, [self.is_seen, self.casts_shadow(), is_opaque])
    }

    /// Writes the record that `shaders/lighting.wgsl` describes, and returns its address.
    fn record(
        &self,
        to_world: Mat4,
        to_em: Vec2,
        [lift, step]: [f32; 2],
        frame: &mut Frame,
    ) -> Result<u32, RenderError> {
        let surface = self.label.surface;
        let with = |Color { r, g, b, .. }, last: f32| {
            (Vec3::from([r, g, b].map(f32::from)) / 255.0).extend(last).to_array()
        };
        let uv = (to_em / surface.tile_em)
            .extend(if self.is_mirrored() { -1.0 } else { 1.0 })
            .extend(0.0);
        let [x, y, z, w] = to_world.to_cols_array_2d();
        frame.quads.push_record(&[
            x,
            y,
            z,
            w,
            with(surface.color, self.opacity),
            with(surface.specular, surface.shininess),
            uv.into(),
            [lift, step, 0.0, 0.0],
        ])
    }
}
