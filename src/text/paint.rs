//! What a face or an effect is filled with.

use std::fmt::Debug;
use std::sync::Arc;

use super::{Color, Length};
use crate::geometry::{Rect, Transform};
use crate::image::Image;

/// How a layer's colour meets what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// It covers it.
    #[default]
    Normal,
    /// It adds light.
    Additive,
}

/// The box that a [`Pattern`] is stretched over. Each is the box around ink, without effects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mapping {
    /// Each glyph.
    Glyph,
    /// Each line.
    Line,
    /// Each unbroken stretch of text that has this paint or a clone of it.
    #[default]
    Span,
    /// The whole text.
    Block,
}

/// Colours each vertex of a quad; the GPU blends between them. Closures are providers too.
pub trait GradientProvider: Send + Sync {
    /// The colour at `point`, which runs from `[0, 0]` at the top left of the [`Mapping`]'s box to
    /// `[1, 1]` at its bottom right, in the glyph that starts at byte `cluster`.
    fn color_at(&self, point: [f32; 2], cluster: usize) -> Color;
}

impl<F: Fn([f32; 2], usize) -> Color + Send + Sync> GradientProvider for F {
    fn color_at(&self, point: [f32; 2], cluster: usize) -> Color {
        self(point, cluster)
    }
}

impl Debug for dyn GradientProvider {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("GradientProvider")
    }
}

impl PartialEq for dyn GradientProvider {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::addr_eq(self, other)
    }
}

/// Colours at offsets along a gradient, in order. They blend premultiplied in sRGB, as in CSS.
#[derive(Clone, Debug, PartialEq)]
pub struct Stops(Vec<(f32, Color)>);

impl Stops {
    /// As in CSS, an offset below an earlier one, or NaN, counts as that one. No stops is clear.
    pub fn new(stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        let mut least = -1e6;
        let mut stops: Vec<_> = (stops.into_iter())
            .map(|(offset, color)| {
                least = offset.max(least).min(1e6);
                (least, color)
            })
            .collect();
        stops.extend(stops.is_empty().then_some((0.0, Color::TRANSPARENT)));
        Self(stops)
    }

    /// Each offset and its colour. Never empty.
    pub fn as_slice(&self) -> &[(f32, Color)] {
        &self.0
    }
}

/// Colours at even distances from 0 to 1.
impl<const N: usize> From<[Color; N]> for Stops {
    fn from(colors: [Color; N]) -> Self {
        Self::new((0..N).map(|index| index as f32 / (N.max(2) - 1) as f32).zip(colors))
    }
}

/// A paint that varies over a box. Angles are radians, clockwise from straight up, as in CSS.
#[derive(Debug, PartialEq)]
pub enum Pattern {
    /// A gradient that runs towards this angle, from corner to corner of the box.
    Linear(f32, Stops),
    /// A gradient from the middle of the box out to the ellipse through its corners.
    Radial(Stops),
    /// A gradient that turns about the middle of the box, from this angle.
    Angular(f32, Stops),
    /// An image: stretched over the box, or repeated at this height from its top-left corner.
    Texture(Image, Option<Length>),
    /// A colour for each vertex.
    PerVertex(Box<dyn GradientProvider>),
}

impl Pattern {
    /// Whether it is known that nothing can show through it.
    pub fn is_opaque(&self) -> bool {
        match self {
            Self::Linear(_, stops) | Self::Radial(stops) | Self::Angular(_, stops) => {
                stops.0.iter().all(|(_, color)| color.a == 255)
            }
            Self::Texture(image, _) => image.is_opaque(),
            Self::PerVertex(_) => false,
        }
    }

    /// Its colour at a point of its own space. A [`PerVertex`](Self::PerVertex) is in the vertices already.
    #[cfg(feature = "solid")]
    pub(crate) fn color_at(&self, [x, y]: [f32; 2]) -> Color {
        let (offset, Stops(stops)) = match self {
            Self::Linear(_, stops) => (x, stops),
            Self::Radial(stops) => (x.hypot(y), stops),
            Self::Angular(_, stops) => {
                ((y.atan2(x) / std::f32::consts::TAU).rem_euclid(1.0), stops)
            }
            Self::Texture(image, None) => return bytemuck::cast(image.pixel_at([x, y])),
            Self::Texture(image, Some(_)) => {
                return bytemuck::cast(image.pixel_at([x, y].map(|at| at.rem_euclid(1.0))));
            }
            Self::PerVertex(_) => return Color::WHITE,
        };
        let passed = stops.partition_point(|&(at, _)| at <= offset);
        let ((start, before), (end, after)) =
            (stops[passed.saturating_sub(1)], stops[passed.min(stops.len() - 1)]);
        before.mix(after, (offset - start) / (end - start).max(1e-9))
    }

    /// From the layout's pixels to the pattern's own space, for text of this size.
    pub(crate) fn space(&self, bounds: Rect, size: f32) -> Transform {
        let (width, height) = (bounds.width().max(1e-6), bounds.height().max(1e-6));
        let stretch = |x: f32, y: f32| Transform::stretch_axes(1.0 / x, 1.0 / y);
        let from_corner = Transform::translate(-bounds.min[0], -bounds.min[1]);
        let from_middle = from_corner.then(Transform::translate(-width / 2.0, -height / 2.0));
        let turned =
            |angle: f32| from_middle.then(Transform::rotate(std::f32::consts::FRAC_PI_2 - angle));
        match self {
            Self::Linear(angle, _) => {
                let length = (width * angle.sin()).abs() + (height * angle.cos()).abs();
                turned(*angle)
                    .then(Transform::scale(1.0 / length))
                    .then(Transform::translate(0.5, 0.0))
            }
            Self::Radial(_) => from_middle.then(stretch(width / 2f32.sqrt(), height / 2f32.sqrt())),
            Self::Angular(angle, _) => turned(*angle),
            Self::Texture(image, Some(tile)) => {
                from_corner.then(stretch(tile.to_px(size) * image.aspect(), tile.to_px(size)))
            }
            Self::Texture(_, None) | Self::PerVertex(_) => from_corner.then(stretch(width, height)),
        }
    }
}

/// A colour, a gradient or a texture. Cheap to clone.
///
/// ```
/// use glyphfx::{Color, Mapping, Paint, Pattern};
///
/// let downwards = Pattern::Linear(180f32.to_radians(), [Color::WHITE, Color::rgb(255, 160, 0)].into());
/// let gold = Paint::new(downwards, Mapping::Line);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Paint {
    /// One colour.
    Solid(Color),
    /// A pattern over a box.
    Pattern(Arc<Pattern>, Mapping),
}

impl Paint {
    /// `pattern`, stretched over the box that `mapping` names.
    pub fn new(pattern: Pattern, mapping: Mapping) -> Self {
        Self::Pattern(Arc::new(pattern), mapping)
    }

    /// The colour for a quad's vertices, which multiplies any pattern: white unless it is solid.
    pub fn tint(&self) -> Color {
        match self {
            Self::Solid(color) => *color,
            Self::Pattern(..) => Color::WHITE,
        }
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

impl From<Pattern> for Paint {
    fn from(pattern: Pattern) -> Self {
        Self::new(pattern, Mapping::default())
    }
}
