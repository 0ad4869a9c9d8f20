//! The tags, and what each does to a style.

use super::MarkupErrorKind;
use super::attributes::Attributes;
use super::error::{Fault, nearest};
use super::scanner::{Scanner, Word};
use crate::effects::{Extrude, Outline, Shadow};
use crate::text::Style;

pub(super) struct Tag {
    pub name: &'static str,
    attributes: &'static [&'static str],
    /// Whether the first attribute has no default.
    needs_value: bool,
    apply: fn(&Attributes, Style) -> Result<Style, Fault>,
}

const TAGS: &[Tag] = &[
    Tag {
        name: "outline",
        attributes: &["width", "color", "softness"],
        needs_value: false,
        apply: outline,
    },
    Tag {
        name: "shadow",
        attributes: &["offset", "blur", "color", "spread"],
        needs_value: false,
        apply: shadow,
    },
    Tag {
        name: "extrude",
        attributes: &["offset", "near", "far", "bevel", "spread", "steps"],
        needs_value: false,
        apply: extrude,
    },
    Tag { name: "color", attributes: &["value"], needs_value: true, apply: color },
];

impl Tag {
    pub fn named(name: Word) -> Result<&'static Self, Fault> {
        TAGS.iter().find(|tag| tag.name.eq_ignore_ascii_case(name.text)).ok_or_else(|| {
            let nearest = nearest(name.text, TAGS.iter().map(|tag| tag.name));
            MarkupErrorKind::UnknownTag { name: name.text.to_owned(), nearest }.at(name.offset)
        })
    }

    /// Reads the rest of this tag, which starts at `offset`, and returns the style inside it.
    pub fn open(
        &self,
        scanner: &mut Scanner,
        offset: usize,
        outer: &Style,
    ) -> Result<Style, Fault> {
        let given = Attributes::scan(scanner, self.name, self.attributes)?;
        let attribute = self.attributes[0];
        if self.needs_value && !given.has(attribute) {
            return Err(MarkupErrorKind::MissingAttribute { tag: self.name, attribute }.at(offset));
        }
        (self.apply)(&given, outer.clone())
    }
}

fn outline(given: &Attributes, style: Style) -> Result<Style, Fault> {
    let default = Outline::DEFAULT;
    Ok(style.with_effect(Outline {
        width: given.get("width")?.unwrap_or(default.width),
        color: given.get("color")?.unwrap_or(default.color),
        softness: given.get("softness")?.unwrap_or(default.softness),
    }))
}

fn shadow(given: &Attributes, style: Style) -> Result<Style, Fault> {
    let default = Shadow::DEFAULT;
    Ok(style.with_effect(Shadow {
        offset: given.get("offset")?.unwrap_or(default.offset),
        blur: given.get("blur")?.unwrap_or(default.blur),
        color: given.get("color")?.unwrap_or(default.color),
        spread: given.get("spread")?,
    }))
}

fn extrude(given: &Attributes, style: Style) -> Result<Style, Fault> {
    let default = Extrude::DEFAULT;
    Ok(style.with_effect(Extrude {
        offset: given.get("offset")?.unwrap_or(default.offset),
        near: given.get("near")?.unwrap_or(default.near),
        far: given.get("far")?.unwrap_or(default.far),
        bevel: given.get("bevel")?.unwrap_or(default.bevel),
        spread: given.get("spread")?,
        steps: given.get("steps")?,
    }))
}

fn color(given: &Attributes, mut style: Style) -> Result<Style, Fault> {
    style.color = given.get("value")?.unwrap_or(style.color);
    Ok(style)
}
