//! Gradients and textures, against tiny-skia's shaders.

use std::f32::consts::{FRAC_PI_2, PI};

use glyphfx::*;
use tiny_skia::{GradientStop, Point, Shader, SpreadMode::Pad};

use crate::support::gpu::{self, Canvas};
use crate::support::*;

const ORIGIN: [f32; 2] = [10.0, 50.0];
const STOPS: [(f32, Color); 5] =
    [(0.1, RED), (0.4, GREEN), (0.4, Color::WHITE), (0.7, Color::BLACK), (1.0, BLUE)];

fn draw(text: &Text) -> gpu::Image {
    Canvas::new([150, 130]).draw(&[Label::new(&mesh_of(text)).at(ORIGIN[0], ORIGIN[1])])
}

fn style() -> Style {
    Style::default().with_size(40.0)
}

/// The box of the ink of `string`, on the canvas.
fn ink(string: &str) -> Rect {
    Transform::translate(ORIGIN[0], ORIGIN[1])
        .apply_to_rect(layout_of(&Text::new(string, &style())).ink_bounds().unwrap())
}

fn reference(pattern: &Pattern, ink: Rect) -> Shader<'static> {
    let stops = STOPS
        .map(|(offset, Color { r, g, b, a })| {
            GradientStop::new(offset, tiny_skia::Color::from_rgba8(r, g, b, a))
        })
        .into();
    let middle = tiny_skia::Transform::from_translate(
        (ink.min[0] + ink.max[0]) / 2.0,
        (ink.min[1] + ink.max[1]) / 2.0,
    );
    let zero = Point::zero();
    match *pattern {
        Pattern::Linear(angle, _) => {
            let half = (ink.width() * angle.sin().abs() + ink.height() * angle.cos().abs()) / 2.0;
            let end = Point::from_xy(half * angle.sin(), -half * angle.cos());
            tiny_skia::LinearGradient::new(zero - end, end, stops, Pad, middle)
        }
        Pattern::Radial(_) => tiny_skia::RadialGradient::new(
            zero,
            0.0,
            zero,
            0.5f32.sqrt(),
            stops,
            Pad,
            middle.pre_scale(ink.width(), ink.height()),
        ),
        Pattern::Angular(angle, _) => tiny_skia::SweepGradient::new(
            zero,
            0.0,
            360.0,
            stops,
            Pad,
            middle.pre_rotate(angle.to_degrees() - 90.0),
        ),
        _ => None,
    }
    .unwrap()
}

#[test]
fn gradients_match_tiny_skia_s_on_faces_and_on_effects() {
    let stops = || Stops::new(STOPS);
    for pattern in [
        Pattern::Linear(FRAC_PI_2, stops()),
        Pattern::Linear(3.7, stops()),
        Pattern::Radial(stops()),
        Pattern::Angular(0.6, stops()),
    ] {
        let mut expected = tiny_skia::Pixmap::new(150, 130).unwrap();
        let fill = tiny_skia::Paint {
            shader: reference(&pattern, ink("████")),
            ..Default::default()
        };
        expected.fill_rect(
            tiny_skia::Rect::from_xywh(0.0, 0.0, 150.0, 130.0).unwrap(),
            &fill,
            Default::default(),
            None,
        );

        let (paint, zero) = (Paint::from(pattern), Length::ZERO);
        let clear = || style().with_color(Color::TRANSPARENT);
        for style in [
            style().with_paint(paint.clone()),
            clear().with_effect(Outline::new(Length::Px(7.0), paint.clone())),
            clear().with_effect(
                Shadow::DEFAULT.with_offset(zero, zero).with_blur(zero).with_paint(paint.clone()),
            ),
            clear().with_effect(
                Extrude::DEFAULT
                    .with_offset(Length::Px(0.01), zero)
                    .with_colors(Color::WHITE, Color::WHITE)
                    .with_paint(paint.clone()),
            ),
        ] {
            let image = draw(&Text::new("████", &style));
            let solid: Vec<_> = image
                .pixels
                .iter()
                .zip(expected.pixels())
                .filter(|(pixel, _)| pixel[3] == 1.0)
                .collect();
            let is_wrong = |(pixel, expected): &&(&[f32; 4], &tiny_skia::PremultipliedColorU8)| {
                [expected.red(), expected.green(), expected.blue()]
                    .iter()
                    .zip(*pixel)
                    .any(|(&expected, actual)| (f32::from(expected) / 255.0 - actual).abs() > 0.02)
            };
            // A pixel's centre can fall on either side of a hard stop.
            assert!(solid.len() > 1500 && solid.iter().filter(is_wrong).count() < 6, "{paint:?}");
        }
    }
}

