use glyphfx::Length::{Em, Px};
use glyphfx::*;
use proptest::prelude::*;

use crate::support::*;

fn only<T: Clone + Effect>(source: &str) -> T {
    markup(source).spans().next().unwrap().1.effects::<T>().next().unwrap().clone()
}

fn message(source: &str) -> String {
    Text::from_markup(source, &Style::default()).unwrap_err().to_string()
}

#[test]
fn bare_tags_have_the_documented_defaults() {
    assert_eq!(
        only::<Outline>("<outline>a</outline>"),
        only("<outline width=0.1em color=black softness=0>a</outline>")
    );
    assert_eq!(
        only::<Shadow>("<shadow>a</shadow>"),
        only("<shadow offset=0.06em,0.06em blur=0.1em color=#00000080>a</shadow>")
    );
    assert_eq!(
        only::<Extrude>("<extrude>a</extrude>"),
        only("<extrude offset=0.15em,0.15em near=#888 far=#222 bevel=false>a</extrude>")
    );
}

#[test]
fn every_attribute_reaches_its_field() {
    assert_eq!(
        only::<Outline>("<outline width=2px color=red softness=.5em>a</outline>"),
        Outline::new(Px(2.0), RED).with_softness(Em(0.5))
    );
    assert_eq!(
        only::<Extrude>(
            "<extrude offset=1px,2em near=red far=blue bevel=TRUE spread=3px steps=4>a</extrude>"
        ),
        Extrude::DEFAULT
            .with_offset(Px(1.0), Em(2.0))
            .with_colors(RED, BLUE)
            .with_bevel(true)
            .with_spread(Px(3.0))
            .with_steps(4)
    );
}

#[test]
fn the_ways_people_type_a_tag_read_alike() {
    let expected = Shadow::DEFAULT
        .with_offset(Px(-1.0), Em(2.0))
        .with_paint(RED)
        .with_blur(Px(0.0))
        .with_spread(Px(3.0));
    for attributes in [
        "offset=-1px,2em color=red blur=0 spread=3px",
        "OFFSET=-1PX,2Em Color=RED Blur=0.0 Spread=3Px ",
        "offset = -1px, 2em\r\n\tcolor = rgb(255, 0, 0) blur=0px spread=+3px",
        "offset='-1px 2em' color=\"#f00\" blur=' 0 ' spread=\"3 px\"",
        "offset=“-1px,2em” color=‘red’\u{A0}blur=0 spread=3px",
    ] {
        assert_eq!(
            only::<Shadow>(&format!("<Shadow {attributes}>a</SHADOW >")),
            expected,
            "{attributes}"
        );
    }
}

#[test]
fn tags_nest_and_give_way_to_the_outer_style() {
    let text = markup("a<color=red>b<color value=blue><outline>c</outline></color>d</color>");
    let spans: Vec<_> = text
        .spans()
        .map(|(range, style)| (range, style.paint.tint(), style.effects::<Outline>().count()))
        .collect();
    assert_eq!(spans, [(0..1, Color::WHITE, 0), (1..2, RED, 0), (2..3, BLUE, 1), (3..4, RED, 0)]);
}

#[test]
fn only_three_entities_and_real_tags_are_special() {
    assert_eq!(
        markup("&lt;b&gt; &amp;amp; 1 < 2 <3 R&D &nbsp; > <").as_str(),
        "<b> &amp; 1 < 2 <3 R&D &nbsp; > <"
    );
    assert_eq!(Text::new("<outline>a", &Style::default()).as_str(), "<outline>a");
}

