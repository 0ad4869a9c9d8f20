//! Bounds the work of merging and drawing an outline, which grows with its length and its crossings.

use lyon::math::Box2D;
use lyon::path::{Event, Path};

use crate::font::FontError;
use crate::limits::{
    MAX_GLYPH_LENGTH_EM, MAX_GLYPH_OVERLAPS, MAX_GLYPH_SEGMENTS, MAX_GLYPH_STACKED_PAIRS,
};

pub(in crate::font) fn check_outline(outline: &Path, glyph: u16) -> Result<(), FontError> {
    let within = |amount, limit, measure| FontError::check_glyph(glyph, amount, limit, measure);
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
    let (mut neighbours, mut overlaps) = (0, 0);
    for (index, own) in boxes.iter().enumerate() {
        let later = &boxes[index + 1..];
        let later = &later[..later.partition_point(|other| other.min.x <= own.max.x)];
        neighbours += later.len();
        within(neighbours, MAX_GLYPH_STACKED_PAIRS, "pairs of segments above each other")?;
        overlaps += later
            .iter()
            .filter(|other| other.min.y <= own.max.y && own.min.y <= other.max.y)
            .count();
        within(overlaps, MAX_GLYPH_OVERLAPS, "pairs of segments whose boxes overlap")?;
    }
    Ok(())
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
