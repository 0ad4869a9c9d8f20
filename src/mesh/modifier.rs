//! The contract between the mesh generator and an effect.

use std::any::Any;
use std::ops::Range;

use super::{GlyphContext, LayerStyle, Quad, QuadSink};

/// Which side of the faces a duplicate lands on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EffectPass {
    /// Behind every face.
    #[default]
    PreFace,
    /// In front of every face.
    PostFace,
}

/// Orders modifiers within a pass: a lower rank lies farther back, and equal ranks keep the order
/// in which they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(pub i32);

impl Rank {
    /// The rank of [`ShadowModifier`](crate::ShadowModifier).
    pub const SHADOW: Self = Self(100);
    /// The rank of [`GlowModifier`](crate::GlowModifier).
    pub const GLOW: Self = Self(200);
    /// The rank of [`ExtrudeModifier`](crate::ExtrudeModifier).
    pub const EXTRUDE: Self = Self(300);
    /// The rank of [`InnerShadowModifier`](crate::InnerShadowModifier).
    pub const INNER_SHADOW: Self = Self(350);
    /// The rank of [`OutlineModifier`](crate::OutlineModifier).
    pub const OUTLINE: Self = Self(400);
    /// The rank of a modifier that states none: in front of the built-in ones.
    pub const DEFAULT: Self = Self(1000);
}

/// Queued duplicates of neighbouring faces that share a payload and a pass.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The faces to duplicate, one quad each.
    pub sources: Range<u32>,
    /// The integer given to [`EffectModifier::enqueue_duplicate`].
    pub payload: u32,
    /// The pass that was current at that call.
    pub pass: EffectPass,
}

/// Appends duplicates of glyph quads behind or in front of the faces.
///
/// Each mesh is one cycle:
///
/// 1. [`reset`](Self::reset) clears what the modifier kept from the last cycle.
/// 2. The generator writes a glyph's face, then calls [`on_glyph_effect`](Self::on_glyph_effect),
///    which may call [`enqueue_duplicate`](Self::enqueue_duplicate).
/// 3. After the last glyph, [`on_flush`](Self::on_flush) turns the queue into quads, and
///    [`on_emit_quad`](Self::on_emit_quad) fills in each one.
///
/// Modifiers flush one after another, so in each pass one modifier's quads are contiguous. The
/// trait knows nothing of colour, width or offset; [`quad_ops`](super::quad_ops) has the common
/// writes.
///
/// ```
/// use glyphfx::{Color, EffectModifier, GlyphContext, MeshGenerator, Quad, quad_ops};
///
/// struct Echo;
///
/// impl EffectModifier for Echo {
///     fn on_glyph_effect(&mut self, glyph: &mut GlyphContext) {
///         self.enqueue_duplicate(glyph, glyph.source(), 0);
///     }
///
///     fn on_emit_quad(&mut self, _source: &Quad, dest: &mut Quad, _payload: u32) {
///         quad_ops::solid(dest, Color::rgb(0, 255, 255));
///         quad_ops::offset(dest, [-3.0, 0.0]);
///     }
/// }
///
/// MeshGenerator::new().add(Echo);
/// ```
pub trait EffectModifier: Any + Send {
    /// Decides whether this glyph gets duplicates. Called once per glyph that has a face, and per
    /// piece of underline or strikethrough. Emoji and images are skipped, unless
    /// [`visits_pictures`](Self::visits_pictures).
    fn on_glyph_effect(&mut self, glyph: &mut GlyphContext);

    /// Queues a duplicate of the face quad `source`, usually [`GlyphContext::source`], in the
    /// current [`GlyphContext::pass`]. The `payload` comes back in
    /// [`on_emit_quad`](Self::on_emit_quad); it is usually an index into the modifier's own table.
    #[inline]
    fn enqueue_duplicate(&self, glyph: &mut GlyphContext, source: u32, payload: u32) {
        glyph.enqueue(source, payload);
    }

    /// Turns this cycle's queue into quads.
    ///
    /// The default goes through it in order. For each duplicate it reserves 4 vertices and 6
    /// indices, copies the source, and calls [`on_emit_quad`](Self::on_emit_quad). An effect of
    /// several layers overrides it to call [`QuadSink::reserve_quad`] layer by layer.
    fn on_flush(&mut self, requests: &[Request], sink: &mut QuadSink) {
        for request in requests {
            sink.open_layer(self.layer_style(request.payload));
            sink.reserve_quads(request.sources.clone(), request.pass, |source, dest| {
                self.on_emit_quad(source, dest, request.payload);
            });
        }
    }

    /// Fills in `dest`, which starts as a copy of the face `source`.
    fn on_emit_quad(&mut self, source: &Quad, dest: &mut Quad, payload: u32);

    /// Clears the modifier's own tables. Called before each cycle; the generator clears the queue.
    fn reset(&mut self) {}

    /// Where the modifier's quads lie among those of other modifiers. Read once, when it is added.
    fn rank(&self) -> Rank {
        Rank::DEFAULT
    }

    /// The layer in which the default flush puts the duplicates with this payload.
    fn layer_style(&self, _payload: u32) -> LayerStyle {
        LayerStyle::named("effect")
    }

    /// Whether emoji and inline images are visited too. A duplicate of one shows its silhouette.
    fn visits_pictures(&self) -> bool {
        false
    }

    /// Called when the modifier is added, and when it is enabled again.
    fn on_enable(&mut self) {}

    /// Called when an enabled modifier is disabled or removed. After removal, it is dropped.
    fn on_disable(&mut self) {}

    /// Visits a run of glyphs. It is compiled per modifier, so a run costs one virtual call.
    #[doc(hidden)]
    fn on_glyph_run(&mut self, glyphs: &mut GlyphContext) {
        glyphs.for_each(|glyph| self.on_glyph_effect(glyph));
    }
}
