//! Frames a mesh on a canvas and draws it.

use anyhow::Result;
use glyphfx::{Headless, Label, Mesh, Picture, Transform};

use crate::args::ViewArgs;

/// Antialiasing reaches one pixel past the ink; the second keeps the border clear.
const MARGIN_PX: f32 = 2.0;

pub fn render(mesh: &Mesh, view: &ViewArgs, time: f32) -> Result<Picture> {
    let transform = Transform::scale(view.scale).then(Transform::rotate(view.rotate.to_radians()));
    let ink = mesh.bounds_under(transform).unwrap_or_default();
    let (min, max) =
        (ink.min.map(|at| at.floor() - MARGIN_PX), ink.max.map(|at| at.ceil() + MARGIN_PX));

    let origin = view.origin.unwrap_or([0, 1].map(|axis| match view.canvas {
        Some(canvas) => ((canvas[axis] as f32 - min[axis] - max[axis]) / 2.0).round(),
        None => -min[axis],
    }));
    let canvas =
        view.canvas.unwrap_or([0, 1].map(|axis| (origin[axis] + max[axis]).ceil().max(1.0) as u32));
    let label = Label::new(mesh)
        .with_transform(transform)
        .at(origin[0], origin[1])
        .with_opacity(view.opacity);
    let mut headless = Headless::new()?;
    headless.set_time(time);
    Ok(headless.render(canvas, view.background, [label])?)
}
