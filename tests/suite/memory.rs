//! The atlas under a budget, and glyph data made ahead of time.

use glyphfx::Length::Px;
use glyphfx::*;

use crate::support::gpu::{Canvas, HOST};
use crate::support::*;

const BUDGET: usize = 16 << 20;

fn han(numbers: std::ops::Range<u32>, style: &Style) -> Mesh {
    let string: String = numbers.map(|number| char::from_u32(0x4E00 + number).unwrap()).collect();
    mesh_of(&Text::new(&string, style))
}

fn outlined_han(size: f32) -> Style {
    Style::new(font(NOTO_CJK)).with_size(size).with_effect(Outline::new(Px(1.0), RED))
}

fn prepare(renderer: &mut Renderer, label: Label<&Mesh>) -> Statistics {
    let mut encoder = HOST.encoder();
    renderer.prepare(&mut encoder, [2000, 200], [label]).unwrap();
    HOST.queue.submit([encoder.finish()]);
    renderer.statistics()
}

#[test]
fn animating_size_and_outline_levels_off_under_the_budget() {
    let mut renderer = Canvas::new([1; 2]).renderer();
    renderer.set_atlas_budget(BUDGET);
    let (mut layouts, mut generator, base) =
        (LayoutContext::new(), MeshGenerator::new(), Style::default());
    let bytes = (0..10_000).map(|step| {
        let outline = Outline::new(Px(3.0 + 2.5 * (step as f32 / 7.0).sin()), RED);
        let text = Text::new(
            "Pulse 42",
            &base.clone().with_size(20.0 + 0.006 * step as f32).with_effect(outline),
        );
        let mesh = generator
            .generate(&layouts.layout(&text, &LayoutOptions::DEFAULT).unwrap(), &text)
            .unwrap();
        prepare(&mut renderer, Label::new(&mesh).at(10.0, 100.0)).atlas_bytes
    });
    assert!(bytes.max().unwrap() < BUDGET);
}

#[test]
fn scrolling_through_han_stays_in_the_budget_and_spares_a_batch_that_is_not_prepared_again() {
    let (canvas, style) = (Canvas::new([200, 40]), outlined_han(12.0));
    let (mut renderer, mut batch) = (canvas.renderer(), Batch::new(canvas.target));
    renderer.set_atlas_budget(BUDGET);
    batch.insert(Label::new(han(20_500..20_510, &style)).at(5.0, 25.0));
    let before = canvas.draw_batch(&mut renderer, &mut batch);
    let mut uploaded = 0;
    for first in (0..20_000).step_by(20) {
        let statistics =
            prepare(&mut renderer, Label::new(&han(first..first + 20, &style)).at(0.0, 50.0));
        assert!(statistics.atlas_bytes < BUDGET);
        uploaded += statistics.uploaded_bytes;
    }
    assert!(uploaded > 5 * BUDGET, "nothing had to be evicted");
    assert!(canvas.show(|pass| batch.render(pass)) == before);
    assert!(canvas.draw_batch(&mut renderer, &mut batch) == before);
}

#[test]
fn kept_labels_out_of_sight_hold_no_tiles() {
    let (canvas, style) = (Canvas::new([1000, 40]), outlined_han(24.0));
    let (mut renderer, mut batch) = (canvas.renderer(), Batch::new(canvas.target));
    renderer.set_atlas_budget(BUDGET);
    let ids: Vec<_> = (0..150)
        .map(|row| batch.insert(Label::new(han(10 * row..10 * row + 10, &style)).at(0.0, -99.0)))
        .collect();
    for id in ids {
        batch.get_mut(id).unwrap().position[1] = 30.0;
        canvas.draw_batch(&mut renderer, &mut batch);
        batch.get_mut(id).unwrap().position[1] = 999.0;
    }
    assert!(batch.statistics().atlas_bytes < BUDGET / 2 + (1 << 20));
}

#[test]
fn what_another_thread_prewarmed_need_not_be_made_again() {
    let style = outlined_han(16.0).with_effect(Shadow::DEFAULT.with_blur(Px(12.0)));
    let mesh = han(0..500, &style);
    let canvas = Canvas::new([2000, 60]);
    let mut renderer = canvas.renderer();
    renderer.absorb(
        std::thread::scope(|scope| scope.spawn(|| Prewarmed::new([Label::new(&mesh)])).join())
            .unwrap()
            .unwrap(),
    );
    // This frame uploads the atlas, so that a later one uploads only what it has to make.
    prepare(&mut renderer, Label::new(&mesh).at(0.0, 9999.0));

    let mut cold = canvas.renderer();
    for left in [0.0, -6000.0] {
        let label = Label::new(&mesh).at(left, 35.0);
        assert!(
            canvas
                .draw_rounds(&mut renderer, &[&[label]])
                .largest_difference(&canvas.draw_rounds(&mut cold, &[&[label]]))
                < 0.01
        );
        assert!(10 * renderer.statistics().uploaded_bytes < cold.statistics().uploaded_bytes);
    }
}

/// GL takes an array of 1 layer for a plain texture, and one of 6 or 12 for a cube.
#[test]
fn text_looks_the_same_as_the_atlas_grows_page_by_page() {
    let canvas = Canvas::new([200, 60]);
    let (mut renderer, style) = (canvas.renderer(), outlined_han(30.0));
    for first in (0..).step_by(10) {
        let mesh = han(first..first + 10, &style);
        let pages = prepare(&mut renderer, Label::new(&mesh).at(0.0, 50.0)).atlas_bytes >> 21;
        if first % 40 == 0 {
            let label = Label::new(&mesh).at(0.0, 45.0);
            assert!(
                canvas
                    .draw_rounds(&mut renderer, &[&[label]])
                    .largest_difference(&canvas.draw(&[label]))
                    < 0.01
            );
        }
        if pages > 13 {
            break;
        }
    }
}
