use std::borrow::Borrow;

use super::RenderError;
use crate::geometry::{Rect, Transform};
use crate::mesh::Mesh;
use crate::text::Color;

/// A mesh, and where it goes on the target. Any number of labels can share one mesh.
///
/// The mesh is transformed about its anchor, which then lands at the position. `M` is `&Mesh` for a
/// label of one frame, and `Arc<Mesh>` for one that a `Batch` keeps.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Label<M> {
    /// What to draw.
    pub mesh: M,
    /// A point of the layout, as from [`Layout::anchor`](crate::Layout::anchor). Default: its
    /// origin, at the left of the first baseline.
    pub anchor: [f32; 2],
    /// Default: [`Transform::IDENTITY`].
    pub transform: Transform,
    /// In the target's pixels, from its top-left corner. Default: that corner.
    pub position: [f32; 2],
    /// From 0 to 1. The label fades as one picture, so no layer shows through another. Default: 1.
    pub opacity: f32,
    /// Multiplies the colour of every layer. Its alpha multiplies the opacity. Default: white.
    pub tint: Color,
    /// The part of the target outside which nothing is drawn, rounded to whole pixels. Default: `None`.
    pub clip: Option<Rect>,
    /// A higher one lies in front. Among equals, a later label does. Default: 0.
    pub order: i32,
}

impl<M: Borrow<Mesh>> Label<M> {
    /// A label whose first baseline starts at the target's top-left corner.
    pub const fn new(mesh: M) -> Self {
        Self {
            mesh,
            anchor: [0.0; 2],
            transform: Transform::IDENTITY,
            position: [0.0; 2],
            opacity: 1.0,
            tint: Color::WHITE,
            clip: None,
            order: 0,
        }
    }

    /// Sets [`position`](Self::position).
    #[must_use]
    pub fn at(self, x: f32, y: f32) -> Self {
        Self { position: [x, y], ..self }
    }

    /// Sets [`anchor`](Self::anchor).
    #[must_use]
    pub fn with_anchor(self, anchor: [f32; 2]) -> Self {
        Self { anchor, ..self }
    }

    /// Sets [`transform`](Self::transform).
    #[must_use]
    pub fn with_transform(self, transform: Transform) -> Self {
        Self { transform, ..self }
    }

    /// Sets [`opacity`](Self::opacity).
    #[must_use]
    pub fn with_opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Sets [`tint`](Self::tint).
    #[must_use]
    pub fn with_tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Sets [`clip`](Self::clip).
    #[must_use]
    pub fn with_clip(self, clip: Rect) -> Self {
        Self { clip: Some(clip), ..self }
    }

    /// Sets [`order`](Self::order).
    #[must_use]
    pub fn with_order(self, order: i32) -> Self {
        Self { order, ..self }
    }

    /// A box on the target around its faces and effects, for collision tests. It ignores the clip.
    pub fn bounds(&self) -> Option<Rect> {
        self.mesh.borrow().bounds_under(self.to_target())
    }

    pub(crate) fn is_valid(&self) -> bool {
        let is_number = |clip: Rect| !clip.min.into_iter().chain(clip.max).any(f32::is_nan);
        self.to_target().is_finite() && self.opacity.is_finite() && self.clip.is_none_or(is_number)
    }

    /// The same label with a borrowed mesh, as `prepare` takes it.
    pub fn as_ref(&self) -> Label<&Mesh> {
        let Self { anchor, transform, position, opacity, tint, clip, order, .. } = *self;
        Label { mesh: self.mesh.borrow(), anchor, transform, position, opacity, tint, clip, order }
    }

    /// The whole map from the layout's pixels to the target's.
    pub fn to_target(&self) -> Transform {
        let ([left, top], [x, y]) = (self.anchor, self.position);
        Transform::translate(-left, -top).then(self.transform).then(Transform::translate(x, y))
    }
}

impl<M> Label<M> {
    pub(crate) fn map_mesh<N>(self, convert: impl FnOnce(M) -> N) -> Label<N> {
        let Self { mesh, anchor, transform, position, opacity, tint, clip, order } = self;
        Label { mesh: convert(mesh), anchor, transform, position, opacity, tint, clip, order }
    }
}

/// Checks one frame's labels, and puts them in draw order.
pub(crate) fn check_and_sort(labels: &mut [Label<&Mesh>]) -> Result<(), RenderError> {
    if let Some(index) = labels.iter().position(|label| !label.is_valid()) {
        return Err(RenderError::InvalidLabel(index));
    }
    labels.sort_by_key(|label| label.order);
    Ok(())
}

/// Names a label that a `Batch` keeps. It never comes to name another.
#[cfg(feature = "wgpu")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LabelId {
    pub(crate) batch: u64,
    pub(crate) key: slotmap::DefaultKey,
}
