use crate::limits::MAX_MARKUP_DEPTH;
use crate::spelling::{Suggestion, line_and_column};

/// What is wrong with some markup, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {kind}")]
#[non_exhaustive]
pub struct MarkupError {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The fault.
    pub kind: MarkupErrorKind,
}

/// The kinds of [`MarkupError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MarkupErrorKind {
    /// No tag has this name.
    #[error("unknown tag '{name}'{} (write &lt; for a plain '<')", Suggestion(*nearest))]
    UnknownTag {
        /// The name as written.
        name: String,
        /// The most similar tag.
        nearest: Option<&'static str>,
    },
    /// The tag has no attribute of this name.
    #[error("<{tag}> has no attribute '{name}'{}", Suggestion(*nearest))]
    UnknownAttribute {
        /// The tag.
        tag: &'static str,
        /// The name as written.
        name: String,
        /// The tag's most similar attribute.
        nearest: Option<&'static str>,
    },
    /// One tag states an attribute twice.
    #[error("'{0}' is given twice")]
    RepeatedAttribute(&'static str),
    /// A tag lacks an attribute that has no default.
    #[error("<{tag}> needs '{attribute}'")]
    MissingAttribute {
        /// The tag.
        tag: &'static str,
        /// The attribute.
        attribute: &'static str,
    },
    /// An attribute's value cannot be read.
    #[error("{attribute} must be {expected}, not '{value}'{}", Suggestion(*nearest))]
    InvalidValue {
        /// The attribute.
        attribute: &'static str,
        /// The value as written.
        value: String,
        /// What the attribute takes.
        expected: &'static str,
        /// The most similar value, where values are names.
        nearest: Option<&'static str>,
    },
    /// A tag names something that is not among the [`MarkupAssets`](super::MarkupAssets).
    #[error("there is no {what} '{name}'{}", Suggestion(nearest.as_deref()))]
    UnknownAsset {
        /// `image` or `material`.
        what: &'static str,
        /// The name as written.
        name: String,
        /// The most similar one.
        nearest: Option<String>,
    },
    /// A tag is malformed, or the text ends inside it.
    #[error("expected {0}")]
    Expected(&'static str),
    /// A tag is still open at the end of the text, or where an outer one closes.
    #[error("<{0}> is not closed, or not before the tag around it")]
    NotClosed(&'static str),
    /// A closing tag has no opening one.
    #[error("</{0}> closes nothing")]
    NotOpened(&'static str),
    /// More than [`MAX_MARKUP_DEPTH`] tags are open.
    #[error("tags nest deeper than the limit of {MAX_MARKUP_DEPTH}")]
    TooDeep,
}

/// A fault at a byte offset. Lines and columns are counted only if it is reported.
pub(super) struct Fault {
    pub offset: usize,
    pub kind: MarkupErrorKind,
}

impl MarkupErrorKind {
    pub(super) fn at(self, offset: usize) -> Fault {
        Fault { offset, kind: self }
    }
}

impl Fault {
    pub fn locate(self, markup: &str) -> MarkupError {
        let (line, column) = line_and_column(&markup[..self.offset]);
        MarkupError { line, column, kind: self.kind }
    }
}
