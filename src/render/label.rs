use crate::geometry::Transform;
use crate::mesh::Mesh;

/// A mesh, and where it goes on the target. Any number of labels can share one mesh.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Label<'a> {
    /// What to draw.
    pub mesh: &'a Mesh,
    /// From the layout's pixels to the target's, whose origin is its top-left corner.
    /// Default: [`Transform::IDENTITY`].
    pub transform: Transform,
}

impl<'a> Label<'a> {
    /// A label whose first baseline starts at the target's top-left corner.
    pub const fn new(mesh: &'a Mesh) -> Self {
        Self { mesh, transform: Transform::IDENTITY }
    }

    /// Puts the start of the first baseline at this pixel, and keeps any scale and rotation.
    #[must_use]
    pub const fn at(mut self, x: f32, y: f32) -> Self {
        self.transform.translation = [x, y];
        self
    }

    /// Sets [`transform`](Self::transform).
    #[must_use]
    pub const fn with_transform(self, transform: Transform) -> Self {
        Self { transform, ..self }
    }
}
