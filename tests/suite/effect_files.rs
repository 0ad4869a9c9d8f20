//! How effect files are read, and what their materials hold.

use glyphfx::material::{
    Catalogue, EffectFile, Material, MaterialErrorKind, Value, Version, Widget,
};
use glyphfx::{Color, MarkupAssets, Style, Text};

use crate::support::effects::*;
use crate::support::*;

fn fault(yaml: &str, wgsl: &str) -> String {
    open_whole(&format!("{HEAD}{yaml}"), wgsl).unwrap_err().to_string()
}

#[track_caller]
fn assert_starts(message: String, start: &str) {
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn only_the_version_is_required() {
    let bare = open_whole("Effect: { VERSION: [1, 0, 7] }", "").unwrap();
    assert_eq!(bare.header().version, Version { major: 1, minor: 0, revision: 7 });
    let header = bare.header().clone();
    assert_eq!(
        [
            header.author,
            header.authoring_software,
            header.category,
            header.company,
            header.description,
            header.help,
            header.revision
        ],
        [""; 7]
    );

    let yaml = "effect:\n  version: 1.0.0\n  author: Ana's\n  authoringsoftware: pen 2.5.4\n  category: /Paper/Ink\n  company: no\n  description: Wet.\n  help: Shake it.\n  revision: 1.10";
    let header = open_whole(yaml, "").unwrap().header().clone();
    assert_eq!(
        [
            header.author,
            header.authoring_software,
            header.category,
            header.company,
            header.description,
            header.help,
            header.revision
        ],
        ["Ana's", "pen 2.5.4", "/Paper/Ink", "no", "Wet.", "Shake it.", "1.10"]
    );
}

#[test]
fn other_versions_are_refused_by_name_whatever_else_they_hold() {
    let refusal = |yaml| open_whole(yaml, "").unwrap_err().to_string();
    for version in ["2.0.0", "1.1.0", "0.9.0"] {
        let yaml = format!("future: 1\neffect: {{ later: 2, version: {version} }}");
        assert_starts(
            open_whole(&yaml, "").unwrap_err().to_string(),
            &format!("a.effect.yaml:2:30: version {version} cannot be read"),
        );
    }
    assert_starts(
        refusal("effect: { version: 1.0 }"),
        "a.effect.yaml:1:20: version must be major.minor.revision",
    );
    for yaml in ["", "passes: []", "effect: { author: me }"] {
        assert!(refusal(yaml).ends_with("'effect.version' is required"), "{}", refusal(yaml));
    }
}

#[test]
fn a_catalogue_groups_categories_in_any_case() {
    let folder = Folder::new();
    for (name, category) in
        [("a", "/Text/Neon"), ("deep/b", "text/NEON/"), ("c", "/text/neonate"), ("d", "")]
    {
        folder.write(
            &format!("{name}.effect.yaml"),
            format!("effect: {{ version: 1.0.0, category: '{category}' }}"),
        );
    }
    folder.write("broken.effect.yaml", "effect: [");
    let catalogue = Catalogue::open(folder.path()).unwrap();
    let counts: Vec<_> =
        catalogue.categories().map(|(category, effects)| (category, effects.len())).collect();
    assert_eq!(counts, [("", 1), ("/text/neon", 2), ("/text/neonate", 1)]);
    assert_eq!(
        ["/TEXT", "text/neon", "/"].map(|category| catalogue.in_category(category).count()),
        [3, 2, 4]
    );
    assert_eq!(catalogue.failures().len(), 1);
}

#[test]
fn priorities_are_arithmetic() {
    let priority = |written: &str| {
        material(&format!("passes: [{{ PRIORITY: {written} }}]"), "").passes()[0].priority
    };
    assert_eq!(
        ["default", "MAX - 10", "min + 2 * 3", "(max - default) / 2", "-1 + max", "7"]
            .map(priority),
        [128, 245, 6, 63, 254, 7]
    );
    for (written, message) in [
        ("max + 1", "priority must be a whole number from 0 to 255"),
        ("0.5", "priority must be"),
        ("maxx", "unknown priority 'maxx'; the nearest is 'max'"),
        ("max -", "priority: expected a number or a name at the end"),
        ("1 / min", "priority: division by zero"),
    ] {
        assert_starts(
            fault(&format!("passes:\n  - priority: {written}"), ""),
            &format!("a.effect.yaml:3:15: {message}"),
        );
    }
}

#[test]
fn faults_in_yaml_have_their_place() {
    for (yaml, message) in [
        (
            "passes:\n  - { name: é, prioritty: 1 }",
            "3:16: unknown key 'prioritty'; the nearest is 'priority'",
        ),
        ("passes:\n  - { name: a, NAME: b }", "3:16: 'name' is given twice"),
        ("passes:\n  - stage: late", "3:12: stage must be one of: default; not 'late'"),
        ("passes:\n  - phase: forward", "3:12: phase must be one of: default, forward-add"),
        ("passes:\n  - propertyIndex: 1", "3:20: propertyIndex must be"),
        ("passes:\n  - propertyIndex: 1\n  - propertyIndex: 0", "3:20: propertyIndex must be"),
        ("passes:\n  - reach: -1px", "3:12: reach must be"),
        (
            "passes:\n  - properties:\n      a: { value: [1, 2, 3, 4, 5] }",
            "4:19: value must be 1 to 4 numbers",
        ),
        (
            "passes:\n  - properties:\n      a: { value: 1, target: b.xy }",
            "4:7: a must be 2 finite numbers",
        ),
        (
            "passes:\n  - shader: a.wgsl\n    properties: { return: { value: 1 } }",
            "4:19: 'return' cannot be a uniform",
        ),
        (
            "passes:\n  - shader: a.wgsl\n    properties: { a: { target: parms.x } }",
            "4:19: unknown uniform 'parms'; the nearest is 'params'",
        ),
        (
            "passes:\n  - shader: a.wgsl\n    properties: { a: { target: params.z } }",
            "4:19: target must be within the 2 channels",
        ),
        (
            "passes:\n  - { shader: a.wgsl, switch: FAST }",
            "3:31: the switch 'FAST' collides with a shader macro",
        ),
        ("passes:\n  - a: 1\n b: 2", "4:"),
    ] {
        assert_starts(
            fault(yaml, &shader("#if FAST\n#endif\nvar<uniform> params: vec2f;", "in.color")),
            &format!("a.effect.yaml:{message}"),
        );
    }
    assert_starts(fault("passes: [{ shader: b.wgsl }]", ""), "b.wgsl: ");
}

#[test]
fn faults_in_wgsl_have_their_place_whatever_macros_did() {
    let yaml =
        "macros: { LONG: { options: [1234567.0] } }\npasses: [{ shader: a.wgsl, switch: OFF }]";
    for (wgsl, message) in [
        (
            shader("#if NO\nnonsense\n#endif // é", "/* é */ vec4(LONG, oops)"),
            "a.wgsl:5:31: no definition in scope for identifier: `oops`",
        ),
        (shader("", "in.coverage"), "a.wgsl:3:"),
        (shader("", "in.color").replace('}', ""), "a.wgsl:3:20: expected"),
        (shader("  #if A +\n#endif", "in.color"), "a.wgsl:1:3: expected a number"),
        (shader("#if A", "in.color"), "a.wgsl:1:1: #if has no #endif"),
        (shader("#ifdef A\n#endif", "in.color"), "a.wgsl:1:1: unknown directive 'ifdef'"),
        (
            shader("@group(0) @binding(0) var<uniform> a: f32;", "in.color"),
            "a.wgsl:1:23: leave out @group",
        ),
        (shader("var<uniform> a: mat4x4f;", "in.color"), "a.wgsl:1:1: a uniform must be"),
        (shader("var other: sampler;", "in.color"), "a.wgsl:1:1: a sampler must be named after"),
        ("fn main() {}".into(), "a.wgsl: the shader needs 'fn shade"),
        ("fn shade() -> f32 { return 1.0; }".into(), "a.wgsl: the shader needs 'fn shade"),
    ] {
        assert_starts(fault(yaml, &wgsl), message);
    }
}

#[test]
fn size_nesting_and_aliases_are_limited() {
    let doubling: String = (1..40)
        .map(|level| format!("  - &a{level} [*a{}, *a{}]\n", level - 1, level - 1))
        .collect();
    for (yaml, wgsl, named) in [
        (format!("passes:\n  - &a0 [x]\n{doubling}"), String::new(), "a.effect.yaml"),
        (format!("passes: {}{}", "[".repeat(200), "]".repeat(200)), String::new(), "a.effect.yaml"),
        (format!("# {}", "x".repeat(1 << 18)), String::new(), "limit of 262144 bytes"),
        (format!("passes: [{}]", "{}, ".repeat(33)), String::new(), "limit of 32 passes"),
        (
            format!("passes: [{{ priority: '{}1' }}]", "-".repeat(9999)),
            String::new(),
            "limit of 64 levels",
        ),
        (
            "passes: [{ shader: a.wgsl }]".into(),
            shader("", &format!("{}in.color", "in.color + ".repeat(9999))),
            "limit of 1024 tokens",
        ),
    ] {
        let message = fault(&yaml, &wgsl);
        assert!(message.contains(named) && message.len() < 200, "{message}");
    }
}

#[test]
fn line_ends_and_byte_order_marks_change_nothing() {
    let (yaml, wgsl) = (
        format!("{HEAD}passes:\n  - shader: a.wgsl\n    reach: 2px\n"),
        shader("#if A\n#else\nvar<uniform> b: f32; // c\n#endif", "in.color"),
    );
    let passes = |convert: &dyn Fn(&str) -> Vec<u8>| {
        let effect = EffectFile::open_with("a.yaml", |path| {
            Ok(convert(if path.ends_with("a.wgsl") { &wgsl } else { &yaml }))
        });
        Material::new(&effect.unwrap()).unwrap().passes()
    };
    let windows = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    assert_eq!(passes(&|text| windows(text).into()), passes(&|text| text.into()));
    assert_eq!(
        passes(&|text| windows(text).encode_utf16().flat_map(u16::to_le_bytes).collect()),
        passes(&|text| text.into())
    );
}

#[test]
fn a_no_break_space_after_a_key_is_named() {
    let error = open_whole("effect:\n  version:\u{A0}1.0.0\n  author: a\n", "").unwrap_err();
    assert!(error.to_string().ends_with("no-break space"), "{error}");
}

const MAPPED: &str = "passes:
  - shader: a.wgsl
    properties:
      albedo: { value: [1, 1, 1, 1] }
      roughness: { value: 0.8, target: surface.g }
      offset: { value: [3, 4], target: tiling.zw }";

#[test]
fn properties_map_to_uniforms_and_unlisted_ones_are_zero_hidden_and_settable() {
    let material = material(
        MAPPED,
        &shader(
            "var<uniform> surface: vec4f; struct More { tiling: vec4f, emissive: vec4f } var<uniform> more: More;",
            "albedo",
        ),
    );
    let listed: Vec<_> = material.passes()[0]
        .properties
        .iter()
        .map(|own| (own.name.clone(), own.value.numbers().to_vec(), own.editor.visible))
        .collect();
    let expected = [
        ("albedo", vec![1.0; 4], true),
        ("roughness", vec![0.8], true),
        ("offset", vec![3.0, 4.0], true),
        ("surface", vec![0.0, 0.8, 0.0, 0.0], false),
        ("tiling", vec![0.0, 0.0, 3.0, 4.0], false),
        ("emissive", vec![0.0; 4], false),
    ];
    assert_eq!(
        listed,
        expected.map(|(name, numbers, is_visible)| (name.to_owned(), numbers, is_visible))
    );

    material.set("emissive", Color::rgb(51, 51, 51)).unwrap();
    material.set("roughness", 0.2).unwrap();
    let handle = material.handle("offset").unwrap();
    material.set_by_handle(handle, [0.5, 0.25]).unwrap();
    let expected = [[0.2, 0.2, 0.2, 1.0], [0.0, 0.2, 0.0, 0.0], [0.0, 0.0, 0.5, 0.25]];
    assert_eq!(
        ["emissive", "surface", "tiling"].map(|name| material.get(name).unwrap()),
        expected.map(Value::from)
    );

    assert_eq!(
        material.set("ofset", 1.0).unwrap_err().to_string(),
        "unknown property 'ofset'; the nearest is 'offset'"
    );
    assert_eq!(
        material.set("offset", 1.0).unwrap_err().to_string(),
        "offset must be 2 finite numbers"
    );
    assert!(material.set("roughness", f32::NAN).is_err());
    let copy = material.duplicate().unwrap();
    assert!(copy.set_by_handle(handle, [0.0; 2]).is_err());
    copy.set("roughness", 0.9).unwrap();
    assert_eq!(
        [&material, &copy].map(|own| own.get("roughness").unwrap()),
        [0.2, 0.9].map(Value::from)
    );
}

#[test]
fn properties_inherit_from_the_metadata() {
    let yaml = "passes:
  - properties:
      __metadata__: { editor: { visible: false, tooltip: Shared } }
      a: { value: [1, 1, 0, 0] }
      b: { editor: { type: color, displayName: Bee, deprecated: true } }
      c: { editor: { visible: true, range: [0, 2, 0.5] } }";
    let [a, b, c] = &material(yaml, "").passes()[0].properties.clone().try_into().unwrap();
    assert_eq!(
        [a, b, c]
            .map(|own: &glyphfx::material::Property| (own.editor.visible, &*own.editor.tooltip)),
        [(false, "Shared"), (false, "Shared"), (true, "Shared")]
    );
    assert_eq!(
        (b.editor.widget, &*b.editor.display_name, b.editor.deprecated, &b.value),
        (Some(Widget::Color), "Bee", true, &Value::Vec4([0.0; 4]))
    );
    assert_eq!((c.editor.range, &*c.editor.display_name), (Some([0.0, 2.0, 0.5]), "c"));
}

#[test]
fn macros_default_to_zero_or_their_first_option() {
    let yaml = "macros: { CHANNEL: { options: [g, r] }, LAYERS: { range: [2, 4] } }\npasses: [{ shader: a.wgsl, switch: ON }]";
    let material = material(yaml, &shader("#if FAST && CHANNEL == r\nbroken\n#endif", "in.color"));
    assert_eq!(
        ["CHANNEL", "LAYERS", "FAST", "ON"].map(|name| material.macro_value(name).unwrap()),
        ["g", "2", "0", "0"]
    );
    assert_eq!(
        material.set_macro("LAYERS", 5).unwrap_err().to_string(),
        "LAYERS must be one of: 2, 3, 4; not '5'"
    );
    assert_eq!(
        material.set_macro("FATS", 1).unwrap_err().to_string(),
        "unknown macro 'FATS'; the nearest is 'FAST'"
    );
    assert!(material.set_macro("FAST", "1; }").is_err());
    ["ON", "FAST"].into_iter().for_each(|name| material.set_macro(name, true).unwrap());
    assert!(matches!(
        material.set_macro("CHANNEL", "r").unwrap_err().kind,
        MaterialErrorKind::Shader(_)
    ));
    assert_eq!(
        (material.macro_value("CHANNEL").unwrap(), material.passes().len()),
        ("g".into(), 1)
    );
}

#[test]
fn a_failed_reload_keeps_the_last_good_effect() {
    let folder = Folder::new();
    folder.write("a.wgsl", shader("", "in.color"));
    let mut effect = folder.effect("passes: [{ shader: a.wgsl, properties: { a: { value: 1 } } }]");
    let material = Material::new(&effect).unwrap();
    material.set("a", 5.0).unwrap();
    let handle = material.handle("a").unwrap();
    assert_eq!(effect.reload(), Ok(false));
    folder.write("a.wgsl", "broken");
    assert!(effect.reload().is_err());
    assert_eq!((effect.reload(), Material::new(&effect).unwrap().passes().len()), (Ok(false), 1));

    folder.write("a.wgsl", shader("var<uniform> b: f32;", "in.color"));
    assert_eq!(effect.reload(), Ok(true));
    material.set_effect(&effect).unwrap();
    assert_eq!(["a", "b"].map(|name| material.get(name).unwrap()), [5.0, 0.0].map(Value::from));
    material.set_by_handle(handle, 6.0).unwrap();
    assert_eq!(material.get("a"), Some(6.0.into()));
}

#[test]
fn passes_take_their_place_among_the_built_in_layers() {
    let material = material(
        "passes: [{ placement: post-face }, { priority: max }, { placement: pre-face }, { priority: min }]",
        "",
    );
    let assets = MarkupAssets::default().with_material("m", material);
    let source = "<outline align=center><glow><material=m>a<b>b</b></material></glow></outline>";
    let mesh = mesh_of(&Text::from_markup_with(source, &Style::default(), &assets).unwrap());
    assert_eq!(
        layer_names(&mesh),
        [
            "glow", "material", "outline", "face", "material", "material", "outline", "outline",
            "material"
        ]
    );
    let unknown =
        Text::from_markup_with("<material=n>a</material>", &Style::default(), &assets).unwrap_err();
    assert_eq!(
        unknown.to_string(),
        "line 1, column 1: there is no material 'n'; the nearest is 'm'"
    );
}

#[test]
fn common_slips_get_plain_words() {
    let yaml = "macros: { LAYERS: { range: [1, 4], default: 3 } }\npasses: [{ shader: a.wgsl, properties: { tint: red, count: 2 } }]";
    for (body, words) in [
        ("return tnit;", "the nearest is 'tint'"),
        ("var i = 0; return vec4(f32(i < count));", "(of type i32) and (of type f32)"),
        ("", "without returning"),
    ] {
        let message = fault(yaml, &format!("fn shade(in: Fragment) -> vec4f {{ {body} }}"));
        assert!(message.contains(words), "{message}");
    }
    assert!(
        fault("passes: [{ properties: { a: { value: #f00 } } }]", "")
            .ends_with("quote a colour that starts with '#'")
    );
    let effect =
        open_whole(&format!("{HEAD}{yaml}"), &shader("#if LAYER\n#endif", "tint")).unwrap();
    let warnings: Vec<_> =
        effect.warnings().iter().map(|warning| warning.kind.to_string()).collect();
    assert_eq!(
        warnings,
        ["no shader reads the property 'count'", "unknown macro 'LAYER'; the nearest is 'LAYERS'"]
    );
    assert_eq!(effect.macros()[0].default, "3");
}
