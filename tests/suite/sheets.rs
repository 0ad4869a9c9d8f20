//! Translucent, hollow, blurred and fading layers, against the reference's geometry.

use glyphfx::Length::{Em, Px};
use glyphfx::*;
use wgpu::TextureFormat as Format;

use crate::support::gpu::{self, Canvas, HOST};
use crate::support::reference::{coverage, errors, moved};
use crate::support::scene::*;
use crate::support::*;

const JOINED: &str = "مستقبل";
const CLEAR: Color = Color::TRANSPARENT;
const HALF_RED: Color = Color::rgba(255, 0, 0, 128);

fn covered(scene: &Scene, paths: &[tiny_skia::Path]) -> Vec<f32> {
    coverage(paths, scene.view, scene.canvas)
}

/// A plain convolution along each axis.
fn blurred(values: &[f32], width: usize, deviations: [f32; 2]) -> Vec<f32> {
    [1, width].into_iter().zip(deviations).fold(values.to_vec(), |values, (stride, deviation)| {
        let reach = (4.0 * deviation).ceil() as isize;
        let weights: Vec<_> = (-reach..=reach)
            .map(|step| (step, (-0.5 * (step as f32 / deviation).powi(2)).exp()))
            .collect();
        let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
        let at = |index: usize, step: isize| {
            let other = index
                .checked_add_signed(step * stride as isize)
                .filter(|other| stride > 1 || other / width == index / width)?;
            values.get(other)
        };
        (0..values.len())
            .map(|index| {
                weights
                    .iter()
                    .filter_map(|&(step, weight)| Some(at(index, step)? * weight))
                    .sum::<f32>()
                    / total
            })
            .collect()
    })
}

fn draw_markup(
    canvas: &Canvas,
    source: &str,
    place: impl Fn(Label<&Mesh>) -> Label<&Mesh>,
) -> gpu::Image {
    canvas.draw(&[place(Label::new(&mesh_of(&markup(source))))])
}

#[test]
fn a_translucent_layer_is_even_where_glyphs_overlap() {
    let scene = Scene::new(NOTO_ARABIC, JOINED, 80.0, zoomed(1.0, -10.0), 0.3);
    let doubled = |image: gpu::Image| {
        image.alpha().iter().map(|alpha| alpha * 255.0 / 128.0).collect::<Vec<_>>()
    };
    scene.assert_covers(
        &doubled(scene.draw(|style| style.with_color(HALF_RED))),
        &scene.outlines,
        0.03,
        0.5,
    );

    let shadow = Shadow::DEFAULT
        .with_offset(Px(3.0), Px(4.0))
        .with_blur(Px(0.0))
        .with_spread(Px(9.0))
        .with_paint(HALF_RED);
    let alpha = doubled(scene.draw(|style| style.with_color(CLEAR).with_effect(shadow)));
    scene.assert_covers(&alpha, &moved(&scene.grown(9.0), [3.0, 4.0]), 0.04, 0.5);

    for steps in [None, Some(40)] {
        let mut walls = Extrude::DEFAULT.with_colors(HALF_RED, Color::rgba(0, 0, 255, 128));
        walls.steps = steps;
        let alpha = doubled(scene.draw(|style| style.with_color(CLEAR).with_effect(walls)));
        assert!(
            alpha.iter().all(|&alpha| alpha < 1.02)
                && alpha.iter().filter(|&&alpha| alpha > 0.98).count() > 3000
        );
    }
}

#[test]
fn a_sheet_is_even_across_spans_of_other_colours_and_across_lines() {
    let source = "<spacing line=0.6em><outline width=12px color=#ff000080>H</outline><outline width=12px color=#0000ff80>H\nH</outline></spacing>";
    let image = draw_markup(&Canvas::new([110, 100]), source, |label| label.at(20.0, 50.0));
    assert!(image.pixels.iter().all(|pixel| pixel[1] > 0.0 || pixel[3] < 0.51));
    assert_near(image.at(16, 25), [0.5, 0.0, 0.0, 0.5]);
    // Here the two outlines overlap, and the later one has the place to itself.
    assert_near(image.at(50, 30), [0.0, 0.0, 0.5, 0.5]);
}

#[test]
fn glyphs_that_just_touch_leave_no_seam_in_a_translucent_face() {
    let image =
        draw_markup(&Canvas::new([100, 50]), "<color=#ffffff80>███</color>", |label| {
            label.at(0.3, 40.0)
        });
    (3..88).for_each(|x| assert_near(image.at(x, 25), [0.5; 4]));
}

