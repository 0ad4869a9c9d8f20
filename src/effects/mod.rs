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

use crate::mesh::MeshGenerator;

impl MeshGenerator {
    /// A generator with the modifiers for all built-in effects.
    pub fn new() -> Self {
        let mut generator = Self::empty();
        generator.add_stack::<Shadow, _>(ShadowModifier::at_depth);
        generator.add_stack::<Glow, _>(GlowModifier::at_depth);
        generator.add_stack::<Extrude, _>(ExtrudeModifier::at_depth);
        generator.add_stack::<InnerShadow, _>(InnerShadowModifier::at_depth);
        generator.add_stack::<Outline, _>(OutlineModifier::at_depth);
        generator
    }
}

impl Default for MeshGenerator {
    fn default() -> Self {
        Self::new()
    }
}
