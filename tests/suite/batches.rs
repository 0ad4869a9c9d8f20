//! Kept labels, against the same labels drawn for one frame; and batches beside each other.

use std::sync::Arc;

use glyphfx::*;
use proptest::prelude::*;
use wgpu::TextureFormat as Format;

use crate::support::gpu::{Canvas, HOST, Host};
use crate::support::scene::zoomed;
use crate::support::*;

const SOURCES: [&str; 7] = [
    "Plain",
    "<outline color=red><u>-128</u></outline>",
    "<preset=subtitle>So<size=1.3em>ft</size></preset>",
    "<preset=comic>Pow</preset>",
    "<outline color=#00f8><color=#fff8>Gl</color><color=#0f08>ass</color></outline>",
    "<extrude>A line that is far longer than the target is wide</extrude>",
    "",
];

fn meshes() -> [Arc<Mesh>; 7] {
    SOURCES.map(|source| Arc::new(mesh_of(&markup(source))))
}

#[derive(Clone, Debug)]
enum Edit {
    Insert(usize),
    Remove,
    Replace(usize),
    Move([f32; 2]),
    Zoom(f32, f32),
    Fade(f32),
    Tint([u8; 4]),
    Clip(Option<[f32; 2]>),
    Order(i32),
}

fn edits() -> impl Strategy<Value = Edit> {
    prop_oneof![
        (0..7usize).prop_map(Edit::Insert),
        (0..7usize).prop_map(Edit::Insert),
        Just(Edit::Remove),
        (0..7usize).prop_map(Edit::Replace),
        [-150f32..150.0, -20f32..140.0].prop_map(Edit::Move),
        (0f32..2.0, -40f32..40.0).prop_map(|(scale, degrees)| Edit::Zoom(scale, degrees)),
        (0f32..1.2).prop_map(Edit::Fade),
        any::<[u8; 4]>().prop_map(Edit::Tint),
        prop::option::of([0f32..80.0, 0f32..50.0]).prop_map(Edit::Clip),
        (-1..2).prop_map(Edit::Order),
    ]
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn labels_that_share_brushes_look_like_each_prepared_alone(places in prop::collection::vec((0..7usize, 0..3usize, [-20f32..120.0, 10f32..110.0], any::<bool>()), 30)) {
        let (canvas, meshes) = (Canvas::new([160, 100]), meshes());
        let labels = Vec::from_iter(places.into_iter().map(|(mesh, zoom, [x, y], is_tinted)| {
            let label = Label::new(&*meshes[mesh]).with_transform(Transform::scale([0.3, 0.5, 1.0][zoom])).at(x, y);
            if is_tinted { label.with_tint(GREEN) } else { label }
        }));
        let alone = canvas.draw_rounds(&mut canvas.renderer(), &Vec::from_iter(labels.chunks(1)));
        // Where a layer lies in scratch memory changes its rounding.
        prop_assert!(canvas.draw(&labels).largest_difference(&alone) < 2.5 / 255.0);
    }

    #[test]
    fn kept_labels_look_like_fresh_ones_after_any_edits(script in prop::collection::vec((edits(), 0..100usize), 60)) {
        let (canvas, meshes) = (Canvas::new([160, 100]), meshes());
        let (mut renderer, mut batch, mut ids) = (canvas.renderer(), Batch::new(canvas.target), Vec::new());
        for (edit, choice) in script {
            let index = choice % ids.len().max(1);
            match (edit, ids.get(index).map(|&id| batch.get_mut(id).unwrap())) {
                (Edit::Insert(mesh), _) => ids.push(batch.insert(Label::new(meshes[mesh].clone()).at(choice as f32, 60.3))),
                (_, None) => {}
                (Edit::Remove, _) => drop(batch.remove(ids.remove(index)).unwrap()),
                (Edit::Replace(mesh), Some(label)) => label.mesh = meshes[mesh].clone(),
                (Edit::Move(to), Some(label)) => label.position = to,
                (Edit::Zoom(scale, degrees), Some(label)) => label.transform = zoomed(scale, degrees),
                (Edit::Fade(opacity), Some(label)) => label.opacity = opacity,
                (Edit::Tint([r, g, b, a]), Some(label)) => label.tint = Color::rgba(r, g, b, a),
                (Edit::Clip(corner), Some(label)) => label.clip = corner.map(|min| Rect { min, max: min.map(|at| at + 50.0) }),
                (Edit::Order(order), Some(label)) => label.order = order,
            }
            let kept = canvas.draw_batch(&mut renderer, &mut batch);
            let labels: Vec<_> = ids.iter().map(|&id| batch.get(id).unwrap().as_ref()).collect();
            let difference = kept.largest_difference(&canvas.draw_rounds(&mut renderer, &[&labels]));
            prop_assert!(difference < 0.02, "{difference}");
        }
    }
}

