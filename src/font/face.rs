//! Opens a face and checks it, so that later stages can trust it.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ttf_parser::{Face, FaceParsingError, RawFace, Tag};

use super::ink_bounds::InkBounds;
use super::outline::OutlineTable;
use super::{FontError, GlyphId, LineMetrics};
use crate::geometry::Rect;

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

self_cell::self_cell!(
    struct ParsedFace {
        owner: Bytes,
        #[covariant]
        dependent: Face,
    }
);

/// One face of a TrueType or OpenType file, at one setting of its variation axes.
///
/// Clones are cheap, equal each other and share their caches, so load a font once and keep it.
#[derive(Clone)]
pub struct Font(Arc<Instance>);

struct Instance {
    id: u64,
    face: ParsedFace,
    index: u32,
    variations: Vec<(Tag, f32)>,
    outlines: OutlineTable,
    metrics: LineMetrics,
    ink_bounds: InkBounds,
}

impl Font {
    /// Reads a `.ttf` or `.otf` file, or the first face of a collection.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, FontError> {
        Self::from_collection(bytes, 0)
    }

    /// Reads face `index` of a `.ttc` or `.otc` collection. A single font is face 0.
    pub fn from_collection(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        index: u32,
    ) -> Result<Self, FontError> {
        Self::open(Arc::new(bytes), index, Vec::new())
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
    pub fn name(&self) -> String {
        let names = self.face().names().into_iter();
        let mut full_names = names.filter(|name| name.name_id == ttf_parser::name_id::FULL_NAME);
        full_names.find_map(|name| name.to_string()).unwrap_or_else(|| "unnamed font".to_owned())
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
        let available = self.axes();
        let mut settings = Vec::new();
        for (axis, value) in variations {
            if !available.iter().any(|tag| tag == axis) {
                return Err(FontError::NoSuchAxis { axis: axis.to_owned(), available });
            }
            if !value.is_finite() {
                return Err(FontError::InvalidAxisValue(axis.to_owned()));
            }
            settings.push((Tag::from_bytes_lossy(axis.as_bytes()), value));
        }
        let mut all = self.0.variations.clone();
        all.retain(|(tag, _)| settings.iter().all(|(moved, _)| moved != tag));
        all.extend(settings);
        Self::open(self.0.face.borrow_owner().clone(), self.0.index, all)
    }

    fn open(bytes: Bytes, index: u32, variations: Vec<(Tag, f32)>) -> Result<Self, FontError> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let parsed = ParsedFace::try_new(bytes, |bytes| {
            let mut face = parse((**bytes).as_ref(), index)?;
            for &(axis, value) in &variations {
                face.set_variation(axis, value);
            }
            Ok::<_, FontError>(face)
        })?;
        let face = parsed.borrow_dependent();
        Ok(Self(Arc::new(Instance {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            outlines: OutlineTable::of(face, index)?,
            metrics: LineMetrics::of(face),
            ink_bounds: InkBounds::new(face.number_of_glyphs()),
            face: parsed,
            index,
            variations,
        })))
    }

    /// Tells this instance apart in caches. Never reused.
    pub(crate) fn id(&self) -> u64 {
        self.0.id
    }

    pub(crate) fn face(&self) -> &Face<'_> {
        self.0.face.borrow_dependent()
    }

    pub(crate) fn em_per_unit(&self) -> f32 {
        1.0 / f32::from(self.face().units_per_em())
    }

    pub(crate) fn line_metrics(&self) -> LineMetrics {
        self.0.metrics
    }

    pub(crate) fn glyph_for(&self, character: char) -> Option<GlyphId> {
        let glyph = self.face().glyph_index(character)?;
        (glyph.0 != 0).then_some(GlyphId(glyph.0))
    }

    /// The glyph's advance before shaping, in em.
    pub(crate) fn advance(&self, glyph: GlyphId) -> f32 {
        let units = self.face().glyph_hor_advance(ttf_parser::GlyphId(glyph.0));
        f32::from(units.unwrap_or(0)) * self.em_per_unit()
    }

    /// The glyph's closed contours, in em with y down.
    pub(crate) fn outline(&self, glyph: GlyphId) -> Result<lyon::path::Path, FontError> {
        self.0.outlines.read(self.face(), glyph)
    }

    /// A box around the glyph's ink, in em with y down, or `None` if it has no ink.
    #[inline]
    pub(crate) fn ink_bounds(&self, glyph: GlyphId) -> Result<Option<Rect>, FontError> {
        self.0.ink_bounds.get(glyph, || self.outline(glyph))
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

fn parse(bytes: &[u8], index: u32) -> Result<Face<'_>, FontError> {
    let explain = |error| match error {
        FaceParsingError::UnknownMagic => FontError::NotAFont,
        FaceParsingError::FaceIndexOutOfBounds => {
            let count = ttf_parser::fonts_in_collection(bytes).unwrap_or(1);
            FontError::NoSuchFace { index, count }
        }
        other => FontError::Damaged(other.to_string()),
    };
    // ttf-parser treats a table that runs past the end as absent, which would draw blanks.
    for record in RawFace::parse(bytes, index).map_err(explain)?.table_records {
        let end = u64::from(record.offset) + u64::from(record.length);
        if end > bytes.len() as u64 {
            let table = record.tag.to_bytes().escape_ascii().to_string();
            return Err(FontError::CutShort { table, end, length: bytes.len() });
        }
    }
    Face::parse(bytes, index).map_err(explain)
}
