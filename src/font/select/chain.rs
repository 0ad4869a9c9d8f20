//! A font set, ordered and adapted for one request.

use icu_properties::props::{BinaryProperty, Emoji};

use super::FontRequest;
use super::coverage::{Fit, Grapheme, is_emoji_font, selects_presentation};
use super::matching::{REGULAR, adapted, best_face, restyled};
use super::set::Sources;
use crate::font::{Font, FontError};
use crate::scan::non_ascii;

pub(crate) struct FontChain {
    /// Never empty.
    fonts: Vec<Font>,
    /// The index of the first one that is not an emoji font.
    primary: usize,
    primary_has_ascii: bool,
    #[cfg(feature = "system-fonts")]
    system: Option<super::system::SystemFallback>,
}

impl FontChain {
    pub(super) fn new(sources: &Sources, request: &FontRequest) -> Result<Self, FontError> {
        if let Some(weight) = request.weight.filter(|weight| !(1.0..=1000.0).contains(weight)) {
            return Err(FontError::InvalidWeight(weight));
        }
        let listed = in_language_order(sources, request.language.as_deref());
        let families = request.family.as_deref().or(listed.is_empty().then_some("sans-serif"));
        let mut faces = Vec::new();
        for name in families.iter().flat_map(|names| names.split(',')) {
            let family = family_faces(sources, name.trim().trim_matches(['"', '\'']));
            faces.extend(
                best_face(&family, request.weight.unwrap_or(REGULAR), request.italic).cloned(),
            );
        }
        if let Some(name) = request.family.as_ref().filter(|_| faces.is_empty()) {
            return Err(FontError::NoSuchFamily(name.to_string()));
        }
        for font in listed {
            if (request.weight.is_some() || request.italic) && !font.family().is_empty() {
                faces.push(restyled(font, &family_faces(sources, font.family()), request).clone());
            }
            // A family's bold may have fewer characters than its regular.
            faces.push(font.clone());
        }

        let first = faces.first().ok_or(FontError::NoFonts)?;
        for (axis, value) in &request.variations {
            // Fallbacks need not have the axis, but some font must.
            faces
                .iter()
                .find(|face| face.axis(axis).is_some())
                .unwrap_or(first)
                .with_variations([(&**axis, *value)])?;
        }
        let mut fonts =
            faces.iter().map(|face| adapted(face, request)).collect::<Result<Vec<_>, _>>()?;
        fonts.dedup();
        let primary = fonts.iter().position(|font| !is_emoji_font(font)).unwrap_or(0);
        Ok(Self {
            primary_has_ascii: (' '..='~')
                .all(|character| fonts[primary].glyph_for(character).is_some()),
            primary,
            fonts,
            #[cfg(feature = "system-fonts")]
            system: sources.asks_system.then(|| super::system::SystemFallback::new(request)),
        })
    }

    /// The font that sets the line's height and its decorations.
    pub fn primary(&self) -> &Font {
        &self.fonts[self.primary]
    }

    /// Whether [`primary`](Self::primary) draws all of `text`, as far as a glance can tell.
    pub fn is_all_primary(&self, text: &str) -> bool {
        #[cfg(feature = "system-fonts")]
        let has_choice = self.fonts.len() > 1 || self.system.is_some();
        #[cfg(not(feature = "system-fonts"))]
        let has_choice = self.fonts.len() > 1;
        let is_plain = |character| {
            !selects_presentation(character) && self.is_first_choice(character, self.primary())
        };
        !has_choice || (self.primary_has_ascii && non_ascii(text).all(is_plain))
    }

    /// Whether `font` is the choice for a grapheme of just this character and others like it, as far as a glance can tell.
    pub fn is_first_choice(&self, character: char, font: &Font) -> bool {
        font == &self.fonts[0]
            && self.primary == 0
            && font.glyph_for(character).is_some()
            && !Emoji::for_char(character)
    }

    /// The first font that suits `grapheme` best. Among the system's, `previous` is preferred for
    /// punctuation, which belongs to no script.
    pub fn font_for(&self, grapheme: &str, previous: Option<&Font>) -> Font {
        let grapheme = Grapheme::new(grapheme);
        let mut best = (Fit::None, self.primary());
        for font in &self.fonts {
            match grapheme.fit(font) {
                Fit::Perfect => return font.clone(),
                fit if fit > best.0 => best = (fit, font),
                _ => {}
            }
        }
        #[cfg(feature = "system-fonts")]
        if let Some(font) =
            self.system.as_ref().and_then(|system| system.better_than(best.0, &grapheme, previous))
        {
            return font;
        }
        #[cfg(not(feature = "system-fonts"))]
        let _ = previous;
        best.1.clone()
    }
}

/// The first font, then those for this language, those for any, and those for others.
fn in_language_order<'a>(sources: &'a Sources, language: Option<&str>) -> Vec<&'a Font> {
    let subtags =
        |tag: &str| tag.split(['-', '_']).map(str::to_ascii_lowercase).collect::<Vec<_>>();
    let wanted = language.map(subtags).unwrap_or_default();
    let mut listed: Vec<_> = sources.listed.iter().enumerate().collect();
    listed.sort_by_cached_key(|(index, (_, meant_for))| match meant_for.as_deref().map(subtags) {
        None if *index == 0 => isize::MIN,
        Some(tags) if wanted.starts_with(&tags) => -(tags.len() as isize),
        None => 0,
        Some(_) => 1,
    });
    listed.into_iter().map(|(_, (font, _))| font).collect()
}

fn family_faces(sources: &Sources, name: &str) -> Vec<Font> {
    let listed = sources.listed.iter().map(|(font, _)| font);
    let is_called = |font: &Font| font.attributes().subfamily.eq_ignore_ascii_case(name);
    let is_in_family = |font: &Font| font.family().eq_ignore_ascii_case(name);
    let faces = listed.filter(|font| is_in_family(font) || is_called(font)).cloned();
    #[cfg(feature = "system-fonts")]
    let faces = faces.chain(
        sources.asks_system.then(|| super::system::family_faces(name)).into_iter().flatten(),
    );
    let mut faces: Vec<_> = faces.collect();
    // For a name such as "DejaVu Sans Condensed", the system gives the whole wider family.
    if faces.iter().any(is_called) && !faces.iter().any(is_in_family) {
        faces.retain(is_called);
    }
    faces
}
