//! Triangulates the inside of rings.

use std::cell::Cell;
use std::collections::BTreeMap;

use glam::Vec2;
use lyon::math::point;
use lyon::tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};

use super::SolidError;
use super::region::{Ring, area};

pub(super) struct Cap {
    pub points: Vec<Vec2>,
    /// Counter-clockwise.
    pub triangles: Vec<[u32; 3]>,
    /// Whether the rings are its exact boundary: none crosses, touches or hides another.
    pub is_exact: bool,
}

impl Cap {
    pub fn new(rings: &[Ring], tessellator: &mut FillTessellator) -> Result<Self, SolidError> {
        let corners: usize = rings.iter().map(Vec::len).sum();
        let mut buffers = VertexBuffers::<Vec2, u32>::with_capacity(corners, 3 * corners + 24);
        let has_junction = Cell::new(false);
        let mut output = BuffersBuilder::new(&mut buffers, |vertex: FillVertex| {
            if vertex.sources().enumerate().any(|(index, source)| index > 0 || source.is_edge()) {
                has_junction.set(true);
            }
            Vec2::from(vertex.position().to_array())
        });
        // The rings are straight already; this only keeps the sweep from snapping near corners together.
        let options = FillOptions::non_zero().with_tolerance(1e-7);
        let mut builder = tessellator.builder(&options, &mut output);
        for ring in rings {
            builder.begin(point(ring[0].x, ring[0].y));
            ring[1..].iter().for_each(|at| _ = builder.line_to(point(at.x, at.y)));
            builder.close();
        }
        builder.build().map_err(|error| SolidError::DegenerateContours(error.to_string()))?;

        let VertexBuffers { vertices: points, indices } = buffers;
        let triangles: Vec<_> = indices.as_chunks().0.iter().map(|&[a, b, c]| [a, c, b]).collect();
        let filled: f32 =
            triangles.iter().map(|corners| area(&corners.map(|at| points[at as usize]))).sum();
        let (enclosed, expected) =
            rings.iter().map(|ring| area(ring)).fold((0.0, corners), |(sum, count), area| {
                (sum + area, if area > 0.0 { count - 2 } else { count + 2 })
            });
        let is_exact = !has_junction.get()
            && (points.len(), triangles.len()) == (corners, expected)
            && (filled - enclosed).abs() < 1e-3 * filled;
        Ok(Self { points, triangles, is_exact })
    }

    /// The sides that have a triangle on one side only. Walls on these close the surface, whatever
    /// the triangulation made of corners that touch.
    pub fn boundary(&self) -> Vec<Ring> {
        let mut open = BTreeMap::<(u32, u32), u32>::new();
        for side @ (from, to) in
            self.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)])
        {
            if !take(&mut open, (to, from)) {
                *open.entry(side).or_default() += 1;
            }
        }
        let mut rings = Vec::new();
        while let Some((&(mut at, _), _)) = open.first_key_value() {
            let mut ring = Vec::new();
            while let Some((&side, _)) = open.range((at, 0)..=(at, u32::MAX)).next() {
                take(&mut open, side);
                ring.push(self.points[at as usize]);
                at = side.1;
            }
            rings.extend(super::region::ring_of(ring));
        }
        rings
    }
}

fn take(open: &mut BTreeMap<(u32, u32), u32>, side: (u32, u32)) -> bool {
    let count = open.remove(&side);
    open.extend(count.filter(|&count| count > 1).map(|count| (side, count - 1)));
    count.is_some()
}
