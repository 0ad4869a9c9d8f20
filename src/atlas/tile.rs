//! Which tile a glyph needs at a given size on screen, and how tiles map to glyph space.

use lyon::math::{Box2D, Point};

use super::PAGE_SIZE;
use crate::geometry::Rect;

/// A size at which coverage is cached. Neighbours differ by 9%, which changes only how wide the
/// antialiasing is, never where an edge lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CoverageLevel(u8);

impl CoverageLevel {
    const PER_OCTAVE: f32 = 8.0;
    /// Above this, tiles take more memory than they save time.
    const MAX_PX_PER_EM: f32 = 32.5;

    /// The level for text this size on screen, unless it is large enough to draw from curves.
    pub fn for_size(px_per_em: f32) -> Option<Self> {
        let level = || Self((px_per_em.log2() * Self::PER_OCTAVE + 0.5) as u8);
        (px_per_em <= Self::MAX_PX_PER_EM).then(level)
    }

    pub(super) fn px_per_em(self) -> f32 {
        (f32::from(self.0) / Self::PER_OCTAVE).exp2()
    }
}

/// The resolution and reach of a distance field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FieldLevel {
    log2_texels_per_em: i32,
    reach_texels: u32,
}

impl FieldLevel {
    /// Half floats are finest near zero, so zero goes where an effect's edge lies: in the outer
    /// part of the reach.
    pub const BIAS: f32 = 0.75;
    const MAX_REACH_TEXELS: f32 = 362.0;

    /// The level for a glyph this size on screen, with true distances out to `reach_em`, for an edge
    /// that fades over `softness_em`.
    pub fn for_size(px_per_em: f32, reach_em: f32, softness_em: f32) -> Self {
        const WIDE_REACH_TEXELS: f32 = 32.0;
        const TEXELS_PER_FADE: f32 = 16.0;
        // Filtering rounds the creases where two edges meet, by a share of a texel. Small text with
        // narrow effects has the most creases per pixel, so it gets the most texels per pixel.
        let [small, medium, large] = [4.0, 1.25, 0.5].map(|per_pixel| per_pixel * px_per_em);
        let narrow = small.min(32.0).max(medium.min(128.0)).max(1.25 * large);
        let texels_per_em = narrow
            .min((WIDE_REACH_TEXELS / reach_em).max(large))
            .min(TEXELS_PER_FADE / softness_em);
        let affordable = (Self::MAX_REACH_TEXELS - 2.0) / reach_em;
        let log2 = texels_per_em.log2().ceil().min(affordable.log2().floor()).clamp(-60.0, 10.0);
        // Steps of √2 keep a pulsing outline to a few tiles. Filtering reads 1.5 texels further.
        let needed = (reach_em * log2.exp2() + 1.5).clamp(4.0, Self::MAX_REACH_TEXELS);
        let reach_texels = ((2.0 * needed.log2()).ceil() / 2.0).exp2().ceil() as u32;
        Self { log2_texels_per_em: log2 as i32, reach_texels }
    }

    /// This level, made coarser until a glyph with these bounds fits on a page.
    pub(super) fn fitted(mut self, bounds: Box2D) -> (Self, Grid) {
        loop {
            let texels_per_em = (self.log2_texels_per_em as f32).exp2();
            if let Some(grid) = Grid::around(bounds, texels_per_em, self.reach_texels) {
                return (self, grid);
            }
            self.log2_texels_per_em -= 1;
            self.reach_texels = self.reach_texels / 2 + 2;
        }
    }

    pub(super) fn reach_texels(self) -> f32 {
        self.reach_texels as f32
    }
}

/// The texels of one tile, laid over a glyph.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub width: usize,
    pub height: usize,
    pub texels_per_em: f32,
    /// Where the glyph's origin lies, in texels from the top-left corner.
    pub origin: Point,
}

impl Grid {
    /// `None` if it would not fit on a page.
    pub fn around(bounds: Box2D, texels_per_em: f32, padding: u32) -> Option<Self> {
        let padding = padding as f32;
        let texels =
            bounds.scale(texels_per_em, texels_per_em).round_out().inflate(padding, padding);
        let (width, height) = (texels.width() as usize, texels.height() as usize);
        let grid = Self { width, height, texels_per_em, origin: -texels.min };
        (width.max(height) <= PAGE_SIZE).then_some(grid)
    }
}

/// Where a tile lies in the atlas.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile {
    pub page: u32,
    /// The texture coordinates of the glyph's origin, and how far one em moves them.
    pub origin: [f32; 2],
    pub scale: f32,
    /// The part of glyph space in which filtering reads no other tile.
    pub valid: Rect,
    /// For a field: the distance in em that a stored step of 1 stands for, which is its reach.
    pub reach: f32,
    /// A texel's side, in em.
    pub texel: f32,
}

impl Tile {
    pub(super) fn new(grid: Grid, page: usize, [x, y]: [usize; 2], reach_texels: f32) -> Self {
        let Grid { width, height, texels_per_em, origin } = grid;
        let to_em =
            |x: f32, y: f32| [(x - origin.x) / texels_per_em, (y - origin.y) / texels_per_em];
        Self {
            page: page as u32,
            origin: [x as f32 + origin.x, y as f32 + origin.y].map(|at| at / PAGE_SIZE as f32),
            scale: texels_per_em / PAGE_SIZE as f32,
            valid: Rect {
                min: to_em(0.5, 0.5),
                max: to_em(width as f32 - 0.5, height as f32 - 0.5),
            },
            reach: reach_texels / texels_per_em,
            texel: 1.0 / texels_per_em,
        }
    }
}
