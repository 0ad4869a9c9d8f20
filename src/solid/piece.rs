//! One glyph, or several merged ones, as a closed surface.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use glam::Vec2;
use lyon::tessellation::FillTessellator;

use super::caps::Cap;
use super::inset::{Corner, corners, inset};
use super::region::{Ring, merged, ring_of};
use super::{SolidError, SolidOptions, SolidVertex};
use crate::limits::MAX_SOLID_VERTICES;
use crate::text::Color;

/// Each try at a bevel that is too wide takes this share of the last.
const NARROWING: f32 = 0.8;
const MAX_TRIES: usize = 24;

pub(super) struct Piece {
    /// The front cap's, the back cap's, then the walls'. Their UVs are in pixels.
    pub vertices: Vec<SolidVertex>,
    pub cap_vertices: usize,
    pub triangles: Vec<[u32; 3]>,
    pub rings: Vec<Ring>,
    pub bounds: [Vec2; 2],
    pub bevel: f32,
}

/// A line of vertices around a ring.
#[derive(Clone, Copy)]
struct Row {
    /// 0 for the outline, and then each inset of it.
    level: usize,
    z: f32,
    /// The normal's outward and forward parts.
    slope: [f32; 2],
    v: f32,
    /// Whether it is in the same place as the row before, across a crease.
    is_repeat: bool,
}

/// A ring's corners, and where they lie at each inset.
type Wall = (Vec<Corner>, Vec<Vec<Vec2>>);

impl Piece {
    /// `rings` may overlap. They are in pixels, of which a glyph has `em` to the em.
    pub fn new(
        mut rings: Vec<Ring>,
        em: f32,
        options: &SolidOptions,
        tessellator: &mut FillTessellator,
    ) -> Result<Self, SolidError> {
        let mut cap = Cap::new(&rings, tessellator).ok().filter(|cap| cap.is_exact);
        if cap.is_none() {
            rings = merged(&rings, &[], em);
        }
        let cap = cap.take().map_or_else(|| Cap::new(&rings, tessellator), Ok)?;
        if !cap.is_exact {
            rings = cap.boundary();
        }
        let corner_count: usize = rings.iter().map(Vec::len).sum();
        let row_count =
            if options.bevel > 0.0 { 2 * options.bevel_segments as usize + 4 } else { 2 };
        if corner_count * row_count > MAX_SOLID_VERTICES {
            return Err(SolidError::TooManyVertices);
        }
        let (width, cap, walls) = bevelled(&rings, options, tessellator).unwrap_or_else(|| {
            (0.0, cap, rings.iter().map(|ring| (corners(ring, false), Vec::new())).collect())
        });
        let rows = profile(width, options);
        let spread = |[min, max]: [Vec2; 2], at: &Vec2| [min.min(*at), max.max(*at)];
        let mut piece = Self {
            vertices: Vec::with_capacity(2 * cap.points.len() + rows.len() * corner_count * 3 / 2),
            cap_vertices: cap.points.len(),
            triangles: Vec::with_capacity(
                2 * cap.triangles.len() + 2 * (rows.len() - 1) * corner_count,
            ),
            bounds: rings.iter().flatten().fold([Vec2::MAX, Vec2::MIN], spread),
            bevel: width,
            rings,
        };
        piece.add_caps(&cap, options.depth);
        walls.iter().for_each(|wall| piece.add_wall(wall, &rows, options.crease_angle.cos()));
        Ok(piece)
    }

    /// A texture reads the right way round from behind too.
    fn add_caps(&mut self, cap: &Cap, depth: f32) {
        for (z, side) in [(depth, 1.0), (0.0, -1.0)] {
            self.vertices.extend(cap.points.iter().map(|at| SolidVertex {
                position: [at.x, at.y, z],
                normal: [0.0, 0.0, side],
                tangent: [side, 0.0, 0.0, 1.0],
                uv: [side * at.x, -at.y],
                color: Color::WHITE,
            }));
        }
        self.triangles.extend_from_slice(&cap.triangles);
        let back =
            cap.triangles.iter().map(|&[a, b, c]| [a, c, b].map(|at| at + cap.points.len() as u32));
        self.triangles.extend(back);
    }

