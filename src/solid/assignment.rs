//! Picks the first shader of an ordered table that has all it needs.

use std::fmt;

use Component::*;

/// Something that a shader can need from a mesh or from its [`Surface`](super::Surface).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Component {
    /// The text's own paints.
    VertexColor,
    /// Texture coordinates.
    Uv,
    /// [`Surface::diffuse`](super::Surface::diffuse).
    DiffuseTexture,
    /// [`Surface::bump`](super::Surface::bump).
    BumpTexture,
    /// Normals, without which text takes no light.
    Normal,
    /// Tangents.
    Tangent,
    /// [`Surface::color`](super::Surface::color), which every surface has.
    MaterialColor,
}

const COMPONENT_NAMES: [(Component, &str); 7] = [
    (VertexColor, "vertex colour"),
    (Uv, "UV"),
    (DiffuseTexture, "diffuse texture"),
    (BumpTexture, "bump texture"),
    (Normal, "normal"),
    (Tangent, "tangent"),
    (MaterialColor, "material colour"),
];

/// A set of [`Component`]s.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Components(u8);

impl Components {
    /// The set of these.
    pub fn of(components: &[Component]) -> Self {
        components.iter().fold(Self(0), |all, &component| all.with(component, true))
    }

    /// This set, with or without `component`.
    #[must_use]
    pub const fn with(self, component: Component, is_present: bool) -> Self {
        Self(self.0 & !(1 << component as u8) | (is_present as u8) << component as u8)
    }

    /// Whether `component` is in it.
    pub const fn has(self, component: Component) -> bool {
        self.0 & 1 << component as u8 != 0
    }

    /// `shaders/lighting.wgsl` has the same numbers.
    #[cfg(feature = "wgpu")]
    pub(crate) fn bits(self) -> u8 {
        self.0
    }

    fn lacking(self, needed: Self) -> Self {
        Self(needed.0 & !self.0)
    }
}

impl fmt::Display for Components {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let present = COMPONENT_NAMES.iter().filter(|(component, _)| self.has(*component));
        formatter.write_str(&present.map(|(_, name)| *name).collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Debug for Components {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{{{self}}}")
    }
}

/// The shaders for text in a scene, in the order that they are tried. One parses from its name, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BuiltInShader {
    /// Lit and bump-mapped, with a diffuse texture and vertex colours.
    VcDiffuseBumpUv1,
    /// Lit and bump-mapped, with a diffuse texture.
    DiffuseBumpUv1,
    /// A diffuse texture and vertex colours, lit if there are normals.
    VcDiffuseUv1,
    /// A diffuse texture, lit if there are normals.
    DiffuseUv1,
    /// Lit, with vertex colours.
    VcMatDiffuse,
    /// Lit, in the surface's colour.
    MatDiffuse,
    /// Unlit, with vertex colours.
    VcMatDiffuseUnlit,
    /// Unlit, in the surface's colour.
    MatDiffuseUnlit,
}

const TABLE: [(BuiltInShader, &str, &[Component]); 8] = {
    use BuiltInShader::*;
    [
        (
            VcDiffuseBumpUv1,
            "VcDiffuseBumpUV1",
            &[VertexColor, Uv, DiffuseTexture, BumpTexture, Normal, Tangent],
        ),
        (DiffuseBumpUv1, "DiffuseBumpUV1", &[Uv, DiffuseTexture, BumpTexture, Normal, Tangent]),
        (VcDiffuseUv1, "VcDiffuseUV1", &[VertexColor, Uv, DiffuseTexture]),
        (DiffuseUv1, "DiffuseUV1", &[Uv, DiffuseTexture]),
        (VcMatDiffuse, "VcMatDiffuse", &[VertexColor, Normal, MaterialColor]),
        (MatDiffuse, "MatDiffuse", &[Normal, MaterialColor]),
        (VcMatDiffuseUnlit, "VcMatDiffuseUnlit", &[VertexColor, MaterialColor]),
        (MatDiffuseUnlit, "MatDiffuseUnlit", &[MaterialColor]),
    ]
};

impl BuiltInShader {
    /// All of them, in the order that they are tried.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|&(shader, ..)| shader)
    }

    /// Such as `DiffuseUV1`.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// What it cannot draw without.
    pub fn needs(self) -> Components {
        Components::of(TABLE[self as usize].2)
    }
}

impl std::str::FromStr for BuiltInShader {
    type Err = AssignmentError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::all().find(|shader| shader.name().eq_ignore_ascii_case(name.trim())).ok_or_else(
            || {
                let nearest = crate::spelling::nearest(name, Self::all().map(Self::name));
                AssignmentError::UnknownShader {
                    name: name.to_owned(),
                    nearest: nearest.unwrap_or_default(),
                }
            },
        )
    }
}

/// A choice of shader. It displays as the reason for that choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assignment {
    /// The one that draws the text.
    pub shader: BuiltInShader,
    /// What the mesh and the surface have.
    pub present: Components,
    /// Whether the surface named it.
    pub is_override: bool,
}

impl Assignment {
    pub(super) fn new(
        present: Components,
        named: Option<BuiltInShader>,
    ) -> Result<Self, AssignmentError> {
        let missing = |shader: BuiltInShader| present.lacking(shader.needs());
        let first = || BuiltInShader::all().find(|&shader| missing(shader).0 == 0);
        let shader = named.or_else(first).unwrap_or(BuiltInShader::MatDiffuseUnlit);
        match missing(shader) {
            Components(0) => Ok(Self { shader, present, is_override: named.is_some() }),
            missing => Err(AssignmentError::MissingComponents { shader, missing }),
        }
    }

    /// The components that the shader reads. It takes light if they include normals.
    pub fn used(&self) -> Components {
        let needs = self.shader.needs();
        needs.with(
            Normal,
            needs.has(Normal) || (needs.has(DiffuseTexture) && self.present.has(Normal)),
        )
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, needs) = (self.shader.name(), self.shader.needs());
        if self.is_override {
            return write!(formatter, "{name}, because the surface names it");
        }
        write!(formatter, "{name}, the first to have all it needs ({needs})")?;
        BuiltInShader::all().take(self.shader as usize).try_for_each(|earlier| {
            write!(
                formatter,
                "; {} lacks {}",
                earlier.name(),
                self.present.lacking(earlier.needs())
            )
        })
    }
}

/// Why text could not be given a shader.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AssignmentError {
    /// No shader has this name.
    #[error("unknown shader '{name}'; the nearest is '{nearest}'")]
    UnknownShader {
        /// The name as written.
        name: String,
        /// The most similar one.
        nearest: &'static str,
    },
    /// The surface names a shader that needs more than there is.
    #[error("the shader {} needs what the text and its surface lack: {missing}", shader.name())]
    MissingComponents {
        /// The shader that was named.
        shader: BuiltInShader,
        /// What it needs and cannot have.
        missing: Components,
    },
    /// The surface's tile is NaN or out of range.
    #[error("a surface's tile must be from 0.000001 to 1,000,000 em")]
    InvalidTile,
    /// The surface's shininess is NaN or out of range.
    #[error("a surface's shininess must be from 1 to 1,000,000")]
    InvalidShininess,
}
