use std::ops::Range;
use std::sync::Arc;

use super::shading::Shading;
use super::shape_table::ShapeTable;
use super::{EffectPass, MeshError, Quad, Request, Shape, ShapeHandle};
use crate::font::{Font, GlyphSource};
use crate::layout::Ink;
use crate::limits::MAX_QUADS;
use crate::text::{Color, Paint, Style};

/// What every modifier sees of a run of glyphs in one span.
pub(super) struct GlyphRun<'a> {
    pub sources: Range<u32>,
    pub span: usize,
    pub style: &'a Style,
    pub size: f32,
    pub inks: &'a [Ink],
    pub fonts: &'a [Font],
    pub faces: &'a [Quad],
}

/// What modifiers add to the cycle while they visit glyphs.
#[derive(Default)]
pub(super) struct Findings {
    pub shapes: ShapeTable,
    /// Each is meant for at least one quad, so this bounds the tables of all modifiers together.
    pub handle_count: usize,
    pub error: Option<MeshError>,
    pub shadings: Vec<Arc<Shading>>,
    /// By address.
    shading_indices: foldhash::HashMap<usize, u32>,
    /// Whether a modifier draws the current run's faces itself.
    pub hides_faces: bool,
}

impl Findings {
    pub fn reset(&mut self) {
        self.shapes.reset();
        self.shadings.clear();
        self.shading_indices.clear();
        (self.handle_count, self.error, self.hides_faces) = (0, None, false);
    }
}

/// The current glyph, as [`EffectModifier::on_glyph_effect`](super::EffectModifier) sees it.
pub struct GlyphContext<'a> {
    run: &'a GlyphRun<'a>,
    source: u32,
    /// The glyph to visit after this one.
    next: u32,
    pass: EffectPass,
    /// The newest request, held here so that extending it touches no other memory.
    pending: Request,
    queue: &'a mut Vec<Request>,
    findings: &'a mut Findings,
}

impl<'a> GlyphContext<'a> {
    pub(super) fn new(
        run: &'a GlyphRun<'a>,
        queue: &'a mut Vec<Request>,
        findings: &'a mut Findings,
    ) -> Self {
        let pass = EffectPass::default();
        let pending = queue.pop().unwrap_or(Request { sources: 0..0, payload: 0, pass });
        let source = run.sources.start;
        Self { run, source, next: source, pass, pending, queue, findings }
    }

    /// The number of this glyph's face quad.
    #[inline]
    pub fn source(&self) -> u32 {
        self.source
    }

