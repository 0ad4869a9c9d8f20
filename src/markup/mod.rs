//! Tags to spans.

mod attributes;
mod error;
mod parse;
mod scanner;
mod tags;
mod values;

pub use error::{MarkupError, MarkupErrorKind};
