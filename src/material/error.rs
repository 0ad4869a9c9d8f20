use std::fmt;
use std::path::{Path, PathBuf};

use super::Version;
use crate::spelling::{Suggestion, nearest};

/// What is wrong with an effect or a material, and where. Warnings have this type too.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MaterialError {
    /// The effect file, shader, texture or material at fault.
    pub file: Option<PathBuf>,
    /// The line, and the column in characters. Both count from 1.
    pub position: Option<[u32; 2]>,
    /// The fault.
    pub kind: MaterialErrorKind,
}

/// The kinds of [`MaterialError`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MaterialErrorKind {
    /// A file cannot be read or written, or is not of its kind.
    #[error("{0}")]
    File(String),
    /// Something is past one of the [`limits`](crate::limits).
    #[error("past the limit of {limit} {what}")]
    PastLimit {
        /// What is counted.
        what: &'static str,
        /// How many are allowed.
        limit: usize,
    },
    /// YAML, JSON or an expression cannot be parsed.
    #[error("{0}")]
    Syntax(String),
    /// A shader does not compile.
    #[error("{0}")]
    Shader(String),
    /// No key, property, macro or other thing has this name.
    #[error("unknown {what} '{name}'{}", Suggestion(nearest.as_deref()))]
    Unknown {
        /// What was looked for.
        what: &'static str,
        /// The name as written.
        name: String,
        /// The most similar one.
        nearest: Option<String>,
    },
    /// A key that has no default is left out.
    #[error("'{0}' is required")]
    Missing(&'static str),
    /// A key or a name is given twice.
    #[error("'{0}' is given twice")]
    Repeated(String),
    /// A value has the wrong type, or is out of range.
    #[error("{name} must be {expected}")]
    Invalid {
        /// Its key or property.
        name: String,
        /// What that takes.
        expected: String,
    },
    /// An effect file has another major version, or a newer minor one.
    #[error("version {0} cannot be read: this release reads {major}.0 to {major}.{minor}", major = Version::CURRENT.major, minor = Version::CURRENT.minor)]
    UnsupportedVersion(Version),
    /// A pass's switch is also a macro of a shader.
    #[error("the switch '{0}' collides with a shader macro of that name")]
    SwitchCollision(String),
    /// A warning: a migration ends in `!`.
    #[error(
        "the migration of '{0}' is forced, and overwrites saved values each time; remove the '!' before you ship"
    )]
    ForcedMigration(String),
    /// A warning: no shader has a property's name.
    #[error("no shader reads the property '{0}'")]
    Unread(String),
    /// A material was saved for another effect file.
    #[error("the material is for the effect '{0}'")]
    OtherEffect(String),
}

impl MaterialErrorKind {
    pub(super) fn unknown<'a>(
        what: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::Unknown {
            what,
            name: name.to_owned(),
            nearest: nearest(name, known).map(str::to_owned),
        }
    }

    pub(super) fn invalid(name: &str, expected: impl Into<String>) -> Self {
        Self::Invalid { name: name.to_owned(), expected: expected.into() }
    }

    pub(super) fn at(self, position: [u32; 2]) -> MaterialError {
        MaterialError { position: Some(position), ..self.into() }
    }
}

impl From<MaterialErrorKind> for MaterialError {
    fn from(kind: MaterialErrorKind) -> Self {
        Self { file: None, position: None, kind }
    }
}

impl MaterialError {
    /// Names the file, unless one that it refers to is at fault.
    pub(super) fn in_file(mut self, path: &Path) -> Self {
        self.file.get_or_insert_with(|| path.to_owned());
        self
    }
}

impl fmt::Display for MaterialError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.position) {
            (Some(file), Some([line, column])) => {
                write!(formatter, "{}:{line}:{column}: ", file.display())
            }
            (Some(file), None) => write!(formatter, "{}: ", file.display()),
            (None, Some([line, column])) => write!(formatter, "line {line}, column {column}: "),
            (None, None) => Ok(()),
        }?;
        self.kind.fmt(formatter)
    }
}

impl std::error::Error for MaterialError {}

pub(super) type Outcome<T> = Result<T, MaterialError>;
