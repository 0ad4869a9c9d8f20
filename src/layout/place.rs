//! Puts lines under each other and their glyphs in visual order.

use foldhash::HashMap;
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::lines::LineSpan;
use super::paragraph::{Item, Paragraph, ShapedGlyph};
use super::{Glyph, Ink, Layout, LayoutError, Line};
use crate::font::{Font, GlyphSlot, LineMetrics};
use crate::geometry::Rect;
use crate::text::Text;

/// Smaller text counts as size 0, which keeps an effect's pixels finite when restated in em.
const MIN_INKED_SIZE: f32 = 1e-4;

#[derive(Default)]
pub(super) struct Placer {
    /// The current line's glyphs, in logical order, with tabs and its hyphen resolved.
    line: Vec<ShapedGlyph>,
    /// Its stretches of one item and level: where each ends, and its level.
    run_ends: Vec<usize>,
    run_levels: Vec<Level>,
    font_indices: HashMap<u64, u16>,
    /// For each placed glyph its size, and for each placed line its direction.
    sizes: Vec<f32>,
    rtl_lines: Vec<bool>,
    /// The y at which the next line's ascent begins.
    next_top: f64,
}

impl Placer {
    pub fn start(&mut self) {
        self.font_indices.clear();
        self.sizes.clear();
        self.rtl_lines.clear();
    }

    /// Appends a line whose left edge is at x = 0.
    pub fn place(
        &mut self,
        text: &Text,
        paragraph: &Paragraph,
        span: LineSpan,
        layout: &mut Layout,
    ) -> Result<(), LayoutError> {
        let hanging_width = self.collect(paragraph, &span);
        let start = if span.glyphs.start == 0 {
            paragraph.text.start
        } else {
            paragraph.offset_of(span.glyphs.start)
        };
        let baseline = self.stack(text, paragraph, start, layout);
        let first_glyph = layout.glyphs.len();
        let mut pen = if paragraph.is_rtl { -hanging_width } else { 0.0 };

        let is_all_ltr = self.run_levels.iter().all(Level::is_ltr);
        let order = (!is_all_ltr).then(|| ParagraphBidiInfo::reorder_visual(&self.run_levels));
        for position in 0..self.run_ends.len() {
            let run = order.as_ref().map_or(position, |order| order[position]);
            let run_start = run.checked_sub(1).map_or(0, |previous| self.run_ends[previous]);
            let glyphs = &mut self.line[run_start..self.run_ends[run]];
            if self.run_levels[run].is_rtl() {
                glyphs.reverse();
            }
            let item = &paragraph.items[glyphs[0].item as usize];
            let font = font_index(&mut self.font_indices, &item.font, layout)?;
            layout.glyphs.extend(glyphs.iter().map(|glyph| {
                let position = [pen as f32 + glyph.offset[0], baseline + glyph.offset[1]];
                pen += f64::from(glyph.advance);
                Glyph {
                    id: glyph.id,
                    font,
                    cluster: glyph.cluster,
                    position,
                    advance: glyph.advance,
                }
            }));
            self.sizes.resize(layout.glyphs.len(), item.size);
        }

        self.rtl_lines.push(paragraph.is_rtl);
        layout.lines.push(Line {
            text: start..paragraph.offset_of(span.glyphs.end),
            glyphs: first_glyph..layout.glyphs.len(),
            left: 0.0,
            baseline,
            width: span.width,
        });
        Ok(())
    }

