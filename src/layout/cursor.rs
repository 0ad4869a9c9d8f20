//! Between points of a layout and offsets of its text: hit testing, carets and selections.

use std::ops::Range;

use icu_segmenter::{GraphemeClusterSegmenter, WordSegmenter};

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
    /// The cursor at its right or left side.
    fn side(&self, is_right: bool) -> Cursor {
        if is_right == self.is_rtl {
            self.text.start.into()
        } else {
            Cursor { offset: self.text.end, affinity: Affinity::Previous }
        }
    }
}

/// The cell that a cursor keeps to, and whether at its right side.
fn gap_of(cells: &[Cell], line: &Line, cursor: Cursor) -> Option<(usize, bool)> {
    let offset = cursor.offset.min(line.text.end);
    let next = cells
        .iter()
        .position(|cell| cell.text.contains(&offset))
        .map(|index| (index, cells[index].is_rtl));
    let previous = cells
        .iter()
        .position(|cell| cell.text.end == offset)
        .map(|index| (index, !cells[index].is_rtl));
    if cursor.affinity == Affinity::Next { next.or(previous) } else { previous.or(next) }
}

impl Layout {
    /// The word, or the stretch of spaces or the mark between words, that has the byte `offset`: what
    /// a double click selects. In scripts without spaces, that is a whole phrase.
    pub fn word_at(&self, offset: usize) -> Range<usize> {
        let string = &self.shaped.string;
        let offset = offset.min(string.len().saturating_sub(1));
        let paragraph = string.as_bytes()[..offset]
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(0, |end| end + 1);
        let segmenter = WordSegmenter::new_for_non_complex_scripts(Default::default());
        let mut start = paragraph;
        for end in segmenter.segment_str(&string[paragraph..]).map(|end| paragraph + end) {
            if end > offset {
                return start..end;
            }
            start = end;
        }
        start..start
    }

    /// The place between graphemes that is nearest to `point`.
    pub fn hit_test(&self, [x, y]: [f32; 2]) -> Cursor {
        let Some(line) = self.line_near(y) else {
            return Cursor::default();
        };
        let cells = self.cells(line);
        let nearest = cells.iter().find(|cell| x < cell.right).or(cells.last());
        nearest
            .map_or(line.text.start.into(), |cell| cell.side(x >= (cell.left + cell.right) / 2.0))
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
        let cursor = cursor.into();
        let Some(line) = self.lines().get(self.line_of(cursor)) else {
            return Rect::default();
        };
        let cells = self.cells(line);
        let x = match gap_of(&cells, line, cursor) {
            Some((index, is_right)) => {
                if is_right {
                    cells[index].right
                } else {
                    cells[index].left
                }
            }
            None => line.left + if line.is_rtl { line.width } else { 0.0 },
        };
        Rect { min: [x, line.top], max: [x, line.bottom] }
    }

    /// The cursor one grapheme to the left on screen, as for an arrow key. At the edge of a line it
    /// goes on to the neighbouring one, and at the edge of the text it stays.
    pub fn cursor_left(&self, cursor: impl Into<Cursor>) -> Cursor {
        self.step(cursor.into(), false)
    }

    /// Like [`cursor_left`](Self::cursor_left), to the right.
    pub fn cursor_right(&self, cursor: impl Into<Cursor>) -> Cursor {
        self.step(cursor.into(), true)
    }

    fn step(&self, cursor: Cursor, rightwards: bool) -> Cursor {
        let index = self.line_of(cursor);
        let Some(line) = self.lines().get(index) else {
            return cursor;
        };
        let cells = self.cells(line);
        let gap =
            gap_of(&cells, line, cursor).map_or(0, |(cell, is_right)| cell + usize::from(is_right));
        if let Some(crossed) =
            gap.checked_sub(usize::from(!rightwards)).and_then(|cell| cells.get(cell))
        {
            return crossed.side(rightwards);
        }
        let is_onwards = rightwards != line.is_rtl;
        let neighbour = if is_onwards { Some(index + 1) } else { index.checked_sub(1) };
        neighbour.and_then(|index| self.lines().get(index)).map_or(cursor, |next| {
            self.hit_test([
                if is_onwards == next.is_rtl { f32::MAX } else { f32::MIN },
                (next.top + next.bottom) / 2.0,
            ])
        })
    }

    fn line_of(&self, Cursor { offset, affinity }: Cursor) -> usize {
        let index =
            self.lines().partition_point(|line| line.text.start <= offset).saturating_sub(1);
        let keeps_to_earlier = affinity == Affinity::Previous
            && index > 0
            && self.lines()[index - 1].text.end == offset;
        index - usize::from(keeps_to_earlier)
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
