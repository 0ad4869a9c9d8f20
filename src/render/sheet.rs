//! Draws a layer as one even sheet: its quads are merged in scratch memory, filtered there, and
//! composited as one rectangle.
//!
//! Scratch is aligned with the target's pixels, so a sheet is as sharp as direct drawing.

use bytemuck::Zeroable;

use super::RenderError;
use super::brush::Brush;
use super::compose::{Canvas, LabelWriter};
use super::flags::*;
use super::quads::Placement;
use super::scratch::{SCRATCH_SIDE, Spot, Stage, cells};
use super::survey::Survey;
use crate::geometry::{Rect, Transform};
use crate::mesh::Filter;
use crate::text::Color;

/// A wide blur is made at a lower resolution, at which its deviation is at least this many texels.
const MIN_DEVIATION: f32 = 2.0;
/// Glyphs that are much smaller would merge to too little coverage, so they keep this size for as
/// long as the filter stays below its longest.
const MIN_TEXELS_PER_EM: f32 = 8.0;
const MAX_FILTER_TEXELS: f32 = 144.0;

/// One layer's merged quads.
pub(super) struct Plate {
    survey: Survey,
    /// Texels per pixel of the target: 1, or a smaller power of two.
    pub scale: f32,
    /// In texels.
    filter: Filter,
    /// The direction of each of the filter's passes, scaled to its share of the radius.
    axes: [[f32; 2]; 2],
    /// All that it can cover, in the target's pixels.
    bounds: Rect,
}

impl Plate {
    pub fn new(survey: Survey, filter: Filter, transform: &Transform) -> Self {
        let [least, zoom] = transform.stretch();
        let reach = zoom * reach_of(filter);
        let affordable = (reach / MAX_FILTER_TEXELS).log2().ceil();
        let enough = match filter {
            Filter::Blur(px) => (px * least / 2.0 / MIN_DEVIATION)
                .min(survey.px_per_em * least / MIN_TEXELS_PER_EM)
                .log2()
                .floor(),
            _ => 0.0,
        };
        let scale = (-affordable.max(enough).clamp(0.0, 60.0)).exp2();
        let filter = match filter {
            // Merging at a lower resolution and reading it back blur by a variance of a quarter.
            Filter::Blur(px) => Filter::Blur(
                ((px * zoom * scale).powi(2) - if scale < 1.0 { 1.0 } else { 0.0 })
                    .max(0.01)
                    .sqrt(),
            ),
            Filter::Shrink(px) => Filter::Shrink(px * (least * zoom).sqrt() * scale),
            Filter::None => Filter::None,
        };
        let is_along_target = zoom < 1.05 * least || !matches!(filter, Filter::Blur(_));
        let axes = if is_along_target {
            Transform::IDENTITY
        } else {
            transform.then(Transform::scale(1.0 / zoom))
        };
        // Antialiasing reaches up to a texel further, and the last texel stays clear.
        let spread = if matches!(filter, Filter::Blur(_)) { reach } else { 0.0 };
        let bounds = transform.apply_to_rect(survey.bounds).grown(spread + 2.0 / scale);
        Self { survey, scale, filter, axes: [axes.x_axis, axes.y_axis], bounds }
    }

    fn in_texels(&self, pixels: Rect) -> Rect {
        Transform::scale(self.scale).apply_to_rect(pixels).rounded_out()
    }

    /// The texels that decide these pixels of the target.
    fn texels_for(&self, pixels: Rect) -> Rect {
        self.in_texels(pixels).grown(self.margin())
    }

    /// How many texels past a pixel decide its value. Two passes along slanted axes can add up.
    fn margin(&self) -> f32 {
        let [[a, b], [c, d]] = self.axes.map(|axis| axis.map(f32::abs));
        (reach_of(self.filter) * (a + c).max(b + d)).ceil()
            + if self.scale < 1.0 || self.filter != Filter::None { 3.0 } else { 0.0 }
    }
}

fn reach_of(filter: Filter) -> f32 {
    match filter {
        Filter::Blur(px) => 1.5 * px,
        Filter::Shrink(px) => px,
        Filter::None => 0.0,
    }
}

