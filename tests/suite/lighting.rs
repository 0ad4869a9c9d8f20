//! Text in a 3D scene, by the shader that it gets and the light that it takes.

use glam::{Mat4, Vec3};
use glyphfx::scene::{Light, Phase};
use glyphfx::solid::{BuiltInShader, Surface};
use glyphfx::{Color, Image};

use crate::support::world::{World, at, label, solid};
use crate::support::*;

#[test]
fn a_mirrored_solid_still_shows_its_near_side() {
    let title = solid("█");
    let mut world = World::new();
    let lights = [Light::Directional { direction: [0.0, 0.0, -1.0], color: [0.5; 3] }];
    let (view, surface) = (
        world.flat_view().with_lights([0.0; 3], &lights),
        Surface::DEFAULT.with_highlights(Color::BLACK, 1.0),
    );
    let mirrored =
        label(&title, at(100.0, -70.0, 0.0) * Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0)))
            .with_surface(&surface);
    assert_near(world.draw(&view, &[mirrored]).at(90, 60), [0.5, 0.5, 0.5, 1.0]);
}

#[test]
fn each_row_of_the_table_is_selected_and_drawn() {
    use BuiltInShader::*;
    let texture = |rgba: [u8; 4]| Image::from_rgba(1, 1, rgba).unwrap();
    // The bump turns the normal 60 degrees upwards, and the light comes from 30 degrees above.
    let plain =
        Surface::DEFAULT.with_color(Color::rgb(255, 255, 102)).with_highlights(Color::BLACK, 1.0);
    let textured = plain.clone().with_diffuse(texture([255, 153, 255, 255]));
    let bumped = textured.clone().with_bump(texture([128, 238, 191, 255]));
    let overridden = bumped.clone().with_shader(MatDiffuse);
    let lights = [Light::Directional { direction: [0.0, -0.8, -0.6], color: [1.0; 3] }];
    let (flat, turned) = (0.6, 0.8 * 0.866 + 0.6 * 0.5);
    let mut world = World::new();
    let view = world.flat_view().with_lights([0.0; 3], &lights);
    for (shader, is_colored, surface, is_lit, albedo, light) in [
        (VcDiffuseBumpUv1, true, &bumped, true, [0.2, 0.6, 0.4], turned),
        (DiffuseBumpUv1, false, &bumped, true, [1.0, 0.6, 0.4], turned),
        (VcDiffuseUv1, true, &textured, true, [0.2, 0.6, 0.4], flat),
        (DiffuseUv1, false, &textured, true, [1.0, 0.6, 0.4], flat),
        (DiffuseUv1, false, &bumped, false, [1.0, 0.6, 0.4], 1.0),
        (VcMatDiffuse, true, &plain, true, [0.2, 1.0, 0.4], flat),
        (MatDiffuse, false, &plain, true, [1.0, 1.0, 0.4], flat),
        (VcMatDiffuseUnlit, true, &plain, false, [0.2, 1.0, 0.4], 1.0),
        (MatDiffuseUnlit, false, &plain, false, [1.0, 1.0, 0.4], 1.0),
        (MatDiffuse, true, &overridden, true, [1.0, 1.0, 0.4], flat),
    ] {
        let source = if is_colored { "<color=#3ff>█</color>" } else { "█" };
        let (mesh, title) = (mesh_of(&markup(source)), solid(source));
        let labels = [label(&mesh, at(20.0, -70.0, 0.0)), label(&title, at(80.0, -70.0, 0.0))]
            .map(|label| label.with_surface(surface).with_lighting(is_lit));
        let picture = world.draw(&view, &labels);
        for (label, x) in labels.iter().zip([30, 90]) {
            assert_eq!(label.assignment().unwrap().shader, shader);
            let [red, green, blue] = albedo.map(|channel: f32| channel * light);
            assert_near(picture.at(x, 60), [red, green, blue, 1.0]);
        }
    }
    let reason = label(&solid("a"), Mat4::IDENTITY)
        .with_surface(&textured)
        .assignment()
        .unwrap()
        .to_string();
    assert!(
        reason.starts_with("DiffuseUV1, the first")
            && reason.contains("DiffuseBumpUV1 lacks bump texture"),
        "{reason}"
    );
}

#[test]
fn forward_add_adds_each_further_light_once() {
    let (mesh, title) =
        (mesh_of(&markup("<outline width=0.4em color=white>III</outline>")), solid("██"));
    let matte = Surface::DEFAULT.with_highlights(Color::BLACK, 1.0);
    let labels = [
        label(&mesh, at(20.0, -70.0, 10.0)).with_lighting(true),
        label(&title, at(120.0, -70.0, 0.0)),
    ]
    .map(|label| label.with_surface(&matte));
    let spot = |x, direction| Light::Spot {
        position: [x, -60.5, 110.0],
        direction,
        angles: [0.2, 0.3],
        range: f32::INFINITY,
        color: [0.0, 0.0, 4000.0],
    };
    let lights = [
        Light::Directional { direction: [0.0, 0.0, -1.0], color: [0.2, 0.0, 0.0] },
        Light::Directional { direction: [0.0, -0.6, -0.8], color: [0.0, 0.5, 0.0] },
        spot(135.5, [0.0, 0.0, -1.0]),
        spot(37.5, [1.0, 0.0, 0.0]),
    ];
    let mut world = World::new();
    let view = world.flat_view().with_lights([0.1; 3], &lights);
    let first = world.draw_phases(&view, &labels, None, &[Phase::Color]);
    let all = world.draw(&view, &labels);
    for (x, blue) in [(37, 0.1), (135, 0.5)] {
        assert_near(first.at(x, 60), [0.3, 0.1, 0.1, 1.0]);
        assert_near(all.at(x, 60), [0.3, 0.5, blue, 1.0]);
    }
}