#[test]
fn a_tint_multiplies_and_a_clip_cuts_every_kind_of_layer() {
    let canvas = Canvas::new([150, 70]);
    for (mesh, opacity) in meshes()[..6].iter().flat_map(|mesh| [(mesh, 1.0), (mesh, 0.6)]) {
        let label = Label::new(&**mesh).at(8.0, 50.0).with_opacity(opacity);
        let clip = Rect { min: [19.8, 30.0], max: [60.3, 45.0] };
        let whole = canvas.draw(&[label]);
        let cut = canvas.draw(&[label.with_clip(clip).with_tint(Color::rgb(255, 128, 0))]);
        for (x, y) in (0..150).flat_map(|x| (0..70).map(move |y| (x, y))) {
            let [r, g, _, a] = whole.at(x, y);
            let is_inside = (20..60).contains(&x) && (30..45).contains(&y);
            assert_near(cut.at(x, y), if is_inside { [r, g / 2.0, 0.0, a] } else { [0.0; 4] });
        }
    }
}

#[test]
fn only_what_changed_is_uploaded_and_only_what_shows_is_drawn() {
    let (canvas, meshes) = (Canvas::new([300, 200]), meshes());
    let (mut renderer, mut batch) = (canvas.renderer(), Batch::new(canvas.target));
    let place = |index: usize| Label::new(meshes[1].clone()).at(index as f32 * 110.0, 100.0);
    let ids: Vec<_> = (0..2000).map(|index| batch.insert(place(index))).collect();
    let mut frame =
        |batch: &mut Batch| (canvas.draw_batch(&mut renderer, batch), batch.statistics());

    let (first, statistics) = frame(&mut batch);
    assert_eq!((statistics.draws, statistics.quads), (1, 3 * meshes[1].quads().len()));
    let (second, statistics) = frame(&mut batch);
    assert!(first == second && statistics.uploaded_bytes == 0);

    for _ in 0..3 {
        ids.iter().for_each(|&id| batch.get_mut(id).unwrap().position[0] -= 5000.5);
        let (image, statistics) = frame(&mut batch);
        assert!(
            statistics.uploaded_vertex_bytes == 0 && image.alpha().iter().sum::<f32>() > 1000.0
        );
    }
    batch.get_mut(ids[137]).unwrap().position[1] += 1.0;
    assert!((1..1000).contains(&frame(&mut batch).1.uploaded_bytes));
    batch.get_mut(ids[137]).unwrap().mesh = meshes[0].clone();
    assert!((1..4000).contains(&frame(&mut batch).1.uploaded_vertex_bytes));
}

#[test]
fn orders_can_be_drawn_apart_and_passing_labels_take_their_place_among_kept_ones() {
    let block = |color: &str| mesh_of(&markup(&format!("<color={color}>█</color>")));
    let (canvas, green) = (Canvas::new([4, 4]), block("lime"));
    let (mut renderer, mut batch) = (canvas.renderer(), Batch::new(canvas.target));
    batch.insert(Label::new(block("blue")).at(-5.0, 10.0).with_order(7));
    batch.insert(Label::new(block("#f008")).at(-5.0, 10.0).with_order(-2));
    batch.insert(Label::new(block("white")).at(-5.0, 10.0));
    let mut encoder = HOST.encoder();
    renderer
        .prepare_batch(&mut batch, &mut encoder, canvas.size, [Label::new(&green).at(-5.0, 10.0)])
        .unwrap();
    HOST.queue.submit([encoder.finish()]);
    assert_near(canvas.show(|pass| batch.render(pass)).at(1, 1), [0.0, 0.0, 1.0, 1.0]);
    assert_near(canvas.show(|pass| batch.render_orders(pass, ..7)).at(1, 1), [0.0, 1.0, 0.0, 1.0]);
    assert_near(
        canvas.show(|pass| batch.render_orders(pass, -2..=-1)).at(1, 1),
        [0.533, 0.0, 0.0, 0.533],
    );
    assert_near(canvas.show(|pass| batch.render_orders(pass, 1..7)).at(1, 1), [0.0; 4]);
}

