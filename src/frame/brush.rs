//! A brush is one glyph in one shape, as one label shows it: the record through which a vertex
//! finds its curves or its tile. Choosing between those forms happens here.

use bytemuck::{Pod, Zeroable};

use super::flags::*;
use crate::atlas::{Atlas, AtlasError, CoverageLevel, Edge, FieldLevel, Figure, Tile};
use crate::font::GlyphSource;
use crate::geometry::Rect;
use crate::mesh::{Mesh, Shape, SweepShading, Vertex};
use crate::text::Color;

/// A field that reaches further lets a sweep take longer steps.
const MAX_SWEEP_REACH_EM: f32 = 0.05;
/// A pass gets true distances this far, which is to the middle of the boldest stroke.
const MIN_PASS_REACH_EM: f32 = 0.15;
/// Text squeezed further than this aliases along its short axis instead of needing a vast field.
const MAX_SQUEEZE: f32 = 16.0;

/// `shaders/tables.wgsl` says what each field holds for each form.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Brush {
    pub axes: [[f32; 2]; 2],
    pub valid: [[f32; 2]; 2],
    pub tile: [f32; 4],
    pub ramp: [f32; 4],
    pub placement: u32,
    pub flags: u32,
    pub curves: u32,
    pub fill: u32,
    pub extra: [f32; 4],
}

/// What a brush is made from.
pub(crate) struct BrushSource<'a> {
    pub mesh: &'a Mesh,
    pub vertex: &'a Vertex,
    pub is_face: bool,
    /// The least and the most pixels that an em has on the target.
    pub zoom: [f32; 2],
}

impl BrushSource<'_> {
    /// `blank` with the glyph's form filled in. `None` if the glyph has no area on the target. A
    /// modifier can write anything, so also if the vertex names nothing.
    pub fn resolve(
        &self,
        mut blank: Brush,
        atlas: &mut Atlas,
    ) -> Result<Option<Brush>, AtlasError> {
        let (Vertex { glyph, color: Color { r, g, b, .. }, shape, .. }, mesh) =
            (*self.vertex, self.mesh);
        let [least, most] = self.zoom;
        let Some(mut shape) =
            mesh.shapes().get(shape.0 as usize).copied().filter(|_| least > 1e-6 && most < 1e9)
        else {
            return Ok(None);
        };
        blank.flags |=
            if most < 1.05 * least { 0 } else { UNEVEN } | if shape.is_hard { HARD } else { 0 };
        if blank.flags & SHADED != 0 {
            // The quad has room for the pass's reach, but the pass sees the glyph as it is.
            (blank.extra[1], shape) = (shape.grow, Shape::GLYPH);
        }
        if let GlyphSource::Rule(index) = glyph.source() {
            return Ok(mesh.rules().get(index as usize).map(|&rule| blank.with_rule(rule, shape)));
        }
        match Edge::of(glyph.source(), mesh.fonts(), mesh.images()) {
            Some(Edge::Silhouette(picture)) if self.is_face => {
                let tile = atlas.pictures.tile(picture, [r, g, b], most * atlas.detail())?;
                Ok(tile.map(|tile| blank.with_tile(tile, FROM_PICTURE)))
            }
            Some(edge) if blank.flags & SHADED != 0 => {
                blank.with_both_forms(edge, self.zoom, atlas).map(Some)
            }
            edge => edge.map(|edge| blank.with_edge(edge, shape, self.zoom, atlas)).transpose(),
        }
    }
}

impl Brush {
    fn with_edge(
        self,
        edge: Edge,
        mut shape: Shape,
        [least, most]: [f32; 2],
        atlas: &mut Atlas,
    ) -> Result<Self, AtlasError> {
        let limit =
            shape.mitre_limit().filter(|limit| limit * shape.grow.abs() < Figure::MAX_MITRE_EM);
        let figure =
            Figure { edge, mitre: limit.map(|limit| [std::mem::take(&mut shape.grow), limit]) };
        if !shape.is_plain() {
            let fade = shape.softness + 1.0 / least.max(most / MAX_SQUEEZE);
            let slide = shape.sweep.map_or(0.0, |sweep| sweep.end[0].hypot(sweep.end[1]));
            let reach = shape.grow.abs() + fade / 2.0 + slide.min(MAX_SWEEP_REACH_EM);
            let tile = atlas.field(
                &figure,
                FieldLevel::for_size(most * atlas.detail(), reach, shape.softness),
            )?;
            // The outermost texels lie half a texel short of the reach.
            let widest_fade = 2.0 * (tile.reach - tile.texel / 2.0 - shape.grow.abs());
            let ramp = [
                tile.reach,
                FieldLevel::BIAS * tile.reach - shape.grow,
                shape.softness,
                widest_fade,
            ];
            return Ok(
                Self { ramp, ..self.with_tile(tile, FROM_TILE | FROM_FIELD) }.with_sweep(shape)
            );
        }
        if let Some(level) =
            CoverageLevel::for_size(most).filter(|_| self.flags & (UNEVEN | HARD) == 0)
            && let Some(tile) = atlas.coverage(&figure, level)?
        {
            return Ok(self.with_tile(tile, FROM_TILE));
        }
        Ok(Self { flags: self.flags | FROM_CURVES, curves: atlas.bands(&figure)?, ..self })
    }

    fn with_both_forms(
        self,
        edge: Edge,
        [least, most]: [f32; 2],
        atlas: &mut Atlas,
    ) -> Result<Self, AtlasError> {
        let figure = Figure { edge, mitre: None };
        let reach = self.extra[1].max(MIN_PASS_REACH_EM) + 1.0 / least.max(most / MAX_SQUEEZE);
        let tile = atlas.field(&figure, FieldLevel::for_size(most * atlas.detail(), reach, 0.0))?;
        let ramp = [tile.reach, FieldLevel::BIAS * tile.reach, 0.0, 0.0];
        Ok(Self { ramp, curves: atlas.bands(&figure)?, ..self.with_tile(tile, FROM_CURVES) })
    }

    /// The distance to a box needs no tile.
    fn with_rule(self, mut rule: Rect, mut shape: Shape) -> Self {
        if shape.mitre_limit().is_some() {
            rule = rule.grown(std::mem::take(&mut shape.grow));
        }
        let flags = self.flags | FROM_RULE | if shape.is_plain() { 0 } else { FROM_FIELD };
        let ramp = [1.0, -shape.grow, shape.softness, f32::MAX];
        Self { flags, valid: [rule.min, rule.max], ramp, ..self }.with_sweep(shape)
    }

    fn with_tile(self, Tile { page, origin: [u, v], scale, valid, .. }: Tile, flags: u32) -> Self {
        Self {
            flags: self.flags | flags,
            valid: [valid.min, valid.max],
            tile: [u, v, scale, page as f32],
            ..self
        }
    }

    fn with_sweep(mut self, shape: Shape) -> Self {
        if let Some(sweep) = shape.sweep {
            self.flags |= SWEPT;
            self.flags |= if sweep.open_end { OPEN_END } else { 0 };
            self.flags |= if sweep.shading == SweepShading::Facing { SHADE_BY_FACING } else { 0 };
            // Two bytes to a float, which holds them exactly.
            let [r, g, b, a] = sweep.end_color.to_array().map(f32::from);
            self.extra = [sweep.end[0], sweep.end[1], r + 256.0 * g, b + 256.0 * a];
        }
        self
    }
}
