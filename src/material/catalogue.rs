use std::collections::BTreeMap;
use std::path::Path;

use super::{EffectFile, MaterialError, files};

/// Effects by category, as for a menu.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    categories: BTreeMap<String, Vec<EffectFile>>,
    failures: Vec<MaterialError>,
}

/// In lower case, with a slash before each part.
fn normalised(category: &str) -> String {
    category
        .split('/')
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .flat_map(|part| ["/".into(), part.to_lowercase()])
        .collect()
}

impl Catalogue {
    /// Opens each `.effect.yaml` and `.effect.yml` file in and below `folder`.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, MaterialError> {
        let mut catalogue = Self::default();
        for path in files::find(folder.as_ref(), &[".effect.yaml", ".effect.yml"])? {
            match EffectFile::open(path) {
                Ok(effect) => catalogue.add(effect),
                Err(error) => catalogue.failures.push(error),
            }
        }
        Ok(catalogue)
    }

    /// Adds an effect under its own category.
    pub fn add(&mut self, effect: EffectFile) {
        self.categories.entry(normalised(&effect.header().category)).or_default().push(effect);
    }

    /// Each category in lower case and in order, such as `/text/neon`, with its effects. Those that have none come
    /// first, under an empty one.
    pub fn categories(&self) -> impl Iterator<Item = (&str, &[EffectFile])> {
        self.categories.iter().map(|(category, effects)| (category.as_str(), effects.as_slice()))
    }

    /// The effects in and below a category, in any case.
    pub fn in_category(&self, category: &str) -> impl Iterator<Item = &EffectFile> {
        let wanted = normalised(category);
        let is_within = move |own: &str| {
            own.strip_prefix(&wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        self.categories().filter(move |(own, _)| is_within(own)).flat_map(|(_, effects)| effects)
    }

    /// Why each file that is left out could not be opened.
    pub fn failures(&self) -> &[MaterialError] {
        &self.failures
    }
}
