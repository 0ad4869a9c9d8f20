//! Makes each form of a glyph on demand, and keeps it while there is room.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use half::f16;
use half::slice::HalfFloatSliceExt;

use super::contours::Contours;
use super::field::FieldMaker;
use super::tile::Grid;
use super::{
    CoverageLevel, FieldLevel, Figure, FigureKey, Pages, Pictures, Pin, Table, Tile, bands,
    coverage,
};
use crate::font::FontError;

const BUDGET_GLYPHS: usize = 8192;
const BUDGET_CURVE_TEXELS: usize = 1 << 20;
/// How often a frame that does not fit may halve the resolution of its fields and pictures.
const MAX_COARSENESS: i32 = 4;
/// How many frames in a row must leave room before it is doubled again.
const ROOMY_FRAMES: u32 = 64;

#[derive(Debug)]
pub(crate) enum AtlasError {
    Full,
    Font(FontError),
}

impl From<FontError> for AtlasError {
    fn from(error: FontError) -> Self {
        Self::Font(error)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Level {
    Coverage(CoverageLevel),
    Field(FieldLevel),
}

/// The bytes above which unused tiles go before more memory is taken.
pub(crate) struct Budget(pub usize);

impl Default for Budget {
    fn default() -> Self {
        Self(64 << 20)
    }
}

#[derive(Default)]
pub(crate) struct Atlas {
    pub budget: Budget,
    pub tiles: Pages<(FigureKey, Level), f16>,
    pub pictures: Pictures,
    pub curves: Table,
    /// Counts the changes after which an earlier answer no longer holds, pinned or not.
    epoch: u64,
    coarseness: i32,
    roomy_frames: u32,
    contours: HashMap<FigureKey, Contours>,
    curve_addresses: HashMap<FigureKey, u32>,
    field_maker: FieldMaker,
    texels: Vec<f32>,
    halves: Vec<half::f16>,
}

impl Atlas {
    /// Half of the budget that `scratch_bytes` leave is for tiles, and half for pictures.
    pub fn begin_frame(&mut self, scratch_bytes: usize) {
        let half = self.budget.0.saturating_sub(scratch_bytes) / 2;
        self.tiles.begin_frame(half);
        self.pictures.pages.begin_frame(half);
        let is_roomy =
            self.coarseness > 0 && self.tiles.fullness().max(self.pictures.pages.fullness()) < 0.1;
        self.roomy_frames = if is_roomy { self.roomy_frames + 1 } else { 0 };
        if self.roomy_frames == ROOMY_FRAMES {
            (self.roomy_frames, self.coarseness) = (0, self.coarseness - 1);
            self.epoch += 1;
        }
        if self.curves.texels().len() > BUDGET_CURVE_TEXELS {
            self.curves.clear();
            self.curve_addresses.clear();
            self.epoch += 1;
        }
    }

    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    pub fn bytes(&self) -> usize {
        self.tiles.bytes() + self.pictures.pages.bytes() + size_of_val(self.curves.texels())
    }

    /// Moves the pins of the tiles that were asked for since the last call to `pins`.
    #[inline]
    pub fn take_pins(&mut self, pins: &mut Vec<Pin>) {
        pins.append(&mut self.tiles.pins);
        pins.append(&mut self.pictures.pages.pins);
    }

    /// Takes over what `other` has made.
    pub fn absorb(&mut self, other: Self) {
        self.begin_frame(0);
        self.tiles.absorb(other.tiles);
        self.pictures.pages.absorb(other.pictures.pages);
        if self.contours.len() + other.contours.len() > BUDGET_GLYPHS {
            self.contours.clear();
        }
        self.contours.extend(other.contours);
    }

    /// What to scale the resolution of fields and pictures by: 1 unless the atlas has been full.
    pub fn detail(&self) -> f32 {
        0.5f32.powi(self.coarseness)
    }

    /// Halves [`detail`](Self::detail), and returns whether it could.
    pub fn coarsen(&mut self) -> bool {
        let could = self.coarseness < MAX_COARSENESS;
        self.coarseness += i32::from(could);
        self.epoch += 1;
        could
    }

    /// The address of the glyph's bands in [`curves`](Self::curves).
    pub fn bands(&mut self, figure: &Figure) -> Result<u32, AtlasError> {
        match self.curve_addresses.entry(figure.key()) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(unknown) => {
                let record = bands::banded(contours(&mut self.contours, figure)?);
                Ok(*unknown.insert(self.curves.push(&record).ok_or(AtlasError::Full)?))
            }
        }
    }

    /// `None` if the glyph is too large for a tile.
    pub fn coverage(
        &mut self,
        figure: &Figure,
        level: CoverageLevel,
    ) -> Result<Option<Tile>, AtlasError> {
        let key = (figure.key(), Level::Coverage(level));
        if let Some(tile) = self.tiles.get(&key) {
            return Ok(Some(tile));
        }
        let contours = contours(&mut self.contours, figure)?;
        let Some(grid) = coverage::grid(contours, level) else {
            return Ok(None);
        };
        coverage::rasterize(contours, grid, &mut self.texels);
        self.keep(key, grid, 0.0).map(Some)
    }

    pub fn field(&mut self, figure: &Figure, level: FieldLevel) -> Result<Tile, AtlasError> {
        let key = (figure.key(), Level::Field(level));
        if let Some(tile) = self.tiles.get(&key) {
            return Ok(tile);
        }
        let contours = contours(&mut self.contours, figure)?;
        let (level, grid) = level.fitted(contours.bounds);
        self.field_maker.make(contours, grid, level.reach_texels(), &mut self.texels);
        self.keep(key, grid, level.reach_texels())
    }

    /// Moves the tile in `texels` onto a page.
    fn keep(
        &mut self,
        key: (FigureKey, Level),
        grid: Grid,
        reach_texels: f32,
    ) -> Result<Tile, AtlasError> {
        // Converting row by row costs more, in the ends of the rows.
        self.halves.resize(self.texels.len(), half::f16::ZERO);
        self.halves.convert_from_f32_slice(&self.texels);
        self.tiles.insert(key, grid, reach_texels, |number, row| {
            row.copy_from_slice(&self.halves[number * grid.width..][..grid.width]);
        })
    }
}

/// Contours only save work when a glyph is needed in another form, so any of them can go.
fn contours<'a>(
    known: &'a mut HashMap<FigureKey, Contours>,
    figure: &Figure,
) -> Result<&'a Contours, AtlasError> {
    if known.len() > BUDGET_GLYPHS {
        known.clear();
    }
    Ok(match known.entry(figure.key()) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(unknown) => unknown.insert(figure.contours()?),
    })
}
