use super::itemize::itemize;
use super::shaped::{Run, Shaped};
use super::shaping::Shaper;
use super::{Layout, LayoutError, LayoutOptions};
use crate::geometry::Rect;
use crate::limits::{MAX_FONTS, MAX_IMAGE_EM, MAX_SIZE_PX, MAX_TEXT_BYTES};
use crate::text::{Span, Style, Text};

/// Lays out text. It holds prepared fonts and a bounded cache of shaped words, so keep one per
/// thread.
#[derive(Default)]
pub struct LayoutContext {
    shaper: Shaper,
}

impl LayoutContext {
    /// A context with empty caches.
    pub fn new() -> Self {
        Self::default()
    }

    /// Shapes `text` and breaks it into lines.
    pub fn layout(&mut self, text: &Text, options: &LayoutOptions) -> Result<Layout, LayoutError> {
        let mut layout = Layout::default();
        self.layout_into(text, options, &mut layout)?;
        Ok(layout)
    }

    /// Like [`layout`](Self::layout), but reuses the memory of `layout`, which has no lines after
    /// an error.
    pub fn layout_into(
        &mut self,
        text: &Text,
        options: &LayoutOptions,
        layout: &mut Layout,
    ) -> Result<(), LayoutError> {
        layout.placed.clear();
        layout.shaped.clear();
        options.check()?;
        self.shape(text, &mut layout.shaped).inspect_err(|_| layout.shaped.clear())?;
        layout.rewrap(options)
    }

    fn shape(&mut self, text: &Text, shaped: &mut Shaped) -> Result<(), LayoutError> {
        if text.as_str().len() > MAX_TEXT_BYTES {
            return Err(LayoutError::TextTooLong(text.as_str().len()));
        }
        // The font set forgets old chains, and a chain made again would bring new fonts.
        let mut distinct: Vec<usize> = Vec::new();
        for span in text.raw_spans() {
            if let Some(run) = shaped.runs.last_mut().filter(|run| run.span.shapes_like(span)) {
                run.span.end = span.end;
                continue;
            }
            check(span)?;
            let Style { fonts, request, .. } = &span.style;
            let mut earlier = distinct.iter().rev().map(|&index| &shaped.runs[index]);
            let chain = match earlier
                .find(|run| (&run.span.style.request, &run.span.style.fonts) == (request, fonts))
            {
                Some(run) => run.chain.clone(),
                None if distinct.len() == MAX_FONTS => return Err(LayoutError::TooManyFonts),
                None => {
                    distinct.extend((span.end < text.as_str().len()).then_some(shaped.runs.len()));
                    fonts.chain(request).map_err(LayoutError::Selection)?
                }
            };
            shaped.runs.push(Run { span: span.clone(), chain });
        }
        shaped.string.push_str(text.as_str());
        (shaped.direction, shaped.has_tab) = (text.direction(), text.as_str().contains('\t'));
        shaped.glyphs.reserve(text.as_str().len());
        itemize(shaped)?;
        self.shaper.shape(shaped)
    }
}

fn check(Span { style, inline, .. }: &Span) -> Result<(), LayoutError> {
    const FAR: f32 = 64.0 * MAX_SIZE_PX;
    let (size, spacing) = (style.size, style.spacing);
    LayoutError::check("size", size, 0.0..=MAX_SIZE_PX)?;
    LayoutError::check("letter spacing", spacing.letter.to_px(size), -FAR..=FAR)?;
    LayoutError::check("word spacing", spacing.word.to_px(size), -FAR..=FAR)?;
    LayoutError::check(
        "line height",
        spacing.line.map_or(0.0, |line| line.to_px(size)),
        0.0..=FAR,
    )?;
    LayoutError::check("baseline shift", spacing.rise, -FAR..=FAR)?;
    if let Some(inline) = inline {
        LayoutError::check("inline height", inline.height.to_px(size), 0.0..=FAR)?;
        LayoutError::check("inline width", inline.bounds(size).width(), 0.0..=FAR)?;
        LayoutError::check("inline descent", inline.bounds(size).max[1], -FAR..=FAR)?;
        if inline.image.is_some() && size > 0.0 {
            let Rect { min: [_, top], max: [right, bottom] } = inline.bounds(size);
            let reach = right.max(-top).max(bottom) / size;
            LayoutError::check("an inline image's reach in em", reach, 0.0..=MAX_IMAGE_EM)?;
        }
    }
    let is_tag = |tag: &str| tag.len() == 4 && tag.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let invalid = style.features.iter().find(|(tag, _)| !is_tag(tag));
    invalid.map_or(Ok(()), |(tag, _)| Err(LayoutError::InvalidFeature(tag.to_string())))
}
