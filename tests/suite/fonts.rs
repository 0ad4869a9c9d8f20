use glyphfx::*;

use crate::support::gpu::Canvas;
use crate::support::sfnt::{Sfnt, words};
use crate::support::*;

fn quads_in(font: Font, string: &str) -> Vec<Quad> {
    mesh_of(&Text::new(string, &Style::new(font))).quads().to_vec()
}

#[test]
fn a_collection_gives_each_of_its_faces() {
    let bytes: std::sync::Arc<[u8]> = font_bytes(NOTO_CJK).into();
    let name =
        |index| Font::from_collection(bytes.clone(), index).map(|font| font.name().to_owned());
    assert_eq!([name(0).unwrap(), name(1).unwrap()], ["Noto Sans CJK JP", "Noto Sans CJK KR"]);
    assert_eq!(name(10), Err(FontError::NoSuchFace { index: 10, count: 10 }));
}

#[test]
fn variations_change_shapes_and_advances() {
    let inter = font(INTER_VARIABLE);
    let at = |weight| inter.with_variations([("wght", weight)]).unwrap();
    let width = |font| layout_of(&Text::new("lll", &Style::new(font))).bounds().width();
    assert!(width(at(900.0)) > 1.2 * width(at(100.0)));
    let stem = |font| quads_in(font, "l")[0].vertices.map(|vertex| vertex.position[0]);
    let ([thin_left, thin_right, ..], [black_left, black_right, ..]) =
        (stem(at(100.0)), stem(at(900.0)));
    assert!(black_right - black_left > 3.0 * (thin_right - thin_left));
    assert_eq!(
        quads_in(at(100.0).with_variations([("wght", 5000.0)]).unwrap(), "a"),
        quads_in(at(900.0), "a")
    );
}

#[test]
fn bad_variations_are_refused_by_name() {
    let inter = font(INTER_VARIABLE);
    let unknown = FontError::NoSuchAxis {
        font: inter.name().into(),
        axis: "wgth".into(),
        available: vec!["wght".into()],
    };
    assert_eq!(inter.with_variations([("wgth", 1.0)]), Err(unknown));
    assert_eq!(
        inter.with_variations([("wght", f32::NAN)]),
        Err(FontError::InvalidAxisValue("wght".into()))
    );
}

#[test]
fn broken_files_are_refused_by_cause() {
    assert_eq!(Font::from_bytes(b"<html>404</html>"), Err(FontError::NotAFont));
    assert_eq!(Font::from_bytes([]), Err(FontError::NotAFont));
    let whole = font_bytes(NOTO_SANS);
    for length in [3000, whole.len() / 2, whole.len() - 5] {
        assert!(matches!(
            Font::from_bytes(whole[..length].to_vec()),
            Err(FontError::CutShort { .. })
        ));
    }
    let without = |tag| {
        let mut sfnt = Sfnt::read(NOTO_SANS);
        sfnt.tables.remove(tag);
        Font::from_bytes(sfnt.bytes()).unwrap_err()
    };
    assert_eq!(without(b"loca"), FontError::NoOutlines);
    assert!(without(b"head").to_string().contains("head"));
}

#[test]
fn a_damaged_glyph_is_an_error_and_not_a_blank() {
    let mut sfnt = Sfnt::read(CANTARELL_THIN);
    let table = sfnt.table(b"CFF ");
    // The middle of the table holds glyph programs, in which 2 is a reserved operator.
    let length = table.len();
    table[length / 2..length * 6 / 10].fill(2);
    let latin: String = ('!'..='\u{24F}').collect();
    let text = Text::new(latin, &Style::new(Font::from_bytes(sfnt.bytes()).unwrap()));
    let error = LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT).unwrap_err();
    assert!(
        matches!(error, LayoutError::Font { cause: FontError::DamagedGlyph(_), .. }),
        "{error}"
    );
}

#[test]
fn the_signature_chooses_between_glyf_and_cff() {
    let (mut both, truetype) = (Sfnt::read(CANTARELL_THIN), Sfnt::read(NOTO_SANS));
    for tag in [*b"glyf", *b"loca"] {
        both.tables.insert(tag, truetype.tables[&tag].clone());
    }
    both.table(b"head")[50..52].copy_from_slice(&truetype.tables[b"head"][50..52]);
    assert_eq!(
        quads_in(Font::from_bytes(both.bytes()).unwrap(), "Ag"),
        quads_in(font(CANTARELL_THIN), "Ag")
    );
}

