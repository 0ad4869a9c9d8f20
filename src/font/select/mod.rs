//! From a span's wishes to the font that draws each grapheme.

mod chain;
mod coverage;
mod matching;
mod set;
#[cfg(feature = "system-fonts")]
mod system;

use std::sync::Arc;

pub(crate) use chain::FontChain;
pub use set::FontSet;

/// The parts of a style that choose fonts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FontRequest {
    pub family: Option<Arc<str>>,
    pub weight: Option<f32>,
    pub italic: bool,
    pub variations: Vec<(Arc<str>, f32)>,
    pub language: Option<Arc<str>>,
}
