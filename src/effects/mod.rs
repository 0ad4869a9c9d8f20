//! The built-in effects. Each uses only what a user's modifier could use.

mod coat;
mod extrude;
mod glow;
mod inner_shadow;
mod lengths;
mod outline;
mod preset;
mod shadow;
mod stamps;

pub use coat::Coat;
pub use extrude::{Extrude, ExtrudeModifier};
pub use glow::{Glow, GlowModifier};
pub use inner_shadow::{InnerShadow, InnerShadowModifier};
pub use outline::{Outline, OutlineAlign, OutlineModifier};
pub use preset::Preset;
pub use shadow::{Shadow, ShadowModifier};
