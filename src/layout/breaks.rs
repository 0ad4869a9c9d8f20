//! Where a line may start, by [UAX #14](https://www.unicode.org/reports/tr14/) and, for Thai, Lao,
//! Khmer and Burmese, a dictionary.

use std::ops::Range;

use icu_properties::props::{EnumeratedProperty, LineBreak};
use icu_segmenter::options::LineBreakOptions;
use icu_segmenter::{LineSegmenter, LineSegmenterBorrowed};

/// The segmenter takes quadratic time in a run without spaces, so it sees this much at a time.
const WINDOW_BYTES: usize = 768;
/// Longer than any word of the dictionaries; what lies this near a window's end may be wrong.
const LOOKAHEAD_BYTES: usize = 192;

/// The offsets after `range.start` at which a line may start. The range starts at such a place,
/// and ends with the paragraph.
pub(super) fn opportunities(text: &str, range: Range<usize>) -> impl Iterator<Item = usize> {
    static SEGMENTER: std::sync::LazyLock<LineSegmenterBorrowed> =
        std::sync::LazyLock::new(|| LineSegmenter::new_dictionary(LineBreakOptions::default()));
    let window = move |start: usize| {
        let end = text.floor_char_boundary(range.end.min(start + WINDOW_BYTES));
        let trusted = if end == range.end { end } else { end - LOOKAHEAD_BYTES };
        (start, trusted, SEGMENTER.segment_str(&text[start..end]))
    };
    let (mut current, mut last) = (window(range.start), range.start);
    std::iter::from_fn(move || {
        loop {
            let (start, trusted, offsets) = &mut current;
            match offsets.next().map(|offset| *start + offset).filter(|offset| offset < trusted) {
                Some(offset) if offset > last => {
                    last = offset;
                    return Some(offset);
                }
                Some(_) => {}
                None if *trusted == range.end => return None,
                None if last > *start => current = window(last),
                None => {
                    // Inside one long word: overlap the windows, since the start of one counts as a break.
                    last = text.floor_char_boundary(*trusted - 1);
                    current = window(text.floor_char_boundary(last - LOOKAHEAD_BYTES / 4));
                }
            }
        }
    })
}

/// Those of [`opportunities`] that are at most `limit`, without reading far past it.
pub(super) fn opportunities_until(
    text: &str,
    range: Range<usize>,
    limit: usize,
) -> impl Iterator<Item = usize> {
    let end = text.floor_char_boundary(range.end.min(limit + LOOKAHEAD_BYTES));
    opportunities(text, range.start..end).take_while(move |&offset| offset <= limit)
}

/// Whether a line never breaks between two such characters.
#[inline]
pub(super) fn is_letter(character: char) -> bool {
    character.is_ascii_alphabetic()
        || (!character.is_ascii()
            && matches!(
                LineBreak::for_char(character),
                LineBreak::Alphabetic | LineBreak::HebrewLetter
            ))
}

/// The last offset in `range` that is surely an opportunity, without asking the segmenter: a letter after a word and a
/// space.
pub(super) fn last_sure_opportunity(text: &str, range: Range<usize>) -> Option<usize> {
    let ends_word = |last: char| is_letter(last) || last.is_ascii_digit() || ".,:;،".contains(last);
    let is_sure = |&offset: &usize| {
        text.as_bytes()[offset - 1] == b' '
            && text[offset..].starts_with(is_letter)
            && text[..offset - 1].ends_with(ends_word)
    };
    (range.start + 2..range.end).rev().find(is_sure)
}
