use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::{Component, Components};
use crate::text::Color;

/// One corner of a [`Solid`]: 52 bytes with no padding.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SolidVertex {
    /// In the layout's pixels, but with y up. The back cap is at z = 0, and the front one at the depth.
    pub position: [f32; 3],
    /// Of unit length, pointing outwards.
    pub normal: [f32; 3],
    /// The unit direction in which u grows, and then 1, as glTF has it.
    pub tangent: [f32; 4],
    /// In em of the first glyph, v down: across the caps, and around and along the walls.
    pub uv: [f32; 2],
    /// The paint of the glyph's face there.
    pub color: Color,
}

/// Text as closed triangle surfaces, counter-clockwise from outside. It does not depend on a device, and
/// clones are cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid(pub(crate) Arc<Triangles>);

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Triangles {
    pub vertices: Vec<SolidVertex>,
    pub indices: Vec<u32>,
    pub bounds: Option<[[f32; 3]; 2]>,
    pub has_colors: bool,
    pub is_translucent: bool,
    pub narrowest_bevel: f32,
}

impl Solid {
    /// Walls that meet at a crease have vertices of their own, in the same place.
    pub fn vertices(&self) -> &[SolidVertex] {
        &self.0.vertices
    }

    /// Three for each triangle.
    pub fn indices(&self) -> &[u32] {
        &self.0.indices
    }

    /// The least and the greatest coordinates, or `None` if the text has no ink.
    pub fn bounds(&self) -> Option<[[f32; 3]; 2]> {
        self.0.bounds
    }

    /// The least bevel that any glyph got. It is below the one asked for if that had to be clamped.
    pub fn narrowest_bevel(&self) -> f32 {
        self.0.narrowest_bevel
    }

    /// What it offers to a shader. It has vertex colours unless all of it is opaque white.
    pub fn components(&self) -> Components {
        Components::of(&[Component::Uv, Component::Normal, Component::Tangent])
            .with(Component::VertexColor, self.0.has_colors)
    }
}
