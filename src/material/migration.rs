//! Carries saved values over to renamed properties and macros.

use std::path::{Path, PathBuf};

use super::error::Outcome;
use super::expression::is_identifier;
use super::files::{self, Files};
use super::pass::Written;
use super::stored::{Stored, channels, joined, to_text};
use super::value::swizzle;
use super::yaml::{Node, entries_of};
use super::{EffectFile, MaterialError, MaterialErrorKind};

#[derive(Default)]
pub(super) struct Rules {
    macros: Vec<Rule>,
    properties: Vec<Rule>,
}

struct Rule {
    name: String,
    position: [u32; 2],
    former: String,
    /// None, for the whole value.
    picks: Vec<Pick>,
    is_forced: bool,
}

/// Channels of the former value, which a macro may name instead.
struct Pick {
    chooser: Option<String>,
    channels: Vec<usize>,
}

impl Rules {
    pub fn read(node: Node) -> Outcome<Self> {
        let [macros, properties] = node.table(["macros", "properties"])?;
        let read = |section, has_channels| {
            entries_of(section)?
                .into_iter()
                .map(|entry| Rule::read(entry, has_channels))
                .collect::<Outcome<_>>()
        };
        Ok(Self { macros: read(macros, false)?, properties: read(properties, true)? })
    }

    pub fn warnings(&self) -> impl Iterator<Item = MaterialError> {
        let forced = self.macros.iter().chain(&self.properties).filter(|rule| rule.is_forced);
        forced.map(|rule| MaterialErrorKind::ForcedMigration(rule.name.clone()).at(rule.position))
    }

    /// Whether a rule reads the macro `name`.
    pub fn reads_macro(&self, name: &str) -> bool {
        self.properties
            .iter()
            .flat_map(|rule| &rule.picks)
            .any(|pick| pick.chooser.as_deref() == Some(name))
    }
}

impl Rule {
    fn read(entry: Node, has_channels: bool) -> Outcome<Self> {
        let [former] = entry.table(["formerlySerializedAs"])?;
        let former = former.ok_or_else(|| {
            MaterialErrorKind::Missing("formerlySerializedAs").at(entry.key_position)
        })?;
        let expected = if has_channels {
            "a name, with any channels, such as old.yxx or old.<MACRO|z>"
        } else {
            "the name of a macro"
        };
        former.parse(expected, |text| {
            let unforced = text.strip_suffix('!');
            let text = unforced.unwrap_or(text).trim_end();
            let (name, picks) = match text.split_once('.') {
                Some((name, letters)) => (name, read_picks(letters).filter(|_| has_channels)?),
                None => (text, Vec::new()),
            };
            let (position, is_forced) = (entry.key_position, unforced.is_some());
            is_identifier(name).then(|| Self {
                name: entry.name.to_owned(),
                position,
                former: name.to_owned(),
                picks,
                is_forced,
            })
        })
    }

    /// The new value, from a former one.
    fn convert(
        &self,
        former: &serde_json::Value,
        chosen: impl Fn(&str) -> Option<String>,
    ) -> Result<serde_json::Value, MaterialErrorKind> {
        if self.picks.is_empty() {
            return Ok(former.clone());
        }
        let (all, mut picked) = (channels(former).unwrap_or_default(), Vec::new());
        for Pick { chooser, channels } in &self.picks {
            let named = chooser.as_deref().and_then(|name| Some((name, chosen(name)?)));
            let invalid = |name| {
                MaterialErrorKind::invalid(
                    name,
                    format!("a channel such as x or g, to migrate '{}'", self.name),
                )
            };
            for channel in named.map_or(Ok(channels.clone()), |(name, letters)| {
                swizzle(&letters).ok_or_else(|| invalid(name))
            })? {
                let expected =
                    || format!("at least {} numbers, to migrate '{}'", channel + 1, self.name);
                picked.push(
                    all.get(channel)
                        .cloned()
                        .ok_or_else(|| MaterialErrorKind::invalid(&self.former, expected()))?,
                );
            }
        }
        Ok(joined(picked))
    }
}

fn read_picks(mut letters: &str) -> Option<Vec<Pick>> {
    let mut picks = Vec::new();
    while !letters.is_empty() {
        let (chooser, (own, rest)) = match letters.strip_prefix('<') {
            Some(inner) => inner
                .split_once('|')
                .and_then(|(name, rest)| Some((Some(name.trim()), rest.split_once('>')?)))?,
            None => (None, letters.split_at(letters.find('<').unwrap_or(letters.len()))),
        };
        picks.push(Pick { chooser: chooser.map(str::to_owned), channels: swizzle(own.trim())? });
        letters = rest;
    }
    Some(picks).filter(|picks| {
        (1..=4).contains(&picks.iter().map(|pick| pick.channels.len()).sum::<usize>())
    })
}

impl EffectFile {
    /// Applies its migrations to a material's file, or to each material in and below a folder that is not for another
    /// effect. Returns the files that it rewrote. It writes none unless all can be migrated.
    pub fn migrate(&self, path: impl AsRef<Path>) -> Result<Vec<PathBuf>, MaterialError> {
        let (path, reader) = (path.as_ref(), Files::DISK);
        let is_search = path.is_dir();
        let mut rewritten = Vec::new();
        for path in if is_search { files::find(path, &[".json"])? } else { vec![path.to_owned()] } {
            let before = match Stored::open(&path, &reader) {
                Err(_) if is_search && !files::ends_with(&path, ".material.json") => continue,
                Ok(stored) if is_search && !stored.is_for(&path, self.path()) => continue,
                outcome => outcome?,
            };
            let after = self.migrated(before.clone(), &path)?;
            rewritten.extend((after != before).then(|| (path, after.into_text())));
        }
        rewritten
            .into_iter()
            .map(|(path, text)| files::replace(&path, &text).map(|()| path))
            .collect()
    }

