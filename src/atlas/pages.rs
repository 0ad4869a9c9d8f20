//! Square pages of half floats that tiles are packed into.

use etagere::{AllocId, AtlasAllocator, size2};
use half::f16;
use half::slice::HalfFloatSliceExt;

pub(crate) const PAGE_SIZE: usize = 1024;

/// A rectangle of texels on one page.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub page: usize,
    pub corner: [usize; 2],
    pub size: [usize; 2],
}

struct Page {
    packer: AtlasAllocator,
    texels: Box<[f16]>,
}

/// The pages are kept here too, because WebGL2 cannot copy between float textures as they grow.
#[derive(Default)]
pub(crate) struct Pages {
    pages: Vec<Page>,
    changed: Vec<Region>,
}

impl Pages {
    pub fn count(&self) -> usize {
        self.pages.len()
    }

    pub fn texels(&self, page: usize) -> &[f16] {
        &self.pages[page].texels
    }

    /// The regions written since the last call.
    pub fn take_changed(&mut self) -> Vec<Region> {
        std::mem::take(&mut self.changed)
    }

    pub(super) fn add_page(&mut self) {
        let packer = AtlasAllocator::new(size2(PAGE_SIZE as i32, PAGE_SIZE as i32));
        self.pages.push(Page { packer, texels: bytemuck::zeroed_slice_box(PAGE_SIZE * PAGE_SIZE) });
    }

    /// Stores a tile on the first page with room for it.
    pub(super) fn store(&mut self, size: [usize; 2], texels: &[f32]) -> Option<(Region, AllocId)> {
        let [width, height] = size;
        let (page, space) = self.pages.iter_mut().enumerate().find_map(|(index, page)| {
            Some((index, page.packer.allocate(size2(width as i32, height as i32))?))
        })?;
        let [left, top] = space.rectangle.min.to_usize().to_array();
        let rows = self.pages[page].texels.chunks_exact_mut(PAGE_SIZE).skip(top);
        for (row, source) in rows.zip(texels.chunks_exact(width)) {
            row[left..left + width].convert_from_f32_slice(source);
        }
        let region = Region { page, corner: [left, top], size };
        self.changed.push(region);
        Some((region, space.id))
    }

    pub(super) fn free(&mut self, page: usize, space: AllocId) {
        self.pages[page].packer.deallocate(space);
    }
}
