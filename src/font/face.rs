use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use lyon::path::Path;
use ttf_parser::{Face, Tag, VariationAxis};

use super::attributes::Attributes;
use super::file::{FaceFile, parse};
use super::ink_bounds::{InkBounds, InkCells, is_plain_ink, unmeasured};
use super::outline::missing_glyph_box;
use super::synthesis::Synthesis;
use super::{FontError, GlyphId, GlyphInk, LineMetrics, SpaceContext, guards};
use crate::lock::lock;
use crate::recent::Recent;

self_cell::self_cell!(
    struct ParsedFace {
        owner: Arc<FaceFile>,
        #[covariant]
        dependent: Face,
    }
);

/// One face of a font file, at one setting of its variation axes.
///
/// Clones are cheap, equal each other and share their caches, also between threads, so load a font
/// once and keep it.
#[derive(Clone)]
pub struct Font(Arc<Instance>);

/// What sets an instance apart from others of its face.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Variant {
    pub axes: Vec<(Tag, f32)>,
    pub synthesis: Synthesis,
}

impl Variant {
    pub fn set(&mut self, axis: Tag, value: f32) {
        self.axes.retain(|(tag, _)| *tag != axis);
        self.axes.push((axis, value));
    }
}

struct Instance {
    id: u64,
    face: ParsedFace,
    variant: Variant,
    metrics: LineMetrics,
    ink_bounds: OnceLock<InkCells>,
    /// Asking twice for a variant gives one instance, and so one set of glyphs in an atlas.
    derived: Mutex<Recent<Variant, Font, 32>>,
}

