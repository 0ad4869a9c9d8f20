//! The renderer as middleware in a host's passes.

use glyphfx::*;
use wgpu::TextureFormat as Format;

use crate::support::gpu::{Canvas, HOST};
use crate::support::*;

fn on(target: impl Into<Target>) -> Canvas {
    Canvas { target: target.into(), ..Canvas::new([200, 60]) }
}

fn sample_mesh(size: f32) -> Mesh {
    let source = "<shadow blur=0 color=blue><outline color=red>Wag&k</outline></shadow>";
    mesh_of(&Text::from_markup(source, &Style::default().with_size(size)).unwrap())
}

#[test]
fn a_solid_colour_reads_back_unchanged_in_every_format() {
    let mesh = mesh_of(&markup("<color=#804020>█</color>"));
    let (srgb, linear) =
        ([128.0 / 255.0, 64.0 / 255.0, 32.0 / 255.0, 1.0], [0.2159, 0.0513, 0.0144, 1.0]);
    for (target, expected) in [
        (Format::Rgba8Unorm.into(), srgb),
        (Format::Rgba8UnormSrgb.into(), srgb),
        (Format::Bgra8Unorm.into(), srgb),
        (Format::Bgra8UnormSrgb.into(), srgb),
        (Format::Rgb10a2Unorm.into(), srgb),
        (Format::Rgba16Float.into(), linear),
        (Target::new(Format::Rgba16Float).with_linear(false), srgb),
    ] {
        assert_near(on(target).draw(&[Label::new(&mesh).at(0.0, 40.0)]).at(15, 30), expected);
    }
}

#[test]
fn text_weighs_the_same_on_gamma_and_linear_targets() {
    let mut weights = Vec::new();
    for (color, background) in
        [(Color::WHITE, wgpu::Color::BLACK), (Color::BLACK, wgpu::Color::WHITE)]
    {
        let mesh = mesh_of(&Text::new(
            "Hamburgefonstiv",
            &Style::default().with_size(13.0).with_color(color),
        ));
        for format in [Format::Rgba8Unorm, Format::Rgba8UnormSrgb] {
            let image =
                Canvas { background, ..on(format) }.draw(&[Label::new(&mesh).at(5.0, 30.0)]);
            weights.push(
                image
                    .channel(1)
                    .iter()
                    .map(|green| (green - background.g as f32).abs())
                    .sum::<f32>(),
            );
        }
    }
    assert!(weights.iter().all(|weight| (weight / weights[0] - 1.0).abs() < 0.08), "{weights:?}");
}

#[test]
fn msaa_and_depth_attachments_give_the_same_picture() {
    for size in [14.0, 44.0] {
        let mesh = sample_mesh(size);
        let labels = [Label::new(&mesh).with_transform(Transform::rotate(0.1)).at(10.3, 38.6)];
        let plain = Target::new(Format::Rgba8Unorm);
        let expected = on(plain).draw(&labels);
        assert!(expected.alpha().iter().sum::<f32>() > 200.0);
        for target in [
            plain.with_samples(4),
            plain.with_depth_format(Format::Depth32Float),
            plain.with_samples(4).with_depth_format(Format::Depth24Plus),
        ] {
            let difference = on(target).draw(&labels).largest_difference(&expected);
            // Filtering cached coverage spreads an edge by up to 1/16, which only the larger quads of
            // MSAA show.
            assert!(difference < 0.07, "{target:?}: {difference}");
        }
    }
}

#[test]
fn a_target_that_cannot_be_drawn_into_is_an_error() {
    let rgba = Target::new(Format::Rgba8Unorm);
    for target in [
        Format::Rgba8Uint.into(),
        Format::Depth32Float.into(),
        rgba.with_samples(3),
        rgba.with_samples(0),
        rgba.with_depth_format(Format::R8Unorm),
    ] {
        assert!(
            matches!(Renderer::new(&HOST.device, target), Err(RenderError::UnsupportedTarget(_))),
            "{target:?}"
        );
    }
}

#[test]
fn labels_have_their_own_transforms_and_draw_in_order() {
    let (small, large, canvas) = (sample_mesh(12.0), sample_mesh(50.0), Canvas::new([200, 60]));
    let labels = [
        Label::new(&small).at(20.0, 30.0),
        Label::new(&large).at(10.0, 45.0),
        Label::new(&small)
            .with_transform(Transform::scale(2.0).then(Transform::rotate(0.3)))
            .at(30.0, 20.0),
    ];
    let in_rounds =
        canvas.draw_rounds(&mut canvas.renderer(), &[&labels[..1], &labels[1..2], &labels[2..]]);
    assert!(canvas.draw(&labels).largest_difference(&in_rounds) < 0.02);
    assert!(canvas.draw(&[labels[2], labels[1], labels[0]]).largest_difference(&in_rounds) > 0.9);
}

