//! Saved materials, and how they follow an effect's changes.

use glyphfx::material::{Material, Texture, Value};
use serde_json::json;

use crate::support::effects::*;

fn renaming(former: &str) -> String {
    format!(
        "passes:\n  - properties: {{ new: {{}} }}\n    migrations: {{ properties: {{ new: {{ formerlySerializedAs: '{former}' }} }} }}"
    )
}

#[test]
fn each_rule_gives_its_value_and_deletes_nothing() {
    let old = json!({"__type__": "Vec4", "x": 1, "y": 2, "z": 3, "w": 0.5});
    for (former, macros, existing, expected) in [
        ("old.w", json!({}), None, json!(0.5)),
        ("old.yxx", json!({}), None, json!([2, 1, 1])),
        ("old", json!({}), None, old.clone()),
        ("old.<CHANNEL|z>", json!({}), None, json!(3)),
        ("old.a<CHANNEL|z>r", json!({"CHANNEL": "g"}), None, json!([0.5, 2, 1])),
        ("old.w", json!({}), Some(9), json!(9)),
        ("old.w!", json!({}), Some(9), json!(0.5)),
    ] {
        let folder = Folder::new();
        let mut stored = json!({"macros": macros, "properties": {"old": old}, "note": [1]});
        existing.into_iter().for_each(|value| stored["properties"]["new"] = value.into());
        let size = expected.as_array().map_or(if expected.is_object() { 4 } else { 1 }, Vec::len);
        let effect = folder.effect(
            &renaming(former).replace("{ new: {} }", &format!("{{ new: {:?} }}", vec![0; size])),
        );
        effect.migrate([folder.write("m.json", stored.to_string())]).unwrap();
        let after = folder.json("m.json");
        assert_eq!(
            (&after["properties"], &after["note"]),
            (&json!({"old": old, "new": expected}), &json!([1])),
            "{former}"
        );
        assert_eq!(effect.warnings().len(), usize::from(former.ends_with('!')));
        assert_eq!(effect.migrate([folder.path()]), Ok(Vec::new()));
    }
}

