//! How well a font can draw one grapheme, with emoji presentation as in
//! [UTS #51](https://www.unicode.org/reports/tr51/).

use icu_normalizer::{ComposingNormalizer, DecomposingNormalizer};
use icu_properties::props::BinaryProperty;
use icu_properties::props::{
    DefaultIgnorableCodePoint, Emoji, EmojiModifier, EmojiPresentation, VariationSelector,
};

use crate::font::Font;

const AS_TEXT: char = '\u{FE0E}';
const AS_EMOJI: char = '\u{FE0F}';
const JOINER: char = '\u{200D}';
const KEYCAP: char = '\u{20E3}';

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    None,
    /// It has the first character, but not all that follow.
    Base,
    /// It has every character, but in the wrong presentation or without the variant asked for.
    Characters,
    Perfect,
}

pub(super) struct Grapheme<'a> {
    text: &'a str,
    pub base: char,
    /// Whether it should be in colour, if it can be an emoji at all.
    pub wants_color: Option<bool>,
    selector: Option<char>,
}

impl<'a> Grapheme<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut characters = text.chars();
        let (base, second) = (characters.next().unwrap_or(' '), characters.next());
        let wants_color = Emoji::for_char(base).then(|| match second {
            Some(AS_TEXT) => false,
            Some(AS_EMOJI | KEYCAP) => true,
            Some(JOINER) if characters.next().is_some() => true,
            _ => EmojiPresentation::for_char(base) || second.is_some_and(EmojiModifier::for_char),
        });
        let selector =
            second.filter(|&second| wants_color.is_none() && VariationSelector::for_char(second));
        Self { text, base, wants_color, selector }
    }

    pub fn fit(&self, font: &Font) -> Fit {
        let has = |character: char| {
            font.glyph_for(character).is_some()
                || character.is_control()
                || DefaultIgnorableCodePoint::for_char(character)
                // The shaper makes any space out of the ordinary one.
                || (character.is_whitespace() && font.glyph_for(' ').is_some())
        };
        // It also composes and decomposes accents to suit the font.
        let has_all = self.text.chars().all(has)
            || (!self.text.is_ascii()
                && (ComposingNormalizer::new_nfc().normalize_iter(self.text.chars()).all(has)
                    || DecomposingNormalizer::new_nfd()
                        .normalize_iter(self.text.chars())
                        .all(has)));
        if !has_all {
            return if has(self.base) { Fit::Base } else { Fit::None };
        }
        let has_variant =
            |selector| font.face().glyph_variation_index(self.base, selector).is_some();
        let presents_well = match self.wants_color {
            Some(true) => self.is_in_color(font),
            // An emoji font has spaces and digits only as parts of emoji.
            _ => !is_emoji_font(font),
        };
        if presents_well && self.selector.is_none_or(has_variant) {
            Fit::Perfect
        } else {
            Fit::Characters
        }
    }

    fn is_in_color(&self, font: &Font) -> bool {
        let is_color = |glyph| font.ink(glyph).is_ok_and(|ink| ink.is_some_and(|ink| ink.is_color));
        is_emoji_font(font)
            || (font.attributes().has_color && font.glyph_for(self.base).is_some_and(is_color))
    }
}

/// A colour font with pictures and no letters, unlike a colour font for headlines.
pub(super) fn is_emoji_font(font: &Font) -> bool {
    font.attributes().has_color && font.glyph_for('😀').is_some() && font.glyph_for('A').is_none()
}

/// Whether it can ask for another font for the character before it.
pub(super) fn selects_presentation(character: char) -> bool {
    matches!(character, JOINER | KEYCAP) || VariationSelector::for_char(character)
}
