//! Chooses which of several fonts draws a grapheme.

use std::sync::Arc;

use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;

use super::Font;

/// One or more fonts in fallback order. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct FontSet(Arc<[Font]>);

impl FontSet {
    /// Adds a font for the characters that all earlier ones lack.
    #[must_use]
    pub fn with_fallback(self, font: Font) -> Self {
        Self(self.0.iter().cloned().chain([font]).collect())
    }

    /// The fonts, in fallback order. Never empty.
    pub fn fonts(&self) -> &[Font] {
        &self.0
    }

    pub(crate) fn primary(&self) -> &Font {
        &self.0[0]
    }

    /// The first font with the whole grapheme, else the first with its base, else the primary.
    pub(crate) fn font_for(&self, grapheme: &str) -> &Font {
        let ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>();
        let covers = |font: &Font, character: char| {
            font.glyph_for(character).is_some() || ignorable.contains(character)
        };
        let first_with = |length: usize| {
            self.0.iter().find(|font| grapheme.chars().take(length).all(|c| covers(font, c)))
        };
        first_with(usize::MAX).or_else(|| first_with(1)).unwrap_or(self.primary())
    }
}

impl From<Font> for FontSet {
    fn from(font: Font) -> Self {
        Self(Arc::new([font]))
    }
}