#[test]
fn the_old_value_is_flagged_and_goes_with_the_next_save() {
    let folder = Folder::new();
    let (effect, path) = (
        folder.effect(&renaming("old.w")),
        folder.write("m.json", r#"{"properties": {"old": [1, 1, 1, 0.1], "other": 2}}"#),
    );
    effect.migrate([&path]).unwrap();
    assert_eq!(
        (&folder.json("m.json")["deprecated"]["properties"], &folder.json("m.json")["version"]),
        (&json!(["old"]), &json!(1))
    );
    let material = Material::open_for(&effect, &path).unwrap();
    assert!(
        material
            .warnings()
            .iter()
            .map(|warning| warning.kind.to_string())
            .eq(["unknown property 'other'; the nearest is 'new'"])
    );
    material.save(&path).unwrap();
    assert_eq!(
        folder.json("m.json"),
        json!({"version": 1, "effect": "a.effect.yaml", "macros": {}, "properties": {"new": 0.1, "other": 2}})
    );
}

#[test]
fn a_value_that_is_still_read_or_has_a_hidden_successor_stays() {
    for properties in
        ["{ new: {}, old: { value: [0, 0] } }", "{ new: { editor: { visible: false } } }"]
    {
        let folder = Folder::new();
        let effect = folder.effect(&renaming("old.y").replace("{ new: {} }", properties));
        let path = folder.write("m.json", r#"{"properties": {"old": [1, 2]}}"#);
        Material::open_for(&effect, &path).unwrap().save(&path).unwrap();
        assert_eq!(folder.json("m.json")["properties"], json!({"old": [1, 2], "new": 2}));
    }
}

#[test]
fn macros_migrate_and_renames_chain() {
    let folder = Folder::new();
    let effect = folder.effect(
        "passes:
  - name: halo
    switch: USE_HALO
    properties: { third: {} }
    migrations:
      macros: { USE_HALO: { formerlySerializedAs: USE_HLAO } }
      properties: { third: { formerlySerializedAs: second }, second: { formerlySerializedAs: first } }",
    );
    let path = folder.write(
        "m.json",
        r#"{"macros": {"USE_HLAO": true}, "properties": {"first": 4, "halo.first": 5}}"#,
    );
    let material = Material::open_for(&effect, &path).unwrap();
    assert_eq!((material.get("third"), material.warnings()), (Some(5.0.into()), Vec::new()));
    material.save(&path).unwrap();
    assert_eq!(
        (&folder.json("m.json")["macros"], &folder.json("m.json")["properties"]["halo.third"]),
        (&json!({"USE_HALO": true}), &json!(5))
    );
}

#[test]
fn a_folder_has_its_dependent_materials_migrated_or_none() {
    let folder = Folder::new();
    let effect = folder.effect(&renaming("old.y"));
    let good = r#"{"effect": "../a.effect.yaml", "properties": {"old": [1, 2]}}"#;
    let untouched = [
        ("other.json", r#"{"effect": "b.effect.yaml", "properties": {"old": [1, 2]}}"#),
        ("places.json", r#"{"type": "Feature", "properties": {"old": [1, 2]}}"#),
        ("z.material.json", r#"{"properties": {"old": 1}}"#),
    ];
    let paths = untouched.map(|(name, text)| folder.write(name, text));
    let path = folder.write("deep/m.material.json", good);
    let error = effect.migrate([folder.path()]).unwrap_err();
    assert_eq!(
        (error.file.as_ref(), error.kind.to_string()),
        (Some(&paths[2]), "old must be at least 2 numbers, to migrate 'new'".into())
    );
    assert_eq!(std::fs::read_to_string(&path).unwrap(), good);
    assert!(
        paths
            .iter()
            .zip(untouched)
            .all(|(path, (_, text))| std::fs::read_to_string(path).unwrap() == text)
    );

    std::fs::remove_file(&paths[2]).unwrap();
    assert_eq!(effect.migrate([folder.path()]), Ok(vec![path]));
    assert!(
        effect
            .migrate([&paths[0]])
            .unwrap_err()
            .to_string()
            .ends_with("the material is for the effect 'b.effect.yaml'")
    );
}

#[test]
fn a_live_material_follows_its_effect() {
    let folder = Folder::new();
    let material =
        Material::new(&folder.effect("passes: [{ properties: { old: { value: [0, 0] } } }]"))
            .unwrap();
    material.set("old", [1.0, 2.0]).unwrap();
    assert!(material.set_effect(&folder.effect(&renaming("old.w"))).is_err());
    assert_eq!(material.get("old"), Some([1.0, 2.0].into()));
    material.set_effect(&folder.effect(&renaming("old.y"))).unwrap();
    assert_eq!((material.get("new"), material.get("old")), (Some(2.0.into()), None));
}

#[test]
fn what_is_saved_opens_the_same_from_any_folder() {
    let folder = Folder::new();
    let effect = folder.effect(
        "passes:
  - { name: a, properties: { all: { value: [0, 0, 0, 0] }, part: { target: all.y }, other: { target: all.z }, skin: { value: white } } }
  - { name: b, switch: B, properties: { late: { value: 1 }, all: { value: [0, 0, 0, 0] } } }",
    );
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 1, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&[1, 2, 3, 4]).unwrap();
    let material = Material::new(&effect).unwrap();
    material
        .set("skin", Texture::open(folder.write("art/skin.png", png).to_str().unwrap()).unwrap())
        .unwrap();
    for (name, value) in [
        ("part", Value::from(7.0)),
        ("all", [0.1; 4].into()),
        ("other", 3.0.into()),
        ("late", 9.0.into()),
        ("b.all", [5.0; 4].into()),
    ] {
        material.set(name, value).unwrap();
    }
    let path = folder.write("saved/m.material.json", "");
    material.save(&path).unwrap();
    assert_eq!(folder.json("saved/m.material.json")["properties"]["skin"], "../art/skin.png");

    let opened = Material::open(&path).unwrap();
    opened.set_macro("B", true).unwrap();
    assert_eq!(
        ["a.all", "b.all", "late"].map(|name| opened.get(name).unwrap()),
        [[0.1, 0.1, 3.0, 0.1].into(), [5.0; 4].into(), Value::from(9.0)]
    );
    assert!(
        matches!(opened.get("skin"), Some(Value::Texture(texture)) if texture.image().rgba() == [1, 2, 3, 4])
    );

    let before = std::fs::read(&path).unwrap();
    opened.set("skin", glyphfx::Image::from_rgba(1, 1, [0; 4]).unwrap()).unwrap();
    assert!(opened.save(&path).is_err() && std::fs::read(&path).unwrap() == before);
}

#[test]
fn faults_in_a_material_are_named() {
    let folder = Folder::new();
    let effect = folder.effect("passes: [{ properties: { a: { value: [0, 0] } } }]");
    for (text, message) in [
        ("{\r\n  \"é\": 1,\r\n}", "m.json:3:1: trailing comma"),
        (r#"{"version": 2.0}"#, "m.json: version must be at most 1"),
        (r#"{"version": 2, "properties": []}"#, "m.json: version must be at most 1"),
        (r#"{"properties": {"a": 1}}"#, "m.json: a must be 2 finite numbers"),
        (r#"{"properties": {"a": [1e99, 0]}}"#, "m.json: a must be 2 finite numbers"),
    ] {
        let error =
            Material::open_for(&effect, folder.write("m.json", text)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_rule_that_would_lose_or_spoil_a_value_is_refused() {
    let misspelt = open_whole(
        &format!("{HEAD}{}", renaming("old").replace("{ new: {} }", "{ neww: {} }")),
        "",
    );
    assert!(
        misspelt
            .unwrap_err()
            .to_string()
            .ends_with("4:33: unknown property 'new'; the nearest is 'neww'")
    );

    let folder = Folder::new();
    let (effect, good) = (
        folder.effect(&renaming("old")),
        folder.write("good.json", r#"{"properties": {"old": 1}}"#),
    );
    for text in [r#"{"properties": {"old": [1, 2]}}"#, r#"{"properties": {"old": 1},}"#] {
        let bad = folder.write("z.json", text);
        assert!(effect.migrate([&good, &bad]).is_err() && effect.migrate([folder.path()]).is_err());
        assert_eq!(folder.json("good.json"), json!({"properties": {"old": 1}}));
    }
}

#[test]
fn any_order_of_changes_is_saved_as_it_shows() {
    let folder = Folder::new();
    let effect = folder.effect(
        "passes:
  - { name: a, properties: { all: [0, 0], part: { target: all.y } } }
  - { name: b, switch: B, properties: { all: [0, 0], part: { target: all.y } } }",
    );
    let (path, mut random) = (folder.path().join("m.json"), fastrand::Rng::with_seed(1));
    for _ in 0..60 {
        let material = Material::new(&effect).unwrap();
        for step in 0..6 {
            match ["all", "a.all", "b.all", "part", "a.part", "b.part", "B", "reload"]
                [random.usize(..8)]
            {
                "B" => material.set_macro("B", random.bool()),
                "reload" => material.set_effect(&effect),
                name if name.ends_with("all") => material.set(name, [step as f32; 2]),
                name => material.set(name, step as f32),
            }
            .unwrap();
        }
        material.save(&path).unwrap();
        let opened = Material::open(&path).unwrap();
        assert_eq!(opened.passes(), material.passes());
        [&opened, &material].into_iter().for_each(|own| own.set_macro("B", true).unwrap());
        assert_eq!(opened.passes(), material.passes());
    }
    let material = Material::new(&effect).unwrap();
    assert!(material.set("b.part", [1.0; 3]).is_err());
    material.set("part", 4.0).and_then(|()| material.reset("part")).unwrap();
    assert_eq!(material.get("part"), Some(0.0.into()));
}
