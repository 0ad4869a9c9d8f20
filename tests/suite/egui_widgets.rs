//! The egui backend, driven by egui_kittest.

use egui::{Color32, Event, OutputCommand, Pos2, TextWrapMode, Ui, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use egui_kittest::wgpu::{WgpuTestRenderer, create_render_state, default_wgpu_setup};
use glyphfx::egui::{Paragraph, install, paint};
use glyphfx::{Label, Style, Text, Transform};

use crate::support::*;

const LONG: &str = "one two three four five six seven eight nine ten eleven twelve";

fn paragraph(string: &str) -> Paragraph {
    Paragraph::new(Text::new(string, &Style::default().with_size(20.0)))
}

fn drawing<'a>(scale: f32, app: impl FnMut(&mut Ui) + 'a) -> Harness<'a> {
    let state = create_render_state(default_wgpu_setup(), Default::default());
    install(&state.device, &mut state.renderer.write(), state.target_format).unwrap();
    let builder = Harness::builder().with_size(vec2(200.0, 120.0)).with_pixels_per_point(scale);
    builder.renderer(WgpuTestRenderer::from_render_state(state)).build_ui(app)
}

fn press(harness: &mut Harness, pos: Pos2, pressed: bool) {
    harness.event(Event::PointerMoved(pos));
    harness.event(Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: Default::default(),
    });
    harness.step();
}

fn copy(harness: &mut Harness) -> Option<String> {
    harness.event(Event::Copy);
    harness.step();
    let mut commands = harness.output().platform_output.commands.iter().rev();
    commands.find_map(|command| {
        if let OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None }
    })
}

#[test]
fn a_paragraph_wraps_truncates_or_extends_and_follows_a_resize() {
    let modes = [TextWrapMode::Wrap, TextWrapMode::Truncate, TextWrapMode::Extend];
    let mut paragraphs = modes.map(|mode| paragraph(&format!("{mode:?} {LONG}")).wrap_mode(mode));
    let mut harness = Harness::builder().with_size(vec2(200.0, 400.0)).build_ui(|ui| {
        paragraphs.iter_mut().for_each(|paragraph| _ = ui.add(paragraph));
        ui.add(&mut Paragraph::new(Text::new("x", &Style::default().with_size(-1.0))));
    });
    let [wrapped, cut, long] =
        modes.map(|mode| harness.get_by_label_contains(&format!("{mode:?}")).rect());
    assert!(wrapped.width() <= 200.0 && cut.width() <= 200.0 && long.width() > 600.0);
    assert!(wrapped.height() > 3.5 * cut.height() && cut.height() == long.height());
    harness.get_by_label_contains("size must be");
    harness.set_size(vec2(1000.0, 400.0)).run();
    assert_eq!(harness.get_by_label_contains("Wrap").rect().height(), cut.height());
}

#[test]
fn dragging_selects_across_paragraphs_in_either_direction_and_a_double_click_selects_a_word() {
    let mut paragraphs = ["first line", "middle", "last word"].map(paragraph);
    let builder = Harness::builder().with_step_dt(0.01);
    let mut harness =
        builder.build_ui(|ui| paragraphs.iter_mut().for_each(|paragraph| _ = ui.add(paragraph)));
    let [first, last] = ["first line", "last word"].map(|label| harness.get_by_label(label).rect());
    let width = |string| layout_of(paragraph(string).text()).width();
    let [from, to] = [
        first.left_center() + vec2(width("first"), 0.0),
        last.left_center() + vec2(width("last"), 0.0),
    ];
    for [from, to] in [[from, to], [to, from]] {
        press(&mut harness, from, true);
        press(&mut harness, to, false);
        assert_eq!(copy(&mut harness).as_deref(), Some(" line\nmiddle\nlast"));
    }
    for pressed in [true, false, true, false] {
        press(&mut harness, last.right_center() - vec2(9.0, 0.0), pressed);
    }
    assert_eq!(copy(&mut harness).as_deref(), Some("word"));
    press(&mut harness, pos2(500.0, 300.0), true);
    assert_eq!(copy(&mut harness), None);
}

