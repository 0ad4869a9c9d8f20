//! Cached coverage for small text, which is cheaper per pixel than curves.
//!
//! A texel holds the share of a whole screen pixel that the glyph would cover if that pixel were
//! centred on it. With four texels per pixel, one filtered read gives a pixel's coverage at any
//! subpixel position, so glyphs need no snapping and one tile serves them all.

use lyon::geom::LineSegment;
use lyon::math::vector;

use super::CoverageLevel;
use super::contours::Contours;
use super::tile::Grid;

const TEXELS_PER_PIXEL: usize = 4;
const TOLERANCE_TEXELS: f32 = 0.03;

/// `None` for a glyph too large for a page.
pub(super) fn grid(contours: &Contours, level: CoverageLevel) -> Option<Grid> {
    let texels_per_em = level.px_per_em() * TEXELS_PER_PIXEL as f32;
    Grid::around(contours.bounds, texels_per_em, TEXELS_PER_PIXEL as u32 / 2 + 1)
}

pub(super) fn rasterize(contours: &Contours, grid: Grid, texels: &mut Vec<f32>) {
    let Grid { width, height, .. } = grid;
    texels.clear();
    texels.resize(width * height, 0.0);
    // Each texel ends up as the mean of the 4 by 4 cells that start at it, so cells are shifted to
    // centre that block on the texel.
    let shift = (TEXELS_PER_PIXEL - 1) as f32 / 2.0;
    let origin = grid.origin + vector(shift, shift);
    contours.for_each_line(grid.texels_per_em, origin, TOLERANCE_TEXELS, |line| {
        add_edge(line, width, texels);
    });

    for row in texels.chunks_exact_mut(width) {
        let mut area = 0.0;
        for cell in row.iter_mut() {
            area += *cell;
            *cell = f32::min(area.abs(), 1.0);
        }
    }
    // Both passes read past the end of a row or of the tile only where the padding is empty.
    for stride in [1, width] {
        for index in 0..texels.len() {
            let cells = texels[index..].iter().step_by(stride).take(TEXELS_PER_PIXEL);
            texels[index] = cells.sum::<f32>() / TEXELS_PER_PIXEL as f32;
        }
    }
}

/// Adds to each cell how much the edge changes the covered area from the cell on its left.
fn add_edge(line: &LineSegment<f32>, width: usize, cells: &mut [f32]) {
    let (top, bottom, sign) = if line.from.y < line.to.y {
        (line.from, line.to, 1.0)
    } else {
        (line.to, line.from, -1.0)
    };
    if top.y == bottom.y {
        return;
    }
    let x_at = |y: f32| top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y));
    for (row, cells) in cells.chunks_exact_mut(width).enumerate().skip(top.y as usize) {
        let (upper, lower) = (top.y.max(row as f32), bottom.y.min(row as f32 + 1.0));
        if upper >= lower {
            return;
        }
        let (left, right) = (x_at(upper).min(x_at(lower)), x_at(upper).max(x_at(lower)));
        for column in left as usize..=right as usize {
            let (from, to) = (left.max(column as f32), right.min(column as f32 + 1.0));
            let share = if right > left { (to - from) / (right - left) } else { 1.0 };
            let (rise, middle) =
                (sign * (lower - upper) * share, (from + to) / 2.0 - column as f32);
            cells[column] += rise * (1.0 - middle);
            if let Some(next) = cells.get_mut(column + 1) {
                *next += rise * middle;
            }
        }
    }
}
