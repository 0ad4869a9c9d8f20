//! Draws a layer as one even sheet: its quads are merged in scratch memory, filtered there, and
//! composited as one rectangle.
//!
//! Scratch is aligned with the target's pixels, so a sheet is as sharp as direct drawing.

use bytemuck::Zeroable;

use super::RenderError;
use super::brush::Brush;
use super::flags::*;
use super::layers::{Canvas, LabelWriter};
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

/// Strength goes into a blur, before it is rounded to bytes. This much is left for later, so that the
/// filtered texels do not saturate.
const STRENGTH_HEADROOM: f32 = 2.0;

/// A blur of up to this deviation is narrow enough to be made by the five reads that composite it.
const MAX_READ_DEVIATION: f32 = 0.9;

/// Texels that a filter reads past its reach, which is also all that a narrow blur needs.
const FILTER_SLACK: f32 = 3.0;

/// One sheet's merged quads.
pub(crate) struct Plate {
    /// Its layers. Several differ only in the radius of their blur.
    parts: Vec<Part>,
    /// Texels per pixel of the target: 1, or a smaller power of two.
    pub scale: f32,
    /// The direction of each of the filter's passes, scaled to its share of the radius.
    axes: [[f32; 2]; 2],
    /// All that it can cover, in the target's pixels.
    bounds: Rect,
}

struct Part {
    survey: Survey,
    /// In texels.
    filter: Filter,
    bounds: Rect,
}

impl Plate {
    /// `None` if there are no layers.
    pub fn new(
        layers: impl IntoIterator<Item = (Survey, Filter)>,
        transform: &Transform,
    ) -> Option<Self> {
        let as_part = |(survey, filter): (Survey, _)| Part {
            bounds: transform.apply_to_rect(survey.bounds),
            survey,
            filter,
        };
        let mut parts: Vec<_> = layers.into_iter().map(as_part).collect();
        let is_blur = matches!(parts.first()?.filter, Filter::Blur(_));
        let [least, zoom] = transform.stretch();
        let longest = parts.iter().map(|part| reach_of(part.filter)).fold(0.0, f32::max);
        let affordable = (zoom * longest / MAX_FILTER_TEXELS).log2().ceil();
        let enough = parts.iter().map(|part| match part.filter {
            Filter::Blur(px) => {
                (px / 2.0 / MIN_DEVIATION).min(part.survey.px_per_em / MIN_TEXELS_PER_EM)
            }
            _ => 0.0,
        });
        let enough = (least * enough.fold(f32::MAX, f32::min)).log2().floor();
        let scale = (-affordable.max(enough).clamp(0.0, 60.0)).exp2();
        for part in &mut parts {
            // Antialiasing reaches up to a texel further, and the last texel stays clear.
            let spread = if is_blur { zoom * reach_of(part.filter) } else { 0.0 };
            part.bounds = part.bounds.grown(spread + 2.0 / scale);
            part.filter = match part.filter {
                // Merging at a lower resolution and reading it back blur by a variance of a quarter.
                Filter::Blur(px) => Filter::Blur(
                    ((px * zoom * scale).powi(2) - if scale < 1.0 { 1.0 } else { 0.0 })
                        .max(0.01)
                        .sqrt(),
                ),
                Filter::Shrink(px) => Filter::Shrink(px * (least * zoom).sqrt() * scale),
                Filter::None => Filter::None,
            };
        }
        let is_along_target = zoom < 1.05 * least || !is_blur;
        let axes = if is_along_target {
            Transform::IDENTITY
        } else {
            transform.then(Transform::scale(1.0 / zoom))
        };
        let bounds = parts.iter().fold(None, |all, part| Rect::union(all, Some(part.bounds)))?;
        Some(Self { parts, scale, axes: [axes.x_axis, axes.y_axis], bounds })
    }

    /// The colour of everything, if there is only one.
    fn color(&self) -> Option<Color> {
        let color = self.parts[0].survey.color;
        color.filter(|_| self.parts.iter().all(|part| part.survey.color == color))
    }

    /// Gives up a narrow blur's passes, and returns the offset and the weight of one of the reads that do their work.
    fn take_narrow_blur(&mut self) -> Option<[f32; 3]> {
        let is_plain =
            self.scale == 1.0 && self.axes == [[1.0, 0.0], [0.0, 1.0]] && self.color().is_some();
        let [Part { filter: filter @ Filter::Blur(_), .. }] = &mut self.parts[..] else {
            return None;
        };
        let deviation = (reach_of(*filter) / 3.0).max(0.05);
        if !is_plain || deviation > MAX_READ_DEVIATION {
            return None;
        }
        *filter = Filter::None;
        // One read is the middle texel. The other four, a quarter turn apart, each blend four texels, and together
        // give every row and column the Gaussian's weight.
        let weights = [0.0f32, 1.0, 2.0].map(|step| (-0.5 * (step / deviation).powi(2)).exp());
        let [middle, near, far] =
            weights.map(|weight| weight / (weights[0] + 2.0 * (weights[1] + weights[2])));
        let share = ((1.0 - middle * middle) / 4.0).max(1e-6);
        Some([1.0 + far / share, ((near + far) / share - 1.0).max(0.0), share])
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
        let reach = self.parts.iter().map(|part| reach_of(part.filter)).fold(0.0, f32::max);
        (reach * (a + c).max(b + d)).ceil() + FILTER_SLACK
    }
}

