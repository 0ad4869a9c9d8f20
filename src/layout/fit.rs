//! Makes text fit its box: shrinks it if that is allowed, then cuts it with an ellipsis.

use super::lines::{Breaker, LineSpan};
use super::shaped::{GlyphKind, Item, Shaped, ShapedGlyph, font_index};
use super::{LayoutError, LayoutOptions};
use crate::font::GlyphId;

pub(super) struct Fit {
    pub scale: f32,
    pub is_truncated: bool,
}

/// Replaces `lines` with those to show.
pub(super) fn fit(
    shaped: &mut Shaped,
    options: &LayoutOptions,
    lines: &mut Vec<LineSpan>,
) -> Result<Fit, LayoutError> {
    let max_width = options.width.unwrap_or(f32::INFINITY);
    let mut break_at = |scale| Attempt::at(Breaker { shaped, max_width, scale }, options, lines);
    let mut attempt = break_at(1.0);
    if let Some(min_scale) = options.min_scale.filter(|_| attempt.faults != [false; 3]) {
        // Glyphs are not hinted, so shrinking needs no new shaping. This is within 0.1%.
        let (best, mut fitting, mut too_large) = (break_at(min_scale), min_scale, 1.0f32);
        if !attempt.is_as_good_as(&best) {
            for _ in 0..12 {
                let scale = (fitting * too_large).sqrt();
                *(if break_at(scale).is_as_good_as(&best) {
                    &mut fitting
                } else {
                    &mut too_large
                }) = scale;
            }
            too_large = fitting;
        }
        attempt = break_at(too_large);
    }
    let fit = Fit { scale: attempt.scale, is_truncated: attempt.faults[0] };
    if let Some(last) = lines.last_mut().filter(|_| fit.is_truncated) {
        // The ellipsis takes the style at the cut, and its width decides where the cut is.
        let whole = last.clone();
        for _ in 0..2 {
            let ellipsis = ellipsis(shaped, last)?;
            *last = end_with(Breaker { shaped, max_width, scale: fit.scale }, &whole, ellipsis);
        }
    }
    Ok(fit)
}

/// How the text fares at one scale.
struct Attempt {
    scale: f32,
    /// Whether it is cut, too tall, and has a line that is too wide or breaks a word.
    faults: [bool; 3],
    /// How many whole paragraphs show, and whether part of another does.
    shown: (usize, bool),
}

impl Attempt {
    fn at(breaker: Breaker, options: &LayoutOptions, lines: &mut Vec<LineSpan>) -> Self {
        let is_truncated = take_lines(breaker, options, lines);
        let height = lines.iter().map(LineSpan::height).sum::<f64>() as f32 * breaker.scale;
        let faults = [
            is_truncated,
            options.height.is_some_and(|max| height > max),
            lines.iter().any(|line| line.is_forced),
        ];
        let shown = lines.last().map_or((0, false), |last| {
            let is_partial = last.glyphs.end < breaker.shaped.paragraphs[last.paragraph].glyphs.end;
            (last.paragraph + usize::from(!is_partial), is_partial)
        });
        Self { scale: breaker.scale, faults, shown }
    }

    /// Whether shrinking as far as `smallest` would gain nothing.
    fn is_as_good_as(&self, smallest: &Self) -> bool {
        let has_more_faults =
            self.faults.iter().zip(smallest.faults).any(|(&own, other)| own && !other);
        !has_more_faults && self.shown == smallest.shown && !smallest.shown.1
    }
}

/// Returns whether any were left out.
fn take_lines(breaker: Breaker, options: &LayoutOptions, lines: &mut Vec<LineSpan>) -> bool {
    lines.clear();
    let mut bottom = 0.0;
    for line in breaker.lines() {
        bottom += line.height();
        let is_too_low =
            options.height.is_some_and(|height| bottom as f32 * breaker.scale > height);
        if options.max_lines == Some(lines.len()) || (is_too_low && !lines.is_empty()) {
            // A line end at the very end of the text hides nothing.
            return breaker.shaped.paragraphs[line.paragraph].text.start
                < breaker.shaped.string.len();
        }
        lines.push(line);
    }
    false
}

/// One ellipsis or three full stops, in the style at the end of `line`.
fn ellipsis(shaped: &mut Shaped, line: &LineSpan) -> Result<(ShapedGlyph, usize), LayoutError> {
    let paragraph = &shaped.paragraphs[line.paragraph];
    let last = shaped.glyphs[line.glyphs.start..line.hanging_from].last();
    let run_index = last.map_or(paragraph.run, |last| shaped.items[last.item as usize].run);
    let cluster = last.map_or(paragraph.text.start as u32, |last| last.cluster);
    let run = &shaped.runs[run_index];
    let font = run.chain.font_for("…", None);
    let (id, count) = font
        .glyph_for('…')
        .map_or((font.glyph_for('.').unwrap_or(GlyphId::MISSING), 3), |id| (id, 1));

    let (style, font_number) = (&run.span.style, font_index(&mut shaped.fonts, &font)?);
    // An item of its own, after those of the text, gives it the paragraph's direction.
    shaped.items.pop_if(|item| item.text.is_empty());
    let script = icu_properties::props::Script::Common;
    shaped.items.push(Item {
        text: 0..0,
        run: run_index,
        level: paragraph.level,
        script,
        font: font_number,
        room: line.room,
    });
    let (item, advance) = (shaped.items.len() as u32 - 1, font.advance(id) * style.size);
    let offset = [0.0, -style.spacing.rise];
    Ok((
        ShapedGlyph {
            id,
            font: font_number,
            kind: GlyphKind::Ellipsis,
            item,
            cluster,
            advance,
            offset,
        },
        count,
    ))
}

/// As much of the line's paragraph as fits before the ellipsis.
fn end_with(
    breaker: Breaker,
    line: &LineSpan,
    (ellipsis, count): (ShapedGlyph, usize),
) -> LineSpan {
    let (glyphs, reserved) = (&breaker.shaped.glyphs, f64::from(ellipsis.advance) * count as f64);
    let paragraph_end = breaker.shaped.paragraphs[line.paragraph].glyphs.end;
    let is_taller = |glyph: &ShapedGlyph| {
        let room = breaker.shaped.items[glyph.item as usize].room;
        room.above > line.room.above || room.below > line.room.below
    };
    let taller = glyphs[line.glyphs.end..paragraph_end].iter().position(is_taller);
    let rest = line.glyphs.start..taller.map_or(paragraph_end, |index| line.glyphs.end + index);
    let overflow = breaker.first_overflow(rest.clone(), reserved);
    let end = overflow
        .map_or(rest.end, |index| breaker.glyph_at(rest.clone(), glyphs[index].cluster as usize));
    let is_kept = |glyph: &ShapedGlyph| !glyph.kind.hangs() && glyph.kind != GlyphKind::SoftHyphen;
    let end = glyphs[rest.start..end]
        .iter()
        .rposition(is_kept)
        .map_or(rest.start, |last| rest.start + last + 1);
    let kept = breaker.measure(line.paragraph, rest.start..end);
    let cluster = glyphs[rest.start..end].last().map_or(ellipsis.cluster, |last| last.cluster);
    LineSpan {
        suffix: Some((ShapedGlyph { cluster, ..ellipsis }, count)),
        width: kept.width + reserved,
        room: line.room,
        ..kept
    }
}
