//! Draws the phases of a 3D scene into the host's passes.

mod phases;
mod pipelines;
mod resources;
mod target;

pub use phases::Scene;
pub(super) use pipelines::ScenePipelines;
pub(super) use resources::Solids;
pub use target::SceneTarget;
