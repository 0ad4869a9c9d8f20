//! True signed distance fields, positive outside the glyph.
//!
//! A texel's nearest point lies within an edge that it is straight across from, or at a corner whose wedge it is in.
//! So each edge is measured only in that strip, and the work is the outline's length times the reach.

use lyon::geom::LineSegment;
use lyon::math::Vector;

use super::FieldLevel;
use super::contours::Contours;
use super::tile::Grid;

const TOLERANCE_TEXELS: f32 = 0.015;
/// Texels that are measured together.
const LANES: usize = 4;
/// For rounding.
const SLACK_TEXELS: f32 = 0.01;
/// Adding this rounds a float and leaves the integer in its low bits. A cast would not be vectorised.
const ROUNDER: f32 = (1 << 23) as f32;

/// Scratch memory for making fields.
#[derive(Default)]
pub(super) struct FieldMaker {
    /// The least squared distance so far, in rows of whole blocks.
    squared: Vec<f32>,
    /// How the winding number changes from the texel on the left.
    crossings: Vec<i32>,
    /// Found in a loop of their own, which is vectorised.
    row_starts: Vec<(u32, f32, f32)>,
}

impl FieldMaker {
    /// Fills `texels` with distance over reach, clamped to ±1, less [`FieldLevel::BIAS`].
    pub fn make(&mut self, contours: &Contours, grid: Grid, reach: f32, texels: &mut Vec<f32>) {
        let (Grid { width, height, .. }, stride) = (grid, grid.width.next_multiple_of(LANES));
        self.squared.clear();
        self.squared.resize(stride * height, reach * reach);
        self.crossings.clear();
        self.crossings.resize(width * height, 0);
        let mut previous = None;
        contours.for_each_line(grid.texels_per_em, grid.origin, TOLERANCE_TEXELS, |line| {
            add_crossings(line, width, &mut self.crossings);
            let length = line.length();
            let direction = if length > 1e-6 { line.to_vector() / length } else { Vector::zero() };
            let before = previous
                .replace((line.to, direction))
                .filter(|(end, _)| *end == line.from)
                .map(|(_, before)| before);
            // The wedge at its start reaches back by the sine of the turn, and past a right angle, all the way.
            let turn = before
                .filter(|before| before.dot(direction) > 0.0)
                .map_or(1.0, |before: Vector| before.cross(direction).abs());
            let direction = if length > 1e-6 { direction } else { Vector::new(1.0, 0.0) };
            Strip { line, direction, length, lead: reach * turn, reach }.measure(
                &mut self.squared,
                stride,
                &mut self.row_starts,
            );
        });

        let mut winding = 0;
        for crossing in &mut self.crossings {
            winding += *crossing;
            *crossing = winding;
        }
        texels.clear();
        for (row, windings) in
            self.squared.chunks_exact(stride).zip(self.crossings.chunks_exact(width))
        {
            let signed = |(squared, &winding): (&f32, &i32)| {
                squared.sqrt() * if winding == 0 { 1.0 / reach } else { -1.0 / reach }
                    - FieldLevel::BIAS
            };
            texels.extend(row.iter().zip(windings).map(signed));
        }
    }
}

fn add_crossings(line: &LineSegment<f32>, width: usize, crossings: &mut [i32]) {
    // The first texel whose centre is past `at`. Padding keeps `at` positive.
    let first_past = |at: f32| (at + 0.5) as u32 as usize;
    let (from, to) = (line.from, line.to);
    for row in first_past(from.y.min(to.y))..first_past(from.y.max(to.y)) {
        let share = ((row as f32 + 0.5 - from.y) / (to.y - from.y)).clamp(0.0, 1.0);
        let column = first_past(from.x + (to.x - from.x) * share);
        crossings[row * width + column] += if from.y < to.y { 1 } else { -1 };
    }
}

/// The rectangle from `lead` before a line to its end, and `reach` to either side.
struct Strip<'a> {
    line: &'a LineSegment<f32>,
    direction: Vector,
    length: f32,
    lead: f32,
    reach: f32,
}

