//! COLR, CBDT and sbix glyphs, and inline images. The tables are built here, field by field.

use glyphfx::*;

use crate::support::gpu::{self, Canvas};
use crate::support::sfnt::{Sfnt, words};
use crate::support::*;

/// Glyphs of DejaVu Sans Bold, whose em is 2048 units.
const LETTER_A: i32 = 36;
const LETTER_I: i32 = 44;
const TEXT_COLOR: i32 = 0xFFFF;
const ONE: i32 = 1 << 14;

fn block() -> i32 {
    layout_of(&Text::new("█", &Style::new(font(DEJAVU_BOLD)))).glyphs()[0].id.0.into()
}

fn with_tables(tables: &[(&[u8; 4], Vec<u8>)]) -> Font {
    let mut sfnt = Sfnt::read(DEJAVU_BOLD);
    // One palette: red, then blue.
    sfnt.tables.insert(
        *b"CPAL",
        [words(&[0, 2, 1, 2, 0, 14, 0]), vec![0, 0, 255, 255, 255, 0, 0, 255]].concat(),
    );
    sfnt.tables.extend(tables.iter().map(|(tag, table)| (**tag, table.clone())));
    Font::from_bytes(sfnt.bytes()).unwrap()
}

/// "A" at 100 px, with its origin at (10, 100).
fn draw(font: &Font, color: Color) -> gpu::Image {
    let mesh =
        mesh_of(&Text::new("A", &Style::new(font.clone()).with_size(100.0).with_color(color)));
    Canvas::new([120, 130]).draw(&[Label::new(&mesh).at(10.0, 100.0)])
}

/// A COLRv1 font in which "A" is `paint`.
fn painted(paint: Vec<u8>) -> Font {
    let header = words(&[1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0]);
    with_tables(&[(b"COLR", [header, words(&[0, 1, LETTER_A, 0, 10]), paint].concat())])
}

/// A paint of this format whose first field is the offset of `child`, which follows its `fields`.
fn node(format: u8, fields: &[i32], child: Vec<u8>) -> Vec<u8> {
    [vec![format, 0, 0, 4 + 2 * fields.len() as u8], words(fields), child].concat()
}

fn clipped(glyph: i32, child: Vec<u8>) -> Vec<u8> {
    node(10, &[glyph], child)
}

fn solid(palette_index: i32) -> Vec<u8> {
    [vec![2], words(&[palette_index, ONE])].concat()
}

fn red_to_blue() -> Vec<u8> {
    [vec![0], words(&[2, 0, 0, ONE, ONE, 1, ONE])].concat()
}

