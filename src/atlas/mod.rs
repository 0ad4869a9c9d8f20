//! Glyphs in the forms that the shader reads: curves, coverage tiles, distance fields and
//! pictures.

mod bands;
mod cache;
mod contours;
mod coverage;
mod crossings;
mod field;
mod figure;
mod mitre;
mod pages;
mod pictures;
mod silhouette;
mod table;
mod tile;

pub(crate) use cache::{Atlas, AtlasError};
pub(crate) use figure::{Edge, Figure, FigureKey, Picture};
pub use pages::Region;
pub(crate) use pages::{PAGE_SIZE, Pages, Pin};
pub(crate) use pictures::Pictures;
pub(crate) use table::{Table, Texel};
pub(crate) use tile::{CoverageLevel, FieldLevel, Tile};
