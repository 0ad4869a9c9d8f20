//! Small fonts that would stall or crash their readers. The tables are built here, field by field.

use glyphfx::*;

use crate::support::sfnt::{Sfnt, words};
use crate::support::*;

/// In DejaVu Sans Bold.
const LETTER_A: usize = 36;

/// What stops the font from loading, or "A" from being laid out in it.
fn refusal(file: Vec<u8>) -> Option<FontError> {
    let text = match Font::from_bytes(file) {
        Ok(font) => Text::new("A", &Style::new(font)),
        Err(error) => return Some(error),
    };
    match LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT) {
        Ok(_) => None,
        Err(LayoutError::Font { cause, .. }) => Some(cause),
        Err(other) => panic!("{other}"),
    }
}

#[track_caller]
fn assert_too_complex(file: Vec<u8>, expected: usize) {
    let error = refusal(file);
    assert!(
        matches!(error, Some(FontError::GlyphTooComplex { limit, .. }) if limit == expected),
        "{error:?}"
    );
}

/// A TrueType font that has these glyphs, from "A" on.
fn with_glyphs(glyphs: impl IntoIterator<Item = Vec<u8>>) -> Vec<u8> {
    let mut sfnt = Sfnt::read(DEJAVU_BOLD);
    let (mut data, mut places) = (Vec::new(), vec![0; 4 * (LETTER_A + 1)]);
    for glyph in glyphs {
        data.extend(glyph);
        places.extend((data.len() as u32).to_be_bytes());
    }
    sfnt.table(b"head")[50..52].copy_from_slice(&[0, 1]);
    sfnt.tables.extend([(*b"glyf", data), (*b"loca", places)]);
    sfnt.bytes()
}

/// One contour, of these steps.
fn polygon(steps: &[[i32; 2]]) -> Vec<u8> {
    let along = |axis: usize| words(&steps.iter().map(|step| step[axis]).collect::<Vec<_>>());
    let header = words(&[1, 0, 0, 2000, 2000, steps.len() as i32 - 1, 0]);
    [header, vec![1; steps.len()], along(0), along(1)].concat()
}

#[test]
fn composites_that_double_at_each_level_are_refused() {
    let nested = |depth: usize| {
        let twice =
            |part: usize| words(&[-1, 0, 0, 900, 900, 0x22, part as i32, 0, 0x02, part as i32, 0]);
        let triangle = polygon(&[[0, 0], [900, 0], [0, 900]]);
        with_glyphs((1..=depth).map(|level| twice(LETTER_A + level)).chain([triangle]))
    };
    assert_eq!(refusal(nested(3)), None);
    assert_too_complex(nested(31), limits::MAX_GLYPH_STEPS);
}

#[test]
fn an_outline_that_is_too_fine_too_long_or_too_tangled_is_refused() {
    let zigzag = |count: i32, [across, up]: [i32; 2]| {
        let steps: Vec<_> =
            (0..count).map(|index| [across, if index % 2 == 0 { up } else { -up }]).collect();
        with_glyphs([polygon(&steps)])
    };
    assert_eq!(refusal(zigzag(500, [2, 1000])), None);
    assert_too_complex(zigzag(40_000, [1, 1]), limits::MAX_GLYPH_SEGMENTS);
    assert_too_complex(zigzag(1000, [2, 30_000]), limits::MAX_GLYPH_LENGTH_EM);
    assert_too_complex(zigzag(1000, [0, 500]), limits::MAX_GLYPH_OVERLAPS);
    assert_too_complex(
        with_glyphs([polygon(&[[100, 2], [-100, 2]].repeat(2000))]),
        limits::MAX_GLYPH_STACKED_PAIRS,
    );
    let mut small_em = Sfnt::of(&with_glyphs([polygon(&[[0, 0], [2000, 0], [0, 900]])]));
    small_em.table(b"head")[18..20].copy_from_slice(&[0, 16]);
    assert_too_complex(small_em.bytes(), limits::MAX_GLYPH_REACH_EM as usize);
}

