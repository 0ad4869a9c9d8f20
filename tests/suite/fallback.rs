//! Which font draws what.

use glyphfx::*;

use crate::support::gpu::Canvas;
use crate::support::*;

fn set(paths: &[&str]) -> FontSet {
    paths.iter().map(|path| font(path)).collect()
}

/// The name of the font of each glyph that advances.
fn names(string: &str, style: &Style) -> Vec<String> {
    let layout = layout_of(&Text::new(string, style));
    let advancing = layout.glyphs().iter().filter(|glyph| glyph.advance > 0.0);
    advancing.map(|glyph| layout.fonts()[usize::from(glyph.font)].name().to_owned()).collect()
}

fn error_of(style: &Style) -> LayoutError {
    LayoutContext::new().layout(&Text::new("a", style), &LayoutOptions::DEFAULT).unwrap_err()
}

/// The width of the stem of "l" at two heights, and where it starts at each.
fn stem(style: Style) -> [[f32; 2]; 2] {
    let mesh = mesh_of(&Text::new("l", &style.with_size(100.0)));
    let image = Canvas::new([60, 100]).draw(&[Label::new(&mesh).at(5.0, 90.0)]);
    [30, 80].map(|y| {
        let row = || (0..60).map(|x| image.at(x, y)[3]);
        [row().sum(), row().take_while(|&alpha| alpha < 1.0).map(|alpha| 1.0 - alpha).sum()]
    })
}

const SANS: &str = "Noto Sans Regular";
const EMOJI: &str = "Noto Color Emoji";

#[test]
fn a_fallback_draws_only_the_graphemes_that_the_first_font_lacks() {
    assert_eq!(
        names("a 鬱1", &Style::new(set(&[NOTO_SANS, NOTO_CJK]))),
        [SANS, SANS, "Noto Sans CJK JP", SANS]
    );
    // Cantarell lacks this mark, so its base goes with it.
    assert_eq!(
        names("aa\u{35C}", &Style::new(set(&[CANTARELL_THIN, NOTO_SANS]))),
        ["Cantarell Thin", SANS]
    );
}

#[test]
fn the_emoji_font_takes_only_emoji_wherever_it_is_listed() {
    for paths in [[NOTO_SANS, NOTO_EMOJI], [NOTO_EMOJI, NOTO_SANS]] {
        let style = Style::new(set(&paths));
        assert_eq!(names("a 1😀#", &style), [SANS, SANS, SANS, EMOJI, SANS]);
        let emoji = mesh_of(&Text::new("😀", &style.with_size(100.0))).bounds().unwrap();
        assert!(
            (100.0..130.0).contains(&emoji.height()) && (10.0..30.0).contains(&emoji.max[1]),
            "{emoji:?}"
        );
    }
}

#[test]
fn selectors_and_sequences_choose_the_presentation() {
    let (style, text) = (
        Style::new(FontSet::from(Font::embedded()).with_fallback(font(NOTO_EMOJI))),
        "DejaVu Sans",
    );
    for (string, name) in [
        ("❤", text),
        ("❤\u{FE0F}", EMOJI),
        ("😀", EMOJI),
        ("😀\u{FE0E}", text),
        ("1\u{FE0F}\u{20E3}", EMOJI),
        ("☝🏽", EMOJI),
        ("❤\u{200D}🔥", EMOJI),
        ("👩\u{200D}👩\u{200D}👧", EMOJI),
        ("🇯🇵", EMOJI),
    ] {
        assert_eq!(names(string, &style), [name], "{string}");
    }
}

#[test]
fn an_ideographic_variant_comes_from_a_font_that_has_it() {
    let bytes: std::sync::Arc<[u8]> = font_bytes(NOTO_CJK).into();
    let style = Style::new(
        [2, 0]
            .into_iter()
            .map(|index| Font::from_collection(bytes.clone(), index).unwrap())
            .collect::<FontSet>(),
    );
    assert_eq!(names("葛葛\u{E0100}", &style), ["Noto Sans CJK SC", "Noto Sans CJK JP"]);
}

#[test]
fn fallbacks_follow_the_language() {
    let bytes: std::sync::Arc<[u8]> = font_bytes(NOTO_CJK).into();
    let face = |index| Font::from_collection(bytes.clone(), index).unwrap();
    let fonts = set(&[NOTO_SANS])
        .with_fallback_for("zh", face(2))
        .with_fallback_for("zh-Hant", face(3))
        .with_fallback(face(0));
    for (language, region) in [("en", "JP"), ("zh-CN", "SC"), ("ZH_hant-TW", "TC"), ("zhx", "JP")] {
        assert_eq!(
            names("a骨", &Style::new(fonts.clone()).with_language(language)),
            [SANS, &format!("Noto Sans CJK {region}")]
        );
    }
}

#[test]
fn a_span_chooses_family_weight_and_slant_from_the_set() {
    let style = Style::new(set(&[NOTO_SANS_BOLD, NOTO_SANS, NOTO_SANS_ITALIC, CANTARELL_THIN]));
    for (style, name) in [
        (style.clone(), "Noto Sans Bold"),
        (style.clone().with_weight(500.0), SANS),
        (style.clone().with_weight(100.0), SANS),
        (style.clone().with_weight(550.0), "Noto Sans Bold"),
        (style.clone().with_weight(400.0).with_italic(true), "Noto Sans Italic"),
        (style.clone().with_family("Absent, 'cantarell'"), "Cantarell Thin"),
    ] {
        assert_eq!(names("a", &style), [name]);
    }
    assert_eq!(
        error_of(&style.with_family("Absent")),
        LayoutError::Selection(FontError::NoSuchFamily("Absent".into()))
    );
}

