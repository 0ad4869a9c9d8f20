//! Frames to draws in the host's wgpu pass.

mod batch;
mod buffers;
mod images;
mod materials;
mod passes;
mod pipelines;
mod recipe;
mod renderer;
mod scene;
mod shared;
mod target;
mod textures;
mod upload;

pub use batch::{Batch, StaleLabel, Statistics};
pub use renderer::Renderer;
pub use scene::{Scene, SceneTarget};
pub use target::Target;
