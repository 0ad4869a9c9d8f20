use glyphfx::*;
use proptest::prelude::*;

use crate::support::*;

fn lay_out(string: &str, fonts: impl Into<FontSet>, options: LayoutOptions) -> Layout {
    LayoutContext::new()
        .layout(&Text::new(string, &Style::new(fonts).with_size(20.0)), &options)
        .unwrap()
}

fn plain(string: &str) -> Layout {
    lay_out(string, Font::embedded(), LayoutOptions::DEFAULT)
}

fn places(layout: &Layout) -> Vec<(GlyphId, [f32; 2])> {
    layout.glyphs().iter().map(|glyph| (glyph.id, glyph.position)).collect()
}

fn clusters(layout: &Layout) -> Vec<u32> {
    layout.glyphs().iter().map(|glyph| glyph.cluster).collect()
}

#[test]
fn script_and_direction_are_detected_as_the_shaper_would() {
    for (path, string) in [
        (NOTO_SANS, "The office waffles, AVA To."),
        (NOTO_SANS, "(12) Ёлка й дом"),
        (NOTO_ARABIC, "السَّلَامُ عَلَيْكُمْ يا صديقي"),
        (NOTO_NASTALIQ, "یہ ایک خوبصورت دن ہے"),
        (NOTO_DEVANAGARI, "श्री क्षत्रिय हिन्दी कर्म"),
        (NOTO_CJK, "今日は、晴れ。"),
    ] {
        let bytes = font_bytes(path);
        let expected =
            reference::shaped(&rustybuzz::Face::from_slice(&bytes, 0).unwrap(), string, 20.0);
        let actual = places(&lay_out(string, font(path), LayoutOptions::DEFAULT));
        assert_eq!(actual.len(), expected.len(), "{string}");
        for ((id, position), (expected_id, expected_position)) in actual.into_iter().zip(expected) {
            assert_eq!(id.0, expected_id, "{string}");
            assert_near(position, expected_position);
        }
    }
}

#[test]
fn mixed_directions_come_out_in_visual_order() {
    assert_eq!(clusters(&plain("aאב12b")), [0, 5, 6, 3, 1, 7]);
    assert_eq!(clusters(&plain("אbcב")), [4, 2, 3, 0]);
    let forced = LayoutOptions::DEFAULT.with_direction(Direction::RightToLeft);
    assert_eq!(clusters(&lay_out("ab!", Font::embedded(), forced)), [2, 0, 1]);
}

#[test]
fn right_to_left_lines_end_at_the_right_edge() {
    let free = plain("אבגדה\nאב");
    assert_near(
        [free.lines()[0].left, free.lines()[1].left + free.lines()[1].width],
        [0.0, free.lines()[0].width],
    );
    let boxed = lay_out("אב", Font::embedded(), LayoutOptions::DEFAULT.with_width(300.0));
    assert_near([boxed.bounds().max[0]], [300.0]);
}

#[test]
fn every_line_end_makes_one_new_line() {
    for line_end in ["\r\n", "\r", "\u{B}", "\u{C}", "\u{85}", "\u{2028}", "\u{2029}"] {
        assert_eq!(places(&plain(&"a\n\nb".replace('\n', line_end))), places(&plain("a\n\nb")));
    }
    let lines: Vec<_> = plain("ab\r\n\nc\n").lines().iter().map(|line| line.text.clone()).collect();
    assert_eq!(lines, [0..2, 4..4, 5..6, 7..7]);
}

#[test]
fn a_line_is_as_tall_as_its_largest_span() {
    // Noto Sans rises 1.069 em and falls 0.293 em.
    let style = Style::new(font(NOTO_SANS)).with_size(10.0);
    let layout =
        layout_of(&Text::new("a\nb", &style).with_span("c", &style.clone().with_size(100.0)));
    assert_near([layout.lines()[0].baseline, layout.lines()[1].baseline], [0.0, 2.93 + 106.9]);
    assert_near([layout.bounds().min[1], layout.bounds().max[1]], [-10.69, 2.93 + 106.9 + 29.3]);
}

