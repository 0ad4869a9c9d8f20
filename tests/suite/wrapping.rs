//! Line breaks, alignment, cutting, shrinking and measuring.

use glyphfx::*;
use proptest::prelude::*;

use crate::support::*;

const FREE: LayoutOptions = LayoutOptions::DEFAULT;
const PROSE: &str = "one two three four five six seven";

fn lay_out(path: &str, string: &str, options: LayoutOptions) -> Layout {
    LayoutContext::new()
        .layout(&Text::new(string, &Style::new(font(path)).with_size(20.0)), &options)
        .unwrap()
}

fn lines<'a>(layout: &Layout, string: &'a str) -> Vec<&'a str> {
    layout.lines().iter().map(|line| &string[line.text.clone()]).collect()
}

fn glyph_of(character: &str) -> GlyphId {
    lay_out(NOTO_SANS, character, FREE).glyphs()[0].id
}

#[test]
fn lines_break_where_marked() {
    for (path, width, marked) in [
        (NOTO_SANS, 100.0, "one two |three four |five"),
        (NOTO_SANS, 70.0, "a well-|known"),
        (NOTO_SANS, 50.0, "hang     |on"),
        (NOTO_SANS, 40.0, "WW|WW|W"),
        (NOTO_SANS, 0.0, "a |e\u{301}|b"),
        (NOTO_SANS, 60.0, "a |10\u{A0}kg"),
        (NOTO_SANS, 70.0, "say |( hello"),
        (NOTO_CJK, 61.0, "今日|晴。雨|だ"),
        (NOTO_THAI, 80.0, "ฉันรัก|ประเทศ|ของเรา"),
        (NOTO_KHMER, 75.0, "ភាសា|កម្ពុជា"),
    ] {
        let string = marked.replace('|', "");
        assert_eq!(
            lines(&lay_out(path, &string, FREE.with_width(width)), &string).join("|"),
            marked
        );
    }
}

#[test]
fn a_long_thai_paragraph_breaks_between_words_throughout() {
    let string = "ประเทศภาษาอังกฤษ".repeat(300);
    let mut layout = lay_out(NOTO_THAI, &string, FREE);
    let longest = layout.content_widths().min;
    assert_near([longest], [lay_out(NOTO_THAI, "ประเทศ", FREE).width()]);
    for width in [longest, 3000.0] {
        layout.rewrap(&FREE.with_width(width)).unwrap();
        assert!(
            lines(&layout, &string)
                .iter()
                .all(|line| ["ประเทศ", "ภาษา", "อังกฤษ"].iter().any(|word| line.starts_with(word)))
        );
    }
}

#[test]
fn a_soft_hyphen_shows_and_counts_only_where_the_line_breaks() {
    let (string, hyphen) = ("Donau\u{AD}dampfer", glyph_of("\u{2010}"));
    let (wide, narrow) =
        (lay_out(NOTO_SANS, string, FREE), lay_out(NOTO_SANS, string, FREE.with_width(100.0)));
    assert!(wide.glyphs().iter().all(|glyph| glyph.id != hyphen));
    assert_eq!(narrow.glyphs()[narrow.lines()[0].glyphs.end - 1].id, hyphen);
    let width = |string| lay_out(NOTO_SANS, string, FREE).width();
    assert_near(
        [wide.width(), narrow.lines()[0].width],
        [width("Donaudampfer"), width("Donau\u{2010}")],
    );
}

#[test]
fn neither_a_ligature_nor_a_conjunct_spoils_a_break() {
    for (path, width, marked) in [
        (NOTO_SANS, 60.0, "Auf\u{AD}|lage"),
        (NOTO_SANS, 50.0, "half\u{200B}|life"),
        (NOTO_DEVANAGARI, 36.0, "नम|स्ते"),
    ] {
        let string = marked.replace('|', "");
        assert_eq!(
            lines(&lay_out(path, &string, FREE.with_width(width)), &string).join("|"),
            marked
        );
    }
}

