//! Each glyph's ink box, measured once and then read without a lock from any thread.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{Font, FontError, GlyphId};
use crate::geometry::Rect;
use crate::limits::MAX_GLYPH_REACH_EM;

/// Boxes are rounded outwards to this grid, so that four sides fit in one atomic.
const STEPS_PER_EM: f32 = 512.0;
const _: () = assert!(MAX_GLYPH_REACH_EM * STEPS_PER_EM < i16::MAX as f32);

/// Neither is the code of a box with any area.
const UNMEASURED: u64 = 0;
const NO_INK: u64 = u64::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct GlyphInk {
    /// In em, with y down.
    pub bounds: Rect,
    pub is_color: bool,
}

/// Left, top, right and bottom for each glyph. The left is odd if the glyph has colours.
pub(super) type InkCells = Box<[AtomicU64]>;

pub(super) fn unmeasured(glyph_count: u16) -> InkCells {
    (0..glyph_count).map(|_| AtomicU64::new(UNMEASURED)).collect()
}

/// Whether the glyph was measured, and has ink without colours.
pub(super) fn is_plain_ink(cells: &InkCells, glyph: GlyphId) -> bool {
    let code = cells.get(usize::from(glyph.0)).map_or(NO_INK, |cell| cell.load(Ordering::Relaxed));
    code != UNMEASURED && bytemuck::cast::<_, [i16; 4]>(code)[0] & 1 == 0
}

#[derive(Clone, Copy)]
pub(crate) struct InkBounds<'a> {
    pub(super) font: &'a Font,
    pub(super) cells: &'a [AtomicU64],
}

impl InkBounds<'_> {
    /// The glyph's ink, and whether it has any.
    #[inline]
    pub fn read(self, glyph: GlyphId) -> Result<(GlyphInk, bool), FontError> {
        let cell = self.cells.get(usize::from(glyph.0));
        let mut code = cell.map_or(NO_INK, |cell| cell.load(Ordering::Relaxed));
        if code == UNMEASURED {
            code = measure(self.font, glyph)?;
            cell.inspect(|cell| cell.store(code, Ordering::Relaxed));
        }
        let sides: [i16; 4] = bytemuck::cast(code);
        let [left, top, right, bottom] = sides.map(|side| f32::from(side) / STEPS_PER_EM);
        let bounds = Rect { min: [left, top], max: [right, bottom] };
        Ok((GlyphInk { bounds, is_color: sides[0] & 1 == 1 }, code != NO_INK))
    }
}

#[cold]
fn measure(font: &Font, glyph: GlyphId) -> Result<u64, FontError> {
    super::contained(|| code_of(font, glyph))
}

fn code_of(font: &Font, glyph: GlyphId) -> Result<u64, FontError> {
    let color_bounds = font.color_bounds(glyph)?;
    let bounds = match color_bounds {
        Some(bounds) => bounds,
        None => lyon::algorithms::aabb::bounding_box(&font.outline(glyph)?),
    };
    if bounds.is_empty() {
        let is_unreadable = color_bounds.is_none() && font.has_unsupported_picture(glyph);
        return if is_unreadable { Err(FontError::UnsupportedGlyph(glyph.0)) } else { Ok(NO_INK) };
    }
    let steps = bounds.scale(STEPS_PER_EM, STEPS_PER_EM).round_out();
    let mut sides = [steps.min.x, steps.min.y, steps.max.x, steps.max.y].map(|side| side as i16);
    sides[0] -= (sides[0] ^ i16::from(color_bounds.is_some())) & 1;
    Ok(bytemuck::cast(sides))
}
