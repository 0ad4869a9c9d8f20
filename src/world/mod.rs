//! Labels in a host's 3D world, to the draws of each phase. It knows no graphics API.

mod camera;
pub(crate) mod draws;
mod label;
mod light;
pub(crate) mod look;
mod order;
mod plan;
mod sight;
pub(crate) mod stage;

pub use camera::{Camera, DepthOrder};
pub use label::{Body, Facing, WorldLabel};
pub use light::Light;
pub use plan::{CameraKind, FrameNeeds, FramePlan, Phase, RenderPath};
pub use stage::SceneView;
