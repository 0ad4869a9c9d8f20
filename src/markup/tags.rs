//! The tags, and what each does.

use super::MarkupErrorKind;
use super::attributes::Attributes;
use super::error::{Fault, nearest};
use super::scanner::Word;
use super::values::{Distance, Settings, Steps, Weight};
use crate::effects::{Extrude, Outline, Shadow};
use crate::image::Image;
use crate::text::{Decoration, Inline, Style};

/// Finds an image by its name.
pub(super) type Images<'a> = dyn FnMut(&str) -> Option<Image> + 'a;

pub(super) struct Tag {
    pub name: &'static str,
    pub attributes: &'static [&'static str],
    pub action: Action,
}

pub(super) enum Action {
    /// Changes the style until the closing tag.
    Restyle(fn(&Attributes, Style) -> Result<Style, Fault>),
    /// Stands for a box, and has no closing tag.
    Insert(fn(&Attributes, &mut Images) -> Result<Inline, Fault>),
}

const TAGS: &[Tag] = &[
    Tag::restyle("outline", &["width", "color", "softness"], outline),
    Tag::restyle("shadow", &["offset", "blur", "color", "spread"], shadow),
    Tag::restyle("extrude", &["offset", "near", "far", "bevel", "spread", "steps"], extrude),
    Tag::restyle("color", &["value"], |given, style| Ok(style.with_color(given.require("value")?))),
    Tag::restyle("size", &["value"], |given, style| Ok(resized(style, given.require("value")?))),
    Tag::restyle(
        "font",
        &["family", "size", "color", "weight", "italic", "variation", "features"],
        font,
    ),
    Tag::restyle("b", &[], |_, style| Ok(style.with_weight(700.0))),
    Tag::restyle("i", &[], |_, style| Ok(style.with_italic(true))),
    Tag::restyle("u", &["color"], |given, style| Ok(style.with_underline(decoration(given)?))),
    Tag::restyle("s", &["color"], |given, style| Ok(style.with_strikethrough(decoration(given)?))),
    Tag::restyle("sub", &[], |_, style| Ok(style.subscript())),
    Tag::restyle("sup", &[], |_, style| Ok(style.superscript())),
    Tag::restyle("lang", &["value"], |given, style| {
        Ok(style.with_language(&given.require::<String>("value")?))
    }),
    Tag::restyle("spacing", &["letter", "word", "line"], spacing),
    Tag {
        name: "img",
        attributes: &["src", "width", "height", "descent"],
        action: Action::Insert(image),
    },
    Tag {
        name: "box",
        attributes: &["width", "height", "descent"],
        action: Action::Insert(|given, _| inline(given, None)),
    },
];

impl Tag {
    const fn restyle(
        name: &'static str,
        attributes: &'static [&'static str],
        apply: fn(&Attributes, Style) -> Result<Style, Fault>,
    ) -> Self {
        Self { name, attributes, action: Action::Restyle(apply) }
    }

    pub fn named(name: Word) -> Result<&'static Self, Fault> {
        TAGS.iter().find(|tag| tag.name.eq_ignore_ascii_case(name.text)).ok_or_else(|| {
            let nearest = nearest(name.text, TAGS.iter().map(|tag| tag.name));
            MarkupErrorKind::UnknownTag { name: name.text.to_owned(), nearest }.at(name.offset)
        })
    }
}

fn outline(given: &Attributes, style: Style) -> Result<Style, Fault> {
    let default = Outline::DEFAULT;
    Ok(style.with_effect(Outline {
        width: given.distance("width")?.unwrap_or(default.width),
        color: given.get("color")?.unwrap_or(default.color),
        softness: given.distance("softness")?.unwrap_or(default.softness),
    }))
}

fn shadow(given: &Attributes, style: Style) -> Result<Style, Fault> {
    let default = Shadow::DEFAULT;
    Ok(style.with_effect(Shadow {
        offset: given.get("offset")?.unwrap_or(default.offset),
        blur: given.distance("blur")?.unwrap_or(default.blur),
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
        steps: given.get("steps")?.map(|Steps(steps)| steps),
    }))
}

fn resized(mut style: Style, Distance(size): Distance) -> Style {
    style.size = size.to_px(style.size);
    style
}

fn font(given: &Attributes, style: Style) -> Result<Style, Fault> {
    let style =
        apply(style, given.get("family")?, |style, family: String| style.with_family(&family));
    let style = apply(style, given.get("size")?, resized);
    let style = apply(style, given.get("color")?, Style::with_color);
    let style =
        apply(style, given.get("weight")?, |style, Weight(weight)| style.with_weight(weight));
    let style = apply(style, given.get("italic")?, Style::with_italic);
    let axes = given.get("variation")?.into_iter().flat_map(|Settings(axes)| axes);
    let style = axes.fold(style, |style, (axis, value)| style.with_variation(&axis, value));
    let features = given.get("features")?.into_iter().flat_map(|Settings(features)| features);
    Ok(features.fold(style, |style, (tag, value)| style.with_feature(&tag, value)))
}

fn spacing(given: &Attributes, style: Style) -> Result<Style, Fault> {
    let style = apply(style, given.get("letter")?, Style::with_letter_spacing);
    let style = apply(style, given.get("word")?, Style::with_word_spacing);
    Ok(apply(style, given.distance("line")?, Style::with_line_height))
}

fn apply<T>(style: Style, value: Option<T>, set: impl FnMut(Style, T) -> Style) -> Style {
    value.into_iter().fold(style, set)
}

fn decoration(given: &Attributes) -> Result<Decoration, Fault> {
    Ok(Decoration { color: given.get("color")? })
}

fn image(given: &Attributes, images: &mut Images) -> Result<Inline, Fault> {
    let name: String = given.require("src")?;
    inline(given, Some(images(&name).ok_or(MarkupErrorKind::UnknownImage(name).at(given.offset))?))
}

fn inline(given: &Attributes, image: Option<Image>) -> Result<Inline, Fault> {
    let height = given.distance("height")?.unwrap_or(Inline::DEFAULT_HEIGHT);
    Ok(Inline { height, width: given.distance("width")?, descent: given.get("descent")?, image })
}
