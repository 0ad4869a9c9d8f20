//! Drawn pixels against independent geometry.

use glyphfx::Length::{Em, Px};
use glyphfx::*;

use crate::support::gpu::Canvas;
use crate::support::reference::{coverage, errors, moved};
use crate::support::scene::*;
use crate::support::*;

#[test]
fn faces_match_their_outlines_at_any_size_zoom_and_turn() {
    for (path, string, size, view) in [
        (NOTO_SANS, "Wag&k", 12.0, Transform::IDENTITY),
        (NOTO_SANS, "Wag&k", 30.0, zoomed(1.0, 40.0)),
        (NOTO_SANS, "Wag&k", 34.0, MIRRORED),
        (NOTO_SANS, "Wag&k", 24.0, SQUEEZED),
        (NOTO_SANS, "g&", 400.0, Transform::IDENTITY),
        (NOTO_SANS, "R", 12.0, zoomed(50.0, 17.0)),
        (NOTO_SANS, "minified", 100.0, zoomed(0.08, 0.0)),
        (CANTARELL_THIN, "Hairline", 14.0, Transform::IDENTITY),
        (CANTARELL_THIN, "Hairline", 64.0, Transform::IDENTITY),
        (NOTO_CJK, "鬱龍", 16.0, Transform::IDENTITY),
        (NOTO_CJK, "鬱龍", 90.0, Transform::IDENTITY),
    ] {
        let scene = Scene::new(path, string, size, view, 0.0);
        scene.assert_covers(&scene.draw(|style| style).alpha(), &scene.outlines, 0.03, 0.2);
    }
}

#[test]
fn overlapping_contours_leave_no_inner_edge() {
    let scene = Scene::new(INTER_VARIABLE, "E # + $ ø", 100.0, Transform::IDENTITY, 0.0);
    scene.assert_covers(&scene.draw(|style| style).alpha(), &scene.outlines, 0.03, 0.15);
    // A slightly shrunken shape would have gaps along any edge that is left inside.
    let shrunk = Shadow::DEFAULT
        .with_offset(Px(0.0), Px(0.0))
        .with_blur(Px(0.0))
        .with_spread(Px(-0.05))
        .with_paint(RED);
    let image = scene.draw(|style| style.with_color(Color::TRANSPARENT).with_effect(shrunk));
    scene.assert_covers(&image.alpha(), &scene.outlines, 0.08, 0.45);
}

#[test]
fn outlines_match_round_strokes() {
    for (path, string, size, width_em, view) in [
        (NOTO_SANS, "W a g", 14.0, 0.1, Transform::IDENTITY),
        (NOTO_SANS, "W a g", 128.0, 0.1, Transform::IDENTITY),
        (NOTO_SANS, "W a g", 40.0, 0.1, SQUEEZED),
        (NOTO_SANS, "R", 24.0, 0.08, zoomed(20.0, 17.0)),
        (CANTARELL_THIN, "Hairline", 48.0, 0.02, Transform::IDENTITY),
        (INTER_VARIABLE, "# $", 128.0, 0.04, Transform::IDENTITY),
    ] {
        let scene = Scene::new(path, string, size, view, width_em);
        let image = scene.draw(|style| style.with_effect(Outline::new(Em(width_em), Color::WHITE)));
        scene.assert_covers(&image.alpha(), &scene.grown(width_em * size), 0.04, 0.5);
    }
}

#[test]
fn an_outline_of_one_em_is_the_exact_distance_from_the_glyph() {
    for size in [16.0, 400.0] {
        // The reference is the distance to a rectangle, which is what this "l" is.
        let scene = Scene::new(DEJAVU_BOLD, "l", size, Transform::IDENTITY, 1.0);
        let stem = scene.outlines[0].bounds();
        let image = scene.draw(|style| style.with_effect(Outline::new(Em(1.0), Color::WHITE)));
        let expected = (0..image.pixels.len()).map(|index| {
            let [x, y] = [index % image.width, index / image.width].map(|at| at as f32 + 0.5);
            let (x, y) = (x - scene.view.translation[0], y - scene.view.translation[1]);
            let distance = (x - x.clamp(stem.left(), stem.right()))
                .hypot(y - y.clamp(stem.top(), stem.bottom()));
            (0.5 + size - distance).clamp(0.0, 1.0)
        });
        let (mean, worst) = errors(&image.alpha(), &expected.collect::<Vec<_>>());
        assert!(mean < 0.03 && worst < 0.1, "{size} px: mean {mean}, worst {worst}");
    }
}

