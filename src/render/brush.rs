//! A brush is one glyph in one shape, as one label shows it: the record through which a vertex
//! finds its curves or its tile. Choosing between those forms happens here.

use bytemuck::{Pod, Zeroable};

use crate::atlas::{Atlas, AtlasError, CoverageLevel, FieldLevel, Tile};
use crate::font::{Font, GlyphId, GlyphSource};
use crate::geometry::{Rect, Transform};
use crate::mesh::{Blend, LayerStyle, Mesh, Shape, SweepShading, Vertex};
use crate::text::Color;

// The same flags are in `shaders/tables.wgsl`.
const FROM_CURVES: u32 = 1;
const FROM_FIELD: u32 = 2;
const SWEPT: u32 = 4;
const OPEN_END: u32 = 8;
const SHADE_BY_FACING: u32 = 16;
const ADDITIVE: u32 = 32;
const FROM_RULE: u32 = 64;
const FROM_PICTURE: u32 = 128;

/// An eased fade this many blur radii wide is the closest to a straight edge under the Gaussian.
const FADE_PER_BLUR: f32 = 2.05;
/// A field that reaches further lets a sweep take longer steps.
const MAX_SWEEP_REACH_EM: f32 = 0.05;
/// Text squeezed further than this aliases along its short axis instead of needing a vast field.
const MAX_SQUEEZE: f32 = 16.0;

/// The shader features that some brushes use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Needs {
    /// More than one filtered read per pixel with a fixed fade.
    pub general: bool,
    pub curves: bool,
    pub sweeps: bool,
    pub pictures: bool,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Brush {
    axes: [[f32; 2]; 2],
    valid: [[f32; 2]; 2],
    tile: [f32; 4],
    ramp: [f32; 4],
    label: u32,
    flags: u32,
    curves: u32,
    end_color: Color,
    sweep_end: [f32; 4],
}

/// What a brush is made from.
pub(super) struct BrushSource<'a> {
    pub mesh: &'a Mesh,
    pub vertex: &'a Vertex,
    pub layer: &'a LayerStyle,
    /// One em along the glyph's x and y, in the label's pixels.
    pub axes: [[f32; 2]; 2],
    pub transform: &'a Transform,
    /// The address of the label's record.
    pub label: u32,
}

impl BrushSource<'_> {
    /// `None` if the glyph has no area on the target. A modifier can write anything, so also if the
    /// vertex names nothing.
    pub fn resolve(
        &self,
        atlas: &mut Atlas,
        needs: &mut Needs,
    ) -> Result<Option<Brush>, AtlasError> {
        let zoom @ [least, most] =
            stretch(self.axes.map(|axis| self.transform.apply_to_vector(axis)));
        let shape = self.mesh.shapes().get(self.vertex.shape.0 as usize);
        let Some(shape) = shape.filter(|_| least > 1e-6 && most < 1e9) else {
            return Ok(None);
        };
        let blur_em =
            if self.layer.blur > 0.0 { self.layer.blur / stretch(self.axes)[1] } else { 0.0 };
        let shape = shape.with_softness(length(shape.softness, FADE_PER_BLUR * blur_em));
        let flags = if self.layer.blend == Blend::Additive { ADDITIVE } else { 0 };
        let blank = Brush { axes: self.axes, label: self.label, flags, ..Brush::zeroed() };
        let brush = self.choose_form(blank, shape, zoom, atlas)?;

        let flags = brush.map_or(0, |brush| brush.flags);
        needs.curves |= flags & FROM_CURVES != 0;
        needs.sweeps |= flags & SWEPT != 0;
        needs.pictures |= flags & FROM_PICTURE != 0;
        needs.general |=
            flags & (FROM_CURVES | SWEPT | FROM_PICTURE | FROM_RULE) != 0 || !is_even(zoom);
        Ok(brush)
    }

    fn choose_form(
        &self,
        brush: Brush,
        shape: Shape,
        zoom: [f32; 2],
        atlas: &mut Atlas,
    ) -> Result<Option<Brush>, AtlasError> {
        let (Vertex { glyph, color: Color { r, g, b, .. }, .. }, mesh) = (*self.vertex, self.mesh);
        let px_per_em = zoom[1] * atlas.detail();
        let picture = match glyph.source() {
            GlyphSource::Outline { font, id } => {
                let font = mesh.fonts().get(usize::from(font));
                return font
                    .map(|font| brush.with_outline(font, id, shape, zoom, atlas))
                    .transpose();
            }
            GlyphSource::Rule(index) => {
                return Ok(mesh
                    .rules()
                    .get(index as usize)
                    .map(|rule| brush.with_rule(rule, shape)));
            }
            GlyphSource::Color { font, id } => match mesh.fonts().get(usize::from(font)) {
                Some(font) => atlas.pictures.glyph(font, id, [r, g, b], px_per_em)?,
                None => None,
            },
            GlyphSource::Image(index) => mesh
                .images()
                .get(index as usize)
                .map(|image| atlas.pictures.image(image, px_per_em))
                .transpose()?,
        };
        Ok(picture.map(|tile| brush.with_tile(tile, FROM_PICTURE)))
    }
}

impl Brush {
    fn with_outline(
        self,
        font: &Font,
        glyph: GlyphId,
        shape: Shape,
        zoom @ [least, most]: [f32; 2],
        atlas: &mut Atlas,
    ) -> Result<Self, AtlasError> {
        if shape != Shape::GLYPH {
            let fade = shape.softness + 1.0 / least.max(most / MAX_SQUEEZE);
            let slide = shape.sweep.map_or(0.0, |sweep| length(sweep.end[0], sweep.end[1]));
            let reach = shape.grow.abs() + fade / 2.0 + slide.min(MAX_SWEEP_REACH_EM);
            let tile = atlas.field(
                font,
                glyph,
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
            return Ok(Self { ramp, ..self.with_tile(tile, FROM_FIELD) }.with_sweep(shape));
        }
        if let Some(level) = CoverageLevel::for_size(most).filter(|_| is_even(zoom))
            && let Some(tile) = atlas.coverage(font, glyph, level)?
        {
            return Ok(self.with_tile(tile, 0));
        }
        Ok(Self { flags: self.flags | FROM_CURVES, curves: atlas.bands(font, glyph)?, ..self })
    }

    /// The distance to a box needs no tile.
    fn with_rule(self, rule: &Rect, shape: Shape) -> Self {
        let flags = self.flags | FROM_RULE | if shape == Shape::GLYPH { 0 } else { FROM_FIELD };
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
            self.end_color = sweep.end_color;
            self.sweep_end = [sweep.end[0], sweep.end[1], 0.0, 0.0];
        }
        self
    }
}

fn is_even([least, most]: [f32; 2]) -> bool {
    most < 1.05 * least
}

/// The least and the greatest length to which a matrix with these columns takes a unit vector.
fn stretch([[a, b], [c, d]]: [[f32; 2]; 2]) -> [f32; 2] {
    let (turning, mirroring) = (length(a + d, b - c), length(a - d, b + c));
    [(turning - mirroring).abs() / 2.0, (turning + mirroring) / 2.0]
}

fn length(x: f32, y: f32) -> f32 {
    lyon::math::vector(x, y).length()
}
