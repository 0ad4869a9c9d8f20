//! What a quad makes of its glyph's outline. Quads share these through a table in the mesh,
//! which keeps vertices small and the parameters exact.

use bytemuck::{Pod, Zeroable};

use super::MeshError;
use crate::geometry::Rect;
use crate::text::Color;

/// A glyph's outline, grown, softened or swept. Lengths are in em.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// How far the edge moves outwards. Negative shrinks. Default: 0.
    pub grow: f32,
    /// What becomes of corners as it does. Default: [`Join::Round`].
    pub join: Join,
    /// Whether a pixel is in or out by its centre, with no antialiasing. Default: `false`.
    pub is_hard: bool,
    /// The width of the fade across the edge, half on either side. Default: 0.
    pub softness: f32,
    /// Slides the grown outline, and keeps all that it touches. Default: none.
    pub sweep: Option<Sweep>,
}

/// The shape of a grown corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Join {
    /// An arc.
    #[default]
    Round,
    /// A point, or a bevel where the point would reach more than this many times as far as the
    /// sides. The limit is SVG's, from 1 to 16; 4 is usual.
    Mitre(f32),
}

/// A slide from the quad's own place to another one, which makes a side wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// Where the slide ends, in em.
    pub end: [f32; 2],
    /// The wall's second colour. The vertices hold the first.
    pub end_color: Color,
    /// Where the wall takes which colour.
    pub shading: SweepShading,
    /// Leaves out the outline at `end`, for a later quad that draws it. Antialiased edges that
    /// are drawn twice look fat.
    pub open_end: bool,
}

/// How a [`Sweep`] colours its wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SweepShading {
    /// From the first colour at the start to the second at the end.
    Depth,
    /// The first colour on walls that face left or right, the second on those facing up or down.
    Facing,
}

impl Shape {
    /// The glyph as it is.
    pub const GLYPH: Self = Self::grown(0.0);

    /// The glyph grown by `grow` em.
    pub const fn grown(grow: f32) -> Self {
        Self { grow, join: Join::Round, is_hard: false, softness: 0.0, sweep: None }
    }

    /// Sets [`join`](Self::join).
    #[must_use]
    pub const fn with_join(self, join: Join) -> Self {
        Self { join, ..self }
    }

    /// Hard, and with square corners unless it has mitres of its own.
    pub(super) fn pixelated(self) -> Self {
        let join = if self.join == Join::Round { Join::Mitre(1.5) } else { self.join };
        Self { is_hard: true, join, ..self }
    }

    /// The limit, if there are corners to mitre.
    pub(crate) fn mitre_limit(&self) -> Option<f32> {
        if let (Join::Mitre(limit), true) = (self.join, self.grow != 0.0) {
            Some(limit)
        } else {
            None
        }
    }

    /// Whether it has the glyph's own edge.
    #[cfg(feature = "engine")]
    pub(crate) fn is_plain(&self) -> bool {
        self.grow == 0.0 && self.softness == 0.0 && self.sweep.is_none()
    }

    /// Sets [`softness`](Self::softness).
    #[must_use]
    pub const fn with_softness(self, softness: f32) -> Self {
        Self { softness, ..self }
    }

    /// Sets [`sweep`](Self::sweep).
    #[must_use]
    pub const fn with_sweep(self, sweep: Sweep) -> Self {
        Self { sweep: Some(sweep), ..self }
    }

    pub(super) fn sweep_end(&self) -> [f32; 2] {
        self.sweep.map_or([0.0; 2], |sweep| sweep.end)
    }

    pub(super) fn check(&self) -> Result<(), MeshError> {
        const MAX_EM: f32 = 1e9;
        let check = |name, value, min| MeshError::check_range("shape", name, value, min..=MAX_EM);
        let [x, y] = self.sweep_end();
        check("grow", self.grow, -MAX_EM)?;
        MeshError::check_range("mitre", "limit", self.mitre_limit().unwrap_or(1.0), 1.0..=16.0)?;
        check("softness", self.softness, 0.0)?;
        check("sweep", x, -MAX_EM).and(check("sweep", y, -MAX_EM)).map(drop)
    }

    pub(crate) fn key(&self) -> ShapeKey {
        let [x, y] = self.sweep_end();
        let wall = self.sweep.map(|sweep| (sweep.end_color, sweep.shading, sweep.open_end));
        (
            [self.grow, self.mitre_limit().unwrap_or(0.0), self.softness, x, y].map(f32::to_bits),
            self.is_hard,
            wall,
        )
    }
}

/// An index into [`Mesh::shapes`](super::Mesh::shapes).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct ShapeId(pub u32);

impl ShapeId {
    /// [`Shape::GLYPH`], which is first in every mesh.
    pub const GLYPH: Self = Self(0);
}

/// A [`Shape`] that is part of the mesh being generated, for
/// [`quad_ops::reshape`](super::quad_ops::reshape).
///
/// It suits the glyphs of the span that it was made in, until the modifier's next reset.
#[derive(Clone, Copy, Debug)]
pub struct ShapeHandle {
    /// For each corner, what to add to a face's `position` and `glyph_position`. Worked out here,
    /// it saves two divisions per quad.
    pub(super) corner_moves: [[f32; 4]; 4],
    pub(super) id: ShapeId,
}

impl ShapeHandle {
    pub(super) const PLAIN: Self = Self { corner_moves: [[0.0; 4]; 4], id: ShapeId::GLYPH };

    /// With room for a glyph of this size to move anywhere in `slide`, given in em.
    pub(super) fn new(id: ShapeId, size: f32, slide: Rect) -> Self {
        Self { corner_moves: slide.corners().map(|[x, y]| [x * size, y * size, x, y]), id }
    }

    /// The same shape, moved by some pixels. It saves a call of
    /// [`quad_ops::offset`](super::quad_ops::offset) per quad.
    #[must_use]
    pub fn with_offset(self, [right, down]: [f32; 2]) -> Self {
        Self {
            corner_moves: self.corner_moves.map(|[x, y, u, v]| [x + right, y + down, u, v]),
            ..self
        }
    }
}

pub(crate) type ShapeKey = ([u32; 5], bool, Option<(Color, SweepShading, bool)>);
