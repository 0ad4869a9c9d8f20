//! Per-cluster transforms, tints and visibility.

use std::sync::{Arc, Mutex};

use glyphfx::lyon::math::point;
use glyphfx::*;

use crate::support::gpu::Canvas;
use crate::support::*;

fn at_time(text: &Text, seconds: f32) -> Mesh {
    let mut generator = MeshGenerator::new();
    generator.set_time(seconds);
    generate(&mut generator, text)
}

/// How far each quad has moved from where it is without motions.
fn moves(source: &str, still: &str, seconds: f32) -> Vec<[f32; 2]> {
    let (moving, still) = (at_time(&markup(source), seconds), mesh_of(&markup(still)));
    let pairs = moving.quads().iter().zip(still.quads());
    pairs
        .map(|(moved, still)| {
            [0, 1].map(|axis| moved.vertices[0].position[axis] - still.vertices[0].position[axis])
        })
        .collect()
}

#[derive(Debug)]
struct Fixed(Pose, Arc<Mutex<Vec<(usize, usize)>>>);

impl Motion for Fixed {
    fn pose(&self, cluster: &Cluster, pose: &mut Pose) {
        self.1.lock().unwrap().push((cluster.index, cluster.offset));
        *pose = self.0;
    }
}

fn posed(change: impl FnOnce(&mut Pose)) -> Fixed {
    let mut pose = Pose::REST;
    change(&mut pose);
    Fixed(pose, Arc::default())
}

#[test]
fn a_motion_sees_each_of_its_clusters_once_in_reading_order() {
    let motion = posed(|_| {});
    let (seen, style) = (motion.1.clone(), Style::default().with_motion(motion));
    let text = Text::new("x", &Style::default())
        .with_span("אב q\u{301}", &style)
        .with_span("\nz", &style.clone().with_color(RED));
    mesh_of(&text.with_span("x", &Style::default()).with_span("y", &style));
    assert_eq!(*seen.lock().unwrap(), [(0, 1), (1, 3), (2, 5), (3, 6), (4, 10), (0, 12)]);
}

#[test]
fn a_posed_cluster_with_all_its_effects_looks_like_a_transformed_label() {
    let turn = Transform::scale(1.7).then(Transform::rotate(0.5));
    let style = Style::default()
        .with_preset(Preset::Comic)
        .with_effect(Extrude::DEFAULT)
        .with_strikethrough(Decoration::DEFAULT);
    let (still, canvas) = (Text::new("R", &style), Canvas::new([160, 160]));
    let pivot = [layout_of(&still).width() / 2.0, 0.0];
    let moved = mesh_of(&Text::new("R", &style.with_motion(posed(|pose| pose.transform = turn))));
    let image = canvas.draw(&[Label::new(&moved).with_anchor(pivot).at(60.0, 100.0)]);
    let expected = canvas.draw(&[Label::new(&mesh_of(&still))
        .with_anchor(pivot)
        .with_transform(turn)
        .at(60.0, 100.0)]);
    assert!(
        image.largest_difference(&expected) < 0.05 && image.alpha().iter().sum::<f32>() > 3000.0
    );
}

#[test]
fn a_tint_colours_the_face_and_fades_the_effects() {
    let style = Style::default().with_effect(Outline::new(Length::Px(2.0), BLUE));
    let mesh = mesh_of(&Text::new(
        "a",
        &style.with_motion(posed(|pose| pose.tint = Color::rgba(255, 0, 0, 100))),
    ));
    assert_eq!(colors(&mesh), [Color::rgba(0, 0, 255, 100), Color::rgba(255, 0, 0, 100)]);
}

