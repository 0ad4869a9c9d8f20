use std::ops::Range;
use std::sync::Arc;

use super::{Inline, Style};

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

/// A string whose spans each have a [`Style`]. Its content is never read as markup.
///
/// ```
/// use glyphfx::{Color, Outline, Style, Text};
///
/// let plain = Style::default().with_size(24.0);
/// let loud = plain.clone().with_color(Color::rgb(255, 200, 0)).with_effect(Outline::DEFAULT);
/// let text = Text::new("You found ", &plain).with_span("12 coins", &loud);
/// assert_eq!(text.as_str(), "You found 12 coins");
/// ```
#[derive(Clone, Debug)]
pub struct Text {
    string: String,
    /// Never empty, so that even empty text has a line height.
    spans: Vec<Span>,
    direction: Direction,
}

#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub end: usize,
    pub style: Style,
    pub inline: Option<Arc<Inline>>,
}

impl Span {
    /// Whether the two differ in paint alone.
    pub fn shapes_like(&self, other: &Self) -> bool {
        self.inline == other.inline && self.style.shapes_like(&other.style)
    }
}

impl Text {
    /// Text of one span.
    pub fn new(string: impl Into<String>, style: &Style) -> Self {
        let string = string.into();
        let spans = vec![Span { end: string.len(), style: style.clone(), inline: None }];
        Self { string, spans, direction: Direction::Auto }
    }

    /// Appends a span.
    pub fn push(&mut self, string: &str, style: &Style) {
        self.push_span(string, style, None);
    }

    /// Appends a box or an image, which stands in the string as [`Inline::CHARACTER`]. The style
    /// gives its em and an image's opacity.
    pub fn push_inline(&mut self, inline: Inline, style: &Style) {
        self.push_span(Inline::CHARACTER.encode_utf8(&mut [0; 4]), style, Some(Arc::new(inline)));
    }

    fn push_span(&mut self, string: &str, style: &Style, inline: Option<Arc<Inline>>) {
        if string.is_empty() {
            return;
        }
        if self.string.is_empty() {
            self.spans.clear();
        }
        self.string.push_str(string);
        self.spans.push(Span { end: self.string.len(), style: style.clone(), inline });
    }

    /// Removes the characters, and keeps the memory and the first style.
    pub fn clear(&mut self) {
        self.string.clear();
        self.spans.truncate(1);
        (self.spans[0].end, self.spans[0].inline) = (0, None);
    }

    /// Changes the style of some bytes, as for a hovered link. The range is cut to the text, and
    /// widened to whole characters.
    pub fn restyle(&mut self, range: Range<usize>, mut change: impl FnMut(Style) -> Style) {
        let (start, end) = (
            self.string.floor_char_boundary(range.start),
            self.string.ceil_char_boundary(range.end),
        );
        if start >= end {
            return;
        }
        for cut in [start, end] {
            let index = self.span_index_at(cut);
            if self.span(index).0.start < cut && cut < self.spans[index].end {
                self.spans.insert(index, Span { end: cut, ..self.spans[index].clone() });
            }
        }
        let within = self.span_index_at(start)..=self.span_index_at(end - 1);
        self.spans[within].iter_mut().for_each(|span| span.style = change(span.style.clone()));
    }

    /// Sets the paragraphs' base direction. Default: [`Direction::Auto`].
    #[must_use]
    pub fn with_direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// Appends a span.
    #[must_use]
    pub fn with_span(mut self, string: &str, style: &Style) -> Self {
        self.push(string, style);
        self
    }

    /// The characters, without styles.
    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// Each span's byte range and style, in order.
    pub fn spans(&self) -> impl ExactSizeIterator<Item = (Range<usize>, &Style)> {
        (0..self.spans.len()).map(|index| self.span(index))
    }

    pub(crate) fn span(&self, index: usize) -> (Range<usize>, &Style) {
        let start = index.checked_sub(1).map_or(0, |previous| self.spans[previous].end);
        (start..self.spans[index].end, &self.spans[index].style)
    }

    /// The index of the span that holds byte `offset`; the last one for the end of the text.
    pub(crate) fn span_index_at(&self, offset: usize) -> usize {
        self.spans.partition_point(|span| span.end <= offset).min(self.spans.len() - 1)
    }

    pub(crate) fn raw_spans(&self) -> &[Span] {
        &self.spans
    }

    pub(crate) fn direction(&self) -> Direction {
        self.direction
    }
}
