use std::ops::Range;

use super::Coat;
use super::coat::coated_effect;
use super::lengths::Lengths;
use super::stamps::Stamp;
use crate::limits::MAX_EXTRUDE_STEPS;
use crate::mesh::{
    EffectModifier, GlyphContext, MeshError, Quad, QuadSink, Rank, Request, Sweep, SweepShading,
};
use crate::text::{Color, Length};

/// Swept copies are in depth order only to within their length, so this stays below the gap
/// between two letters.
const SWEEP_EM: f32 = 0.03;
const MAX_SWEEPS: f32 = 64.0;

/// Side walls that make the glyphs look solid. Add it with
/// [`Style::with_effect`](crate::Style::with_effect).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Extrude {
    /// How far right and down the back lies. Default: 0.15 em each.
    pub offset: [Length; 2],
    /// The colour next to the face. Default: `#888`.
    pub near: Color,
    /// The colour at the back. Default: `#222`.
    pub far: Color,
    /// Colours walls by direction instead of depth: `near` on the top and bottom ones, `far` on
    /// the left and right ones. Default: `false`.
    pub bevel: bool,
    /// How much the copies are grown. Default: `None`, the width of the span's widest outline.
    pub spread: Option<Length>,
    /// Draws this many plain copies, from 1 to [`MAX_EXTRUDE_STEPS`], or twice as many with
    /// `bevel`. Default: `None`, walls that are smooth at any zoom.
    pub steps: Option<u32>,
    /// `near` and `far` multiply its paint. Default: white.
    pub coat: Coat,
}

impl Extrude {
    /// Smooth grey walls to the lower right.
    pub const DEFAULT: Self = Self {
        offset: [Length::Em(0.15); 2],
        near: Color::rgb(0x88, 0x88, 0x88),
        far: Color::rgb(0x22, 0x22, 0x22),
        bevel: false,
        spread: None,
        steps: None,
        coat: Coat::solid(Color::WHITE),
    };

    /// Sets [`offset`](Self::offset).
    #[must_use]
    pub fn with_offset(self, x: Length, y: Length) -> Self {
        Self { offset: [x, y], ..self }
    }

    /// Sets [`near`](Self::near) and [`far`](Self::far).
    #[must_use]
    pub fn with_colors(self, near: Color, far: Color) -> Self {
        Self { near, far, ..self }
    }

    /// Sets [`bevel`](Self::bevel).
    #[must_use]
    pub fn with_bevel(self, bevel: bool) -> Self {
        Self { bevel, ..self }
    }

    /// Sets [`spread`](Self::spread).
    #[must_use]
    pub fn with_spread(self, spread: Length) -> Self {
        Self { spread: Some(spread), ..self }
    }

    /// Sets [`steps`](Self::steps).
    #[must_use]
    pub fn with_steps(self, steps: u32) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Appends one span's copies, from the face backwards.
    fn resolve(&self, glyph: &mut GlyphContext, slices: &mut Vec<Slice>) -> Result<(), MeshError> {
        let size = glyph.size();
        let lengths = Lengths::of("extrude", glyph);
        let [x, y] = lengths.offset(self.offset)?;
        let grown = lengths.spread(self.spread, glyph)?;
        let count = match self.steps {
            Some(steps) => {
                let allowed = 1.0..=MAX_EXTRUDE_STEPS as f32;
                MeshError::check_range("extrude", "steps", steps as f32, allowed)?
            }
            None => (x.hypot(y) / size / SWEEP_EM).ceil().clamp(1.0, MAX_SWEEPS),
        };
        let color_of = |step: f32| self.near.mix(self.far, (step - 1.0) / (count - 1.0).max(1.0));

        for step in (1..=count as u32).map(|step| step as f32) {
            let (depth, nearer) = (step / count, (step - 1.0) / count);
            let mut add = |depth, offset, color, shape| {
                let stamp = Stamp::new(glyph, shape, &self.coat, self.coat.layer("extrude"));
                slices.push(Slice { depth, stamp: stamp.moved(offset).tinted(color) });
            };
            let offset = [x * depth, y * depth];
            let swept = |end_color: Color, shading| {
                let end_color = end_color.multiply(self.coat.paint.tint());
                let end = [x, y].map(|px| -px / count / size);
                grown.with_sweep(Sweep { end, end_color, shading, open_end: step > 1.0 })
            };
            match (self.steps, self.bevel) {
                (None, false) => {
                    add(
                        depth,
                        offset,
                        color_of(step),
                        swept(color_of(step - 1.0), SweepShading::Depth),
                    );
                }
                (None, true) => {
                    add(depth, offset, self.far, swept(self.near, SweepShading::Facing))
                }
                (Some(_), false) => add(depth, offset, color_of(step), grown),
                (Some(_), true) => {
                    add((nearer + depth) / 2.0, [x * nearer, y * depth], self.near, grown);
                    add(depth, offset, self.far, grown);
                }
            }
        }
        Ok(())
    }
}

