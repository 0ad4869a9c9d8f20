use std::error::Error;
use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::mutex::Mutex;
use egui::{Id, Response, Sense, TextWrapMode, Ui, Widget, WidgetInfo};

use super::{paint, selection};
use crate::frame::Label;
use crate::layout::{Align, Layout, LayoutContext, LayoutOptions};
use crate::mesh::{Mesh, MeshGenerator};
use crate::text::Text;

/// What all paragraphs of an egui context share.
#[derive(Clone, Default)]
struct Makers(Arc<Mutex<(LayoutContext, MeshGenerator)>>);

impl Makers {
    fn of(context: &egui::Context) -> Self {
        context.data_mut(|data| data.get_temp_mut_or_default::<Self>(Id::NULL).clone())
    }
}

/// Lends out the generator that the paragraphs of `context` use, so that you can add modifiers to it.
/// Do that before any paragraph shows, and show none in `change`.
pub fn with_generator<T>(
    context: &egui::Context,
    change: impl FnOnce(&mut MeshGenerator) -> T,
) -> T {
    change(&mut Makers::of(context).0.lock().1)
}

/// A widget like egui's `Label`, for a [`Text`] whose pixels are points: `ui.add(&mut paragraph)`.
///
/// Keep it between frames, and it keeps its layout and its mesh. It takes the room of its lines, so
/// effects may reach over its neighbours. Text that cannot be drawn shows the reason instead.
#[derive(Clone, Debug)]
pub struct Paragraph {
    text: Text,
    wrap_mode: Option<TextWrapMode>,
    selectable: Option<bool>,
    layout: Option<(Layout, LayoutOptions)>,
    mesh: Option<Arc<Mesh>>,
    /// egui's time when it first showed, from which its motions count.
    start: Option<f64>,
}

impl Paragraph {
    /// A paragraph that wraps and selects as the `Ui` says.
    pub fn new(text: Text) -> Self {
        Self { text, wrap_mode: None, selectable: None, layout: None, mesh: None, start: None }
    }

    /// Whether to wrap, truncate or extend, whatever the `Ui` says.
    #[must_use]
    pub fn wrap_mode(self, mode: TextWrapMode) -> Self {
        Self { wrap_mode: Some(mode), ..self }
    }

    /// Whether the pointer can select it, whatever the `Ui` says.
    #[must_use]
    pub fn selectable(self, selectable: bool) -> Self {
        Self { selectable: Some(selectable), ..self }
    }

    /// Its text.
    pub fn text(&self) -> &Text {
        &self.text
    }

    /// Its layout as it was last shown. The top left of its lines is that of the widget's rectangle.
    pub fn layout(&self) -> Option<&Layout> {
        self.layout.as_ref().map(|(layout, _)| layout)
    }

    fn options(&self, ui: &Ui) -> LayoutOptions {
        let align = match ui.layout().horizontal_placement() {
            egui::Align::Min if ui.layout().horizontal_justify() => Align::Justify,
            egui::Align::Min => Align::Start,
            egui::Align::Center => Align::Center,
            egui::Align::Max => Align::Right,
        };
        let mode = self.wrap_mode.unwrap_or_else(|| ui.wrap_mode());
        let mut options = LayoutOptions::DEFAULT.with_align(align);
        options.width = (mode != TextWrapMode::Extend).then(|| ui.available_width().max(0.0));
        options.max_lines = (mode == TextWrapMode::Truncate).then_some(1);
        options
    }

    fn show(&mut self, ui: &mut Ui) -> Result<Response, Box<dyn Error>> {
        let (options, makers) = (self.options(ui), Makers::of(ui.ctx()));
        let (layouts, generator) = &mut *makers.0.lock();
        let layout = match self.layout.take() {
            Some((layout, known)) if known == options => layout,
            Some((mut layout, _)) => {
                self.mesh = None;
                layout.rewrap(&options).map(|()| layout)?
            }
            None => layouts.layout(&self.text, &options)?,
        };
        let layout = &self.layout.insert((layout, options)).0;

        let is_selectable = self.selectable.unwrap_or(ui.style().interaction.selectable_labels);
        let sense = match (is_selectable, ui.input(|input| input.has_touch_screen())) {
            (false, _) => Sense::hover(),
            // On a touch screen, a drag scrolls.
            (true, true) => Sense::CLICK,
            (true, false) => Sense::CLICK | Sense::DRAG,
        };
        let size = egui::vec2(layout.width(), layout.height());
        let (rect, mut response) = ui.allocate_exact_size(size.round_ui(), sense);
        response.widget_info(|| {
            WidgetInfo::labeled(egui::accesskit::Role::Label, ui.is_enabled(), self.text.as_str())
        });
        let left = layout.lines().iter().map(|line| line.left).fold(f32::MAX, f32::min);
        let origin = (rect.min - egui::vec2(left, layout.bounds().min[1]))
            .round_to_pixels(ui.pixels_per_point());
        if is_selectable {
            selection::update(ui, &response, layout, self.text.as_str(), origin);
        }

        // Effects reach past the lines, so a neighbour of what is visible is drawn too.
        if !ui.is_rect_visible(
            rect.expand(layout.lines().first().map_or(0.0, |line| line.bottom - line.top)),
        ) {
            self.mesh = None;
            return Ok(response);
        }
        let moves = self.text.spans().any(|(_, style)| !style.motions.is_empty());
        if moves {
            let now = ui.input(|input| input.time);
            generator.set_time((now - *self.start.get_or_insert(now)) as f32);
            ui.ctx().request_repaint();
        }
        let mesh = match self.mesh.take().filter(|_| !moves) {
            Some(mesh) => mesh,
            None => Arc::new(generator.generate(layout, &self.text)?),
        };
        paint(ui.painter(), Label::new(self.mesh.insert(mesh).clone()).at(origin.x, origin.y));
        if layout.is_truncated() {
            response = response.on_hover_text(self.text.as_str());
        }
        Ok(response)
    }
}

impl Widget for &mut Paragraph {
    fn ui(self, ui: &mut Ui) -> Response {
        self.show(ui).unwrap_or_else(|error| {
            ui.colored_label(ui.visuals().error_fg_color, error.to_string())
        })
    }
}
