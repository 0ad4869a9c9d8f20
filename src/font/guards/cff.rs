//! Finds the charstrings and subroutines of a [CFF or CFF2](https://learn.microsoft.com/typography/opentype/spec/cff2)
//! table. Whatever two readers could take differently, such as a repeated key, counts as unreadable.

use ttf_parser::Face;

use crate::font::tables::{follow, number, read, table};

const CHARSET: u16 = 15;
const CHARSTRINGS: u16 = 17;
const PRIVATE: u16 = 18;
const SUBROUTINES: u16 = 19;
const VARIATIONS: u16 = 24;
const REGISTRY: u16 = 0x0C1E;
const FONT_DICTS: u16 = 0x0C24;
const FONT_DICT_CHOICE: u16 = 0x0C25;

/// The codes that StandardEncoding has. Their names are numbered in this order, from 1.
const STANDARD_CODES: [[u8; 2]; 14] = [
    [32, 126],
    [161, 175],
    [177, 180],
    [182, 189],
    [191, 191],
    [193, 200],
    [202, 203],
    [205, 208],
    [225, 225],
    [227, 227],
    [232, 235],
    [241, 241],
    [245, 245],
    [248, 251],
];

/// A list of byte strings.
#[derive(Clone, Copy, Default)]
pub(super) struct Index<'a> {
    pub count: usize,
    offset_size: usize,
    offsets: &'a [u8],
    /// From the byte before the first string, as offsets count.
    data: &'a [u8],
}

impl<'a> Index<'a> {
    /// With what follows it.
    fn parse(data: &'a [u8], count_size: usize) -> Option<(Self, &'a [u8])> {
        let (count, data) = (number(data, 0, count_size)?, &data[count_size..]);
        if count == 0 {
            return Some((Self::default(), data));
        }
        let offset_size = number(data, 0, 1).filter(|size| (1..=4).contains(size))?;
        let (offsets, data) =
            (&data[1..], data.get(count.checked_add(1)?.checked_mul(offset_size)?..)?);
        let end = number(offsets, count * offset_size, offset_size).filter(|&end| end > 0)?;
        Some((Self { count, offset_size, offsets, data }, data.get(end..)?))
    }

    pub fn get(&self, index: usize) -> Option<&'a [u8]> {
        let offset = |index| number(self.offsets, index * self.offset_size, self.offset_size);
        self.data.get((index < self.count).then(|| offset(index))??..offset(index + 1)?)
    }
}

/// The number that starts with `first`, as DICTs and charstrings both write it, and its length.
pub(super) fn small_integer(data: &[u8]) -> Option<(i32, usize)> {
    let (first, second) = (i32::from(*data.first()?), || data.get(1).copied().map(i32::from));
    match first {
        28 => Some((read::<i16>(data, 1)?.into(), 3)),
        32..=246 => Some((first - 139, 1)),
        247..=250 => Some(((first - 247) * 256 + second()? + 108, 2)),
        251..=254 => Some(((251 - first) * 256 - second()? - 108, 2)),
        _ => None,
    }
}

/// The operands of `key`: none if it is absent. One that is negative or has a fraction is `usize::MAX`.
fn operands(mut dict: &[u8], key: u16) -> Option<Vec<usize>> {
    let (mut pending, mut found) = (Vec::new(), None);
    while let Some(&first) = dict.first() {
        let (value, length) = match first {
            28 | 32..=254 => small_integer(dict)?,
            29 => (read(dict, 1)?, 5),
            30 => (-1, 2 + dict[1..].iter().position(|byte| byte >> 4 == 15 || byte & 15 == 15)?),
            _ => {
                let length = if first == 12 { 2 } else { 1 };
                if number(dict, 0, length)? == usize::from(key) {
                    (!pending.is_empty() && found.replace(pending.clone()).is_none())
                        .then_some(())?;
                }
                pending.clear();
                dict = &dict[length..];
                continue;
            }
        };
        pending.push(value.try_into().unwrap_or(usize::MAX));
        dict = &dict[length..];
    }
    Some(found.unwrap_or_default())
}

pub(super) struct Cff<'a> {
    pub is_version_2: bool,
    pub charstrings: Index<'a>,
    pub globals: Index<'a>,
    data: &'a [u8],
    top: &'a [u8],
}

impl<'a> Cff<'a> {
    pub fn version_1(face: &Face<'a>) -> Option<Self> {
        let data = table(face, b"CFF ")?;
        let (_names, rest) = Index::parse(data.get(number(data, 2, 1)?.max(4)..)?, 2)?;
        let (tops, rest) = Index::parse(rest, 2)?;
        let (_strings, rest) = Index::parse(rest, 2)?;
        Self::new(false, data, tops.get(0)?, rest)
    }