    /// This glyph's face quad.
    pub fn face(&self) -> &'a Quad {
        &self.run.faces[self.source as usize]
    }

    /// The byte offset in the text of the first character that this glyph stands for.
    pub fn cluster(&self) -> usize {
        self.run.inks[(self.source - self.run.sources.start) as usize].cluster as usize
    }

    /// The font that this glyph comes from; `None` for a decoration or an image.
    pub fn font(&self) -> Option<&'a Font> {
        match self.face().vertices[0].glyph.source() {
            GlyphSource::Outline { font, .. } | GlyphSource::Color { font, .. } => {
                self.run.fonts.get(usize::from(font))
            }
            _ => None,
        }
    }

    /// Whether it is an emoji or an inline image. A run has only those, or none.
    pub fn is_picture(&self) -> bool {
        self.face().vertices[0].glyph.has_color()
    }

    /// Pixels per em: the style's size, less any shrinking to fit. Above zero.
    #[inline]
    pub fn size(&self) -> f32 {
        self.run.size
    }

    /// The index of this glyph's span. While it stays the same, so does [`style`](Self::style).
    #[inline]
    pub fn span(&self) -> usize {
        self.run.span
    }

    /// The style of this glyph's span, with its effect parameters.
    #[inline]
    pub fn style(&self) -> &'a Style {
        self.run.style
    }

    /// The pass that a duplicate enqueued now lands in. It starts as
    /// [`PreFace`](EffectPass::PreFace) for each glyph and modifier.
    #[inline]
    pub fn pass(&self) -> EffectPass {
        self.pass
    }

    /// Sets [`pass`](Self::pass).
    #[inline]
    pub fn set_pass(&mut self, pass: EffectPass) {
        self.pass = pass;
    }

    /// Treats the glyphs that follow in this run of the span like this one, without visiting them:
    /// each gets the duplicates that were just enqueued of this glyph.
    ///
    /// A modifier that looks only at the span calls this last, and then costs nothing per glyph
    /// until the flush.
    #[inline]
    pub fn repeat_for_run(&mut self) {
        self.next = self.run.sources.end;
        let newest_first = [&mut self.pending].into_iter().chain(self.queue.iter_mut().rev());
        for request in newest_first.take_while(|request| request.sources.end == self.source + 1) {
            request.sources.end = self.next;
        }
    }

    /// Adds `shape` to the mesh, unless it is there already. A shape that is not finite
    /// [fails](Self::fail) the cycle, and gives the plain glyph.
    ///
    /// In a [pixelated](Style::is_pixelated) span it gets hard edges and square corners.
    pub fn add_shape(&mut self, shape: Shape) -> ShapeHandle {
        self.add_painted_shape(shape, &Paint::Solid(Color::WHITE))
    }

    /// Like [`add_shape`](Self::add_shape), filled with any pattern that `paint` has. The vertices'
    /// colour multiplies it, so give them [`Paint::tint`].
    pub fn add_painted_shape(&mut self, shape: Shape, paint: &Paint) -> ShapeHandle {
        let shape = if self.style().is_pixelated { shape.pixelated() } else { shape };
        self.findings.handle_count += 1;
        if self.findings.handle_count > MAX_QUADS {
            self.fail(MeshError::TooManyQuads);
        }
        self.findings.shapes.add(shape, paint, self.size()).unwrap_or_else(|error| {
            self.fail(error);
            ShapeHandle::PLAIN
        })
    }

    /// Leaves the faces of this run of the span undrawn, for a modifier that draws its own in their place.
    pub fn hide_faces(&mut self) {
        self.findings.hides_faces = true;
    }

    /// The layer of a material's pass.
    #[cfg(feature = "materials")]
    pub(crate) fn shaded_layer(&mut self, shading: &Arc<Shading>) -> super::LayerStyle {
        let Findings { shadings, shading_indices, .. } = self.findings;
        let index = *shading_indices.entry(Arc::as_ptr(shading).addr()).or_insert_with(|| {
            shadings.push(shading.clone());
            shadings.len() as u32 - 1
        });
        super::LayerStyle { shading: Some(index), ..super::LayerStyle::named("material") }
    }

    /// Makes this cycle end with `error`, unless it has failed already.
    pub fn fail(&mut self, error: MeshError) {
        self.findings.error.get_or_insert(error);
        self.next = self.run.sources.end;
    }

    #[inline]
    pub(super) fn for_each(&mut self, mut visit: impl FnMut(&mut Self)) {
        while self.next < self.run.sources.end {
            (self.source, self.pass) = (self.next, EffectPass::default());
            self.next += 1;
            visit(self);
        }
        push_unless_empty(self.queue, self.pending.clone());
    }

    #[inline]
    pub(super) fn enqueue(&mut self, source: u32, payload: u32) {
        let (pending, pass) = (&mut self.pending, self.pass);
        if source > self.source {
            self.fail(MeshError::NoSuchFace(source));
        } else if pending.sources.end == source
            && pending.payload == payload
            && pending.pass == pass
        {
            pending.sources.end = source + 1;
        } else {
            let next = Request { sources: source..source + 1, payload, pass };
            push_unless_empty(self.queue, std::mem::replace(pending, next));
        }
    }
}

fn push_unless_empty(queue: &mut Vec<Request>, request: Request) {
    if !request.sources.is_empty() {
        queue.push(request);
    }
}
