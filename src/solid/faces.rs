//! What a mesh's face quads say about the glyphs to make solid.

use glam::{Mat2, Vec2};
use lyon::math::Box2D;
use lyon::path::{Path, Winding};

use super::SolidError;
use crate::atlas::{Edge, Figure, FigureKey};
use crate::font::GlyphSource;
use crate::mesh::{Mesh, ShapeId};
use crate::text::Color;

/// How exactly a piece has its glyph's size and slant.
const AXIS_BITS: u32 = 13;

/// Tells apart faces that need different pieces: their outline and their axes.
pub(super) type FaceKey = (OutlineKey, [u32; 4]);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum OutlineKey {
    Figure(FigureKey),
    Rule([u32; 4]),
}

enum Outline<'a> {
    Edge(Edge<'a>),
    Rule(Box2D),
}

pub(super) struct Face<'a> {
    mesh: &'a Mesh,
    number: usize,
    outline: Outline<'a>,
    /// From glyph space to pixels with y up.
    pub axes: Mat2,
    pub origin: Vec2,
}

impl<'a> Face<'a> {
    /// The faces that show.
    pub fn all(mesh: &'a Mesh) -> impl Iterator<Item = Self> {
        (0..mesh.face_count()).filter_map(|number| Self::new(mesh, number))
    }

    fn new(mesh: &'a Mesh, number: usize) -> Option<Self> {
        let quad = Some(&mesh.quads()[number]).filter(|quad| quad.has_area())?;
        let corner = quad.vertices[0];
        let outline = match corner.glyph.source() {
            GlyphSource::Rule(index) => {
                let rule = mesh.rules().get(index as usize)?;
                Outline::Rule(Box2D::new(rule.min.into(), rule.max.into()))
            }
            source => Outline::Edge(Edge::of(source, mesh.fonts(), mesh.images())?),
        };
        let axes = Mat2::from_cols_array_2d(&quad.rounded_axes(AXIS_BITS).map(|[x, y]| [x, -y]));
        let origin = Vec2::new(corner.position[0], -corner.position[1])
            - axes * Vec2::from(corner.glyph_position);
        (1e-12..1e18).contains(&axes.determinant().abs()).then_some(Self {
            mesh,
            number,
            outline,
            axes,
            origin,
        })
    }

    /// Pixels to the em.
    pub fn em(&self) -> f32 {
        self.axes.determinant().abs().sqrt()
    }

    pub fn key(&self) -> FaceKey {
        let outline = match self.outline {
            Outline::Edge(edge) => OutlineKey::Figure(Figure { edge, mitre: None }.key()),
            Outline::Rule(Box2D { min, max }) => {
                OutlineKey::Rule([min.x, min.y, max.x, max.y].map(f32::to_bits))
            }
        };
        (outline, self.axes.to_cols_array().map(f32::to_bits))
    }

    pub fn path(&self) -> Result<Path, SolidError> {
        match self.outline {
            Outline::Edge(edge) => Ok(edge.path()?),
            Outline::Rule(rule) => {
                let mut path = Path::builder();
                path.add_rectangle(&rule, Winding::Positive);
                Ok(path.build())
            }
        }
    }

    /// Faces that share it can be one piece.
    pub fn paint(&self) -> (Option<Color>, ShapeId) {
        let corners = &self.mesh.quads()[self.number].vertices;
        let is_even = self.mesh.pattern_of(self.number).is_none()
            && corners.iter().all(|corner| corner.color == corners[0].color);
        (is_even.then_some(corners[0].color), corners[0].shape)
    }

    /// Its paint at a point of the solid.
    pub fn color_at(&self, point: Vec2) -> Color {
        let [a, b, c, d] = self.mesh.quads()[self.number].vertices;
        let at = self.axes.inverse() * (point - self.origin);
        let (near, far) = (Vec2::from(a.glyph_position), Vec2::from(c.glyph_position));
        let share = (at - near) / (far - near);
        let color = a.color.mix(b.color, share.x).mix(d.color.mix(c.color, share.x), share.y);
        self.mesh.pattern_of(self.number).map_or(color, |(pattern, to_pattern)| {
            color.multiply(pattern.color_at(to_pattern.apply(at.into())))
        })
    }
}
