//! Shapes words of plain letters from what the shaper made of each pair of them before.
//!
//! Most fonts only kern most letters, and a few hundred pairs then serve a whole language, and any number.

use icu_properties::props::Script;

use super::cuts::starts_afresh;
use super::request::{PlanKey, RawGlyph};
use crate::font::{Entanglements, Font, GlyphId, Ties};

/// Reading the font's rules costs as much as shaping about this many words.
const MIN_WORDS: usize = 24;
/// Latin, Greek and Cyrillic, and then the common dashes and quotation marks.
const LETTERS: usize = 0x530;
const PUNCTUATION: std::ops::RangeInclusive<usize> = 0x2010..=0x2027;

/// A character's number in the table. This one is for those that have none, and its row stays empty.
const UNKNOWN: u8 = 0;
const WORD_END: u8 = 1;

/// A glyph and its advance, when a certain character follows. The missing glyph stands for not known.
type Step = (GlyphId, i16);

pub(super) enum PairMemo {
    /// For this many more words.
    Waiting(usize),
    Useless,
    Learning(Box<Table>),
}

pub(super) struct Table {
    entanglements: Entanglements,
    numbers: [u8; LETTERS + 0x18],
    /// By number. `None` for one that is never plain.
    ties: Vec<Option<Ties>>,
    steps: Vec<[Step; 256]>,
}

#[inline]
fn place_of(character: char) -> Option<usize> {
    let code = character as usize;
    if code < LETTERS {
        Some(code)
    } else {
        PUNCTUATION.contains(&code).then(|| code - PUNCTUATION.start() + LETTERS)
    }
}

impl PairMemo {
    pub fn new(key: &PlanKey) -> Self {
        let is_plain = !key.is_rtl
            && matches!(
                key.script,
                Script::Common | Script::Latin | Script::Greek | Script::Cyrillic
            );
        if is_plain { Self::Waiting(MIN_WORDS) } else { Self::Useless }
    }

    /// Appends what `make` gives for each character's offset, whether it is a space, and its glyph and advance, for as long
    /// as it knows them. Returns how many bytes that was.
    #[inline]
    pub fn recall<T>(
        &self,
        text: &str,
        glyphs: &mut Vec<T>,
        make: impl Fn(usize, bool, GlyphId, f32) -> T,
    ) -> usize {
        let Self::Learning(table) = self else {
            return 0;
        };
        let (mut characters, mut offset) = (text.chars(), 0);
        let Some(mut current) = characters.next() else {
            return 0;
        };
        let mut number = table.number_of(current);
        loop {
            let (next_offset, next) = (text.len() - characters.as_str().len(), characters.next());
            let next_number = next.map_or(WORD_END, |next| table.number_of(next));
            let (glyph, advance) = table.steps[usize::from(number)][usize::from(next_number)];
            if glyph == GlyphId::MISSING {
                return offset;
            }
            glyphs.push(make(offset, current == ' ', glyph, advance.into()));
            let Some(next) = next else {
                return text.len();
            };
            (offset, current, number) = (next_offset, next, next_number);
        }
    }

    /// Takes note that text can be cut between a space and `rest`, so that the space is as it is at a word's end.
    pub fn learn_cut(&mut self, rest: &str) {
        if let (Self::Learning(table), Some(next)) = (self, rest.chars().next())
            && let [space, next] =
                [' ', next].map(|character| usize::from(table.number_of(character)))
            && table.ties[next].is_some()
        {
            table.steps[space][next] = table.steps[space][usize::from(WORD_END)];
        }
    }

    /// Whether the next word makes it take memory for a table.
    pub fn is_about_to_start(&self) -> bool {
        matches!(self, Self::Waiting(0))
    }

    /// Takes note of the glyphs that the shaper made of `word`.
    pub fn learn(&mut self, word: &str, glyphs: &[RawGlyph], font: &Font, key: &PlanKey) {
        match self {
            Self::Waiting(0) => {
                let table = |entanglements| Table {
                    entanglements,
                    numbers: [UNKNOWN; _],
                    ties: vec![None, None],
                    steps: vec![EMPTY_ROW; 2],
                };
                *self = Entanglements::of(font, &key.features)
                    .map_or(Self::Useless, |own| Self::Learning(Box::new(table(own))));
            }
            Self::Waiting(words) => *words -= 1,
            Self::Useless => {}
            Self::Learning(table) => _ = table.learn(word, glyphs, font),
        }
    }
}

const EMPTY_ROW: [Step; 256] = [(GlyphId::MISSING, 0); 256];

impl Table {
    #[inline]
    fn number_of(&self, character: char) -> u8 {
        place_of(character).map_or(UNKNOWN, |place| self.numbers[place])
    }

    /// `None` if it cannot have a number.
    fn enrol(&mut self, character: char, font: &Font) -> Option<usize> {
        let number = &mut self.numbers[place_of(character)?];
        if *number == UNKNOWN {
            *number = self.ties.len().try_into().ok()?;
            let is_plain =
                starts_afresh(character) && (character == ' ' || !character.is_whitespace());
            self.ties.push(self.entanglements.ties(font, character).filter(|_| is_plain));
            self.steps.push(EMPTY_ROW);
        }
        Some((*number).into())
    }

    fn learn(&mut self, word: &str, glyphs: &[RawGlyph], font: &Font) -> Option<()> {
        // The old `kern` table also moves a pair's second glyph, which shows as an offset.
        let is_regular = |glyph: &RawGlyph| {
            glyph.offset == [0.0; 2] && f32::from(glyph.advance as i16) == glyph.advance
        };
        if !(glyphs.iter().all(is_regular)
            && glyphs
                .iter()
                .map(|glyph| glyph.cluster as usize)
                .eq(word.char_indices().map(|(offset, _)| offset)))
        {
            return None;
        }
        let mut previous = None::<usize>;
        for character in word.chars() {
            let number = self.enrol(character, font)?;
            let ties = self.ties[number].as_ref()?;
            if let Some(before) = previous
                .replace(number)
                .filter(|&before| self.steps[before][number].0 == GlyphId::MISSING)
            {
                (!self.entanglements.are_entangled(self.ties[before].as_ref()?, ties))
                    .then_some(())?;
            }
        }
        let mut next = WORD_END;
        for (character, glyph) in word.chars().rev().zip(glyphs.iter().rev()) {
            let number = self.number_of(character);
            self.steps[usize::from(number)][usize::from(std::mem::replace(&mut next, number))] =
                (glyph.id, glyph.advance as i16);
        }
        Some(())
    }
}