#[test]
fn justifying_opens_no_gap_inside_a_word() {
    let [plain, justified] = [Align::Start, Align::Justify].map(|align| {
        lay_out(
            NOTO_SANS,
            "Do\u{AD}nau-dampf\u{AD}schifffahrt",
            FREE.with_width(170.0).with_align(align),
        )
    });
    assert_eq!((justified.lines().len(), justified.glyphs()), (2, plain.glyphs()));
}

#[test]
fn the_ellipsis_fills_the_line_across_spans_and_takes_the_style_at_the_cut() {
    let text = markup("Hello <color=red><i>wonderful</i></color> world");
    let layout =
        LayoutContext::new().layout(&text, &FREE.with_width(275.0).with_max_lines(1)).unwrap();
    assert_eq!(lines(&layout, text.as_str()), ["Hello wond"]);
    assert_eq!(colors(&MeshGenerator::new().generate(&layout, &text).unwrap()).last(), Some(&RED));
}

#[test]
fn text_never_wraps_or_is_cut_at_its_own_measured_size() {
    let (base, mut context) = (Style::new(font(NOTO_SANS)), LayoutContext::new());
    for tenths in 80..=400 {
        let text = Text::new("Save as a copy…\nOK", &base.clone().with_size(tenths as f32 / 10.0));
        let mut layout = context.layout(&text, &FREE).unwrap();
        for width in [layout.width(), layout.bounds().width(), layout.content_widths().max] {
            layout.rewrap(&FREE.with_width(width).with_height(layout.height())).unwrap();
            assert_eq!((layout.lines().len(), layout.is_truncated()), (2, false));
        }
    }
}

#[test]
fn alignment_follows_the_paragraph_s_direction() {
    for (align, shares) in [
        (Align::Start, [0.0, 1.0]),
        (Align::Center, [0.5, 0.5]),
        (Align::End, [1.0, 0.0]),
        (Align::Left, [0.0, 0.0]),
        (Align::Right, [1.0, 1.0]),
        (Align::Justify, [0.0, 1.0]),
    ] {
        let layout = lay_out(DEJAVU_BOLD, "ab  \nאב", FREE.with_width(200.0).with_align(align));
        for (line, share) in layout.lines().iter().zip(shares) {
            assert_near(
                [line.left, layout.glyphs()[line.glyphs.start].position[0]],
                [(200.0 - line.width) * share; 2],
            );
        }
    }
}

#[test]
fn justified_lines_reach_both_edges_but_the_last() {
    for (path, string) in [
        (NOTO_SANS, PROSE),
        (NOTO_CJK, "今日は晴れ明日は雨だそうですねと言う"),
        (NOTO_ARABIC, "سلم سلم سلم سلم سلم سلم سلم"),
    ] {
        let layout = lay_out(path, string, FREE.with_width(150.0).with_align(Align::Justify));
        let (last, full) = layout.lines().split_last().unwrap();
        assert!(last.width < 149.0 && !full.is_empty());
        for line in full {
            let visible =
                line.text.start..line.text.start + string[line.text.clone()].trim_end().len();
            let extent = layout.selection(visible)[0];
            assert_near([extent.min[0], extent.max[0]], [0.0, 150.0]);
        }
    }
}

#[test]
fn a_line_limit_or_a_height_ends_the_text_with_an_ellipsis() {
    let narrow = FREE.with_width(105.0);
    for (string, options, shown) in [
        (PROSE, narrow.with_max_lines(1), &["one two t"][..]),
        (PROSE, narrow.with_height(60.0), &["one two ", "three fou"]),
        (PROSE, narrow.with_height(0.0), &["one two t"]),
        ("one \ntwo", FREE.with_max_lines(1), &["one"]),
        ("one\n\ntwo", FREE.with_max_lines(2), &["one", ""]),
    ] {
        let layout = lay_out(NOTO_SANS, string, options);
        assert_eq!(lines(&layout, string), shown);
        assert!(layout.is_truncated() && layout.width() <= 105.0);
        assert_eq!(layout.glyphs().last().unwrap().id, glyph_of("…"));
    }
    assert!(!lay_out(NOTO_SANS, "one\n", FREE.with_max_lines(1)).is_truncated());
    let rtl = lay_out(DEJAVU_BOLD, "אבג abc def ghi", narrow.with_max_lines(1));
    assert_eq!(rtl.glyphs()[0].id, lay_out(DEJAVU_BOLD, "…", FREE).glyphs()[0].id);
}

