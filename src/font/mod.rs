//! Font bytes to faces, glyph outlines and fallback.

mod error;
mod face;
mod fallback;
mod ink_bounds;
mod metrics;
mod outline;
mod slot;

pub use error::FontError;
pub use face::Font;
pub use fallback::FontSet;
pub(crate) use metrics::LineMetrics;
pub use slot::{GlyphId, GlyphSlot};
