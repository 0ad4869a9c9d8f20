//! An inspector that is generated from each effect's metadata, and reloads it when a file is saved:
//! `cargo run --release --features egui --example inspector -- [FOLDER]`. The default is `examples/effects`.

#[path = "../host/mod.rs"]
mod host;
#[path = "../host/shell.rs"]
mod shell;
mod widgets;

use std::path::PathBuf;
use std::sync::Arc;

use glyphfx::material::{Catalogue, EffectFile, Material};
use glyphfx::{Anchor, Label, LayoutContext, LayoutOptions, MeshGenerator, Style, Text};
use host::Outcome;
use shell::{Page, Shell};

struct Inspector {
    catalogue: Catalogue,
    effect: EffectFile,
    material: Material,
    sample: String,
    /// The last error, or what was saved.
    message: String,
    layouts: LayoutContext,
    generator: MeshGenerator,
}

impl Inspector {
    fn in_folder(folder: PathBuf) -> Outcome<Self> {
        let catalogue = Catalogue::open(&folder)?;
        let message = catalogue.failures().iter().map(|failure| format!("{failure}\n")).collect();
        let first = catalogue.in_category("").next().cloned();
        let effect = first.ok_or_else(|| format!("{message}no effect in {}", folder.display()))?;
        let (material, sample) = (Material::new(&effect)?, "Glyph fx".into());
        Ok(Self {
            catalogue,
            effect,
            material,
            sample,
            message,
            layouts: LayoutContext::new(),
            generator: MeshGenerator::new(),
        })
    }

    fn material_path(&self) -> PathBuf {
        self.effect.path().with_extension("").with_extension("material.json")
    }

    fn side_panel(&mut self, ui: &mut egui::Ui) -> Outcome {
        let mut chosen = None;
        for (category, effects) in self.catalogue.categories() {
            ui.weak(category);
            for effect in effects {
                let name = effect.path().file_prefix().unwrap_or_default().to_string_lossy();
                let button = ui.selectable_label(effect.path() == self.effect.path(), name);
                chosen = button
                    .on_hover_text(&effect.header().description)
                    .clicked()
                    .then(|| effect.clone())
                    .or(chosen);
            }
        }
        if let Some(effect) = chosen {
            (self.material, self.effect) = (Material::new(&effect)?, effect);
        }
        ui.separator();
        ui.text_edit_singleline(&mut self.sample);
        ui.label(&self.effect.header().help);
        widgets::inspect(ui, &self.material)?;
        ui.separator();
        if ui.button("Save material").clicked() {
            self.material.save(self.material_path())?;
            self.message = format!("Saved {}", self.material_path().display());
        }
        if ui
            .add_enabled(self.material_path().exists(), egui::Button::new("Open material"))
            .clicked()
        {
            self.material = Material::open_for(&self.effect, self.material_path())?;
        }
        Ok(())
    }

    /// After an error, the last good effect stays on screen.
    fn reload(&mut self) -> Outcome {
        if self.effect.reload()? {
            self.material.set_effect(&self.effect)?;
            self.message =
                self.effect.warnings().iter().map(|warning| format!("{warning}\n")).collect();
        }
        Ok(())
    }

    fn preview(&mut self, ui: &mut egui::Ui) -> Outcome {
        let style =
            Style::default().with_size(130.0).with_weight(700.0).with_effect(self.material.clone());
        let text = Text::new(&self.sample, &style);
        let layout = self
            .layouts
            .layout(&text, &LayoutOptions::DEFAULT.with_width(ui.available_width().max(1.0)))?;
        let (mesh, middle) = (
            Arc::new(self.generator.generate(&layout, &text)?),
            ui.available_rect_before_wrap().center(),
        );
        glyphfx::egui::paint(
            ui.painter(),
            Label::new(mesh).with_anchor(layout.anchor(Anchor::CENTER)).at(middle.x, middle.y),
        );
        Ok(())
    }
}

impl Page for Inspector {
    fn open() -> Outcome<Self> {
        let bundled = || concat!(env!("CARGO_MANIFEST_DIR"), "/examples/effects").into();
        Self::in_folder(
            std::env::args_os().nth(1).filter(|_| !cfg!(test)).map_or_else(bundled, PathBuf::from),
        )
    }

    fn fill(&mut self, ui: &mut egui::Ui) {
        let outcomes = [
            self.reload(),
            egui::Panel::left("inspector")
                .exact_size(290.0)
                .show(ui, |ui| self.side_panel(ui))
                .inner,
            {
                ui.colored_label(egui::Color32::ORANGE, &self.message);
                self.preview(ui)
            },
        ];
        if let Some(error) = outcomes.into_iter().find_map(Result::err) {
            self.message = error.to_string();
        }
    }
}

fn main() -> Outcome {
    host::run::<Shell<Inspector>>()
}

#[test]
fn a_saved_shader_shows_at_once_and_a_broken_one_keeps_the_last() -> Outcome {
    let folder = tempfile::tempdir()?;
    let save = |name, text: &str| std::fs::write(folder.path().join(name), text);
    let shader =
        |color| format!("fn shade(in: Fragment) -> vec4f {{ return vec4({color}, in.coverage); }}");
    save("a.effect.yaml", "effect: { version: 1.0.0 }\npasses: [{ shader: a.wgsl }]")?;
    save("a.wgsl", &shader("1.0, 0.0, 0.0"))?;
    let mut screen = host::offscreen::Offscreen::<Shell<Inspector>>::new()?;
    screen.app.page = Inspector::in_folder(folder.path().into())?;
    let mut shows = |color: [u8; 4]| {
        let count = screen.pixels(0.0, 1.0)?.into_iter().filter(|&pixel| pixel == color).count();
        Outcome::Ok((count > 10_000, screen.app.page.message.contains("a.wgsl:1:")))
    };
    assert_eq!(shows([255, 0, 0, 255])?, (true, false));
    save("a.wgsl", &shader("0.0, 1.0, oops"))?;
    assert_eq!(shows([255, 0, 0, 255])?, (true, true));
    save("a.wgsl", &shader("0.0, 1.0, 0.000"))?;
    assert_eq!(shows([0, 255, 0, 255])?, (true, false));
    Ok(())
}
