//! A brush is one glyph in one shape, as one label shows it: the record through which a vertex
//! finds its curves or its tile. Choosing between those forms happens here.

use bytemuck::{Pod, Zeroable};

use crate::atlas::{Atlas, AtlasError, CoverageLevel, FieldLevel, Tile};
use crate::font::{Font, GlyphId};
use crate::geometry::Transform;
use crate::mesh::{Blend, LayerStyle, Shape, SweepShading};
use crate::text::Color;

// The same flags are in `shaders/tables.wgsl`.
const FROM_CURVES: u32 = 1;
const FROM_FIELD: u32 = 2;
const SWEPT: u32 = 4;
const OPEN_END: u32 = 8;
const SHADE_BY_FACING: u32 = 16;
const ADDITIVE: u32 = 32;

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
    pub font: &'a Font,
    pub glyph: GlyphId,
    pub shape: Shape,
    pub layer: &'a LayerStyle,
    /// One em along the glyph's x and y, in the label's pixels.
    pub axes: [[f32; 2]; 2],
    pub transform: &'a Transform,
    /// The address of the label's record.
    pub label: u32,
}

impl BrushSource<'_> {
    /// `None` if the glyph has no area on the target.
    pub fn resolve(
        &self,
        atlas: &mut Atlas,
        needs: &mut Needs,
    ) -> Result<Option<Brush>, AtlasError> {
        let [least, most] = stretch(self.axes.map(|axis| self.transform.apply_to_vector(axis)));
        if !(least > 1e-6 && most < 1e9) {
            return Ok(None);
        }
        let is_even = most < 1.05 * least;
        let blur_em =
            if self.layer.blur > 0.0 { self.layer.blur / stretch(self.axes)[1] } else { 0.0 };
        let shape = self.shape.with_softness(length(self.shape.softness, FADE_PER_BLUR * blur_em));
        let flags = if self.layer.blend == Blend::Additive { ADDITIVE } else { 0 };
        let mut brush = Brush { axes: self.axes, label: self.label, flags, ..Brush::zeroed() };

        if shape != Shape::GLYPH {
            let fade = shape.softness + 1.0 / least.max(most / MAX_SQUEEZE);
            let slide = shape.sweep.map_or(0.0, |sweep| length(sweep.end[0], sweep.end[1]));
            let reach = shape.grow.abs() + fade / 2.0 + slide.min(MAX_SWEEP_REACH_EM);
            brush.use_field(
                atlas.field(self.font, self.glyph, FieldLevel::for_size(most, reach))?,
                shape,
            );
        } else if let Some(level) = CoverageLevel::for_size(most).filter(|_| is_even)
            && let Some(tile) = atlas.coverage(self.font, self.glyph, level)?
        {
            brush.use_tile(tile);
        } else {
            brush.flags |= FROM_CURVES;
            brush.curves = atlas.bands(self.font, self.glyph)?;
        }
        needs.curves |= brush.flags & FROM_CURVES != 0;
        needs.sweeps |= brush.flags & SWEPT != 0;
        needs.general |= needs.curves || needs.sweeps || !is_even;
        Ok(Some(brush))
    }
}

impl Brush {
    fn use_tile(&mut self, tile: Tile) {
        self.valid = [tile.valid.min, tile.valid.max];
        self.tile = [tile.origin[0], tile.origin[1], tile.scale, tile.page as f32];
    }

    fn use_field(&mut self, tile: Tile, shape: Shape) {
        self.use_tile(tile);
        self.flags |= FROM_FIELD;
        // The outermost texels lie half a texel short of the reach.
        let widest_fade = 2.0 * (tile.reach - tile.texel / 2.0 - shape.grow.abs());
        let at_zero = FieldLevel::BIAS * tile.reach - shape.grow;
        self.ramp = [tile.reach, at_zero, shape.softness, widest_fade];
        if let Some(sweep) = shape.sweep {
            self.flags |= SWEPT;
            self.flags |= if sweep.open_end { OPEN_END } else { 0 };
            self.flags |= if sweep.shading == SweepShading::Facing { SHADE_BY_FACING } else { 0 };
            self.end_color = sweep.end_color;
            self.sweep_end = [sweep.end[0], sweep.end[1], 0.0, 0.0];
        }
    }
}

/// The least and the greatest length to which a matrix with these columns takes a unit vector.
fn stretch([[a, b], [c, d]]: [[f32; 2]; 2]) -> [f32; 2] {
    let (turning, mirroring) = (length(a + d, b - c), length(a - d, b + c));
    [(turning - mirroring).abs() / 2.0, (turning + mirroring) / 2.0]
}

fn length(x: f32, y: f32) -> f32 {
    lyon::math::vector(x, y).length()
}
