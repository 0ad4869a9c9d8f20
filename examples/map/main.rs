//! 5,000 names in seven scripts, under pan, zoom and rotation: `cargo run --release --example map`.
//!
//! The camera moves the labels and does not scale them, so halos keep their width on screen, and no
//! frame uploads a vertex.

#[path = "../host/mod.rs"]
mod host;
mod places;

use glyphfx::{Batch, LabelId, Prewarmed, Rect, Renderer, Transform};
use host::{App, Frame, Gpu, Outcome};

struct Marker {
    id: LabelId,
    position: [f32; 2],
    is_river: bool,
    /// In the layout's pixels.
    bounds: Rect,
}

struct Map {
    renderer: Renderer,
    batch: Batch,
    markers: Vec<Marker>,
}

fn camera(seconds: f32, [width, height]: [f32; 2]) -> (Transform, Transform) {
    let turn = Transform::rotate(0.5 * (0.23 * seconds).sin());
    let to_screen =
        Transform::translate(-900.0 * (0.11 * seconds).sin(), -700.0 * (0.07 * seconds).sin())
            .then(turn)
            .then(Transform::scale((-0.3 + (0.3 * seconds).sin()).exp2()))
            .then(Transform::translate(width / 2.0, height / 2.0));
    (to_screen, turn)
}

fn overlap(a: &Rect, b: &Rect) -> bool {
    (0..2).all(|axis| a.min[axis] < b.max[axis] && b.min[axis] < a.max[axis])
}

impl App for Map {
    fn new(gpu: &Gpu) -> Outcome<Self> {
        let (mut renderer, mut batch) =
            (Renderer::new(&gpu.device, gpu.format)?, Batch::new(gpu.format));
        let places = places::all()?;
        renderer.absorb(Prewarmed::new(places.iter().map(|place| place.label.as_ref()))?);
        let keep = |places::Place { position, is_river, label }| {
            let bounds = label.mesh.bounds().unwrap_or_default();
            Marker { id: batch.insert(label), position, is_river, bounds }
        };
        let markers = places.into_iter().map(keep).collect();
        Ok(Self { renderer, batch, markers })
    }

    fn draw(&mut self, frame: &mut Frame) -> Outcome {
        let screen =
            Rect { min: [0.0; 2], max: frame.size.map(|side| side as f32 / frame.scale_factor) };
        let ((to_screen, turn), mut taken) = (camera(frame.seconds, screen.max), Vec::new());
        for marker in &self.markers {
            let label = self.batch.get_mut(marker.id)?;
            label.position = to_screen.apply(marker.position);
            label.transform = if marker.is_river { turn } else { Transform::IDENTITY };
            let bounds = label.to_target().apply_to_rect(marker.bounds);
            let has_room =
                overlap(&bounds, &screen) && !taken.iter().any(|other| overlap(&bounds, other));
            taken.extend(has_room.then_some(bounds));
            label.opacity = f32::from(has_room);
        }
        self.batch.set_scale_factor(frame.scale_factor);
        self.renderer.prepare_batch(&mut self.batch, &mut frame.encoder, frame.size, [])?;
        self.batch.render(&mut host::passes::begin_pass(
            &mut frame.encoder,
            &frame.view,
            None,
            [0.42, 0.55, 0.36],
        ));
        Ok(())
    }
}

fn main() -> Outcome {
    host::run::<Map>()
}

#[test]
fn moving_the_camera_uploads_no_vertices() -> Outcome {
    let mut offscreen = host::offscreen::Offscreen::<Map>::new()?;
    let mut before = offscreen.pixels(0.0, 1.0)?;
    assert_eq!(offscreen.app.batch.labels().len(), places::COUNT);
    for seconds in [0.5, 5.0, 16.0] {
        let (pixels, statistics) =
            (offscreen.pixels(seconds, 1.0)?, offscreen.app.batch.statistics());
        assert!(
            pixels != before && pixels.iter().filter(|[.., blue, _]| *blue > 235).count() > 5000
        );
        assert_eq!((statistics.uploaded_vertex_bytes, statistics.draws), (0, 1));
        assert!(statistics.quads < 10_000);
        before = pixels;
    }
    Ok(())
}
