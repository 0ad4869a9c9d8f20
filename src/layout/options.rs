use super::LayoutError;

/// Where lines lie within the wrap width, or without one, within the widest line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// At the left in a left-to-right paragraph, and at the right in a right-to-left one.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// Opposite [`Start`](Self::Start).
    End,
    /// At the left in either direction.
    Left,
    /// At the right in either direction.
    Right,
    /// Stretched to both edges, at its spaces or else wherever it could break. A paragraph's last
    /// line is at the start.
    Justify,
}

/// The box that text is laid out in. Changing it needs no new shaping: see
/// [`Layout::rewrap`](super::Layout::rewrap).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LayoutOptions {
    /// Wrap lines at this many pixels. Default: `None`, so only line ends break.
    ///
    /// Spaces at the end of a line hang past it. A word that cannot fit breaks between graphemes.
    pub width: Option<f32>,
    /// Leave out the lines that end below this many pixels, but never the first. The last line shown
    /// then ends in an ellipsis. Default: `None`.
    pub height: Option<f32>,
    /// Leave out the lines after this many, with an ellipsis likewise. At least 1. Default: `None`.
    pub max_lines: Option<usize>,
    /// Before cutting text or breaking a word, shrink all of it by a factor down to this one, from
    /// 0.01 to 1. Default: `None`.
    pub min_scale: Option<f32>,
    /// Default: [`Align::Start`].
    pub align: Align,
}

impl LayoutOptions {
    /// No limits, and lines at their start.
    pub const DEFAULT: Self =
        Self { width: None, height: None, max_lines: None, min_scale: None, align: Align::Start };

    /// Sets [`width`](Self::width).
    #[must_use]
    pub const fn with_width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// Sets [`height`](Self::height).
    #[must_use]
    pub const fn with_height(self, height: f32) -> Self {
        Self { height: Some(height), ..self }
    }

    /// Sets [`max_lines`](Self::max_lines).
    #[must_use]
    pub const fn with_max_lines(self, lines: usize) -> Self {
        Self { max_lines: Some(lines), ..self }
    }

    /// Sets [`min_scale`](Self::min_scale).
    #[must_use]
    pub const fn with_min_scale(self, scale: f32) -> Self {
        Self { min_scale: Some(scale), ..self }
    }

    /// Sets [`align`](Self::align).
    #[must_use]
    pub const fn with_align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub(super) fn check(&self) -> Result<(), LayoutError> {
        LayoutError::check("width", self.width.unwrap_or(0.0), 0.0..=f32::INFINITY)?;
        LayoutError::check("height", self.height.unwrap_or(0.0), 0.0..=f32::INFINITY)?;
        LayoutError::check("max lines", self.max_lines.unwrap_or(1) as f32, 1.0..=f32::INFINITY)?;
        LayoutError::check("min scale", self.min_scale.unwrap_or(1.0), 0.01..=1.0)
    }
}