impl Font {
    /// Reads a `.ttf`, `.otf`, `.woff` or `.woff2` file, or the first face of a collection.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, FontError> {
        Self::from_collection(bytes, 0)
    }

    /// Reads face `index` of a `.ttc` or `.otc` collection. A single font is face 0.
    pub fn from_collection(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        index: u32,
    ) -> Result<Self, FontError> {
        super::contained(|| {
            Self::instantiate(Arc::new(FaceFile::open(Arc::new(bytes), index)?), Variant::default())
        })
    }

    /// DejaVu Sans, which is compiled into the crate.
    #[cfg(feature = "default-font")]
    pub fn embedded() -> Self {
        static FONT: std::sync::LazyLock<Font> = std::sync::LazyLock::new(|| {
            Font::from_bytes(dejavu::sans::regular()).expect("the embedded font is valid")
        });
        FONT.clone()
    }

    /// The face's full name, such as `DejaVu Sans Bold`; `unnamed font` if it states none.
    pub fn name(&self) -> &str {
        &self.attributes().name
    }

    /// The family that [`Style::with_family`](crate::Style::with_family) selects it by, such as `DejaVu Sans`.
    pub fn family(&self) -> &str {
        &self.attributes().family
    }

    /// The tags of the variation axes, such as `wght`. A static font has none.
    pub fn axes(&self) -> Vec<String> {
        let axes = self.face().variation_axes().into_iter();
        axes.map(|axis| axis.tag.to_string().trim_end().to_owned()).collect()
    }

    /// This face with some axes moved, as in `[("wght", 700.0)]`. It shares the file's bytes.
    ///
    /// A value outside its axis's range is clamped to it.
    pub fn with_variations<'a>(
        &self,
        variations: impl IntoIterator<Item = (&'a str, f32)>,
    ) -> Result<Self, FontError> {
        let mut variant = self.variant().clone();
        for (name, value) in variations {
            let missing = || FontError::NoSuchAxis {
                font: self.name().to_owned(),
                axis: name.to_owned(),
                available: self.axes(),
            };
            let axis = self.axis(name).ok_or_else(missing)?;
            if !value.is_finite() {
                return Err(FontError::InvalidAxisValue(name.to_owned()));
            }
            variant.set(axis.tag, value);
        }
        self.derive(variant)
    }

    /// Whether both are the same face of one loaded file, whatever their weight or variations.
    pub fn is_same_face(&self, other: &Self) -> bool {
        Arc::ptr_eq(self.file(), other.file())
    }

    pub(super) fn derive(&self, variant: Variant) -> Result<Self, FontError> {
        if variant == *self.variant() {
            return Ok(self.clone());
        }
        let make = || Self::instantiate(self.file().clone(), variant.clone());
        lock(&self.0.derived).get_or_try(&variant, make).cloned()
    }

    fn instantiate(file: Arc<FaceFile>, variant: Variant) -> Result<Self, FontError> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let face = ParsedFace::try_new(file, |file| {
            let mut face = parse(&file.bytes, file.index)?;
            for &(axis, value) in &variant.axes {
                face.set_variation(axis, value);
            }
            Ok::<_, FontError>(face)
        })?;
        Ok(Self(Arc::new(Instance {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            metrics: LineMetrics::of(face.borrow_dependent()),
            ink_bounds: OnceLock::new(),
            derived: Mutex::default(),
            face,
            variant,
        })))
    }

    fn file(&self) -> &Arc<FaceFile> {
        self.0.face.borrow_owner()
    }

    pub(super) fn attributes(&self) -> &Attributes {
        &self.file().attributes
    }

    pub(super) fn variant(&self) -> &Variant {
        &self.0.variant
    }

    pub(super) fn axis(&self, name: &str) -> Option<VariationAxis> {
        let tag = (name.len() <= 4).then(|| Tag::from_bytes_lossy(name.as_bytes()))?;
        self.face().variation_axes().into_iter().find(|axis| axis.tag == tag)
    }

    /// Tells this instance apart in caches. Never reused.
    pub(crate) fn id(&self) -> u64 {
        self.0.id
    }

    pub(crate) fn face(&self) -> &Face<'_> {
        self.0.face.borrow_dependent()
    }

    /// The file and the face's index in it, for a shaper that parses fonts itself.
    #[cfg(feature = "harfrust")]
    pub(crate) fn source(&self) -> (super::file::Bytes, u32) {
        (self.file().bytes.clone(), self.file().index)
    }

    pub(crate) fn em_per_unit(&self) -> f32 {
        1.0 / f32::from(self.face().units_per_em())
    }

    pub(crate) fn line_metrics(&self) -> LineMetrics {
        self.0.metrics
    }

    pub(crate) fn space_context(&self) -> &SpaceContext {
        self.file().space_context.get_or_init(|| SpaceContext::of(self))
    }

    /// Without them, the shaper takes Arabic's joined forms from the character map.
    pub(crate) fn has_arabic_rules(&self) -> bool {
        self.face()
            .tables()
            .gsub
            .is_some_and(|gsub| gsub.scripts.find(Tag::from_bytes(b"arab")).is_some())
    }

    pub(crate) fn glyph_for(&self, character: char) -> Option<GlyphId> {
        self.file().charmap.glyph(self.face(), character)
    }

    /// What synthetic bold adds to each advance, in em.
    pub(crate) fn extra_advance(&self) -> f32 {
        self.variant().synthesis.extra_advance()
    }

    /// The glyph's advance before shaping, in em.
    pub(crate) fn advance(&self, glyph: GlyphId) -> f32 {
        let units = self.face().glyph_hor_advance(ttf_parser::GlyphId(glyph.0));
        f32::from(units.unwrap_or(0)) * self.em_per_unit() + self.extra_advance()
    }

    /// The glyph's closed contours, in em with y down.
    pub(crate) fn outline(&self, glyph: GlyphId) -> Result<Path, FontError> {
        // Ink is measured from an outline, so a plain glyph that has some has passed before.
        let has_passed = self.0.ink_bounds.get().is_some_and(|cells| is_plain_ink(cells, glyph));
        if !has_passed {
            guards::check_contours(self.face(), glyph.0)?;
        }
        let outline = self.file().outlines.read(self.face(), glyph)?;
        if !has_passed {
            guards::check_outline(&outline, glyph.0)?;
        }
        if glyph == GlyphId::MISSING && lyon::algorithms::aabb::bounding_box(&outline).is_empty() {
            return Ok(missing_glyph_box(self.advance(glyph)));
        }
        Ok(self.variant().synthesis.apply(outline))
    }

    /// `None` if the glyph has no ink.
    #[inline]
    pub(crate) fn ink(&self, glyph: GlyphId) -> Result<Option<GlyphInk>, FontError> {
        self.ink_bounds().read(glyph).map(|(ink, has_ink)| has_ink.then_some(ink))
    }

    #[inline]
    pub(crate) fn ink_bounds(&self) -> InkBounds<'_> {
        let cells = self.0.ink_bounds.get_or_init(|| unmeasured(self.face().number_of_glyphs()));
        InkBounds { font: self, cells }
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Font {}

impl fmt::Debug for Font {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Font").field(&self.name()).finish()
    }
}
