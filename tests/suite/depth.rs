//! Text in a 3D scene, by the depths and normals that it writes. GL cannot read depth back.

use glam::{Mat4, Vec3};
use glyphfx::scene::{DepthOrder, Phase, SceneTarget};
use glyphfx::solid::Surface;
use glyphfx::{Image, Label, Target};
use wgpu::TextureFormat::{Depth16Unorm, Depth32Float, Rgba8Unorm, Rgba16Float};

use crate::support::gpu::Canvas;
use crate::support::world::{SIZE, World, at, label, primed, solid};
use crate::support::*;

#[test]
fn a_prepass_holds_the_fully_covered_pixels_at_the_planes_depth() {
    let mesh = mesh_of(&markup("<shadow><outline>Og</outline></shadow>"));
    let place = at(40.0, -70.0, 100.0) * Mat4::from_rotation_y(0.5);
    for (order, far, sign) in [(DepthOrder::Normal, 1.0, -1.0), (DepthOrder::Reversed, 0.0, 1.0)] {
        let mut world =
            World::with_target(SceneTarget::new(Rgba8Unorm, Depth32Float).with_depth_order(order));
        let (view, labels) = (world.flat_view(), [label(&mesh, place)]);
        let (alpha, depths) =
            (world.draw(&view, &labels).alpha(), world.depth(&view, &labels, Phase::DepthOnly));
        assert_eq!(depths, world.depth(&view, &labels, Phase::DepthNormals));
        assert!(depths.iter().filter(|&&depth| depth != far).count() > 900);
        for (index, (depth, alpha)) in depths.into_iter().zip(alpha).enumerate() {
            let z = 100.0 - ((index % SIZE[0] as usize) as f32 + 0.5 - 40.0) * 0.5f32.tan();
            // Each layer is lifted by an eighth of a pixel's slope.
            let lift = 1000.0 * sign * (depth - 0.5) - z;
            assert!(
                depth == far || (alpha == 1.0 && (0.0..0.25).contains(&lift)),
                "alpha {alpha}, lift {lift}"
            );
        }
    }
}

#[test]
fn a_solid_has_the_depth_of_its_front() {
    let (mut world, title) = (World::new(), solid("█"));
    let depths =
        world.depth(&world.flat_view(), &[label(&title, at(20.0, -70.0, 40.0))], Phase::DepthOnly);
    assert!((depths[60 * SIZE[0] as usize + 30] - 0.45).abs() < 1e-6 && depths[0] == 1.0);
}

#[test]
fn normals_are_in_world_space_with_their_bumps() {
    let (mesh, title) = (mesh_of(&markup("██")), solid("██"));
    let image = |rgba: [u8; 4]| Image::from_rgba(1, 1, rgba).unwrap();
    let bumped =
        Surface::DEFAULT.with_diffuse(image([255; 4])).with_bump(image([189, 204, 209, 255]));
    let mut world = World::new();
    let turn = Mat4::from_rotation_y(0.4) * Mat4::from_rotation_x(0.3);
    for (surface, own) in [(&Surface::DEFAULT, Vec3::Z), (&bumped, Vec3::new(0.48, 0.6, 0.64))] {
        let labels = [
            label(&mesh, at(20.0, -70.0, 0.0) * turn),
            label(&title, at(120.0, -70.0, 0.0) * turn),
        ];
        let normals = world.draw_phases(
            &world.flat_view(),
            &labels.map(|label| label.with_lighting(true).with_surface(surface)),
            None,
            &[Phase::DepthNormals],
        );
        let expected = (0.5 + 0.5 * turn.transform_vector3(own)).extend(1.0).to_array();
        [40, 145].into_iter().for_each(|x| assert_near(normals.at(x, 60), expected));
        assert_eq!(normals.at(5, 5), [0.0; 4]);
    }
    let from_behind =
        label(&mesh, at(90.0, -70.0, 0.0) * Mat4::from_rotation_y(std::f32::consts::PI));
    assert_near(
        world
            .draw_phases(&world.flat_view(), &[from_behind], None, &[Phase::DepthNormals])
            .at(70, 60),
        [0.5, 0.5, 1.0, 1.0],
    );
}

#[test]
fn normals_take_the_format_that_the_host_names() {
    let (mesh, title) = (mesh_of(&markup("██")), solid("██"));
    let turn = Mat4::from_rotation_y(0.4);
    let labels =
        [label(&mesh, at(20.0, -70.0, 0.0) * turn), label(&title, at(120.0, -70.0, 0.0) * turn)];
    for format in [Rgba8Unorm, Rgba16Float] {
        let mut world = World::with_target(
            SceneTarget::new(Rgba8Unorm, Depth32Float).with_normals_format(format),
        );
        assert_eq!(world.scene.target().normals_format, format);
        let normals = world.draw_phases(&world.flat_view(), &labels, None, &[Phase::DepthNormals]);
        let expected = (0.5 + 0.5 * turn.transform_vector3(Vec3::Z)).extend(1.0).to_array();
        [40, 145].into_iter().for_each(|x| assert_near(normals.at(x, 60), expected));
    }
}