#[test]
fn errors_give_the_place_and_the_nearest_name() {
    for (source, expected) in [
        ("é\r\nñ <outlnie>", "line 2, column 4: unknown tag 'outlnie'; the nearest is 'outline'"),
        (
            "<shadow colour=red>",
            "line 1, column 9: <shadow> has no attribute 'colour'; the nearest is 'color'",
        ),
        (
            "<color=blakc>",
            "line 1, column 8: value must be a CSS colour, url(NAME), or a gradient with at most an angle before its stops and percentages after them, not 'blakc'; the nearest is 'black'",
        ),
        (
            "<color=bed>",
            "line 1, column 8: value must be a CSS colour, url(NAME), or a gradient with at most an angle before its stops and percentages after them, not 'bed'; the nearest is 'red'",
        ),
        ("<outline width=2>", "line 1, column 16: width must be a length such as 2px, 0.1em or 0"),
        ("<outline width=NaNpx>", "line 1, column 16: width must be a length"),
        ("<outline width=0 width=0>", "line 1, column 18: 'width' is given twice"),
        ("<outline width=-1px>", "line 1, column 16: width must be a length"),
        ("<extrude steps=0>", "line 1, column 16: steps must be a whole number from 1 to 1024"),
        ("<font features=liga,x>", "line 1, column 16: features must be features such as"),
        ("<color=linear-gradient()>", "line 1, column 8: value must be a CSS colour, url(NAME)"),
        ("<color=url(wood)>", "line 1, column 1: there is no image 'wood'"),
        ("<path d='M 0 0'>", "line 1, column 10: d must be an SVG path"),
        ("<path d='M 0 0 L 1e99 0'>", "line 1, column 10: d must be an SVG path"),
        (
            "<preset=neno>",
            "line 1, column 9: value must be subtitle, map-halo, comic, neon or retro, not 'neno'; the nearest is 'neon'",
        ),
        ("<b x>", "line 1, column 4: <b> has no attribute 'x'"),
        ("a<img src=coin>", "line 1, column 2: there is no image 'coin'"),
        ("<color>", "line 1, column 1: <color> needs 'value'"),
        ("a\r<outline>b", "line 2, column 1: <outline> is not closed"),
        ("<shadow><outline></shadow>", "line 1, column 9: <outline> is not closed"),
        ("a</outline>", "line 1, column 2: </outline> closes nothing"),
        ("<outline", "line 1, column 9: expected an attribute, or '>'"),
        ("<outline color='red>", "line 1, column 16: expected this quote to close"),
    ] {
        assert!(message(source).starts_with(expected), "{}", message(source));
    }
}

#[test]
fn each_text_tag_equals_its_typed_form() {
    let base = Style::new(FontSet::from(font(NOTO_SANS)).with_fallback(font(INTER_VARIABLE)));
    let (style, string) = (|| base.clone(), "office бг 10");
    let plain = mesh_of(&Text::new(string, &base));
    for (tag, typed) in [
        ("b", style().with_weight(700.0)),
        ("i", style().with_italic(true)),
        ("u", style().with_underline(Decoration::DEFAULT)),
        ("s color=red", style().with_strikethrough(Decoration::colored(RED))),
        (
            "outline align=centre limit=2 blend=add pictures",
            style().with_effect(
                Outline::DEFAULT
                    .with_align(OutlineAlign::Center)
                    .with_join(Join::Mitre(2.0))
                    .with_blend(Blend::Additive)
                    .with_pictures(true),
            ),
        ),
        (
            "glow blur=4px spread=1px strength=2 color=red",
            style().with_effect(Glow::new(Px(4.0), RED).with_spread(Px(1.0)).with_strength(2.0)),
        ),
        (
            "inner-shadow offset=1px,2px blur=0 spread=1px",
            style().with_effect(
                InnerShadow::DEFAULT
                    .with_offset(Px(1.0), Px(2.0))
                    .with_blur(Px(0.0))
                    .with_spread(Px(1.0)),
            ),
        ),
        ("preset=Neon", style().with_preset(Preset::Neon)),
        ("pixel", style().with_pixelated(true)),
        (
            "wave amplitude=3px length=5",
            style().with_motion(Wave { amplitude: Px(3.0), length: 5.0, ..Wave::DEFAULT }),
        ),
        ("shake", style().with_motion(Shake::DEFAULT)),
        (
            "typewriter speed=2 start=-1 fade=3",
            style().with_motion(Typewriter { speed: 2.0, start: -1.0, fade: 3.0 }),
        ),
        ("sub", style().subscript()),
        ("sup", style().superscript()),
        ("size=0.5em", style().with_size(24.0)),
        ("lang=sr", style().with_language("sr")),
        (
            "spacing letter=1px word=1em",
            style().with_letter_spacing(Px(1.0)).with_word_spacing(Em(1.0)),
        ),
        (
            "font=Inter variation=wght=300",
            style().with_family("Inter").with_variation("wght", 300.0),
        ),
        ("font features=-liga,zero", style().with_feature("liga", 0).with_feature("zero", 1)),
        (
            "font size=9px color=red weight=bold italic",
            style().with_size(9.0).with_color(RED).with_weight(700.0).with_italic(true),
        ),
    ] {
        let source = format!("<{tag}>{string}</{}>", tag.split([' ', '=']).next().unwrap());
        let tagged = mesh_of(&Text::from_markup(&source, &base).unwrap());
        assert_eq!(tagged, mesh_of(&Text::new(string, &typed)), "{tag}");
        assert_ne!(tagged, plain, "{tag}");
    }
}