#[test]
fn a_hard_shadow_is_the_outlined_shape_moved() {
    let scene = Scene::new(NOTO_SANS, "a k", 60.0, Transform::IDENTITY, 0.5);
    let shadow =
        Shadow::DEFAULT.with_offset(Px(-7.5), Px(12.25)).with_blur(Px(0.0)).with_paint(RED);
    let clear = Color::TRANSPARENT;
    let image = scene.draw(|style| {
        style.with_color(clear).with_effect(Outline::new(Px(3.0), clear)).with_effect(shadow)
    });
    scene.assert_covers(&image.alpha(), &moved(&scene.grown(3.0), [-7.5, 12.25]), 0.04, 0.5);
}

#[test]
fn mitred_outlines_match_mitred_strokes() {
    for (path, string, size, limit) in [
        (DEJAVU_BOLD, "A W", 90.0, 4.0),
        (DEJAVU_BOLD, "A W", 90.0, 1.5),
        (NOTO_SANS, "g k", 20.0, 4.0),
        (INTER_VARIABLE, "#", 200.0, 10.0),
    ] {
        let scene = Scene::new(path, string, size, Transform::IDENTITY, 0.4);
        let stroke =
            tiny_skia::Stroke { width: 0.08 * size, miter_limit: limit, ..Default::default() };
        let strokes = scene.outlines.iter().map(|outline| outline.stroke(&stroke, 100.0).unwrap());
        let image = scene.draw(|style| {
            style.with_effect(Outline::new(Em(0.04), Color::WHITE).with_join(Join::Mitre(limit)))
        });
        scene.assert_covers(
            &image.alpha(),
            &strokes.chain(scene.outlines.clone()).collect::<Vec<_>>(),
            0.03,
            0.3,
        );
    }
}

#[test]
fn a_pixel_font_has_only_whole_pixels_and_square_outlines() {
    let style = Style::new(font("/usr/share/fonts/opentype/unifont/unifont.otf"))
        .with_size(16.0)
        .with_pixelated(true);
    let outlined =
        style.with_underline(Decoration::DEFAULT).with_effect(Outline::new(Px(1.0), RED));
    let mesh = mesh_of(&Text::new("Pixel 8", &outlined));
    let draw = |scale: f32, [x, y]: [f32; 2]| {
        Canvas::new([200, 70])
            .draw(&[Label::new(&mesh).with_transform(Transform::scale(scale)).at(x, y)])
    };
    let (small, large) = (draw(1.0, [3.0, 17.0]), draw(3.0, [9.0, 51.0]));
    for image in [&small, &large, &draw(1.0, [3.5, 17.5]), &draw(2.6, [9.3, 51.1])] {
        assert!(
            image
                .pixels
                .iter()
                .all(|pixel| [[0.0; 4], [1.0; 4], [1.0, 0.0, 0.0, 1.0]].contains(pixel))
        );
    }
    for (x, y) in (1..65).flat_map(|x| (1..16).map(move |y| (x, y))) {
        let touches_face =
            (x - 1..=x + 1).any(|x| (y - 1..=y + 1).any(|y| small.at(x, y)[1] == 1.0));
        assert_eq!(small.at(x, y)[3] == 1.0, touches_face, "at {x}, {y}");
        assert!(
            (0..9).all(|part| large.at(3 * x + part % 3, 3 * y + part / 3) == small.at(x, y)),
            "at {x}, {y}"
        );
    }
    assert_eq!(
        small.alpha().iter().sum::<f32>(),
        draw(1.0, [3.5, 17.5]).alpha().iter().sum::<f32>()
    );
}

