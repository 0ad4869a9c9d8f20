//! The manual's commands and data files. Its Rust runs as doctests.

use std::process::Command;

use serde_json::Value;

use crate::support::effects::{Folder, material, shader};

/// The fenced blocks of a page that are in this language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let page = std::fs::read_to_string(page).unwrap();
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| Some(block.strip_prefix(language)?.trim().to_owned())).collect()
}

/// Runs a line of shell in which `glyphfx` is the command under test.
fn run(line: &str, folder: &Folder) -> Vec<u8> {
    let line = format!("glyphfx() {{ \"$0\" \"$@\"; }}; {line}");
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", &line, env!("CARGO_BIN_EXE_glyphfx")])
        .current_dir(folder.path())
        .output()
        .unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}

#[track_caller]
fn assert_has_ink(folder: &Folder, name: &str) {
    let image =
        glyphfx::Image::from_png(&std::fs::read(folder.path().join(name)).unwrap()).unwrap();
    assert!(image.rgba().chunks(4).filter(|pixel| *pixel == [255; 4]).count() > 200);
}

#[test]
fn the_readme_s_command_draws_hello() {
    let folder = Folder::new();
    run(&blocks("README.md", "sh")[1].replace("cargo run --release --", "glyphfx"), &folder);
    assert_has_ink(&folder, "hello.png");
}

#[test]
fn the_first_manifest_has_the_wgpu_that_the_crate_has() {
    let (folder, root) = (Folder::new(), env!("CARGO_MANIFEST_DIR"));
    let dependencies = blocks("docs/getting-started.md", "toml")[0]
        .replace("\"../glyphfx\"", &format!("'{root}'"));
    folder.write(
        "Cargo.toml",
        format!("[package]\nname = 'game'\n[lib]\npath = 'lib.rs'\n{dependencies}"),
    );
    folder.write("Cargo.lock", std::fs::read_to_string("Cargo.lock").unwrap());
    // With two versions in the tree, the name would be ambiguous.
    let line = format!("'{}' tree -q --offline --invert wgpu --depth 1", env!("CARGO"));
    let users = String::from_utf8(run(&line, &folder)).unwrap();
    assert!(users.contains("game v") && users.contains("glyphfx v"), "{users}");
}

#[test]
fn the_pulse_effect_and_its_material_draw() {
    let (folder, page) = (Folder::new(), "docs/effect-files.md");
    for (name, language) in
        [("pulse.effect.yaml", "yaml"), ("pulse.wgsl", "wgsl"), ("pulse.json", "json")]
    {
        folder.write(name, &blocks(page, language)[0]);
    }
    run(&blocks(page, "sh")[0], &folder);
    assert_has_ink(&folder, "out.png");
    let saved = glyphfx::material::Material::open(folder.path().join("pulse.json")).unwrap();
    assert_eq!(saved.get("speed"), Some(2.0.into()));
}

#[test]
fn the_parts_of_an_effect_file_make_a_whole() {
    let [_, properties, macros, migrations] =
        blocks("docs/effect-files.md", "yaml").try_into().unwrap();
    let more = "  strength: 1\n  tint: [1, 1, 1, 1]\n  occlusion: 0";
    let pass = format!("shader: a.wgsl\nswitch: USE_HALO\n{properties}\n{more}\n{migrations}")
        .replace('\n', "\n    ");
    let whole = material(
        &format!("{macros}\npasses:\n  - {pass}"),
        &shader("var<uniform> tiling: vec4<f32>;", "albedo * tiling"),
    );
    whole.set_macro("USE_HALO", 1).unwrap();
    assert_eq!(
        (whole.macro_value("LAYERS"), whole.get("speed")),
        (Some("2".into()), Some(2.0.into()))
    );
}

/// Whether both have the same keys, and what the manual shows is the rounded start of what is printed.
fn is_excerpt(shown: &Value, printed: &Value) -> bool {
    match (shown, printed) {
        (Value::Object(shown), Value::Object(printed)) => {
            shown.len() == printed.len()
                && shown
                    .iter()
                    .all(|(key, value)| printed.get(key).is_some_and(|own| is_excerpt(value, own)))
        }
        (Value::Array(shown), Value::Array(printed)) => {
            shown.len() <= printed.len() && shown.iter().zip(printed).all(|(a, b)| is_excerpt(a, b))
        }
        (Value::Number(shown), Value::Number(printed)) => {
            (shown.as_f64().unwrap() - printed.as_f64().unwrap()).abs() < 0.06
        }
        _ => shown == printed,
    }
}

#[test]
fn the_command_prints_the_json_that_the_manual_shows() {
    let shown: [_; 2] = blocks("docs/command-line.md", "json").try_into().unwrap();
    for (shown, line) in shown.iter().zip(["glyphfx layout H", "glyphfx mesh H"]) {
        let printed = serde_json::from_slice(&run(line, &Folder::new())).unwrap();
        assert!(is_excerpt(&serde_json::from_str(shown).unwrap(), &printed), "{printed}");
    }
}