#[test]
fn text_shrinks_no_more_than_it_must_and_its_effects_follow() {
    let natural = lay_out(NOTO_SANS, PROSE, FREE).width();
    let one_line = FREE.with_max_lines(1).with_min_scale(0.25);
    assert_eq!(lay_out(NOTO_SANS, PROSE, one_line.with_width(natural)).scale(), 1.0);
    assert_near([lay_out(NOTO_SANS, PROSE, one_line.with_width(0.6 * natural)).scale()], [0.6]);
    assert_eq!(lay_out(NOTO_SANS, "a\nb", one_line.with_width(500.0)).scale(), 1.0);
    let floor = lay_out(NOTO_SANS, PROSE, one_line.with_width(0.1 * natural));
    assert_eq!((floor.scale(), floor.is_truncated()), (0.25, true));

    let text = markup("<outline><u>unbreakable words</u></outline>");
    let layout =
        LayoutContext::new().layout(&text, &FREE.with_width(120.0).with_min_scale(0.1)).unwrap();
    assert_eq!(lines(&layout, text.as_str()), ["unbreakable ", "words"]);
    let smaller = markup(&format!(
        "<size={}em><outline><u>unbreakable\nwords</u></outline></size>",
        layout.scale()
    ));
    let [actual, expected] =
        [MeshGenerator::new().generate(&layout, &text).unwrap(), mesh_of(&smaller)]
            .map(|mesh| mesh.bounds().unwrap());
    assert_near(
        [actual.min, actual.max].concat().try_into().unwrap(),
        [expected.min[0], expected.min[1], expected.max[0], expected.max[1]],
    );
}

#[test]
fn content_widths_anchors_and_ink_are_measured() {
    let layout =
        lay_out(NOTO_SANS, "a widest  b\nxx", FREE.with_width(70.0).with_align(Align::Right));
    let width = |string| lay_out(NOTO_SANS, string, FREE).width();
    assert_eq!(
        layout.content_widths(),
        ContentWidths { min: width("widest"), max: width("a widest  b") }
    );
    let (left, line) = (70.0 - width("widest"), 27.24);
    assert_near(layout.anchor(Anchor::TOP_LEFT), [left, -21.38]);
    assert_near(layout.anchor(Anchor::CENTER), [(left + 70.0) / 2.0, -21.38 + 2.0 * line]);
    assert_near(layout.anchor(Anchor::LastBaseline(1.0)), [70.0, 3.0 * line]);
    let text = markup("jf\nÅ");
    assert_eq!(layout_of(&text).ink_bounds(), mesh_of(&text).bounds());
}

#[test]
fn memory_grows_in_step_with_any_text() {
    for unit in ["word ", "W", "\n", "ก", "(א[a", "\u{2067}a", "\u{301}", "a\u{AD}", "👩\u{200D}"]
    {
        let [short, long] = [2_000, 20_000].map(|count| {
            let text = Text::new(unit.repeat(count), &Style::default());
            allocation_counter::measure(|| {
                _ = LayoutContext::new().layout(&text, &FREE.with_width(90.0)).unwrap()
            })
            .bytes_total
        });
        assert!(long < 20 * short, "{unit:?}: {short} then {long}");
    }
}

const MIXED: &str = "[a-cW1 ,אב(لاก日\u{301}\u{AD}\u{200D}\u{202E}\u{2067}\u{2028}\t\n-]{0,40}";

