use crate::geometry::Transform;
use crate::mesh::Mesh;

/// A mesh, and where it goes on the target. Any number of labels can share one mesh.
///
/// The mesh is transformed about its anchor, which then lands at the position.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Label<'a> {
    /// What to draw.
    pub mesh: &'a Mesh,
    /// A point of the layout, as from [`Layout::anchor`](crate::Layout::anchor). Default: its
    /// origin, at the left of the first baseline.
    pub anchor: [f32; 2],
    /// Default: [`Transform::IDENTITY`].
    pub transform: Transform,
    /// In the target's pixels, from its top-left corner. Default: that corner.
    pub position: [f32; 2],
    /// From 0 to 1. The label fades as one picture, so no layer shows through another. Default: 1.
    pub opacity: f32,
}

impl<'a> Label<'a> {
    /// A label whose first baseline starts at the target's top-left corner.
    pub const fn new(mesh: &'a Mesh) -> Self {
        Self {
            mesh,
            anchor: [0.0; 2],
            transform: Transform::IDENTITY,
            position: [0.0; 2],
            opacity: 1.0,
        }
    }

    /// Sets [`position`](Self::position).
    #[must_use]
    pub const fn at(self, x: f32, y: f32) -> Self {
        Self { position: [x, y], ..self }
    }

    /// Sets [`anchor`](Self::anchor).
    #[must_use]
    pub const fn with_anchor(self, anchor: [f32; 2]) -> Self {
        Self { anchor, ..self }
    }

    /// Sets [`transform`](Self::transform).
    #[must_use]
    pub const fn with_transform(self, transform: Transform) -> Self {
        Self { transform, ..self }
    }

    /// Sets [`opacity`](Self::opacity).
    #[must_use]
    pub const fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// The whole map from the layout's pixels to the target's.
    pub fn to_target(&self) -> Transform {
        let ([left, top], [x, y]) = (self.anchor, self.position);
        Transform::translate(-left, -top).then(self.transform).then(Transform::translate(x, y))
    }
}
