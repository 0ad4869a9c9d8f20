use std::any::{Any, TypeId};
use std::fmt::Debug;
use std::sync::Arc;

use super::{Blend, Color, Length, Motion, Paint};
use crate::font::{FontRequest, FontSet};

/// Marks a type as parameters that a span can carry for a modifier to read.
pub trait Effect: Any + Debug + Send + Sync {}

/// An underline or strikethrough. Its place and thickness come from the font.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Decoration {
    /// Default: `None`, the text's paint.
    pub color: Option<Color>,
}

impl Decoration {
    /// A line in the text's colour.
    pub const DEFAULT: Self = Self { color: None };

    /// A line in this colour.
    pub const fn colored(color: Color) -> Self {
        Self { color: Some(color) }
    }
}

/// How a span of text looks. Cheap to clone.
///
/// Fills, decorations, effects and motions are *paint*: changing them needs a new mesh, but no new layout.
#[derive(Clone, Debug)]
pub struct Style {
    /// The fonts to choose from.
    pub fonts: FontSet,
    /// Pixels per em. Default: 48.
    pub size: f32,
    /// What the glyphs' faces are filled with. Default: white.
    pub paint: Paint,
    /// How the faces meet what is behind them. Default: [`Blend::Normal`].
    pub blend: Blend,
    /// For pixel fonts: faces and effects get hard edges, and grow with square corners.
    /// Default: `false`.
    pub is_pixelated: bool,
    /// A line below the text, which skips descenders. Default: none.
    pub underline: Option<Decoration>,
    /// A line through the text. Default: none.
    pub strikethrough: Option<Decoration>,
    pub(crate) request: FontRequest,
    pub(crate) features: Vec<(Arc<str>, u32)>,
    pub(crate) spacing: Spacing,
    pub(crate) motions: Vec<Arc<dyn Motion>>,
    effects: Arc<[(TypeId, Arc<dyn Effect>)]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spacing {
    pub letter: Length,
    pub word: Length,
    pub line: Option<Length>,
    /// Pixels above the baseline.
    pub rise: f32,
}

impl Style {
    /// The default size, in pixels per em.
    pub const DEFAULT_SIZE: f32 = 48.0;

    /// White 48 px text in a [`Font`](crate::Font) or [`FontSet`], with no effects.
    pub fn new(fonts: impl Into<FontSet>) -> Self {
        Self {
            fonts: fonts.into(),
            size: Self::DEFAULT_SIZE,
            paint: Paint::Solid(Color::WHITE),
            blend: Blend::Normal,
            is_pixelated: false,
            motions: Vec::new(),
            underline: None,
            strikethrough: None,
            request: FontRequest::default(),
            features: Vec::new(),
            spacing: Spacing { letter: Length::ZERO, word: Length::ZERO, line: None, rise: 0.0 },
            effects: Arc::default(),
        }
    }

    /// Sets [`fonts`](Self::fonts).
    #[must_use]
    pub fn with_fonts(self, fonts: impl Into<FontSet>) -> Self {
        Self { fonts: fonts.into(), ..self }
    }

    /// Sets [`size`](Self::size).
    #[must_use]
    pub fn with_size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Sets [`paint`](Self::paint) to one colour.
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        self.with_paint(color)
    }

    /// Sets [`paint`](Self::paint).
    #[must_use]
    pub fn with_paint(self, paint: impl Into<Paint>) -> Self {
        Self { paint: paint.into(), ..self }
    }

    /// Sets [`blend`](Self::blend).
    #[must_use]
    pub fn with_blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Sets [`is_pixelated`](Self::is_pixelated).
    #[must_use]
    pub fn with_pixelated(self, is_pixelated: bool) -> Self {
        Self { is_pixelated, ..self }
    }

    /// Adds a [`Wave`](crate::Wave), a [`Shake`](crate::Shake), a [`Typewriter`](crate::Typewriter),
    /// an [`AlongPath`](crate::AlongPath) or a motion of your own. The one added last acts first,
    /// as an inner tag does.
    ///
    /// Each call starts a count of clusters. To run one motion through several spans, add it once and
    /// derive their styles from the result.
    #[must_use]
    pub fn with_motion(mut self, motion: impl Motion + 'static) -> Self {
        self.motions.push(Arc::new(motion));
        self
    }

    /// Sets [`underline`](Self::underline).
    #[must_use]
    pub fn with_underline(self, line: Decoration) -> Self {
        Self { underline: Some(line), ..self }
    }

    /// Sets [`strikethrough`](Self::strikethrough).
    #[must_use]
    pub fn with_strikethrough(self, line: Decoration) -> Self {
        Self { strikethrough: Some(line), ..self }
    }