#[test]
fn shadow_maps_have_their_own_format_and_order() {
    let (mesh, title) = (mesh_of(&markup("█")), solid("█"));
    let labels = [label(&mesh, at(20.0, -70.0, 40.0)), label(&title, at(80.0, -70.0, 40.0))];
    let mut world = World::with_target(
        SceneTarget::new(Rgba8Unorm, Depth16Unorm)
            .with_depth_order(DepthOrder::Reversed)
            .with_shadow_maps(Depth32Float, DepthOrder::Normal),
    );
    let cameras = [World::new().flat_view().camera];
    let view = world.flat_view().with_shadow_cameras(&cameras);
    let depths = world.depth(&view, &labels, Phase::ShadowCaster(0));
    assert_near(
        [5, 30, 90].map(|x| 100.0 * depths[60 * SIZE[0] as usize + x]),
        [100.0, 46.0, 45.0],
    );
}

#[test]
fn shadows_are_cut_to_the_glyphs_even_outside_the_cameras_view() {
    let (soft, plain, title) = (
        mesh_of(&markup("<shadow offset=0,20px>Og</shadow>")),
        mesh_of(&markup("Og")),
        solid("Og"),
    );
    let alpha = Canvas::new(SIZE).draw(&[Label::new(&plain).at(40.0, 70.0)]).alpha();
    let mut world = World::new();
    let (mut away, sun) = (world.deep_view(), world.flat_view().camera);
    away.camera.view = at(9000.0, 0.0, 0.0).to_cols_array_2d();
    let cameras = [away.camera, sun];
    let view = away.with_shadow_cameras(&cameras);
    for caster in [label(&soft, at(40.0, -70.0, 0.0)), label(&title, at(40.0, -70.0, 0.0))] {
        let depths = world.depth(&view, &[caster], Phase::ShadowCaster(1));
        assert!(depths.iter().zip(&alpha).all(|(&depth, &alpha)| if depth < 1.0 {
            alpha > 0.2
        } else {
            alpha < 0.8
        }));
        for (label, index) in [(caster, 0), (caster, 2), (caster.with_casts_shadow(false), 1)] {
            assert!(
                world
                    .depth(&view, &[label], Phase::ShadowCaster(index))
                    .iter()
                    .all(|&depth| depth == 1.0)
            );
        }
    }
}

#[test]
fn a_primed_frame_shades_only_what_has_the_prepass_depth() {
    let (mesh, title) = (mesh_of(&markup("█")), solid("█"));
    let mut world = World::new();
    let (view, labels) = (
        world.flat_view().with_plan(primed()),
        [label(&mesh, at(20.0, -70.0, 0.0)), label(&title, at(80.0, -70.0, 0.0))],
    );
    let with_depth = world.draw_phases(&view, &labels, Some(Phase::DepthOnly), &[Phase::Color]);
    assert_eq!([30, 90].map(|x| with_depth.at(x, 60)[3]), [1.0; 2]);
    // This canvas has a depth buffer of its own, cleared to 0, which every pixel would pass in reversed Z but for `Equal`.
    let mut world = World::with_target(
        SceneTarget::new(Rgba8Unorm, Depth32Float).with_depth_order(DepthOrder::Reversed),
    );
    world.depth(&world.flat_view().with_plan(primed()), &labels, Phase::DepthOnly);
    let canvas = Canvas {
        target: Target::new(Rgba8Unorm).with_depth_format(Depth32Float),
        ..Canvas::new(SIZE)
    };
    assert!(
        canvas
            .show(|pass| world.scene.render_phase(pass, Phase::Color))
            .alpha()
            .iter()
            .all(|&alpha| alpha == 0.0)
    );
}

#[test]
fn a_material_casts_its_own_shape_or_that_of_its_shadow_pass() {
    use crate::support::effects::{material, shader};
    let wgsl = shader("", "vec4(in.coverage * f32(in.block.x > FROM))");
    let mut world = World::new();
    let cameras = [world.flat_view().camera];
    let view = world.flat_view().with_shadow_cameras(&cameras);
    for (more, expected) in [
        ("", [false, true]),
        (", { shader: a.wgsl, phase: shadow-caster, embeddedMacros: { FROM: 0.1 } }", [true, true]),
    ] {
        let material = material(
            &format!("passes: [{{ shader: a.wgsl, embeddedMacros: {{ FROM: 0.5 }} }}{more}]"),
            &wgsl,
        );
        let mesh =
            mesh_of(&glyphfx::Text::new("██", &glyphfx::Style::default().with_effect(material)));
        let depths =
            world.depth(&view, &[label(&mesh, at(20.0, -70.0, 0.0))], Phase::ShadowCaster(0));
        assert_eq!([40, 80].map(|x| depths[60 * SIZE[0] as usize + x] < 1.0), expected);
    }
}
