//! Square pages that tiles are packed into, and evicted from when they grow stale.

use std::hash::Hash;

use etagere::{AllocId, AtlasAllocator, size2};
use foldhash::HashMap;

use super::tile::Grid;
use super::{AtlasError, Tile};

pub(crate) const PAGE_SIZE: usize = 1024;

/// From here on, stale tiles go before a page is added.
const BUDGET_BYTES: usize = 32 << 20;
/// Reached only when recent frames need this much.
const MAX_BYTES: usize = 256 << 20;
/// A host may prepare several batches for one picture, so a tile is not stale at once.
const FRESH_FRAMES: u64 = 16;

/// A rectangle of texels on one page.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub page: usize,
    pub corner: [usize; 2],
    pub size: [usize; 2],
}

struct Page<T> {
    packer: AtlasAllocator,
    texels: Box<[T]>,
}

struct KeptTile {
    tile: Tile,
    space: AllocId,
    area: usize,
    last_frame: u64,
}

/// The texels are kept here too, because WebGL2 cannot copy between float textures as they grow.
pub(crate) struct Pages<K, T> {
    pages: Vec<Page<T>>,
    changed: Vec<Region>,
    tiles: HashMap<K, KeptTile>,
    frame: u64,
    area_in_frame: usize,
    /// Memory used elsewhere that counts against the budget.
    reserved_bytes: usize,
}

impl<K, T> Default for Pages<K, T> {
    fn default() -> Self {
        Self {
            pages: Vec::new(),
            changed: Vec::new(),
            tiles: HashMap::default(),
            frame: FRESH_FRAMES,
            area_in_frame: 0,
            reserved_bytes: 0,
        }
    }
}

impl<K: Eq + Hash, T: bytemuck::Pod> Pages<K, T> {
    pub fn count(&self) -> usize {
        self.pages.len()
    }

    pub fn texels(&self, page: usize) -> &[T] {
        &self.pages[page].texels
    }

    /// The regions written since the last call.
    pub fn take_changed(&mut self) -> Vec<Region> {
        std::mem::take(&mut self.changed)
    }

    /// Returns the share of the most memory allowed that the last frame's tiles took.
    pub(super) fn begin_frame(&mut self, reserved_bytes: usize) -> f32 {
        self.reserved_bytes = reserved_bytes;
        self.frame += 1;
        (std::mem::take(&mut self.area_in_frame) * size_of::<T>()) as f32 / MAX_BYTES as f32
    }

    pub(super) fn get(&mut self, key: &K) -> Option<Tile> {
        let kept = self.tiles.get_mut(key)?;
        if std::mem::replace(&mut kept.last_frame, self.frame) != self.frame {
            self.area_in_frame += kept.area;
        }
        Some(kept.tile)
    }

    /// Adds a tile, whose rows `write_row` fills in by their number.
    pub(super) fn insert(
        &mut self,
        key: K,
        grid: Grid,
        reach_texels: f32,
        mut write_row: impl FnMut(usize, &mut [T]),
    ) -> Result<Tile, AtlasError> {
        let Grid { width, height, .. } = grid;
        let (page, space) = self.allocate(width, height)?;
        let corner @ [left, top] = space.rectangle.min.to_usize().to_array();
        let rows = self.pages[page].texels.chunks_exact_mut(PAGE_SIZE).skip(top).take(height);
        rows.enumerate().for_each(|(number, row)| write_row(number, &mut row[left..left + width]));
        self.changed.push(Region { page, corner, size: [width, height] });
        let (tile, area) = (Tile::new(grid, page, corner, reach_texels), width * height);
        self.tiles.insert(key, KeptTile { tile, space: space.id, area, last_frame: self.frame });
        self.area_in_frame += area;
        Ok(tile)
    }

    fn allocate(
        &mut self,
        width: usize,
        height: usize,
    ) -> Result<(usize, etagere::Allocation), AtlasError> {
        loop {
            let mut pages = self.pages.iter_mut().enumerate();
            let size = size2(width as i32, height as i32);
            if let Some(found) =
                pages.find_map(|(index, page)| Some((index, page.packer.allocate(size)?)))
            {
                return Ok(found);
            }
            let bytes =
                self.reserved_bytes + self.pages.len() * PAGE_SIZE * PAGE_SIZE * size_of::<T>();
            if bytes >= MAX_BYTES {
                self.evict_oldest(self.frame).ok_or(AtlasError::Full)?;
            } else if bytes < BUDGET_BYTES || self.evict_oldest(self.frame - FRESH_FRAMES).is_none()
            {
                let packer = AtlasAllocator::new(size2(PAGE_SIZE as i32, PAGE_SIZE as i32));
                self.pages.push(Page {
                    packer,
                    texels: bytemuck::zeroed_slice_box(PAGE_SIZE * PAGE_SIZE),
                });
            }
        }
    }

    /// Frees the older quarter of the tiles last used before `frame`; `None` if there are none.
    fn evict_oldest(&mut self, frame: u64) -> Option<()> {
        let mut stale: Vec<u64> =
            self.tiles.values().map(|kept| kept.last_frame).filter(|&last| last < frame).collect();
        let quarter = stale.len().checked_sub(1)? / 4;
        let newest_to_go = *stale.select_nth_unstable(quarter).1;
        for (_, kept) in self.tiles.extract_if(|_, kept| kept.last_frame <= newest_to_go) {
            self.pages[kept.tile.page as usize].packer.deallocate(kept.space);
        }
        Some(())
    }
}
