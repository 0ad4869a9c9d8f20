//! A pass's properties, as its effect file declares them.

use std::path::Path;

use super::error::Outcome;
use super::expression::is_identifier;
use super::files::Files;
use super::value::swizzle;
use super::yaml::{Node, entries_of, optional};
use super::{MaterialErrorKind, Texture, Value};
use crate::limits::MAX_PASS_UNIFORMS;
use crate::mesh::shading::{Address, Sampling};

const BASE: &str = "__metadata__";

/// A value that a material can set.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Property {
    /// What [`Material::set`](super::Material::set) and saved materials call it.
    pub name: String,
    /// What it is now.
    pub value: Value,
    /// How an inspector shows it.
    pub editor: Editor,
}

/// What an inspector needs to know of a property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Editor {
    /// Default: the property's name.
    pub display_name: String,
    /// Default: empty.
    pub tooltip: String,
    /// The file's `type`. Default: `None`, whatever suits the value.
    pub widget: Option<Widget>,
    /// Default: `true` for a property that the file lists.
    pub visible: bool,
    /// The least and the greatest value to offer, and a step, which is 0 for any. Default: `None`.
    pub range: Option<[f32; 3]>,
    /// Whether it is kept only for old materials. Default: `false`.
    pub deprecated: bool,
}

/// How to edit a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Widget {
    /// As one number.
    Number,
    /// As a number for each channel.
    Vector,
    /// As a colour.
    Color,
    /// As 0 or 1.
    Boolean,
    /// As an image.
    Texture,
}

impl Editor {
    pub(super) fn new(name: &str, visible: bool) -> Self {
        Self {
            display_name: name.to_owned(),
            tooltip: String::new(),
            widget: None,
            visible,
            range: None,
            deprecated: false,
        }
    }

    fn update(&mut self, node: Node) -> Outcome<()> {
        use Widget::*;
        let [display_name, tooltip, widget, visible, range, deprecated] =
            node.table(["displayName", "tooltip", "type", "visible", "range", "deprecated"])?;
        for (text, node) in [(&mut self.display_name, display_name), (&mut self.tooltip, tooltip)] {
            optional(node, Node::text)?.into_iter().for_each(|given| given.clone_into(text));
        }
        let widgets = [
            ("number", Number),
            ("vector", Vector),
            ("color", Color),
            ("boolean", Boolean),
            ("texture", Texture),
        ];
        self.widget = optional(widget, |node| node.choice(&widgets))?.or(self.widget);
        self.visible = optional(visible, Node::flag)?.unwrap_or(self.visible);
        self.deprecated = optional(deprecated, Node::flag)?.unwrap_or(self.deprecated);
        let read_range =
            |node: Node| match node.list()?.map(Node::number).collect::<Outcome<Vec<_>>>()?[..] {
                [min, max] if min <= max => Ok([min, max, 0.0]),
                [min, max, step] if min <= max && step >= 0.0 => Ok([min, max, step]),
                _ => Err(node.invalid("[least, greatest] or [least, greatest, step]")),
            };
        self.range = optional(range, read_range)?.or(self.range);
        Ok(())
    }
}

#[derive(Clone)]
pub(super) struct Declared {
    pub name: String,
    pub position: [u32; 2],
    pub value: Option<Value>,
    /// The uniform that it sets, and which channels of it if not all.
    pub uniform: String,
    pub channels: Option<Vec<usize>>,
    pub has_target: bool,
    pub sampling: Sampling,
    pub editor: Editor,
}

impl Declared {
    pub fn read_all(section: Option<Node>, file: &Path, files: &Files) -> Outcome<Vec<Self>> {
        let mut entries = entries_of(section)?;
        let base = entries.extract_if(.., |entry| entry.name.eq_ignore_ascii_case(BASE)).last();
        if let Some(extra) = entries.get(MAX_PASS_UNIFORMS) {
            return Err(MaterialErrorKind::PastLimit {
                what: "properties in a pass",
                limit: MAX_PASS_UNIFORMS,
            }
            .at(extra.key_position));
        }
        entries.into_iter().map(|entry| Self::read(entry, base, file, files)).collect()
    }

