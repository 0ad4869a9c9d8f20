//! Font bytes to faces, glyph outlines, colour glyphs and fallback.

mod attributes;
mod charmap;
mod color;
mod error;
mod face;
mod file;
mod guards;
mod ink_bounds;
mod metrics;
mod outline;
mod panics;
mod rules;
mod select;
mod slot;
mod synthesis;
mod tables;

pub use error::FontError;
pub use face::Font;
pub(crate) use ink_bounds::GlyphInk;
pub(crate) use metrics::{LineMetrics, Rule};
pub(crate) use panics::contained;
pub(crate) use rules::{Entanglements, SpaceContext, Ties};
pub use select::FontSet;
pub(crate) use select::{FontChain, FontRequest};
pub use slot::{GlyphId, GlyphSlot, GlyphSource};
