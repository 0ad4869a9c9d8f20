use std::str::FromStr;

/// A distance in pixels, or relative to the text's size. Parses from `2px`, `0.1em` or `0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    /// Pixels of the layout, before any label transform.
    Px(f32),
    /// Multiples of the size of the span that the length applies to.
    Em(f32),
}

impl Length {
    /// No distance.
    pub const ZERO: Self = Self::Px(0.0);

    /// This length in pixels, for text of `size_px` pixels per em.
    pub fn to_px(self, size_px: f32) -> f32 {
        match self {
            Self::Px(px) => px,
            Self::Em(em) => em * size_px,
        }
    }
}

/// The text is not a finite number followed by `px` or `em`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a length such as 2px, 0.1em or 0")]
pub struct ParseLengthError(String);

impl FromStr for Length {
    type Err = ParseLengthError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lowercase = text.trim().to_ascii_lowercase();
        let number = |digits: &str| digits.trim_end().parse().ok().filter(|n: &f32| n.is_finite());
        let in_unit = |unit| lowercase.strip_suffix(unit).and_then(number);
        in_unit("px")
            .map(Self::Px)
            .or_else(|| in_unit("em").map(Self::Em))
            .or_else(|| (number(&lowercase) == Some(0.0)).then_some(Self::ZERO))
            .ok_or_else(|| ParseLengthError(text.to_owned()))
    }
}
