//! A batch's quads and records as the GPU gets them: first those of kept labels, which stay where they
//! are, then those of the frame.

use std::ops::Range;

use bytemuck::Pod;
use range_alloc::RangeAllocator;

use super::RenderError;
use super::draw_list::DrawQuad;
use super::mirrored::Mirrored;
use super::quads::Placement;
use crate::atlas::{Table, Texel};

/// Records at the start of the table: the size of the target, of the sheets and of the groups.
const SIZES: usize = 3;

pub(crate) struct Store {
    pub quads: Heap<DrawQuad>,
    pub records: Heap<Texel>,
    /// Free addresses for kept placements. They change together, so they lie together.
    pub placements: Vec<usize>,
}

impl Default for Store {
    fn default() -> Self {
        Self {
            quads: Heap::after(0, 0),
            records: Heap::after(SIZES, Table::SIDE * Table::SIDE),
            placements: Vec::new(),
        }
    }
}

impl Store {
    /// Makes sure of this many [`placements`](Self::placements).
    pub fn reserve_placements(&mut self, count: usize) -> Result<(), RenderError> {
        const CHUNK: usize = 256;
        if self.placements.len() < count {
            let addresses = self.records.allocate(count.max(CHUNK) * Placement::TEXELS)?;
            self.placements.extend(addresses.step_by(Placement::TEXELS).rev());
        }
        Ok(())
    }

    /// Ends a frame that draws on surfaces of these sizes.
    pub fn finish(&mut self, sizes: [[u32; 2]; SIZES]) {
        let to_clip = |[width, height]: [u32; 2]| {
            [2.0 / width as f32, -2.0 / height as f32, 0.0, 0.0].map(f32::to_bits)
        };
        self.records.all.write(0, &sizes.map(to_clip));
        self.quads.finish();
        self.records.finish();
    }
}

pub(crate) struct Heap<T> {
    pub all: Mirrored<T>,
    pub limit: usize,
    kept: RangeAllocator<usize>,
    frame: Vec<T>,
}

impl<T: Pod> Heap<T> {
    fn after(start: usize, limit: usize) -> Self {
        Self {
            all: Mirrored::default(),
            limit,
            kept: RangeAllocator::new(start..start + 1),
            frame: Vec::new(),
        }
    }

    /// Room for a kept label. It can move the frame's items, so it comes before them.
    pub fn allocate(&mut self, count: usize) -> Result<Range<usize>, RenderError> {
        loop {
            if let Ok(range) = self.kept.allocate_range(count.max(1)) {
                return Ok(range);
            }
            let end = self.kept.initial_range().end;
            if end + count >= self.limit {
                return Err(RenderError::TooManyQuads);
            }
            self.kept.grow_to(end + count.max(1) + (end / 4).min((self.limit - end - count) / 2));
        }
    }

    pub fn free(&mut self, range: Range<usize>) {
        self.kept.free_range(range);
    }

    pub fn begin_frame(&mut self) {
        self.frame.clear();
    }

    /// The address of the frame's next item.
    #[inline]
    pub fn next(&self) -> u32 {
        (self.kept.initial_range().end + self.frame.len()) as u32
    }

    /// Adds items to the frame, and returns the address of the first.
    #[inline]
    pub fn push(&mut self, items: &[T]) -> Result<u32, RenderError> {
        let address = self.next();
        if address as usize + items.len() > self.limit {
            return Err(RenderError::TooManyQuads);
        }
        self.frame.extend_from_slice(items);
        Ok(address)
    }

    /// All that a finished frame can refer to.
    pub fn in_use(&self) -> &[T] {
        &self.all.items()[..self.next() as usize]
    }

    fn finish(&mut self) {
        self.all.write(self.kept.initial_range().end, &self.frame);
    }
}
