//! What the fuzz targets do with an input that was accepted. Any typed error is a good outcome.

use std::path::Path;

use glyphfx::engine::Exporter;
use glyphfx::material::{EffectFile, Material};
use glyphfx::{Label, LayoutContext, LayoutOptions, Mesh, MeshGenerator, RenderError, Style, Text};

pub fn mesh_of(text: &Text) -> Option<Mesh> {
    let options = LayoutOptions::DEFAULT.with_width(200.0).with_max_lines(6);
    let layout = LayoutContext::new().layout(text, &options).ok()?;
    let cursor = layout.hit_test([30.0, 0.0]);
    layout.caret(cursor);
    layout.selection(0..cursor.offset);
    MeshGenerator::new().generate(&layout, text).ok()
}

/// Makes all glyph data that a frame needs. A font must not fail here, where it would take other labels with it.
pub fn prepare(mesh: &Mesh) {
    let mut exporter = Exporter::default();
    let error = exporter.prepare([256, 256], [Label::new(mesh).at(10.0, 40.0)]).err();
    assert!(!matches!(error, Some(RenderError::Font(_))), "{error:?}");
}

/// Every shader that the effect names is `wgsl`.
pub fn effect_of(yaml: &[u8], wgsl: &[u8]) -> Option<EffectFile> {
    let read = |path: &Path| Ok(if path == "fuzz.effect.yaml" { yaml } else { wgsl }.to_vec());
    EffectFile::open_with("fuzz.effect.yaml", read).map_err(|error| error.to_string()).ok()
}

pub fn apply(effect: &EffectFile, json: &[u8]) -> Option<Mesh> {
    effect.warnings();
    let material = Material::open_with(effect, "fuzz.json", |_| Ok(json.to_vec()));
    let material = material.map_err(|error| error.to_string()).ok()?;
    material.warnings();
    material.passes();
    mesh_of(&Text::new("a", &Style::default().with_effect(material)))
}
