/// The base direction of each paragraph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// That of the paragraph's first strong letter, or left to right if it has none.
    #[default]
    Auto,
    /// Left to right.
    LeftToRight,
    /// Right to left.
    RightToLeft,
}

/// The settings that apply to a whole text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LayoutOptions {
    /// Wrap lines at this many pixels. Default: `None`, so only line ends break.
    ///
    /// Spaces at the end of a line hang past it. A word that cannot fit breaks between graphemes.
    pub width: Option<f32>,
    /// Default: [`Direction::Auto`].
    pub direction: Direction,
}

impl LayoutOptions {
    /// No wrapping, and direction detected.
    pub const DEFAULT: Self = Self { width: None, direction: Direction::Auto };

    /// Sets [`width`](Self::width).
    #[must_use]
    pub const fn with_width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// Sets [`direction`](Self::direction).
    #[must_use]
    pub const fn with_direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }
}
