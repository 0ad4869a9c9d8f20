//! Words from the cache against the shaper on each whole run, in fonts whose rules reach across
//! spaces and in fonts whose rules do not.

use glyphfx::*;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::support::*;

const LATIN: &str = "A( |A|T|V|Y|W|f|i|t|x|1|3| | |  |\\.|,|-|>|:|/|\\(|\\)|é|e\u{301}|\u{301}|\u{200D}|ǖ|\u{A0}|⁄|’){0,30}";
const ARABIC: &str =
    "ب(ب|ل|ا|لله|ر|ک|ی|ے|ہ|ن|آ|و| | | |\u{64E}|\u{651}|\u{654}|\u{200C}|\u{200D}|،|\\.){0,30}ب";
const DEVANAGARI: &str = "क(क|र|ष|त|अ|्|ि|ी|ं|़|\u{929}|\u{958}|ऽ| | | |\u{200C}|\u{200D}|।|१){0,30}";
const KANNADA: &str = "ಕ(ಕ|ರ|ಅ|್|ಿ|ೋ|ೊ|ಂ|ೱ| | ){0,24}";
const THAI: &str = "ก(ก|ป|ญ|เ|ำ|ิ|้|ุ| | ){0,24}";
const HAN: &str = "日(日|本|。|「|」|、| | ){0,24}";

type Glyphs = Vec<(u16, [f32; 2])>;

/// In font units.
fn rustybuzz_on(bytes: &[u8]) -> impl Fn(&str) -> Glyphs {
    let face = rustybuzz::Face::from_slice(bytes, 0).unwrap();
    move |string| reference::shaped(&face, string, face.units_per_em() as f32)
}

#[cfg(not(feature = "harfrust"))]
use rustybuzz_on as shaper_on;

#[cfg(feature = "harfrust")]
fn shaper_on(bytes: &[u8]) -> impl Fn(&str) -> Glyphs {
    let font = harfrust::Font::new(bytes.to_vec(), 0).unwrap();
    move |string| {
        let (mut buffer, mut pen) = (harfrust::Buffer::new(), 0);
        buffer.push_str(string);
        buffer.guess_segment_properties();
        harfrust::shape(&harfrust::ShaperFont::new(&font), &mut buffer, Default::default())
            .unwrap();
        let place = |(info, at): (&harfrust::GlyphInfo, &harfrust::GlyphPosition)| {
            pen += at.x_advance;
            (
                info.glyph_id as u16,
                [pen - at.x_advance + at.x_offset, -at.y_offset].map(|units| units as f32),
            )
        };
        buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(place).collect()
    }
}

fn assert_shapes_like_the_whole(path: &str, pattern: &'static str) {
    assert_shapes_like(shaper_on(&font_bytes(path)), path, pattern);
}

fn assert_shapes_like(expected: impl Fn(&str) -> Glyphs, path: &str, pattern: &'static str) {
    let size = ttf_parser::Face::parse(&font_bytes(path), 0).unwrap().units_per_em().into();
    let (style, context) =
        (Style::new(font(path)).with_size(size), std::cell::RefCell::new(LayoutContext::new()));
    let compare = |string: String| {
        let layout = context
            .borrow_mut()
            .layout(&Text::new(&*string, &style), &LayoutOptions::DEFAULT)
            .unwrap();
        let actual: Vec<_> = layout
            .glyphs()
            .iter()
            .map(|glyph| (glyph.id.0, glyph.position.map(f32::round)))
            .collect();
        prop_assert_eq!(actual, expected(&string), "{}", path);
        Ok(())
    };
    TestRunner::new(seeded(600)).run(&pattern, compare).unwrap();
}

#[test]
fn latin_words_shape_like_the_whole() {
    for path in [NOTO_SANS, LIBERATION_SERIF, INTER_VARIABLE, DEJAVU_BOLD, CANTARELL_THIN, AMIRI] {
        assert_shapes_like_the_whole(path, LATIN);
    }
}

/// Short words from few letters, so that most are put together from pairs that other words had.
#[test]
fn words_of_known_pairs_shape_like_the_whole() {
    const PLAIN: [&str; 3] =
        ["A[AVTYfijlto .,’]{0,12}", "A[0-9x:/(). >=+*-]{0,10}", "Г[ГДУАбто .«»—]{0,12}"];
    for path in
        [NOTO_SANS, LIBERATION_SERIF, INTER_VARIABLE, DEJAVU_BOLD, CANTARELL_THIN, AMIRI, NOTO_CJK]
    {
        PLAIN.into_iter().for_each(|pattern| assert_shapes_like_the_whole(path, pattern));
    }
}

#[test]
fn arabic_words_shape_like_the_whole() {
    for path in [NOTO_ARABIC, AMIRI, NOTO_NASTALIQ, DEJAVU_BOLD] {
        assert_shapes_like_the_whole(path, ARABIC);
    }
}

#[test]
fn words_of_other_scripts_shape_like_the_whole() {
    for (path, pattern) in
        [(NOTO_DEVANAGARI, DEVANAGARI), (NOTO_KANNADA, KANNADA), (NOTO_THAI, THAI), (NOTO_CJK, HAN)]
    {
        assert_shapes_like_the_whole(path, pattern);
    }
}

