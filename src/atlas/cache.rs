//! Makes each form of a glyph on demand, and keeps it while there is room.

use std::collections::hash_map::Entry;

use etagere::AllocId;
use foldhash::HashMap;

use super::contours::Contours;
use super::field::FieldMaker;
use super::tile::Grid;
use super::{CoverageLevel, FieldLevel, Pages, Table, Tile, bands, coverage};
use crate::font::{Font, FontError, GlyphId};

/// From here on, stale tiles go before a page is added.
const BUDGET_PAGES: usize = 16;
/// Reached only when one frame needs this many.
const MAX_PAGES: usize = 128;
const BUDGET_GLYPHS: usize = 8192;
const BUDGET_CURVE_TEXELS: usize = 1 << 20;

#[derive(Debug)]
pub(crate) enum AtlasError {
    Full,
    Font(FontError),
}

type GlyphKey = (u64, GlyphId);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Level {
    Coverage(CoverageLevel),
    Field(FieldLevel),
}

struct KeptTile {
    tile: Tile,
    space: AllocId,
    last_frame: u64,
}

#[derive(Default)]
pub(crate) struct Atlas {
    pub pages: Pages,
    pub curves: Table,
    frame: u64,
    contours: HashMap<GlyphKey, Contours>,
    curve_addresses: HashMap<GlyphKey, u32>,
    tiles: HashMap<(GlyphKey, Level), KeptTile>,
    field_maker: FieldMaker,
    texels: Vec<f32>,
}

impl Atlas {
    /// Nothing that is asked for after this call is evicted before the next one.
    pub fn begin_frame(&mut self) {
        self.frame += 1;
        if self.curves.texels().len() > BUDGET_CURVE_TEXELS {
            self.curves.clear();
            self.curve_addresses.clear();
        }
    }

    /// The address of the glyph's bands in [`curves`](Self::curves).
    pub fn bands(&mut self, font: &Font, glyph: GlyphId) -> Result<u32, AtlasError> {
        match self.curve_addresses.entry((font.id(), glyph)) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(unknown) => {
                let record = bands::banded(contours(&mut self.contours, font, glyph)?);
                Ok(*unknown.insert(self.curves.push(&record).ok_or(AtlasError::Full)?))
            }
        }
    }

    /// `None` if the glyph is too large for a tile.
    pub fn coverage(
        &mut self,
        font: &Font,
        glyph: GlyphId,
        level: CoverageLevel,
    ) -> Result<Option<Tile>, AtlasError> {
        let key = ((font.id(), glyph), Level::Coverage(level));
        if let Some(tile) = self.touch(&key) {
            return Ok(Some(tile));
        }
        let contours = contours(&mut self.contours, font, glyph)?;
        let Some(grid) = coverage::grid(contours, level) else {
            return Ok(None);
        };
        coverage::rasterize(contours, grid, &mut self.texels);
        self.keep(key, grid, 0.0).map(Some)
    }

    pub fn field(
        &mut self,
        font: &Font,
        glyph: GlyphId,
        level: FieldLevel,
    ) -> Result<Tile, AtlasError> {
        let key = ((font.id(), glyph), Level::Field(level));
        if let Some(tile) = self.touch(&key) {
            return Ok(tile);
        }
        let contours = contours(&mut self.contours, font, glyph)?;
        let (level, grid) = level.fitted(contours.bounds);
        self.field_maker.make(contours, grid, level.reach_texels(), &mut self.texels);
        self.keep(key, grid, level.reach_texels())
    }

    fn touch(&mut self, key: &(GlyphKey, Level)) -> Option<Tile> {
        let kept = self.tiles.get_mut(key)?;
        kept.last_frame = self.frame;
        Some(kept.tile)
    }

    /// Moves the tile in `texels` onto a page.
    fn keep(
        &mut self,
        key: (GlyphKey, Level),
        grid: Grid,
        reach_texels: f32,
    ) -> Result<Tile, AtlasError> {
        loop {
            if let Some((region, space)) = self.pages.store([grid.width, grid.height], &self.texels)
            {
                let tile = Tile::new(grid, region.page, region.corner, reach_texels);
                self.tiles.insert(key, KeptTile { tile, space, last_frame: self.frame });
                return Ok(tile);
            }
            if self.pages.count() < BUDGET_PAGES || !self.evict_oldest() {
                if self.pages.count() == MAX_PAGES {
                    return Err(AtlasError::Full);
                }
                self.pages.add_page();
            }
        }
    }

    /// Frees the older quarter of the tiles that this frame has not used. Returns whether any was.
    fn evict_oldest(&mut self) -> bool {
        let ages = self.tiles.values().map(|kept| kept.last_frame);
        let mut stale: Vec<u64> = ages.filter(|&frame| frame < self.frame).collect();
        if stale.is_empty() {
            return false;
        }
        let quarter = stale.len() / 4;
        let newest_to_go = *stale.select_nth_unstable(quarter).1;
        for (_, kept) in self.tiles.extract_if(|_, kept| kept.last_frame <= newest_to_go) {
            self.pages.free(kept.tile.page as usize, kept.space);
        }
        true
    }
}

/// Contours only save work when a glyph is needed in another form, so any of them can go.
fn contours<'a>(
    known: &'a mut HashMap<GlyphKey, Contours>,
    font: &Font,
    glyph: GlyphId,
) -> Result<&'a Contours, AtlasError> {
    if known.len() > BUDGET_GLYPHS {
        known.clear();
    }
    Ok(match known.entry((font.id(), glyph)) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(unknown) => {
            unknown.insert(Contours::merged(&font.outline(glyph).map_err(AtlasError::Font)?))
        }
    })
}
