use glam::{Mat4, Vec3, Vec4Swizzles};

use super::camera::Lens;
use crate::frame::survey::Surveys;
use crate::mesh::Mesh;
use crate::solid::{Assignment, AssignmentError, Component, Components, Solid, Surface};
use crate::text::Color;

/// The text of a [`WorldLabel`].
#[derive(Clone, Copy, Debug)]
pub enum Body<'a> {
    /// A plane, with all its effects. It shows from both sides.
    Flat(&'a Mesh),
    /// Real geometry.
    Solid(&'a Solid),
}

impl<'a> From<&'a Mesh> for Body<'a> {
    fn from(mesh: &'a Mesh) -> Self {
        Self::Flat(mesh)
    }
}

impl<'a> From<&'a Solid> for Body<'a> {
    fn from(solid: &'a Solid) -> Self {
        Self::Solid(solid)
    }
}

/// Whether a label turns to the camera. A billboard takes only the position and the scale of its transform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Facing {
    /// It lies as its transform says.
    #[default]
    Fixed,
    /// It is parallel to the screen.
    Camera,
    /// It turns only about its transform's y axis.
    Upright,
    /// It is parallel to the screen, and at any distance a pixel of its layout covers as many of the screen
    /// as its transform's scale.
    Screen,
}

/// Text in a 3D scene.
///
/// Its own space has the anchor at the origin, x right, y up and z towards the reader, with one unit for each
/// pixel of the layout.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WorldLabel<'a> {
    /// What to draw.
    pub body: Body<'a>,
    /// From its own space to the world, as a list of columns.
    pub transform: [[f32; 4]; 4],
    /// A point of the layout, as from [`Layout::anchor`](crate::Layout::anchor). Default: its origin.
    pub anchor: [f32; 2],
    /// Default: [`Facing::Fixed`].
    pub facing: Facing,
    /// Default: [`Surface::DEFAULT`].
    pub surface: &'a Surface,
    /// From 0 to 1. The label fades as one picture, and below 1 it writes no depth in a prepass. Default: 1.
    pub opacity: f32,
    /// Whether it offers normals and tangents to its shader. Default: `true` for a solid only.
    pub is_lit: bool,
    /// Whether it is part of [`Phase::ShadowCaster`](super::Phase::ShadowCaster). Default: `true`.
    pub casts_shadow: bool,
    /// Whether it shows through all that is in front of it. Default: `false`.
    pub is_on_top: bool,
}

impl<'a> WorldLabel<'a> {
    /// A label of a [`Mesh`] or a [`Solid`].
    pub fn new(body: impl Into<Body<'a>>, transform: [[f32; 4]; 4]) -> Self {
        static PLAIN: Surface = Surface::DEFAULT;
        let body = body.into();
        let is_lit = matches!(body, Body::Solid(_));
        Self {
            body,
            transform,
            anchor: [0.0; 2],
            facing: Facing::Fixed,
            surface: &PLAIN,
            opacity: 1.0,
            is_lit,
            casts_shadow: true,
            is_on_top: false,
        }
    }

    /// Sets [`anchor`](Self::anchor).
    #[must_use]
    pub fn with_anchor(self, anchor: [f32; 2]) -> Self {
        Self { anchor, ..self }
    }

    /// Sets [`facing`](Self::facing).
    #[must_use]
    pub fn with_facing(self, facing: Facing) -> Self {
        Self { facing, ..self }
    }

    /// Sets [`surface`](Self::surface).
    #[must_use]
    pub fn with_surface(self, surface: &'a Surface) -> Self {
        Self { surface, ..self }
    }

    /// Sets [`opacity`](Self::opacity).
    #[must_use]
    pub fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Sets [`is_lit`](Self::is_lit).
    #[must_use]
    pub fn with_lighting(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
    }

    /// Sets [`casts_shadow`](Self::casts_shadow).
    #[must_use]
    pub fn with_casts_shadow(self, casts_shadow: bool) -> Self {
        Self { casts_shadow, ..self }
    }

    /// Sets [`is_on_top`](Self::is_on_top).
    #[must_use]
    pub fn with_on_top(self, is_on_top: bool) -> Self {
        Self { is_on_top, ..self }
    }

    /// The shader that draws it, and why.
    pub fn assignment(&self) -> Result<Assignment, AssignmentError> {
        self.assign(&mut Surveys::default())
    }

    pub(super) fn assign(&self, surveys: &mut Surveys) -> Result<Assignment, AssignmentError> {
        let components = match self.body {
            Body::Solid(solid) => solid.components(),
            Body::Flat(mesh) => {
                let is_white = |layer| surveys.color(mesh, layer) == Some(Color::WHITE);
                Components::of(&[Component::Uv])
                    .with(Component::VertexColor, !(0..mesh.layers().len()).all(is_white))
            }
        };
        self.surface.assign(
            components.with(Component::Normal, self.is_lit).with(Component::Tangent, self.is_lit),
        )
    }

    pub(super) fn is_valid(&self) -> bool {
        self.transform
            .as_flattened()
            .iter()
            .chain(&self.anchor)
            .chain([&self.opacity])
            .all(|number| number.is_finite())
    }

    /// From the layout's pixels with y up, as a solid has them, to the world.
    pub(super) fn to_world(self, camera: &Lens) -> Mat4 {
        let own = Mat4::from_cols_array_2d(&self.transform);
        let mut scale =
            Vec3::from([own.x_axis, own.y_axis, own.z_axis].map(|axis| axis.xyz().length()));
        let [right, up, front] = camera.axes;
        let axes = match self.facing {
            Facing::Fixed => None,
            Facing::Camera => Some([right, up, front]),
            Facing::Upright => {
                let up = own.y_axis.xyz().normalize_or(up);
                let right = right.reject_from_normalized(up).normalize_or(right);
                Some([right, up, right.cross(up) * right.cross(up).dot(front).signum()])
            }
            Facing::Screen => {
                let (step, distance) =
                    (camera.to_clip * up.extend(0.0), (camera.to_clip * own.w_axis).w);
                scale *= distance.max(0.0) / (step.y.abs() * camera.half_size[1]);
                Some([right, up, front])
            }
        };
        let placed = axes.map_or(own, |[x, y, z]| {
            Mat4::from_cols(x.extend(0.0), y.extend(0.0), z.extend(0.0), own.w_axis)
                * Mat4::from_scale(scale)
        });
        placed * Mat4::from_translation(Vec3::new(-self.anchor[0], self.anchor[1], 0.0))
    }
}
