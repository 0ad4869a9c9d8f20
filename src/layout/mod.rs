//! Text to positioned glyphs: itemise, shape, break into lines, place; then measure and hit-test.

mod breaks;
mod context;
mod cursor;
mod decorations;
mod error;
mod fit;
mod itemize;
mod levels;
mod lines;
mod measure;
mod options;
mod place;
mod positioned;
mod result;
mod shaped;
mod shaping;

pub use context::LayoutContext;
pub use cursor::{Affinity, Cursor};
pub(crate) use decorations::{DecorationKind, Decorator};
pub use error::LayoutError;
pub use measure::{Anchor, ContentWidths};
pub use options::{Align, LayoutOptions};
pub use positioned::{GlyphRuns, PositionedGlyph};
pub(crate) use result::Ink;
pub use result::{Glyph, InlineBox, Layout, Line};