#[test]
fn a_gradient_is_mapped_to_the_glyph_line_span_or_block() {
    let (block, line, glyph) = (ink("████"), ink("██"), ink("█"));
    let advance = line.width() - glyph.width();
    // The probe is in the second glyph of the second line; the paint starts at that glyph.
    let x = glyph.min[0] + advance + 20.0;
    for (mapping, left, width) in [
        (Mapping::Glyph, glyph.min[0] + advance, glyph.width()),
        (Mapping::Line, line.min[0], line.width() + advance),
        (Mapping::Span, glyph.min[0] + advance, line.width()),
        (Mapping::Block, block.min[0], block.width()),
    ] {
        let painted = style().with_paint(Paint::new(
            Pattern::Linear(FRAC_PI_2, [Color::BLACK, RED].into()),
            mapping,
        ));
        // A later use of the same paint is a stretch of its own, and a change of outline is none.
        let text = Text::new("████\n█", &style())
            .with_span("█", &painted)
            .with_span("█", &painted.clone().with_effect(Outline::new(Length::ZERO, RED)))
            .with_span("\n.", &style())
            .with_span(".", &painted);
        assert_near([draw(&text).at(x as usize, 85)[0]], [(x.floor() + 0.5 - left) / width]);
    }
}

#[test]
fn a_gradient_can_have_a_thousand_stops_and_fade_without_a_fringe() {
    let stripes = Stops::new(
        (0..1000).map(|stop: usize| (stop.div_ceil(2) as f32 / 500.0, [RED, BLUE][stop / 100 % 2])),
    );
    let image = draw(&Text::new("████", &style().with_paint(Pattern::Linear(FRAC_PI_2, stripes))));
    let at = |share: f32| (ink("████").min[0] + share * ink("████").width()) as usize;
    (0..10).for_each(|stripe| {
        assert_eq!(image.at(at(stripe as f32 / 10.0 + 0.04), 35)[0], [1.0, 0.0][stripe % 2])
    });

    let fading = draw(&Text::new(
        "████",
        &style().with_paint(Pattern::Linear(PI, [RED, Color::TRANSPARENT].into())),
    ));
    assert!(
        (15..55)
            .map(|y| fading.at(40, y))
            .all(|[red, _, _, alpha]| (red - alpha).abs() < 0.01 && (0.01..0.99).contains(&alpha))
    );
}

#[test]
fn a_texture_stretches_or_repeats() {
    let halves = (0..32 * 32)
        .flat_map(|index| if index % 32 < 16 { RED.to_array() } else { BLUE.to_array() });
    let (image, left) = (
        Image::from_rgba(32, 32, halves.collect::<Vec<_>>()).unwrap(),
        ink("████").min[0].ceil() as usize,
    );
    let reds = |tile| {
        let drawn =
            draw(&Text::new("████", &style().with_paint(Pattern::Texture(image.clone(), tile))));
        [2, 16, 26, 36, 46, 116].map(|x| drawn.at(left + x, 35)[0])
    };
    assert_near(reds(None), [1.0, 1.0, 1.0, 1.0, 1.0, 0.0]);
    assert_near(reds(Some(Length::Em(0.5))), [1.0, 0.0, 1.0, 0.0, 1.0, 0.0]);
    let flat = Text::new("a", &style().with_paint(Pattern::Texture(image, Some(Length::ZERO))));
    assert_eq!(
        MeshGenerator::new().generate(&layout_of(&flat), &flat),
        Err(MeshError::InvalidPattern)
    );
}

#[test]
fn a_provider_colours_each_vertex_of_an_outline() {
    let provider = |[x, y]: [f32; 2], cluster: usize| {
        Color::rgb(u8::from(x > 0.5), u8::from(y > 0.5), cluster as u8)
    };
    let paint = Paint::new(Pattern::PerVertex(Box::new(provider)), Mapping::Glyph);
    let quads = drawn(&mesh_of(&Text::new(
        "a b",
        &style().with_effect(Outline::DEFAULT.with_paint(paint)),
    )));
    for (quad, cluster) in quads.iter().zip([0, 2]) {
        assert_eq!(
            quad.vertices.map(|vertex| vertex.color),
            [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[r, g]| Color::rgb(r, g, cluster))
        );
    }
}
