use std::fmt;
use std::sync::{Arc, Mutex};

use super::{FontChain, FontRequest};
use crate::font::{Font, FontError};
use crate::lock::lock;
use crate::recent::Recent;

/// The fonts that a style may use, in fallback order. Clones are cheap and share their caches.
///
/// It can hold several families, and several weights and slants of each. Make one from a [`Font`],
/// or collect one from an iterator.
#[derive(Clone, Default)]
pub struct FontSet(Arc<Shared>);

#[derive(Default)]
struct Shared {
    sources: Sources,
    chains: Mutex<Recent<FontRequest, Arc<FontChain>, 64>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Sources {
    /// Each font, and the language that it is meant for.
    pub listed: Vec<(Font, Option<Arc<str>>)>,
    pub asks_system: bool,
}

impl FontSet {
    /// Adds a font for the characters that all earlier ones lack. A span can also choose it by its
    /// family, weight and slant.
    #[must_use]
    pub fn with_fallback(self, font: Font) -> Self {
        self.changed(|sources| sources.listed.push((font, None)))
    }

    /// Adds a fallback that goes before the others in spans of `language`, and after them elsewhere.
    ///
    /// `zh` also serves `zh-Hans`; the longest tag that fits wins.
    #[must_use]
    pub fn with_fallback_for(self, language: &str, font: Font) -> Self {
        self.changed(|sources| sources.listed.push((font, Some(language.into()))))
    }

    /// Lets the installed fonts serve for families, weights and characters that the set lacks.
    /// Nothing is opened until one is needed.
    ///
    /// `FontSet::default().with_system_fonts()` starts from the system's sans-serif font.
    #[cfg(feature = "system-fonts")]
    #[must_use]
    pub fn with_system_fonts(self) -> Self {
        self.changed(|sources| sources.asks_system = true)
    }

    /// The fonts that were added, in order.
    pub fn fonts(&self) -> impl ExactSizeIterator<Item = &Font> {
        self.0.sources.listed.iter().map(|(font, _)| font)
    }

    pub(crate) fn chain(&self, request: &FontRequest) -> Result<Arc<FontChain>, FontError> {
        let resolve = || FontChain::new(&self.0.sources, request).map(Arc::new);
        lock(&self.0.chains).get_or_try(request, resolve).cloned()
    }

    fn changed(self, change: impl FnOnce(&mut Sources)) -> Self {
        let mut sources = self.0.sources.clone();
        change(&mut sources);
        Self(Arc::new(Shared { sources, chains: Mutex::default() }))
    }
}

impl From<Font> for FontSet {
    fn from(font: Font) -> Self {
        Self::default().with_fallback(font)
    }
}

impl FromIterator<Font> for FontSet {
    fn from_iter<I: IntoIterator<Item = Font>>(fonts: I) -> Self {
        Self::default()
            .changed(|sources| sources.listed.extend(fonts.into_iter().map(|font| (font, None))))
    }
}

impl PartialEq for FontSet {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.sources == other.0.sources
    }
}

impl fmt::Debug for FontSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.sources.fmt(formatter)
    }
}
