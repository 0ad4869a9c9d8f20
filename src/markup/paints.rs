//! Gradients and textures, written as in CSS.

use super::values::Value;
use crate::text::{Color, Pattern, Stops};

/// A paint as it is written, before its image is looked up and its mapping is known.
pub(super) enum Written {
    Solid(Color),
    Gradient(Pattern),
    Texture(String),
}

impl Value for Written {
    const EXPECTED: &'static str = "a CSS colour, url(NAME), or a gradient with at most an angle before its stops and percentages after them";

    fn read(text: &str) -> Option<Self> {
        let call = text.strip_suffix(')').and_then(|call| call.split_once('('));
        let Some((name, inside)) =
            call.map(|(name, inside)| (name.trim().to_ascii_lowercase(), inside))
        else {
            return Color::read(text).map(Self::Solid);
        };
        let parts = split_outside_parentheses(inside, |c| c == ',');
        let with_angle = |angle: Option<f32>, default: f32| {
            Some((
                angle.unwrap_or(default).to_radians(),
                stops(&parts[usize::from(angle.is_some())..])?,
            ))
        };
        let first = parts.first()?.to_ascii_lowercase();
        Some(match name.as_str() {
            "linear-gradient" => with_angle(direction(&first), 180.0)
                .map(|(angle, stops)| Self::Gradient(Pattern::Linear(angle, stops)))?,
            "radial-gradient" => Self::Gradient(Pattern::Radial(stops(&parts)?)),
            "conic-gradient" => {
                let (angle, stops) = with_angle(first.strip_prefix("from").and_then(degrees), 0.0)?;
                Self::Gradient(Pattern::Angular(angle, stops))
            }
            "url" => Self::Texture(inside.trim().trim_matches(['"', '\'']).to_owned()),
            _ => Self::Solid(Color::read(text)?),
        })
    }

    fn nearest(text: &str) -> Option<&'static str> {
        Color::nearest(text)
    }
}

fn split_outside_parentheses(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && is_separator(c)
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).collect()
}

fn degrees(text: &str) -> Option<f32> {
    let units = [("deg", 1.0), ("turn", 360.0), ("rad", 1f32.to_degrees())];
    units
        .into_iter()
        .find_map(|(unit, size)| Some(f32::read(text.strip_suffix(unit)?.trim())? * size))
}

fn direction(text: &str) -> Option<f32> {
    let Some(sides) = text.strip_prefix("to ") else {
        return degrees(text);
    };
    let step = |side| match side {
        "top" => Some([0.0, 1.0]),
        "right" => Some([1.0, 0.0]),
        "bottom" => Some([0.0, -1.0]),
        "left" => Some([-1.0, 0.0]),
        _ => None,
    };
    let [right, up] = sides
        .split_whitespace()
        .try_fold([0.0f32; 2], |[x, y], side| step(side).map(|[dx, dy]| [x + dx, y + dy]))?;
    Some(right.atan2(up).to_degrees())
}

/// Each part is a colour and up to two percentages. Stops without one are spread evenly.
fn stops(parts: &[&str]) -> Option<Stops> {
    let mut stops: Vec<(Option<f32>, Color)> = Vec::new();
    for part in parts {
        let words = split_outside_parentheses(part, char::is_whitespace);
        let (color, offsets) =
            (Color::read(words.first()?)?, words.get(1..).filter(|offsets| offsets.len() <= 2)?);
        for offset in offsets {
            let share =
                if *offset == "0" { 0.0 } else { f32::read(offset.strip_suffix('%')?)? / 100.0 };
            stops.push((Some(share), color));
        }
        stops.extend(offsets.is_empty().then_some((None, color)));
    }
    stops.first_mut()?.0.get_or_insert(0.0);
    stops.last_mut()?.0.get_or_insert(1.0);
    let mut placed = vec![(stops[0].0?, stops[0].1)];
    for run in stops[1..].split_inclusive(|(offset, _)| offset.is_some()) {
        let (from, to) = (placed.last()?.0, run.last()?.0?);
        placed.extend((1..).zip(run).map(|(step, (_, color))| {
            (from + (to - from) * step as f32 / run.len() as f32, *color)
        }));
    }
    Some(Stops::new(placed))
}
