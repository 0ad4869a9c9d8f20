//! Frames to draws in the host's wgpu pass.

mod batch;
mod buffers;
mod passes;
mod pipelines;
mod renderer;
mod target;
mod textures;
mod upload;

pub use batch::{Batch, LabelId, StaleLabel, Statistics};
pub use renderer::Renderer;
pub use target::Target;