#[test]
fn a_wave_travels_and_a_shake_stays_within_its_amplitude() {
    let wave = "<wave amplitude=10px length=4 speed=2><outline>abcd</outline></wave>";
    for (seconds, heights) in [(0.0, [0.0, 10.0, 0.0, -10.0]), (0.125, [-10.0, 0.0, 10.0, 0.0])] {
        let moves = moves(wave, "<outline>abcd</outline>", seconds);
        moves
            .iter()
            .zip(heights.iter().cycle())
            .for_each(|(moved, &height)| assert_near(*moved, [0.0, height]));
    }
    let shaken = |seconds| {
        moves(
            &format!("<shake amplitude=3px speed=10>{}</shake>", "x".repeat(50)),
            &"x".repeat(50),
            seconds,
        )
    };
    let spread = Rect::around(shaken(0.01)).unwrap();
    assert!(
        spread.width() > 5.0
            && spread.height() > 5.0
            && spread.corners().as_flattened().iter().all(|px| px.abs() <= 3.0)
    );
    assert!(shaken(0.01) == shaken(0.09) && shaken(0.01) != shaken(0.11));
}

#[test]
fn a_typewriter_shows_the_text_so_far_with_its_effects() {
    let canvas = Canvas::new([160, 70]);
    let draw = |mesh: Mesh| canvas.draw(&[Label::new(&mesh).at(10.0, 45.0)]);
    let typed = markup("<typewriter speed=10 start=1><preset=subtitle>hi ho</preset></typewriter>");
    for (seconds, shown) in [(0.99, ""), (1.0, "h"), (1.35, "hi h"), (99.0, "hi ho")] {
        let (mesh, expected) = (
            at_time(&typed, seconds),
            mesh_of(&markup(&format!("<preset=subtitle>{shown}</preset>"))),
        );
        assert_eq!(mesh.bounds(), expected.bounds());
        assert!(draw(mesh).largest_difference(&draw(expected)) < 0.01);
    }
    let fading = colors(&at_time(&markup("<typewriter speed=1 fade=2>ab</typewriter>"), 1.5));
    assert_eq!(fading.iter().map(|color| color.a).collect::<Vec<_>>(), [191, 64]);
}

#[test]
fn text_on_a_circle_stands_on_it_and_keeps_its_spacing() {
    let mut circle = lyon::path::Path::builder();
    circle.add_circle(point(0.0, 0.0), 200.0, lyon::path::Winding::Positive);
    let path = AlongPath::new(&circle.build()).unwrap();
    assert!((path.length() - 400.0 * std::f32::consts::PI).abs() < 1.0);
    let text = Text::new(
        "HHHHHHHH",
        &Style::default().with_size(40.0).with_motion(path.starting_at(1150.0)),
    );
    let advance = layout_of(&text).glyphs()[0].advance;
    let feet: Vec<_> = (mesh_of(&text).quads().iter())
        .map(|quad| {
            let [top_left, _, right, left] =
                quad.vertices.map(|vertex| point(vertex.position[0], vertex.position[1]));
            let foot = left.lerp(right, 0.5).to_vector();
            assert!(
                (foot.length() - 200.0).abs() < 0.2
                    && (top_left - left).normalize().dot(foot.normalize()) > 0.9999
            );
            foot
        })
        .collect();
    assert!(feet.windows(2).all(|pair| {
        (pair[0].cross(pair[1]) / 40_000.0).asin().mul_add(200.0, -advance).abs() < 0.1
    }));
}

#[test]
fn a_path_without_length_or_a_pose_of_nan_is_an_error() {
    assert_eq!(AlongPath::new(&lyon::path::Path::new()), Err(InvalidPath));
    // lyon's builders refuse NaN only in debug builds, and a transform does not look.
    let mut builder = lyon::path::Path::builder();
    builder.begin(lyon::math::point(0.0, 0.0));
    builder.quadratic_bezier_to(lyon::math::point(3e38, 3e38), lyon::math::point(1.0, 0.0));
    builder.end(false);
    let spoilt =
        builder.build().transformed(&lyon::math::Transform::new(9.0, 9.0, -9.0, -9.0, 0.0, 0.0));
    assert_eq!(AlongPath::new(&spoilt), Err(InvalidPath));
    let text = Text::new("a", &Style::default())
        .with_span("b", &Style::default().with_motion(Wave { speed: f32::NAN, ..Wave::DEFAULT }));
    assert_eq!(
        MeshGenerator::new().generate(&layout_of(&text), &text),
        Err(MeshError::InvalidPose(1))
    );
}