#[test]
fn bold_and_italic_are_synthesised_only_where_the_family_lacks_them() {
    for path in [NOTO_SANS, CANTARELL_THIN] {
        let style = Style::new(font(path));
        let ([[regular, _], _], [[bold, _], _]) =
            (stem(style.clone()), stem(style.clone().with_weight(700.0)));
        assert!((bold - regular - 4.0).abs() < 0.1, "{regular} to {bold}");
        let width =
            |style: &Style| layout_of(&Text::new("ll", &style.clone().with_size(100.0))).width();
        assert_near([width(&style.clone().with_weight(700.0)) - width(&style)], [8.0]);
    }
    let [[_, upper], [_, lower]] = stem(Style::new(font(NOTO_SANS)).with_italic(true));
    assert!(((upper - lower) / 50.0 - 14f32.to_radians().tan()).abs() < 0.01);

    assert_eq!(
        stem(Style::new(set(&[NOTO_SANS, NOTO_SANS_BOLD])).with_weight(700.0)),
        stem(Style::new(font(NOTO_SANS_BOLD)))
    );
    let variable = Style::new(font(INTER_VARIABLE));
    assert_eq!(
        stem(variable.clone().with_weight(800.0)),
        stem(variable.with_variation("wght", 800.0))
    );
}

#[test]
fn bold_keeps_the_width_and_slant_of_the_face_that_was_listed() {
    let condensed = |bytes: &'static [u8]| Font::from_bytes(bytes).unwrap();
    let fonts =
        [dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold(), dejavu::sans::bold()]
            .map(condensed);
    let style = Style::new(fonts.into_iter().collect::<FontSet>()).with_weight(700.0);
    assert_eq!(names("a", &style), ["DejaVu Sans Condensed Bold"]);
    assert_eq!(
        names("a", &style.with_family("DejaVu Sans Condensed")),
        ["DejaVu Sans Condensed Bold"]
    );
    assert_eq!(
        names("a", &Style::new(set(&[NOTO_SANS_ITALIC, NOTO_SANS_BOLD])).with_weight(700.0)),
        ["Noto Sans Italic"]
    );
}

#[test]
fn many_weights_in_rotation_make_one_font_each() {
    let style = Style::new(font(INTER_VARIABLE));
    let spans = (0..700).map(|index| style.clone().with_weight((100 + index % 70 * 10) as f32));
    assert_eq!(
        layout_of(&spans.fold(Text::new("", &style), |text, style| text.with_span("a", &style)))
            .fonts()
            .len(),
        70
    );
}

#[test]
fn a_variation_needs_some_font_to_have_its_axis() {
    assert_eq!(
        names("a", &Style::new(set(&[NOTO_SANS, INTER_VARIABLE])).with_variation("wght", 1.0)),
        [SANS]
    );
    let error = error_of(&Style::new(font(NOTO_SANS)).with_variation("wght", 1.0));
    assert!(matches!(error, LayoutError::Selection(FontError::NoSuchAxis { .. })));
}

#[test]
fn an_empty_font_set_is_an_error() {
    assert_eq!(
        error_of(&Style::new(FontSet::default())),
        LayoutError::Selection(FontError::NoFonts)
    );
}

#[test]
fn system_fonts_serve_families_and_missing_characters_only_when_asked() {
    let (own, string) = (FontSet::from(font(NOTO_SANS)), "aกक日😀𐎀");
    assert_eq!(
        layout_of(&Text::new(string, &Style::new(own.clone()))).missing_characters().count(),
        5
    );
    let style = Style::new(own.with_system_fonts());
    assert_eq!(layout_of(&Text::new(string, &style)).missing_characters().count(), 0);
    assert_eq!(names("aא😀", &style), [SANS, "Noto Sans Hebrew Regular", EMOJI]);
    assert_eq!(names("a", &style.clone().with_weight(700.0)), ["Noto Sans Bold"]);
    assert_eq!(
        names(
            "a",
            &style.clone().with_family("liberation serif").with_weight(700.0).with_italic(true)
        ),
        ["Liberation Serif Bold Italic"]
    );
    for (language, name) in
        [("ja", "Noto Sans CJK JP"), ("zh-CN", "Noto Sans CJK SC"), ("ko", "Noto Sans CJK KR")]
    {
        assert_eq!(names("「骨」", &style.clone().with_language(language)), [name; 3]);
    }
    let monospace = layout_of(&Text::new(
        "iW",
        &Style::new(FontSet::default().with_system_fonts()).with_family("monospace"),
    ));
    assert_eq!(monospace.glyphs()[0].advance, monospace.glyphs()[1].advance);
}

#[test]
fn a_missing_character_is_reported_and_drawn_as_a_box() {
    let text = Text::new("a\u{E123}\u{200D}\tक\u{7}\u{2003}é", &Style::new(font(NOTO_SANS)));
    assert_eq!(
        layout_of(&text).missing_characters().collect::<Vec<_>>(),
        [(1, '\u{E123}'), (8, 'क')]
    );
    // This font's own sign for a missing character is blank.
    for font in [font(NOTO_SANS), font(NOTO_EMOJI)] {
        let mesh = mesh_of(&Text::new("क", &Style::new(font)));
        let image = Canvas::new([70, 50]).draw(&[Label::new(&mesh).at(2.0, 45.0)]);
        assert!(image.alpha().iter().sum::<f32>() > 150.0 && image.at(15, 30)[3] == 0.0);
    }
}
