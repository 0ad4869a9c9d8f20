//! Hit testing, carets and selections.

use glyphfx::Affinity::{Next, Previous};
use glyphfx::*;
use proptest::prelude::*;

use crate::support::*;

fn lay_out(font: Font, string: &str, width: f32) -> Layout {
    let text = Text::new(string, &Style::new(font).with_size(20.0));
    LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT.with_width(width)).unwrap()
}

fn caret_x(layout: &Layout, offset: usize, affinity: Affinity) -> f32 {
    layout.caret(Cursor { offset, affinity }).min[0]
}

/// The x of each glyph's left side, and of the last one's right side.
fn edges(layout: &Layout) -> Vec<f32> {
    let right = layout.glyphs().last().map(|last| last.position[0] + last.advance);
    layout.glyphs().iter().map(|glyph| glyph.position[0]).chain(right).collect()
}

fn spans(rects: Vec<Rect>) -> Vec<f32> {
    rects.iter().flat_map(|rect| [rect.min[0], rect.max[0]]).collect()
}

#[test]
fn a_change_of_direction_has_a_caret_on_either_side() {
    // Drawn as: a ב א b
    let layout = lay_out(Font::embedded(), "aאבb", f32::INFINITY);
    let x = edges(&layout);
    assert_near(
        [0, 1, 3, 5, 6].map(|offset| caret_x(&layout, offset, Next)),
        [x[0], x[3], x[2], x[3], x[4]],
    );
    assert_near(
        [0, 1, 3, 5, 6].map(|offset| caret_x(&layout, offset, Previous)),
        [x[0], x[1], x[2], x[1], x[4]],
    );
    assert_eq!(layout.hit_test([x[1] + 1.0, 0.0]), Cursor { offset: 5, affinity: Previous });
    assert_eq!(layout.hit_test([x[3] - 1.0, 0.0]), Cursor { offset: 1, affinity: Next });
    assert_near(spans(layout.selection(0..3)).try_into().unwrap(), [x[0], x[1], x[2], x[3]]);
    assert_near(spans(layout.selection(0..5)).try_into().unwrap(), [x[0], x[3]]);
}

#[test]
fn a_ligature_is_shared_among_its_graphemes_in_reading_order() {
    let latin = lay_out(font(NOTO_SANS), "ffi", f32::INFINITY);
    let third = latin.width() / 3.0;
    assert_eq!(latin.glyphs().len(), 1);
    assert_near(
        [0, 1, 2, 3].map(|offset| caret_x(&latin, offset, Next)),
        [0.0, third, 2.0 * third, 3.0 * third],
    );
    assert_eq!(latin.hit_test([1.4 * third, 0.0]).offset, 1);
    assert_near(spans(latin.selection(1..2)).try_into().unwrap(), [third, 2.0 * third]);

    let arabic = lay_out(Font::embedded(), "لا", f32::INFINITY);
    assert_eq!(arabic.glyphs().len(), 1);
    assert_near(
        [0, 2, 4].map(|offset| caret_x(&arabic, offset, Next)),
        [arabic.width(), arabic.width() / 2.0, 0.0],
    );
}

#[test]
fn a_caret_never_enters_a_grapheme() {
    for (path, string) in [
        (NOTO_SANS, "q\u{301}\u{323}"),
        (NOTO_EMOJI, "👩\u{200D}🚀"),
        (NOTO_DEVANAGARI, "क्षि"),
        (NOTO_DEVANAGARI, "ङ्यि"),
    ] {
        let layout = lay_out(font(path), string, f32::INFINITY);
        assert!(
            (0..50).all(|x| [0, string.len()].contains(&layout.hit_test([x as f32, 0.0]).offset)),
            "{string}"
        );
        assert_eq!(layout.caret(string.len() - 1), layout.caret(0));
        assert_eq!(layout.grapheme_at([3.0, -3.0]), Some(0..string.len()));
        assert_eq!([[-1.0, 0.0], [3.0, 90.0]].map(|point| layout.grapheme_at(point)), [None, None]);
    }
}

#[test]
fn a_wrap_has_a_caret_on_both_lines_and_a_line_end_on_one() {
    let layout = lay_out(font(NOTO_SANS), "one two\r\n\r\nx", 50.0);
    let line_of = |offset, affinity| {
        let caret = layout.caret(Cursor { offset, affinity });
        layout
            .lines()
            .iter()
            .position(|line| [line.top, line.bottom] == [caret.min[1], caret.max[1]])
            .unwrap()
    };
    assert_eq!([4, 7, 9, 11, 99].map(|offset| line_of(offset, Next)), [1, 1, 2, 3, 3]);
    assert_eq!([4, 7, 9, 11, 99].map(|offset| line_of(offset, Previous)), [0, 1, 2, 3, 3]);
    let past_end = |line: usize| layout.hit_test([500.0, layout.lines()[line].baseline]);
    assert_eq!([past_end(0), past_end(2)], [Cursor { offset: 4, affinity: Previous }, 9.into()]);
    assert_eq!(
        [[-9.0, -500.0], [500.0, 500.0]].map(|point| layout.hit_test(point).offset),
        [0, 12]
    );
    let selected = layout.selection(1..12);
    assert!(selected.len() == 4 && selected.iter().all(|rect| rect.width() > 1.0));
    assert!(layout.selection(2..2).is_empty());
}

#[test]
fn arrow_keys_move_on_screen_and_on_to_the_next_line() {
    let layout = lay_out(Font::embedded(), "aאבb\nג", f32::INFINITY);
    let walk = |from: usize, step: fn(&Layout, Cursor) -> Cursor| {
        std::iter::successors(Some(Cursor::from(from)), |&cursor| Some(step(&layout, cursor)))
            .skip(1)
            .take(6)
            .map(|cursor| cursor.offset)
            .collect::<Vec<_>>()
    };
    assert_eq!(walk(0, Layout::cursor_right)[..5], [1, 3, 1, 6, 7]);
    assert_eq!(walk(6, Layout::cursor_left), [5, 3, 5, 0, 0, 0]);
    assert_eq!(walk(7, Layout::cursor_left)[..2], [9, 9]);
}

#[test]
fn empty_text_has_a_caret_where_typing_would_start() {
    let text = Text::new("", &Style::default()).with_direction(Direction::RightToLeft);
    let layout =
        LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT.with_width(80.0)).unwrap();
    assert_eq!((layout.caret(0).min[0], layout.caret(0).height()), (80.0, layout.height()));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_click_puts_the_caret_within_half_a_grapheme(string in "(a|fi|W| |א|בּ|لا|12){1,16}", width in 40.0..200f32, across in 0.01..0.99f32) {
        let layout = lay_out(Font::embedded(), &string, width);
        for line in layout.lines().iter().filter(|line| line.width > 0.0) {
            let point = [line.left + across * line.width, line.baseline];
            let (caret, under) = (layout.caret(layout.hit_test(point)), layout.selection(layout.grapheme_at(point).unwrap())[0]);
            prop_assert_eq!(caret.min[1], line.top);
            prop_assert!((caret.min[0] - point[0]).abs() <= under.width() / 2.0 + 0.01);
        }
    }
}
