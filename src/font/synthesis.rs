//! Bold and italic for families that lack them.

use lyon::math::{Point, Transform, Vector, vector};
use lyon::path::{Event, Path};

/// How much wider synthetic bold makes a stem, and so a glyph's advance.
const BOLD_EM: f32 = 0.04;
/// The tangent of CSS's default oblique angle, 14 degrees.
const SLANT: f32 = 0.249;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Synthesis {
    pub bold: bool,
    pub italic: bool,
}

impl Synthesis {
    pub fn extra_advance(self) -> f32 {
        if self.bold { BOLD_EM } else { 0.0 }
    }

    pub fn apply(self, mut outline: Path) -> Path {
        if self.bold {
            outline = embolden(&outline);
        }
        if self.italic {
            outline = outline.transformed(&Transform::new(1.0, 0.0, -SLANT, 1.0, 0.0, 0.0));
        }
        outline
    }
}

/// Moves each side of the control polygon outwards, which keeps corners sharp and curves smooth.
/// The glyph keeps its left bearing and stays on the baseline.
fn embolden(outline: &Path) -> Path {
    let mut polygons: Vec<Vec<Point>> = Vec::new();
    for event in outline {
        match (event, polygons.last_mut()) {
            (Event::Begin { at }, _) => polygons.push(vec![at]),
            (Event::Line { to, .. }, Some(points)) => points.push(to),
            (Event::Quadratic { ctrl, to, .. }, Some(points)) => points.extend([ctrl, to]),
            (Event::Cubic { ctrl1, ctrl2, to, .. }, Some(points)) => {
                points.extend([ctrl1, ctrl2, to])
            }
            _ => {}
        }
    }
    let sides = polygons.iter().flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)));
    let turn = sides.map(|(from, to)| from.to_vector().cross(to.to_vector())).sum::<f32>().signum();
    let mut moved = polygons.iter().flat_map(|points| {
        (0..points.len()).map(move |index| {
            let outwards = mitre(points, index) * turn;
            points[index]
                + vector((outwards.x + 1.0) * BOLD_EM / 2.0, (outwards.y - 1.0) * BOLD_EM / 4.0)
        })
    });

    let (mut path, mut next) = (Path::builder(), || moved.next().unwrap_or_default());
    for event in outline {
        match event {
            Event::Begin { .. } => _ = path.begin(next()),
            Event::Line { .. } => _ = path.line_to(next()),
            Event::Quadratic { .. } => _ = path.quadratic_bezier_to(next(), next()),
            Event::Cubic { .. } => _ = path.cubic_bezier_to(next(), next(), next()),
            Event::End { .. } => path.close(),
        }
    }
    path.build()
}

/// Where a corner goes when both its sides move one unit to their left, with y down.
fn mitre(points: &[Point], index: usize) -> Vector {
    /// Keeps a spike's tip within about twice the distance that its sides move.
    const MIN_OPENING: f32 = 0.5;
    const MAX_COINCIDING: usize = 8;
    let direction = |stride: usize| {
        let others =
            (1..=MAX_COINCIDING).map(|step| points[(index + step * stride) % points.len()]);
        let mut sides = others.map(|other| other - points[index]);
        sides.find(|side| side.square_length() > 1e-12).map_or(Vector::zero(), Vector::normalize)
    };
    let (incoming, outgoing) = (-direction(points.len() - 1), direction(1));
    let along = (incoming + outgoing) / (1.0 + incoming.dot(outgoing)).max(MIN_OPENING);
    vector(along.y, -along.x)
}
