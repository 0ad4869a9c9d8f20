use super::{Assignment, AssignmentError, BuiltInShader, Component, Components};
use crate::image::Image;
use crate::text::Color;

/// What text in a scene is made of. With the text's own [`Components`], it decides the shader.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Multiplies the text's colours and the diffuse texture. Default: white.
    pub color: Color,
    /// Repeats over the text. The renderer ignores its alpha. Default: `None`.
    pub diffuse: Option<Image>,
    /// A normal map in tangent space, with green up as in glTF. Default: `None`.
    pub bump: Option<Image>,
    /// The side of one repeat of the textures, in em. Default: 1.
    pub tile_em: f32,
    /// The colour of highlights. Default: dark grey.
    pub specular: Color,
    /// The Blinn-Phong exponent, at least 1. A higher one gives smaller highlights. Default: 48.
    pub shininess: f32,
    /// Takes the place of the automatic choice, and ignores what it has no use for. Default: `None`.
    pub shader: Option<BuiltInShader>,
}

impl Surface {
    /// White, with no textures.
    pub const DEFAULT: Self = Self {
        color: Color::WHITE,
        diffuse: None,
        bump: None,
        tile_em: 1.0,
        specular: Color::rgb(110, 110, 110),
        shininess: 48.0,
        shader: None,
    };

    /// Sets [`color`](Self::color).
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets [`diffuse`](Self::diffuse).
    #[must_use]
    pub fn with_diffuse(self, image: Image) -> Self {
        Self { diffuse: Some(image), ..self }
    }

    /// Sets [`bump`](Self::bump).
    #[must_use]
    pub fn with_bump(self, image: Image) -> Self {
        Self { bump: Some(image), ..self }
    }

    /// Sets [`tile_em`](Self::tile_em).
    #[must_use]
    pub fn with_tile_em(self, tile_em: f32) -> Self {
        Self { tile_em, ..self }
    }

    /// Sets [`specular`](Self::specular) and [`shininess`](Self::shininess).
    #[must_use]
    pub fn with_highlights(self, specular: Color, shininess: f32) -> Self {
        Self { specular, shininess, ..self }
    }

    /// Sets [`shader`](Self::shader). Parse a name to get one.
    #[must_use]
    pub fn with_shader(self, shader: BuiltInShader) -> Self {
        Self { shader: Some(shader), ..self }
    }

    /// The shader for this surface on a mesh with these components.
    pub fn assign(&self, mesh: Components) -> Result<Assignment, AssignmentError> {
        (1e-6..=1e6).contains(&self.tile_em).then_some(()).ok_or(AssignmentError::InvalidTile)?;
        (1.0..=1e6)
            .contains(&self.shininess)
            .then_some(())
            .ok_or(AssignmentError::InvalidShininess)?;
        let present = mesh
            .with(Component::MaterialColor, true)
            .with(Component::DiffuseTexture, self.diffuse.is_some())
            .with(Component::BumpTexture, self.bump.is_some());
        Assignment::new(present, self.shader)
    }
}

impl Default for Surface {
    fn default() -> Self {
        Self::DEFAULT
    }
}
