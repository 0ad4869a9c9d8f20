//! Puts lines under each other and aligns them, with their glyphs in visual order.

use unicode_bidi::{Level, ParagraphBidiInfo};

use super::breaks::opportunities_until;
use super::lines::LineSpan;
use super::result::Placed;
use super::shaped::{GlyphKind, Shaped, ShapedGlyph};
use super::{Align, Glyph, Ink, InlineBox, LayoutError, LayoutOptions, Line};
use crate::font::GlyphSource;
use crate::geometry::Rect;

/// Smaller text counts as size 0, which keeps an effect's pixels finite when restated in em.
pub(super) const MIN_INKED_SIZE: f32 = 1e-4;

/// Scratch memory for one line.
#[derive(Clone, Default)]
pub(super) struct Placer {
    /// Its glyphs in logical order, with tabs, justification and its suffix resolved.
    line: Vec<ShapedGlyph>,
    /// Its stretches of one item and level: where each ends, and its level.
    stretch_ends: Vec<usize>,
    stretch_levels: Vec<Level>,
}

impl Placer {
    /// Fills `placed`, which is empty but for its scale.
    pub fn place(
        &mut self,
        shaped: &Shaped,
        lines: &[LineSpan],
        options: &LayoutOptions,
        placed: &mut Placed,
    ) -> Result<(), LayoutError> {
        let scale = placed.scale;
        let widest = || lines.iter().map(|line| line.width as f32 * scale).fold(0.0, f32::max);
        let box_width = options.width.filter(|width| width.is_finite()).unwrap_or_else(widest);
        let mut top = lines.first().map_or(0.0, |first| -f64::from(first.room.above));
        for span in lines {
            let paragraph = &shaped.paragraphs[span.paragraph];
            let (is_rtl, mut width) = (paragraph.level.is_rtl(), span.width as f32 * scale);
            let visible = self.collect(shaped, span);
            let is_cut = span.suffix.is_some_and(|(suffix, _)| suffix.kind == GlyphKind::Ellipsis);
            let may_stretch = options.align == Align::Justify
                && span.glyphs.end < paragraph.glyphs.end
                && !is_cut;
            if may_stretch && self.justify(shaped, span, visible, (box_width - width) / scale) {
                width = box_width;
            }
            let share = match (options.align, is_rtl) {
                (Align::Center, _) => 0.5,
                (Align::Right, _) | (Align::End, false) | (Align::Start | Align::Justify, true) => {
                    1.0
                }
                _ => 0.0,
            };
            let is_first = span.glyphs.start == paragraph.glyphs.start;
            let start = if is_first {
                paragraph.text.start
            } else {
                shaped.offset_of(paragraph, span.glyphs.start)
            };
            let [top_px, baseline, bottom] = [0.0, f64::from(span.room.above), span.height()]
                .map(|down| (top + down) as f32 * scale);
            let mut line = Line {
                text: start..shaped.offset_of(paragraph, span.glyphs.end),
                glyphs: placed.glyphs.len()..0,
                left: (box_width - width) * share,
                width,
                top: top_px,
                baseline,
                bottom,
                is_rtl,
            };
            self.emit(shaped, &line, visible, placed)?;
            line.glyphs.end = placed.glyphs.len();
            placed.lines.push(line);
            top += span.height();
        }
        Ok(())
    }

    /// Fills `line` and its stretches, and returns how many glyphs come before the hanging spaces.
    fn collect(&mut self, shaped: &Shaped, span: &LineSpan) -> usize {
        self.line.clear();
        self.line.extend_from_slice(&shaped.glyphs[span.glyphs.clone()]);
        let hanging_count = span.glyphs.end - span.hanging_from;
        if let Some((suffix, count)) = span.suffix {
            self.line.pop_if(|last| last.kind == GlyphKind::SoftHyphen);
            self.line.extend(std::iter::repeat_n(suffix, count));
        }
        if shaped.has_tab {
            let mut pen = 0.0;
            for glyph in &mut self.line {
                glyph.advance = glyph.advance_from(pen) as f32;
                pen += f64::from(glyph.advance);
            }
        }

        self.stretch_ends.clear();
        self.stretch_levels.clear();
        let (mut start, visible) = (0, self.line.len() - hanging_count);
        while let Some(first) = self.line.get(start) {
            // Hanging spaces take the paragraph's direction (UAX #9, rule L1).
            let (limit, level) = if start < visible {
                (visible, shaped.items[first.item as usize].level)
            } else {
                (self.line.len(), shaped.paragraphs[span.paragraph].level)
            };
            start += self.line[start..limit].partition_point(|glyph| glyph.item <= first.item);
            self.stretch_ends.push(start);
            self.stretch_levels.push(level);
        }
        visible
    }

