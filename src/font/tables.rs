//! Checked reads of a font's raw tables, for what ttf-parser does not expose.

use ttf_parser::{Face, FromData};

/// The last table of this name, as `Face::parse` takes it. `RawFace::table` would trust the directory to be sorted.
pub(super) fn table<'a>(face: &Face<'a>, tag: &[u8; 4]) -> Option<&'a [u8]> {
    let raw = face.raw_face();
    let record =
        raw.table_records.into_iter().filter(|record| record.tag.to_bytes() == *tag).last()?;
    raw.data.get(record.offset as usize..)?.get(..record.length as usize)
}

pub(super) fn read<T: FromData>(data: &[u8], at: usize) -> Option<T> {
    T::parse(data.get(at..)?.get(..T::SIZE)?)
}

/// An unsigned big-endian number of up to four bytes.
pub(super) fn number(data: &[u8], at: usize, size: usize) -> Option<usize> {
    Some(data.get(at..)?.get(..size)?.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
}

/// What the offset of `size` bytes at `at` points to, from the start of `data`.
pub(super) fn follow(data: &[u8], at: usize, size: usize) -> Option<&[u8]> {
    data.get(number(data, at, size)?..)
}

/// Steps left before a font counts as too intricate. Tables can share their parts, so a small file can hold billions
/// of rules or points.
pub(super) struct Budget(Option<usize>);

impl Budget {
    pub const fn of(steps: usize) -> Self {
        Self(Some(steps))
    }

    /// Takes one step more than that.
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0?.checked_sub(steps.saturating_add(1));
        self.0.map(drop)
    }

    pub fn left(&self) -> usize {
        self.0.unwrap_or(0)
    }

    pub fn is_spent(&self) -> bool {
        self.0.is_none()
    }
}
