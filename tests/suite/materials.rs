//! Materials, by the pixels that they draw.

use glam::Mat4;
use glyphfx::material::{EffectFile, Material};
use glyphfx::scene::{Light, Phase};
use glyphfx::solid::Surface;
use glyphfx::{Batch, Color, Image, Label, Length, Mesh, Outline, Style, Text, Transform};

use crate::support::effects::*;
use crate::support::gpu::{self, Canvas};
use crate::support::world::{World, at, label, primed};
use crate::support::*;

const SHADED: &str = "passes: [{ shader: a.wgsl }]";

fn style() -> Style {
    Style::default().with_size(40.0)
}

fn mesh_with(material: &Material, string: &str) -> Mesh {
    mesh_of(&Text::new(string, &style().with_effect(material.clone())))
}

fn picture(mesh: &Mesh) -> gpu::Image {
    Canvas::new([128, 80]).draw(&[Label::new(mesh).at(20.0, 50.0)])
}

fn middle(material: &Material) -> [f32; 4] {
    picture(&mesh_with(material, "█")).at(35, 40)
}

#[test]
fn the_built_in_shading_is_the_face_or_an_outline() {
    let outlined = style().with_effect(Outline::new(Length::Px(5.0), RED));
    let halo = material(
        "passes: [{ placement: pre-face, reach: 5px, properties: { color: { value: red } } }]",
        "",
    );
    assert!(
        picture(&mesh_with(&halo, "O"))
            .largest_difference(&picture(&mesh_of(&Text::new("O", &outlined))))
            < 0.1
    );

    let painted = |style: Style| {
        picture(&mesh_of(
            &Text::from_markup("<u><color='linear-gradient(red, #00f8)'>Hi</color></u>", &style)
                .unwrap(),
        ))
    };
    assert!(
        painted(style().with_effect(material("passes: [{}]", "")))
            .largest_difference(&painted(style()))
            < 0.02
    );
}

#[test]
fn a_face_pass_replaces_the_face_and_the_outline_does_not_show_through() {
    let clear = material(SHADED, &shader("", "vec4(0.0)"));
    let picture = picture(&mesh_of(&Text::new(
        "█",
        &style().with_effect(clear).with_effect(Outline::new(Length::Px(4.0), RED)),
    )));
    assert_eq!([picture.at(35, 40), picture.at(17, 40)], [[0.0; 4], [1.0, 0.0, 0.0, 1.0]]);
}

#[test]
fn a_pass_is_given_its_coordinates_distance_and_time() {
    let shown = |expression: &str| {
        let material = material(
            "passes: [{ shader: a.wgsl, reach: 0.25em }]",
            &shader("", &format!("vec4({expression}, 1.0)")),
        );
        let (canvas, mesh) = (Canvas::new([128, 80]), mesh_with(&material, "█ █"));
        let mut renderer = canvas.renderer();
        renderer.set_time(0.75);
        let pixel =
            canvas.draw_rounds(&mut renderer, &[&[Label::new(&mesh).at(20.0, 50.0)]]).at(98, 40);
        [pixel[0], pixel[1], pixel[2]]
    };
    // The pixel's middle is right of the second block.
    let plain = mesh_of(&Text::new("█ █", &style()));
    let (ink, origin) = (plain.bounds().unwrap(), glyph_origin(&plain.quads()[1], 40.0));
    assert_near(
        shown("in.glyph.x, -in.glyph.y, in.distance"),
        [(78.5 - origin[0]) / 40.0, 9.5 / 40.0, (78.5 - ink.max[0]) / 40.0],
    );
    assert_near(
        shown("in.block / 2.0, in.time"),
        [(78.5 - ink.min[0]) / ink.width() / 2.0, (-9.5 - ink.min[1]) / ink.height() / 2.0, 0.75],
    );
    assert_near(shown("in.position.x / 100.0, in.pixel * in.em, in.reach"), [0.785, 1.0, 0.25]);
    assert_near(
        shown("in.coverage, coverage_at(vec2(0.3, -0.3)), -distance_at(vec2(0.09, -0.3))"),
        [0.0, 1.0, 0.1],
    );
}

