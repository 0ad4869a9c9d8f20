//! A long chat and a subtitle, as egui widgets.

use std::sync::Arc;

use glyphfx::egui::{Paragraph, paint};
use glyphfx::{
    Anchor, Color, FontSet, Label, LayoutContext, LayoutOptions, Length, Mesh, MeshGenerator,
    Outline, Preset, Style, Text,
};

use crate::host::Outcome;

const COUNT: usize = 10_000;
const NAMES: [(&str, Color); 3] = [
    ("Fox", Color::rgb(230, 100, 20)),
    ("Heron", Color::rgb(30, 130, 230)),
    ("Newt", Color::rgb(30, 160, 70)),
];
const PHRASES: [&str; 8] = [
    "gg 🎉",
    "meet at the north gate, and bring more rope this time.",
    "مرحبا بالجميع 👋",
    "準備できた？",
    "that <b> is only text.",
    "नमस्ते 🙏🏽",
    "the bridge is out again, so we have to go the long way round by the marsh 🐸",
    "👍",
];

pub struct Chat {
    /// Each has its height from when it was last shown, or a guess.
    messages: Vec<(Paragraph, f32)>,
    subtitle: Label<Arc<Mesh>>,
}

impl Chat {
    pub fn new() -> Outcome<Self> {
        let plain = Style::new(FontSet::default().with_system_fonts())
            .with_size(15.0)
            .with_color(Color::rgb(225, 225, 225));
        let names = NAMES.map(|(name, color)| {
            (name, plain.clone().with_effect(Outline::new(Length::Px(2.0), color)))
        });
        let mut random = fastrand::Rng::with_seed(1);
        let message = |number: usize| {
            let (name, style) = &names[random.usize(..names.len())];
            let mut text = Text::new(format!("{number}  "), &plain)
                .with_span(name, style)
                .with_span(" ", &plain);
            for _ in 0..random.usize(1..5) {
                text.push(&format!(" {}", PHRASES[random.usize(..PHRASES.len())]), &plain);
            }
            (Paragraph::new(text), 22.0)
        };
        let messages = (1..=COUNT).map(message).collect();
        let text =
            Text::new("We leave at dawn.", &plain.with_size(34.0).with_preset(Preset::Subtitle));
        let layout = LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT)?;
        let mesh = Arc::new(MeshGenerator::new().generate(&layout, &text)?);
        Ok(Self { messages, subtitle: Label::new(mesh).with_anchor(layout.anchor(Anchor::CENTER)) })
    }

    pub fn show(&mut self, ui: &mut egui::Ui) {
        let (video, _) =
            ui.allocate_exact_size(egui::vec2(ui.available_width(), 90.0), egui::Sense::hover());
        ui.painter().rect_filled(video, 6.0, egui::Color32::from_rgb(150, 175, 200));
        paint(ui.painter(), self.subtitle.clone().at(video.center().x, video.center().y));

        // Messages differ in height, so those out of view are skipped by the height that they last had.
        egui::ScrollArea::vertical().auto_shrink(false).show_viewport(ui, |ui, view| {
            let (mut top, mut skipped) = (0.0, 0.0);
            for (number, (paragraph, height)) in self.messages.iter_mut().enumerate() {
                if view.y_range().expand(view.height()).contains(top) {
                    ui.add_space(std::mem::take(&mut skipped));
                    let scope = egui::UiBuilder::new().scope_id(ui.scope_id().with(number));
                    *height = ui.scope_builder(scope, |ui| ui.add(paragraph)).inner.rect.height()
                        + ui.spacing().item_spacing.y;
                } else {
                    skipped += *height;
                }
                top += *height;
            }
            ui.add_space(skipped);
        });
    }
}
