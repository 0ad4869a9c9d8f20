//! Meshes to draws in the host's wgpu pass.

mod batch;
mod brush;
mod error;
mod label;
mod pipelines;
mod renderer;
mod resources;
mod target;
mod upload;

pub use error::RenderError;
pub use label::Label;
pub use renderer::Renderer;
pub use target::Target;