    /// Puts families before the set's own order, as in `"Inter, sans-serif"`. It is an error if
    /// none of them exists.
    #[must_use]
    pub fn with_family(mut self, families: &str) -> Self {
        self.request.family = Some(families.into());
        self
    }

    /// Takes each family's nearest weight, from 1 to 1000; 400 is regular and 700 bold. Bold is
    /// synthesised for a family that has none. By default, fonts are used as they are.
    #[must_use]
    pub fn with_weight(mut self, weight: f32) -> Self {
        self.request.weight = Some(weight);
        self
    }

    /// Takes each family's italic, or slants it if it has none.
    #[must_use]
    pub fn with_italic(mut self, italic: bool) -> Self {
        self.request.italic = italic;
        self
    }

    /// Moves a variation axis, such as `wdth`, in each font that has it. It is an error if none has.
    #[must_use]
    pub fn with_variation(mut self, axis: &str, value: f32) -> Self {
        set(&mut self.request.variations, axis, value);
        self
    }

    /// Sets an OpenType feature, such as `tnum`: 0 is off, 1 on, and more picks an alternate.
    #[must_use]
    pub fn with_feature(mut self, tag: &str, value: u32) -> Self {
        set(&mut self.features, tag, value);
        self
    }

    /// Sets a BCP 47 tag such as `ja`, which selects fallback fonts and localised forms.
    #[must_use]
    pub fn with_language(mut self, tag: &str) -> Self {
        self.request.language = Some(tag.into());
        self
    }

    /// Adds space after each grapheme, and turns optional ligatures off. Joined scripts such as
    /// Arabic get it only between words.
    #[must_use]
    pub fn with_letter_spacing(mut self, spacing: Length) -> Self {
        self.spacing.letter = spacing;
        self
    }

    /// Widens each space.
    #[must_use]
    pub fn with_word_spacing(mut self, spacing: Length) -> Self {
        self.spacing.word = spacing;
        self
    }

    /// Sets the distance between baselines. By default it is what the fonts on the line ask for.
    #[must_use]
    pub fn with_line_height(mut self, height: Length) -> Self {
        self.spacing.line = Some(height);
        self
    }

    /// Shrinks and raises the text, from the size that it has now.
    #[must_use]
    pub fn superscript(self) -> Self {
        self.scripted(0.35)
    }

    /// Shrinks and lowers the text, from the size that it has now.
    #[must_use]
    pub fn subscript(self) -> Self {
        self.scripted(-0.15)
    }

    fn scripted(mut self, rise_em: f32) -> Self {
        self.spacing.rise += rise_em * self.size;
        self.size *= 0.65;
        self
    }

    /// Adds an [`Outline`](crate::Outline), a [`Shadow`](crate::Shadow), an
    /// [`Extrude`](crate::Extrude), or an [`Effect`] that your own modifier reads.
    ///
    /// Effects of one type stack, and the one added first lies farthest back.
    #[must_use]
    pub fn with_effect<T: Effect>(self, effect: T) -> Self {
        let added = (TypeId::of::<T>(), Arc::new(effect) as Arc<dyn Effect>);
        Self { effects: self.effects.iter().cloned().chain([added]).collect(), ..self }
    }

    /// The effects of type `T`, from back to front.
    pub fn effects<T: Effect>(&self) -> impl Iterator<Item = &T> {
        self.effects_of_kind(TypeId::of::<T>()).filter_map(|effect| effect.downcast_ref())
    }

    pub(crate) fn effects_of_kind(&self, kind: TypeId) -> impl Iterator<Item = &dyn Any> {
        let of_kind = self.effects.iter().filter(move |(its_kind, _)| *its_kind == kind);
        of_kind.map(|(_, effect)| &**effect as &dyn Any)
    }

    /// Whether the two differ in paint alone, so that one shaping run can span both.
    pub(crate) fn shapes_like(&self, other: &Self) -> bool {
        (self.size, self.spacing, &self.fonts, &self.request, &self.features)
            == (other.size, other.spacing, &other.fonts, &other.request, &other.features)
    }
}

fn set<T>(settings: &mut Vec<(Arc<str>, T)>, tag: &str, value: T) {
    settings.retain(|(earlier, _)| **earlier != *tag);
    settings.push((tag.into(), value));
}

#[cfg(feature = "default-font")]
impl Default for Style {
    /// White 48 px text in the embedded font.
    fn default() -> Self {
        static FONTS: std::sync::LazyLock<FontSet> =
            std::sync::LazyLock::new(|| crate::font::Font::embedded().into());
        Self::new(FONTS.clone())
    }
}