#[test]
fn batches_of_one_frame_have_their_own_targets_and_scale_factors() {
    let (mut renderer, meshes) = (Canvas::new([1; 2]).renderer(), meshes());
    let mut encoder = HOST.encoder();
    let setups = [
        (Format::Rgba8Unorm, 1, 1.0),
        (Format::Rgba8UnormSrgb, 4, 1.25),
        (Format::Rgba16Float, 1, 2.0),
    ];
    let prepared = setups.map(|(format, samples, factor)| {
        let canvas =
            Canvas { target: Target::new(format).with_samples(samples), ..Canvas::new([260, 140]) };
        let mut batch = Batch::new(canvas.target);
        batch.set_scale_factor(factor);
        batch.insert(Label::new(meshes[2].clone()).at(8.0, 52.0));
        renderer.prepare_batch(&mut batch, &mut encoder, canvas.size, []).unwrap();
        (canvas, batch, factor)
    });
    HOST.queue.submit([encoder.finish()]);
    for (canvas, batch, factor) in prepared {
        let scaled = Label::new(&*meshes[2])
            .with_transform(Transform::scale(factor))
            .at(8.0 * factor, 52.0 * factor);
        assert!(
            canvas.show(|pass| batch.render(pass)).largest_difference(&canvas.draw(&[scaled]))
                < 0.01
        );
    }
}

#[test]
fn a_batch_outlives_a_dropped_encoder_and_a_lost_device() {
    let open = || Canvas { host: Box::leak(Box::new(Host::open())), ..Canvas::new([200, 200]) };
    let (first, meshes) = (open(), meshes());
    let (mut renderer, mut batch) = (first.renderer(), Batch::new(first.target));
    for (row, mesh) in meshes.iter().enumerate() {
        batch.insert(Label::new(mesh.clone()).at(5.0, 40.0 + 30.0 * row as f32));
    }
    renderer.prepare_batch(&mut batch, &mut first.host.encoder(), first.size, []).unwrap();
    let before = first.draw_batch(&mut renderer, &mut batch);
    assert!(before.alpha().iter().sum::<f32>() > 5000.0);
    first.host.device.destroy();

    let second = open();
    assert!(second.draw_batch(&mut second.renderer(), &mut batch) == before);
}

#[test]
fn bad_input_is_named_and_the_next_frame_works() {
    let (canvas, meshes) = (Canvas::new([100, 60]), meshes());
    let (mut renderer, mut batch, mut other) =
        (canvas.renderer(), Batch::new(canvas.target), Batch::new(canvas.target));
    let label = Label::new(meshes[0].clone()).at(2.0, 45.0);
    let (removed, foreign) = (batch.insert(label.clone()), other.insert(label.clone()));
    assert_eq!(batch.get(foreign).err(), Some(StaleLabel));
    batch.remove(removed).unwrap();
    let id = batch.insert(label.clone());
    assert!(batch.get_mut(removed).is_err() && batch.remove(removed).is_err());

    let mut check = |spoil: &dyn Fn(&mut Batch), is_expected: &dyn Fn(RenderError) -> bool| {
        spoil(&mut batch);
        assert!(is_expected(
            renderer.prepare_batch(&mut batch, &mut HOST.encoder(), canvas.size, []).unwrap_err()
        ));
        assert!(canvas.show(|pass| batch.render(pass)).alpha().iter().all(|&alpha| alpha == 0.0));
        *batch.get_mut(id).unwrap() = label.clone();
        batch.set_scale_factor(1.0);
        batch.set_target(canvas.target);
        assert!(canvas.draw_batch(&mut renderer, &mut batch) == canvas.draw(&[label.as_ref()]));
    };
    check(&|batch| batch.get_mut(id).unwrap().position[0] = f32::NAN, &|error| {
        error == RenderError::InvalidKeptLabel(id)
    });
    check(&|batch| batch.set_scale_factor(0.0), &|error| {
        error == RenderError::InvalidScaleFactor(0.0)
    });
    check(&|batch| batch.set_target(Format::R32Uint), &|error| {
        matches!(error, RenderError::UnsupportedTarget(_))
    });
}

#[test]
fn a_pass_of_another_format_is_named_and_a_new_renderer_recovers() {
    let (canvas, mesh) = (Canvas::new([100, 60]), mesh_of(&markup("<preset=neon>Hi</preset>")));
    let (mut renderer, mut batch) = (canvas.renderer(), Batch::new(Format::Rgba16Float));
    let id = batch.insert(Label::new(mesh).at(20.0, 45.0));
    let scope = HOST.device.push_error_scope(wgpu::ErrorFilter::Validation);
    let (mut encoder, view) =
        (HOST.encoder(), canvas.texture(Format::Rgba8Unorm, 1).create_view(&Default::default()));
    renderer.prepare_batch(&mut batch, &mut encoder, canvas.size, []).unwrap();
    let attachment = wgpu::RenderPassColorAttachment {
        view: &view,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    batch.render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    }));
    HOST.queue.submit([encoder.finish()]);
    let message = pollster::block_on(scope.pop()).unwrap().to_string();
    assert!(message.contains("Rgba16Float") && message.contains("Rgba8Unorm"), "{message}");

    batch.set_target(canvas.target);
    let moved = canvas.draw_batch(&mut canvas.renderer(), &mut batch);
    assert!(moved.largest_difference(&canvas.draw(&[batch.get(id).unwrap().as_ref()])) < 0.01);
}
