//! Opens effect files and materials, and describes them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use glyphfx::material::{
    Catalogue, EffectFile, Header, Material, MaterialError, Pass, Property, Value,
};
use serde_json::{Map, Value as Json, json};

use crate::args::MaterialArgs;

fn warn<'a>(warnings: impl IntoIterator<Item = &'a MaterialError>) {
    warnings.into_iter().for_each(|warning| eprintln!("glyphfx: warning: {warning}"));
}

fn announced(material: Material) -> Material {
    warn(material.effect().warnings().iter().chain(&material.warnings()));
    material
}

pub fn open_either(path: &Path) -> Result<Material> {
    let is_material =
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    Ok(announced(if is_material {
        Material::open(path)?
    } else {
        Material::new(&EffectFile::open(path)?)?
    }))
}

pub fn material(args: &MaterialArgs) -> Result<Option<Material>> {
    let material = announced(
        match (args.effect.as_ref().map(EffectFile::open).transpose()?, &args.material) {
            (Some(effect), Some(path)) => Material::open_for(&effect, path)?,
            (Some(effect), None) => Material::new(&effect)?,
            (None, Some(path)) => Material::open(path)?,
            (None, None) => return Ok(None),
        },
    );
    args.define.iter().try_for_each(|(name, value)| material.set_macro(name, value))?;
    args.set.iter().try_for_each(|(name, value)| material.set_from_text(name, value))?;
    Ok(Some(material))
}

pub fn migrate(effect: &Path, materials: &[PathBuf]) -> Result<()> {
    let effect = EffectFile::open(effect)?;
    warn(&effect.warnings());
    effect.migrate(materials)?.iter().for_each(|path| eprintln!("migrated {}", path.display()));
    Ok(())
}

pub fn list(folder: &Path) -> Result<Map<String, Json>> {
    let catalogue = Catalogue::open(folder)?;
    warn(catalogue.failures());
    let describe = |effect: &EffectFile| json!({"file": effect.path().display().to_string(), "effect": header(effect.header())});
    Ok(catalogue
        .categories()
        .map(|(category, effects)| (category.to_owned(), effects.iter().map(describe).collect()))
        .collect())
}

pub fn info(file: &Path, defines: &[(String, String)]) -> Result<Json> {
    let effect = EffectFile::open(file)?;
    warn(&effect.warnings());
    let material = Material::new(&effect)?;
    defines.iter().try_for_each(|(name, value)| material.set_macro(name, value))?;
    let macros = effect.macros().iter().map(|known| {
        (
            known.name.clone(),
            json!({"value": material.macro_value(&known.name), "options": known.options}),
        )
    });
    Ok(
        json!({"effect": header(effect.header()), "macros": Map::from_iter(macros), "passes": Json::from_iter(material.passes().iter().map(pass))}),
    )
}

fn header(header: &Header) -> Json {
    json!({
        "version": header.version.to_string(),
        "author": header.author,
        "authoringSoftware": header.authoring_software,
        "category": header.category,
        "company": header.company,
        "description": header.description,
        "help": header.help,
        "revision": header.revision,
    })
}

/// A variant's name as effect files spell it: `PreFace` is `pre-face`.
fn keyword(variant: impl std::fmt::Debug) -> String {
    let words = format!("{variant:?}")
        .chars()
        .flat_map(|letter| letter.is_uppercase().then_some('-').into_iter().chain([letter]))
        .collect::<String>();
    words[1..].to_lowercase()
}

fn pass(pass: &Pass) -> Json {
    let properties = pass.properties.iter().map(|own| (own.name.clone(), property(own)));
    json!({
        "name": pass.name,
        "index": pass.index,
        "placement": keyword(pass.placement),
        "priority": pass.priority,
        "stage": "default",
        "phase": keyword(pass.state.phase),
        "blend": keyword(pass.state.blend),
        "depth": {"test": pass.state.depth_test, "write": pass.state.depth_write},
        "cull": pass.state.cull.map_or("none".into(), keyword),
        "properties": Map::from_iter(properties),
    })
}

fn property(Property { value, editor, .. }: &Property) -> Json {
    // Widening alone would print 0.8 as 0.800000011920929.
    let number = |number: &f32| number.to_string().parse().unwrap_or(Json::Null);
    let value = match value {
        Value::Texture(texture) => texture.name().into(),
        Value::Float(only) => number(only),
        _ => value.numbers().iter().map(number).collect(),
    };
    json!({"value": value, "editor": {
        "displayName": editor.display_name,
        "tooltip": editor.tooltip,
        "type": editor.widget.map(keyword),
        "visible": editor.visible,
        "range": editor.range.map(|range| Json::from_iter(range.iter().map(number))),
        "deprecated": editor.deprecated,
    }})
}