#[test]
fn a_kept_mesh_survives_atlas_growth_and_eviction() {
    let (kept, canvas) = (sample_mesh(20.0), Canvas::new([200, 60]));
    let label = [Label::new(&kept)
        .with_transform(Transform::scale(1.37).then(Transform::rotate(0.3)))
        .at(10.0, 25.0)];
    let (mut renderer, expected) = (canvas.renderer(), canvas.draw(&label));
    // Each of these fields fills most of a page, and there are more of them than the budget holds.
    let huge = Style::default().with_size(800.0).with_effect(Outline::new(Length::Em(0.2), RED));
    for (round, letter) in ('A'..='Z').enumerate() {
        let mesh = mesh_of(&Text::new(letter, &huge));
        // The empty rounds let earlier tiles grow stale.
        let image = canvas
            .draw_rounds(&mut renderer, &[&[], &[], &[], &[Label::new(&mesh).at(0.0, 300.0)]]);
        assert!(image.alpha().contains(&1.0), "{letter}");
        if [0, 3, 25].contains(&round) {
            assert!(
                canvas.draw_rounds(&mut renderer, &[&label]).largest_difference(&expected) < 0.01
            );
        }
    }
}

#[test]
fn an_evicted_block_does_not_bleed_into_the_glyphs_that_replace_it() {
    let (canvas, style) =
        (Canvas::new([200, 60]), Style::default().with_effect(Outline::new(Length::Em(0.1), RED)));
    let mut renderer = canvas.renderer();
    // Each is a font of its own, so each fills most of a page with the inside of a block.
    for _ in 0..20 {
        let block =
            mesh_of(&Text::new("█", &style.clone().with_fonts(font(DEJAVU_BOLD)).with_size(800.0)));
        let rounds = [&[][..], &[], &[], &[Label::new(&block).at(-100.0, 200.0)]];
        assert_eq!(canvas.draw_rounds(&mut renderer, &rounds).at(9, 9), [1.0; 4]);
    }
    let mesh = mesh_of(&Text::new("l.l", &style.with_size(20.0)));
    let label = [Label::new(&mesh)
        .with_transform(Transform::scale(1.37).then(Transform::rotate(17f32.to_radians())))
        .at(20.0, 30.0)];
    assert!(
        canvas.draw_rounds(&mut renderer, &[&label]).largest_difference(&canvas.draw(&label))
            < 0.01
    );
}

#[test]
fn a_dropped_encoder_spoils_no_later_frame() {
    let (small, large, canvas) = (sample_mesh(14.0), sample_mesh(44.0), Canvas::new([200, 60]));
    let (labels, mut renderer) =
        ([Label::new(&small).at(5.0, 15.0), Label::new(&large).at(5.0, 50.0)], canvas.renderer());
    for count in [1, 2] {
        let mut dropped = HOST.device.create_command_encoder(&Default::default());
        renderer.prepare(&mut dropped, canvas.size, labels[..count].iter().copied()).unwrap();
        drop(dropped);
        assert!(
            canvas
                .draw_rounds(&mut renderer, &[&labels[..count]])
                .largest_difference(&canvas.draw(&labels[..count]))
                < 0.01
        );
    }
}

