//! The built-in effects. Each uses only what a user's modifier could use.

mod extrude;
mod lengths;
mod outline;
mod shadow;
mod span_table;

pub use extrude::{Extrude, ExtrudeModifier};
pub use outline::{Outline, OutlineModifier};
pub use shadow::{Shadow, ShadowModifier};

use crate::mesh::MeshGenerator;

impl MeshGenerator {
    /// A generator with the modifiers for [`Shadow`], [`Extrude`] and [`Outline`].
    pub fn new() -> Self {
        let mut generator = Self::empty();
        generator.add_stack::<Shadow, _>(ShadowModifier::at_depth);
        generator.add_stack::<Extrude, _>(ExtrudeModifier::at_depth);
        generator.add_stack::<Outline, _>(OutlineModifier::at_depth);
        generator
    }
}

impl Default for MeshGenerator {
    fn default() -> Self {
        Self::new()
    }
}