#[test]
fn a_switch_skips_its_pass_and_priority_orders_them() {
    let material = material(
        "passes:
  - { priority: max, switch: TOP, properties: { color: { value: blue } } }
  - { priority: default + 1, properties: { color: { value: lime } } }
  - { properties: { color: { value: red } } }",
        "",
    );
    assert_eq!(middle(&material), [0.0, 1.0, 0.0, 1.0]);
    material.set_macro("TOP", true).unwrap();
    assert_eq!(middle(&material), [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn a_property_index_shares_values_and_embedded_macros_tell_passes_apart() {
    let material = material(
        "passes:
  - { name: add, shader: a.wgsl, embeddedMacros: { OUT: g }, propertyIndex: 1, priority: max, blend: additive }
  - { name: base, shader: a.wgsl, embeddedMacros: { OUT: r }, properties: { level: { value: 0.2 } } }
  - { name: own, shader: a.wgsl, embeddedMacros: { OUT: b }, blend: screen, properties: { level: { value: 0.4 } } }",
        "fn shade(in: Fragment) -> vec4f { var out = vec4(0.0, 0.0, 0.0, in.coverage); out.OUT = level; return out; }",
    );
    assert_near(middle(&material), [0.2, 0.2, 0.4, 1.0]);
    material.set("base.level", 0.8).unwrap();
    assert_near(middle(&material), [0.8, 0.8, 0.4, 1.0]);
    let visible =
        material.passes().into_iter().map(|pass| (pass.name, pass.properties[0].editor.visible));
    assert!(
        visible.eq([("base", true), ("own", true), ("add", false)]
            .map(|(name, is_visible)| (name.to_owned(), is_visible)))
    );
}

#[test]
fn macros_choose_the_variant() {
    let wgsl = shader(
        "#if LEVEL > 2\nconst X = 1.0;\n#elif !DARK\nconst X = 0.4;\n#else\nconst X = 0.0;\n#endif",
        "vec4(X, vec2(0.2, 0.6).CHANNEL, 0.0, 1.0)",
    );
    let material =
        material(&format!("macros: {{ CHANNEL: {{ options: [y, x] }} }}\n{SHADED}"), &wgsl);
    assert_near(middle(&material), [0.4, 0.6, 0.0, 1.0]);
    for (name, value, expected) in
        [("DARK", "1", [0.0, 0.6]), ("CHANNEL", "x", [0.0, 0.2]), ("LEVEL", "3", [1.0, 0.2])]
    {
        material.set_macro(name, value).unwrap();
        assert_near(middle(&material), [expected[0], expected[1], 0.0, 1.0]);
    }
}

#[test]
fn channel_targets_change_a_kept_label_with_no_new_vertices() {
    let yaml = "passes: [{ shader: a.wgsl, properties: { pair: { value: [0.2, 0.4], target: params.zx }, count: { value: 3 } } }]";
    let material = material(
        yaml,
        &shader(
            "var<uniform> params: vec4f; var<uniform> count: u32;",
            "vec4(params.xyz, f32(count) / 3.0)",
        ),
    );
    let canvas = Canvas::new([128, 80]);
    let (mut renderer, mut batch) = (canvas.renderer(), Batch::new(canvas.target));
    batch.insert(Label::new(mesh_with(&material, "█")).at(20.0, 50.0));
    assert_near(canvas.draw_batch(&mut renderer, &mut batch).at(35, 40), [0.4, 0.0, 0.2, 1.0]);
    material.set_by_handle(material.handle("pair").unwrap(), [1.0, 0.6]).unwrap();
    assert_near(canvas.draw_batch(&mut renderer, &mut batch).at(35, 40), [0.6, 0.0, 1.0, 1.0]);
    assert_eq!(batch.statistics().uploaded_vertex_bytes, 0);
}

#[test]
fn textures_have_defaults_and_samplers() {
    let sampled = |property: &str| {
        material(
            &format!("passes: [{{ shader: a.wgsl, properties: {{ skin: {property} }} }}]"),
            &shader("", "textureSample(skin, skin_sampler, vec2(1.4, 0.5))"),
        )
    };
    for (name, [r, g, b]) in
        [("white", [1.0; 3]), ("black", [0.0; 3]), ("grey", [0.5; 3]), ("normal", [0.5, 0.5, 1.0])]
    {
        assert_near(middle(&sampled(&format!("{{ value: {name} }}"))), [r, g, b, 1.0]);
    }
    for (sampler, red) in [
        ("", 0.3),
        ("magFilter: nearest", 0.0),
        ("addressU: clamp", 1.0),
        ("addressU: mirror", 0.7),
    ] {
        let material = sampled(&format!("{{ value: white, sampler: {{ {sampler} }} }}"));
        material
            .set("skin", Image::from_rgba(2, 1, [0, 0, 0, 255, 255, 0, 0, 255]).unwrap())
            .unwrap();
        assert_near(middle(&material), [red, 0.0, 0.0, 1.0]);
    }
}

#[test]
fn a_shaders_names_cannot_collide_with_the_renderers() {
    let globals = "struct Field { distance: f32 } const FEATURES = 0.5; fn has(a: Field) -> f32 { return a.distance; } var<private> tiles = 0.2;";
    let yaml = "passes: [{ shader: a.wgsl, properties: { length: { value: 0.4 }, records: { value: 1 } } }]";
    assert_near(
        middle(&material(
            yaml,
            &shader(globals, "vec4(has(Field(FEATURES)), tiles, length, records)"),
        )),
        [0.5, 0.2, 0.4, 1.0],
    );
}

#[test]
fn a_long_shader_is_drawn_or_refused_when_it_is_opened() {
    let wgsl = |terms: usize| {
        let (sum, chain) = ("a + ".repeat(terms - 1), "if a > 9.0 { a = 0.0; } else ".repeat(64));
        format!(
            "fn shade(in: Fragment) -> vec4f {{ var a = in.coverage; {chain} {{ }} return vec4(({sum} a) / {terms}.0); }}"
        )
    };
    assert_near(middle(&material(SHADED, &wgsl(100))), [1.0; 4]);
    assert!(
        open_whole(&format!("{HEAD}{SHADED}"), &wgsl(500))
            .unwrap_err()
            .to_string()
            .contains("too long")
    );
}

#[test]
fn passes_multiply_cull_and_fade() {
    let darkened = material(
        "passes: [{ placement: post-face, blend: multiply, cull: back, properties: { color: { value: '#f33' } } }]",
        "",
    );
    let mesh = mesh_with(&darkened, "█");
    let drawn =
        |label: Label<&Mesh>, x| Canvas::new([128, 80]).draw(&[label.at(50.0, 50.0)]).at(x, 40);
    assert_near(drawn(Label::new(&mesh), 65), [1.0, 0.2, 0.2, 1.0]);
    assert_near(
        drawn(Label::new(&mesh).with_transform(Transform::stretch_axes(-1.0, 1.0)), 35),
        [1.0; 4],
    );
    assert_near(drawn(Label::new(&mesh).with_opacity(0.5), 65), [0.5, 0.1, 0.1, 0.5]);
}

#[test]
fn in_a_scene_a_material_gets_derived_phases_or_its_own_and_never_vanishes() {
    let wgsl = shader("", "vec4(1.0, 0.0, 0.0, in.coverage * f32(in.block.x > FROM))");
    let pass =
        |more: &str| format!("{{ shader: a.wgsl, embeddedMacros: {{ FROM: 0.5 }}, {more} }}");
    let own = |phase: &str| {
        format!(
            "{}, {{ shader: a.wgsl, embeddedMacros: {{ FROM: 0.75 }}, phase: {phase} }}",
            pass("")
        )
    };
    let mut world = World::new();
    let view = world.flat_view();
    for (passes, in_prepass) in [
        (pass(""), [false, true, true]),
        (own("depth-normals"), [false, false, true]),
        (own("depth-only"), [false, true, true]),
        (pass("depth: { write: false }"), [false; 3]),
    ] {
        let mesh = mesh_with(&material(&format!("passes: [{passes}]"), &wgsl), "██");
        let labels = [label(&mesh, at(20.0, -70.0, 0.0) * Mat4::from_rotation_x(0.4))];
        let (expected, normals) = (
            world.draw(&view, &labels),
            world.draw_phases(&view, &labels, None, &[Phase::DepthNormals]),
        );
        assert_eq!([30, 58, 75].map(|x| expected.at(x, 60)[0]), [0.0, 1.0, 1.0], "{passes}");
        assert_eq!([30, 58, 75].map(|x| normals.at(x, 60)[3] == 1.0), in_prepass, "{passes}");
        assert!(world.draw(&view.with_plan(primed()), &labels) == expected, "{passes}");
    }
}

#[test]
fn a_forward_add_pass_draws_once_for_each_further_light() {
    let base = "{ properties: { color: { value: red } } }";
    let lights = [0.2, 0.1, 0.3]
        .map(|level| Light::Directional { direction: [0.0, 0.0, -1.0], color: [level; 3] });
    let (mut world, matte) = (World::new(), Surface::DEFAULT.with_highlights(Color::BLACK, 1.0));
    for (passes, expected) in [
        (base.to_owned(), [0.6, 0.0]),
        (
            format!("{{ phase: forward-add, properties: {{ color: {{ value: lime }} }} }}, {base}"),
            [0.2, 0.4],
        ),
    ] {
        let material = material(&format!("passes: [{passes}]"), "");
        let mesh = mesh_with(&material, "█");
        let lit = label(&mesh, at(20.0, -70.0, 0.0)).with_lighting(true).with_surface(&matte);
        assert_near(
            world.draw(&world.flat_view().with_lights([0.0; 3], &lights), &[lit]).at(35, 60),
            [expected[0], expected[1], 0.0, 1.0],
        );
        assert_eq!(middle(&material), [1.0, 0.0, 0.0, 1.0]);
    }
}

#[test]
fn a_pass_without_a_depth_test_shows_through_what_is_in_front() {
    let (wall, mut world) = (mesh_of(&markup("██")), World::new());
    for (test, green) in [(true, 1.0), (false, 0.0)] {
        let mesh = mesh_with(
            &material(
                &format!(
                    "passes: [{{ depth: {{ test: {test} }}, properties: {{ color: {{ value: red }} }} }}]"
                ),
                "",
            ),
            "█",
        );
        let picture = world.draw(
            &world.flat_view(),
            &[label(&wall, at(20.0, -70.0, 50.0)), label(&mesh, at(20.0, -70.0, 0.0))],
        );
        assert_eq!(picture.at(35, 60), [1.0, green, green, 1.0]);
    }
}

#[test]
fn the_bundled_dissolve_runs_from_whole_to_gone() {
    let material = Material::new(
        &EffectFile::open(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/examples/effects/dissolve.effect.yaml"
        ))
        .unwrap(),
    )
    .unwrap();
    let mesh = mesh_with(&material, "███");
    let ink = [0.0, 0.5, 1.0].map(|amount| {
        material.set("amount", amount).unwrap();
        picture(&mesh).alpha().iter().sum::<f32>()
            / picture(&mesh_of(&markup("███"))).alpha().iter().sum::<f32>()
    });
    assert!(
        (ink[0] - 1.0).abs() < 0.01 && (0.2..0.8).contains(&ink[1]) && ink[2] == 0.0,
        "{ink:?}"
    );
}
