//! Text to positioned glyphs: itemise, shape, break into lines, place.

mod context;
mod error;
mod itemize;
mod lines;
mod options;
mod paragraph;
mod place;
mod result;
mod safe_runs;
mod shaper;

pub use context::LayoutContext;
pub use error::LayoutError;
pub use options::{Direction, LayoutOptions};
pub(crate) use result::Ink;
pub use result::{Glyph, Layout, Line};
