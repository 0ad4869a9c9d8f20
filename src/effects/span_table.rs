use std::any::Any;

use crate::mesh::{GlyphContext, MeshError};

/// A modifier's table of resolved parameters, with an entry per run of a span. Payloads index it.
#[derive(Debug)]
pub(super) struct SpanTable<T> {
    depth: usize,
    entries: Vec<T>,
    span: usize,
    payload: Option<u32>,
}

const NO_SPAN: usize = usize::MAX;

impl<T> SpanTable<T> {
    pub fn at_depth(depth: usize) -> Self {
        Self { depth, entries: Vec::new(), span: NO_SPAN, payload: None }
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.span = NO_SPAN;
    }

    /// The payload for this glyph, if its span has an effect `E` at this depth and `resolve`
    /// makes an entry of it.
    #[inline]
    pub fn payload<E: Any>(
        &mut self,
        glyph: &mut GlyphContext,
        resolve: impl FnOnce(&E, &mut GlyphContext) -> Result<Option<T>, MeshError>,
    ) -> Option<u32> {
        if glyph.span() != self.span {
            self.enter_span(glyph, resolve);
        }
        self.payload
    }

    #[cold]
    fn enter_span<E: Any>(
        &mut self,
        glyph: &mut GlyphContext,
        resolve: impl FnOnce(&E, &mut GlyphContext) -> Result<Option<T>, MeshError>,
    ) {
        (self.span, self.payload) = (glyph.span(), None);
        let Some(effect) = glyph.style().effects::<E>().nth(self.depth) else {
            return;
        };
        match resolve(effect, glyph) {
            Ok(Some(entry)) => {
                self.payload = Some(self.entries.len() as u32);
                self.entries.push(entry);
            }
            Ok(None) => {}
            Err(error) => glyph.fail(error),
        }
    }
}

impl<T> std::ops::Index<u32> for SpanTable<T> {
    type Output = T;

    #[inline]
    fn index(&self, payload: u32) -> &T {
        &self.entries[payload as usize]
    }
}
