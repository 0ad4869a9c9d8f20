use glyphfx::*;

use crate::support::sfnt::Sfnt;
use crate::support::*;

fn quads_in(font: Font, string: &str) -> Vec<Quad> {
    mesh_of(&Text::new(string, &Style::new(font))).quads().to_vec()
}

#[test]
fn a_collection_gives_each_of_its_faces() {
    let bytes: std::sync::Arc<[u8]> = font_bytes(NOTO_CJK).into();
    let name = |index| Font::from_collection(bytes.clone(), index).map(|font| font.name());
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
    let unknown = FontError::NoSuchAxis { axis: "wgth".into(), available: vec!["wght".into()] };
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
