//! Where an item can be cut into words whose shaping, put together, equals that of the whole.
//!
//! A cut comes after a space. [`SpaceContext`] rules out the font's tables reaching across it; the
//! tests here rule out the shaper's own logic doing so.

use std::ops::Range;

use icu_normalizer::properties::{CanonicalDecomposition, Decomposed};
use icu_properties::props::{
    BidiMirrored, BinaryProperty, DefaultIgnorableCodePoint, EnumeratedProperty, GeneralCategory,
    GeneralCategoryGroup, GraphemeClusterBreak, IndicSyllabicCategory, Script,
};

use crate::font::{Font, SpaceContext};
use crate::scan::non_ascii;

pub(super) struct Cuts<'a> {
    font: &'a Font,
    /// `None` if the item cannot be cut anywhere.
    context: Option<&'a SpaceContext>,
}

impl<'a> Cuts<'a> {
    /// Against its script's direction, a run is reversed or not depending on all its characters.
    pub fn new(font: &'a Font, script: Script, item: &str, is_in_native_direction: bool) -> Self {
        let keeps_order = keeps_order(script);
        // A letter that the shaper takes apart is put together again only if the run has a mark.
        let feels_far_marks = |letter: char| {
            decomposes(letter)
                && !is_mark(letter)
                && !(keeps_order && font.glyph_for(letter).is_some())
        };
        let is_local =
            item.is_ascii() || !(item.starts_with(is_mark) || non_ascii(item).any(feels_far_marks));
        let context = (is_in_native_direction && is_local && item.contains(' '))
            .then(|| font.space_context());
        let context = context.filter(|context| match context {
            SpaceContext::Isolated => true,
            // This test needs to know which glyph comes first.
            SpaceContext::Before(..) => {
                keeps_order && (script != Script::Arabic || font.has_arabic_rules())
            }
            SpaceContext::Unknown => false,
        });
        Self { font, context }
    }

    /// The word that holds byte `at` of `text`, where a word begins at `start`.
    #[inline]
    pub fn word_at(&self, text: &str, start: usize, at: usize) -> Range<usize> {
        let is_cut = |&end: &usize| {
            text.as_bytes()[end - 1] == b' '
                && self.context.is_some_and(|context| self.may_cut_before(&text[end..], context))
        };
        (start + 1..=at).rev().find(is_cut).unwrap_or(start)..self.word_end(text, at)
    }

    #[inline]
    fn word_end(&self, text: &str, mut end: usize) -> usize {
        let Some(context) = self.context else {
            return text.len();
        };
        while let Some(skipped) = text.as_bytes()[end..].iter().position(|&byte| byte == b' ') {
            end += skipped + 1;
            if self.may_cut_before(&text[end..], context) {
                return end;
            }
        }
        text.len()
    }

    #[inline]
    fn may_cut_before(&self, rest: &str, context: &SpaceContext) -> bool {
        let mut characters = rest.chars();
        let Some(first) = characters.next().filter(|&first| first != ' ' && starts_afresh(first))
        else {
            return false;
        };
        if matches!(context, SpaceContext::Isolated) {
            return true;
        }
        // Then the first glyph is the character's own, or one that substitution makes of it.
        let stays_itself = !decomposes(first)
            && (first.is_ascii_alphanumeric() || !BidiMirrored::for_char(first))
            && characters.next().is_none_or(starts_afresh);
        stays_itself && context.stops_before(first, self.font)
    }
}

/// Whether the character never forms a cluster or a syllable with the one before it.
#[inline]
pub(super) fn starts_afresh(character: char) -> bool {
    use {GraphemeClusterBreak as Break, IndicSyllabicCategory as Indic};
    if character.is_ascii() {
        return !character.is_ascii_control();
    }
    !is_mark(character)
        && !DefaultIgnorableCodePoint::for_char(character)
        && matches!(Break::for_char(character), Break::Other | Break::LV | Break::LVT)
        && matches!(
            Indic::for_char(character),
            Indic::Other | Indic::Consonant | Indic::VowelIndependent | Indic::Number
        )
}

fn is_mark(character: char) -> bool {
    GeneralCategoryGroup::Mark.contains(GeneralCategory::for_char(character))
}

#[inline]
fn decomposes(character: char) -> bool {
    !character.is_ascii()
        && CanonicalDecomposition::new().decompose(character) != Decomposed::Default
}

/// The scripts whose shaping neither reorders letters nor takes apart those that the font has.
fn keeps_order(script: Script) -> bool {
    use Script as S;
    matches!(
        script,
        S::Common
            | S::Latin
            | S::Greek
            | S::Cyrillic
            | S::Armenian
            | S::Georgian
            | S::Hebrew
            | S::Arabic
            | S::Han
            | S::Katakana
            | S::Hangul
    )
}

pub(super) fn is_cursive(script: Script) -> bool {
    use Script as S;
    matches!(
        script,
        S::Arabic
            | S::Syriac
            | S::Mongolian
            | S::Nko
            | S::Mandaic
            | S::Manichaean
            | S::PhagsPa
            | S::PsalterPahlavi
            | S::Adlam
            | S::HanifiRohingya
            | S::Sogdian
            | S::Chorasmian
            | S::OldUyghur
    )
}
