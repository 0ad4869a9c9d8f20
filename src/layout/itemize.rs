//! Cuts text into paragraphs, and those wherever direction, script, font or run changes.
//!
//! Script follows [UAX #24](https://www.unicode.org/reports/tr24/).

use std::ops::Range;

use icu_properties::props::{
    BidiMirroringGlyph, BidiPairedBracketType, EnumeratedProperty, GraphemeClusterBreak as Break,
    Script,
};
use icu_segmenter::GraphemeClusterSegmenter;

use super::LayoutError;
use super::levels::Levels;
use super::shaped::{Item, Paragraph, Shaped, font_index};
use crate::font::Font;
use crate::scan::{find, non_ascii};

/// Fills in the paragraphs and items of `shaped`, whose string and runs are set.
pub(super) fn itemize(shaped: &mut Shaped) -> Result<(), LayoutError> {
    let string = std::mem::take(&mut shaped.string);
    let ends_paragraph = |c| matches!(c, '\n' | '\r' | '\x1C'..='\x1E' | '\u{85}' | '\u{2029}');
    for block in split(&string, 0..string.len(), ends_paragraph) {
        let levels = Levels::of(&string, block.clone(), shaped.direction);
        // These end a line, but the direction carries on.
        for text in split(&string, block, |c| matches!(c, '\x0B' | '\x0C' | '\u{2028}')) {
            let run = shaped.run_index_at(text.start);
            let first_item = shaped.items.len();
            Itemizer {
                string: &string,
                levels: &levels,
                shaped,
                first_item,
                scripts: Scripts::default(),
            }
            .paragraph(text.clone(), run)?;
            shaped.paragraphs.push(Paragraph { text, glyphs: 0..0, level: levels.base, run });
        }
    }
    shaped.string = string;
    Ok(())
}

/// The parts of `range` between separators, of which CRLF is one.
fn split(
    text: &str,
    range: Range<usize>,
    is_separator: impl Fn(char) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    // Every separator is a control, or has one of these first bytes.
    let may_separate = |byte: u8| (byte < 0x20) | (byte | 0x20 == 0xE2);
    let mut next = Some(range.start);
    std::iter::from_fn(move || {
        let start = next.take()?;
        let mut end = start;
        while let Some(skipped) = find(&text.as_bytes()[end..range.end], may_separate) {
            end += skipped;
            let character = text[end..].chars().next()?;
            if is_separator(character) {
                next = Some(
                    end + if text[end..].starts_with("\r\n") { 2 } else { character.len_utf8() },
                );
                return Some(start..end);
            }
            end += character.len_utf8();
        }
        Some(start..range.end)
    })
}

/// Gives digits, punctuation and marks the script of the text around them.
#[derive(Default)]
struct Scripts {
    current: Option<Script>,
    /// The script outside each open bracket, which its closing one returns to.
    brackets: Vec<(char, Option<Script>)>,
}

impl Scripts {
    const MAX_BRACKETS: usize = 32;

    fn next(&mut self, grapheme: &str) -> Option<Script> {
        let is_neutral =
            |script| matches!(script, Script::Common | Script::Inherited | Script::Unknown);
        match grapheme.chars().map(Script::for_char).find(|&script| !is_neutral(script)) {
            // Fonts treat both kinds of kana as one script.
            Some(Script::Hiragana) => self.current = Some(Script::Katakana),
            Some(script) => self.current = Some(script),
            None => grapheme.chars().take(1).for_each(|character| self.track_bracket(character)),
        }
        self.current
    }

    fn track_bracket(&mut self, character: char) {
        let BidiMirroringGlyph { mirroring_glyph, paired_bracket_type, .. } =
            BidiMirroringGlyph::for_char(character);
        if paired_bracket_type == BidiPairedBracketType::Open
            && self.brackets.len() < Self::MAX_BRACKETS
        {
            self.brackets.extend(mirroring_glyph.map(|closing| (closing, self.current)));
        } else if let Some(index) =
            self.brackets.iter().rposition(|(closing, _)| *closing == character)
        {
            self.current = self.brackets[index].1.or(self.current);
            self.brackets.truncate(index);
        }
    }
}

fn has_bracket(text: &str) -> bool {
    let is_bracket = |character| {
        BidiMirroringGlyph::for_char(character).paired_bracket_type != BidiPairedBracketType::None
    };
    text.bytes().any(|byte| matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}'))
        || non_ascii(text).any(is_bracket)
}

fn first_grapheme(text: &str) -> Option<usize> {
    GraphemeClusterSegmenter::new().segment_str(text).nth(1)
}

