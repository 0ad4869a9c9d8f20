//! Where a line may start, by [UAX #14](https://www.unicode.org/reports/tr14/) and, for Thai, Lao,
//! Khmer and Burmese, a dictionary.

use std::ops::Range;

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

/// The last offset in `range` that is surely an opportunity, without asking the segmenter: an ASCII
/// letter after a word and a space.
pub(super) fn last_sure_opportunity(text: &str, range: Range<usize>) -> Option<usize> {
    let is_sure = |three: &[u8]| {
        three[1] == b' '
            && three[2].is_ascii_alphabetic()
            && (three[0].is_ascii_alphanumeric() || b".,:;".contains(&three[0]))
    };
    text.as_bytes()[range.clone()]
        .windows(3)
        .rposition(is_sure)
        .map(|index| range.start + index + 2)
}
