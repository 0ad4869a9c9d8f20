//! The installed fonts, through fontique. They are listed on first use, and mapped one by one.

use std::sync::{LazyLock, Mutex};

use foldhash::HashMap;
use fontique::{
    Collection, CollectionOptions, FallbackKey, FamilyId, GenericFamily, SourceCache, SourceId,
};
use icu_properties::props::{EnumeratedProperty, GeneralCategory, Script};
use icu_properties::script::ScriptWithExtensions;
use icu_properties::{PropertyNamesLong, PropertyNamesShort};

use super::FontRequest;
use super::coverage::{Fit, Grapheme};
use super::matching::{REGULAR, adapted, best_face};
use crate::font::Font;
use crate::lock::lock;

static INSTALLED: LazyLock<Mutex<Installed>> = LazyLock::new(|| {
    Mutex::new(Installed {
        collection: Collection::new(CollectionOptions { shared: false, system_fonts: true }),
        files: SourceCache::default(),
        faces: HashMap::default(),
        by_preference: Vec::new(),
        by_character: HashMap::default(),
        by_script: HashMap::default(),
    })
});

struct Installed {
    collection: Collection,
    files: SourceCache,
    /// `None` for a face that cannot be used.
    faces: HashMap<(SourceId, u32), Option<Font>>,
    /// One face of every family, once some character has needed the search.
    by_preference: Vec<(FamilyId, Font)>,
    by_character: HashMap<char, Vec<FamilyId>>,
    by_script: HashMap<(fontique::Script, Option<fontique::Language>), Vec<FamilyId>>,
}

impl Installed {
    fn faces_of(&mut self, family: FamilyId) -> Vec<Font> {
        let family = self.collection.family(family);
        let open = |info: &fontique::FontInfo| {
            // fontconfig puts a named instance's number in the upper half.
            let index = info.index() & 0xFFFF;
            let load = || Font::from_collection(info.load(Some(&mut self.files))?, index).ok();
            self.faces.entry((info.source().id(), index)).or_insert_with(load).clone()
        };
        family.iter().flat_map(|family| family.fonts()).filter_map(open).collect()
    }

    fn families_for(&mut self, key: FallbackKey) -> Vec<FamilyId> {
        // A collection keeps one answer for mainland Chinese and for no language, whichever was
        // asked first, so each question goes to a fresh copy.
        let ask = || self.collection.clone().fallback_families(key).collect();
        self.by_script.entry((key.script(), key.locale())).or_insert_with(ask).clone()
    }

    /// A few families that have `character`, the usual sans-serif ones first.
    fn families_with(&mut self, character: char) -> Vec<FamilyId> {
        const KEPT: usize = 4;
        if self.by_preference.is_empty() {
            let mut names: Vec<_> = self.collection.family_names().map(str::to_owned).collect();
            names.sort_unstable();
            let mut families: Vec<_> =
                self.collection.generic_families(GenericFamily::SansSerif).collect();
            families.extend(names.iter().filter_map(|name| self.collection.family_id(name)));
            let mut seen = foldhash::HashSet::default();
            for family in families.into_iter().filter(|family| seen.insert(*family)) {
                let regular = best_face(&self.faces_of(family), REGULAR, false).cloned();
                self.by_preference.extend(regular.map(|font| (family, font)));
            }
        }
        let with_it =
            self.by_preference.iter().filter(|(_, font)| font.glyph_for(character).is_some());
        self.by_character
            .entry(character)
            .or_insert_with(|| with_it.map(|(family, _)| *family).take(KEPT).collect())
            .clone()
    }
}

/// The faces of a family, or of what the system uses for a generic one such as `serif`.
pub(super) fn family_faces(name: &str) -> Vec<Font> {
    let installed = &mut *lock(&INSTALLED);
    let families: Vec<_> = match GenericFamily::parse(name) {
        Some(generic) => installed.collection.generic_families(generic).collect(),
        None => installed.collection.family_id(name).into_iter().collect(),
    };
    families
        .into_iter()
        .map(|family| installed.faces_of(family))
        .find(|faces| !faces.is_empty())
        .unwrap_or_default()
}

/// Finds installed fonts for one request's missing characters.
pub(super) struct SystemFallback {
    request: FontRequest,
    adapted: Mutex<HashMap<FamilyId, Option<Font>>>,
}

impl SystemFallback {
    pub fn new(request: &FontRequest) -> Self {
        let request = FontRequest { weight: request.weight.or(Some(REGULAR)), ..request.clone() };
        Self { request, adapted: Mutex::default() }
    }

    pub fn better_than(
        &self,
        fit: Fit,
        grapheme: &Grapheme,
        previous: Option<&Font>,
    ) -> Option<Font> {
        let is_neutral =
            matches!(Script::for_char(grapheme.base), Script::Common | Script::Inherited);
        if let Some(previous) =
            previous.filter(|font| is_neutral && grapheme.fit(font) == Fit::Perfect)
        {
            return Some(previous.clone());
        }
        // A private character means something else in every font.
        if matches!(
            GeneralCategory::for_char(grapheme.base),
            GeneralCategory::PrivateUse | GeneralCategory::Unassigned
        ) {
            return None;
        }
        let (installed, mut best) = (&mut *lock(&INSTALLED), (fit, None));
        for is_search in [false, true] {
            let families = if is_search {
                installed.families_with(grapheme.base)
            } else {
                self.suggested(installed, grapheme)
            };
            for font in families.into_iter().filter_map(|family| self.face_of(installed, family)) {
                match grapheme.fit(&font) {
                    Fit::Perfect => return Some(font),
                    fit if fit > best.0 => best = (fit, Some(font)),
                    _ => {}
                }
            }
        }
        best.1
    }

    /// What the system uses for emoji, or for the grapheme's script in this language.
    fn suggested(&self, installed: &mut Installed, grapheme: &Grapheme) -> Vec<FamilyId> {
        if grapheme.wants_color == Some(true) {
            return installed.collection.generic_families(GenericFamily::Emoji).take(1).collect();
        }
        let scripts = ScriptWithExtensions::new().get_script_extensions_val(grapheme.base);
        let script =
            if scripts.contains(&Script::Han) { Some(Script::Han) } else { scripts.iter().next() };
        // fontconfig's answer for a script alone can be any font that has it, even a monospaced one.
        let long_name = script.and_then(|script| PropertyNamesLong::<Script>::new().get(script));
        let noto = long_name.and_then(|name| {
            installed.collection.family_id(&format!("Noto Sans {}", name.replace('_', " ")))
        });
        let name = script.and_then(|script| PropertyNamesShort::<Script>::new().get(script));
        let Some(script) = name.and_then(|name| name.parse::<fontique::Script>().ok()) else {
            return Vec::new();
        };
        let language = self.request.language.as_deref().and_then(|tag| tag.parse().ok());
        let key = FallbackKey::new(script, language.as_ref());
        noto.into_iter().filter(|_| key.is_default()).chain(installed.families_for(key)).collect()
    }

    fn face_of(&self, installed: &mut Installed, family: FamilyId) -> Option<Font> {
        let FontRequest { weight, italic, .. } = self.request;
        let choose = || {
            adapted(best_face(&installed.faces_of(family), weight?, italic)?, &self.request).ok()
        };
        lock(&self.adapted).entry(family).or_insert_with(choose).clone()
    }
}
