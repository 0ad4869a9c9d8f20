use glyphfx::*;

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
    let forced = Text::new("ab!", &Style::default()).with_direction(Direction::RightToLeft);
    assert_eq!(clusters(&layout_of(&forced)), [2, 0, 1]);
    // A tab keeps the paragraph's direction.
    assert_eq!(clusters(&plain("aא\tב")), [0, 1, 3, 4]);
}

#[test]
fn each_paragraph_has_its_own_direction_and_a_line_separator_keeps_it() {
    let directions =
        |string| plain(string).lines().iter().map(|line| line.is_rtl).collect::<Vec<_>>();
    assert_eq!(directions("א\na\u{2029}א"), [true, false, true]);
    assert_eq!(directions("א\u{2028}a"), [true, true]);
}

#[test]
fn each_script_of_a_line_is_shaped_as_itself() {
    let ids = |string| {
        lay_out(string, font(NOTO_DEVANAGARI), LayoutOptions::DEFAULT)
            .glyphs()
            .iter()
            .map(|glyph| glyph.id)
            .collect::<Vec<_>>()
    };
    assert_eq!(ids("ab (क्षि) c"), [ids("ab ("), ids("क्षि"), ids(") c")].concat());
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
fn paint_does_not_change_shaping() {
    let style = Style::new(font(NOTO_ARABIC));
    let painted =
        Text::from_markup("مس<color=red>ت<outline>ق</outline></color>بل", &style).unwrap();
    assert_eq!(places(&layout_of(&painted)), places(&layout_of(&Text::new("مستقبل", &style))));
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
        assert!(matches!(
            attempt(size, 10.0),
            Err(LayoutError::OutOfRange { setting: "size", .. })
        ));
    }
    for width in [f32::NAN, -1.0] {
        assert!(matches!(
            attempt(10.0, width),
            Err(LayoutError::OutOfRange { setting: "width", .. })
        ));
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

#[test]
fn other_bad_settings_are_refused_by_name() {
    let nan = Length::Px(f32::NAN);
    for (style, options, name) in [
        (Style::default().with_letter_spacing(nan), LayoutOptions::DEFAULT, "letter spacing"),
        (
            Style::default().with_line_height(Length::Em(-1.0)),
            LayoutOptions::DEFAULT,
            "line height",
        ),
        (Style::default().with_weight(0.0), LayoutOptions::DEFAULT, "weight"),
        (Style::default().with_feature("ligature", 0), LayoutOptions::DEFAULT, "'ligature'"),
        (Style::default(), LayoutOptions::DEFAULT.with_max_lines(0), "max lines"),
        (Style::default(), LayoutOptions::DEFAULT.with_min_scale(2.0), "min scale"),
        (Style::default(), LayoutOptions::DEFAULT.with_height(f32::NAN), "height"),
    ] {
        let error = LayoutContext::new().layout(&Text::new("a", &style), &options).unwrap_err();
        assert!(error.to_string().starts_with(name), "{error}");
    }
}

#[test]
fn tabs_reach_the_next_stop() {
    let layout = lay_out("i\tX\nmmmmm\tX", font(NOTO_SANS), LayoutOptions::DEFAULT);
    let last_x = |line: &Line| layout.glyphs()[line.glyphs.end - 1].position[0];
    // A space of Noto Sans is 0.26 em.
    assert_near([last_x(&layout.lines()[0]), last_x(&layout.lines()[1])], [41.6, 124.8]);
}

#[test]
fn a_stated_line_height_holds_whatever_the_fallback() {
    let fonts = FontSet::from(font(NOTO_SANS)).with_fallback(font(NOTO_NASTALIQ));
    let style = Style::new(fonts).with_size(20.0);
    let baselines = |style: &Style| {
        layout_of(&Text::new("a\nیہ\n\nb", style))
            .lines()
            .iter()
            .map(|line| line.baseline)
            .collect::<Vec<_>>()
    };
    assert_near(
        baselines(&style.clone().with_line_height(Length::Em(1.5))).try_into().unwrap(),
        [0.0, 30.0, 60.0, 90.0],
    );
    assert!(baselines(&style)[1] > 35.0);
}

#[test]
fn spacing_widens_letters_and_words_but_keeps_marks_and_joins() {
    let spaced = |path, string, letter, word| {
        let style = Style::new(font(path))
            .with_letter_spacing(Length::Px(letter))
            .with_word_spacing(Length::Px(word));
        layout_of(&Text::new(string, &style))
    };
    let added = |path, string| {
        spaced(path, string, 2.0, 10.0).width() - spaced(path, string, 0.0, 0.0).width()
    };
    assert_near(
        [added(NOTO_SANS, "nq\u{301} n"), added(NOTO_ARABIC, "سلم سلم")],
        [4.0 * 2.0 + 10.0, 2.0 + 10.0],
    );
    assert_eq!(
        places(&spaced(NOTO_SANS, "q\u{301}", 9.0, 0.0)),
        places(&spaced(NOTO_SANS, "q\u{301}", 0.0, 0.0))
    );
    assert_eq!(
        [0.0, 1.0].map(|letter| spaced(NOTO_SANS, "fi", letter, 0.0).glyphs().len()),
        [1, 2]
    );
}

#[test]
fn scripts_are_smaller_and_off_the_baseline() {
    let layout = layout_of(&markup("2<sup>2</sup><sub>2</sub>"));
    let [base, high, low] = layout.glyphs().try_into().unwrap();
    assert_near([high, low].map(|glyph: Glyph| glyph.advance / base.advance), [0.65; 2]);
    assert_near([high.position[1], low.position[1]], [-14.0, 6.0]);
}

#[test]
fn an_inline_box_takes_room_in_its_line_and_wraps_like_a_word() {
    let text = markup("ab<box width=100px height=90px descent=10px>c");
    let mut layout = layout_of(&text);
    let (inline, left) = (layout.inline_boxes()[0], layout.glyphs()[2].position[0]);
    assert_eq!(
        (inline.offset, inline.bounds),
        (2, Rect { min: [left, -80.0], max: [left + 100.0, 10.0] })
    );
    assert_near([layout.lines()[0].top, layout.glyphs()[3].position[0]], [-80.0, left + 100.0]);
    assert_eq!((mesh_of(&text).quads().len(), layout.missing_characters().count()), (3, 0));
    layout.rewrap(&LayoutOptions::DEFAULT.with_width(110.0)).unwrap();
    assert_eq!(
        layout.lines().iter().map(|line| line.text.clone()).collect::<Vec<_>>(),
        [0..2, 2..5, 5..6]
    );
}

#[test]
fn threads_share_fonts_and_hand_over_layouts() {
    let style = Style::new(font(NOTO_SANS)).with_weight(700.0);
    let text = Text::new("shared between threads", &style);
    let layouts = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| layout_of(&text))).map(|thread| thread.join().unwrap())
    });
    assert!(
        layouts
            .iter()
            .all(|layout| MeshGenerator::new().generate(layout, &text).unwrap() == mesh_of(&text))
    );
}
