//! The generator with every modifier of this crate.

use crate::effects::{
    Extrude, ExtrudeModifier, Glow, GlowModifier, InnerShadow, InnerShadowModifier, Outline,
    OutlineModifier, Shadow, ShadowModifier,
};
use crate::mesh::MeshGenerator;

impl MeshGenerator {
    /// A generator with the modifiers for all built-in effects, and for materials.
    pub fn new() -> Self {
        let mut generator = Self::empty();
        generator.add_stack::<Shadow, _>(ShadowModifier::at_depth);
        generator.add_stack::<Glow, _>(GlowModifier::at_depth);
        generator.add_stack::<Extrude, _>(ExtrudeModifier::at_depth);
        generator.add_stack::<InnerShadow, _>(InnerShadowModifier::at_depth);
        generator.add_stack::<Outline, _>(OutlineModifier::at_depth);
        #[cfg(feature = "materials")]
        crate::material::MaterialModifier::add_to(&mut generator);
        generator
    }
}

impl Default for MeshGenerator {
    fn default() -> Self {
        Self::new()
    }
}