#[test]
fn gradients_read_as_in_css() {
    let paint = |value: &str| {
        markup(&format!("<color={value}>a</color>")).spans().next().unwrap().1.paint.clone()
    };
    let stops = |offsets: [f32; 4]| Stops::new(offsets.into_iter().zip([RED, GREEN, GREEN, BLUE]));
    for (value, pattern, mapping) in [
        (
            "linear-gradient(red, blue)",
            Pattern::Linear(180f32.to_radians(), [RED, BLUE].into()),
            Mapping::Span,
        ),
        (
            "'Linear-Gradient(to top left, red, blue)' map=line",
            Pattern::Linear(-45f32.to_radians(), [RED, BLUE].into()),
            Mapping::Line,
        ),
        (
            "linear-gradient(30deg, rgb(255, 0, 0), lime 25% 50%, blue)",
            Pattern::Linear(30f32.to_radians(), stops([0.0, 0.25, 0.5, 1.0])),
            Mapping::Span,
        ),
        (
            "radial-gradient(red 25%, lime, lime, blue) map=glyph",
            Pattern::Radial(stops([0.25, 0.5, 0.75, 1.0])),
            Mapping::Glyph,
        ),
        (
            "conic-gradient(from 90deg, red 50%, lime 0, lime 50%, blue)",
            Pattern::Angular(90f32.to_radians(), stops([0.5, 0.5, 0.5, 1.0])),
            Mapping::Span,
        ),
    ] {
        assert_eq!(paint(value), Paint::new(pattern, mapping), "{value}");
    }
}

#[test]
fn images_and_boxes_need_no_closing_tag() {
    let coin = Image::from_rgba(2, 1, [255; 8]).unwrap();
    let source =
        "<img src=coin><img src=coin/><img src='coin' height=10px /><box width=7px descent=0>";
    let text = Text::from_markup_with(
        source,
        &Style::default(),
        &glyphfx::MarkupAssets::default().with_image("coin", coin),
    )
    .unwrap();
    let sizes: Vec<_> = layout_of(&text)
        .inline_boxes()
        .iter()
        .map(|inline| [inline.bounds.width(), inline.bounds.height()])
        .collect();
    assert_near(
        sizes.as_flattened().try_into().unwrap(),
        [96.0, 48.0, 96.0, 48.0, 20.0, 10.0, 7.0, 48.0],
    );
}

#[test]
fn a_path_must_start_with_a_move() {
    for path in ["z M 0 0 L 9 9", "L 9 9", "C 1 2 3 4 5 6"] {
        assert!(message(&format!("<path d='{path}'>a</path>")).contains("an SVG path"));
    }
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth| format!("{}a{}", "<outline>".repeat(depth), "</outline>".repeat(depth));
    assert_eq!(mesh_of(&markup(&nested(limits::MAX_MARKUP_DEPTH))).quads().len(), 257);
    assert!(message(&nested(100_000)).contains("limit of 256"));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn escaped_text_comes_back_unchanged(text in "([<>&;/=a-z é\n]|&lt;|&amp;|</b>){0,20}") {
        let parsed = markup(&format!("<b>{}</b>", escape_markup(&text)));
        prop_assert_eq!(parsed.as_str(), text);
    }

    #[test]
    fn any_markup_parses_or_points_into_itself(source in "(<|</|>|outline|color|width|=|0|red| |'|“|&|\\(|,|é){0,14}") {
        match Text::from_markup(&source, &Style::default()) {
            Ok(text) => prop_assert!(text.as_str().len() <= source.len()),
            Err(error) => prop_assert!(error.line == 1 && error.column <= source.chars().count() + 1),
        }
    }
}
