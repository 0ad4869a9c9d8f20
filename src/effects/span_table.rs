use crate::mesh::{GlyphContext, MeshError};
use crate::text::Effect;

/// A modifier's table of resolved parameters, with an entry per run of a span. Payloads index it.
#[derive(Debug)]
pub(super) struct SpanTable<T> {
    depth: usize,
    entries: Vec<T>,
}

impl<T> SpanTable<T> {
    pub fn at_depth(depth: usize) -> Self {
        Self { depth, entries: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    /// Returns a payload if this glyph's span has an effect `E` at this depth and `resolve` makes
    /// an entry of it.
    pub fn add<E: Effect>(
        &mut self,
        glyph: &mut GlyphContext,
        resolve: impl FnOnce(&E, &mut GlyphContext) -> Result<Option<T>, MeshError>,
    ) -> Option<u32> {
        let effect = glyph.style().effects::<E>().nth(self.depth)?;
        self.entries.push(resolve(effect, glyph).map_err(|error| glyph.fail(error)).ok()??);
        Some(self.entries.len() as u32 - 1)
    }
}

impl<T> std::ops::Index<u32> for SpanTable<T> {
    type Output = T;

    #[inline]
    fn index(&self, payload: u32) -> &T {
        &self.entries[payload as usize]
    }
}
