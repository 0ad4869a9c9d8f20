//! Text in a 3D scene, by where it shows and what it hides.

use glam::{Mat4, Vec2, Vec3};
use glyphfx::scene::{
    CameraKind, DepthOrder, Facing, FrameNeeds, FramePlan, Light, Phase, RenderPath, SceneTarget,
    SceneView, WorldLabel,
};
use glyphfx::solid::{BuiltInShader, Surface};
use glyphfx::{Label, RenderError, Style, Target, Text, Transform};
use wgpu::TextureFormat::{Depth16Unorm, Depth24Plus, Depth32Float, Rgba8Unorm};

use crate::support::gpu::{Canvas, HOST};
use crate::support::world::{SIZE, World, at, label, primed, solid};
use crate::support::*;

const STACK: &str = "<shadow blur=0 color=blue><extrude steps=4 near=yellow far=teal><outline color=red>AV<color=lime>Wo</color></outline></extrude></shadow>";

fn targets() -> [SceneTarget; 4] {
    let reversed = |target: SceneTarget| target.with_depth_order(DepthOrder::Reversed);
    [
        SceneTarget::new(Rgba8Unorm, Depth24Plus),
        SceneTarget::new(Rgba8Unorm, Depth16Unorm),
        reversed(SceneTarget::new(Rgba8Unorm, Depth32Float)),
        SceneTarget::new(Target::new(Rgba8Unorm).with_samples(4), Depth32Float),
    ]
}

#[test]
fn the_plan_follows_the_rule() {
    use {CameraKind::*, Phase::*, RenderPath::*};
    for (depth_texture, normals_texture, depth_priming, path, camera, expected) in [
        (false, false, false, Forward, Base, (None, false)),
        (true, false, false, Forward, Base, (Some(DepthOnly), false)),
        (false, true, false, Forward, Base, (Some(DepthNormals), false)),
        (false, false, true, Forward, Base, (Some(DepthOnly), true)),
        (true, true, true, Forward, Base, (Some(DepthNormals), true)),
        (false, false, true, Forward, Overlay, (None, false)),
        (false, false, true, Forward, Reflection, (None, false)),
        (true, false, true, Forward, Reflection, (Some(DepthOnly), false)),
        (true, false, true, Deferred, Base, (None, false)),
        (true, true, true, Deferred, Base, (Some(DepthNormals), false)),
    ] {
        let needs = FrameNeeds { depth_texture, normals_texture, depth_priming, path, camera };
        let plan = FramePlan::new(needs);
        assert_eq!((plan.prepass(), plan.is_primed()), expected, "{needs:?}");
    }
}

/// Under a parallel projection, a tilted plane is an affine transform, which painter's order draws with no depth.
#[test]
fn layers_keep_their_order_on_a_tilted_plane() {
    let mesh = mesh_of(&markup(STACK));
    let tilt = at(30.0, -50.0, 0.0)
        * Mat4::from_rotation_x(-0.9)
        * Mat4::from_rotation_y(0.5)
        * Mat4::from_scale(Vec3::splat(1.7));
    let affine = Transform {
        x_axis: [tilt.x_axis.x, -tilt.x_axis.y],
        y_axis: [-tilt.y_axis.x, tilt.y_axis.y],
        translation: [30.0, 50.0],
    };
    let expected = Canvas::new(SIZE).draw(&[Label::new(&mesh).with_transform(affine)]);
    for target in targets() {
        let mut world = World::with_target(target);
        let difference =
            world.draw(&world.flat_view(), &[label(&mesh, tilt)]).largest_difference(&expected);
        assert!(difference < 0.1, "{target:?}: {difference}");
    }
}

#[test]
fn far_layers_do_not_fight() {
    let mesh = mesh_of(&markup(STACK));
    let place = |distance: f32| {
        Mat4::from_scale(Vec3::splat(distance))
            * at(-60.0, -10.0, -160.0)
            * Mat4::from_rotation_y(0.7)
    };
    for target in targets() {
        let mut world = World::with_target(target);
        let [near, far] = [1.0, 100.0]
            .map(|distance| world.draw(&world.deep_view(), &[label(&mesh, place(distance))]));
        assert!(
            near.largest_difference(&far) < 0.03,
            "{target:?}: {}",
            near.largest_difference(&far)
        );
    }
}

