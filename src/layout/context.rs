use super::itemize::itemize;
use super::lines::LineBreaker;
use super::paragraph::{Paragraph, paragraph_ranges};
use super::place::Placer;
use super::shaper::{Shaper, ShapingJob};
use super::{Layout, LayoutError, LayoutOptions};
use crate::limits::{MAX_SIZE_PX, MAX_TEXT_BYTES};
use crate::text::Text;

/// Lays out text. It holds prepared fonts and scratch memory, so keep one per thread.
#[derive(Default)]
pub struct LayoutContext {
    shaper: Shaper,
    paragraph: Paragraph,
    breaker: LineBreaker,
    placer: Placer,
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

    /// Like [`layout`](Self::layout), but reuses the memory of `layout`, which is empty after
    /// an error.
    pub fn layout_into(
        &mut self,
        text: &Text,
        options: &LayoutOptions,
        layout: &mut Layout,
    ) -> Result<(), LayoutError> {
        layout.clear();
        check(text, options)?;
        self.fill(text, options, layout).inspect_err(|_| layout.clear())
    }

    fn fill(
        &mut self,
        text: &Text,
        options: &LayoutOptions,
        layout: &mut Layout,
    ) -> Result<(), LayoutError> {
        let Self { shaper, paragraph, breaker, placer } = self;
        let string = text.as_str();
        layout.text_length = string.len();
        placer.start();
        for range in paragraph_ranges(string) {
            paragraph.text = range.clone();
            itemize(text, options.direction, paragraph);
            paragraph.glyphs.clear();
            for (item_index, item) in (0..).zip(&paragraph.items) {
                let language = text.style_at(item.text.start).language.as_ref();
                let job = ShapingJob {
                    text: string,
                    paragraph: range.clone(),
                    item,
                    item_index,
                    language,
                };
                shaper.shape(&job, &mut paragraph.glyphs);
            }
            for line in breaker.lines(string, paragraph, options.width.unwrap_or(f32::INFINITY)) {
                placer.place(text, paragraph, line, layout)?;
            }
        }
        placer.finish(options.width, layout)
    }
}

fn check(text: &Text, options: &LayoutOptions) -> Result<(), LayoutError> {
    if text.as_str().len() > MAX_TEXT_BYTES {
        return Err(LayoutError::TextTooLong(text.as_str().len()));
    }
    if let Some(width) = options.width.filter(|width| width.is_nan() || *width < 0.0) {
        return Err(LayoutError::InvalidWidth(width));
    }
    let mut sizes = text.spans().map(|(_, style)| style.size);
    let invalid = sizes.find(|size| !(0.0..=MAX_SIZE_PX).contains(size));
    invalid.map_or(Ok(()), |size| Err(LayoutError::InvalidSize(size)))
}
