//! From the text options to a layout.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glyphfx::{
    Direction, Font, FontError, FontSet, Layout, LayoutContext, LayoutOptions, Mesh, MeshGenerator,
    Style, Text,
};

use crate::args::{self, TextArgs};
use crate::files;

pub struct Typeset {
    pub layout: Layout,
    text: Text,
    fonts: FontSet,
}

impl Typeset {
    pub fn new(args: &TextArgs) -> Result<Self> {
        let fonts = fonts(args)?;
        let mut style = Style::new(fonts.clone()).with_size(args.size).with_color(args.color);
        style.language = args.language.as_deref().map(Into::into);
        let source =
            || args.file.as_ref().map_or("markup".into(), |path| path.display().to_string());
        let string = match &args.file {
            Some(path) => files::read_text(path).with_context(source)?,
            None => args.text.clone().unwrap_or_default(),
        };
        let text = if args.markup {
            Text::from_markup(&string, &style).with_context(source)?
        } else {
            Text::new(string, &style)
        };

        let mut options = LayoutOptions::DEFAULT.with_direction(match args.direction {
            args::Direction::Ltr => Direction::LeftToRight,
            args::Direction::Rtl => Direction::RightToLeft,
            args::Direction::Auto => Direction::Auto,
        });
        options.width = args.width;
        Ok(Self { layout: LayoutContext::new().layout(&text, &options)?, text, fonts })
    }

    pub fn mesh(&self) -> Result<Mesh> {
        Ok(MeshGenerator::new().generate(&self.layout, &self.text)?)
    }

    /// For an index into the layout's fonts, the place of that font among the `--font` options.
    pub fn font_option(&self, index: u16) -> Option<usize> {
        let font = self.layout.fonts().get(usize::from(index))?;
        self.fonts.fonts().iter().position(|option| option == font)
    }
}

fn fonts(args: &TextArgs) -> Result<FontSet> {
    let mut fonts = Vec::new();
    let mut index_is_used = args.face_index == 0;
    for path in &args.font {
        let (font, took_index) =
            open(path, args.face_index).with_context(|| path.display().to_string())?;
        index_is_used |= took_index;
        fonts.push(font);
    }
    ensure!(index_is_used, "--face-index {}: no font is a collection", args.face_index);
    if fonts.is_empty() {
        fonts.push(Font::embedded());
    }

    for (axis, value) in &args.variation {
        // Fallbacks need not have the axis, but some font must, and the first one says what it has.
        let has_axis = |font: &Font| font.axes().contains(axis);
        let is_known = fonts.iter().any(has_axis);
        for font in fonts.iter_mut().filter(|font| !is_known || has_axis(font)) {
            *font = font.with_variations([(axis.as_str(), *value)]).context("--variation")?;
        }
    }
    let primary = FontSet::from(fonts.remove(0));
    Ok(fonts.into_iter().fold(primary, FontSet::with_fallback))
}

/// The font, and whether the file has several faces for `index` to choose from.
fn open(path: &Path, index: u32) -> Result<(Font, bool)> {
    let bytes: std::sync::Arc<[u8]> = std::fs::read(path)?.into();
    match Font::from_collection(bytes.clone(), index) {
        Err(FontError::NoSuchFace { count: 1, .. }) => Ok((Font::from_bytes(bytes)?, false)),
        result => Ok((result?, true)),
    }
}
