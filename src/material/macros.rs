//! The names that choose a shader's variant.

use std::collections::BTreeMap;

use super::MaterialErrorKind;
use super::error::Outcome;
use super::expression::is_identifier;
use super::yaml::{Node, optional};

/// By name. Each value is a word or a number.
pub(super) type Defines = BTreeMap<String, String>;

const MAX_OPTIONS: i32 = 256;
const EXPECTED: &str = "a word or a number";

/// A macro that a material can set: a pass's switch, a name in a shader's `#if`, or one that the effect declares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Macro {
    /// What [`Material::set_macro`](super::Material::set_macro) calls it.
    pub name: String,
    /// The values that it was declared with. Without any, it takes any word or number.
    pub options: Vec<String>,
    /// The one that it was declared with, or else its first option, or else 0.
    pub default: String,
}

impl Macro {
    pub(super) fn read(entry: Node) -> Outcome<Self> {
        let [options, range, default] = entry.table(["options", "range", "default"])?;
        let listed = |node: Node| node.list()?.map(read_value).collect::<Outcome<Vec<_>>>();
        let counted = |node: Node| {
            let ends =
                node.list()?.map(|end| end.parse("whole numbers", |text| text.parse::<i32>().ok()));
            match ends.collect::<Outcome<Vec<_>>>()?[..] {
                [first, last]
                    if (0..MAX_OPTIONS).contains(&last.saturating_sub(first))
                        && options.is_none() =>
                {
                    Ok((first..=last).map(|number| number.to_string()).collect())
                }
                _ => Err(node.invalid(&format!(
                    "[first, last], at most {MAX_OPTIONS} apart, and not beside options"
                ))),
            }
        };
        let options: Vec<String> =
            optional(options, listed)?.or(optional(range, counted)?).unwrap_or_default();
        let own = Self {
            name: read_name(entry)?,
            default: options.first().map_or("0", String::as_str).into(),
            options,
        };
        let default = optional(default, |node| {
            own.check(node.text()?).map_err(|kind| kind.at(node.position()))
        })?;
        Ok(Self { default: default.unwrap_or(own.default), ..own })
    }

    /// `value` as a shader gets it.
    pub(super) fn check(&self, value: &str) -> Result<String, MaterialErrorKind> {
        let value =
            normalised(value).ok_or_else(|| MaterialErrorKind::invalid(&self.name, EXPECTED))?;
        if self.options.is_empty() || self.options.contains(&value) {
            return Ok(value);
        }
        Err(MaterialErrorKind::invalid(
            &self.name,
            format!("one of: {}; not '{value}'", self.options.join(", ")),
        ))
    }
}

pub(super) fn read_name(entry: Node) -> Outcome<String> {
    let invalid = || {
        MaterialErrorKind::invalid(entry.name, "a name of letters, digits and '_'")
            .at(entry.key_position)
    };
    is_identifier(entry.name).then(|| entry.name.to_owned()).ok_or_else(invalid)
}

pub(super) fn read_value(node: Node) -> Outcome<String> {
    node.parse(EXPECTED, normalised)
}

fn normalised(value: &str) -> Option<String> {
    const MAX_BYTES: usize = 64;
    let value = value.trim();
    let flag =
        value.to_ascii_lowercase().parse::<bool>().ok().map(|flag| u8::from(flag).to_string());
    let is_token =
        value.len() <= MAX_BYTES && (is_identifier(value) || super::value::finite(value).is_some());
    flag.or_else(|| is_token.then(|| value.to_owned()))
}