#[test]
fn a_frame_too_large_for_the_atlas_is_drawn_coarser() {
    // Each of these fills a page, and the atlas has 64 for pictures.
    let style = Style::default().with_size(700.0);
    let meshes: Vec<_> = (0..70)
        .map(|shade| {
            let mut text = Text::new("", &style);
            text.push_inline(
                Inline::image(
                    Image::from_rgba(400, 400, [shade, 0, 0, 255].repeat(160_000)).unwrap(),
                ),
                &style,
            );
            mesh_of(&text)
        })
        .collect();
    let labels: Vec<_> = meshes.iter().map(|mesh| Label::new(mesh).at(-100.0, 100.0)).collect();
    assert_near(Canvas::new([8, 8]).draw(&labels).at(4, 4), [69.0 / 255.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_label_turns_about_its_anchor_whatever_the_order_of_its_settings() {
    let (mesh, zoom) = (Mesh::default(), Transform::scale(2.0));
    let label = Label::new(&mesh).at(20.0, 60.0).with_transform(zoom).with_anchor([5.0, -3.0]);
    assert_eq!(
        [[5.0, -3.0], [6.0, -3.0]].map(|point| label.to_target().apply(point)),
        [[20.0, 60.0], [22.0, 60.0]]
    );
}

#[test]
fn two_instances_of_a_font_share_no_glyphs() {
    let inter = font(INTER_VARIABLE);
    for size in [20.0, 50.0] {
        let [thin, black] = [100.0, 900.0].map(|weight| {
            mesh_of(&Text::new(
                "l",
                &Style::new(inter.with_variations([("wght", weight)]).unwrap()).with_size(size),
            ))
        });
        let image = Canvas::new([100, 60])
            .draw(&[Label::new(&thin).at(10.0, 50.0), Label::new(&black).at(60.0, 50.0)]);
        let ink =
            |columns: std::ops::Range<usize>| columns.map(|x| image.at(x, 45)[3]).sum::<f32>();
        assert!(ink(50..100) > 3.0 * ink(0..50) && ink(0..50) > 0.0);
    }
}

#[test]
fn what_cannot_show_is_not_drawn_and_a_bad_transform_spoils_one_frame_only() {
    let (mesh, canvas) = (sample_mesh(20.0), Canvas::new([200, 60]));
    let (mut renderer, label) = (canvas.renderer(), Label::new(&mesh).at(10.0, 40.0));
    let mut prepare = |size, labels: &[Label<&Mesh>]| {
        let mut encoder = HOST.device.create_command_encoder(&Default::default());
        let result = renderer.prepare(&mut encoder, size, labels.iter().copied());
        HOST.queue.submit([encoder.finish()]);
        result.map(|()| renderer.statistics().quads)
    };
    assert_eq!(
        prepare([200, 60], &[label, label.at(f32::NAN, 0.0)]),
        Err(RenderError::InvalidLabel(1))
    );
    assert_eq!(
        prepare([200, 60], &[label.at(500.0, 40.0), label.with_transform(Transform::scale(0.0))]),
        Ok(0)
    );
    assert_eq!(prepare([0, 0], &[label.at(0.0, 0.0)]), Ok(0));
    assert_eq!(prepare([200, 60], &[label]), Ok(15));
    assert!(
        canvas.draw_rounds(&mut renderer, &[&[label]]).largest_difference(&canvas.draw(&[label]))
            < 0.01
    );
}

#[test]
fn extreme_zooms_and_effects_draw_without_error() {
    let canvas = Canvas::new([64, 64]);
    let mut renderer = canvas.renderer();
    for source in [
        "<outline width=16000px>l</outline>",
        "<shadow blur=9000px spread=-9000px><extrude offset=16000px,0>l</extrude></shadow>",
    ] {
        let mesh = mesh_of(&markup(source));
        for scale in [1e-30, 1e-7, 1e-3, 1.0, 1e3, 1e6, 1e30] {
            // The middle of the stem stays at the middle of the canvas.
            let view = Transform::translate(-5.5, 15.0)
                .then(Transform::scale(scale))
                .then(Transform::translate(32.0, 32.0));
            let image =
                canvas.draw_rounds(&mut renderer, &[&[Label::new(&mesh).with_transform(view)]]);
            if (1.0..=1e3).contains(&scale) {
                assert_near(image.at(32, 32), [1.0; 4]);
            }
        }
    }
}

/// Adds green light over every face, and spoils the second glyph's duplicate.
struct Lamp;

impl EffectModifier for Lamp {
    fn on_glyph_effect(&mut self, glyph: &mut GlyphContext) {
        glyph.set_pass(EffectPass::PostFace);
        self.enqueue_duplicate(glyph, glyph.source(), glyph.source());
    }

    fn on_emit_quad(&mut self, _: &Quad, dest: &mut Quad, glyph: u32) {
        quad_ops::solid(dest, GREEN);
        match glyph {
            1 => dest.vertices[2].position[0] = f32::NAN,
            2 => dest.vertices[0].shape = ShapeId(999),
            _ => {}
        }
    }

    fn layer_style(&self, _: u32) -> LayerStyle {
        LayerStyle::named("lamp").with_blend(Blend::Additive)
    }
}

#[test]
fn an_additive_layer_adds_light_and_spoilt_quads_are_left_out() {
    let mut generator = MeshGenerator::new();
    generator.add(Lamp);
    let mesh = generate(&mut generator, &markup("<color=red>███</color>"));
    let image = Canvas::new([200, 60]).draw(&[Label::new(&mesh).at(0.0, 40.0)]);
    assert_eq!(
        [15, 45, 75].map(|x| image.at(x, 30)),
        [[1.0, 1.0, 0.0, 1.0], [1.0, 0.0, 0.0, 1.0], [1.0, 0.0, 0.0, 1.0]]
    );
}
