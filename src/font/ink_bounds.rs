//! Each glyph's ink box, measured once and then read without a lock from any thread.

use std::sync::atomic::{AtomicU64, Ordering};

use lyon::path::Path;

use super::outline::MAX_EXTENT_EM;
use super::{FontError, GlyphId};
use crate::geometry::Rect;

/// Boxes are rounded outwards to this grid, so that four sides fit in one atomic.
const STEPS_PER_EM: f32 = 512.0;
const _: () = assert!(MAX_EXTENT_EM * STEPS_PER_EM < i16::MAX as f32);

/// Neither is the code of a box with any area.
const UNMEASURED: u64 = 0;
const NO_INK: u64 = u64::MAX;

pub(super) struct InkBounds(Box<[AtomicU64]>);

impl InkBounds {
    pub fn new(glyph_count: u16) -> Self {
        Self((0..glyph_count).map(|_| AtomicU64::new(UNMEASURED)).collect())
    }

    #[inline]
    pub fn get(
        &self,
        glyph: GlyphId,
        outline: impl FnOnce() -> Result<Path, FontError>,
    ) -> Result<Option<Rect>, FontError> {
        let Some(cell) = self.0.get(usize::from(glyph.0)) else {
            return Ok(None);
        };
        let mut code = cell.load(Ordering::Relaxed);
        if code == UNMEASURED {
            code = measure(&outline()?);
            cell.store(code, Ordering::Relaxed);
        }
        let sides: [i16; 4] = bytemuck::cast(code);
        let [left, top, right, bottom] = sides.map(|side| f32::from(side) / STEPS_PER_EM);
        Ok((code != NO_INK).then_some(Rect { min: [left, top], max: [right, bottom] }))
    }
}

#[cold]
fn measure(outline: &Path) -> u64 {
    let bounds = lyon::algorithms::aabb::bounding_box(outline);
    if bounds.is_empty() {
        return NO_INK;
    }
    let steps = bounds.scale(STEPS_PER_EM, STEPS_PER_EM).round_out();
    bytemuck::cast([steps.min.x, steps.min.y, steps.max.x, steps.max.y].map(|side| side as i16))
}
