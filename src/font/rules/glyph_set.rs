use ttf_parser::opentype_layout::Coverage;

/// A bit for each possible glyph, or other 16-bit number.
pub(crate) struct GlyphSet(Box<[u64; 1024]>);

impl GlyphSet {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    pub fn contains(&self, glyph: u16) -> bool {
        self.0[usize::from(glyph / 64)] >> (glyph % 64) & 1 == 1
    }

    /// Returns whether it is new.
    pub fn insert(&mut self, glyph: u16) -> bool {
        let is_new = !self.contains(glyph);
        self.0[usize::from(glyph / 64)] |= 1 << (glyph % 64);
        is_new
    }

    pub fn extend(&mut self, glyphs: impl Iterator<Item = u16>) {
        glyphs.for_each(|glyph| _ = self.insert(glyph));
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }
}

/// Each glyph of a coverage table, with its coverage index.
pub(super) fn covered(coverage: Coverage<'_>) -> impl Iterator<Item = (u16, u16)> {
    let (listed, ranges) = match coverage {
        Coverage::Format1 { glyphs } => (glyphs, Default::default()),
        Coverage::Format2 { records } => (Default::default(), records),
    };
    let in_ranges = ranges.into_iter().flat_map(|range| {
        (range.start.0..=range.end.0)
            .map(move |glyph| (glyph, range.value.wrapping_add(glyph - range.start.0)))
    });
    listed.into_iter().map(|glyph| glyph.0).zip(0..=u16::MAX).chain(in_ranges)
}
