//! A copy of an array on the GPU, which knows where the two differ.

use std::ops::Range;

use bytemuck::{Pod, cast_slice};

/// Items that are compared and uploaded together.
const BLOCK: usize = 16;
/// Sending this many unchanged blocks costs less than another copy command.
const MAX_GAP_BLOCKS: usize = 16;

pub(crate) struct Mirrored<T> {
    items: Vec<T>,
    is_changed: Vec<bool>,
}

impl<T> Default for Mirrored<T> {
    fn default() -> Self {
        Self { items: Vec::new(), is_changed: Vec::new() }
    }
}

impl<T: Pod> Mirrored<T> {
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// It grows with zeros, as a new GPU resource has.
    #[inline]
    fn grow_to(&mut self, length: usize) {
        if self.items.len() < length {
            self.items.resize(length, T::zeroed());
            self.is_changed.resize(length.div_ceil(BLOCK), false);
        }
    }

    /// Like [`write`](Self::write), for a block or less that is known to have changed.
    #[inline]
    pub fn overwrite<const N: usize>(&mut self, at: usize, items: &[T; N]) {
        const { assert!(0 < N && N <= BLOCK) };
        self.grow_to(at + N);
        self.items[at..at + N].copy_from_slice(items);
        (self.is_changed[at / BLOCK], self.is_changed[(at + N - 1) / BLOCK]) = (true, true);
    }

    pub fn write(&mut self, mut at: usize, mut items: &[T]) {
        self.grow_to(at + items.len());
        while !items.is_empty() {
            let (part, rest) = items.split_at(items.len().min(BLOCK - at % BLOCK));
            let (old, is_changed) =
                (&mut self.items[at..at + part.len()], &mut self.is_changed[at / BLOCK]);
            *is_changed = *is_changed || cast_slice::<T, u32>(old) != cast_slice::<T, u32>(part);
            old.copy_from_slice(part);
            (at, items) = (at + part.len(), rest);
        }
    }

    pub fn change_all(&mut self) {
        self.is_changed.fill(true);
    }

    /// Hands over each stretch that has changed since the last call, and where it starts.
    pub fn take_changes(&mut self, mut upload: impl FnMut(usize, &[T])) {
        let mut changed =
            (0..self.is_changed.len()).filter(|&block| self.is_changed[block]).peekable();
        while let Some(first) = changed.next() {
            let mut blocks: Range<usize> = first..first + 1;
            while let Some(block) = changed.next_if(|&block| block <= blocks.end + MAX_GAP_BLOCKS) {
                blocks.end = block + 1;
            }
            upload(
                first * BLOCK,
                &self.items[first * BLOCK..self.items.len().min(blocks.end * BLOCK)],
            );
        }
        self.is_changed.fill(false);
    }
}