#[test]
fn lines_break_where_marked() {
    for (width, marked) in [
        (100.0, "one two |three four |five"),
        (70.0, "a well-|known"),
        (50.0, "hang     |on"),
        (40.0, "WW|WW|W"),
        (0.0, "a|e\u{301}|b"),
        (60.0, "a |10\u{A0}kg"),
    ] {
        let string = marked.replace('|', "");
        let layout = lay_out(&string, font(NOTO_SANS), LayoutOptions::DEFAULT.with_width(width));
        let lines: Vec<_> = layout.lines().iter().map(|line| &string[line.text.clone()]).collect();
        assert_eq!(lines.join("|"), marked);
    }
}

#[test]
fn paint_does_not_change_shaping() {
    let style = Style::new(font(NOTO_ARABIC));
    let painted =
        Text::from_markup("مس<color=red>ت<outline>ق</outline></color>بل", &style).unwrap();
    assert_eq!(places(&layout_of(&painted)), places(&layout_of(&Text::new("مستقبل", &style))));
}

#[test]
fn a_fallback_font_draws_only_what_the_first_lacks() {
    let layout = lay_out(
        "a 鬱1",
        FontSet::from(font(NOTO_SANS)).with_fallback(font(NOTO_CJK)),
        LayoutOptions::DEFAULT,
    );
    assert_eq!(layout.glyphs().iter().map(|glyph| glyph.font).collect::<Vec<_>>(), [0, 0, 1, 0]);
    assert!(layout.glyphs().iter().all(|glyph| glyph.id.0 != 0));
}

#[test]
fn the_language_selects_localised_forms() {
    let style = Style::new(font(NOTO_CJK));
    let glyph = |tag| layout_of(&Text::new("骨", &style.clone().with_language(tag))).glyphs()[0].id;
    assert_ne!(glyph("ja"), glyph("zh-Hans"));
}

#[test]
fn absurd_sizes_and_widths_are_refused() {
    let attempt = |size, width| {
        let text = Text::new("a", &Style::default().with_size(size));
        LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT.with_width(width)).map(drop)
    };
    for size in [f32::NAN, -4.0, 1e9, f32::INFINITY] {
        assert!(matches!(attempt(size, 10.0), Err(LayoutError::InvalidSize(_))));
    }
    for width in [f32::NAN, -1.0] {
        assert!(matches!(attempt(10.0, width), Err(LayoutError::InvalidWidth(_))));
    }
    assert_eq!(attempt(0.0, f32::INFINITY), Ok(()));
}

#[test]
fn text_that_crashes_the_shaper_lays_out_on_a_small_stack() {
    let lay_out_all = || {
        for (path, string) in [
            (NOTO_SANS, format!("a{}", "\u{31B}".repeat(70_000))),
            (NOTO_DEVANAGARI, format!("{}कि", "क्".repeat(300))),
            (NOTO_KANNADA, format!("ಕ{}", "\u{CCB}".repeat(100))),
            (NOTO_NASTALIQ, "ب".repeat(20_000)),
        ] {
            let layout = lay_out(&string, font(path), LayoutOptions::DEFAULT);
            assert!(layout.glyphs().len() >= string.chars().count() / 4);
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(lay_out_all).unwrap().join().unwrap();
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn lines_cover_the_text_and_fit(
        string in "[a-cW1 אב(لا\u{301}\u{AD}\u{200D}\u{202E}\u{2067}\t\n-]{0,40}",
        width in 45.0..200f32,
    ) {
        let layout = lay_out(&string, Font::embedded(), LayoutOptions::DEFAULT.with_width(width));
        let joined: String = layout.lines().iter().map(|line| &string[line.text.clone()]).collect();
        prop_assert_eq!(joined, string.replace('\n', ""));
        for line in layout.lines() {
            prop_assert!(line.width <= width);
            let mut glyphs = layout.glyphs()[line.glyphs.clone()].iter();
            prop_assert!(glyphs.all(|glyph| line.text.contains(&(glyph.cluster as usize))));
        }
    }
}
