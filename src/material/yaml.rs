//! YAML as a tree that knows where each node was written, and tables whose keys ignore case.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{Location, Spanned};

use super::error::Outcome;
use super::{MaterialError, MaterialErrorKind};
use crate::limits::{MAX_EFFECT_DEPTH, MAX_EFFECT_FILE_BYTES, MAX_EFFECT_NODES};

enum Tree {
    Null,
    Text(String),
    /// A number or a boolean, which is read again from the source: revision 1.10 is not 1.1.
    Literal,
    List(Vec<Spanned<Tree>>),
    Map(Vec<(Spanned<String>, Spanned<Tree>)>),
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TreeVisitor)
    }
}

struct TreeVisitor;

macro_rules! literals {
    ($($visit:ident: $kind:ty),*) => {
        $(fn $visit<E>(self, _: $kind) -> Result<Tree, E> {
            Ok(Tree::Literal)
        })*
    };
}

impl<'de> Visitor<'de> for TreeVisitor {
    type Value = Tree;

    literals!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("plain YAML")
    }

    fn visit_unit<E>(self) -> Result<Tree, E> {
        Ok(Tree::Null)
    }

    fn visit_none<E>(self) -> Result<Tree, E> {
        Ok(Tree::Null)
    }

    fn visit_str<E>(self, text: &str) -> Result<Tree, E> {
        Ok(Tree::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Tree, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Tree::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Tree, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Tree::Map)
    }
}

fn position(location: Location) -> [u32; 2] {
    [location.line(), location.column()].map(|number| number.max(1) as u32)
}

pub(super) struct Document<'a> {
    source: &'a str,
    root: Spanned<Tree>,
}

impl<'a> Document<'a> {
    pub fn parse(source: &'a str) -> Outcome<Self> {
        let options = serde_saphyr::options! {
            strict_booleans: true,
            with_snippet: false,
            budget: serde_saphyr::budget! {
                max_depth: MAX_EFFECT_DEPTH,
                max_nodes: MAX_EFFECT_NODES,
                max_total_scalar_bytes: 4 * MAX_EFFECT_FILE_BYTES,
            },
            alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MAX_EFFECT_NODES },
        };
        let root = serde_saphyr::from_str_with_options(source, options).map_err(|error| {
            let message = serde_saphyr::MessageFormatter::format_message(
                &serde_saphyr::UserMessageFormatter,
                error.without_snippet(),
            );
            let position = error.location().map(position);
            let mut near = position
                .iter()
                .flat_map(|[line, _]| source.lines().skip(*line as usize - 1).take(2));
            let hint = near.find_map(|line| {
                line.contains(": #").then_some("; quote a colour that starts with '#'").or(line
                    .trim_start_matches(' ')
                    .starts_with('\t')
                    .then_some("; indent with spaces, not tabs"))
            });
            let hint = hint.or(source
                .contains(":\u{A0}")
                .then_some("; a colon is followed by a no-break space"));
            MaterialError {
                position,
                ..MaterialErrorKind::Syntax(format!("{message}{}", hint.unwrap_or_default())).into()
            }
        })?;
        Ok(Self { source, root })
    }

    pub fn root(&self) -> Node<'_> {
        Node { source: self.source, tree: &self.root, name: "an effect file", key_position: [1; 2] }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    source: &'a str,
    tree: &'a Spanned<Tree>,
    /// Its key, or that of its list.
    pub name: &'a str,
    pub key_position: [u32; 2],
}

impl<'a> Node<'a> {
    pub fn position(self) -> [u32; 2] {
        position(self.tree.defined)
    }

    pub fn invalid(self, expected: &str) -> MaterialError {
        MaterialErrorKind::invalid(self.name, expected).at(self.position())
    }

    pub fn is_list(self) -> bool {
        matches!(self.tree.value, Tree::List(_))
    }

    pub fn is_map(self) -> bool {
        matches!(self.tree.value, Tree::Map(_))
    }

    pub fn is_null(self) -> bool {
        matches!(self.tree.value, Tree::Null)
    }

    pub fn text(self) -> Outcome<&'a str> {
        let span = self.tree.defined.span();
        let written =
            || self.source.get(span.byte_offset()? as usize..)?.get(..span.byte_len()? as usize);
        match &self.tree.value {
            Tree::Null => Some(""),
            Tree::Text(text) => Some(text.as_str()),
            Tree::Literal => written(),
            _ => None,
        }
        .ok_or_else(|| self.invalid("a single value"))
    }

    pub fn parse<T>(self, expected: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Outcome<T> {
        self.text().ok().and_then(|text| read(text.trim())).ok_or_else(|| self.invalid(expected))
    }

    pub fn number(self) -> Outcome<f32> {
        self.parse("a finite number", super::value::finite)
    }

    pub fn flag(self) -> Outcome<bool> {
        self.choice(&[("true", true), ("false", false)])
    }

    pub fn choice<T: Copy>(self, choices: &[(&'static str, T)]) -> Outcome<T> {
        let word = self.text()?;
        let chosen = choices.iter().find(|(name, _)| is_alike(name, word)).map(|(_, value)| *value);
        chosen.ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
            self.invalid(&format!("one of: {}; not '{word}'", names.join(", ")))
        })
    }

    pub fn list(self) -> Outcome<impl ExactSizeIterator<Item = Self>> {
        let items = match &self.tree.value {
            Tree::List(items) => &items[..],
            Tree::Null => &[],
            _ => return Err(self.invalid("a list")),
        };
        Ok(items.iter().map(move |tree| Self { tree, ..self }))
    }

    /// The values of a map whose keys are the user's own names.
    pub fn entries(self) -> Outcome<impl ExactSizeIterator<Item = Self>> {
        let entries = match &self.tree.value {
            Tree::Map(entries) => &entries[..],
            Tree::Null => &[],
            _ => return Err(self.invalid("a map of keys and values")),
        };
        Ok(entries.iter().map(move |(key, tree)| Self {
            tree,
            name: &key.value,
            key_position: position(key.defined),
            ..self
        }))
    }

    /// The value of each of `keys`. Any other key is an error.
    pub fn table<const N: usize>(self, keys: [&'static str; N]) -> Outcome<[Option<Self>; N]> {
        let mut values = [None; N];
        for entry in self.entries()? {
            let unknown =
                || MaterialErrorKind::unknown("key", entry.name, keys).at(entry.key_position);
            let index =
                keys.iter().position(|key| is_alike(key, entry.name)).ok_or_else(unknown)?;
            if values[index].replace(Self { name: keys[index], ..entry }).is_some() {
                return Err(
                    MaterialErrorKind::Repeated(keys[index].to_owned()).at(entry.key_position)
                );
            }
        }
        Ok(values)
    }
}

fn is_alike(known: &str, written: &str) -> bool {
    known.eq_ignore_ascii_case(written.trim())
}

/// Reads a key that may be left out.
pub(super) fn optional<'a, T>(
    node: Option<Node<'a>>,
    read: impl FnOnce(Node<'a>) -> Outcome<T>,
) -> Outcome<Option<T>> {
    node.map(read).transpose()
}

/// The entries of a map that may be left out.
pub(super) fn entries_of(node: Option<Node<'_>>) -> Outcome<Vec<Node<'_>>> {
    Ok(optional(node, Node::entries)?.into_iter().flatten().collect())
}