#[test]
fn translucent_blurred_and_fading_labels_look_as_they_do_flat() {
    let mut world = World::new();
    for (source, opacity) in [
        ("<shadow color=red><outline color=#00f8><color=#fff8>AVW</color></outline></shadow>", 1.0),
        (STACK, 0.5),
        ("<glow>o</glow>", 1.0),
    ] {
        let mesh = mesh_of(&markup(source));
        let expected =
            Canvas::new(SIZE).draw(&[Label::new(&mesh).at(40.0, 70.0).with_opacity(opacity)]);
        let actual = world
            .draw(&world.flat_view(), &[label(&mesh, at(40.0, -70.0, 0.0)).with_opacity(opacity)]);
        for channel in [0, 3] {
            let (mean, worst) =
                reference::errors(&actual.channel(channel), &expected.channel(channel));
            assert!(mean < 0.03 && worst < 0.3, "{source}: mean {mean}, worst {worst}");
        }
    }
}

#[test]
fn edges_are_antialiased_at_a_grazing_angle() {
    let face = font_bytes(DEJAVU_BOLD);
    let outlines =
        reference::outlines(&rustybuzz::Face::from_slice(&face, 0).unwrap(), "Rog8", 100.0);
    let mesh = mesh_of(&Text::new("Rog8", &Style::new(font(DEJAVU_BOLD)).with_size(100.0)));
    let mut world = World::new();
    let view = world.deep_view();
    for place in [
        at(-130.0, -40.0, -230.0) * Mat4::from_rotation_x(-1.5),
        at(-70.0, -25.0, -140.0) * Mat4::from_rotation_y(1.25),
    ] {
        let to_clip = Mat4::from_cols_array_2d(&view.camera.projection) * place;
        let project = |x: f32, y: f32| {
            (to_clip.project_point3(Vec3::new(x, -y, 0.0)).truncate() * Vec2::new(0.5, -0.5) + 0.5)
                * Vec2::from(SIZE.map(|side| side as f32))
        };
        let projected: Vec<_> = outlines
            .iter()
            .map(|outline| reference::warped(outline, |x, y| project(x, y).into()))
            .collect();
        let expected = reference::coverage(&projected, Transform::IDENTITY, SIZE);
        let (mean, worst) =
            reference::errors(&world.draw(&view, &[label(&mesh, place)]).alpha(), &expected);
        // A pixel counts as a box in glyph space, which is wider than one that perspective has sheared.
        assert!(mean < 0.04 && worst < 0.3, "mean {mean}, worst {worst}");
    }
}

#[test]
fn a_label_that_passes_behind_the_camera_shows_its_visible_part() {
    let mesh = mesh_of(&markup(&format!("<color=#fff8>{}</color>", "█".repeat(40))));
    let mut world = World::new();
    let wall = at(-30.0, -12.0, 300.0) * Mat4::from_rotation_y(90f32.to_radians());
    let picture = world.draw(&world.deep_view(), &[label(&mesh, wall)]);
    assert_near([0, 60, 110, 130].map(|x| picture.at(x, 64)[3]), [0.533, 0.533, 0.533, 0.0]);
}

#[test]
fn priming_changes_no_pixel_and_text_never_vanishes() {
    let (stack, soft, title) = (
        mesh_of(&markup(STACK)),
        mesh_of(&markup("<shadow><outline>plate</outline></shadow>")),
        solid("<color=gold>Rig</color>"),
    );
    let labels = [
        label(&stack, at(-90.0, -10.0, -170.0) * Mat4::from_rotation_y(0.6)).with_lighting(true),
        label(&soft, at(-60.0, 0.0, -215.0)),
        label(&title, at(-30.0, -20.0, -230.0) * Mat4::from_rotation_y(-0.8)),
        label(&title, at(10.0, 0.0, -150.0)).with_opacity(0.5),
    ];
    let lights = [
        Light::Directional { direction: [0.0, -1.0, -1.0], color: [0.6; 3] },
        Light::Point { position: [0.0; 3], range: 900.0, color: [9000.0; 3] },
    ];
    let with_normals = FramePlan::new(FrameNeeds {
        depth_priming: true,
        normals_texture: true,
        ..Default::default()
    });
    for target in [targets()[2], targets()[3]] {
        let mut world = World::with_target(target);
        let view = world.deep_view().with_lights([0.2; 3], &lights);
        let expected = world.draw(&view, &labels);
        assert!(expected.alpha().iter().filter(|&&alpha| alpha > 0.1 && alpha < 0.9).count() > 500);
        assert!(world.draw(&view.with_plan(primed()), &labels) == expected);
        assert!(world.draw(&view.with_plan(with_normals), &labels) == expected);
        let forgetful = world.draw_phases(
            &view.with_plan(primed()),
            &labels,
            None,
            &[Phase::Color, Phase::ForwardAdd, Phase::Transparent],
        );
        assert!(forgetful == expected);
    }
}