#[test]
fn colr_version_0_layers_take_the_palette_or_the_text_s_colour() {
    let font = with_tables(&[(
        b"COLR",
        words(&[0, 1, 0, 14, 0, 20, 2, LETTER_A, 0, 2, block(), 0, LETTER_I, TEXT_COLOR]),
    )]);
    let (canvas, style) = (Canvas::new([200, 130]), Style::new(font).with_size(100.0));
    let text =
        Text::new("A", &style.clone().with_color(GREEN)).with_span("A", &style.with_color(BLUE));
    let image = canvas.draw(&[Label::new(&mesh_of(&text)).at(10.0, 100.0)]);
    assert_near(image.at(60, 60), [1.0, 0.0, 0.0, 1.0]);
    assert_near(image.at(28, 60), [0.0, 1.0, 0.0, 1.0]);
    assert_near(image.at(28 + 77, 60), [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn colr_version_1_gradients_follow_their_geometry() {
    let linear = node(4, &[0, 0, 1024, 0, 0, 1024], red_to_blue());
    let radial = node(6, &[0, 0, 0, 0, 0, 1024], red_to_blue());
    let sweep = node(8, &[0, 0, -ONE, -ONE / 2], red_to_blue());
    // The pixel is 20.5 px right of the origin and 30.5 px above it; 1024 units are 50 px.
    let angle = 30.5f32.atan2(20.5) / std::f32::consts::FRAC_PI_2;
    for (paint, blue) in
        [(linear, 20.5 / 50.0), (radial, 20.5f32.hypot(30.5) / 50.0), (sweep, angle)]
    {
        assert_near(
            draw(&painted(clipped(block(), paint)), GREEN).at(30, 69),
            [1.0 - blue, 0.0, blue, 1.0],
        );
    }
}

#[test]
fn colr_version_1_transforms_clips_and_composites() {
    let (translate, composite, destination_out) = (14, 32, 8);
    let moved = node(translate, &[512, 0], clipped(LETTER_I, solid(1)));
    let image = draw(&painted(moved.clone()), GREEN);
    assert_eq!([image.at(28, 60), image.at(28 + 25, 60)], [[0.0; 4], [0.0, 0.0, 1.0, 1.0]]);

    let header = vec![composite, 0, 0, 8, destination_out, 0, 0, 8 + moved.len() as u8];
    let image = draw(&painted([header, moved, clipped(block(), solid(0))].concat()), GREEN);
    assert_eq!([image.at(28, 60), image.at(28 + 25, 60)], [[1.0, 0.0, 0.0, 1.0], [0.0; 4]]);

    let image = draw(&painted(clipped(LETTER_I, clipped(block(), solid(0)))), GREEN);
    assert_eq!([image.at(28, 60), image.at(28 + 25, 60)], [[1.0, 0.0, 0.0, 1.0], [0.0; 4]]);
}

fn png(side: u32, pixel: [u8; 4]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixel.repeat((side * side) as usize))
        .unwrap();
    file
}

/// One strike of 40 px per em, in which "A" lies 4 px right of its origin and 8 px below it.
fn with_sbix(file: Vec<u8>) -> Font {
    let glyph_count = i32::from(u16::from_be_bytes(
        Sfnt::read(DEJAVU_BOLD).table(b"maxp")[4..6].try_into().unwrap(),
    ));
    let (data, start) =
        ([words(&[4, -8]), b"png ".into(), file].concat(), 8 + 4 * glyph_count as u32);
    let offsets = (0..=glyph_count).flat_map(|glyph| {
        (start + if glyph > LETTER_A { data.len() as u32 } else { 0 }).to_be_bytes()
    });
    with_tables(&[(
        b"sbix",
        [words(&[1, 1, 0, 1, 0, 12, 40, 72]), offsets.collect(), data.clone()].concat(),
    )])
}

#[test]
fn an_sbix_bitmap_is_scaled_and_placed_and_takes_only_the_text_s_opacity() {
    let image = draw(&with_sbix(png(20, [255, 128, 0, 255])), Color::rgba(0, 0, 255, 128));
    assert_near(image.at(40, 100), [0.5, 0.25, 0.0, 0.5]);
    let inked = (0..image.pixels.len()).filter(|&index| image.pixels[index][3] > 0.25);
    let ink =
        Rect::around(inked.map(|index| [(index % 120) as f32, (index / 120) as f32])).unwrap();
    assert_eq!(ink, Rect { min: [20.0, 70.0], max: [69.0, 119.0] });
}

#[test]
fn a_cbdt_emoji_is_in_colour_at_any_size_and_on_linear_targets() {
    for (size, format) in
        [(12.0, wgpu::TextureFormat::Rgba8Unorm), (200.0, wgpu::TextureFormat::Rgba8UnormSrgb)]
    {
        let mesh = mesh_of(&Text::new(
            "🟧",
            &Style::new(font(NOTO_EMOJI)).with_size(size).with_color(BLUE),
        ));
        let label = Label::new(&mesh).with_anchor([0.6 * size, -0.35 * size]).at(20.0, 20.0);
        // The square is #ff9800.
        assert_near(
            Canvas { target: format.into(), ..Canvas::new([40, 40]) }.draw(&[label]).at(20, 20),
            [1.0, 0.596, 0.0, 1.0],
        );
    }
}

#[test]
fn a_picture_that_cannot_be_drawn_is_an_error_and_not_a_blank() {
    let mut cut = png(20, [255; 4]);
    cut.truncate(40);
    let text = Text::new("A", &Style::new(with_sbix(cut)));
    let error = LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT).unwrap_err();
    let damaged = FontError::DamagedGlyph(LETTER_A as u16);
    assert!(matches!(&error, LayoutError::Font { cause, .. } if *cause == damaged), "{error}");
    let text = Text::new("A", &Style::new(with_sbix(png(800, [255; 4]))));
    let error = LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT).unwrap_err();
    assert!(error.to_string().ends_with("the limit is 524288 pixels"), "{error}");

    // The space has no outline, and here it has an SVG document.
    let svg = with_tables(&[(
        b"SVG ",
        [words(&[0, 0, 10, 0, 0, 1, 3, 3, 0, 14, 0, 6]), b"<svg/>".into()].concat(),
    )]);
    let error = LayoutContext::new()
        .layout(&Text::new(" ", &Style::new(svg)), &LayoutOptions::DEFAULT)
        .unwrap_err();
    assert!(
        matches!(error, LayoutError::Font { cause: FontError::UnsupportedGlyph(3), .. }),
        "{error}"
    );
}

