//! Picks a family's face for a weight and slant, as in
//! [CSS](https://www.w3.org/TR/css-fonts-4/#font-style-matching), and makes up what it lacks.

use super::FontRequest;
use crate::font::{Font, FontError};

pub(super) const REGULAR: f32 = 400.0;
/// From here up, a weight counts as bold.
const BOLD: f32 = 600.0;
const NORMAL_WIDTH: u16 = 5;
const ITALIC_DEGREES: f32 = -14.0;

/// The weight that the font has as it stands.
fn weight_of(font: &Font) -> f32 {
    let Some(axis) = font.axis("wght") else {
        return font.attributes().weight;
    };
    let moved = font.variant().axes.iter().find(|(tag, _)| *tag == axis.tag);
    moved.map_or(axis.def_value, |(_, weight)| *weight)
}

fn nearest_weight(font: &Font, wanted: f32) -> f32 {
    font.axis("wght")
        .map_or(font.attributes().weight, |axis| wanted.max(axis.min_value).min(axis.max_value))
}

/// The face of normal width that suits best.
pub(super) fn best_face(faces: &[Font], weight: f32, italic: bool) -> Option<&Font> {
    nearest_face(faces.iter(), NORMAL_WIDTH, weight, italic)
}

/// The face that is most like `font` with what `request` asks for; `font` itself among equals.
pub(super) fn restyled<'a>(font: &'a Font, family: &'a [Font], request: &FontRequest) -> &'a Font {
    let (own, weight) = (font.attributes(), request.weight.unwrap_or(weight_of(font)));
    nearest_face(
        [font].into_iter().chain(family),
        own.width,
        weight,
        request.italic || own.is_italic,
    )
    .unwrap_or(font)
}

fn nearest_face<'a>(
    faces: impl Iterator<Item = &'a Font>,
    width: u16,
    weight: f32,
    italic: bool,
) -> Option<&'a Font> {
    faces.min_by_key(|face| {
        let attributes = face.attributes();
        let can_slant = italic && (face.axis("ital").is_some() || face.axis("slnt").is_some());
        let offered = nearest_weight(face, weight);
        // Regular tries medium first; beyond that, light looks lighter and bold looks bolder.
        let side = match (offered >= weight, offered <= weight) {
            (true, _) if weight >= REGULAR && offered <= 500.0 => 0,
            (true, _) if weight > 500.0 => 0,
            (_, true) => 1,
            _ => 2,
        };
        let has_wrong_slant = attributes.is_italic != italic && !can_slant;
        (attributes.width.abs_diff(width), has_wrong_slant, side, (offered - weight).abs() as u32)
    })
}

/// `font` with its axes set as `request` asks, and bold or italic synthesised where none can.
pub(super) fn adapted(font: &Font, request: &FontRequest) -> Result<Font, FontError> {
    let mut variant = font.variant().clone();
    let mut try_axis =
        |name: &str, value| font.axis(name).map(|axis| variant.set(axis.tag, value)).is_some();
    let lacks_bold = request.weight.is_some_and(|weight| {
        try_axis("wght", weight);
        weight >= BOLD && nearest_weight(font, weight) < BOLD
    });
    let lacks_italic = request.italic
        && !font.attributes().is_italic
        && !try_axis("ital", 1.0)
        && !try_axis("slnt", ITALIC_DEGREES);
    for (axis, value) in &request.variations {
        try_axis(axis, *value);
    }
    // The layers of a colour glyph would no longer fit each other.
    if !font.attributes().has_color {
        variant.synthesis.bold |= lacks_bold;
        variant.synthesis.italic |= lacks_italic;
    }
    font.derive(variant)
}
