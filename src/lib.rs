//! Text as GPU meshes with outline, shadow and extrude effects, drawn with wgpu.
//!
//! | Step | Type | Keep it |
//! |---|---|---|
//! | Describe the text | [`Text`], with a [`Style`] per span | each [`Font`] for good |
//! | Lay it out | [`LayoutContext`] makes a [`Layout`] | the context, one per thread |
//! | Emit quads | [`MeshGenerator`] makes a [`Mesh`] | the generator, one per thread; the mesh until the text changes |
//! | Draw | `Renderer` takes a `Label` per mesh | the renderer, as long as the device |
//!
//! ```
//! use glyphfx::{Label, LayoutContext, LayoutOptions, MeshGenerator, Outline, Renderer, Style, Text};
//!
//! # fn host(device: &wgpu::Device, format: wgpu::TextureFormat, encoder: &mut wgpu::CommandEncoder,
//! #     pass: &mut wgpu::RenderPass) -> Result<(), Box<dyn std::error::Error>> {
//! let text = Text::new("Hello", &Style::default().with_effect(Outline::DEFAULT));
//! let layout = LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT)?;
//! let mesh = MeshGenerator::new().generate(&layout, &text)?;
//! let mut renderer = Renderer::new(device, format)?;
//!
//! // Each frame, before your pass begins:
//! renderer.prepare(encoder, [1280, 720], [Label::new(&mesh).at(20.0, 60.0)])?;
//! // Inside it:
//! renderer.render(pass);
//! # Ok(()) }
//! ```
//!
//! Lengths are pixels, with x right and y down. A layout's origin is the left end of its first
//! baseline. Angles are radians, clockwise. Colours are sRGB with straight alpha.
//!
//! To write an effect of your own, implement [`EffectModifier`]. Input past one of the [`limits`]
//! gives an error that names it.

#[cfg(feature = "engine")]
#[cfg_attr(not(feature = "wgpu"), allow(dead_code, reason = "only the renderer keeps labels"))]
mod atlas;
mod built_in;
mod effects;
#[cfg(feature = "egui")]
pub mod egui;
#[cfg(feature = "engine")]
pub mod engine;
mod font;
#[cfg(feature = "engine")]
#[cfg_attr(not(feature = "wgpu"), allow(dead_code, reason = "only the renderer keeps labels"))]
mod frame;
mod geometry;
#[cfg(feature = "headless")]
mod headless;
mod image;
mod layout;
pub mod limits;
mod lock;
mod markup;
#[cfg(feature = "materials")]
pub mod material;
mod mesh;
mod motions;
mod recent;
#[cfg(feature = "wgpu")]
mod render;
mod scan;
#[cfg(feature = "solid")]
pub mod solid;
mod spelling;
mod text;
#[cfg(feature = "wgpu")]
mod world;

pub use effects::{
    Coat, Extrude, ExtrudeModifier, Glow, GlowModifier, InnerShadow, InnerShadowModifier, Outline,
    OutlineAlign, OutlineModifier, Preset, Shadow, ShadowModifier,
};
pub use font::{Font, FontError, FontSet, GlyphId, GlyphSlot, GlyphSource};
#[cfg(feature = "wgpu")]
pub use frame::LabelId;
#[cfg(feature = "engine")]
pub use frame::{Label, Prewarmed, RenderError};
pub use geometry::{Rect, Transform};
#[cfg(feature = "headless")]
pub use headless::{Headless, HeadlessError, Picture};
pub use image::{Image, ImageError};
pub use layout::{
    Affinity, Align, Anchor, ContentWidths, Cursor, Glyph, GlyphRuns, InlineBox, Layout,
    LayoutContext, LayoutError, LayoutOptions, Line, PositionedGlyph,
};
/// The version of lyon whose paths [`AlongPath`] takes.
pub use lyon;
pub use markup::{MarkupAssets, MarkupError, MarkupErrorKind, escape_markup};
pub use mesh::{
    EffectModifier, EffectPass, Filter, GlyphContext, Join, Layer, LayerStyle, Mesh, MeshError,
    MeshGenerator, ModifierId, Quad, QuadSink, Rank, Request, Shape, ShapeHandle, ShapeId, Sweep,
    SweepShading, Vertex, quad_ops,
};
pub use motions::{AlongPath, InvalidPath, Shake, Typewriter, Wave};
#[cfg(feature = "wgpu")]
pub use render::{Batch, Renderer, StaleLabel, Statistics, Target};
pub use text::{
    Blend, Cluster, Color, Decoration, Direction, Effect, GradientProvider, Inline, Length,
    Mapping, Motion, Paint, ParseColorError, ParseLengthError, Pattern, Pose, Stops, Style, Text,
};

/// Flat and solid text in a host's 3D renderer: depth, light and shadows.
#[cfg(feature = "wgpu")]
pub mod scene {
    pub use crate::render::{Scene, SceneTarget};
    pub use crate::world::{
        Body, Camera, CameraKind, DepthOrder, Facing, FrameNeeds, FramePlan, Light, Phase,
        RenderPath, SceneView, WorldLabel,
    };
}

/// Compiles and runs the manual's snippets.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/3d.md")]
#[doc = include_str!("../docs/effect-files.md")]
#[doc = include_str!("../docs/effects.md")]
#[doc = include_str!("../docs/fonts.md")]
#[doc = include_str!("../docs/getting-started.md")]
#[doc = include_str!("../docs/limits.md")]
#[doc = include_str!("../docs/markup.md")]
#[doc = include_str!("../docs/modifiers.md")]
#[doc = include_str!("../docs/motion.md")]
#[doc = include_str!("../docs/rendering.md")]
#[doc = include_str!("../docs/text.md")]
struct Manual;

#[cfg(all(doctest, feature = "egui"))]
#[doc = include_str!("../docs/integration.md")]
struct Integration;
