//! Text as GPU meshes with outline, shadow and extrude effects, drawn with wgpu.

#[cfg(feature = "wgpu")]
mod atlas;
mod effects;
mod font;
mod geometry;
#[cfg(feature = "headless")]
mod headless;
mod layout;
pub mod limits;
mod markup;
mod mesh;
#[cfg(feature = "wgpu")]
mod render;
mod text;

pub use effects::{Extrude, ExtrudeModifier, Outline, OutlineModifier, Shadow, ShadowModifier};
pub use font::{Font, FontError, FontSet, GlyphId};
pub use geometry::{Rect, Transform};
#[cfg(feature = "headless")]
pub use headless::{Headless, HeadlessError, Picture};
pub use layout::{Direction, Glyph, Layout, LayoutContext, LayoutError, LayoutOptions, Line};
pub use markup::{MarkupError, MarkupErrorKind};
pub use mesh::{
    Blend, EffectModifier, EffectPass, GlyphContext, GlyphSlot, Layer, LayerStyle, Mesh, MeshError,
    MeshGenerator, ModifierId, Quad, QuadSink, Rank, Request, Shape, ShapeHandle, ShapeId, Sweep,
    SweepShading, Vertex, quad_ops,
};
#[cfg(feature = "wgpu")]
pub use render::{Label, RenderError, Renderer, Target};
pub use text::{Color, Length, ParseColorError, ParseLengthError, Style, Text};
