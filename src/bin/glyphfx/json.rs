//! The JSON forms of a layout and a mesh. `docs/command-line.md` describes them.

use glyphfx::{Blend, Filter, GlyphSource, Join, Mesh, Rect, SweepShading};
use serde::Serialize;

use crate::input::Typeset;

#[derive(Serialize)]
struct Layout {
    width: f32,
    height: f32,
    scale: f32,
    truncated: bool,
    lines: Vec<Line>,
    boxes: Vec<[f32; 4]>,
    fonts: Vec<String>,
    missing: Vec<usize>,
}

#[derive(Serialize)]
struct Line {
    start: usize,
    end: usize,
    left: f32,
    baseline: f32,
    width: f32,
    glyphs: Vec<Glyph>,
}

#[derive(Serialize)]
struct Glyph {
    id: u16,
    font: Option<usize>,
    cluster: u32,
    x: f32,
    y: f32,
    advance: f32,
}

pub fn layout(typeset: &Typeset) -> impl Serialize {
    let layout = &typeset.layout;
    let glyph = |&glyphfx::Glyph { id, font, cluster, position: [x, y], advance, .. }| Glyph {
        id: id.0,
        font: typeset.font_number(font),
        cluster,
        x,
        y,
        advance,
    };
    let lines = layout.lines().iter().map(|line| Line {
        start: line.text.start,
        end: line.text.end,
        left: line.left,
        baseline: line.baseline,
        width: line.width,
        glyphs: layout.glyphs()[line.glyphs.clone()].iter().map(glyph).collect(),
    });
    Layout {
        width: layout.width(),
        height: layout.height(),
        scale: layout.scale(),
        truncated: layout.is_truncated(),
        lines: lines.collect(),
        boxes: layout.inline_boxes().iter().map(|inline| sides(&inline.bounds)).collect(),
        fonts: typeset.fonts.iter().map(|font| font.name().to_owned()).collect(),
        missing: layout.missing_characters().map(|(offset, _)| offset).collect(),
    }
}

fn sides(rect: &Rect) -> [f32; 4] {
    [rect.min[0], rect.min[1], rect.max[0], rect.max[1]]
}

#[derive(Serialize)]
struct MeshJson<'a> {
    vertices: Vec<Vertex>,
    indices: &'a [u32],
    layers: Vec<Layer>,
    shapes: Vec<Shape>,
    rules: Vec<[f32; 4]>,
}

#[derive(Serialize)]
struct Vertex {
    position: [f32; 2],
    glyph_position: [f32; 2],
    color: [u8; 4],
    kind: &'static str,
    glyph: u32,
    font: Option<usize>,
    shape: u32,
}

#[derive(Serialize)]
struct Layer {
    name: &'static str,
    start: u32,
    end: u32,
    blur: f32,
    blend: &'static str,
    knockout: bool,
    shrink: f32,
    strength: f32,
    hole: bool,
    continues: bool,
}

#[derive(Serialize)]
struct Shape {
    grow: f32,
    softness: f32,
    mitre_limit: Option<f32>,
    hard: bool,
    sweep: Option<Sweep>,
}

#[derive(Serialize)]
struct Sweep {
    end: [f32; 2],
    end_color: [u8; 4],
    shading: &'static str,
    open_end: bool,
}

pub fn mesh<'a>(typeset: &Typeset, mesh: &'a Mesh) -> impl Serialize + use<'a> {
    let vertices = mesh.vertices().iter().map(|vertex| {
        let (kind, glyph, font) = match vertex.glyph.source() {
            GlyphSource::Outline { font, id } => {
                ("outline", id.0.into(), typeset.font_number(font))
            }
            GlyphSource::Color { font, id } => ("color", id.0.into(), typeset.font_number(font)),
            GlyphSource::Rule(index) => ("rule", index, None),
            GlyphSource::Image(index) => ("image", index, None),
        };
        let glyphfx::Vertex { position, glyph_position, color, shape, .. } = *vertex;
        Vertex {
            position,
            glyph_position,
            color: color.to_array(),
            kind,
            glyph,
            font,
            shape: shape.0,
        }
    });
    let layers = mesh.layers().iter().map(|layer| Layer {
        name: layer.style.name,
        start: layer.indices.start,
        end: layer.indices.end,
        blur: if let Filter::Blur(px) = layer.style.filter { px } else { 0.0 },
        shrink: if let Filter::Shrink(px) = layer.style.filter { px } else { 0.0 },
        strength: layer.style.strength,
        hole: layer.style.is_hole,
        continues: layer.continues,
        blend: if layer.style.blend == Blend::Additive { "additive" } else { "normal" },
        knockout: layer.style.knockout,
    });
    let shapes = mesh.shapes().iter().map(|shape| Shape {
        grow: shape.grow,
        softness: shape.softness,
        mitre_limit: if let Join::Mitre(limit) = shape.join { Some(limit) } else { None },
        hard: shape.is_hard,
        sweep: shape.sweep.map(|sweep| Sweep {
            end: sweep.end,
            end_color: sweep.end_color.to_array(),
            shading: if sweep.shading == SweepShading::Facing { "facing" } else { "depth" },
            open_end: sweep.open_end,
        }),
    });
    MeshJson {
        vertices: vertices.collect(),
        indices: mesh.indices(),
        layers: layers.collect(),
        shapes: shapes.collect(),
        rules: mesh.rules().iter().map(sides).collect(),
    }
}