    pub fn version_2(face: &Face<'a>) -> Option<Self> {
        let data = table(face, b"CFF2")?;
        let (top, rest) =
            data.get(number(data, 2, 1)?.max(5)..)?.split_at_checked(number(data, 3, 2)?)?;
        Self::new(true, data, top, rest)
    }

    fn new(is_version_2: bool, data: &'a [u8], top: &'a [u8], globals: &'a [u8]) -> Option<Self> {
        let mut cff = Self {
            is_version_2,
            data,
            top,
            charstrings: Index::default(),
            globals: Index::default(),
        };
        (cff.charstrings, cff.globals) = (cff.index(cff.part(CHARSTRINGS)?)?, cff.index(globals)?);
        Some(cff)
    }

    fn index(&self, data: &'a [u8]) -> Option<Index<'a>> {
        Some(Index::parse(data, if self.is_version_2 { 4 } else { 2 })?.0)
    }

    fn part(&self, key: u16) -> Option<&'a [u8]> {
        let [offset] = operands(self.top, key)?.try_into().ok()?;
        self.data.get(offset..)
    }

    /// Where the subroutines of a font's DICT are.
    fn subroutines_in(&self, dict: &[u8]) -> Option<&'a [u8]> {
        let [length, start] = operands(dict, PRIVATE)?.try_into().ok()?;
        let private = self.data.get(start..)?;
        let [offset] = operands(private.get(..length)?, SUBROUTINES)?.try_into().ok()?;
        private.get(offset..)
    }

    fn own_subroutines(&self, glyph: u16) -> Option<&'a [u8]> {
        if !self.is_version_2 && operands(self.top, REGISTRY)?.is_empty() {
            return self.subroutines_in(self.top);
        }
        let dicts = self.index(self.part(FONT_DICTS)?)?;
        let choice = if dicts.count == 1 {
            0
        } else {
            chosen_dict(self.part(FONT_DICT_CHOICE)?, glyph.into())?
        };
        self.subroutines_in(dicts.get(choice)?)
    }

    pub fn locals(&self, glyph: u16) -> Option<Index<'a>> {
        self.index(self.own_subroutines(glyph).filter(|_| !self.is_misread(glyph))?)
    }

    /// In CFF2, ttf-parser gives every glyph the first subroutines that it finds.
    pub fn is_misread(&self, glyph: u16) -> bool {
        let first = || self.subroutines_in(self.index(self.part(FONT_DICTS)?)?.get(0)?);
        self.is_version_2
            && self
                .own_subroutines(glyph)
                .is_some_and(|own| first().is_none_or(|first| first.len() != own.len()))
    }

    /// How many deltas each blended number has under this choice of variation data.
    pub fn region_count(&self, choice: usize) -> Option<usize> {
        let store = self.part(VARIATIONS)?.get(2..)?;
        number(follow(store, 8 + 4 * usize::from(u16::try_from(choice).ok()?), 4)?, 4, 2)
    }

    /// The glyph that an accented one names by its code.
    pub fn standard_glyph(&self, code: i32) -> Option<usize> {
        let name = 1 + STANDARD_CODES
            .into_iter()
            .flat_map(|[first, last]| first..=last)
            .position(|own| i32::from(own) == code)?;
        if matches!(operands(self.top, CHARSET)?[..], [] | [0]) {
            return Some(name);
        }
        let (&format @ ..=2, ranges) = self.part(CHARSET)?.split_first()? else {
            return None;
        };
        let mut glyph = 1;
        for range in ranges.chunks_exact(2 + usize::from(format)).take(self.charstrings.count) {
            let (first, more) = (number(range, 0, 2)?, number(range, 2, format.into())?);
            if (first..=first + more).contains(&name) {
                return Some(glyph + name - first).filter(|&glyph| glyph < self.charstrings.count);
            }
            glyph += more + 1;
        }
        None
    }
}

fn chosen_dict(choices: &[u8], glyph: usize) -> Option<usize> {
    match choices.first()? {
        0 => number(choices, 1 + glyph, 1),
        3 => {
            let mut ranges = choices.get(3..)?.windows(5).step_by(3).take(number(choices, 1, 2)?);
            ranges
                .find(|range| (number(range, 0, 2)..number(range, 3, 2)).contains(&Some(glyph)))
                .map(|range| range[2].into())
        }
        _ => None,
    }
}
