//! Finds the quads that can share a brush.

use foldhash::HashMap;

use super::RenderError;
use crate::font::GlyphSource;
use crate::mesh::{Mesh, Quad, ShapeId, ShapeKey, Vertex};
use crate::text::Color;

/// One em along the glyph's x and y, in the layout's pixels.
pub(crate) type Axes = [[f32; 2]; 2];

/// All that the brushes of some glyphs have in common.
#[derive(PartialEq, Eq, Hash)]
struct Palette {
    setting: u64,
    /// A font's id, or the address of the mesh that has the rules or images.
    source: (u64, bool),
    shape: ShapeKey,
    axes: [u32; 4],
    /// A colour glyph's face may use the text's colour within its picture.
    picture: Option<Color>,
}

/// What tells that a quad has the same palette as the one before it.
#[derive(Clone, Copy)]
struct Current {
    kind: (u32, ShapeId, Option<Color>),
    axes: Axes,
    palette: u32,
}

#[derive(Default)]
pub(crate) struct SharedBrushes {
    palettes: HashMap<Palette, u32>,
    /// By palette and glyph. `None` for one that cannot show.
    brushes: HashMap<u64, Option<(u32, u32)>>,
    setting: u64,
    current: Option<Current>,
}

impl SharedBrushes {
    pub fn clear(&mut self) {
        self.palettes.clear();
        self.brushes.clear();
    }

    /// Starts on a layer. Brushes are shared only within one `setting`.
    #[inline]
    pub fn begin(&mut self, setting: u64) {
        (self.setting, self.current) = (setting, None);
    }

    /// The brush of an earlier quad like quad `number`, with its flags, or else what `make` gives for these axes.
    #[inline]
    pub fn get_or(
        &mut self,
        mesh: &Mesh,
        number: usize,
        make: impl FnOnce(Axes) -> Result<Option<(u32, u32)>, RenderError>,
    ) -> Result<Option<(u32, u32)>, RenderError> {
        let quad = &mesh.quads()[number];
        if mesh.pattern_of(number).is_some() {
            return make(quad.rounded_axes());
        }
        let Vertex { glyph, shape, color, .. } = quad.vertices[0];
        let (group, member) = glyph.halves();
        let kind =
            (group, shape, (glyph.has_color() && number < mesh.face_count()).then_some(color));
        let current = match self.current {
            Some(current) if current.kind == kind && has_axes(quad, current.axes) => current,
            _ => self.switch(mesh, quad, kind),
        };
        let key = u64::from(current.palette) << 32 | u64::from(member);
        match self.brushes.get(&key) {
            Some(&known) => Ok(known),
            None => make(current.axes).inspect(|&made| _ = self.brushes.insert(key, made)),
        }
    }

    fn switch(
        &mut self,
        mesh: &Mesh,
        quad: &Quad,
        kind @ (group, shape, picture): (u32, ShapeId, Option<Color>),
    ) -> Current {
        let source = match quad.vertices[0].glyph.source() {
            GlyphSource::Outline { font, .. } => {
                mesh.fonts().get(usize::from(font)).map(|font| (font.id(), false))
            }
            _ => None,
        };
        // A modifier can name a font or a shape that is not there.
        let shape = mesh.shapes().get(shape.0 as usize);
        let own = (std::ptr::from_ref(mesh).addr() as u64 ^ u64::from(group) << 48, true);
        let (axes, count) = (quad.rounded_axes(), self.palettes.len() as u32);
        let shape = shape.map_or(([u32::MAX; 5], false, None), |shape| shape.key());
        let palette = Palette {
            setting: self.setting,
            source: source.unwrap_or(own),
            shape,
            axes: bytemuck::cast(axes),
            picture,
        };
        *self.current.insert(Current {
            kind,
            axes,
            palette: *self.palettes.entry(palette).or_insert(count),
        })
    }
}

/// Corners are rounded, so a quad's axes are never quite those of another.
#[inline]
fn has_axes(quad: &Quad, [[a, b], [c, d]]: Axes) -> bool {
    let [origin, right, _, below] = &quad.vertices;
    let (across, down) = (
        right.glyph_position[0] - origin.glyph_position[0],
        below.glyph_position[1] - origin.glyph_position[1],
    );
    let error = |end: &Vertex, [x, y]: [f32; 2]| {
        (end.position[0] - origin.position[0] - x).abs()
            + (end.position[1] - origin.position[1] - y).abs()
    };
    error(right, [a * across, b * across]) <= 0.002 * (a.abs() + b.abs()) * across.abs()
        && error(below, [c * down, d * down]) <= 0.002 * (c.abs() + d.abs()) * down.abs()
}