    /// Shares `spare` pixels among the spaces after the last tab, or among the places where a line
    /// without spaces could break. Returns whether there were any.
    fn justify(&mut self, shaped: &Shaped, span: &LineSpan, visible: usize, spare: f32) -> bool {
        let is_indent = |glyph: &&ShapedGlyph| glyph.kind.hangs();
        let indent = self.line[..visible].iter().take_while(is_indent).count();
        let first = self.line[..visible]
            .iter()
            .rposition(|glyph| glyph.kind == GlyphKind::Tab)
            .map_or(0, |tab| tab + 1);
        let glyphs = &mut self.line[first.max(indent)..visible];
        let mut gaps: Vec<usize> =
            (0..glyphs.len()).filter(|&index| glyphs[index].kind.separates_words()).collect();
        if let (true, Some((first, last))) = (gaps.is_empty(), glyphs.first().zip(glyphs.last())) {
            let rest = first.cluster as usize..shaped.paragraphs[span.paragraph].text.end;
            let offsets = opportunities_until(&shaped.string, rest, last.cluster as usize);
            let before =
                |offset| glyphs.partition_point(|glyph| (glyph.cluster as usize) < offset) - 1;
            // A hyphen or a slash lets a word break, but must not pull it apart.
            let is_inside_word = |offset| {
                shaped.string[..offset].ends_with(['\u{AD}', '-', '/', '\u{2010}', '–', '—'])
            };
            gaps.extend(offsets.filter(|&offset| !is_inside_word(offset)).map(before));
        }
        gaps.iter().for_each(|&gap| glyphs[gap].advance += spare / gaps.len() as f32);
        !gaps.is_empty()
    }

    fn emit(
        &mut self,
        shaped: &Shaped,
        line: &Line,
        visible: usize,
        placed: &mut Placed,
    ) -> Result<(), LayoutError> {
        let hanging = self.line[visible..].iter().map(|glyph| glyph.advance * placed.scale);
        let mut pen = f64::from(line.left - if line.is_rtl { hanging.sum() } else { 0.0 });
        let is_all_ltr = self.stretch_levels.iter().all(|level| level.number() == 0);
        let order = (!is_all_ltr).then(|| ParagraphBidiInfo::reorder_visual(&self.stretch_levels));
        for position in 0..self.stretch_ends.len() {
            let stretch = order.as_ref().map_or(position, |order| order[position]);
            let start = stretch.checked_sub(1).map_or(0, |previous| self.stretch_ends[previous]);
            let (glyphs, is_rtl) = (
                &mut self.line[start..self.stretch_ends[stretch]],
                self.stretch_levels[stretch].is_rtl(),
            );
            if is_rtl {
                glyphs.reverse();
            }
            let first = placed.glyphs.len();
            pen =
                add_glyphs(glyphs, (pen, line.baseline), placed.scale, is_rtl, &mut placed.glyphs);
            add_inks(shaped, first, placed)?;
        }
        Ok(())
    }
}

/// Returns where the pen ends.
#[inline(never)] // Inlined, its loop keeps the pen in memory.
fn add_glyphs(
    shaped: &[ShapedGlyph],
    (mut pen, baseline): (f64, f32),
    scale: f32,
    is_rtl: bool,
    glyphs: &mut Vec<Glyph>,
) -> f64 {
    glyphs.reserve(shaped.len());
    for &ShapedGlyph { id, font, kind, item, cluster, advance, offset } in shaped {
        let (left, advance) = (pen as f32, advance * scale);
        pen += f64::from(advance);
        let position = [left + offset[0] * scale, baseline + offset[1] * scale];
        glyphs.push(Glyph { id, font, cluster, position, advance, left, item, kind, is_rtl });
    }
    pen
}

/// Adds the quads of the glyphs from `first` on, which belong to one item.
fn add_inks(shaped: &Shaped, first: usize, placed: &mut Placed) -> Result<(), LayoutError> {
    let Placed { glyphs, inks, images, inline_boxes, scale, .. } = placed;
    let (span, font) =
        (&shaped.run_of(glyphs[first].item).span, &shaped.fonts[usize::from(glyphs[first].font)]);
    let size = span.style.size * *scale;
    if let Some(inline) = span.inline.as_ref().filter(|_| glyphs[first].kind == GlyphKind::Inline) {
        for &Glyph { position: [x, y], cluster, .. } in &glyphs[first..] {
            let place = |[right, down]: [f32; 2]| [x + right * *scale, y + down * *scale];
            let Rect { min, max } = inline.bounds(span.style.size);
            let bounds = Rect { min: place(min), max: place(max) };
            inline_boxes.push(InlineBox { offset: cluster as usize, bounds });
            let has_area = bounds.width().min(bounds.height()) > 0.0 && size >= MIN_INKED_SIZE;
            if let Some(image) = inline.image.as_ref().filter(|_| has_area) {
                let [min, max] = [min, max].map(|corner| corner.map(|px| px / span.style.size));
                inks.push(Ink::new(
                    Rect { min, max },
                    [x, y],
                    size,
                    GlyphSource::Image(images.len() as u32),
                    cluster,
                ));
                images.push((image.clone(), Rect { min, max }));
            }
        }
    } else if size >= MIN_INKED_SIZE {
        // Each glyph is written, and one without ink is then overwritten. A branch would be mispredicted at every space.
        let (start, mut count, table) = (inks.len(), 0, font.ink_bounds());
        inks.resize(start + glyphs.len() - first, bytemuck::Zeroable::zeroed());
        let room = &mut inks[start..];
        for glyph in &glyphs[first..] {
            let (ink, has_ink) = table.read(glyph.id).map_err(LayoutError::in_font(font))?;
            room[count] = Ink::of_glyph(glyph, ink, size);
            count += usize::from(has_ink);
        }
        inks.truncate(start + count);
    }
    Ok(())
}
