//! Tags to spans.

mod attributes;
mod error;
mod parse;
mod scanner;
mod tags;

pub use error::{MarkupError, MarkupErrorKind};
