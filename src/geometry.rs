//! Rectangles and 2D transforms. Both use x right and y down.

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top-left corner.
    pub min: [f32; 2],
    /// The bottom-right corner.
    pub max: [f32; 2],
}

impl Rect {
    /// The smallest rectangle around `points`, or `None` if there are none.
    pub fn around(points: impl IntoIterator<Item = [f32; 2]>) -> Option<Self> {
        let mut points = points.into_iter();
        let first = points.next()?;
        let (min, max) = points.fold((first, first), |(min, max), [x, y]| {
            ([min[0].min(x), min[1].min(y)], [max[0].max(x), max[1].max(y)])
        });
        Some(Self { min, max })
    }

    /// The extent along x.
    pub fn width(&self) -> f32 {
        self.max[0] - self.min[0]
    }

    /// The extent along y.
    pub fn height(&self) -> f32 {
        self.max[1] - self.min[1]
    }

    pub(crate) fn union(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        Self::around([first, second].into_iter().flatten().flat_map(|rect| [rect.min, rect.max]))
    }

    pub(crate) fn grown(self, by: f32) -> Self {
        Self { min: self.min.map(|at| at - by), max: self.max.map(|at| at + by) }
    }

    /// The corners, clockwise from the top-left one.
    #[inline]
    pub fn corners(&self) -> [[f32; 2]; 4] {
        let (min, max) = (self.min, self.max);
        [min, [max[0], min[1]], max, [min[0], max[1]]]
    }
}

/// An affine map from a label's pixels to the target's pixels.
///
/// ```
/// use glyphfx::Transform;
///
/// let transform = Transform::scale(2.0).then(Transform::translate(10.0, 0.0));
/// assert_eq!(transform.apply([1.0, 1.0]), [12.0, 2.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Where one pixel along x goes.
    pub x_axis: [f32; 2],
    /// Where one pixel along y goes.
    pub y_axis: [f32; 2],
    /// Where the origin goes.
    pub translation: [f32; 2],
}

impl Transform {
    /// Leaves every point where it is.
    pub const IDENTITY: Self = Self::scale(1.0);

    /// Moves by `x` and `y` pixels.
    pub const fn translate(x: f32, y: f32) -> Self {
        Self { translation: [x, y], ..Self::IDENTITY }
    }

    /// Scales about the origin.
    pub const fn scale(factor: f32) -> Self {
        Self::stretch_axes(factor, factor)
    }

    /// Scales each axis about the origin.
    pub const fn stretch_axes(x: f32, y: f32) -> Self {
        Self { x_axis: [x, 0.0], y_axis: [0.0, y], translation: [0.0; 2] }
    }

    /// Turns clockwise about the origin.
    pub fn rotate(radians: f32) -> Self {
        let (sin, cos) = radians.sin_cos();
        Self { x_axis: [cos, sin], y_axis: [-sin, cos], translation: [0.0; 2] }
    }

    /// This transform, followed by `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self {
            x_axis: next.apply_to_vector(self.x_axis),
            y_axis: next.apply_to_vector(self.y_axis),
            translation: next.apply(self.translation),
        }
    }

    /// Where `point` goes.
    pub fn apply(&self, point: [f32; 2]) -> [f32; 2] {
        let [x, y] = self.apply_to_vector(point);
        [x + self.translation[0], y + self.translation[1]]
    }

    pub(crate) fn apply_to_vector(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        [self.x_axis[0] * x + self.y_axis[0] * y, self.x_axis[1] * x + self.y_axis[1] * y]
    }

    /// The box around where `rect` goes.
    pub fn apply_to_rect(&self, rect: Rect) -> Rect {
        Rect::around(rect.corners().map(|corner| self.apply(corner))).unwrap_or(rect)
    }

    /// The transform that undoes this one, as for hit testing a label. `None` if it flattens space.
    pub fn inverse(&self) -> Option<Self> {
        let Self { x_axis: [a, b], y_axis: [c, d], translation: [x, y] } = *self;
        let [x_axis, y_axis, translation] =
            lyon::math::Transform::new(a, b, c, d, x, y).inverse()?.to_arrays();
        Some(Self { x_axis, y_axis, translation }).filter(Self::is_finite)
    }

    /// The least and the greatest length to which it takes a unit vector.
    pub(crate) fn stretch(&self) -> [f32; 2] {
        let ([a, b], [c, d]) = (self.x_axis, self.y_axis);
        let length = |x: f32, y: f32| (f64::from(x).powi(2) + f64::from(y).powi(2)).sqrt() as f32;
        let (turning, mirroring) = (length(a + d, b - c), length(a - d, b + c));
        [(turning - mirroring).abs() / 2.0, (turning + mirroring) / 2.0]
    }

    /// Whether no component is NaN or infinite.
    pub(crate) fn is_finite(&self) -> bool {
        let parts = [self.x_axis, self.y_axis, self.translation];
        parts.as_flattened().iter().all(|part| part.is_finite())
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

#[cfg(feature = "engine")]
impl Rect {
    /// `None` if it has no area.
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let min = [0, 1].map(|axis| self.min[axis].max(other.min[axis]));
        let max = [0, 1].map(|axis| self.max[axis].min(other.max[axis]));
        (min[0] < max[0] && min[1] < max[1]).then_some(Self { min, max })
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.min[axis] && other.max[axis] <= self.max[axis])
    }

    pub(crate) fn rounded_out(self) -> Self {
        Self { min: self.min.map(f32::floor), max: self.max.map(f32::ceil) }
    }
}
