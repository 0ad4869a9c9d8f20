//! Tags to spans.

mod assets;
mod attributes;
mod effect_tags;
mod error;
mod paints;
mod parse;
mod scanner;
mod tags;
mod values;

pub use assets::MarkupAssets;
pub use error::{MarkupError, MarkupErrorKind};
pub use scanner::escape_markup;
