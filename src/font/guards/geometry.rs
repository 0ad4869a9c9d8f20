//! Bounds the work of merging and drawing an outline, which grows with its length and its crossings.

use lyon::math::Box2D;
use lyon::path::{Event, Path};

use crate::font::FontError;
use crate::limits::{MAX_GLYPH_LENGTH_EM, MAX_GLYPH_OVERLAPS, MAX_GLYPH_SEGMENTS};

pub(in crate::font) fn check_outline(outline: &Path, glyph: u16) -> Result<(), FontError> {
    let within = |amount: usize, limit, measure| {
        if amount <= limit {
            Ok(())
        } else {
            Err(FontError::GlyphTooComplex { glyph, measure, limit })
        }
    };
    let boxes = || outline.iter().filter_map(control_box);
    let (count, length) = boxes()
        .fold((0, 0.0), |(count, length), own| (count + 1, length + own.width() + own.height()));
    within(count, MAX_GLYPH_SEGMENTS, "segments")?;
    within(length as usize, MAX_GLYPH_LENGTH_EM, "em of outline")?;
    if count * count / 2 <= MAX_GLYPH_OVERLAPS {
        return Ok(());
    }
    let mut boxes: Vec<_> = boxes().collect();
    boxes.sort_unstable_by(|a, b| a.min.x.total_cmp(&b.min.x));
    let overlaps = boxes.iter().enumerate().flat_map(|(index, own)| {
        let later = boxes[index + 1..].iter().take_while(|other| other.min.x <= own.max.x);
        later.filter(|other| other.min.y <= own.max.y && own.min.y <= other.max.y)
    });
    within(
        overlaps.take(MAX_GLYPH_OVERLAPS + 1).count(),
        MAX_GLYPH_OVERLAPS,
        "pairs of segments whose boxes overlap",
    )
}

fn control_box(event: Event<lyon::math::Point, lyon::math::Point>) -> Option<Box2D> {
    let (from, first, second, to) = match event {
        Event::Begin { .. } => return None,
        Event::Line { from, to } | Event::End { last: from, first: to, .. } => (from, from, to, to),
        Event::Quadratic { from, ctrl, to } => (from, ctrl, ctrl, to),
        Event::Cubic { from, ctrl1, ctrl2, to } => (from, ctrl1, ctrl2, to),
    };
    Some(Box2D::new(from.min(first).min(second.min(to)), from.max(first).max(second.max(to))))
}
