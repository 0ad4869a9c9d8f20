//! The modifier of every effect that is one copy of the glyph behind the faces, one in front, or both.

use super::Coat;
use crate::mesh::{
    EffectModifier, EffectPass, GlyphContext, LayerStyle, MeshError, Quad, QuadSink, Request,
    Shape, ShapeHandle, quad_ops,
};
use crate::text::{Color, Effect};

/// One copy of a span's glyphs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stamp {
    shape: ShapeHandle,
    color: Color,
    pub layer: LayerStyle,
}

impl Stamp {
    pub fn new(glyph: &mut GlyphContext, shape: Shape, coat: &Coat, layer: LayerStyle) -> Self {
        Self { shape: glyph.add_painted_shape(shape, &coat.paint), color: coat.paint.tint(), layer }
    }

    pub fn hole(glyph: &mut GlyphContext, shape: Shape, layer: LayerStyle) -> Self {
        Self { shape: glyph.add_shape(shape), color: Color::WHITE, layer: layer.as_hole() }
    }

    pub fn moved(self, offset: [f32; 2]) -> Self {
        Self { shape: self.shape.with_offset(offset), ..self }
    }

    pub fn tinted(self, color: Color) -> Self {
        Self { color: self.color.multiply(color), ..self }
    }

    #[inline]
    pub fn apply(self, dest: &mut Quad) {
        quad_ops::reshape(dest, self.shape);
        quad_ops::solid(dest, self.color);
    }
}

/// What one effect makes of one span.
#[derive(Default)]
pub(super) struct Stamps {
    pub behind: Option<Stamp>,
    /// A hole, and the copy in front of the faces that it is cut from.
    pub in_front: Option<[Stamp; 2]>,
}

pub(super) trait Stamped: Effect {
    fn coat(&self) -> &Coat;

    fn stamps(&self, glyph: &mut GlyphContext) -> Result<Stamps, MeshError>;
}

/// Payloads index it. The entry before one in front of the faces is its hole.
#[derive(Debug)]
pub(super) struct StampTable {
    pub depth: usize,
    pub stamps: Vec<Stamp>,
}

impl StampTable {
    /// Adds the stamps of this glyph's span, and returns the payload for each pass.
    pub fn add<E: Stamped>(&mut self, glyph: &mut GlyphContext) -> [(EffectPass, Option<u32>); 2] {
        let effect = glyph
            .style()
            .effects::<E>()
            .nth(self.depth)
            .filter(|effect| effect.coat().suits(glyph));
        let made =
            effect.and_then(|effect| effect.stamps(glyph).map_err(|error| glyph.fail(error)).ok());
        let Stamps { behind, in_front } = made.unwrap_or_default();
        let mut push = |stamps: &[Stamp]| {
            self.stamps.extend_from_slice(stamps);
            self.stamps.len() as u32 - 1
        };
        [
            (EffectPass::PreFace, behind.map(|stamp| push(&[stamp]))),
            (EffectPass::PostFace, in_front.map(|pair| push(&pair))),
        ]
    }
}

/// Like the default flush, but neighbours in front of the faces share one hole, so that no line
/// shows where their glyphs join.
pub(super) fn flush_with_holes(
    modifier: &mut impl EffectModifier,
    requests: &[Request],
    sink: &mut QuadSink,
) {
    fn emit(
        modifier: &mut impl EffectModifier,
        request: &Request,
        payload: u32,
        sink: &mut QuadSink,
    ) {
        sink.open_layer(modifier.layer_style(payload));
        sink.reserve_quads(request.sources.clone(), request.pass, |source, dest| {
            modifier.on_emit_quad(source, dest, payload)
        });
    }
    let in_pass = |pass| requests.iter().filter(move |request| request.pass == pass);
    in_pass(EffectPass::PreFace).for_each(|request| emit(modifier, request, request.payload, sink));

    let mut rest = in_pass(EffectPass::PostFace);
    while let Some(first) = rest.clone().next() {
        let layers =
            |request: &Request| [1, 0].map(|back| modifier.layer_style(request.payload - back));
        let count = rest.clone().take_while(|request| layers(request) == layers(first)).count();
        for back in [1, 0] {
            rest.clone()
                .take(count)
                .for_each(|request| emit(modifier, request, request.payload - back, sink));
        }
        rest.nth(count - 1);
    }
}

/// Defines the modifier for a [`Stamped`] effect. Any further items go into its implementation.
macro_rules! stamp_modifier {
    ($modifier:ident, $effect:ident, $rank:expr $(, $item:item)*) => {
        #[doc = concat!("Draws the [`", stringify!($effect), "`] at one depth of each span's stack.")]
        #[derive(Debug)]
        pub struct $modifier($crate::effects::stamps::StampTable);

        impl $modifier {
            /// The modifier for each span's effect number `depth`, counted from the back.
            pub fn at_depth(depth: usize) -> Self {
                Self($crate::effects::stamps::StampTable { depth, stamps: Vec::new() })
            }
        }

        impl $crate::mesh::EffectModifier for $modifier {
            fn on_glyph_effect(&mut self, glyph: &mut $crate::mesh::GlyphContext) {
                for (pass, payload) in self.0.add::<$effect>(glyph) {
                    if let Some(payload) = payload {
                        glyph.set_pass(pass);
                        self.enqueue_duplicate(glyph, glyph.source(), payload);
                    }
                }
                glyph.repeat_for_run();
            }

            #[inline]
            fn on_emit_quad(&mut self, _: &$crate::mesh::Quad, dest: &mut $crate::mesh::Quad, payload: u32) {
                self.0.stamps[payload as usize].apply(dest);
            }

            fn reset(&mut self) {
                self.0.stamps.clear();
            }

            fn rank(&self) -> $crate::mesh::Rank {
                $rank
            }

            fn layer_style(&self, payload: u32) -> $crate::mesh::LayerStyle {
                self.0.stamps[payload as usize].layer
            }

            fn visits_pictures(&self) -> bool {
                true
            }

            $($item)*
        }
    };
}
pub(super) use stamp_modifier;