#[test]
fn an_outline_stops_at_a_translucent_face_without_a_seam() {
    let scene = Scene::new(NOTO_ARABIC, JOINED, 100.0, Transform::IDENTITY, 0.1);
    let (face, grown) = (covered(&scene, &scene.outlines), covered(&scene, &scene.grown(5.0)));
    for opacity in [0, 128] {
        let image = scene.draw(|style| {
            style
                .with_color(Color::rgba(255, 255, 255, opacity))
                .with_effect(Outline::new(Px(5.0), RED))
        });
        let expected = face
            .iter()
            .zip(&grown)
            .map(|(face, grown)| grown - face * (1.0 - f32::from(opacity) / 255.0));
        let (mean, worst) = errors(&image.alpha(), &expected.collect::<Vec<_>>());
        assert!(mean < 0.03 && worst < 0.5, "{mean}, {worst}");
    }
}

#[test]
fn inside_and_centred_outlines_follow_the_merged_edge() {
    let scene = Scene::new(DEJAVU_BOLD, "A g", 160.0, Transform::IDENTITY, 0.1);
    let (face, stroke) = (
        covered(&scene, &scene.outlines),
        covered(&scene, &reference::strokes(&scene.outlines, 5.0)),
    );
    let draw = |align, width| {
        scene
            .draw(|style| {
                style.with_color(BLUE).with_effect(Outline::new(Px(width), RED).with_align(align))
            })
            .channel(0)
    };
    let inside: Vec<_> = face.iter().zip(&stroke).map(|(face, stroke)| face * stroke).collect();
    for (mean, worst) in [
        errors(&draw(OutlineAlign::Center, 10.0), &stroke),
        errors(&draw(OutlineAlign::Inside, 5.0), &inside),
    ] {
        // Shrinking works on merged pixels, which place a sharp notch only to within one.
        assert!(mean < 0.05 && worst < 0.8, "{mean}, {worst}");
    }

    // No line crosses from one block to the next.
    let source = "<outline width=3px align=inside color=red>█<color=white>█</color>█</outline>";
    let image = draw_markup(&Canvas::new([100, 60]), source, |label| label.at(2.3, 45.0));
    (7..89).for_each(|x| assert_near(image.at(x, 30), [1.0; 4]));
    assert_near(image.at(3, 30), [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn shadows_and_glows_are_gaussian_at_any_radius() {
    for (path, size, blur_em, view, stretch) in [
        (CANTARELL_THIN, 40.0, 0.02, Transform::IDENTITY, [1.0, 1.0]),
        (CANTARELL_THIN, 40.0, 0.028, Transform::IDENTITY, [1.0, 1.0]),
        (DEJAVU_BOLD, 12.0, 0.1, Transform::IDENTITY, [1.0, 1.0]),
        (NOTO_SANS, 16.0, 0.1, Transform::IDENTITY, [1.0, 1.0]),
        (DEJAVU_BOLD, 18.0, 0.099, Transform::IDENTITY, [1.0, 1.0]),
        (CANTARELL_THIN, 40.0, 0.15, Transform::IDENTITY, [1.0, 1.0]),
        (DEJAVU_BOLD, 30.0, 0.3, zoomed(2.0, 30.0), [2.0, 2.0]),
        (DEJAVU_BOLD, 30.0, 0.3, SQUEEZED, [2.0, 0.5]),
        (DEJAVU_BOLD, 60.0, 1.2, Transform::IDENTITY, [1.0, 1.0]),
        (DEJAVU_BOLD, 10.0, 5.0, Transform::IDENTITY, [1.0, 1.0]),
    ] {
        let scene = Scene::new(path, "Hog", size, view, 1.6 * blur_em);
        let expected = blurred(
            &covered(&scene, &scene.outlines),
            scene.canvas[0] as usize,
            stretch.map(|by| by * size * blur_em / 2.0),
        );
        let shadow =
            Shadow::DEFAULT.with_offset(Px(0.0), Px(0.0)).with_blur(Em(blur_em)).with_paint(RED);
        let image = scene.draw(|style| style.with_color(CLEAR).with_effect(shadow));
        let worst = errors(&image.alpha(), &expected).1;
        // A blur below a pixel no longer hides the error in a hairline's own coverage.
        let limit = if size * blur_em < 1.0 { 0.035 } else { 0.025 };
        assert!(worst < limit, "{blur_em} em at {size} px: {worst}");

        let glow = scene.draw(|style| {
            style.with_color(CLEAR).with_effect(Glow::new(Em(blur_em), RED).with_strength(2.0))
        });
        assert!(
            glow.alpha()
                .iter()
                .zip(image.alpha())
                .all(|(glow, shadow)| (glow - (2.0 * shadow).min(1.0)).abs() < 0.01)
        );
    }
}

#[test]
fn an_inner_shadow_is_the_face_less_its_moved_and_blurred_self() {
    let scene = Scene::new(NOTO_ARABIC, JOINED, 120.0, Transform::IDENTITY, 0.2);
    let lit = blurred(
        &covered(&scene, &moved(&scene.outlines, [2.0, 3.0])),
        scene.canvas[0] as usize,
        [2.5; 2],
    );
    let expected: Vec<_> = covered(&scene, &scene.outlines)
        .iter()
        .zip(lit)
        .map(|(face, lit)| face * (1.0 - lit))
        .collect();
    let shade =
        InnerShadow::DEFAULT.with_offset(Px(2.0), Px(3.0)).with_blur(Px(5.0)).with_paint(RED);
    let (mean, worst) = errors(
        &scene.draw(|style| style.with_color(BLUE).with_effect(shade)).channel(0),
        &expected,
    );
    // Where two glyphs overlap along one edge, their shares of an edge pixel add up.
    assert!(mean < 0.005 && worst < 0.5, "{mean}, {worst}");
}

#[test]
fn a_fading_label_is_the_opaque_one_composited_once() {
    for source in [
        "Plain",
        "<shadow><extrude><outline color=red>-128</outline></extrude></shadow>",
        "<preset=neon>On</preset>",
    ] {
        for (format, samples) in [(Format::Rgba8Unorm, 1), (Format::Rgba16Float, 4)] {
            let canvas = Canvas {
                target: Target::new(format).with_samples(samples),
                ..Canvas::new([120, 70])
            };
            let draw = |opacity| {
                draw_markup(&canvas, source, |label| {
                    label.with_transform(zoomed(1.3, 10.0)).at(-8.4, 40.2).with_opacity(opacity)
                })
            };
            let (opaque, faded) = (draw(1.0), draw(0.4));
            let errors = opaque
                .pixels
                .as_flattened()
                .iter()
                .zip(faded.pixels.as_flattened())
                .map(|(opaque, faded)| (0.4 * opaque.min(1.0) - faded).abs());
            assert!(errors.fold(0.0, f32::max) < 0.03, "{source} on {format:?}");
            assert!(draw(0.0).pixels.iter().all(|pixel| *pixel == [0.0; 4]) && draw(7.0) == opaque);
        }
    }
}

#[test]
fn an_additive_layer_adds_its_light_once() {
    let canvas = Canvas {
        background: wgpu::Color { r: 0.2, g: 0.0, b: 0.0, a: 1.0 },
        ..Canvas::new([90, 60])
    };
    let image = draw_markup(
        &canvas,
        "<outline width=12px color=#660 blend=add><color=#00f blend=add>HH</color></outline>",
        |label| label.at(15.0, 45.0),
    );
    assert_near(image.at(45, 25), [0.6, 0.4, 0.0, 1.0]);
    assert_near(image.at(21, 25), [0.2, 0.0, 1.0, 1.0]);
}

#[test]
fn a_layer_larger_than_a_texture_is_tiled_without_seams() {
    let source = format!(
        "<shadow blur=9px offset=0,8px color=#00f><outline color=#f008 align=center>{}</outline></shadow>",
        "█".repeat(150)
    );
    let mesh = mesh_of(&markup(&source));
    let mut headless = Headless::new().unwrap();
    let mut draw = |width, left: usize| {
        let label = Label::new(&mesh).at(-20.0 - left as f32, 50.0).with_opacity(0.9);
        headless.render([width, 90], CLEAR, [label]).unwrap().pixels
    };
    let tiled = draw(4400, 0);
    assert!(tiled[68 * 4400].a > 40);
    for left in (0..4400).step_by(880) {
        for (part, whole) in draw(880, left).chunks(880).zip(tiled.chunks(4400)) {
            let is_near = |(a, b): (&Color, &Color)| {
                a.a.abs_diff(b.a) <= 3 && (a.a < 60 || a.r.abs_diff(b.r) <= 8)
            };
            assert_eq!(part.iter().zip(&whole[left..]).position(|pair| !is_near(pair)), None);
        }
    }
}

#[test]
fn what_the_target_s_edge_cuts_off_still_casts_its_blur_and_spoils_no_neighbour() {
    let meshes = [
        "<glow blur=30px color=red><color=#fff8>Wide text</color></glow>",
        "<outline color=#00f8>Other</outline>",
    ]
    .map(|source| mesh_of(&markup(source)));
    let draw = |size, [x, y]: [f32; 2]| {
        Canvas::new(size).draw(&[
            Label::new(&meshes[0]).at(x - 60.0, y + 10.0).with_opacity(0.8),
            Label::new(&meshes[1]).at(x + 30.0, y + 60.0),
        ])
    };
    let (whole, part) = (draw([400, 260], [128.0, 96.0]), draw([64, 48], [0.0; 2]));
    for (x, y) in (0..64).flat_map(|x| (0..48).map(move |y| (x, y))) {
        assert_near(part.at(x, y), whole.at(x + 128, y + 96));
    }
}

#[test]
fn opaque_stacks_stay_one_draw_and_too_much_scratch_is_refused() {
    let mut renderer = Canvas::new([1; 2]).renderer();
    let mut prepare = |labels: Vec<Label<&Mesh>>| {
        let mut encoder = HOST.device.create_command_encoder(&Default::default());
        let result = renderer.prepare(&mut encoder, [2000; 2], labels);
        HOST.queue.submit([encoder.finish()]);
        result.map(|()| renderer.statistics())
    };
    let opaque = mesh_of(&markup("<preset=comic><extrude><u>Opaque</u></extrude></preset>"));
    let soft = mesh_of(&markup("<preset=subtitle>Soft</preset>"));
    let many =
        |mesh| (0..40).map(|row| Label::new(mesh).at(20.0, 45.0 * row as f32 + 45.0)).collect();
    let statistics = prepare(many(&opaque)).unwrap();
    assert_eq!((statistics.draws, statistics.quads), (1, 40 * opaque.quads().len()));
    assert!(statistics.scratch_bytes < 100);

    let huge = Label::new(&soft).with_transform(Transform::scale(60.0)).at(-100.0, 1900.0);
    assert_eq!(prepare(vec![huge.with_opacity(0.5); 9]), Err(RenderError::ScratchFull));
    let statistics = prepare(many(&soft)).unwrap();
    assert!(statistics.draws <= 8 && (1000..40 << 20).contains(&statistics.scratch_bytes));
    assert!((0..130).map(|_| prepare(many(&opaque)).unwrap().scratch_bytes).min().unwrap() < 100);
}

#[test]
fn faint_ink_takes_nothing_from_its_neighbours_in_a_layer() {
    for (alone, with_faint) in [
        ("<color=#00f>O</color>", "<color=#00f>O</color><color=#f001>O</color>"),
        (
            "<outline color=#00f8><color=#00f>O</color></outline>",
            "<outline color=#00f8><color=#00f>O</color></outline><outline color=#0000><color=#0000>O</color></outline>",
        ),
    ] {
        let [alone, with_faint] = [alone, with_faint].map(|source| {
            let source = format!("<spacing letter=-0.3em>{source}</spacing>");
            draw_markup(&Canvas::new([90, 60]), &source, |label| label.at(20.0, 48.0))
        });
        let solid =
            alone.pixels.iter().zip(&with_faint.pixels).filter(|(alone, _)| alone[3] > 0.99);
        assert!(solid.clone().count() > 100);
        assert!(solid.clone().all(|(_, both)| both[3] > 0.99 && both[2] > 0.9));
    }
}

#[test]
fn one_shadow_is_even_where_the_size_of_the_text_changes() {
    let draw = |source: &str| {
        let source =
            format!("<color=transparent><shadow offset=0,0 spread=0.3em>{source}</shadow></color>");
        draw_markup(&Canvas::new([200, 170]), &source, |label| label.at(25.0, 85.0)).alpha()
    };
    let joined = draw("H<size=1.5em>H</size>H\nHH");
    assert!(joined.iter().all(|&alpha| alpha < 0.51));
    // The large letter's far edge keeps its own blur.
    let large = draw("<box width=0.752em><size=1.5em>H</size>");
    let above_the_others = 200 * 25;
    let worst = errors(&joined[..above_the_others], &large[..above_the_others]).1;
    assert!(worst < 0.02, "{worst}");

    let stacked = mesh_of(&markup("<shadow blur=2px><shadow blur=9px>H</shadow></shadow>"));
    assert!(stacked.layers().iter().all(|layer| !layer.continues));
}

#[test]
fn a_wide_and_strong_glow_has_no_rings() {
    let image =
        draw_markup(&Canvas::new([300, 1]), "<glow blur=120px strength=8>Hi</glow>", |label| {
            label.at(-60.0, 20.0)
        });
    let steps = image.alpha().windows(2).map(|pair| (pair[0] - pair[1]).abs()).fold(0.0, f32::max);
    assert!(image.at(0, 0)[3] > 0.05 && steps < 2.5 / 255.0, "{steps}");
}

#[test]
fn added_light_survives_in_a_picture_with_straight_alpha() {
    let mesh = mesh_of(&markup("<color=#800000 blend=add>█</color>"));
    let picture = Headless::new()
        .unwrap()
        .render([1, 1], CLEAR, [Label::new(&mesh).at(-10.0, 10.0)])
        .unwrap();
    assert_eq!(picture.pixels, [Color::rgba(255, 0, 0, 128)]);
}