#[test]
fn empty_quad_area_hides_nothing_and_ink_does() {
    let (front, back) = (
        mesh_of(&markup("<color=red><outline color=red>O</outline></color>")),
        solid("<color=lime>███</color>"),
    );
    let mut world = World::new();
    let [front, back] = [
        label(&front, at(60.0, -70.0, 50.0)),
        label(&back, at(30.0, -70.0, 0.0)).with_lighting(false),
    ];
    let [above, below, both] = [&[front][..], &[back], &[front, back]]
        .map(|labels| world.draw(&world.flat_view(), labels));
    for ((above, below), both) in above.pixels.iter().zip(&below.pixels).zip(both.pixels) {
        assert_near(
            both,
            [0, 1, 2, 3].map(|channel| above[channel] + below[channel] * (1.0 - above[3])),
        );
    }
    // Between the solid's back and its front.
    let sunk = WorldLabel::new(front.body, at(60.0, -70.0, 5.0).to_cols_array_2d());
    assert!(world.draw(&world.flat_view(), &[sunk, back]) == below);
}

#[test]
fn billboards_face_the_camera() {
    let mesh = mesh_of(&markup("<outline>Fg</outline>"));
    let mut world = World::new();
    let expected = world.draw(&world.deep_view(), &[label(&mesh, at(0.0, 0.0, -200.0))]);
    let mut seen_from = |turn: Mat4, distance: f32, facing| {
        let mut view = world.deep_view();
        view.camera.view = (at(0.0, 0.0, -distance) * turn).to_cols_array_2d();
        world.draw(&view, &[label(&mesh, Mat4::from_rotation_y(2.0)).with_facing(facing)])
    };
    let (around, above) = (Mat4::from_rotation_y(1.0), Mat4::from_rotation_x(0.8));
    assert!(seen_from(above * around, 200.0, Facing::Camera).largest_difference(&expected) < 0.02);
    assert!(seen_from(above * around, 900.0, Facing::Screen).largest_difference(&expected) < 0.02);
    assert!(seen_from(around, 200.0, Facing::Upright).largest_difference(&expected) < 0.02);
    let tilted = seen_from(above * around, 200.0, Facing::Upright);
    assert!(
        tilted.largest_difference(
            &world.draw(&world.deep_view(), &[label(&mesh, at(0.0, 0.0, -200.0) * above)])
        ) < 0.02
    );
}

#[test]
fn a_fading_solid_shows_only_its_nearest_surface() {
    let title = solid("HHH");
    let mut world = World::new();
    let turned = label(&title, at(60.0, -70.0, 0.0) * Mat4::from_rotation_y(1.1));
    let [whole, faded] =
        [1.0, 0.4].map(|opacity| world.draw(&world.flat_view(), &[turned.with_opacity(opacity)]));
    whole
        .pixels
        .iter()
        .zip(faded.pixels)
        .for_each(|(whole, faded)| assert_near(faded, whole.map(|channel| 0.4 * channel)));
}