pub(super) struct Sheet<'a> {
    pub plate: Plate,
    /// What is cut out of it, and the flag that says how.
    pub cutter: Option<(&'a Plate, u32)>,
    pub flags: u32,
    pub strength: f32,
    pub opacity: f32,
}

impl LabelWriter<'_> {
    pub(super) fn draw_sheet(&mut self, sheet: &Sheet, canvas: &Canvas) -> Result<(), RenderError> {
        let Sheet { plate, cutter, .. } = sheet;
        let margin = cutter.map_or(0.0, |(cutter, _)| cutter.margin()).max(plate.margin());
        let tint = plate.survey.color.unwrap_or(Color::WHITE);
        if tint.a == 0 {
            return Ok(());
        }
        for cell in plate
            .bounds
            .intersection(canvas.area)
            .into_iter()
            .flat_map(|area| cells(area, SCRATCH_SIDE - 2.0 * margin - 2.0))
        {
            let Some(texels) = plate.texels_for(cell).intersection(plate.in_texels(plate.bounds))
            else {
                continue;
            };
            let (spot, tile) = self.merge(plate, texels, false)?;
            let valid = spot.rect.grown(-0.5);
            let mut brush = Brush {
                valid: [valid.min, valid.max],
                tile,
                flags: FROM_SHEET | sheet.flags,
                ..Brush::zeroed()
            };
            brush.ramp[3] = sheet.strength;
            if plate.survey.color.is_none() {
                let [x, y, _, page] = self.merge(plate, texels, true)?.1;
                (brush.flags, brush.ramp) =
                    (brush.flags | COLORED, [x - tile[0], y - tile[1], page, sheet.strength]);
            }
            if let Some((cutter, flag)) =
                cutter.filter(|(cutter, _)| cutter.bounds.intersection(cell).is_some())
            {
                // All of the cell reads the cutter, even where that is empty.
                (brush.flags, brush.extra) =
                    (brush.flags | flag, self.merge(cutter, cutter.texels_for(cell), false)?.1);
            }
            self.composite(brush, cell, tint, sheet.opacity, canvas)?;
        }
        Ok(())
    }

    /// Merges and filters these texels of the plate. Returns where, and the map from the target's
    /// pixels to there: an offset, a scale and the page.
    fn merge(
        &mut self,
        plate: &Plate,
        texels: Rect,
        is_colors: bool,
    ) -> Result<(Spot, [f32; 4]), RenderError> {
        let spot = self.frame.scratch.sheets.allocate(texels)?;
        let [x, y] = [0, 1].map(|axis| spot.rect.min[axis] - texels.min[axis]);
        let to_page = Transform::scale(plate.scale).then(Transform::translate(x, y));
        let must_clip = !spot.rect.contains(to_page.apply_to_rect(plate.bounds));
        let placement = Placement {
            transform: self.transform.then(to_page),
            view: spot.rect,
            must_clip,
            is_colors,
            tint: Color::WHITE,
        };
        let stage = if plate.survey.is_summed { Stage::Sum } else { Stage::Maximum };
        self.write(plate.survey.indices.clone(), &placement, 0, (stage, spot.page))?;

        let (radius, kind) = match plate.filter {
            Filter::Blur(texels) => (texels / 2.0, FROM_SHEET),
            Filter::Shrink(texels) => (texels, FROM_SHEET | SHRINKING),
            Filter::None => return Ok((spot, [x, y, plate.scale, spot.page as f32])),
        };
        let passes = [(Stage::FirstFilter, kind), (Stage::SecondFilter, kind | SECOND_PASS)];
        for ((stage, flags), [across, down]) in passes.into_iter().zip(plate.axes) {
            let (share, valid) = (across.hypot(down), spot.rect.grown(-0.5));
            let tile = [across / share, down / share, (radius * share).max(0.05), spot.page as f32];
            let brush = Brush { valid: [valid.min, valid.max], tile, flags, ..Brush::zeroed() };
            self.frame.quads.write_rect(
                spot.rect,
                Color::WHITE,
                brush,
                self.frame.scratch.list(stage, spot.page),
            )?;
        }
        Ok((spot, [x, y, plate.scale, spot.page as f32]))
    }
}
