//! Markup, and any text, to a frame.

#![no_main]

use std::sync::LazyLock;

use glyphfx::{Font, FontSet, Image, MarkupAssets, Style, Text, escape_markup};

static STYLE: LazyLock<Style> = LazyLock::new(|| {
    let names = [
        "NastaliqUrdu-Regular",
        "SansDevanagari-Regular",
        "SansKannada-Regular",
        "SansKhmer-Regular",
        "SansThai-Regular",
        "ColorEmoji",
    ];
    let fonts = names.into_iter().fold(FontSet::from(Font::embedded()), |fonts, name| {
        let file = std::fs::read(format!("/usr/share/fonts/truetype/noto/Noto{name}.ttf"));
        fonts.with_fallback(
            Font::from_bytes(file.expect("run.sh installs it")).expect("a sound font"),
        )
    });
    Style::new(fonts).with_size(16.0)
});

libfuzzer_sys::fuzz_target!(|markup: &str| {
    let plain = Text::from_markup(&escape_markup(markup), &STYLE).expect("escaped text is markup");
    assert_eq!(plain.as_str(), markup);
    let image = Image::from_rgba(1, 1, [255; 4]).expect("one pixel");
    let text =
        Text::from_markup_with(markup, &STYLE, &MarkupAssets::default().with_image("coin", image));
    let text = text.map_err(|error| error.to_string()).unwrap_or(plain);
    glyphfx_fuzz::mesh_of(&text).inspect(glyphfx_fuzz::prepare);
});