fn any_options() -> impl Strategy<Value = LayoutOptions> {
    use proptest::option::of;
    let align =
        proptest::sample::select(&[Align::Start, Align::Center, Align::End, Align::Justify][..]);
    (of(0.0..200f32), of(0.0..100f32), of(1..4usize), of(0.3..1f32), align).prop_map(
        |(width, height, lines, scale, align)| {
            let mut options = FREE.with_align(align);
            (options.width, options.height, options.max_lines, options.min_scale) =
                (width, height, lines, scale);
            options
        },
    )
}

fn small(string: &str) -> Text {
    Text::new(string, &Style::default().with_size(20.0).with_underline(Decoration::DEFAULT))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn lines_cover_the_text_and_fit(string in MIXED, width in 80.0..200f32) {
        let layout = LayoutContext::new().layout(&small(&string), &FREE.with_width(width)).unwrap();
        prop_assert_eq!(lines(&layout, &string).concat(), string.replace(['\n', '\u{2028}'], ""));
        prop_assert_eq!(layout.height(), layout_of(&small(&string)).height_for_width(width));
        for line in layout.lines() {
            prop_assert!(line.width <= width);
            let mut glyphs = layout.glyphs()[line.glyphs.clone()].iter();
            prop_assert!(glyphs.all(|glyph| line.text.contains(&(glyph.cluster as usize))));
        }
    }

    #[test]
    fn rewrapping_equals_laying_out_anew(string in MIXED, first in any_options(), second in any_options()) {
        let (text, mut context) = (small(&string), LayoutContext::new());
        let (mut layout, fresh) = (context.layout(&text, &first).unwrap(), context.layout(&text, &second).unwrap());
        layout.rewrap(&second).unwrap();
        prop_assert_eq!((layout.lines(), layout.glyphs()), (fresh.lines(), fresh.glyphs()));
        prop_assert_eq!(MeshGenerator::new().generate(&layout, &text).unwrap(), MeshGenerator::new().generate(&fresh, &text).unwrap());
    }

    #[test]
    fn breaks_are_those_of_the_segmenter(string in "(a|word|I|1| | |  |,|\\.|-|\\(|\\)|\"|!|/){0,30}", width in 150.0..300f32) {
        let options = icu_segmenter::options::LineBreakOptions::default();
        let allowed: Vec<_> = icu_segmenter::LineSegmenter::new_dictionary(options).segment_str(&string).collect();
        let mut layout = layout_of(&small(&string));
        let width = width.max(layout.content_widths().min);
        let extent = |range: std::ops::Range<usize>| layout.glyphs()[range].iter().map(|glyph| glyph.advance).sum::<f32>();
        let (mut expected, mut start) = (Vec::new(), 0);
        while let Some(&end) = allowed.iter().rfind(|&&end| end > start && extent(start..start + string[start..end].trim_end().len()) <= width + 1e-3) {
            expected.push(std::mem::replace(&mut start, end)..end);
        }
        layout.rewrap(&FREE.with_width(width)).unwrap();
        let actual = layout.lines().iter().map(|line| line.text.clone()).filter(|line| !line.is_empty());
        prop_assert_eq!(actual.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn any_string_lays_out_and_answers_every_query(string in "\\PC{0,12}(.|\n|\r|\u{301}){0,12}", options in any_options(), x in -50.0..250f32) {
        let text = small(&string);
        let layout = LayoutContext::new().layout(&text, &options).unwrap();
        MeshGenerator::new().generate(&layout, &text).unwrap();
        prop_assert!(string.is_char_boundary(layout.hit_test([x, x / 4.0]).offset));
        prop_assert!((0..string.len() + 2).all(|offset| layout.caret(offset).height() > 0.0));
        prop_assert!(layout.selection(0..usize::MAX).iter().all(|rect| rect.width() >= 0.0));
        prop_assert!(layout.missing_characters().all(|(offset, character)| string[offset..].starts_with(character)));
    }
}