#[test]
fn subroutines_that_multiply_at_each_level_are_refused() {
    let nested = |calls: usize| {
        let index = |items: &[Vec<u8>]| {
            let ends = items.iter().scan(1, |end, item| {
                *end += item.len() as i32;
                Some(*end)
            });
            let offsets: Vec<_> = [1].into_iter().chain(ends).collect();
            [words(&[items.len() as i32]), vec![2], words(&offsets), items.concat()].concat()
        };
        let (call, back, end) = (|number: u8| [32 + number, 29], 11, 14);
        let mut subroutines: Vec<_> =
            (1..9).map(|next| [call(next).repeat(calls), vec![back]].concat()).collect();
        subroutines.push(vec![back]);
        let start = |charstrings: usize| {
            let top = [vec![28], words(&[charstrings as i32]), vec![17]].concat();
            [
                vec![1, 0, 4, 2],
                index(&[b"A".into()]),
                index(&[top]),
                words(&[0]),
                index(&subroutines),
            ]
            .concat()
        };
        let mut sfnt = Sfnt::read(CANTARELL_THIN);
        let glyphs = vec![[&call(0)[..], &[end]].concat(); 200];
        *sfnt.table(b"CFF ") = [start(start(0).len()), index(&glyphs)].concat();
        sfnt.bytes()
    };
    assert_eq!(refusal(nested(2)), None);
    assert_too_complex(nested(50), limits::MAX_GLYPH_STEPS);
}

#[test]
fn paints_that_double_at_each_level_are_refused() {
    let nested = |depth: usize| {
        let mut sfnt = Sfnt::read(DEJAVU_BOLD);
        let header = words(&[
            1,
            0,
            0,
            0,
            0,
            0,
            0,
            0,
            34,
            0,
            0,
            0,
            0,
            0,
            0,
            0,
            0,
            0,
            1,
            LETTER_A as i32,
            0,
            10,
        ]);
        let over_itself = [32, 0, 0, 8, 3, 0, 0, 8];
        let red_letter = vec![10, 0, 0, 6, 0, LETTER_A as u8, 2, 0, 0, 64, 0];
        sfnt.tables.insert(*b"COLR", [header, over_itself.repeat(depth), red_letter].concat());
        sfnt.tables.insert(*b"CPAL", words(&[0, 1, 1, 1, 0, 14, 0, 0, -1]));
        sfnt.bytes()
    };
    assert_eq!(refusal(nested(3)), None);
    assert_too_complex(nested(30), limits::MAX_GLYPH_STEPS);
    assert_too_complex(nested(13), limits::MAX_GLYPH_PAINT_EM2);
}

/// A font with `count` lookups in this table, each of which has `count` times the same subtable.
fn with_lookups(tag: &[u8; 4], kind: i32, count: i32, subtable: &[i32]) -> Vec<u8> {
    let list = |first: &[i32]| {
        [words(first), words(&[2 * (first.len() as i32 + count)]).repeat(count as usize)].concat()
    };
    let table =
        [words(&[1, 0, 10, 10, 12, 0]), list(&[count]), list(&[kind, 0, count]), words(subtable)];
    let mut sfnt = Sfnt::read(DEJAVU_BOLD);
    sfnt.tables.insert(*tag, table.concat());
    sfnt.bytes()
}

#[test]
fn an_extension_lookup_that_extends_itself_is_refused() {
    for (tag, extension) in [(b"GSUB", 7), (b"GPOS", 9)] {
        let error = refusal(with_lookups(tag, extension, 1, &[1, extension, 0, 0]));
        assert!(
            matches!(&error, Some(FontError::Damaged(cause)) if cause.contains("nested")),
            "{error:?}"
        );
    }
}

#[test]
fn a_context_whose_coverage_points_nowhere_is_refused() {
    let error = refusal(with_lookups(b"GSUB", 5, 1, &[3, 2, 0, 10, 9999, 1, 1, LETTER_A as i32]));
    assert!(
        matches!(&error, Some(FontError::Damaged(cause)) if cause.contains("nowhere")),
        "{error:?}"
    );
}

#[test]
fn millions_of_lookups_that_share_their_bytes_are_refused() {
    let shared = |count| refusal(with_lookups(b"GSUB", 1, count, &[1, 6, 1, 1, 1, 5]));
    assert_eq!(shared(20), None);
    assert_eq!(
        shared(20_000),
        Some(FontError::TooLarge { measure: "steps to read", limit: limits::MAX_FONT_STEPS })
    );
}

#[test]
fn a_file_that_is_too_large_or_says_that_it_unpacks_to_too_much_is_refused() {
    let limit_of = |file| match refusal(file) {
        Some(FontError::TooLarge { limit, .. }) => limit,
        other => panic!("{other:?}"),
    };
    assert_eq!(limit_of(vec![0; limits::MAX_FONT_BYTES + 1]), limits::MAX_FONT_BYTES);
    // The size of the whole font, and that of the first table.
    for (extension, field) in [("woff2", 16), ("woff", 16), ("woff", 56)] {
        let mut file = font_bytes(&format!(
            "/usr/share/fonts-font-awesome/fonts/fontawesome-webfont.{extension}"
        ));
        file[field] = 0x40;
        assert_eq!(limit_of(file), limits::MAX_UNPACKED_FONT_BYTES);
    }
}

