//! One frame's room for merged layers and fading labels, and the quads that fill it.

use etagere::{AtlasAllocator, size2};

use super::RenderError;
use super::draw_list::DrawList;
use crate::geometry::Rect;

/// WebGL2's largest texture.
pub(crate) const SCRATCH_SIDE: f32 = 2048.0;
/// With the filters' second texture and the groups' pages, 384 MiB in all.
const MAX_PAGES: usize = 8;

/// Where a draw list goes, in the order that the stages run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// Onto a page of sheets, adding coverage.
    Sum,
    /// Onto a page of sheets, keeping the greatest coverage.
    Maximum,
    /// Onto a page of sheets, blending colours.
    Colors,
    /// From the sheets to a spare texture.
    FirstFilter,
    /// Back to the sheets.
    SecondFilter,
    /// Likewise, keeping the greater of that and what is there.
    JoiningFilter,
    /// Onto a page of groups.
    Group,
    /// Into the host's pass.
    Target,
}

impl Stage {
    pub(crate) const ALL: [Self; 8] = [
        Self::Sum,
        Self::Maximum,
        Self::Colors,
        Self::FirstFilter,
        Self::SecondFilter,
        Self::JoiningFilter,
        Self::Group,
        Self::Target,
    ];
}

/// A rectangle of whole texels on a page.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub page: usize,
    pub rect: Rect,
}

#[derive(Default)]
pub(crate) struct Packer {
    pages: Vec<AtlasAllocator>,
    /// The width, height and number of pages that this frame has used.
    pub extent: [usize; 3],
}

impl Packer {
    fn clear(&mut self) {
        self.pages.iter_mut().take(self.extent[2]).for_each(AtlasAllocator::clear);
        self.extent = [0; 3];
    }

    pub fn allocate(&mut self, like: Rect) -> Result<Spot, RenderError> {
        for page in 0..MAX_PAGES {
            if page == self.pages.len() {
                self.pages
                    .push(AtlasAllocator::new(size2(SCRATCH_SIDE as i32, SCRATCH_SIDE as i32)));
            }
            if let Some(space) =
                self.pages[page].allocate(size2(like.width() as i32, like.height() as i32))
            {
                let min = space.rectangle.min.to_f32().to_array();
                let max = [min[0] + like.width(), min[1] + like.height()];
                let needed = [max[0] as usize, max[1] as usize, page + 1];
                self.extent = std::array::from_fn(|axis| self.extent[axis].max(needed[axis]));
                return Ok(Spot { page, rect: Rect { min, max } });
            }
        }
        Err(RenderError::ScratchFull)
    }
}

#[derive(Default)]
pub(crate) struct Scratch {
    pub sheets: Packer,
    pub groups: Packer,
    lists: [[DrawList; MAX_PAGES]; Stage::ALL.len()],
}

impl Scratch {
    pub fn clear(&mut self) {
        self.sheets.clear();
        self.groups.clear();
        self.lists.as_flattened_mut().iter_mut().for_each(DrawList::clear);
    }

    pub fn list(&mut self, stage: Stage, page: usize) -> &mut DrawList {
        &mut self.lists[stage as usize][page]
    }

    /// The lists that have quads, in the order to draw them, with each one's stage and page.
    pub fn lists(&self) -> impl Iterator<Item = (Stage, usize, &DrawList)> + Clone {
        let all = Stage::ALL.into_iter().zip(&self.lists).flat_map(|(stage, pages)| {
            (0..).zip(pages).map(move |(page, list)| (stage, page, list))
        });
        all.filter(|(_, _, list)| list.count > 0)
    }
}

/// Whole pixels that cover `area`, cut into parts of at most `side`.
pub(crate) fn cells(area: Rect, side: f32) -> impl Iterator<Item = Rect> {
    let Rect { min, max } = area.rounded_out();
    let steps = move |axis: usize| {
        (0..((max[axis] - min[axis]) / side).ceil() as u32)
            .map(move |step| min[axis] + step as f32 * side)
    };
    steps(1).flat_map(move |y| {
        steps(0)
            .map(move |x| Rect { min: [x, y], max: [max[0].min(x + side), max[1].min(y + side)] })
    })
}