/// How much of `text` surely goes on in this script and font, up to the start of a grapheme.
#[inline]
fn alike_length(text: &str, script: Option<Script>, has_font: impl Fn(char) -> bool) -> usize {
    let is_alike = |character| {
        let own = match Script::for_char(character) {
            Script::Hiragana => Script::Katakana,
            own => own,
        };
        (Some(own) == script || matches!(character, ' ' | '.' | ',' | '、' | '。' | '،'))
            && has_font(character)
    };
    // A bound keeps the search linear where it finds no start.
    let text = &text[..text.floor_char_boundary(256)];
    let alike = &text[..text.find(|character| !is_alike(character)).unwrap_or(text.len())];
    // The last may go on into what follows, and only after a letter or a space is it plain where one starts.
    let mut pairs = alike.char_indices().rev().zip(alike.chars().rev().skip(1));
    let is_start =
        |character| matches!(Break::for_char(character), Break::Other | Break::LV | Break::LVT);
    pairs
        .find(|&((_, own), before)| is_start(own) && is_start(before))
        .map_or(0, |((offset, _), _)| offset)
}

struct Itemizer<'a> {
    string: &'a str,
    levels: &'a Levels,
    shaped: &'a mut Shaped,
    first_item: usize,
    scripts: Scripts,
}

impl Itemizer<'_> {
    fn paragraph(mut self, text: Range<usize>, first_run: usize) -> Result<(), LayoutError> {
        let mut start = text.start;
        for run in first_run.. {
            if start == text.end {
                break;
            }
            let end = self.shaped.runs[run].span.end.min(text.end);
            self.run(start..end, run, end == text.end)?;
            start = end;
        }
        // What comes before the first letter belongs with it.
        let items = &mut self.shaped.items[self.first_item..];
        if let Some(first) = items.iter().position(|item| item.script != Script::Common) {
            let script = items[first].script;
            items[..first].iter_mut().for_each(|item| item.script = script);
        }
        Ok(())
    }

    fn run(&mut self, range: Range<usize>, run: usize, is_last: bool) -> Result<(), LayoutError> {
        let (string, chain) = (&self.string[range.clone()], self.shaped.runs[run].chain.clone());
        let is_one_font =
            self.shaped.runs[run].span.inline.is_some() || chain.is_all_primary(string);
        let is_latin_so_far = self.scripts.current.is_none_or(|script| script == Script::Latin);
        if is_one_font
            && is_latin_so_far
            // A bracket carries its script to its partner in another run.
            && ((is_last && self.scripts.brackets.is_empty()) || !has_bracket(string))
            && self.levels.at(range.start).1 >= range.end
            && non_ascii(string)
                .map(Script::for_char)
                .all(|script| matches!(script, Script::Latin | Script::Common))
        {
            if string.bytes().any(|byte| byte.is_ascii_alphabetic())
                || non_ascii(string).any(|character| Script::for_char(character) == Script::Latin)
            {
                self.scripts.current = Some(Script::Latin);
            }
            return self.add(range, run, self.scripts.current, chain.primary());
        }

        let (mut start, mut fallback) = (0, None);
        while let Some(length) = first_grapheme(&string[start..]) {
            let grapheme = &string[start..start + length];
            if !is_one_font {
                fallback = Some(chain.font_for(grapheme, fallback.as_ref()));
            }
            let (script, font) =
                (self.scripts.next(grapheme), fallback.as_ref().unwrap_or(chain.primary()));
            let level_end = self.levels.at(range.start + start).1.min(range.end) - range.start;
            let rest = string.get(start + length..level_end).unwrap_or_default();
            let end = start
                + length
                + alike_length(rest, script, |character| {
                    is_one_font || chain.is_first_choice(character, font)
                });
            self.add(range.start + start..range.start + end, run, script, font)?;
            start = end;
        }
        Ok(())
    }

    #[inline]
    fn add(
        &mut self,
        text: Range<usize>,
        run: usize,
        script: Option<Script>,
        font: &Font,
    ) -> Result<(), LayoutError> {
        let (level, script) = (self.levels.at(text.start).0, script.unwrap_or(Script::Common));
        let Shaped { items, fonts, runs, .. } = self.shaped;
        if let Some(last) = items[self.first_item..].last_mut()
            && (last.run, last.level, &fonts[usize::from(last.font)]) == (run, level, font)
            && (last.script == script || last.script == Script::Common)
        {
            (last.text.end, last.script) = (text.end, script);
        } else {
            items.push(Item {
                text,
                run,
                level,
                script,
                font: font_index(fonts, font)?,
                room: runs[run].room(font),
            });
        }
        Ok(())
    }
}
