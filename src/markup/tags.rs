//! The tags, and what each does.

use super::MarkupErrorKind;
use super::attributes::Attributes;
use super::effect_tags::{
    extrude, glow, inner_shadow, outline, path, shadow, shake, typewriter, wave,
};
use super::error::Fault;
use super::scanner::Word;
use super::values::{Distance, Settings, Weight};
use crate::image::Image;
use crate::spelling::nearest;
use crate::text::{Decoration, Inline, Style};

type Restyle = fn(&Attributes, Style) -> Result<Style, Fault>;

pub(super) struct Tag {
    pub name: &'static str,
    attributes: [&'static [&'static str]; 2],
    pub action: Action,
}

pub(super) enum Action {
    /// Changes the style until the closing tag.
    Restyle(Restyle),
    /// Stands for a box, and has no closing tag.
    Insert(fn(&Attributes) -> Result<Inline, Fault>),
}

const TAGS: &[Tag] = &[
    Tag::effect("outline", &["width", "softness", "align", "join", "limit"], outline),
    Tag::effect("shadow", &["offset", "blur", "spread"], shadow),
    Tag::effect("inner-shadow", &["offset", "blur", "spread"], inner_shadow),
    Tag::effect("glow", &["blur", "spread", "strength"], glow),
    Tag::effect("extrude", &["offset", "near", "far", "bevel", "spread", "steps"], extrude),
    Tag::restyle("preset", &["value"], |given, style| {
        Ok(style.with_preset(given.require("value")?))
    }),
    Tag::restyle("material", &["value"], |given, style| {
        given.with_material(given.require("value")?, style)
    }),
    Tag::restyle("pixel", &[], |_, style| Ok(style.with_pixelated(true))),
    Tag::restyle("wave", &["amplitude", "length", "speed"], wave),
    Tag::restyle("shake", &["amplitude", "speed"], shake),
    Tag::restyle("typewriter", &["speed", "start", "fade"], typewriter),
    Tag::restyle("path", &["d", "start"], path),
    Tag::restyle("color", &["value", "map", "tile", "blend"], color),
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
        attributes: [&["src"], BOX],
        action: Action::Insert(|given| inline(given, Some(given.image(given.require("src")?)?))),
    },
    Tag {
        name: "box",
        attributes: [BOX, &[]],
        action: Action::Insert(|given| inline(given, None)),
    },
];

const BOX: &[&str] = &["width", "height", "descent"];
const COAT: &[&str] = &["color", "map", "tile", "blend", "pictures"];

impl Tag {
    const fn restyle(
        name: &'static str,
        attributes: &'static [&'static str],
        apply: Restyle,
    ) -> Self {
        Self { name, attributes: [attributes, &[]], action: Action::Restyle(apply) }
    }

    const fn effect(
        name: &'static str,
        attributes: &'static [&'static str],
        apply: Restyle,
    ) -> Self {
        Self { name, attributes: [attributes, COAT], action: Action::Restyle(apply) }
    }

    pub fn attributes(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.attributes.into_iter().flatten().copied()
    }

    pub fn named(name: Word) -> Result<&'static Self, Fault> {
        TAGS.iter().find(|tag| tag.name.eq_ignore_ascii_case(name.text)).ok_or_else(|| {
            let nearest = nearest(name.text, TAGS.iter().map(|tag| tag.name));
            MarkupErrorKind::UnknownTag { name: name.text.to_owned(), nearest }.at(name.offset)
        })
    }
}

fn color(given: &Attributes, style: Style) -> Result<Style, Fault> {
    let style = style.with_paint(given.paint("value")?.ok_or(given.missing("value"))?);
    Ok(apply(style, given.get("blend")?, Style::with_blend))
}

fn resized(mut style: Style, Distance(size): Distance) -> Style {
    style.size = size.to_px(style.size);
    style
}

fn font(given: &Attributes, style: Style) -> Result<Style, Fault> {
    let style =
        apply(style, given.get("family")?, |style, family: String| style.with_family(&family));
    let style = apply(style, given.get("size")?, resized);
    let style = apply(style, given.paint("color")?, Style::with_paint);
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

fn inline(given: &Attributes, image: Option<Image>) -> Result<Inline, Fault> {
    let height = given.distance("height")?.unwrap_or(Inline::DEFAULT_HEIGHT);
    Ok(Inline { height, width: given.distance("width")?, descent: given.get("descent")?, image })
}
