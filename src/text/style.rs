use std::any::{Any, TypeId};
use std::fmt::Debug;
use std::sync::Arc;

use super::Color;
use crate::font::FontSet;

trait Parameters: Any + Debug + Send + Sync {}
impl<T: Any + Debug + Send + Sync> Parameters for T {}

/// How a span of text looks: fonts, size, colour and effects. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Style {
    /// The font and its fallbacks.
    pub fonts: FontSet,
    /// Pixels per em. Default: 48.
    pub size: f32,
    /// The colour of the glyphs' faces. Default: white.
    pub color: Color,
    /// A BCP 47 tag such as `ja`, which selects a font's localised forms. Default: none.
    pub language: Option<Arc<str>>,
    effects: Arc<[(TypeId, Arc<dyn Parameters>)]>,
}

impl Style {
    /// The default size, in pixels per em.
    pub const DEFAULT_SIZE: f32 = 48.0;

    /// White 48 px text in a [`Font`](crate::Font) or [`FontSet`], with no effects.
    pub fn new(fonts: impl Into<FontSet>) -> Self {
        Self {
            fonts: fonts.into(),
            size: Self::DEFAULT_SIZE,
            color: Color::WHITE,
            language: None,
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

    /// Sets [`color`](Self::color).
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets [`language`](Self::language).
    #[must_use]
    pub fn with_language(self, tag: &str) -> Self {
        Self { language: Some(tag.into()), ..self }
    }

    /// Adds an [`Outline`](crate::Outline), a [`Shadow`](crate::Shadow), an
    /// [`Extrude`](crate::Extrude), or parameters of any type that your own modifier reads.
    ///
    /// Effects of one type stack, and the one added first lies farthest back.
    #[must_use]
    pub fn with_effect<T: Any + Debug + Send + Sync>(self, effect: T) -> Self {
        let added = (TypeId::of::<T>(), Arc::new(effect) as Arc<dyn Parameters>);
        Self { effects: self.effects.iter().cloned().chain([added]).collect(), ..self }
    }

    /// The effects of type `T`, from back to front.
    pub fn effects<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.effects_of_kind(TypeId::of::<T>()).filter_map(|effect| effect.downcast_ref())
    }

    pub(crate) fn effects_of_kind(&self, kind: TypeId) -> impl Iterator<Item = &dyn Any> {
        let of_kind = self.effects.iter().filter(move |(its_kind, _)| *its_kind == kind);
        of_kind.map(|(_, effect)| &**effect as &dyn Any)
    }

    /// Whether the two differ in paint alone, so that one shaping run can span both.
    pub(crate) fn shapes_like(&self, other: &Self) -> bool {
        self.size == other.size && self.language == other.language && self.fonts == other.fonts
    }
}

#[cfg(feature = "default-font")]
impl Default for Style {
    /// White 48 px text in the embedded font.
    fn default() -> Self {
        Self::new(crate::font::Font::embedded())
    }
}