#[test]
fn an_inline_image_fills_its_box_and_does_not_alias_when_small() {
    let stripes = (0..256 * 256)
        .flat_map(|index| if index % 2 == 0 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    let mut text = Text::new("", &Style::default());
    let inline = Inline::image(Image::from_rgba(256, 256, stripes.collect::<Vec<_>>()).unwrap());
    text.push_inline(
        inline.with_height(Length::Px(13.0)).with_descent(Length::ZERO),
        &Style::default(),
    );
    let image = Canvas::new([20, 20]).draw(&[Label::new(&mesh_of(&text)).at(2.0, 15.0)]);
    (3..14).for_each(|x| assert_near(image.at(x, 8), [0.5, 0.0, 0.5, 1.0]));
    assert!((image.alpha().iter().sum::<f32>() - 169.0).abs() < 4.0);
}

#[test]
fn bad_images_are_refused() {
    assert_eq!(Image::from_png(&png(3, [1, 2, 3, 4])).unwrap().rgba(), [1, 2, 3, 4].repeat(9));
    assert!(matches!(Image::from_png(b"GIF89a"), Err(ImageError::InvalidPng(_))));
    assert_eq!(Image::from_rgba(0, 1, []), Err(ImageError::InvalidSize(0, 1)));
    assert_eq!(
        Image::from_rgba(1, 1, [0; 3]),
        Err(ImageError::WrongLength { expected: 4, actual: 3 })
    );
}

#[test]
fn an_emoji_keeps_its_colours_and_lends_its_silhouette_only_when_asked() {
    let style = Style::new(FontSet::from(font(NOTO_SANS)).with_fallback(font(NOTO_EMOJI)))
        .with_size(60.0)
        .with_color(RED);
    let draw = |source: &str| {
        let mesh = mesh_of(&Text::from_markup(source, &style).unwrap());
        Canvas::new([200, 180]).draw(&[Label::new(&mesh).at(5.0, 65.0)])
    };
    let plain = draw("GG 🎉");
    let [unasked, asked] = ["", "pictures"]
        .map(|ask| draw(&format!("<shadow offset=0,90px blur=0 color=blue {ask}>GG 🎉</shadow>")));
    let (mut solid, mut has_green) = (0, false);
    for (x, y) in (105..200).flat_map(|x| (0..90).map(move |y| (x, y))) {
        let (emoji, shadow) = (plain.at(x, y), asked.at(x, y + 90));
        assert_eq!((asked.at(x, y), unasked.at(x, y + 90)), (emoji, [0.0; 4]));
        assert!(shadow[..2] == [0.0; 2] && (shadow[3] - emoji[3]).abs() < 0.5, "at {x}, {y}");
        (solid, has_green) = (solid + usize::from(shadow[3] == 1.0), has_green || emoji[1] > 0.5);
    }
    assert!(solid > 1000 && has_green);
}

#[test]
fn an_image_s_outline_follows_its_opaque_part() {
    let left_half =
        (0..64 * 64).flat_map(|index| [0, 0, 255, if index % 64 < 32 { 255 } else { 0 }]);
    let inline = Inline::image(Image::from_rgba(64, 64, left_half.collect::<Vec<_>>()).unwrap());
    let mut text = Text::new("", &Style::default());
    let style = Style::default()
        .with_size(20.0)
        .with_effect(Outline::new(Length::Px(5.0), RED).with_pictures(true));
    text.push_inline(inline.with_height(Length::Px(40.0)).with_descent(Length::ZERO), &style);
    let image = Canvas::new([70, 60]).draw(&[Label::new(&mesh_of(&text)).at(10.0, 50.0)]);
    let (clear, red, blue) = ([0.0; 4], [1.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]);
    assert_eq!([3, 6, 20, 33, 36].map(|x| image.at(x, 30)), [clear, red, blue, red, clear]);
}

#[test]
fn an_image_that_is_too_many_em_wide_is_refused() {
    let strip = Inline::image(Image::from_rgba(4096, 1, vec![255; 4 * 4096]).unwrap());
    let mut text = Text::new("", &Style::default());
    text.push_inline(strip, &Style::default());
    let error = LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT).unwrap_err();
    assert_eq!(error.to_string(), "an inline image's reach in em must be from 0 to 500, not 4096");
}
