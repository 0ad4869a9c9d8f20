//! From the text options to a layout.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glyphfx::{
    Align, Direction, Font, FontError, FontSet, Layout, LayoutContext, LayoutOptions, MarkupAssets,
    Mesh, MeshGenerator, Style, Text,
};

use crate::args::{self, TextArgs};
use crate::{effects, files};

pub struct Typeset {
    pub layout: Layout,
    /// The `--font` options in order, then any of the system's that were used.
    pub fonts: Vec<Font>,
    text: Text,
    time: f32,
}

impl Typeset {
    pub fn new(args: &TextArgs) -> Result<Self> {
        let set = font_set(args)?;
        let style = effects::material(&args.material)?
            .into_iter()
            .fold(style(args, set.clone()), Style::with_effect);
        let text = text(args, &style)?;
        let layout = LayoutContext::new().layout(&text, &options(args))?;
        warn_of_missing(&layout);
        let mut fonts: Vec<_> = set.fonts().cloned().collect();
        for font in layout.fonts() {
            if !fonts.iter().any(|known| known.is_same_face(font)) {
                fonts.push(font.clone());
            }
        }
        Ok(Self { layout, fonts, text, time: args.time })
    }

    pub fn mesh(&self) -> Result<Mesh> {
        let mut generator = MeshGenerator::new();
        generator.set_time(self.time);
        Ok(generator.generate(&self.layout, &self.text)?)
    }

    /// Turns an index into the layout's fonts into one into [`fonts`](Self::fonts).
    pub fn font_number(&self, index: u16) -> Option<usize> {
        let font = self.layout.fonts().get(usize::from(index))?;
        self.fonts.iter().position(|known| known.is_same_face(font))
    }
}

fn font_set(args: &TextArgs) -> Result<FontSet> {
    if args.font.is_empty() {
        return Ok(FontSet::from(Font::embedded()).with_system_fonts());
    }
    let opened = args
        .font
        .iter()
        .map(|path| open(path, args.face_index).with_context(|| path.display().to_string()));
    let fonts = opened.collect::<Result<Vec<_>>>()?;
    ensure!(
        fonts.iter().any(|(_, took_index)| *took_index),
        "--face-index {}: no font is a collection",
        args.face_index
    );
    Ok(fonts.into_iter().map(|(font, _)| font).collect())
}

/// The font, and whether it is face `index` of the file. A single font is taken whatever that is.
fn open(path: &Path, index: u32) -> Result<(Font, bool)> {
    let bytes: std::sync::Arc<[u8]> = std::fs::read(path)?.into();
    match Font::from_collection(bytes.clone(), index) {
        Err(FontError::NoSuchFace { count: 1, .. }) => Ok((Font::from_bytes(bytes)?, false)),
        result => Ok((result?, true)),
    }
}

fn style(args: &TextArgs, fonts: FontSet) -> Style {
    let style =
        Style::new(fonts).with_size(args.size).with_color(args.color).with_italic(args.italic);
    let style = args.family.as_deref().into_iter().fold(style, Style::with_family);
    let style = args.weight.into_iter().fold(style, Style::with_weight);
    let style = args.language.as_deref().into_iter().fold(style, Style::with_language);
    let style = args.line_height.into_iter().fold(style, Style::with_line_height);
    args.variation.iter().fold(style, |style, (axis, value)| style.with_variation(axis, *value))
}

fn text(args: &TextArgs, style: &Style) -> Result<Text> {
    let source = || args.file.as_ref().map_or("markup".into(), |path| path.display().to_string());
    let string = match &args.file {
        Some(path) => files::read_text(path).with_context(source)?,
        None => args.text.clone().unwrap_or_default(),
    };
    let mut assets = MarkupAssets::default();
    for (name, path) in &args.image {
        assets = assets.with_image(name, files::read_image(path)?);
    }
    for (name, path) in &args.material.register {
        assets = assets.with_material(name, effects::open_either(path)?);
    }
    let text = if args.markup {
        Text::from_markup_with(&string, style, &assets).with_context(source)?
    } else {
        Text::new(string, style)
    };
    Ok(text.with_direction(match args.direction {
        args::Direction::Ltr => Direction::LeftToRight,
        args::Direction::Rtl => Direction::RightToLeft,
        args::Direction::Auto => Direction::Auto,
    }))
}

fn options(args: &TextArgs) -> LayoutOptions {
    let mut options = LayoutOptions::DEFAULT.with_align(match args.align {
        args::Align::Start => Align::Start,
        args::Align::Center => Align::Center,
        args::Align::End => Align::End,
        args::Align::Left => Align::Left,
        args::Align::Right => Align::Right,
        args::Align::Justify => Align::Justify,
    });
    (options.width, options.height) = (args.width, args.height);
    (options.max_lines, options.min_scale) = (args.max_lines, args.min_scale);
    options
}

fn warn_of_missing(layout: &Layout) {
    const NAMED: usize = 8;
    let missing: BTreeSet<char> =
        layout.missing_characters().map(|(_, character)| character).collect();
    if !missing.is_empty() {
        let names: Vec<_> = missing
            .iter()
            .take(NAMED)
            .map(|&character| format!("U+{:04X}", u32::from(character)))
            .collect();
        let more = if missing.len() > NAMED {
            format!(" and {} more", missing.len() - NAMED)
        } else {
            String::new()
        };
        eprintln!(
            "glyphfx: warning: no font has {}{more}; each is drawn as a box",
            names.join(", ")
        );
    }
}