    pub(super) fn migrated(&self, mut stored: Stored, path: &Path) -> Outcome<Stored> {
        if !stored.is_for(path, self.path()) {
            return Err(MaterialError::from(MaterialErrorKind::OtherEffect(
                stored.effect.unwrap_or_default(),
            ))
            .in_file(path));
        }
        self.apply_rules(&mut stored).map_err(|kind| MaterialError::from(kind).in_file(path))?;
        Ok(stored)
    }

    pub(super) fn apply_rules(&self, stored: &mut Stored) -> Result<(), MaterialErrorKind> {
        let passes = &self.inner.passes;
        let Stored { macros, properties, deprecated, .. } = stored;
        let is_macro = |name: &str| self.find_macro(name).is_ok();
        let rules = passes
            .iter()
            .flat_map(|written| written.rules.macros.iter().map(move |rule| (written, rule)));
        let applied =
            apply(rules.collect(), macros, |_, rule, former| rule.convert(former, |_| None))?;
        deprecated.macros.extend(
            applied.into_iter().filter(|(rule, _)| !is_macro(&rule.former)).map(|(_, key)| key),
        );

        let rules = passes
            .iter()
            .flat_map(|written| written.rules.properties.iter().map(move |rule| (written, rule)));
        let applied = apply(rules.collect(), properties, |written, rule, former| {
            rule.convert(former, |name| {
                written.embedded.get(name).cloned().or_else(|| macros.get(name).map(to_text))
            })
        })?;
        // A value that a shader still reads, or whose successor no inspector shows, has to stay.
        let declared = || passes.iter().flat_map(|written| &written.properties);
        let is_hidden = |name: &str| {
            declared().any(|property| property.name == name)
                && declared().all(|property| property.name != name || !property.editor.visible)
        };
        let is_spent = |rule: &Rule| {
            !is_hidden(&rule.name)
                && (self.is_retired(&rule.former) || !self.has_property(&rule.former))
        };
        deprecated
            .properties
            .extend(applied.into_iter().filter(|(rule, _)| is_spent(rule)).map(|(_, key)| key));
        Ok(())
    }

    pub(super) fn is_retired(&self, name: &str) -> bool {
        let mut declared = self.inner.passes.iter().flat_map(|written| &written.properties);
        declared.any(|property| {
            name.rsplit('.').next() == Some(&property.name) && property.editor.deprecated
        })
    }

    /// Whether any variant may have this property or uniform.
    pub(super) fn has_property(&self, name: &str) -> bool {
        let (owner, name) =
            name.rsplit_once('.').map_or((None, name), |(owner, name)| (Some(owner), name));
        let has = |(index, written): (usize, &Written)| {
            let compiled = self.inner.compiled(index, &self.default_macros());
            written
                .properties
                .iter()
                .any(|property| property.name == name || property.uniform == name)
                || compiled.is_ok_and(|compiled| {
                    compiled
                        .uniforms
                        .iter()
                        .map(|(own, _)| own)
                        .chain(&compiled.textures)
                        .any(|own| own == name)
                })
        };
        self.inner
            .passes
            .iter()
            .enumerate()
            .filter(|(_, written)| owner.is_none_or(|owner| owner == written.pass.name))
            .any(has)
    }
}

type Entries = serde_json::Map<String, serde_json::Value>;

/// Runs each rule once, as soon as its former value exists, so that renames chain in any order. A value that is saved
/// for the rule's pass alone is carried over too. Returns the rules that ran, and the keys that they read.
fn apply<'a>(
    rules: Vec<(&'a Written, &'a Rule)>,
    entries: &mut Entries,
    convert: impl Fn(
        &Written,
        &Rule,
        &serde_json::Value,
    ) -> Result<serde_json::Value, MaterialErrorKind>,
) -> Result<Vec<(&'a Rule, String)>, MaterialErrorKind> {
    let scopes = |(written, rule): (&'a Written, &'a Rule)| {
        [String::new(), format!("{}.", written.pass.name)].map(|prefix| (written, rule, prefix))
    };
    let (mut waiting, mut applied): (Vec<_>, _) =
        (rules.into_iter().flat_map(scopes).collect(), Vec::new());
    loop {
        let is_ready = |(_, rule, prefix): &mut (_, &Rule, String)| {
            entries.contains_key(&format!("{prefix}{}", rule.former))
        };
        let ready: Vec<_> = waiting.extract_if(.., is_ready).collect();
        if ready.is_empty() {
            return Ok(applied);
        }
        // All read before any writes, so that two forced rules can swap their values.
        let mut written_values = Vec::new();
        for (written, rule, prefix) in ready {
            let [new, former] = [&rule.name, &rule.former].map(|name| format!("{prefix}{name}"));
            if rule.is_forced || !entries.contains_key(&new) {
                written_values.push((new, convert(written, rule, &entries[&former])?));
                applied.push((rule, former));
            }
        }
        entries.extend(written_values.into_iter().rev());
    }
}
