//! A material's file. What this release has no use for is carried along unchanged.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::error::Outcome;
use super::files::{Files, beside};
use super::{MaterialErrorKind, Value};

const FORMAT_VERSION: u64 = 1;

#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, expecting = "a material, such as {\"properties\": {}}")]
pub(super) struct Stored {
    /// Some languages write every number with a point.
    version: Option<serde_json::Number>,
    /// The effect file, from this one's folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect: Option<String>,
    pub macros: Map<String, Json>,
    pub properties: Map<String, Json>,
    #[serde(skip_serializing_if = "Deprecated::is_empty")]
    pub deprecated: Deprecated,
    #[serde(flatten)]
    pub others: Map<String, Json>,
}

/// The names whose values have been migrated, and go with the next save.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Deprecated {
    pub macros: BTreeSet<String>,
    pub properties: BTreeSet<String>,
}

impl Deprecated {
    fn is_empty(&self) -> bool {
        self.macros.is_empty() && self.properties.is_empty()
    }
}

impl Stored {
    pub fn open(path: &Path, files: &Files) -> Outcome<Self> {
        let text = files.text(path)?;
        let syntax = |error: serde_json::Error| {
            let before = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
            let column = before[..before.floor_char_boundary(error.column())].chars().count();
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            MaterialErrorKind::Syntax(cause.to_owned())
                .at([error.line(), column].map(|number| number.max(1) as u32))
                .in_file(path)
        };
        // A newer file's keys may have other types, so the version is read alone first.
        let whole: Json = serde_json::from_str(&text).map_err(syntax)?;
        if whole["version"].as_f64() > Some(FORMAT_VERSION as f64) {
            let expected = format!("at most {FORMAT_VERSION}; a newer release saved this material");
            return Err(super::MaterialError::from(MaterialErrorKind::invalid(
                "version", expected,
            ))
            .in_file(path));
        }
        serde_json::from_str(&text).map_err(syntax)
    }

    pub fn into_text(mut self) -> String {
        self.version = Some(FORMAT_VERSION.into());
        serde_json::to_string_pretty(&self).expect("JSON's keys are strings") + "\n"
    }

    /// Whether the material at `path` names no effect, or this one. If it `may_have_moved`, and what it names is not
    /// there, the same file name will do.
    pub fn is_for(&self, path: &Path, effect: &Path, may_have_moved: bool) -> bool {
        let whole = |path: &Path| std::fs::canonicalize(path).ok();
        self.effect.as_ref().map(|name| beside(path, name)).is_none_or(|own| {
            match (whole(&own), whole(effect)) {
                (Some(own), Some(effect)) => own == effect,
                _ => may_have_moved && own.file_name() == effect.file_name(),
            }
        })
    }
}

pub(super) fn numbers(json: &Json) -> Option<Value> {
    Value::from_numbers(
        &channels(json)?
            .iter()
            .filter_map(|number| Some(number.as_f64()? as f32))
            .collect::<Vec<_>>(),
    )
}

/// The channels of a number, a list, a colour, or an object with `x` to `w`.
pub(super) fn channels(value: &Json) -> Option<Vec<Json>> {
    let all = match value {
        Json::Number(_) => vec![value.clone()],
        Json::Bool(flag) => vec![u8::from(*flag).into()],
        Json::Array(items) => items.clone(),
        Json::Object(fields) => {
            ["x", "y", "z", "w"].into_iter().map_while(|key| fields.get(key).cloned()).collect()
        }
        Json::String(text) => {
            Value::parse_numbers(text)?.numbers().iter().map(|&number| to_json(number)).collect()
        }
        Json::Null => return None,
    };
    all.iter().all(Json::is_number).then_some(all)
}

/// One channel alone, or a list of several.
pub(super) fn joined(mut channels: Vec<Json>) -> Json {
    if channels.len() == 1 { channels.remove(0) } else { channels.into() }
}

/// With as few digits as tell it apart: 0.1, and not 0.10000000149.
pub(super) fn to_json(number: f32) -> Json {
    number.to_string().parse().unwrap_or_default()
}

/// A macro's value.
pub(super) fn to_text(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
