//! A font's bytes, and text in its characters, to a frame and a solid.

#![no_main]

use glyphfx::solid::{SolidGenerator, SolidOptions};
use glyphfx::{Font, Outline, Style, Text};

/// Its last bytes choose among the characters that the font has.
fn text_for(file: &[u8]) -> String {
    let mut known = Vec::from_iter("Aa fi\u{301}".chars());
    let maps = ttf_parser::Face::parse(file, 0).ok().and_then(|face| face.tables().cmap);
    for map in maps.iter().flat_map(|maps| maps.subtables).take(2) {
        let characters = ('!'..'\u{1B00}').chain('😀'..'🙏');
        known.extend(characters.filter(|&c| map.glyph_index(c.into()).is_some()).take(100));
    }
    let chosen = file.iter().rev().take(12).map(|&byte| known[usize::from(byte) % known.len()]);
    chosen.chain(known.iter().copied().take(12)).collect()
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(font) = Font::from_bytes(file.to_vec()) else {
        return;
    };
    let mut style = Style::new(font).with_size(12.0);
    style = match file.last().map_or(0, |byte| byte % 8) {
        0 => style.with_effect(Outline::DEFAULT.with_pictures(true)),
        1 => style.with_underline(glyphfx::Decoration::default()),
        2 => style.with_weight(700.0).with_italic(true),
        _ => style,
    };
    if let Some(mesh) = glyphfx_fuzz::mesh_of(&Text::new(text_for(file), &style)) {
        glyphfx_fuzz::prepare(&mesh);
        if file.len().is_multiple_of(8) {
            _ = SolidGenerator::new().generate(&mesh, &SolidOptions::DEFAULT);
        }
    }
});
