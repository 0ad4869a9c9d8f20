//! Walks a [COLR](https://learn.microsoft.com/typography/opentype/spec/colr) glyph's layers or paint graph.

use ttf_parser::{Face, FromData, LazyArray32};

use crate::font::tables::{Budget, follow, number, read, table};

/// Each open composite holds two copies of the picture.
const MAX_DEPTH: u8 = 32;
/// A paint can fill the whole picture.
const STEPS_PER_PAINT: usize = 32;

/// Spends what reading a glyph's outline takes.
type Outline<'a> = &'a dyn Fn(u16, &mut Budget) -> Option<()>;

/// A glyph, and the offset of its paint or its first layer and their count.
#[derive(Clone, Copy)]
struct Record(u16, u32);

impl FromData for Record {
    const SIZE: usize = 6;

    fn parse(data: &[u8]) -> Option<Self> {
        Some(Self(read(data, 0)?, read(data, 2)?))
    }
}

#[derive(Default)]
pub(super) struct Colr<'a> {
    layered: LazyArray32<'a, Record>,
    layers: &'a [u8],
    painted: LazyArray32<'a, Record>,
    paints: &'a [u8],
    layer_paints: &'a [u8],
}

pub(super) fn glyphs<'a>(face: &Face<'a>) -> impl Iterator<Item = u16> + use<'a> {
    let Colr { layered, painted, .. } = Colr::of(face).unwrap_or_default();
    let count = face.number_of_glyphs();
    layered.into_iter().chain(painted).map(|record| record.0).filter(move |&glyph| glyph >= count)
}

impl<'a> Colr<'a> {
    pub fn of(face: &Face<'a>) -> Option<Self> {
        let data = face.tables().colr.and(table(face, b"COLR"))?;
        let records = |data: &'a [u8], count: usize| {
            Some(LazyArray32::new(data.get(..count.checked_mul(Record::SIZE)?)?))
        };
        let mut colr = Self {
            layered: records(follow(data, 4, 4)?, number(data, 2, 2)?)?,
            layers: follow(data, 8, 4)?,
            ..Self::default()
        };
        if number(data, 0, 2)? == 1 {
            (colr.paints, colr.layer_paints) = (follow(data, 14, 4)?, follow(data, 18, 4)?);
            colr.painted = records(colr.paints.get(4..)?, number(colr.paints, 0, 4)?)?;
        }
        Some(colr)
    }

    pub fn walk(&self, glyph: u16, budget: &mut Budget, outline: Outline) -> Option<()> {
        self.glyph(glyph, 0, budget, outline)
    }

    fn glyph(&self, glyph: u16, depth: u8, budget: &mut Budget, outline: Outline) -> Option<()> {
        let find = |records: LazyArray32<Record>| {
            records
                .binary_search_by(|record| record.0.cmp(&glyph))
                .map(|(_, record)| record.1 as usize)
        };
        if let Some(offset) = find(self.painted) {
            return self.paint(self.paints.get(offset..)?, depth, budget, outline);
        }
        let (first, count) = find(self.layered).map_or((0, 0), |both| (both >> 16, both & 0xFFFF));
        (first..first + count).try_for_each(|layer| {
            budget.spend(STEPS_PER_PAINT).and(outline(read(self.layers, 4 * layer)?, budget))
        })
    }

    fn paint(&self, paint: &[u8], depth: u8, budget: &mut Budget, outline: Outline) -> Option<()> {
        budget.spend(if depth < MAX_DEPTH { STEPS_PER_PAINT } else { usize::MAX })?;
        let mut visit = |child: Option<&[u8]>| self.paint(child?, depth + 1, budget, outline);
        match paint.first()? {
            1 => {
                let first = number(paint, 2, 4)?;
                (1..=number(paint, 1, 1)?).try_for_each(|layer| {
                    visit(follow(self.layer_paints, first.checked_add(layer)?.checked_mul(4)?, 4))
                })
            }
            // A gradient, and its stops.
            4..=9 => budget.spend(number(follow(paint, 1, 3)?, 1, 2)?),
            10 => visit(follow(paint, 1, 3)).and_then(|()| outline(read(paint, 4)?, budget)),
            11 => self.glyph(read(paint, 1)?, depth + 1, budget, outline),
            // Transforms.
            12..=31 => visit(follow(paint, 1, 3)),
            32 => [1, 5].into_iter().try_for_each(|at| visit(follow(paint, at, 3))),
            _ => Some(()),
        }
    }
}