/// The two differ on some malformed syllables, such as one with two viramas or with a Thai tone
/// before its vowel, so these are well formed.
#[test]
fn either_shaper_gives_rustybuzz_s_glyphs() {
    for (path, pattern) in [
        (NOTO_SANS, LATIN),
        (INTER_VARIABLE, LATIN),
        (AMIRI, ARABIC),
        (NOTO_NASTALIQ, ARABIC),
        (NOTO_DEVANAGARI, "(([करषत]्){0,2}[करषत][िीु]?ं? ?){1,10}"),
        (NOTO_KANNADA, "((ಕ್|ರ್)?[ಕರ][ಿೋೊ]?ಂ? ?){1,10}"),
        (NOTO_THAI, "(เ?[กปญ]([ิุ]?้?|้?ำ) ?){1,10}"),
        (NOTO_CJK, HAN),
    ] {
        assert_shapes_like(rustybuzz_on(&font_bytes(path)), path, pattern);
    }
}

#[test]
fn a_word_is_not_reused_under_other_settings() {
    let (base, mut context) = (Style::new(font(NOTO_SANS)), LayoutContext::new());
    let styles = [
        base.clone(),
        base.clone().with_feature("liga", 0),
        base.clone().with_language("sr"),
        base.clone().with_size(10.0),
        base.with_fonts(font(INTER_VARIABLE)).with_weight(900.0),
    ];
    for style in styles.iter().chain(&styles) {
        let text = Text::new("office б office", style);
        assert_eq!(
            context.layout(&text, &LayoutOptions::DEFAULT).unwrap().glyphs(),
            layout_of(&text).glyphs()
        );
    }
}

#[test]
fn letters_join_across_a_change_of_size_though_the_cache_has_them_alone() {
    let (style, mut context) = (Style::new(font(NOTO_ARABIC)), LayoutContext::new());
    let mut ids = |text: Text| {
        context
            .layout(&text, &LayoutOptions::DEFAULT)
            .unwrap()
            .glyphs()
            .iter()
            .map(|glyph| glyph.id)
            .collect::<Vec<_>>()
    };
    let (alone, joined) = (ids(Text::new("س", &style)), ids(Text::new("سس", &style)));
    assert!(!joined.contains(&alone[0]));
    assert_eq!(ids(Text::new("س", &style).with_span("س", &style.clone().with_size(9.0))), joined);
}

#[test]
fn the_cache_is_bounded_and_right_after_it_fills() {
    let (style, mut context, mut layout) =
        (Style::new(font(NOTO_SANS)), LayoutContext::new(), Layout::default());
    // With a ligature, a word cannot be made from known pairs.
    let page = |page: u64| {
        Text::new(
            (0..500).map(|word| format!("fi{:028} ", page * 500 + word)).collect::<String>(),
            &style,
        )
    };
    let memory = allocation_counter::measure(|| {
        (0..60).for_each(|number| {
            context.layout_into(&page(number), &LayoutOptions::DEFAULT, &mut layout).unwrap()
        });
    });
    // Keeping all 900,000 glyphs would take 18 MB.
    assert!(memory.bytes_current < 9 << 20, "{}", memory.bytes_current);
    assert_eq!(layout.glyphs(), layout_of(&page(59)).glyphs());
}

#[test]
fn the_tables_of_pairs_are_bounded() {
    let string: String = ('À'..='ÿ')
        .chain('Ā'..='į')
        .chain('Ł'..='ň')
        .flat_map(|letter| ['n', letter, ' '])
        .collect();
    let mut context = LayoutContext::new();
    let fonts =
        [NOTO_SANS, NOTO_SANS_BOLD, NOTO_SANS_ITALIC, DEJAVU_BOLD, LIBERATION_SERIF].map(font);
    let memory = allocation_counter::measure(|| {
        for (font, language) in
            fonts.iter().flat_map(|font| (0..32).map(move |language| (font, language)))
        {
            let text = Text::new(
                &*string,
                &Style::new(font.clone()).with_language(&format!("x-{language}")),
            );
            assert_eq!(
                context.layout(&text, &LayoutOptions::DEFAULT).unwrap().glyphs().len(),
                string.chars().count()
            );
        }
    });
    assert!(memory.bytes_current < 12 << 20, "{}", memory.bytes_current);
}

/// Runs of plain Latin are itemised at a glance, and a run with Han in it letter by letter.
#[test]
fn a_change_of_size_between_words_changes_no_glyph() {
    let fonts = FontSet::from(font(NOTO_CJK))
        .with_fallback(Font::embedded())
        .with_fallback(font(NOTO_EMOJI));
    let (style, context) = (Style::new(fonts), std::cell::RefCell::new(LayoutContext::new()));
    let glyphs = |text: &Text| {
        let layout = context.borrow_mut().layout(text, &LayoutOptions::DEFAULT).unwrap();
        Vec::from_iter(
            layout
                .glyphs()
                .iter()
                .map(|glyph| (layout.fonts()[usize::from(glyph.font)].clone(), glyph.id)),
        )
    };
    let word = "(Tokyo|é|東京|\\(|\\)|「|」|2024|“1”…|ŉ|©|1\u{FE0F}|2\u{20E3}){1,2} ";
    let outcome =
        TestRunner::new(seeded(1500)).run(&proptest::collection::vec(word, 1..7), |words| {
            let mut split = Text::new("", &style);
            for (word, size) in words.iter().zip([20.0, 30.0].into_iter().cycle()) {
                split.push(word, &style.clone().with_size(size));
            }
            prop_assert_eq!(glyphs(&split), glyphs(&Text::new(words.concat(), &style)));
            Ok(())
        });
    outcome.unwrap();
}
