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
const LANES: usize = 8;
/// For rounding.
const SLACK_TEXELS: f32 = 0.01;

/// Scratch memory for making fields.
#[derive(Default)]
pub(super) struct FieldMaker {
    /// The least squared distance so far, in rows of whole blocks.
    squared: Vec<[f32; LANES]>,
    /// How the winding number changes from the texel on the left.
    crossings: Vec<i32>,
}

impl FieldMaker {
    /// Fills `texels` with distance over reach, clamped to ±1, less [`FieldLevel::BIAS`].
    pub fn make(&mut self, contours: &Contours, grid: Grid, reach: f32, texels: &mut Vec<f32>) {
        let (Grid { width, height, .. }, blocks) = (grid, grid.width.div_ceil(LANES));
        self.squared.clear();
        self.squared.resize(blocks * height, [reach * reach; LANES]);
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
            Strip { line, direction, length, lead: reach * turn, reach }
                .measure(&mut self.squared, blocks);
        });

        let mut winding = 0;
        for crossing in &mut self.crossings {
            winding += *crossing;
            *crossing = winding;
        }
        texels.clear();
        for (row, windings) in
            self.squared.chunks_exact(blocks).zip(self.crossings.chunks_exact(width))
        {
            let signed = |(squared, &winding): (&f32, &i32)| {
                squared.sqrt() * if winding == 0 { 1.0 / reach } else { -1.0 / reach }
                    - FieldLevel::BIAS
            };
            texels.extend(row.as_flattened().iter().zip(windings).map(signed));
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
    fn measure(&self, squared: &mut [[f32; LANES]], blocks: usize) {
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

        let last = (blocks * LANES - 1) as f32;
        let rows = ((middle.y - extent.y + 1.0) as i32).max(0)..=(middle.y + extent.y) as i32;
        for (y, row) in
            rows.clone().zip(squared.chunks_exact_mut(blocks).skip(*rows.start() as usize))
        {
            let (first, second) =
                (first_slope * (y as f32 - middle.y), second_slope * (y as f32 - middle.y));
            let ends = [
                greater(first - first_half, second - second_half) + 1.0,
                lesser(first + first_half, second + second_half),
            ];
            let [left, right] =
                ends.map(|x| lesser(greater(middle.x + x, 0.0), last) as i32 as usize / LANES);
            let down = y as f32 - start.y;
            let mut xs: [f32; LANES] =
                std::array::from_fn(|lane| lane as f32 + ((left * LANES) as i32 as f32 - start.x));
            for block in row.get_mut(left..right + 1).unwrap_or_default() {
                *block = std::array::from_fn(|lane| {
                    let (forwards, sideways) = (
                        xs[lane] * along.x + down * along.y,
                        xs[lane] * across.x + down * across.y,
                    );
                    let beyond = forwards - lesser(greater(forwards, 0.0), length);
                    lesser(beyond * beyond + sideways * sideways, block[lane])
                });
                xs = xs.map(|x| x + LANES as f32);
            }
        }
    }
}
