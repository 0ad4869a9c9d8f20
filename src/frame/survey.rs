//! Looks over a layer's quads, to decide whether and how they must be merged.

use std::ops::Range;

use crate::geometry::Rect;
use crate::mesh::{Filter, Layer, LayerStyle, Mesh};
use crate::text::{Blend, Color};

/// What has been found out about one mesh so far.
#[derive(Default)]
pub(crate) struct Surveys {
    bounds: Option<Option<Rect>>,
    translucent_faces: Option<Option<Survey>>,
    is_direct: Option<bool>,
    is_regular: Option<bool>,
    is_opaque: Vec<Option<bool>>,
    layers: Vec<Option<Option<Survey>>>,
}

impl Surveys {
    pub fn clear(&mut self) {
        (self.bounds, self.translucent_faces, self.is_direct, self.is_regular) = Default::default();
        self.is_opaque.clear();
        self.layers.clear();
    }

    pub fn bounds(&mut self, mesh: &Mesh) -> Option<Rect> {
        *self.bounds.get_or_insert_with(|| mesh.bounds())
    }

    /// The faces, unless they hide all that is behind them.
    pub fn translucent_faces(&mut self, mesh: &Mesh) -> Option<Survey> {
        let find = || {
            let is_face = |layer: &&Layer| {
                mesh.numbers_of(layer.indices.clone()).next() < Some(mesh.face_count())
            };
            let layers = || mesh.layers().iter().filter(is_face);
            let indices = layers().next()?.indices.start..layers().next_back()?.indices.end;
            let hides_all = layers()
                .all(|layer| layer.style.blend == Blend::Normal && layer.style.strength > 0.0)
                && is_opaque(mesh, indices.clone());
            if hides_all { None } else { Survey::of(mesh, indices) }
        };
        self.translucent_faces.get_or_insert_with(find).clone()
    }

    /// Whether every layer is opaque and unfiltered, and so is drawn straight from its quads.
    #[inline]
    pub fn is_direct(&mut self, mesh: &Mesh) -> bool {
        let is_direct = |Layer { indices, style, .. }: &Layer| {
            *style == LayerStyle::named(style.name).with_knockout(style.knockout)
                && is_opaque(mesh, indices.clone())
        };
        *self.is_direct.get_or_insert_with(|| mesh.layers().iter().all(is_direct))
    }

    pub fn is_regular(&mut self, mesh: &Mesh) -> bool {
        *self.is_regular.get_or_insert_with(|| {
            mesh.quads().iter().all(|quad| quad.is_regular() || !quad.has_area())
        })
    }

    pub fn is_opaque(&mut self, mesh: &Mesh, layer: usize) -> bool {
        self.is_opaque.resize(mesh.layers().len(), None);
        *self.is_opaque[layer]
            .get_or_insert_with(|| is_opaque(mesh, mesh.layers()[layer].indices.clone()))
    }

    fn layer(&mut self, mesh: &Mesh, layer: usize) -> Option<&Survey> {
        self.layers.resize(mesh.layers().len(), None);
        self.layers[layer]
            .get_or_insert_with(|| Survey::of(mesh, mesh.layers()[layer].indices.clone()))
            .as_ref()
    }

    /// The colour of all of a layer, if there is only one.
    pub fn color(&mut self, mesh: &Mesh, layer: usize) -> Option<Color> {
        self.layer(mesh, layer)
            .map_or(Some(Color::WHITE), |survey| survey.color)
            .filter(|_| mesh.layers()[layer].style.shading.is_none())
    }

    /// The layers with ink in the sheet that starts with layer `first`.
    pub fn sheet(&mut self, mesh: &Mesh, first: usize) -> impl Iterator<Item = (Survey, Filter)> {
        let count =
            1 + mesh.layers()[first + 1..].iter().take_while(|layer| layer.continues).count();
        (first..first + count).filter_map(|layer| {
            Some((self.layer(mesh, layer)?.clone(), mesh.layers()[layer].style.filter))
        })
    }
}

/// Whether drawing the quads over each other gives the same as drawing their union once.
fn is_opaque(mesh: &Mesh, indices: Range<u32>) -> bool {
    mesh.numbers_of(indices).all(|number| {
        let vertices = &mesh.quads()[number].vertices;
        let shape = mesh.shapes().get(vertices[0].shape.0 as usize);
        vertices.iter().fold(255, |all, vertex| all & vertex.color.a) == 255
            && shape.is_none_or(|shape| {
                shape.softness == 0.0 && shape.sweep.is_none_or(|sweep| sweep.end_color.a == 255)
            })
            && mesh.pattern_of(number).is_none_or(|(pattern, _)| pattern.is_opaque())
    })
}

#[derive(Clone)]
pub(crate) struct Survey {
    pub indices: Range<u32>,
    /// In the layout's pixels.
    pub bounds: Rect,
    /// The colour of everything, if there is only one.
    pub color: Option<Color>,
    /// Whether coverage is summed, which closes the seam between glyphs that just touch. Grown
    /// shapes and copies overlap along their edges, and take the greatest coverage instead.
    pub is_summed: bool,
    /// The greatest alpha of any vertex or wall.
    pub opacity: u8,
    /// The size of the first glyph.
    pub px_per_em: f32,
}

impl Survey {
    /// `None` if no quad has any area.
    pub fn of(mesh: &Mesh, indices: Range<u32>) -> Option<Self> {
        let mut numbers = mesh
            .numbers_of(indices.clone())
            .filter(|&number| mesh.quads()[number].has_area())
            .peekable();
        let first = &mesh.quads()[*numbers.peek()?];
        let ([[x, y], _], corner) = (first.em_axes(), first.vertices[0]);
        let (mut min, mut max, mut is_one_color) = (corner.position, corner.position, true);
        let mut opacity = 1;
        let mut is_summed = indices.len() / 6 <= mesh.face_count();
        for number in numbers {
            let vertices = &mesh.quads()[number].vertices;
            for vertex in vertices {
                // `f32::min` tests for NaN, which these do not have.
                min = [0, 1].map(|axis| {
                    if vertex.position[axis] < min[axis] {
                        vertex.position[axis]
                    } else {
                        min[axis]
                    }
                });
                max = [0, 1].map(|axis| {
                    if vertex.position[axis] > max[axis] {
                        vertex.position[axis]
                    } else {
                        max[axis]
                    }
                });
                is_one_color &= vertex.color == corner.color;
                opacity = opacity.max(vertex.color.a);
            }
            let shape =
                mesh.shapes().get(vertices[0].shape.0 as usize).copied().unwrap_or_default();
            is_summed &= shape.is_plain();
            opacity = opacity.max(shape.sweep.map_or(0, |sweep| sweep.end_color.a));
            is_one_color &= mesh.pattern_of(number).is_none()
                && shape.sweep.is_none_or(|sweep| sweep.end_color == corner.color)
                && !(vertices[0].glyph.has_color() && number < mesh.face_count());
        }
        Some(Self {
            indices,
            bounds: Rect { min, max },
            color: is_one_color.then_some(corner.color),
            is_summed,
            opacity,
            px_per_em: x.hypot(y),
        })
    }
}
