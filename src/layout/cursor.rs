//! Between points of a layout and offsets of its text: hit testing, carets and selections.

use std::ops::Range;

use icu_segmenter::GraphemeClusterSegmenter;

use super::shaped::GlyphKind;
use super::{Layout, Line};
use crate::geometry::Rect;

/// Which neighbour a [`Cursor`] keeps to. It matters where one offset has two places: at a wrap,
/// and where the direction changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Affinity {
    /// The start of the grapheme after it.
    #[default]
    Next,
    /// The end of the grapheme before it.
    Previous,
}

/// A place between two graphemes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    /// A byte offset in the text.
    pub offset: usize,
    /// Which side of it the caret keeps to.
    pub affinity: Affinity,
}

impl From<usize> for Cursor {
    fn from(offset: usize) -> Self {
        Self { offset, affinity: Affinity::Next }
    }
}

/// One grapheme's share of a line.
struct Cell {
    text: Range<usize>,
    left: f32,
    right: f32,
    is_rtl: bool,
}

impl Cell {
    /// The x of its start and of its end in reading order.
    fn edges(&self) -> [f32; 2] {
        if self.is_rtl { [self.right, self.left] } else { [self.left, self.right] }
    }
}

impl Layout {
    /// The place between graphemes that is nearest to `point`.
    pub fn hit_test(&self, [x, y]: [f32; 2]) -> Cursor {
        let Some(line) = self.line_near(y) else {
            return Cursor::default();
        };
        let cells = self.cells(line);
        match cells.iter().find(|cell| x < cell.right).or(cells.last()) {
            Some(cell) if (x < (cell.left + cell.right) / 2.0) != cell.is_rtl => {
                cell.text.start.into()
            }
            Some(cell) => Cursor { offset: cell.text.end, affinity: Affinity::Previous },
            None => line.text.start.into(),
        }
    }

    /// The bytes of the grapheme under `point`, if there is one: for links and tooltips.
    pub fn grapheme_at(&self, [x, y]: [f32; 2]) -> Option<Range<usize>> {
        let line = self.line_near(y).filter(|line| (line.top..line.bottom).contains(&y))?;
        self.cells(line)
            .into_iter()
            .find(|cell| (cell.left..cell.right).contains(&x))
            .map(|cell| cell.text)
    }

    /// The caret for a [`Cursor`] or an offset: a rectangle of no width, as high as its line.
    ///
    /// An offset inside a grapheme counts as its start, and one past the text shown as the end.
    pub fn caret(&self, cursor: impl Into<Cursor>) -> Rect {
        let (Cursor { offset, affinity }, lines) = (cursor.into(), self.lines());
        let mut index = lines.partition_point(|line| line.text.start <= offset).saturating_sub(1);
        if affinity == Affinity::Previous && index > 0 && lines[index - 1].text.end == offset {
            index -= 1;
        }
        let Some(line) = lines.get(index) else {
            return Rect::default();
        };
        let (cells, offset) = (self.cells(line), offset.min(line.text.end));
        let next =
            cells.iter().find(|cell| cell.text.contains(&offset)).map(|cell| cell.edges()[0]);
        let previous =
            cells.iter().find(|cell| cell.text.end == offset).map(|cell| cell.edges()[1]);
        let x = if affinity == Affinity::Next { next.or(previous) } else { previous.or(next) };
        let x = x.unwrap_or(line.left + if line.is_rtl { line.width } else { 0.0 });
        Rect { min: [x, line.top], max: [x, line.bottom] }
    }

    /// The rectangles that highlight `range`, from top to bottom and left to right. A line has
    /// several where the direction changes, and a selected line end shows as a narrow one.
    pub fn selection(&self, range: Range<usize>) -> Vec<Rect> {
        const LINE_END_PER_HEIGHT: f32 = 0.25;
        let (lines, mut rects) = (self.lines(), Vec::<Rect>::new());
        let first = lines.partition_point(|line| line.text.start <= range.start).saturating_sub(1);
        for (index, line) in
            lines.iter().enumerate().skip(first).take_while(|(_, line)| line.text.start < range.end)
        {
            let mut cells = self.cells(line);
            if let Some(next) = lines.get(index + 1).filter(|next| next.text.start > line.text.end)
            {
                let (text, is_rtl) = (line.text.end..next.text.start, line.is_rtl);
                let width = (line.bottom - line.top) * LINE_END_PER_HEIGHT;
                let left = if is_rtl {
                    cells.first().map_or(line.left, |cell| cell.left) - width
                } else {
                    cells.last().map_or(line.left, |cell| cell.right)
                };
                cells.insert(
                    if is_rtl { 0 } else { cells.len() },
                    Cell { text, left, right: left + width, is_rtl },
                );
            }
            let is_selected =
                |cell: &Cell| cell.text.start.max(range.start) < cell.text.end.min(range.end);
            for run in cells.split(|cell| !is_selected(cell)) {
                rects.extend(Rect::around(
                    run.iter().flat_map(|cell| [[cell.left, line.top], [cell.right, line.bottom]]),
                ));
            }
        }
        rects
    }

    fn line_near(&self, y: f32) -> Option<&Line> {
        let lines = self.lines();
        lines.get(lines.partition_point(|line| line.bottom <= y)).or(lines.last())
    }

    /// From left to right. The graphemes of a ligature share its width equally.
    fn cells(&self, line: &Line) -> Vec<Cell> {
        let glyphs =
            self.glyphs()[line.glyphs.clone()].split(|glyph| glyph.kind == GlyphKind::Ellipsis);
        let clusters = glyphs.flat_map(|glyphs| glyphs.chunk_by(|a, b| a.cluster == b.cluster));
        let string = &self.shaped.string[line.text.clone()];
        let boundaries: Vec<_> = GraphemeClusterSegmenter::new()
            .segment_str(string)
            .map(|at| line.text.start + at)
            .collect();
        let mut starts: Vec<_> =
            clusters.clone().map(|cluster| cluster[0].cluster as usize).collect();
        starts.sort_unstable();

        let mut cells: Vec<Cell> = Vec::new();
        for cluster in clusters {
            let (start, is_rtl) = (cluster[0].cluster as usize, cluster[0].is_rtl);
            let end = starts
                .get(starts.partition_point(|&other| other <= start))
                .copied()
                .unwrap_or(line.text.end);
            let first = boundaries.partition_point(|&at| at <= start) - 1;
            let count = boundaries.partition_point(|&at| at < end) - first;
            let width = cluster.iter().map(|glyph| glyph.advance).sum::<f32>() / count as f32;
            for place in 0..count {
                let grapheme = first + if is_rtl { count - 1 - place } else { place };
                let (text, left) = (
                    boundaries[grapheme]..boundaries[grapheme + 1],
                    cluster[0].left + place as f32 * width,
                );
                match cells.last_mut() {
                    // One grapheme can be several clusters, as a conjunct that the font does not join.
                    Some(last) if last.text == text => last.right = left + width,
                    _ => cells.push(Cell { text, left, right: left + width, is_rtl }),
                }
            }
        }
        cells
    }
}
