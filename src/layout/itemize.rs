//! Cuts a paragraph wherever its direction, script, font, size or language changes.
//!
//! Direction follows [UAX #9](https://www.unicode.org/reports/tr9/) and script
//! [UAX #24](https://www.unicode.org/reports/tr24/).

use std::ops::Range;

use icu_properties::CodePointMapData;
use icu_properties::props::Script;
use icu_segmenter::GraphemeClusterSegmenter;
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::Direction;
use super::paragraph::{Item, Paragraph};
use crate::text::{Style, Text};

/// Fills in the direction and items of `paragraph`, whose byte range is set.
pub(super) fn itemize(text: &Text, direction: Direction, paragraph: &mut Paragraph) {
    let range = paragraph.text.clone();
    let string = &text.as_str()[range.clone()];
    let stated_level = match direction {
        Direction::Auto => None,
        Direction::LeftToRight => Some(Level::ltr()),
        Direction::RightToLeft => Some(Level::rtl()),
    };
    // Nothing before Hebrew is right-to-left; 0xD6 leads its block in UTF-8.
    let is_all_ltr = direction != Direction::RightToLeft && string.bytes().all(|byte| byte < 0xD6);
    let bidi = (!is_all_ltr).then(|| ParagraphBidiInfo::new(string, stated_level));
    paragraph.is_rtl = bidi.as_ref().is_some_and(|bidi| bidi.paragraph_level.is_rtl());
    paragraph.items.clear();

    for (run, style) in shaping_runs(text, range.clone()) {
        let run_string = &text.as_str()[run.clone()];
        let first_item = paragraph.items.len();
        let mut add = |piece: Range<usize>, script: Script| {
            let piece = run.start + piece.start..run.start + piece.end;
            let level = bidi.as_ref().map_or(Level::ltr(), |b| b.levels[piece.start - range.start]);
            let font = match style.fonts.fonts() {
                [only] => only,
                _ => style.fonts.font_for(&text.as_str()[piece.clone()]),
            };
            match paragraph.items[first_item..].last_mut() {
                Some(last)
                    if last.level == level && last.font == *font && fits(script, last.script) =>
                {
                    last.text.end = piece.end;
                    last.script = if is_neutral(script) { last.script } else { script };
                }
                _ => {
                    let (font, size) = (font.clone(), style.size);
                    paragraph.items.push(Item { text: piece, level, script, font, size });
                }
            }
        };
        if bidi.is_none() && style.fonts.fonts().len() == 1 && run_string.is_ascii() {
            let has_letter = run_string.bytes().any(|byte| byte.is_ascii_alphabetic());
            add(0..run.len(), if has_letter { Script::Latin } else { Script::Common });
            continue;
        }
        let mut start = 0;
        for end in GraphemeClusterSegmenter::new().segment_str(run_string).skip(1) {
            add(start..end, script_of(&run_string[start..end]));
            start = end;
        }
    }
    lend_scripts(&mut paragraph.items);
}

/// The longest stretches of `range` whose spans differ in paint alone.
fn shaping_runs(text: &Text, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, &Style)> {
    let (mut start, mut index) = (range.start, text.span_index_at(range.start));
    std::iter::from_fn(move || {
        if start >= range.end {
            return None;
        }
        let (mut span, style) = text.span(index);
        index += 1;
        while span.end < range.end && text.span(index).1.shapes_like(style) {
            span = text.span(index).0;
            index += 1;
        }
        let run = start..span.end.min(range.end);
        start = run.end;
        Some((run, style))
    })
}

fn script_of(grapheme: &str) -> Script {
    let mut scripts = grapheme.chars().map(|c| CodePointMapData::<Script>::new().get(c));
    match scripts.find(|&script| !is_neutral(script)) {
        // Fonts treat both kinds of kana as one script.
        Some(Script::Hiragana) => Script::Katakana,
        script => script.unwrap_or(Script::Common),
    }
}

fn is_neutral(script: Script) -> bool {
    matches!(script, Script::Common | Script::Inherited | Script::Unknown)
}

fn fits(script: Script, item_script: Script) -> bool {
    script == item_script || is_neutral(script) || is_neutral(item_script)
}

/// An item of only digits or punctuation is shaped in the script of the text before it.
fn lend_scripts(items: &mut [Item]) {
    let mut scripts = items.iter().map(|item| item.script);
    let mut current = scripts.find(|&script| !is_neutral(script)).unwrap_or(Script::Common);
    for item in items {
        if is_neutral(item.script) {
            item.script = current;
        }
        current = item.script;
    }
}