#[test]
fn bad_input_is_named_and_the_next_frame_works() {
    let mesh = mesh_of(&markup("a"));
    let mut world = World::new();
    let (view, good) = (world.deep_view(), label(&mesh, at(0.0, 0.0, -200.0)));
    let expected = world.draw(&view, &[good]);
    let mut fault = |view: SceneView, label| {
        let mut encoder = HOST.encoder();
        let error = world
            .renderer
            .prepare_scene(&mut world.scene, &mut encoder, &view, [good, label])
            .unwrap_err();
        HOST.queue.submit([encoder.finish()]);
        error
    };
    assert_eq!(fault(view, label(&mesh, Mat4::NAN)), RenderError::InvalidLabel(1));
    let lit = Surface::DEFAULT.with_shader(BuiltInShader::MatDiffuse);
    assert_eq!(
        fault(view, good.with_surface(&lit)).to_string(),
        "label 1: the shader MatDiffuse needs what the text and its surface lack: normal"
    );
    let dark = [Light::Directional { direction: [0.0; 3], color: [1.0; 3] }; 17];
    assert_eq!(fault(view.with_lights([0.0; 3], &dark[..1]), good), RenderError::InvalidLight(0));
    assert_eq!(fault(view.with_lights([0.0; 3], &dark), good), RenderError::TooManyLightsOrCameras);
    assert!(
        fault(World::with_target(targets()[2]).deep_view(), good)
            .to_string()
            .contains("depth order")
    );
    let mut blind = view;
    blind.camera.view = [[0.0; 4]; 4];
    assert!(fault(blind, good).to_string().contains("no inverse"));
    assert!(
        world.draw(
            &view,
            &[
                good,
                label(&mesh, Mat4::ZERO),
                label(&solid("a"), at(0.0, 0.0, -99.0) * Mat4::from_scale(Vec3::ZERO))
            ]
        ) == expected
    );

    let mut world = World::with_target(SceneTarget::new(Rgba8Unorm, Rgba8Unorm));
    let outcome =
        world.renderer.prepare_scene(&mut world.scene, &mut HOST.encoder(), &view, [good]);
    assert!(matches!(outcome, Err(RenderError::UnsupportedTarget(_))));
}

#[test]
fn of_two_labels_in_one_plane_the_later_is_in_front() {
    let sources = [
        "<outline width=8px color=red><color=yellow>First</color></outline>",
        "<outline width=8px color=blue>Second</outline>",
    ];
    let ([first, second], tilt) = (
        sources.map(|source| mesh_of(&markup(source))),
        at(20.0, -60.0, 0.0) * Mat4::from_rotation_y(0.6),
    );
    let squeezed = |mesh, x: f32, y| {
        Label::new(mesh)
            .with_transform(Transform::stretch_axes(0.6f32.cos(), 1.0))
            .at(20.0 + x * 0.6f32.cos(), y)
    };
    let expected =
        Canvas::new(SIZE).draw(&[squeezed(&first, 30.0, 60.0), squeezed(&second, 0.0, 72.0)]);
    let mut world = World::new();
    let labels =
        [label(&first, tilt * at(30.0, 0.0, 0.0)), label(&second, tilt * at(0.0, -12.0, 0.0))];
    let actual = world.draw(&world.flat_view(), &labels);
    assert!(actual.largest_difference(&expected) < 0.1, "{}", actual.largest_difference(&expected));
    assert!(world.draw(&world.flat_view().with_plan(primed()), &labels) == actual);
}

#[test]
fn small_text_stays_in_front_of_the_translucent_plate_that_it_hangs_on() {
    let (plate, note) = (
        mesh_of(&markup("<color=#000e>██████</color>")),
        mesh_of(&markup("<size=10px>note</size>")),
    );
    let mut world = World::new();
    for turn in [-0.6, 0.6] {
        let wall = at(-60.0, -10.0, -200.0) * Mat4::from_rotation_y(turn);
        let labels = [label(&note, wall * at(80.0, 5.0, 1.0)), label(&plate, wall)];
        let [alone, both] =
            [&labels[..1], &labels].map(|labels| world.draw(&world.deep_view(), labels).channel(0));
        assert!(
            alone.iter().sum::<f32>() > 10.0
                && alone.iter().zip(both).all(|(alone, both)| (alone - both).abs() < 0.01)
        );
    }
}

#[test]
fn a_label_on_top_shows_through_a_wall() {
    let (wall, plate) = (solid("██"), mesh_of(&markup("<color=red>█</color>")));
    let mut world = World::new();
    let labels = [
        label(&plate, at(20.0, -70.0, -50.0)).with_on_top(true),
        label(&wall, at(20.0, -70.0, 0.0)),
    ];
    assert_eq!(
        world.draw(&world.flat_view().with_plan(primed()), &labels).at(35, 60),
        [1.0, 0.0, 0.0, 1.0]
    );
}