    fn read(entry: Node, base: Option<Node>, file: &Path, files: &Files) -> Outcome<Self> {
        let (name, position) = (entry.name.to_owned(), entry.key_position);
        if !is_identifier(&name) {
            return Err(
                MaterialErrorKind::invalid(&name, "a name of letters, digits and '_'").at(position)
            );
        }
        let editor = Editor::new(&name, true);
        let mut own = Self {
            uniform: name.clone(),
            name,
            position,
            value: None,
            channels: None,
            has_target: false,
            sampling: Sampling::default(),
            editor,
        };
        let mut written = None;
        for node in base.into_iter().chain([entry]) {
            let keys = ["value", "target", "sampler", "editor"];
            let [value, target, sampler, editor] = if node.is_map() || node.is_null() {
                node.table(keys)?
            } else {
                [Some(node), None, None, None]
            };
            written = value.or(written);
            optional(target, |node| own.aim(node))?;
            optional(sampler, |node| update_sampling(&mut own.sampling, node))?;
            optional(editor, |node| own.editor.update(node))?;
        }
        own.value = optional(written, |node| own.read_value(node, file, files))?;
        Ok(own)
    }

    fn aim(&mut self, target: Node) -> Outcome<()> {
        (self.uniform, self.channels) =
            target.parse("a uniform, or distinct channels of one such as params.zw", |text| {
                let (uniform, channels) = match text.split_once('.') {
                    Some((uniform, letters)) => (
                        uniform,
                        Some(swizzle(letters).filter(|all| {
                            (1..all.len()).all(|at| !all[..at].contains(&all[at]))
                        })?),
                    ),
                    None => (text, None),
                };
                is_identifier(uniform).then(|| (uniform.to_owned(), channels))
            })?;
        self.has_target = true;
        Ok(())
    }

    fn read_value(&self, node: Node, file: &Path, files: &Files) -> Outcome<Value> {
        const EXPECTED: &str =
            "1 to 4 numbers, a colour, a PNG file, or white, black, grey or normal";
        if node.is_list() {
            let numbers = node.list()?.map(Node::number).collect::<Outcome<Vec<_>>>()?;
            return Value::from_numbers(&numbers).ok_or_else(|| node.invalid(EXPECTED));
        }
        let text = node.text()?;
        if Texture::is_name(text)
            && self.channels.is_none()
            && self.editor.widget != Some(Widget::Color)
        {
            return Texture::named(text, file, files).map(Value::from);
        }
        let expected =
            if node.is_null() { "given; quote a colour that starts with '#'" } else { EXPECTED };
        node.parse(expected, Value::parse_numbers)
    }

    /// How many numbers the uniform has that it declares, where the shader does not. A texture has none.
    pub fn implied_size(&self) -> usize {
        match (&self.value, self.editor.widget) {
            _ if self.channels.is_some() => 4,
            (Some(value), _) => value.numbers().len(),
            (None, Some(Widget::Color | Widget::Vector)) => 4,
            (None, Some(Widget::Texture)) => 0,
            (None, _) => 1,
        }
    }
}

fn update_sampling(sampling: &mut Sampling, node: Node) -> Outcome<()> {
    let [mag, min, mip, u, v] =
        node.table(["magFilter", "minFilter", "mipFilter", "addressU", "addressV"])?;
    for (is_nearest, node) in sampling.is_nearest.iter_mut().zip([mag, min, mip]) {
        *is_nearest = optional(node, |node| node.choice(&[("linear", false), ("nearest", true)]))?
            .unwrap_or(*is_nearest);
    }
    let modes =
        [("repeat", Address::Repeat), ("clamp", Address::Clamp), ("mirror", Address::Mirror)];
    for (address, node) in sampling.address.iter_mut().zip([u, v]) {
        *address = optional(node, |node| node.choice(&modes))?.unwrap_or(*address);
    }
    Ok(())
}
