//! True signed distance fields, positive outside the glyph.
//!
//! The tile is quartered again and again. Each block keeps only the edges that can be nearest to
//! one of its texels, so the work per texel stays small however wide the reach is.

use lyon::geom::LineSegment;

use super::FieldLevel;
use super::contours::Contours;
use super::tile::Grid;

const TOLERANCE_TEXELS: f32 = 0.015;
const LEAF: usize = 8;

#[derive(Clone, Copy)]
struct Edge {
    from: [f32; 2],
    along: [f32; 2],
    /// `along` over its squared length: its dot product with an offset is a share of the edge.
    projector: [f32; 2],
}

impl Edge {
    fn new(line: &LineSegment<f32>) -> Self {
        let along = line.to_vector();
        let projector = along / along.square_length().max(1e-12);
        Self {
            from: line.from.to_array(),
            along: along.to_array(),
            projector: projector.to_array(),
        }
    }

    #[inline]
    fn squared_distance(&self, x: f32, y: f32) -> f32 {
        let (x, y) = (x - self.from[0], y - self.from[1]);
        let share = (x * self.projector[0] + y * self.projector[1]).clamp(0.0, 1.0);
        let (x, y) = (x - share * self.along[0], y - share * self.along[1]);
        x * x + y * y
    }
}

/// Scratch memory for making fields.
#[derive(Default)]
pub(super) struct FieldMaker {
    /// A stack: the candidates of each block on the way down, with their distance from its centre.
    candidates: Vec<(Edge, f32)>,
    /// How the winding number changes from the texel on the left.
    crossings: Vec<i32>,
}

impl FieldMaker {
    /// Fills `texels` with distance over reach, clamped to ±1, less [`FieldLevel::BIAS`].
    pub fn make(&mut self, contours: &Contours, grid: Grid, reach: f32, texels: &mut Vec<f32>) {
        let Grid { width, height, .. } = grid;
        self.candidates.clear();
        self.crossings.clear();
        self.crossings.resize(width * height, 0);
        contours.for_each_line(grid.texels_per_em, grid.origin, TOLERANCE_TEXELS, |line| {
            self.candidates.push((Edge::new(line), 0.0));
            add_crossings(line, width, &mut self.crossings);
        });

        texels.clear();
        texels.resize(width * height, reach * reach);
        let mut search = Search { candidates: &mut self.candidates, squared: texels, grid, reach };
        search.fill([0, 0], width.max(height).next_power_of_two().max(LEAF), 0);

        let mut winding = 0;
        for crossing in &mut self.crossings {
            winding += *crossing;
            *crossing = winding;
        }
        for (texel, &winding) in texels.iter_mut().zip(&self.crossings) {
            let scale = if winding == 0 { 1.0 / reach } else { -1.0 / reach };
            *texel = texel.sqrt() * scale - FieldLevel::BIAS;
        }
    }
}

fn add_crossings(line: &LineSegment<f32>, width: usize, crossings: &mut [i32]) {
    // The first texel whose centre is past `at`. Padding keeps `at` positive.
    let first_past = |at: f32| (at + 0.5) as usize;
    let (from, to) = (line.from, line.to);
    for row in first_past(from.y.min(to.y))..first_past(from.y.max(to.y)) {
        let share = ((row as f32 + 0.5 - from.y) / (to.y - from.y)).clamp(0.0, 1.0);
        let column = first_past(from.x + (to.x - from.x) * share);
        crossings[row * width + column] += if from.y < to.y { 1 } else { -1 };
    }
}

struct Search<'a> {
    candidates: &'a mut Vec<(Edge, f32)>,
    squared: &'a mut [f32],
    grid: Grid,
    reach: f32,
}

impl Search<'_> {
    /// Fills the block at `corner` from its parent's candidates, which start at `inherited`.
    fn fill(&mut self, corner: [usize; 2], side: usize, inherited: usize) {
        if corner[0] >= self.grid.width || corner[1] >= self.grid.height {
            return;
        }
        let [x, y] = corner.map(|at| at as f32 + side as f32 / 2.0);
        let own = self.candidates.len();
        let mut nearest = f32::MAX;
        for (edge, squared) in &mut self.candidates[inherited..] {
            *squared = edge.squared_distance(x, y);
            nearest = if *squared < nearest { *squared } else { nearest };
        }
        let radius = (side - 1) as f32 * std::f32::consts::FRAC_1_SQRT_2;
        let farthest = ((nearest.sqrt() + radius).min(self.reach) + radius).powi(2);
        for index in inherited..own {
            if self.candidates[index].1 <= farthest {
                self.candidates.push(self.candidates[index]);
            }
        }

        if self.candidates.len() == own {
            return;
        } else if side == LEAF {
            self.fill_leaf(corner, own);
        } else {
            for [across, down] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
                self.fill(
                    [corner[0] + across * side / 2, corner[1] + down * side / 2],
                    side / 2,
                    own,
                );
            }
        }
        self.candidates.truncate(own);
    }

    fn fill_leaf(&mut self, [left, top]: [usize; 2], first: usize) {
        let xs: [f32; LEAF] = std::array::from_fn(|column| (left + column) as f32 + 0.5);
        let mut block = [[self.reach * self.reach; LEAF]; LEAF];
        for (edge, _) in &self.candidates[first..] {
            for (row, y) in block.iter_mut().zip(top as i32..) {
                for (least, &x) in row.iter_mut().zip(&xs) {
                    let squared = edge.squared_distance(x, y as f32 + 0.5);
                    // `f32::min` tests for NaN, which costs three more instructions.
                    *least = if squared < *least { squared } else { *least };
                }
            }
        }
        let columns = LEAF.min(self.grid.width - left);
        for (row, block_row) in self.squared.chunks_exact_mut(self.grid.width).skip(top).zip(block)
        {
            row[left..left + columns].copy_from_slice(&block_row[..columns]);
        }
    }
}