/// `f32::min` and `max` test for NaN, which costs three more instructions.
#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl Strip<'_> {
    fn measure(&self, squared: &mut [f32], stride: usize, starts: &mut Vec<(u32, f32, f32)>) {
        let Self { line, direction: along, length, lead, reach } = *self;
        let (across, start) = (Vector::new(-along.y, along.x), line.from - Vector::splat(0.5));
        let (middle, half) = (
            start + along * (length - lead) / 2.0,
            [(length + lead) / 2.0, reach].map(|half| half + SLACK_TEXELS),
        );
        let extent = along.abs() * half[0] + across.abs() * half[1];
        // In a row, each pair of sides leaves a stretch of one width, whose middle moves by its slope.
        let stretch = |normal: Vector, half: f32| {
            if normal.x.abs() > 1e-3 {
                (-normal.y / normal.x, half / normal.x.abs())
            } else {
                (0.0, extent.x)
            }
        };
        let [(first_slope, first_half), (second_slope, second_half)] =
            [stretch(along, half[0]), stretch(across, half[1])];

        // Every row gets as many blocks as the widest needs, since a loop of varying length is mispredicted.
        let widest = lesser(lesser(first_half, second_half), extent.x) * 2.0;
        let span = ((widest as usize / LANES + 1) * LANES).min(stride);
        let last_start = (stride - span) as f32;
        let [lane_forwards, lane_sideways]: [[f32; LANES]; 2] =
            [along.x, across.x].map(|step| std::array::from_fn(|lane| lane as f32 * step));
        let [top, end] = [-extent.y, extent.y].map(|down| (middle.y + down + 1.0) as usize);
        // Where a row's blocks start, and how far that is along and across the line.
        let start_of = |y: f32| {
            let (first, second) = (first_slope * (y - middle.y), second_slope * (y - middle.y));
            let left =
                middle.x + greater(greater(first - first_half, second - second_half), -extent.x);
            let left = lesser(greater(left + 0.5, 0.0), last_start) + ROUNDER;
            let from_start = Vector::new(left - ROUNDER - start.x, y - start.y);
            (left.to_bits() - ROUNDER.to_bits(), from_start.dot(along), from_start.dot(across))
        };
        starts.clear();
        starts.extend((top as i32..end as i32).map(|y| start_of(y as f32)));
        for (row, &(left, mut forwards, mut sideways)) in
            squared.chunks_exact_mut(stride).skip(top).zip(&*starts)
        {
            for block in row[left as usize..][..span].as_chunks_mut::<LANES>().0 {
                *block = std::array::from_fn(|lane| {
                    let (forwards, sideways) =
                        (forwards + lane_forwards[lane], sideways + lane_sideways[lane]);
                    let beyond = forwards - lesser(greater(forwards, 0.0), length);
                    lesser(beyond * beyond + sideways * sideways, block[lane])
                });
                forwards += LANES as f32 * along.x;
                sideways += LANES as f32 * across.x;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::contours::tests::random_outline;
    use super::*;

    #[test]
    fn a_field_is_the_distance_to_the_nearest_of_all_edges() {
        let (mut random, mut maker, mut texels) =
            (fastrand::Rng::with_seed(4), FieldMaker::default(), Vec::new());
        for _ in 0..150 {
            let (contours, reach) =
                (Contours::merged(&random_outline(&mut random)), random.u32(4..14));
            let grid = Grid::around(contours.bounds, 32.0, reach).expect("a small glyph");
            let (reach, mut lines) = (reach as f32, Vec::new());
            maker.make(&contours, grid, reach, &mut texels);
            contours.for_each_line(grid.texels_per_em, grid.origin, TOLERANCE_TEXELS, |line| {
                lines.push(*line)
            });
            for (index, texel) in texels.iter().enumerate() {
                let at = lyon::math::point(
                    (index % grid.width) as f32 + 0.5,
                    (index / grid.width) as f32 + 0.5,
                );
                let nearest =
                    lines.iter().map(|line| line.distance_to_point(at)).fold(reach, f32::min);
                let ours = (texel + FieldLevel::BIAS).abs() * reach;
                assert!((ours - nearest).abs() < 1e-3, "{ours} for {nearest} at {at:?}");
            }
        }
    }
}