#[test]
fn an_extrusion_has_no_stairs_and_no_fattened_edge() {
    for (size, view, offset) in [
        (60.0, Transform::IDENTITY, [20.0, 9.0]),
        (60.0, Transform::IDENTITY, [25.0, 0.0]),
        (20.0, zoomed(10.0, 0.0), [-4.0, 6.0]),
    ] {
        let scene = Scene::new(DEJAVU_BOLD, "A8", size, view, 0.5);
        let walls =
            Extrude::DEFAULT.with_offset(Px(offset[0]), Px(offset[1])).with_colors(RED, BLUE);
        let image = scene.draw(|style| style.with_color(Color::TRANSPARENT).with_effect(walls));
        let copies = (0..=300)
            .flat_map(|step| moved(&scene.outlines, offset.map(|px| px * step as f32 / 300.0)));
        scene.assert_covers(&image.alpha(), &copies.collect::<Vec<_>>(), 0.12, 0.75);
    }
}

#[test]
fn a_translucent_wall_has_no_seams_between_its_copies() {
    let scene = Scene::new(DEJAVU_BOLD, "l", 200.0, Transform::IDENTITY, 0.3);
    let glass = Color::rgba(255, 0, 0, 128);
    let image = scene.draw(|style| {
        style.with_effect(Extrude::DEFAULT.with_offset(Px(47.0), Px(0.0)).with_colors(glass, glass))
    });
    let [right, middle] =
        scene.view.apply([scene.outlines[0].bounds().right(), -70.0]).map(|at| at as usize);
    (2..45).for_each(|out| assert_near(image.at(right + out, middle), [0.5, 0.0, 0.0, 0.5]));
}

#[test]
fn extruded_walls_shade_by_depth_or_with_a_bevel_by_direction() {
    let scene = Scene::new(DEJAVU_BOLD, "l", 200.0, Transform::IDENTITY, 0.3);
    let stem = scene.outlines[0].bounds();
    let [right, bottom] = scene.view.apply([stem.right(), stem.bottom()]).map(|at| at as usize);
    let walls = Extrude::DEFAULT.with_offset(Px(50.0), Px(50.0)).with_colors(RED, BLUE);

    let by_depth = scene.draw(|style| style.with_effect(walls.clone()));
    let blues: Vec<f32> = (2..49).map(|out| by_depth.at(right + out, bottom - 20)[2]).collect();
    assert!(blues[0] == 0.0 && blues[46] > 0.93);
    assert!(blues.windows(2).all(|pair| (0.0..0.04).contains(&(pair[1] - pair[0]))), "{blues:?}");

    let bevelled = scene.draw(|style| style.with_effect(walls.with_bevel(true)));
    for out in 3..47 {
        assert_near(bevelled.at(right + out, bottom - 20), [0.0, 0.0, 1.0, 1.0]);
        assert_near(bevelled.at(right + out - 15, bottom + out), [1.0, 0.0, 0.0, 1.0]);
    }
}

#[test]
fn no_outline_covers_a_face_of_another_colour_font_or_line() {
    let draw = |outline: Length| {
        let first = Style::default().with_size(24.0).with_effect(Outline::new(outline, BLUE));
        let second = first.clone().with_fonts(font(NOTO_SANS)).with_color(RED);
        let mesh = mesh_of(
            &Text::new("AVg", &first).with_span("jAV\nÅW", &second).with_span("Åf", &first),
        );
        Canvas::new([140, 90]).draw(&[Label::new(&mesh).at(12.0, 35.0)])
    };
    let (plain, outlined) = (draw(Px(0.0)), draw(Px(8.0)));
    let opaque: Vec<_> =
        plain.pixels.iter().zip(&outlined.pixels).filter(|(plain, _)| plain[3] == 1.0).collect();
    assert!(opaque.len() > 200);
    opaque.into_iter().for_each(|(plain, outlined)| assert_near(*outlined, *plain));
}

#[test]
fn a_wide_soft_halo_fades_out_before_its_quad_ends() {
    for view in [Transform::IDENTITY, SQUEEZED] {
        let scene = Scene::new(NOTO_SANS, "Oslo", 12.0, view, 1.0);
        let alpha = scene
            .draw(|style| style.with_effect(Outline::new(Px(4.0), RED).with_softness(Px(2.0))))
            .alpha();
        let [inner, outer] =
            [1.5, 6.5].map(|px| coverage(&scene.grown(px), scene.view, scene.canvas));
        for ((alpha, inner), outer) in alpha.into_iter().zip(inner).zip(outer) {
            assert!(
                (inner < 1.0 || alpha > 0.97) && (outer > 0.0 || alpha == 0.0),
                "{alpha} {inner} {outer} {view:?}"
            );
        }
    }
}