/// Debug builds of the readers panic on these, and release builds read on.
#[track_caller]
fn assert_drawn_or_damaged(file: Vec<u8>) {
    let Ok(font) = Font::from_bytes(file) else {
        return;
    };
    let mut context = LayoutContext::new();
    let outcome =
        context.layout(&Text::new("AA\u{316}", &Style::new(font)), &LayoutOptions::DEFAULT);
    assert!(matches!(outcome, Ok(_) | Err(LayoutError::Font { cause: FontError::Damaged(_), .. })));
    let sound = Text::new("AA", &Style::default());
    assert_eq!(
        context.layout(&sound, &LayoutOptions::DEFAULT).unwrap().glyphs(),
        layout_of(&sound).glyphs()
    );
}

#[test]
fn a_coverage_range_that_runs_backwards_is_no_panic() {
    assert_drawn_or_damaged(with_lookups(b"GSUB", 1, 1, &[1, 6, 1, 2, 1, 900, 5, 0]));
}

/// A table with one lookup, which is always on.
fn with_feature(tag: &[u8; 4], feature: &[u8; 4], kind: i32, subtable: &[i32]) -> Vec<u8> {
    let [script, feature] =
        [b"DFLT", feature].map(|tag| [words(&[1]), tag.to_vec(), words(&[8])].concat());
    let lookups = [words(&[1, 4, kind, 0, 1, 8]), words(subtable)].concat();
    let mut sfnt = Sfnt::read(DEJAVU_BOLD);
    *sfnt.table(tag) = [
        words(&[1, 0, 10, 30, 44]),
        script,
        words(&[4, 0, 0, -1, 1, 0]),
        feature,
        words(&[0, 1, 0]),
        lookups,
    ]
    .concat();
    sfnt.bytes()
}

#[test]
fn a_letter_that_becomes_hundreds_of_glyphs_is_refused() {
    let multiplied = |count: usize| {
        let subtable =
            [vec![1, 8, 1, 14, 1, 1, LETTER_A as i32, count as i32], vec![40; count]].concat();
        refusal(with_feature(b"GSUB", b"ccmp", 2, &subtable))
    };
    assert_eq!(multiplied(18), None);
    assert!(matches!(
        multiplied(500),
        Some(FontError::TooLarge { limit: limits::MAX_GLYPHS_PER_BYTE, .. })
    ));
}

#[test]
fn a_device_table_whose_sizes_run_backwards_is_no_panic() {
    assert_drawn_or_damaged(with_feature(
        b"GPOS",
        b"kern",
        1,
        &[1, 8, 0x10, 14, 1, 1, LETTER_A as i32, 9, 1, 1],
    ));
}

#[test]
fn a_glyph_box_that_is_wider_than_its_fields_is_no_panic() {
    let mut triangle = polygon(&[[0, 0], [900, 0], [0, 900]]);
    triangle[2..10].copy_from_slice(&words(&[-30_000, -30_000, 30_000, 30_000]));
    let mut sfnt = Sfnt::of(&with_glyphs(vec![triangle; 200]));
    // The shaper then places marks by their boxes.
    sfnt.tables.remove(b"GPOS");
    assert_drawn_or_damaged(sfnt.bytes());
}

#[test]
fn counts_of_billions_are_no_panic() {
    for (tag, table) in [
        (b"cmap", words(&[0, 1, 3, 10, 0, 12, 12, 0, 0, 0, 0, 0, -1, -1])),
        (b"morx", words(&[2, 0, 0, 1, 0, 1, 0, 16, -1, -1, 0, 0])),
    ] {
        let mut sfnt = Sfnt::read(DEJAVU_BOLD);
        sfnt.tables.insert(*tag, table);
        assert_drawn_or_damaged(sfnt.bytes());
    }
}

#[test]
fn a_feature_s_value_may_be_too_large_for_apple_s_tables() {
    let mut sfnt = Sfnt::read(DEJAVU_BOLD);
    sfnt.tables.insert(*b"morx", words(&[2, 0, 0, 1, 0, 1, 0, 16, 0, 0, 0, 0]));
    // It offers character alternatives.
    sfnt.tables.insert(*b"feat", words(&[1, 0, 1, 0, 0, 0, 17, 1, 0, 24, 0, 0, 0, 0]));
    let style = Style::new(Font::from_bytes(sfnt.bytes()).unwrap()).with_feature("aalt", 1 << 20);
    assert_eq!(layout_of(&Text::new("A", &style)).glyphs().len(), 1);
}