#[test]
fn text_is_clipped_and_takes_its_turn_among_egui_s_shapes_at_any_scale() {
    let mesh = std::sync::Arc::new(mesh_of(&markup("<color=red>█████</color>")));
    for scale in [1.0, 1.5] {
        let mut harness = drawing(scale, |ui| {
            let clipped = ui
                .painter()
                .with_clip_rect(egui::Rect::from_min_max(pos2(20.0, 10.0), pos2(100.0, 100.0)));
            paint(&clipped, Label::new(mesh.clone()).at(0.0, 50.0));
            paint(&clipped, Label::new(mesh.clone()).at(f32::NAN, 50.0));
            ui.painter().rect_filled(
                egui::Rect::from_min_max(pos2(50.0, 10.0), pos2(80.0, 60.0)),
                0.0,
                Color32::BLUE,
            );
            let small =
                Label::new(mesh.clone()).with_transform(Transform::scale(0.5)).at(70.0, 40.0);
            paint(ui.painter(), small.with_tint(glyphfx::Color::BLACK));
        });
        let image = harness.render().unwrap();
        let at = |x: f32, y: f32| image.get_pixel((x * scale) as u32, (y * scale) as u32).0;
        assert_eq!(
            [at(21.0, 30.0), at(60.0, 30.0), at(75.0, 30.0), at(99.0, 52.0)],
            [[255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 255], [255, 0, 0, 255]]
        );
        assert!(at(18.0, 30.0)[0] < 99 && at(101.0, 52.0)[0] < 99);
    }
}

#[test]
fn a_paragraph_s_ink_fills_the_room_that_it_took() {
    let mut block = paragraph("████");
    let mut harness = drawing(1.5, |ui| _ = ui.vertical_centered(|ui| ui.add(&mut block)));
    let (image, room) = (harness.render().unwrap(), harness.get_by_label("████").rect());
    let ink = image.enumerate_pixels().filter(|(.., pixel)| pixel.0[0] > 200);
    let ink = egui::Rect::from_points(&Vec::from_iter(
        ink.map(|(x, y, _)| pos2(x as f32 + 0.5, y as f32 + 0.5) / 1.5),
    ));
    assert!(
        (ink.center().x - 100.0).abs() < 1.0 && (ink.size() - vec2(61.5, 23.3)).length() < 2.0,
        "{ink} in {room}"
    );
}

#[test]
fn a_selection_keeps_to_its_column_and_to_its_text() {
    let columns =
        [["left one", "left two"], ["right one", "right two"]].map(|column| column.map(paragraph));
    let show = |ui: &mut Ui, columns: &mut [[Paragraph; 2]; 2]| {
        ui.columns(2, |uis| {
            uis.iter_mut()
                .zip(columns)
                .for_each(|(ui, column)| column.iter_mut().for_each(|row| _ = ui.add(row)))
        });
    };
    let columns = std::cell::RefCell::new(columns);
    let mut harness = Harness::new_ui(|ui| show(ui, &mut columns.borrow_mut()));
    let start = harness.get_by_label("left one").rect().left_center();
    press(&mut harness, start + vec2(1.0, 0.0), true);
    press(&mut harness, start + vec2(layout_of(paragraph("left").text()).width(), 0.0), false);
    assert_eq!(copy(&mut harness).as_deref(), Some("left"));
    columns.borrow_mut()[0][0] = paragraph("other text");
    assert_eq!(copy(&mut harness), None);
}

#[test]
fn text_follows_a_shape_that_egui_moves_and_motions_start_when_it_shows() {
    let text = Text::from_markup(
        "<color=red><typewriter speed=0.1>██</typewriter></color>",
        &Style::default(),
    )
    .unwrap();
    let mut block = Paragraph::new(text);
    let mut harness = drawing(1.5, |ui| {
        if ui.input(|input| input.time) > 50.0 {
            ui.with_visual_transform(
                egui::emath::TSTransform::from_translation(vec2(60.0, 40.0)),
                |ui| ui.add(&mut block),
            );
        }
    });
    harness.input_mut().time = Some(60.0);
    harness.step();
    let image = harness.render().unwrap();
    let is_red = |x: u32, y: u32| image.get_pixel(3 * x / 2, 3 * y / 2).0 == [255, 0, 0, 255];
    assert_eq!([is_red(20, 30), is_red(80, 70), is_red(120, 70)], [false, true, false]);
}

#[test]
fn a_paragraph_in_a_panel_without_room_ignores_the_pointer() {
    let mut harness = Harness::new_ui(|ui| {
        ui.set_clip_rect(egui::Rect { min: pos2(50.0, 50.0), max: pos2(40.0, 60.0) });
        ui.add(&mut paragraph("hidden"));
    });
    press(&mut harness, pos2(20.0, 20.0), true);
    press(&mut harness, pos2(60.0, 20.0), false);
    assert_eq!(copy(&mut harness), None);
}
