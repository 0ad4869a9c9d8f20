//! A layout to quads: each glyph's face, and the duplicates that modifiers ask for.

mod error;
mod faces;
mod fills;
mod generator;
mod glyph_context;
mod layer;
mod modifier;
mod poses;
pub mod quad_ops;
mod registry;
mod result;
pub(crate) mod shading;
mod shape;
mod shape_table;
mod sink;
mod vertex;

pub use error::MeshError;
pub use generator::MeshGenerator;
pub use glyph_context::GlyphContext;
pub use layer::{Filter, Layer, LayerStyle};
pub use modifier::{EffectModifier, EffectPass, Rank, Request};
pub use registry::ModifierId;
pub use result::Mesh;
#[cfg(feature = "engine")]
pub(crate) use shape::ShapeKey;
pub use shape::{Join, Shape, ShapeHandle, ShapeId, Sweep, SweepShading};
pub use sink::QuadSink;
pub(crate) use vertex::push_triangles;
pub use vertex::{Quad, Vertex};
