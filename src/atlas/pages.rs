//! Square pages that tiles are packed into, and evicted from when they grow stale.

use std::hash::Hash;
use std::sync::Arc;

use etagere::{AllocId, AtlasAllocator, size2};
use foldhash::HashMap;

use super::tile::Grid;
use super::{AtlasError, Tile};

pub(crate) const PAGE_SIZE: usize = 1024;

/// Reached only when recent frames need this much.
const MAX_BYTES: usize = 256 << 20;
/// A batch drops its pins when it is prepared again, and soon asks for most of those tiles anew.
const FRESH_FRAMES: u64 = 16;

/// No tile is evicted while one of its pins lives.
pub(crate) type Pin = Arc<()>;

/// A rectangle of texels on one page.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    /// The layer of the texture.
    pub page: usize,
    /// Its left and top.
    pub corner: [usize; 2],
    /// Its width and height.
    pub size: [usize; 2],
}

struct Page<T> {
    packer: AtlasAllocator,
    texels: Box<[T]>,
}

struct KeptTile {
    tile: Tile,
    space: AllocId,
    grid: Grid,
    reach_texels: f32,
    last_frame: u64,
    pin: Pin,
}

impl KeptTile {
    fn is_pinned(&self) -> bool {
        Arc::strong_count(&self.pin) > 1
    }
}

/// The texels are kept here too, because WebGL2 cannot copy between float textures as they grow.
pub(crate) struct Pages<K, T> {
    pages: Vec<Page<T>>,
    changed: Vec<Region>,
    tiles: HashMap<K, KeptTile>,
    frame: u64,
    /// From here on, stale tiles go before a page is added.
    budget_bytes: usize,
    /// One for each tile that was asked for, until they are taken.
    pub(super) pins: Vec<Pin>,
}

impl<K, T> Default for Pages<K, T> {
    fn default() -> Self {
        Self {
            pages: Vec::new(),
            changed: Vec::new(),
            tiles: HashMap::default(),
            frame: FRESH_FRAMES,
            budget_bytes: MAX_BYTES,
            pins: Vec::new(),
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

    pub(super) fn bytes(&self) -> usize {
        self.pages.len() * PAGE_SIZE * PAGE_SIZE * size_of::<T>()
    }

    pub(super) fn begin_frame(&mut self, budget_bytes: usize) {
        self.budget_bytes = budget_bytes;
        self.frame += 1;
    }

    /// The share of the most memory allowed that pinned tiles take.
    pub(super) fn fullness(&self) -> f32 {
        let pinned = self.tiles.values().filter(|kept| kept.is_pinned());
        let texels: usize = pinned.map(|kept| kept.grid.width * kept.grid.height).sum();
        (texels * size_of::<T>()) as f32 / MAX_BYTES as f32
    }

    pub(super) fn get(&mut self, key: &K) -> Option<Tile> {
        let kept = self.tiles.get_mut(key)?;
        kept.last_frame = self.frame;
        self.pins.push(kept.pin.clone());
        Some(kept.tile)
    }

    /// Copies in the tiles of `other`, as far as there is room.
    pub(super) fn absorb(&mut self, other: Self) {
        for (key, KeptTile { tile, grid, reach_texels, space, .. }) in other.tiles {
            let page = &other.pages[tile.page as usize];
            let [left, top] = page.packer.get(space).min.to_usize().to_array();
            let copy = |number: usize, row: &mut [T]| {
                row.copy_from_slice(
                    &page.texels[(top + number) * PAGE_SIZE + left..][..grid.width],
                );
            };
            if self.get(&key).is_none() && self.insert(key, grid, reach_texels, copy).is_err() {
                break;
            }
        }
        self.pins.clear();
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
        let (tile, pin) = (Tile::new(grid, page, corner, reach_texels), Pin::default());
        self.pins.push(pin.clone());
        let (space, last_frame) = (space.id, self.frame);
        self.tiles.insert(key, KeptTile { tile, space, grid, reach_texels, last_frame, pin });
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
            if self.bytes() >= MAX_BYTES {
                self.evict_oldest(u64::MAX).ok_or(AtlasError::Full)?;
            } else if self.bytes() < self.budget_bytes
                || self.evict_oldest(self.frame - FRESH_FRAMES).is_none()
            {
                let packer = AtlasAllocator::new(size2(PAGE_SIZE as i32, PAGE_SIZE as i32));
                self.pages.push(Page {
                    packer,
                    texels: bytemuck::zeroed_slice_box(PAGE_SIZE * PAGE_SIZE),
                });
            }
        }
    }

    /// Frees the older quarter of the unpinned tiles last used before `frame`; `None` if there are none.
    fn evict_oldest(&mut self, frame: u64) -> Option<()> {
        let unpinned = self.tiles.values().filter(|kept| !kept.is_pinned());
        let mut stale: Vec<u64> =
            unpinned.map(|kept| kept.last_frame).filter(|&last| last < frame).collect();
        let quarter = stale.len().checked_sub(1)? / 4;
        let newest_to_go = *stale.select_nth_unstable(quarter).1;
        for (_, kept) in
            self.tiles.extract_if(|_, kept| kept.last_frame <= newest_to_go && !kept.is_pinned())
        {
            self.pages[kept.tile.page as usize].packer.deallocate(kept.space);
        }
        Some(())
    }
}
