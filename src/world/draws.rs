//! Sorts a frame's labels, and lists what each phase draws of them.

use std::ops::Range;

use glam::{Mat4, Vec2, Vec3};

use super::sight::{Sight, may_see};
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
use crate::image::Image;
use crate::mesh::Mesh;
use crate::solid::{Component, Components, Solid};
use crate::text::Color;

/// A plane's merged layers have up to this many texels along a pixel of the screen.
const OVERSAMPLING: f32 = 2.0;
/// But no more than this many times the screen's pixels in all, or this many along a side.
const MAX_SCREENS: f32 = 2.0;
const MAX_SIDE: f32 = 8192.0;

/// A set of phases.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Phases(u32);

impl Phases {
    fn of(phase: Phase) -> Self {
        Self(match phase {
            Phase::DepthOnly => 1,
            Phase::DepthNormals => 2,
            Phase::Color => 4,
            Phase::ForwardAdd => 8,
            Phase::Transparent => 16,
            Phase::ShadowCaster(index) => 32 << index.min(26),
        })
    }

    fn with(self, phases: &[Phase], is_wanted: bool) -> Self {
        phases
            .iter()
            .filter(|_| is_wanted)
            .fold(self, |all, &phase| Self(all.0 | Self::of(phase).0))
    }

    pub fn has(self, phase: Phase) -> bool {
        self.0 & Self::of(phase).0 != 0
    }
}

/// All that draws must share to be one.
#[derive(Clone, PartialEq)]
pub(crate) struct Look {
    pub phases: Phases,
    pub components: Components,
    /// The diffuse and the bump texture, if they are used.
    pub textures: [Option<Image>; 2],
}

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
    surveys: Surveys,
}

