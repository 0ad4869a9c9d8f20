//! Carries saved values over to renamed properties and macros.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::error::Outcome;
use super::expression::is_identifier;
use super::files::{self, Files};
use super::pass::Written;
use super::stored::{Stored, channels, joined, numbers, to_text};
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
    /// Applies its migrations to material files, and to this effect's materials in and below folders. Returns the files that
    /// it rewrote. It writes none unless all can be migrated.
    pub fn migrate(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Vec<PathBuf>, MaterialError> {
        let mut rewritten = BTreeMap::new();
        for given in paths {
            let (given, is_search) = (given.as_ref(), given.as_ref().is_dir());
            for path in
                if is_search { files::find(given, &[".json"])? } else { vec![given.to_owned()] }
            {
                let opened = Stored::open(&path, &Files::DISK);
                if is_search && !self.owns(&path, &opened) {
                    continue;
                }
                let before = opened?;
                let after = self.migrated(before.clone(), &path)?;
                rewritten.extend((after != before).then(|| (path, after.into_text())));
            }
        }
        rewritten
            .into_iter()
            .map(|(path, text)| files::replace(&path, &text).map(|()| path))
            .collect()
    }

    /// Whether a JSON file that was found in a folder is one of its materials, or may be a broken one.
    fn owns(&self, path: &Path, opened: &Outcome<Stored>) -> bool {
        let is_named_so = files::ends_with(path, ".material.json");
        match opened {
            Ok(stored) => {
                stored.is_for(path, self.path(), false)
                    && (is_named_so || stored.effect.is_some() || stored.others.is_empty())
            }
            Err(_) => {
                is_named_so
                    || Files::DISK.text(path).is_ok_and(|text| {
                        text.contains("\"properties\"")
                            && serde_json::from_str::<serde_json::Value>(&text).is_err()
                    })
            }
        }
    }

    /// A rule for a misspelt name would retire the old value and leave the new one unread.
    pub(super) fn check_rules(&self) -> Outcome<()> {
        let all = || self.inner.passes.iter().map(|written| &written.rules);
        let is_step = |name: &str| {
            all().any(|rules| {
                rules.reads_macro(name)
                    || rules.macros.iter().chain(&rules.properties).any(|rule| rule.former == name)
            })
        };
        for rule in all().flat_map(|rules| &rules.macros).filter(|rule| !is_step(&rule.name)) {
            self.find_macro(&rule.name).map_err(|kind| kind.at(rule.position))?;
        }
        let stray = all()
            .flat_map(|rules| &rules.properties)
            .find(|rule| !is_step(&rule.name) && !self.has_property(&rule.name));
        stray.map_or(Ok(()), |rule| {
            Err(MaterialErrorKind::unknown("property", &rule.name, self.property_names())
                .at(rule.position))
        })
    }

    pub(super) fn migrated(&self, mut stored: Stored, path: &Path) -> Outcome<Stored> {
        if !stored.is_for(path, self.path(), true) {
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
            let value = rule.convert(former, |name| {
                written.embedded.get(name).cloned().or_else(|| macros.get(name).map(to_text))
            })?;
            let is_texture =
                value.as_str().is_some_and(|text| self.takes_texture(&rule.name, text));
            numbers(&value)
                .filter(|_| !is_texture)
                .map_or(Ok(()), |numbers| self.check_value(&rule.name, &numbers))
                .map(|()| value)
        })?;
        // A value that a shader still reads, or whose successor no inspector shows, has to stay.
        let spent = applied
            .into_iter()
            .filter(|(rule, _)| !self.is_hidden(&rule.name) && self.has_dropped(&rule.former));
        deprecated.properties.extend(spent.map(|(_, key)| key));
        Ok(())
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
