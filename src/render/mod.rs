//! Meshes to draws in the host's wgpu pass.

mod batch;
mod brush;
mod draw_list;
mod error;
mod flags;
mod label;
mod passes;
mod pattern;
mod pipelines;
mod quads;
mod renderer;
mod resources;
mod scratch;
mod sheet;
mod survey;
mod target;
mod upload;

pub use error::RenderError;
pub use label::Label;
pub use renderer::{Renderer, Statistics};
pub use target::Target;