/// A label whose place is known.
struct Placed<'a> {
    index: usize,
    label: &'a WorldLabel<'a>,
    to_world: Mat4,
    opacity: f32,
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
        let camera = &stage.lenses[0];
        let place = |(index, label): (usize, _)| {
            let label: &WorldLabel = label;
            let opacity = label.opacity.min(1.0) * f32::from(label.surface.color.a) / 255.0;
            let placed = Placed { index, label, to_world: label.to_world(camera), opacity };
            let anchor = Vec3::new(label.anchor[0], -label.anchor[1], 0.0).extend(1.0);
            label
                .is_valid()
                .then_some((camera.distance_to(placed.to_world * anchor), placed))
                .ok_or(RenderError::InvalidLabel(index))
        };
        let mut sorted = labels.iter().enumerate().map(place).collect::<Result<Vec<_>, _>>()?;
        sorted.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        for (_, placed) in &sorted {
            self.surveys.clear();
            let assignment = placed
                .label
                .assign(&mut self.surveys)
                .map_err(|error| RenderError::Assignment(placed.index, error))?;
            match placed.label.body {
                _ if placed.opacity <= 0.0 => {}
                Body::Flat(mesh) => {
                    self.add_plane(placed, mesh, assignment.used(), stage, (frame, atlas))?
                }
                Body::Solid(solid) => {
                    self.add_solid(placed, solid, assignment.used(), stage, frame)?
                }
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
        let blended = Phases::of(Phase::Transparent);
        for part in self.parts.iter().rev().filter(|part| part.look.phases.0 & !blended.0 != 0) {
            append(&mut self.opaque, part);
        }
        for part in self.parts.iter().filter(|part| part.look.phases.has(Phase::Transparent)) {
            let look = Look { phases: blended, ..part.look.clone() };
            append(&mut self.blended, &SceneDraw { look, geometry: part.geometry.clone() });
        }
        self.parts.clear();
        Ok(())
    }

    fn add_plane(
        &mut self,
        placed: &Placed,
        mesh: &Mesh,
        components: Components,
        stage: &Stage,
        (frame, atlas): (&mut Frame, &mut Atlas),
    ) -> Result<(), RenderError> {
        let Some(bounds) = self.surveys.bounds(mesh) else {
            return Ok(());
        };
        let to_world = placed.to_world * Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0));
        let (mut seen_by, mut first) = (0, None::<(Sight, [f32; 2])>);
        for (index, lens) in stage.lenses.iter().enumerate().take(placed.view_count()) {
            if let Some(sight) = Sight::new(bounds, to_world, lens) {
                seen_by |= 1 << index;
                let area = sight.area;
                let (all, _) = first.get_or_insert((sight, lens.half_size));
                all.area = Rect::union(Some(all.area), Some(area)).unwrap_or(area);
            }
        }
        let Some((Sight { area, zoom, reach }, [half_width, half_height])) = first else {
            return Ok(());
        };
        // The label is composed for an imagined target, which then stands in the scene.
        let wanted = OVERSAMPLING * reach;
        let size = wanted * Vec2::new(area.width(), area.height());
        let room = (MAX_SCREENS * 4.0 * half_width * half_height / size.element_product()).sqrt();
        let scale = wanted * room.min(MAX_SIDE / size.max_element()).min(1.0);
        let transform = Transform::stretch_axes(scale.x, scale.y);
        let object = placed.record(
            to_world * Mat4::from_scale(scale.recip().extend(1.0)),
            (scale * mesh.first_em()).recip(),
            frame,
        )?;
        let plane = Plane { object, zoom, rank: 0, is_mixed: false };
        let area = transform.apply_to_rect(area).grown(2.0 * OVERSAMPLING);
        frame.add_plane(
            (mesh, &mut self.surveys),
            (transform, area, plane),
            placed.opacity,
            atlas,
        )?;

        let mut look = placed.look(components, seen_by, placed.opacity == 1.0);
        look.phases = look.phases.with(&[Phase::Transparent], seen_by & 1 != 0);
        let part = |Written { quads, flags }| SceneDraw {
            look: look.clone(),
            geometry: Geometry::Planes(quads, flags),
        };
        self.parts.extend(frame.planes.drain(..).map(part));
        Ok(())
    }

    fn add_solid(
        &mut self,
        placed: &Placed,
        solid: &Solid,
        components: Components,
        stage: &Stage,
        frame: &mut Frame,
    ) -> Result<(), RenderError> {
        let Some(bounds) = solid.bounds() else {
            return Ok(());
        };
        let (mut seen_by, mut mirrored) = (0, 0);
        for (index, lens) in stage.lenses.iter().enumerate().take(placed.view_count()) {
            seen_by |= u32::from(may_see(bounds, placed.to_world, lens)) << index;
            mirrored |= u32::from(lens.is_mirrored != placed.is_mirrored()) << index;
        }
        if seen_by != 0 {
            let is_opaque = placed.opacity == 1.0
                && !(solid.0.is_translucent && components.has(Component::VertexColor));
            let object = placed.record(placed.to_world, Vec2::ONE, frame)?;
            let geometry = Geometry::Solid { solid: solid.clone(), object, is_opaque, mirrored };
            self.parts
                .push(SceneDraw { look: placed.look(components, seen_by, is_opaque), geometry });
        }
        Ok(())
    }
}

impl Placed<'_> {
    fn view_count(&self) -> usize {
        if self.label.casts_shadow && self.opacity > 0.5 { usize::MAX } else { 1 }
    }

    fn is_mirrored(&self) -> bool {
        self.to_world.as_dmat4().determinant() < 0.0
    }

    /// `seen_by` has a bit for each view.
    fn look(&self, components: Components, seen_by: u32, is_opaque: bool) -> Look {
        let (is_seen, surface) = (seen_by & 1 != 0, self.label.surface);
        // A shadow camera that does not see it clips it anyway, and like looks make fewer draws.
        let casters =
            if self.view_count() > 1 { !(Phases::of(Phase::ShadowCaster(0)).0 - 1) } else { 0 };
        let phases = Phases(casters)
            .with(&[Phase::DepthOnly, Phase::DepthNormals, Phase::Color], is_seen && is_opaque)
            .with(&[Phase::ForwardAdd], is_seen && is_opaque && components.has(Component::Normal))
            .with(&[Phase::Transparent], is_seen && !is_opaque);
        let textures = [
            (&surface.diffuse, Component::DiffuseTexture),
            (&surface.bump, Component::BumpTexture),
        ];
        Look {
            phases,
            components,
            textures: textures
                .map(|(image, component)| image.clone().filter(|_| components.has(component))),
        }
    }

    /// Writes the record that `shaders/lighting.wgsl` describes, and returns its address.
    fn record(&self, to_world: Mat4, to_em: Vec2, frame: &mut Frame) -> Result<u32, RenderError> {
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
        ])
    }
}
