//! Text with real depth: caps, walls and bevels, what they are made of, and glTF files.

mod assignment;
mod caps;
mod contacts;
mod faces;
mod generator;
mod gltf;
mod inset;
mod options;
mod piece;
mod region;
mod result;
mod surface;

pub use assignment::{Assignment, AssignmentError, BuiltInShader, Component, Components};
pub use generator::SolidGenerator;
pub use options::{SolidError, SolidOptions};
#[cfg(feature = "wgpu")]
pub(crate) use result::Triangles;
pub use result::{Solid, SolidVertex};
pub use surface::Surface;
