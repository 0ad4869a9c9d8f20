//! Effects on text that parley has laid out: `cargo run --example parley [PATH]`.

use std::collections::hash_map::{Entry, HashMap};

use glyphfx::{
    Color, Font, GlyphId, GlyphRuns, Headless, Label, MeshGenerator, Picture, PositionedGlyph,
    Preset, Style,
};
use parley::{FontContext, FontFamily, LayoutContext, PositionedLayoutItem, StyleProperty};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const TEXT: &str = "Parley shapes and wraps this text, نص عربي too, and glyphfx draws it.";

fn picture() -> Outcome<Picture> {
    let (mut font_context, mut layouts) = (FontContext::new(), LayoutContext::new());
    font_context.collection.register_fonts(dejavu::sans::regular().to_vec().into(), None);
    let mut builder = layouts.ranged_builder(&mut font_context, TEXT, 1.0, true);
    builder.push_default(FontFamily::named("DejaVu Sans"));
    builder.push_default(StyleProperty::FontSize(40.0));
    builder.push_default(StyleProperty::Brush(false));
    builder.push(StyleProperty::Brush(true), 0.."Parley".len());
    let mut layout = builder.build(TEXT);
    layout.break_all_lines(Some(560.0));

    let (mut runs, mut fonts) = (GlyphRuns::default(), HashMap::new());
    for item in layout.lines().flat_map(|line| line.items()) {
        let PositionedLayoutItem::GlyphRun(run) = item else {
            continue;
        };
        // Glyph data is cached per `Font`, so each is opened once.
        let source = run.run().font();
        let font = match fonts.entry((source.data.id(), source.index)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                unknown.insert(Font::from_collection(source.data.clone(), source.index)?)
            }
        };
        let preset = if run.style().brush { Preset::Comic } else { Preset::Subtitle };
        let style = Style::new(font.clone()).with_size(run.run().font_size()).with_preset(preset);
        let place = |glyph: parley::Glyph| PositionedGlyph {
            id: GlyphId(glyph.id as u16),
            position: [glyph.x, glyph.y],
            advance: glyph.advance,
        };
        runs.push(
            font,
            &style,
            run.baseline(),
            &Vec::from_iter(run.positioned_glyphs().map(place)),
        )?;
    }
    let mesh = MeshGenerator::new().generate_positioned(&runs)?;
    Ok(Headless::new()?.render(
        [600, 180],
        Color::rgb(70, 90, 170),
        [Label::new(&mesh).at(20.0, 20.0)],
    )?)
}

fn main() -> Outcome<()> {
    let path = std::env::args().nth(1).unwrap_or("parley.png".into());
    Ok(picture()?.write_png(std::fs::File::create(path)?)?)
}

#[test]
fn each_line_has_white_text_and_the_first_word_is_yellow() -> Outcome<()> {
    let pixels = picture()?.pixels;
    assert!(
        pixels.chunks(600 * 60).all(|band| band
            .iter()
            .filter(|&&pixel| pixel == Color::WHITE)
            .count()
            > 500)
    );
    assert!(pixels[..600 * 70].iter().filter(|pixel| pixel.r > 240 && pixel.b < 90).count() > 300);
    Ok(())
}
