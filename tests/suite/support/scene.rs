//! One line of text, drawn by the crate and known to the reference.

use glyphfx::{Label, Rect, Style, Text, Transform};

use super::gpu::{Canvas, Image};
use super::reference::{self, coverage, errors, strokes};
use super::{font, font_bytes, mesh_of};

pub struct Scene {
    pub string: &'static str,
    pub style: Style,
    pub outlines: Vec<tiny_skia::Path>,
    pub view: Transform,
    pub canvas: [u32; 2],
}

impl Scene {
    /// Text at an odd subpixel position, with room for effects that reach `reach_em`.
    pub fn new(
        path: &str,
        string: &'static str,
        size: f32,
        view: Transform,
        reach_em: f32,
    ) -> Self {
        let (bytes, mut font) = (font_bytes(path), font(path));
        let mut face = rustybuzz::Face::from_slice(&bytes, 0).unwrap();
        if face.set_variation(ttf_parser::Tag::from_bytes(b"wght"), 900.0).is_some() {
            font = font.with_variations([("wght", 900.0)]).unwrap();
        }
        let outlines = reference::outlines(&face, string, size);
        let boxes = outlines
            .iter()
            .map(|outline| outline.bounds().outset(reach_em * size, reach_em * size).unwrap());
        let corners = boxes.flat_map(|b| {
            Rect { min: [b.left(), b.top()], max: [b.right(), b.bottom()] }.corners()
        });
        let ink = Rect::around(corners.map(|corner| view.apply(corner))).unwrap();
        let view =
            view.then(Transform::translate(4.3 - ink.min[0].floor(), 4.6 - ink.min[1].floor()));
        let canvas = [ink.width() as u32 + 10, ink.height() as u32 + 10];
        Self { string, style: Style::new(font).with_size(size), outlines, view, canvas }
    }

    pub fn draw(&self, restyle: impl FnOnce(Style) -> Style) -> Image {
        let mesh = mesh_of(&Text::new(self.string, &restyle(self.style.clone())));
        Canvas::new(self.canvas).draw(&[Label::new(&mesh).with_transform(self.view)])
    }

    pub fn grown(&self, px: f32) -> Vec<tiny_skia::Path> {
        [self.outlines.clone(), strokes(&self.outlines, px)].concat()
    }

    #[track_caller]
    pub fn assert_covers(
        &self,
        alpha: &[f32],
        paths: &[tiny_skia::Path],
        mean_limit: f32,
        worst_limit: f32,
    ) {
        let (mean, worst) = errors(alpha, &coverage(paths, self.view, self.canvas));
        assert!(
            mean <= mean_limit && worst <= worst_limit,
            "{} at {} px: mean {mean}, worst {worst}",
            self.string,
            self.style.size
        );
    }
}

pub fn zoomed(scale: f32, degrees: f32) -> Transform {
    Transform::scale(scale).then(Transform::rotate(degrees.to_radians()))
}

pub const SQUEEZED: Transform =
    Transform { x_axis: [2.0, 0.0], y_axis: [0.0, 0.5], translation: [0.0; 2] };
pub const MIRRORED: Transform =
    Transform { x_axis: [-1.0, 0.0], y_axis: [0.0, 1.0], translation: [0.0; 2] };
