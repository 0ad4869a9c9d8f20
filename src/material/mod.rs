//! Text shaders as data: effect files in YAML and WGSL, and the materials that give them values.
//!
//! An [`EffectFile`] is what an artist writes. A [`Material`] is one use of it, and is added to a style like any
//! other effect. `docs/effect-files.md` describes both formats.

mod catalogue;
mod effect;
mod error;
mod expression;
mod files;
mod header;
mod instance;
mod macros;
mod migration;
mod modifier;
mod names;
mod pass;
mod preprocess;
mod program;
mod property;
mod state;
mod stored;
mod value;
mod variant;
mod yaml;

pub use catalogue::Catalogue;
pub use effect::EffectFile;
pub use error::{MaterialError, MaterialErrorKind};
pub use header::{Header, Version};
pub use instance::{Material, PropertyHandle};
pub use macros::Macro;
pub use modifier::MaterialModifier;
pub use pass::{Pass, Placement};
pub use property::{Editor, Property, Widget};
pub use value::{Texture, Value};

pub use crate::mesh::shading::{Cull, PassBlend, PassPhase, PassState};