#[test]
fn lines_stay_apart_in_a_font_without_metrics() {
    let mut sfnt = Sfnt::read(NOTO_SANS);
    sfnt.table(b"hhea")[4..10].fill(0);
    sfnt.table(b"OS/2")[68..78].fill(0);
    let style = Style::new(Font::from_bytes(sfnt.bytes()).unwrap()).with_size(20.0);
    assert_near([layout_of(&Text::new("a\nb", &style)).lines()[1].baseline], [24.0]);
}

#[test]
fn web_fonts_read_like_the_font_that_they_wrap() {
    let quads = |extension| {
        let path = format!("/usr/share/fonts-font-awesome/fonts/fontawesome-webfont.{extension}");
        let mut cut = font_bytes(&path);
        cut.truncate(cut.len() / 2);
        assert!(matches!(
            Font::from_bytes(cut),
            Err(FontError::Damaged(_) | FontError::CutShort { .. })
        ));
        quads_in(font(&path), "\u{F004}\u{F005}\u{F013}")
    };
    assert_eq!(quads("ttf").len(), 3);
    assert_eq!([quads("woff"), quads("woff2")], [quads("ttf"), quads("ttf")]);
}

/// A CFF2 table in which every glyph is two squares, neither of them closed.
fn cff2_of_two_squares(glyph_count: usize) -> Vec<u8> {
    let operation = |numbers: &[i32], operator: u8| {
        let numbers = numbers.iter().flat_map(|&number| [vec![28], words(&[number])].concat());
        numbers.chain([operator]).collect::<Vec<u8>>()
    };
    let (move_by, lines, char_strings, variation_store) = (21, 5, 17, 24);
    let square = operation(&[200, 0, 0, 200, -200, 0], lines);
    let program =
        [operation(&[0, 0], move_by), square.clone(), operation(&[400, -200], move_by), square]
            .concat();
    let offsets =
        (0..=glyph_count).flat_map(|glyph| (1 + (glyph * program.len()) as u32).to_be_bytes());
    let places = [operation(&[17], variation_store), operation(&[41], char_strings)].concat();
    let store = words(&[22, 1, 0, 12, 1, 0, 16, 0, 0, 0, 0, 0]);
    let header = [vec![2, 0, 5, 0, 8], places, vec![0; 4], store].concat();
    [
        header,
        (glyph_count as u32).to_be_bytes().into(),
        vec![4],
        offsets.collect(),
        program.repeat(glyph_count),
    ]
    .concat()
}

#[test]
fn cff2_contours_are_closed() {
    let mut sfnt = Sfnt::read(CANTARELL_THIN);
    let glyph_count = u16::from_be_bytes(sfnt.table(b"maxp")[4..6].try_into().unwrap());
    sfnt.tables.remove(b"CFF ");
    sfnt.tables.insert(*b"CFF2", cff2_of_two_squares(glyph_count.into()));
    for size in [20.0, 100.0] {
        let mesh = mesh_of(&Text::new(
            "a",
            &Style::new(Font::from_bytes(sfnt.bytes()).unwrap()).with_size(size),
        ));
        let ink: f32 =
            Canvas::new([80, 40]).draw(&[Label::new(&mesh).at(5.0, 30.0)]).alpha().iter().sum();
        assert!((ink / (2.0 * (0.2 * size).powi(2)) - 1.0).abs() < 0.03, "{ink}");
    }
}

#[test]
fn a_symbol_font_maps_latin_1_for_fallback_as_for_the_shaper() {
    let mut sfnt = Sfnt::read(NOTO_SANS);
    // One subtable for Windows symbols, in format 6: U+F061 and U+F062 are glyphs 40 and 41.
    *sfnt.table(b"cmap") = words(&[0, 1, 3, 0, 0, 12, 6, 14, 0, 0xF061, 2, 40, 41]);
    let fonts =
        FontSet::from(Font::from_bytes(sfnt.bytes()).unwrap()).with_fallback(Font::embedded());
    let layout = layout_of(&Text::new("ab\u{F061}c", &Style::new(fonts)));
    let glyphs: Vec<_> = layout.glyphs().iter().map(|glyph| (glyph.font, glyph.id.0)).collect();
    assert_eq!(glyphs, [(0, 40), (0, 41), (0, 40), (1, 70)]);
}

#[test]
fn a_font_without_a_character_map_is_refused() {
    let mut sfnt = Sfnt::read(NOTO_SANS);
    sfnt.tables.remove(b"cmap");
    assert!(Font::from_bytes(sfnt.bytes()).unwrap_err().to_string().contains("cmap"));
}
