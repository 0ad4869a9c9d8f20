//! The built-in effects, read from the mesh.

use glyphfx::*;

use crate::support::*;

const SIZE: f32 = 40.0;

/// Each quad's colour, and how far it puts its glyph from the face, for text of one glyph.
fn copies(source: &str) -> Vec<(Color, [f32; 2])> {
    let quads = drawn(&mesh_of(&markup(source)));
    let round = |px: f32| (px * 100.0).round() / 100.0;
    quads.iter().map(|quad| (quad.vertices[0].color, glyph_origin(quad, SIZE).map(round))).collect()
}

fn grown_px(source: &str) -> Vec<f32> {
    let mesh = mesh_of(&markup(source));
    drawn(&mesh)
        .iter()
        .map(|quad| mesh.shapes()[quad.vertices[0].shape.0 as usize].grow * SIZE)
        .collect()
}

fn error_of(text: &Text) -> MeshError {
    let mut mesh = mesh_of(&markup("earlier"));
    let error = MeshGenerator::new().generate_into(&layout_of(text), text, &mut mesh).unwrap_err();
    assert_eq!(mesh, Mesh::default());
    error
}

#[test]
fn an_outline_grows_its_quad_by_its_width_in_px_or_em() {
    assert_eq!(
        mesh_of(&markup("<outline width=10px>a</outline>")),
        mesh_of(&markup("<outline width=0.25em>a</outline>"))
    );
    let face = mesh_of(&markup("a")).bounds().unwrap();
    let outlined =
        mesh_of(&markup("<outline width=1em softness=4px>a</outline>")).bounds().unwrap();
    assert_near(outlined.min, face.min.map(|at| at - 42.0));
    assert_near(outlined.max, face.max.map(|at| at + 42.0));
}

#[test]
fn em_follows_each_span_s_size() {
    let style = Style::default().with_effect(Outline::DEFAULT);
    let mesh = mesh_of(
        &Text::new("l", &style.clone().with_size(20.0)).with_span("l", &style.with_size(100.0)),
    );
    let lefts: Vec<_> = drawn(&mesh).iter().map(|quad| quad.vertices[0].position[0]).collect();
    assert_near([lefts[2] - lefts[0], lefts[3] - lefts[1]], [2.0, 10.0]);
}

#[test]
fn spread_defaults_to_the_widest_outline_of_the_span() {
    let nested = "<shadow>a<outline width=5px><outline width=10px>b</outline></outline></shadow>";
    assert_eq!(grown_px(nested), [0.0, 10.0, 5.0, 10.0, 0.0, 0.0]);
    assert_eq!(
        grown_px("<outline width=5px><extrude steps=1>a</extrude></outline>"),
        [5.0, 5.0, 0.0]
    );
    assert_eq!(
        grown_px("<outline width=5px><shadow spread=0>a</shadow></outline>"),
        [0.0, 5.0, 0.0]
    );
}

#[test]
fn extrude_steps_run_from_far_to_near() {
    let middle = Color::rgb(128, 0, 128);
    assert_eq!(
        copies("<extrude offset=30px,-6px steps=3 near=red far=blue>a</extrude>"),
        [
            (BLUE, [30.0, -6.0]),
            (middle, [20.0, -4.0]),
            (RED, [10.0, -2.0]),
            (Color::WHITE, [0.0, 0.0])
        ]
    );
    assert_eq!(
        copies("<extrude offset=3px,3px steps=1 near=red far=blue>a</extrude>")[0],
        (RED, [3.0, 3.0])
    );
}

#[test]
fn a_bevel_is_a_staircase_with_near_on_its_vertical_steps() {
    assert_eq!(
        copies("<extrude offset=8px,4px steps=2 bevel near=red far=blue>a</extrude>")[..4],
        [(BLUE, [8.0, 4.0]), (RED, [4.0, 4.0]), (BLUE, [4.0, 2.0]), (RED, [0.0, 2.0])]
    );
}

#[test]
fn layers_carry_blur_and_knockout() {
    let mesh = mesh_of(&markup(
        "<outline><shadow blur=2px>a</shadow><shadow blur=2px>b</shadow><shadow blur=6px>c</shadow></outline>",
    ));
    let layers: Vec<_> = (mesh.layers().iter())
        .map(|layer| {
            (layer.style.name, layer.indices.clone(), layer.style.filter, layer.style.knockout)
        })
        .collect();
    let expected = [
        ("shadow", 0..12, Filter::Blur(2.0), false),
        ("shadow", 12..18, Filter::Blur(6.0), false),
        ("outline", 18..36, Filter::None, true),
        ("face", 36..54, Filter::None, false),
    ];
    assert_eq!(layers, expected);
}

#[test]
fn the_order_of_all_effects_does_not_depend_on_their_nesting() {
    let mut tags = ["shadow", "glow", "extrude", "outline align=center", "inner-shadow"];
    for _ in 0..tags.len() {
        tags.rotate_left(2);
        let source = tags.iter().fold("a<color=red>b</color>".to_owned(), |inner, tag| {
            format!("<{tag}>{inner}</{}>", tag.split(' ').next().unwrap())
        });
        let mesh = mesh_of(&markup(&source));
        assert_eq!(
            layer_names(&mesh),
            [
                "shadow",
                "glow",
                "extrude",
                "outline",
                "face",
                "inner shadow",
                "inner shadow",
                "outline",
                "outline"
            ]
        );
        assert_eq!(mesh.layers().iter().filter(|layer| layer.style.is_hole).count(), 2);
    }
}

