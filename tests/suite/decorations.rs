//! Underlines and strikethroughs.

use glyphfx::*;

use crate::support::gpu::{self, Canvas};
use crate::support::*;

/// Noto Sans at 100 px, whose underline runs from 10 to 15 px below the baseline, at y = 100.
fn draw(source: &str) -> gpu::Image {
    let text = Text::from_markup(source, &Style::new(font(NOTO_SANS)).with_size(100.0)).unwrap();
    Canvas::new([400, 150]).draw(&[Label::new(&mesh_of(&text)).at(20.0, 100.0)])
}

fn is_rule(quad: &Quad) -> bool {
    matches!(quad.vertices[0].glyph.source(), GlyphSource::Rule(_))
}

#[test]
fn an_underline_lies_where_the_font_says_and_has_no_seam_between_spans() {
    let image = draw("<u color=red>n<color=blue>n</color> n</u>");
    for x in 21..225 {
        assert_near([109, 110, 114, 115].map(|y| image.at(x, y)[3]), [0.0, 1.0, 1.0, 0.0]);
        assert_near(image.at(x, 112), [1.0, 0.0, 0.0, 1.0]);
    }
}

#[test]
fn an_underline_keeps_clear_of_descenders() {
    let (plain, underlined) = (draw("npnqn"), draw("<u color=red>npnqn</u>"));
    let distance_to_stem = |x: usize| {
        (0..400)
            .filter(|&other| plain.at(other, 112)[3] > 0.0)
            .map(|other| other.abs_diff(x))
            .min()
            .unwrap()
    };
    for x in 21..325 {
        let is_red = underlined.at(x, 112)[0] > underlined.at(x, 112)[1];
        assert!(if is_red { distance_to_stem(x) > 3 } else { distance_to_stem(x) < 9 }, "at {x}");
    }
}

#[test]
fn decorations_get_outlines_and_shadows_like_glyphs() {
    let image = draw(
        "<shadow offset=0,20px blur=0 color=blue><outline width=4px color=red><u>\u{A0}\u{A0}</u></outline></shadow>",
    );
    let (clear, white, red, blue) =
        ([0.0; 4], [1.0; 4], [1.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0]);
    assert_eq!(
        [105, 106, 112, 118, 119, 126, 138, 139].map(|y| image.at(40, y)),
        [clear, red, white, red, clear, blue, blue, clear]
    );
    // The outline's corner is round.
    assert_eq!([image.at(16, 112), image.at(16, 106)], [red, clear]);
}

#[test]
fn an_underline_is_behind_the_glyphs_and_a_strikethrough_in_front() {
    let mesh = mesh_of(&markup("<s><u>ab</u></s>"));
    assert_eq!(drawn(&mesh).iter().map(is_rule).collect::<Vec<_>>(), [true, false, false, true]);
    assert!(mesh.rules()[0].min[1] > 0.0 && mesh.rules()[1].max[1] < -0.1);
}

#[test]
fn decorations_need_no_new_layout_and_stop_before_hanging_spaces() {
    for (plain, struck) in [("one  two", "<s>one  two</s>"), ("אבג  דהו", "<s>אבג  דהו</s>")]
    {
        let layout = LayoutContext::new()
            .layout(&markup(plain), &LayoutOptions::DEFAULT.with_width(90.0))
            .unwrap();
        let mesh = MeshGenerator::new().generate(&layout, &markup(struck)).unwrap();
        let rules: Vec<_> = mesh.quads().iter().filter(|quad| is_rule(quad)).collect();
        assert_eq!(rules.len(), 2);
        for (rule, line) in rules.into_iter().zip(layout.lines()) {
            assert_near(
                [0, 1].map(|corner| rule.vertices[corner].position[0]),
                [line.left, line.left + line.width],
            );
        }
    }
}
