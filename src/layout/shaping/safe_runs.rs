//! Cuts text that would crash the shaper into runs that do not. Real text is never cut inside
//! a word.
//!
//! rustybuzz panics on a syllable of more than 256 decomposed characters and on 65,536 marks,
//! and recurses once per letter of a cursively attached word.

use std::ops::Range;

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

/// Characters in a row that may belong to one syllable. Each can decompose into three.
const MAX_SYLLABLE: usize = 64;
/// Characters in a row without a space.
const MAX_WORD: usize = 2048;

/// Splits `range` of `text` into runs that are safe to shape.
pub(super) fn safe_runs(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut start = range.start;
    std::iter::from_fn(move || {
        let rest = &text[start..range.end];
        let run = start..start + safe_length(rest);
        start = run.end;
        (!rest.is_empty()).then_some(run)
    })
}

fn safe_length(text: &str) -> usize {
    if text.len() <= MAX_SYLLABLE {
        return text.len();
    }
    let (mut syllable, mut word, mut follows_mark) = (0, 0, false);
    for (offset, character) in text.char_indices() {
        let is_mark = joins_syllable(character);
        // Only ASCII, or two bases side by side, surely start a new syllable.
        let continues = is_mark || (follows_mark && !character.is_ascii());
        syllable = if continues { syllable + 1 } else { 1 };
        word = if character == ' ' { 0 } else { word + 1 };
        if syllable > MAX_SYLLABLE || (word > MAX_WORD && !is_mark) {
            return offset;
        }
        follows_mark = is_mark;
    }
    text.len()
}

fn joins_syllable(character: char) -> bool {
    const JOINING: GeneralCategoryGroup =
        GeneralCategoryGroup::Mark.union(GeneralCategoryGroup::Format);
    !character.is_ascii()
        && JOINING.contains(CodePointMapData::<GeneralCategory>::new().get(character))
}