    fn add_wall(&mut self, (corners, levels): &Wall, rows: &[Row], least_cosine: f32) {
        let count = corners.len();
        let wrapped = |index: usize| if index < count { index } else { index - count };
        let side = |index: usize| corners[wrapped(index + 1)].point - corners[index].point;
        let add_column = |vertices: &mut Vec<SolidVertex>, index: usize, along: Vec2, u: f32| {
            vertices.extend(rows.iter().map(
                |&Row { level, z, slope: [outwards, forwards], v, .. }| {
                    let at = level
                        .checked_sub(1)
                        .map_or(corners[index].point, |inset| levels[inset][index]);
                    SolidVertex {
                        position: [at.x, at.y, z],
                        normal: [along.y * outwards, -along.x * outwards, forwards],
                        tangent: [along.x, along.y, 0.0, 1.0],
                        uv: [u, v],
                        color: Color::WHITE,
                    }
                },
            ));
        };
        // Weighing by length keeps a straight wall flat where it runs into a curve.
        let smoothed = |before: usize, after: usize| {
            let is_smooth = corners[before].direction.dot(corners[after].direction) >= least_cosine;
            is_smooth.then(|| (side(before) + side(after)).try_normalize()).flatten()
        };
        let (mut u, mut shared) = (0.0, smoothed(count - 1, 0));
        for (index, corner) in corners.iter().enumerate() {
            if index == 0 || shared.is_none() {
                add_column(&mut self.vertices, index, shared.unwrap_or(corner.direction), u);
            }
            (u, shared) =
                (u + side(index).dot(corner.direction), smoothed(index, wrapped(index + 1)));
            add_column(
                &mut self.vertices,
                wrapped(index + 1),
                shared.unwrap_or(corner.direction),
                u,
            );
            self.join_last_columns(rows);
        }
    }

    fn join_last_columns(&mut self, rows: &[Row]) {
        let right = self.vertices.len() - rows.len();
        let left = right - rows.len();
        let has_length =
            |row: usize| self.vertices[left + row].position != self.vertices[right + row].position;
        for lower in (1..rows.len()).filter(|&row| !rows[row].is_repeat) {
            let [a, b, c, d] = [left + lower - 1, left + lower, right + lower, right + lower - 1]
                .map(|at| at as u32);
            self.triangles.extend(has_length(lower).then_some([a, b, c]));
            self.triangles.extend(has_length(lower - 1).then_some([a, c, d]));
        }
    }
}

/// The widest bevel that fits, its cap and its walls.
fn bevelled(
    rings: &[Ring],
    options: &SolidOptions,
    tessellator: &mut FillTessellator,
) -> Option<(f32, Cap, Vec<Wall>)> {
    let mut width = Some(options.bevel.min(options.depth / 2.0)).filter(|&width| width > 0.0)?;
    let outlines: Vec<_> = rings.iter().map(|ring| corners(ring, true)).collect();
    for _ in 0..MAX_TRIES {
        let steps = (1..=options.bevel_segments).map(|step| quarter_turn(step, options)[0]);
        let distances: Vec<_> = steps.map(|cosine| width * (1.0 - cosine)).collect();
        match outlines
            .iter()
            .map(|corners| inset(corners, &distances))
            .collect::<Result<Vec<_>, _>>()
        {
            Err(0.0) => return None,
            Err(used_up) => width = 0.95 * used_up,
            Ok(levels) => {
                let inner: Option<Vec<_>> =
                    levels.iter().map(|levels| ring_of(levels.last()?.clone())).collect();
                if let Some(cap) = inner
                    .and_then(|inner| Cap::new(&inner, tessellator).ok())
                    .filter(|cap| cap.is_exact)
                {
                    return Some((width, cap, outlines.into_iter().zip(levels).collect()));
                }
                width *= NARROWING;
            }
        }
    }
    None
}

/// The cosine and sine at a step of the bevel, from the wall to the cap.
fn quarter_turn(step: u32, options: &SolidOptions) -> [f32; 2] {
    let angle = |step: u32| FRAC_PI_2 * step as f32 / options.bevel_segments as f32;
    [angle(options.bevel_segments - step).sin(), angle(step).sin()]
}

/// The rows from the front cap to the back one.
fn profile(width: f32, options: &SolidOptions) -> Vec<Row> {
    let row = |level, z, slope, v| Row { level, z, slope, v, is_repeat: false };
    let wall = |v| row(0, width, [1.0, 0.0], v);
    // The back half, from the cap inwards.
    let half = match options.bevel_segments {
        _ if width == 0.0 => vec![wall(0.0)],
        1 => {
            let (slope, v) = ([FRAC_1_SQRT_2, -FRAC_1_SQRT_2], width / FRAC_1_SQRT_2);
            vec![row(1, 0.0, slope, 0.0), row(0, width, slope, v), wall(v)]
        }
        count => {
            let at_step = |step: u32| {
                let [cosine, sine] = quarter_turn(step, options);
                let v = width * FRAC_PI_2 * (count - step) as f32 / count as f32;
                row(step as usize, width * (1.0 - sine), [cosine, -sine], v)
            };
            (0..=count).rev().map(at_step).collect()
        }
    };
    let length = 2.0 * (half[half.len() - 1].v - width) + options.depth;
    let front = half.iter().map(|&row| Row {
        z: options.depth - row.z,
        slope: [row.slope[0], -row.slope[1]],
        ..row
    });
    let mut rows: Vec<_> =
        front.chain(half.iter().rev().map(|&row| Row { v: length - row.v, ..row })).collect();
    for index in 1..rows.len() {
        rows[index].is_repeat =
            (rows[index - 1].level, rows[index - 1].z) == (rows[index].level, rows[index].z);
    }
    rows
}