#[test]
fn effects_stack_a_thousand_deep() {
    let colors_given: Vec<_> =
        (0..1000).map(|depth| Color::rgb((depth / 256) as u8, depth as u8, 0)).collect();
    let style = colors_given.iter().fold(Style::default(), |style, &color| {
        style.with_effect(Outline::new(Length::Px(1.0), color))
    });
    assert_eq!(colors(&mesh_of(&Text::new("a", &style)))[..1000], colors_given);
}

#[test]
fn a_built_in_effect_can_be_switched_off_at_every_depth() {
    let mut generator = MeshGenerator::new();
    generator.set_enabled(generator.find::<ShadowModifier>().unwrap(), false);
    let text = markup("<shadow><shadow><outline>a</outline></shadow></shadow>");
    assert_eq!(layer_names(&generate(&mut generator, &text)), ["outline", "face"]);
}

#[test]
fn a_new_colour_or_effect_needs_no_new_layout() {
    let (layout, restyled) =
        (layout_of(&markup("AVA To")), markup("A<color=red>V<outline>A T</outline></color>o"));
    assert_eq!(MeshGenerator::new().generate(&layout, &restyled).unwrap(), mesh_of(&restyled));
    for other in ["AVA", "AVA Tx", "AV<b>A</b> To", "<size=41px>AVA To</size>"] {
        assert_eq!(
            MeshGenerator::new().generate(&layout, &markup(other)),
            Err(MeshError::LayoutOfOtherText)
        );
    }
}

#[test]
fn restyling_a_range_splits_spans_at_whole_characters() {
    let mut text = markup("aé<color=blue>cd</color>e");
    text.restyle(2..4, |style| style.with_color(RED));
    text.restyle(5..99, |style| style.with_color(GREEN));
    assert_eq!(colors(&mesh_of(&text)), [Color::WHITE, RED, RED, BLUE, GREEN]);
    text.clear();
    assert_eq!(
        mesh_of(&text.with_span("x", &Style::default())),
        mesh_of(&Text::new("x", &Style::default()))
    );
}

#[test]
fn text_without_ink_has_an_empty_mesh() {
    let outlined = Style::default().with_effect(Outline::new(Length::Px(2.0), RED));
    for text in [
        Text::new("", &outlined),
        Text::new(" \n\t", &outlined),
        Text::new("pop", &outlined.with_size(0.0)),
    ] {
        let mesh = mesh_of(&text);
        assert!(mesh.quads().is_empty() && mesh.layers().is_empty() && mesh.bounds().is_none());
    }
}

#[test]
fn absurd_parameters_are_refused_by_name() {
    let nan =
        Text::new("a", &Style::default().with_effect(Outline::new(Length::Em(f32::NAN), RED)));
    assert_eq!(error_of(&nan).to_string(), "outline width must be from 0 to 16384, not NaN");
    let (style, far) = (Style::default, Length::Px(1e30));
    for (style, name) in [
        (style().with_effect(Outline::new(Length::Px(-1.0), RED)), "outline width"),
        (style().with_effect(Outline::DEFAULT.with_softness(far)), "outline softness"),
        (style().with_effect(Shadow::DEFAULT.with_blur(Length::Px(-1.0))), "shadow blur"),
        (style().with_effect(Shadow::DEFAULT.with_offset(Length::ZERO, far)), "shadow offset"),
        (style().with_effect(Extrude::DEFAULT.with_spread(far)), "extrude spread"),
        (style().with_effect(Extrude::DEFAULT.with_steps(0)), "extrude steps"),
        (style().with_effect(Extrude::DEFAULT.with_steps(1025)), "extrude steps"),
    ] {
        assert!(error_of(&Text::new("a", &style)).to_string().starts_with(name), "{name}");
    }
}

#[test]
fn too_many_quads_are_refused() {
    let source = format!("<extrude steps=1024>{}</extrude>", "a".repeat(4096));
    let outlined =
        format!("{}{}{}", "<outline>".repeat(256), "a".repeat(17_000), "</outline>".repeat(256));
    for text in [markup(&source), markup(&outlined)] {
        let memory =
            allocation_counter::measure(|| assert_eq!(error_of(&text), MeshError::TooManyQuads));
        assert!(memory.bytes_max < 1 << 24, "{}", memory.bytes_max);
    }

    // No single modifier of this stack is past the limit.
    let (open, close) = ("<extrude steps=1024 bevel>".repeat(250), "</extrude>".repeat(250));
    let stacked = markup(&format!("{open}{}{close}", "<color=red>a</color>".repeat(200)));
    let memory =
        allocation_counter::measure(|| assert_eq!(error_of(&stacked), MeshError::TooManyQuads));
    assert!(memory.bytes_max < 1 << 30);
}

#[test]
fn rebuilding_a_warm_mesh_allocates_nothing() {
    let long = markup(
        &"<shadow><extrude bevel>a<outline><outline>b</outline>c</outline></extrude></shadow> <wave><preset=retro><u>gap</u></preset></wave>\n"
            .repeat(50),
    );
    let short = markup("<outline color=red><extrude steps=9>xyz</extrude></outline>");
    let texts = [&long, &short, &long].map(|text| (layout_of(text), text));
    let (mut generator, mut mesh) = (MeshGenerator::new(), Mesh::default());
    let mut rebuild = || {
        texts
            .iter()
            .for_each(|(layout, text)| generator.generate_into(layout, text, &mut mesh).unwrap())
    };
    assert!(allocation_counter::measure(&mut rebuild).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut rebuild).count_total, 0);
}
