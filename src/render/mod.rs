//! Meshes to draws in the host's wgpu pass.

mod batch;
mod brush;
mod buffers;
mod compose;
mod draw_list;
mod error;
mod flags;
mod kept;
mod label;
mod mirrored;
mod passes;
mod pattern;
mod pipelines;
mod prewarm;
mod quads;
mod renderer;
mod scratch;
mod sheet;
mod store;
mod survey;
mod target;
mod textures;
mod upload;

pub use batch::{Batch, LabelId, StaleLabel, Statistics};
pub use error::RenderError;
pub use label::Label;
pub use prewarm::Prewarmed;
pub use renderer::Renderer;
pub use target::Target;