    /// Fills `line` and its runs, and returns the width of its hanging spaces.
    fn collect(&mut self, paragraph: &Paragraph, span: &LineSpan) -> f64 {
        self.line.clear();
        self.line.extend_from_slice(&paragraph.glyphs[span.glyphs.clone()]);
        if let (Some(last), Some(hyphen)) = (self.line.last_mut(), span.hyphen) {
            *last = hyphen;
        }
        let mut pen = 0.0;
        for glyph in &mut self.line {
            glyph.advance = glyph.advance_from(pen) as f32;
            pen += f64::from(glyph.advance);
        }

        self.run_ends.clear();
        self.run_levels.clear();
        let (visible, hanging) = self.line.split_at(span.hanging_from - span.glyphs.start);
        // Hanging spaces take the paragraph's direction (UAX #9, rule L1).
        for (glyphs, level) in [(visible, None), (hanging, Some(paragraph.level()))] {
            for run in glyphs.chunk_by(|a, b| a.item == b.item) {
                self.run_ends.push(self.run_ends.last().unwrap_or(&0) + run.len());
                self.run_levels.push(level.unwrap_or(paragraph.items[run[0].item as usize].level));
            }
        }
        hanging.iter().map(|glyph| f64::from(glyph.advance)).sum()
    }

    /// Makes room below the earlier lines for the current one, and returns its baseline.
    fn stack(
        &mut self,
        text: &Text,
        paragraph: &Paragraph,
        start: usize,
        layout: &mut Layout,
    ) -> f32 {
        let style = text.style_at(start);
        let items =
            self.run_ends.iter().map(|end| &paragraph.items[self.line[end - 1].item as usize]);
        let room = items
            .map(|Item { font, size, .. }| font.line_metrics().scaled(*size))
            .fold(style.fonts.primary().line_metrics().scaled(style.size), LineMetrics::max);
        if layout.lines.is_empty() {
            self.next_top = -f64::from(room.ascent);
            layout.bounds.min[1] = -room.ascent;
        }
        let baseline = self.next_top + f64::from(room.ascent);
        self.next_top = baseline + f64::from(room.descent + room.gap);
        layout.bounds.max[1] = baseline as f32 + room.descent;
        baseline as f32
    }

    /// Moves right-to-left lines to the right edge, then measures the result.
    pub fn finish(&self, width: Option<f32>, layout: &mut Layout) -> Result<(), LayoutError> {
        let widest = layout.lines.iter().map(|line| line.width).fold(0.0, f32::max);
        let right_edge = width.filter(|width| width.is_finite()).unwrap_or(widest);
        for (line, _) in layout.lines.iter_mut().zip(&self.rtl_lines).filter(|(_, rtl)| **rtl) {
            line.left = right_edge - line.width;
            for glyph in &mut layout.glyphs[line.glyphs.clone()] {
                glyph.position[0] += line.left;
            }
        }
        let sides = layout.lines.iter().flat_map(|line| [line.left, line.left + line.width]);
        let bounds = &mut layout.bounds;
        (bounds.min[0], bounds.max[0]) =
            sides.fold((f32::MAX, f32::MIN), |(min, max), x| (min.min(x), max.max(x)));
        self.find_inks(layout)
    }

    fn find_inks(&self, layout: &mut Layout) -> Result<(), LayoutError> {
        for (glyph, &size) in
            layout.glyphs.iter().zip(&self.sizes).filter(|(_, size)| **size >= MIN_INKED_SIZE)
        {
            let Glyph { id, font, cluster, position, .. } = *glyph;
            let its_font = &layout.fonts[usize::from(font)];
            let unreadable = |cause| LayoutError::Font { font: its_font.name(), cause };
            if let Some(Rect { min, max }) = its_font.ink_bounds(id).map_err(unreadable)? {
                let place =
                    |[u, v]: [f32; 2]| [position[0] + u * size, position[1] + v * size, u, v];
                let slot = GlyphSlot::new(font, id);
                layout.inks.push(Ink {
                    top_left: place(min),
                    bottom_right: place(max),
                    slot,
                    cluster,
                });
            }
        }
        Ok(())
    }
}

fn font_index(
    indices: &mut HashMap<u64, u16>,
    font: &Font,
    layout: &mut Layout,
) -> Result<u16, LayoutError> {
    if let Some(&index) = indices.get(&font.id()) {
        return Ok(index);
    }
    let index = u16::try_from(layout.fonts.len()).map_err(|_| LayoutError::TooManyFonts)?;
    indices.insert(font.id(), index);
    layout.fonts.push(font.clone());
    Ok(index)
}