coated_effect!(Extrude);

/// One copy of a span's glyphs.
#[derive(Clone, Copy, Debug)]
struct Slice {
    /// From 0 at the face to 1 at the back.
    depth: f32,
    stamp: Stamp,
}

/// Draws the [`Extrude`] at one depth of each span's stack, layer by layer: every glyph's deepest
/// copy first, so that no glyph's back covers its neighbour's front.
#[derive(Debug)]
pub struct ExtrudeModifier {
    /// Each span's part of `slices`. Queued payloads index this; emitted ones index `slices`.
    spans: Vec<Range<u32>>,
    depth: usize,
    slices: Vec<Slice>,
    /// Pairs of a slice and a request, to be sorted into draw order.
    order: Vec<(u32, usize)>,
}

impl ExtrudeModifier {
    /// The modifier for each span's extrusion number `depth`, counted from the back.
    pub fn at_depth(depth: usize) -> Self {
        Self { spans: Vec::new(), depth, slices: Vec::new(), order: Vec::new() }
    }
}

impl EffectModifier for ExtrudeModifier {
    fn on_glyph_effect(&mut self, glyph: &mut GlyphContext) {
        let extrude = glyph.style().effects::<Extrude>().nth(self.depth);
        if let Some(extrude) = extrude.filter(|extrude| extrude.coat.suits(glyph)) {
            let first = self.slices.len() as u32;
            extrude.resolve(glyph, &mut self.slices).unwrap_or_else(|error| glyph.fail(error));
            self.spans.push(first..self.slices.len() as u32);
            self.enqueue_duplicate(glyph, glyph.source(), self.spans.len() as u32 - 1);
        }
        glyph.repeat_for_run();
    }

    fn on_flush(&mut self, requests: &[Request], sink: &mut QuadSink) {
        let quads_of = |request: &Request| {
            self.spans[request.payload as usize].len().saturating_mul(request.sources.len())
        };
        if !sink.has_room(requests.iter().map(quads_of).fold(0, usize::saturating_add)) {
            return;
        }
        let mut order = std::mem::take(&mut self.order);
        for (index, request) in requests.iter().enumerate() {
            order.extend(self.spans[request.payload as usize].clone().map(|slice| (slice, index)));
        }
        let depth = |slice: u32| self.slices[slice as usize].depth;
        order.sort_unstable_by(|a, b| depth(b.0).total_cmp(&depth(a.0)).then(a.1.cmp(&b.1)));

        for (slice, index) in order.drain(..) {
            sink.open_layer(self.slices[slice as usize].stamp.layer);
            let Request { sources, pass, .. } = requests[index].clone();
            sink.reserve_quads(sources, pass, |source, dest| {
                self.on_emit_quad(source, dest, slice)
            });
        }
        self.order = order;
    }

    #[inline]
    fn on_emit_quad(&mut self, _source: &Quad, dest: &mut Quad, payload: u32) {
        self.slices[payload as usize].stamp.apply(dest);
    }

    fn visits_pictures(&self) -> bool {
        true
    }

    fn reset(&mut self) {
        self.spans.clear();
        self.slices.clear();
    }

    fn rank(&self) -> Rank {
        Rank::EXTRUDE
    }
}
