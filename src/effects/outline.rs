use super::Coat;
use super::coat::coated_effect;
use super::lengths::Lengths;
use super::stamps::{Stamp, Stamped, Stamps, flush_with_holes, stamp_modifier};
use crate::mesh::{GlyphContext, Join, MeshError, QuadSink, Rank, Request, Shape};
use crate::text::{Color, Length, Paint};

/// How far a centred outline's inner half reaches over its outer half. Two antialiased edges that
/// only met would let the face show between them.
const SEAM_PX: f32 = 1.0;

/// Which side of the glyphs' edge an [`Outline`] lies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OutlineAlign {
    /// Outside, behind the faces.
    #[default]
    Outside,
    /// Half on each side.
    Center,
    /// Inside, in front of the faces.
    Inside,
}

/// A band along the glyphs' edge. Add it with [`Style::with_effect`](crate::Style::with_effect).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// Measured from the glyphs' edge, also when outlines stack. Default: 0.1 em.
    pub width: Length,
    /// The width of the fade across its outer edge, half on either side. Default: 0.
    pub softness: Length,
    /// Default: [`OutlineAlign::Outside`].
    pub align: OutlineAlign,
    /// Default: [`Join::Round`].
    pub join: Join,
    /// Default: black.
    pub coat: Coat,
}

impl Outline {
    /// A black outline of 0.1 em.
    pub const DEFAULT: Self = Self {
        width: Length::Em(0.1),
        softness: Length::ZERO,
        align: OutlineAlign::Outside,
        join: Join::Round,
        coat: Coat::solid(Color::BLACK),
    };

    /// A sharp outline outside the glyphs.
    pub fn new(width: Length, paint: impl Into<Paint>) -> Self {
        Self { width, ..Self::DEFAULT }.with_paint(paint)
    }

    /// Sets [`softness`](Self::softness).
    #[must_use]
    pub fn with_softness(self, softness: Length) -> Self {
        Self { softness, ..self }
    }

    /// Sets [`align`](Self::align).
    #[must_use]
    pub fn with_align(self, align: OutlineAlign) -> Self {
        Self { align, ..self }
    }

    /// Sets [`join`](Self::join).
    #[must_use]
    pub fn with_join(self, join: Join) -> Self {
        Self { join, ..self }
    }

    /// How many pixels lie outside the glyphs, and how many inside.
    fn sides(&self, glyph: &GlyphContext) -> Result<[f32; 2], MeshError> {
        let width = Lengths::of("outline", glyph).distance("width", self.width)?;
        Ok(match self.align {
            OutlineAlign::Outside => [width, 0.0],
            OutlineAlign::Center => [width / 2.0; 2],
            OutlineAlign::Inside => [0.0, width],
        })
    }

    pub(super) fn outer_shape(&self, glyph: &GlyphContext) -> Result<Shape, MeshError> {
        Ok(Shape::grown(self.sides(glyph)?[0] / glyph.size()).with_join(self.join))
    }
}

coated_effect!(Outline);

impl Stamped for Outline {
    fn coat(&self) -> &Coat {
        &self.coat
    }

    fn stamps(&self, glyph: &mut GlyphContext) -> Result<Stamps, MeshError> {
        let ([outside, inside], size) = (self.sides(glyph)?, glyph.size());
        let softness = Lengths::of("outline", glyph).distance("softness", self.softness)? / size;
        let (outer, layer) =
            (self.outer_shape(glyph)?.with_softness(softness), self.coat.layer("outline"));
        // A band of no width would only darken the face's antialiased edge.
        let has_outside = outside > 0.0 || (softness > 0.0 && inside == 0.0);
        let behind =
            has_outside.then(|| Stamp::new(glyph, outer, &self.coat, layer.with_knockout(true)));
        let in_front = (inside > 0.0).then(|| {
            // Shrinking the merged layer leaves no line across a join, but can only round corners.
            let hole = if self.join == Join::Round && !glyph.style().is_pixelated {
                Stamp::hole(glyph, Shape::GLYPH, layer.with_shrink(inside))
            } else {
                Stamp::hole(glyph, Shape::grown(-inside / size).with_join(self.join), layer)
            };
            let seam = if self.coat.is_opaque() { SEAM_PX.min(outside / 2.0) } else { 0.0 };
            [hole, Stamp::new(glyph, Shape::grown(seam / size), &self.coat, layer)]
        });
        Ok(Stamps { behind, in_front })
    }
}

stamp_modifier!(
    OutlineModifier,
    Outline,
    Rank::OUTLINE,
    fn on_flush(&mut self, requests: &[Request], sink: &mut QuadSink) {
        flush_with_holes(self, requests, sink);
    }
);
