//! Labels to the quads, records and draw lists of one frame. It knows no graphics API.

mod brush;
pub(crate) mod compose;
pub(crate) mod draw_list;
mod error;
pub(crate) mod flags;
pub(crate) mod kept;
mod label;
mod layers;
pub(crate) mod mirrored;
mod palette;
mod pattern;
mod prewarm;
pub(crate) mod quads;
pub(crate) mod scratch;
pub(crate) mod shadings;
mod sheet;
mod store;
pub(crate) mod survey;

pub use error::RenderError;
pub use label::Label;
#[cfg(feature = "wgpu")]
pub use label::LabelId;
pub(crate) use label::check_and_sort;
pub use prewarm::Prewarmed;

macro_rules! shader_with {
    ($shading:literal) => {
        concat!(
            include_str!("../../shaders/tables.wgsl"),
            include_str!("../../shaders/color.wgsl"),
            include_str!("../../shaders/curves.wgsl"),
            include_str!("../../shaders/field.wgsl"),
            include_str!("../../shaders/pattern.wgsl"),
            include_str!("../../shaders/sheet.wgsl"),
            include_str!("../../shaders/text.wgsl"),
            include_str!($shading),
        )
    };
}

/// The WGSL source of every entry point.
pub const SHADER: &str = shader_with!("../../shaders/unshaded.wgsl");

/// The same, for a material's program to complete.
#[cfg(feature = "wgpu")]
pub(crate) const MATERIAL_SHADER: &str = concat!(
    "diagnostic(off, derivative_uniformity);\n",
    shader_with!("../../shaders/material.wgsl")
);