fn reach_of(filter: Filter) -> f32 {
    match filter {
        Filter::Blur(px) => 1.5 * px,
        Filter::Shrink(px) => px,
        Filter::None => 0.0,
    }
}

pub(crate) struct Sheet<'a> {
    pub plate: Plate,
    /// What is cut out of it, and the flag that says how.
    pub cutter: Option<(&'a Plate, u32)>,
    pub flags: u32,
    pub strength: f32,
    pub opacity: f32,
}

impl LabelWriter<'_> {
    pub(crate) fn draw_sheet(
        &mut self,
        mut sheet: Sheet,
        canvas: &Canvas,
    ) -> Result<(), RenderError> {
        let narrow_blur = sheet.plate.take_narrow_blur();
        let Sheet { plate, cutter, .. } = &sheet;
        let margin = cutter.map_or(0.0, |(cutter, _)| cutter.margin()).max(plate.margin());
        let (color, is_blur) = (plate.color(), matches!(plate.parts[0].filter, Filter::Blur(_)));
        let gain = if is_blur { (sheet.strength / STRENGTH_HEADROOM).max(1.0) } else { 1.0 };
        let (tint, strength) = (color.unwrap_or(Color::WHITE), sheet.strength / gain);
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
            let (spot, tile) = self.merge(plate, texels, false, gain)?;
            let valid = spot.rect.grown(-0.5);
            let mut brush = Brush {
                valid: [valid.min, valid.max],
                tile,
                flags: FROM_SHEET | sheet.flags,
                ..Brush::zeroed()
            };
            let [along, aside, share] = narrow_blur.unwrap_or_default();
            brush.ramp = [along, aside, share, strength];
            brush.flags |= if narrow_blur.is_some() { SOFTENED } else { 0 };
            if color.is_none() {
                let [x, y, _, page] = self.merge(plate, texels, true, gain)?.1;
                (brush.flags, brush.ramp) =
                    (brush.flags | COLORED, [x - tile[0], y - tile[1], page, strength]);
            }
            if let Some((cutter, flag)) =
                cutter.filter(|(cutter, _)| cutter.bounds.intersection(cell).is_some())
            {
                // All of the cell reads the cutter, even where that is empty.
                (brush.flags, brush.extra) = (
                    brush.flags | flag,
                    self.merge(cutter, cutter.texels_for(cell), false, 1.0)?.1,
                );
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
        gain: f32,
    ) -> Result<(Spot, [f32; 4]), RenderError> {
        let whole = self.frame.scratch.sheets.allocate(texels)?;
        let shift_to =
            |spot: Spot, texels: Rect| [0, 1].map(|axis| spot.rect.min[axis] - texels.min[axis]);
        let [x, y] = shift_to(whole, texels);
        let greatest_alpha = plate.parts.iter().map(|part| part.survey.opacity).max();
        let full_alpha = greatest_alpha.filter(|_| is_colors).unwrap_or(0);
        for part in &plate.parts {
            // Of several, each is merged in a spot of its own, and its last pass joins the whole.
            let (spot, texels, last_stage) = if plate.parts.len() == 1 {
                (whole, texels, Stage::SecondFilter)
            } else if let Some(texels) = plate.in_texels(part.bounds).intersection(texels) {
                (self.frame.scratch.sheets.allocate(texels)?, texels, Stage::JoiningFilter)
            } else {
                continue;
            };
            let [own_x, own_y] = shift_to(spot, texels);
            let to_page = Transform::scale(plate.scale).then(Transform::translate(own_x, own_y));
            let must_clip = self.may_leave(spot.rect, to_page.apply_to_rect(part.bounds));
            let transform = self.transform.then(to_page);
            let placement =
                Placement { must_clip, full_alpha, ..Placement::plain(transform, spot.rect) };
            let stage = match (is_colors, part.survey.is_summed) {
                (true, _) => Stage::Colors,
                (false, true) => Stage::Sum,
                (false, false) => Stage::Maximum,
            };
            self.write(part.survey.indices.clone(), &placement, 0, (stage, spot.page))?;

            let (radius, kind) = match part.filter {
                Filter::Blur(texels) => (texels / 2.0, FROM_SHEET),
                Filter::Shrink(texels) => (texels, FROM_SHEET | SHRINKING),
                Filter::None => continue,
            };
            let in_whole = Spot { rect: Transform::translate(x, y).apply_to_rect(texels), ..whole };
            let passes = [
                (Stage::FirstFilter, kind, spot, [0.0, 0.0, 0.0, 1.0]),
                (last_stage, kind | SECOND_PASS, in_whole, [own_x - x, own_y - y, 0.0, gain]),
            ];
            for ((stage, flags, to, ramp), [across, down]) in passes.into_iter().zip(plate.axes) {
                let (share, valid) = (across.hypot(down), spot.rect.grown(-0.5));
                let tile =
                    [across / share, down / share, (radius * share).max(0.05), spot.page as f32];
                let brush =
                    Brush { valid: [valid.min, valid.max], tile, ramp, flags, ..Brush::zeroed() };
                let written = self.frame.quads.write_rect(to.rect, Color::WHITE, brush)?;
                self.frame.scratch.list(stage, to.page).add(written);
            }
        }
        Ok((whole, [x, y, plate.scale, whole.page as f32]))
    }
}
