//! Walks a [TrueType glyph](https://learn.microsoft.com/typography/opentype/spec/glyf) and its components.

use ttf_parser::{Face, GlyphId, loca};

use crate::font::tables::{Budget, follow, number, read, table};

/// ttf-parser's.
const MAX_DEPTH: u8 = 32;

pub(super) struct Glyf<'a> {
    data: &'a [u8],
    places: loca::Table<'a>,
    variations: Option<&'a [u8]>,
}

impl<'a> Glyf<'a> {
    pub fn of(face: &Face<'a>) -> Option<Self> {
        let tables = face.tables();
        let places = loca::Table::parse(
            tables.maxp.number_of_glyphs,
            tables.head.index_to_location_format,
            table(face, b"loca")?,
        )?;
        Some(Self { data: table(face, b"glyf")?, places, variations: table(face, b"gvar") })
    }

    pub fn walk(&self, glyph: u16, depth: u8, budget: &mut Budget) -> Option<()> {
        (depth < MAX_DEPTH).then_some(())?;
        let data = self
            .places
            .glyph_range(GlyphId(glyph))
            .and_then(|range| self.data.get(range))
            .unwrap_or_default();
        let points = match read::<i16>(data, 0).unwrap_or(0) {
            0 => 0,
            contours @ 1.. => {
                contours as usize + number(data, 8 + 2 * contours as usize, 2).unwrap_or(0)
            }
            _ => components(data).try_fold(0, |count, part| {
                self.walk(part, depth + 1, budget).map(|()| count + 1)
            })?,
        };
        // A point without a delta searches its contour for the nearest ones that have one.
        let per_point = 1 + self.tuple_count(glyph).unwrap_or(0) * (1 + points / 256);
        budget.spend(points.saturating_mul(per_point))
    }

    fn tuple_count(&self, glyph: u16) -> Option<usize> {
        let gvar = self.variations?;
        let (size, scale) = if number(gvar, 14, 2)? & 1 == 1 { (4, 1) } else { (2, 2) };
        let [start, end] =
            [0, 1].map(|next| number(gvar, 20 + size * (usize::from(glyph) + next), size));
        (start != end).then_some(number(follow(gvar, 16, 4)?, start? * scale, 2)? & 0xFFF)
    }
}

fn components(glyph: &[u8]) -> impl Iterator<Item = u16> {
    let mut next = Some(10);
    std::iter::from_fn(move || {
        let at = next?;
        let flags: u16 = read(glyph, at)?;
        let has = |flag: u16| flags & flag != 0;
        // ttf-parser does not skip arguments that are point numbers.
        let offset = if has(0x2) { 2 << (flags & 1) } else { 0 };
        let scale = [(0x80, 8), (0x40, 4), (0x8, 2)]
            .into_iter()
            .find(|&(flag, _)| has(flag))
            .map_or(0, |(_, size)| size);
        next = has(0x20).then_some(at + 4 + offset + scale);
        read(glyph, at + 2)
    })
}
