//! Shaped words, in flat arenas of bounded size.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;

use super::request::RawGlyph;

/// About 20,000 words and 4 MB. Past it the cache starts again: the words in use come back at the
/// cost of shaping each once, which is less than tracking their age would cost on every hit.
const MAX_GLYPHS: usize = 1 << 17;
const MAX_KEPT_TEXT_BYTES: usize = 4 * MAX_GLYPHS;

struct Entry {
    plan: u64,
    text: Range<u32>,
    glyphs: Range<u32>,
}

#[derive(Default)]
pub(super) struct WordCache {
    entries: HashTable<Entry>,
    hasher: foldhash::fast::RandomState,
    text: Vec<u8>,
    glyphs: Vec<RawGlyph>,
}

impl WordCache {
    /// Text without spaces, or in a font whose rules cross them, is one word to each paragraph.
    pub const MAX_BYTES: usize = 1 << 14;

    /// The word's glyphs under this plan. On a miss, `shape` appends them.
    #[inline]
    pub fn get_or_shape(
        &mut self,
        plan: u64,
        word: &str,
        shape: impl FnOnce(&mut Vec<RawGlyph>),
    ) -> &[RawGlyph] {
        let hash = self.hasher.hash_one((plan, word.as_bytes()));
        let is_it =
            |entry: &Entry| entry.plan == plan && slice(&self.text, &entry.text) == word.as_bytes();
        let glyphs = match self.entries.find(hash, is_it) {
            Some(entry) => entry.glyphs.clone(),
            None => self.insert(hash, plan, word, shape),
        };
        slice(&self.glyphs, &glyphs)
    }

    #[cold]
    fn insert(
        &mut self,
        hash: u64,
        plan: u64,
        word: &str,
        shape: impl FnOnce(&mut Vec<RawGlyph>),
    ) -> Range<u32> {
        if self.glyphs.len() > MAX_GLYPHS || self.text.len() > MAX_KEPT_TEXT_BYTES {
            self.entries.clear();
            self.text.clear();
            self.glyphs.clear();
        }
        let (first_byte, first_glyph) = (self.text.len() as u32, self.glyphs.len() as u32);
        self.text.extend_from_slice(word.as_bytes());
        shape(&mut self.glyphs);
        let (text, glyphs) =
            (first_byte..self.text.len() as u32, first_glyph..self.glyphs.len() as u32);
        let rehash =
            |entry: &Entry| self.hasher.hash_one((entry.plan, slice(&self.text, &entry.text)));
        self.entries.insert_unique(hash, Entry { plan, text, glyphs: glyphs.clone() }, rehash);
        glyphs
    }
}

#[inline]
fn slice<'a, T>(arena: &'a [T], range: &Range<u32>) -> &'a [T] {
    &arena[range.start as usize..range.end as usize]
}
