//! The sizes that a UI toolkit asks for. None of them shapes again.

use super::Layout;
use super::breaks::opportunities;
use super::lines::Breaker;
use crate::geometry::Rect;

/// The widths between which wrapping makes a difference, as in CSS.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ContentWidths {
    /// The least width at which no word breaks.
    pub min: f32,
    /// The least width at which no line wraps.
    pub max: f32,
}

/// A point of a layout, for [`Layout::anchor`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    /// Shares of the way across and down [`Layout::bounds`].
    Box(f32, f32),
    /// A share of the way across, on the first baseline.
    FirstBaseline(f32),
    /// A share of the way across, on the last baseline.
    LastBaseline(f32),
}

impl Anchor {
    /// The top-left corner.
    pub const TOP_LEFT: Self = Self::Box(0.0, 0.0);
    /// The middle.
    pub const CENTER: Self = Self::Box(0.5, 0.5);
}

impl Layout {
    /// The box around all lines, without hanging spaces.
    ///
    /// Ink can reach past it: see [`ink_bounds`](Self::ink_bounds), and
    /// [`Mesh::bounds`](crate::Mesh::bounds) for all that is painted.
    pub fn bounds(&self) -> Rect {
        let corners = self
            .lines()
            .iter()
            .flat_map(|line| [[line.left, line.top], [line.left + line.width, line.bottom]]);
        Rect::around(corners).unwrap_or_default()
    }

    /// The width of the widest line. Text that did not wrap does not wrap at it either.
    pub fn width(&self) -> f32 {
        self.lines().iter().map(|line| line.width).fold(0.0, f32::max)
    }

    /// The height of all lines. Limiting the height to it leaves none out.
    pub fn height(&self) -> f32 {
        self.spans.iter().take(self.lines().len()).map(|line| line.height()).sum::<f64>() as f32
            * self.scale()
    }

    /// A box around the glyphs and images, without decorations or effects. `None` if there are none.
    pub fn ink_bounds(&self) -> Option<Rect> {
        Rect::around(self.inks().iter().flat_map(|ink| ink.bounds().corners()))
    }

    /// Where `anchor` lies, for `Label::with_anchor`.
    pub fn anchor(&self, anchor: Anchor) -> [f32; 2] {
        let bounds = self.bounds();
        let (across, y) = match anchor {
            Anchor::Box(across, down) => (across, bounds.min[1] + down * bounds.height()),
            Anchor::FirstBaseline(across) => (across, 0.0),
            Anchor::LastBaseline(across) => {
                (across, self.lines().last().map_or(0.0, |line| line.baseline))
            }
        };
        [bounds.min[0] + across * bounds.width(), y]
    }

    /// The whole text's min-content and max-content widths, whatever the options were.
    pub fn content_widths(&self) -> ContentWidths {
        let (breaker, mut widths) = (self.breaker(f32::INFINITY), ContentWidths::default());
        for (index, paragraph) in self.shaped.paragraphs.iter().enumerate() {
            let width_of = |glyphs| breaker.measure(index, glyphs).width as f32;
            widths.max = widths.max.max(width_of(paragraph.glyphs.clone()));
            let mut start = paragraph.glyphs.start;
            for offset in opportunities(&self.shaped.string, paragraph.text.clone())
                .chain([paragraph.text.end])
            {
                let end = breaker.glyph_at(start..paragraph.glyphs.end, offset);
                // An opportunity inside a ligature is lost.
                if self.shaped.offset_of(paragraph, end) == offset {
                    widths.min = widths.min.max(width_of(std::mem::replace(&mut start, end)..end));
                }
            }
        }
        // A hyphen can make a part wider than the whole.
        ContentWidths { min: widths.min.min(widths.max), ..widths }
    }

    /// The height that the whole text would have if it were wrapped at `width`.
    pub fn height_for_width(&self, width: f32) -> f32 {
        self.breaker(width.max(0.0)).lines().map(|line| line.height()).sum::<f64>() as f32
    }

    fn breaker(&self, max_width: f32) -> Breaker<'_> {
        Breaker { shaped: &self.shaped, max_width, scale: 1.0 }
    }
}
