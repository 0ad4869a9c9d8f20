//! The direction of each character of a paragraph, by [UAX #9](https://www.unicode.org/reports/tr9/).

use std::ops::Range;

use icu_properties::CodePointMapData;
use icu_properties::props::{BidiClass, EnumeratedProperty};
use unicode_bidi::{Level, ParagraphBidiInfo};

use crate::scan::non_ascii;
use crate::text::Direction;

pub(super) struct Levels {
    pub base: Level,
    /// Where each level begins, and is unlike the last. Empty if all is left to right.
    starts: Vec<(usize, Level)>,
}

impl Levels {
    pub fn of(text: &str, range: Range<usize>, direction: Direction) -> Self {
        let (start, text) = (range.start, &text[range]);
        if direction != Direction::RightToLeft && non_ascii(text).all(keeps_level_zero) {
            return Self { base: Level::ltr(), starts: Vec::new() };
        }
        let stated = match direction {
            Direction::Auto => None,
            Direction::LeftToRight => Some(Level::ltr()),
            Direction::RightToLeft => Some(Level::rtl()),
        };
        let (short, offsets) = shortened(text);
        let bidi = ParagraphBidiInfo::new_with_data_source(
            &CodePointMapData::<BidiClass>::new(),
            &short,
            stated,
        );
        // Tabs take the paragraph's level (rule L1). Spaces at line ends get it when placed.
        let base = bidi.paragraph_level;
        let of_bytes = if short.contains(['\t', '\x0B', '\x1F']) {
            bidi.reordered_levels(0..short.len())
        } else {
            bidi.levels
        };
        let mut starts: Vec<_> = short
            .char_indices()
            .zip(offsets)
            .map(|((index, _), offset)| (start + offset, of_bytes[index]))
            .collect();
        starts.dedup_by_key(|(_, level)| *level);
        Self { base, starts }
    }

    /// The level at a byte, and the offset at which it changes.
    #[inline]
    pub fn at(&self, offset: usize) -> (Level, usize) {
        let next = self.starts.partition_point(|&(start, _)| start <= offset);
        (
            self.starts[..next].last().map_or(self.base, |&(_, level)| level),
            self.starts.get(next).map_or(usize::MAX, |&(start, _)| start),
        )
    }
}

/// Whether text of only such characters runs left to right throughout.
#[inline]
fn keeps_level_zero(character: char) -> bool {
    use BidiClass as B;
    // Nothing before Hebrew is right-to-left.
    character < '\u{590}'
        || matches!(
            B::for_char(character),
            B::LeftToRight
                | B::OtherNeutral
                | B::WhiteSpace
                | B::NonspacingMark
                | B::EuropeanTerminator
                | B::CommonSeparator
                | B::BoundaryNeutral
        )
}

/// Letters of one class, with the spaces and marks between them, all get one level. So the first can stand for them all,
/// which leaves the algorithm a tenth of the work. Returns what is left, and where each of its characters was.
fn shortened(text: &str) -> (String, Vec<usize>) {
    let (mut short, mut offsets) = (String::new(), Vec::new());
    // The class of the current stretch, and how much there was after its first letter.
    let mut stretch = None;
    for (offset, character) in text.char_indices() {
        let class = BidiClass::for_char(character);
        match stretch {
            Some((own, bytes, count)) if own == class => {
                short.truncate(bytes);
                offsets.truncate(count);
                continue;
            }
            _ if matches!(
                class,
                BidiClass::LeftToRight | BidiClass::RightToLeft | BidiClass::ArabicLetter
            ) =>
            {
                stretch = Some((class, short.len() + character.len_utf8(), offsets.len() + 1));
            }
            _ if character == ' ' || class == BidiClass::NonspacingMark => {}
            _ => stretch = None,
        }
        short.push(character);
        offsets.push(offset);
    }
    (short, offsets)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortening_changes_no_level() {
        let characters: Vec<_> =
            "aaאאبب   \u{301}1١+,$€()!“，\u{2003}中\u{94D}\t\u{200D}\u{202B}\u{202D}\u{202C}\u{2067}\u{2068}\u{2069}"
                .chars()
                .collect();
        let mut random = fastrand::Rng::with_seed(9);
        for _ in 0..20_000 {
            let text: String =
                (0..random.usize(1..16)).filter_map(|_| random.choice(&characters)).collect();
            let (ours, whole) = (
                Levels::of(&text, 0..text.len(), Direction::Auto),
                ParagraphBidiInfo::new(&text, None),
            );
            let levels = if text.contains('\t') {
                whole.reordered_levels(0..text.len())
            } else {
                whole.levels
            };
            for (offset, _) in text.char_indices() {
                assert_eq!(ours.at(offset).0, levels[offset], "byte {offset} of {text:?}");
            }
        }
    }
}
