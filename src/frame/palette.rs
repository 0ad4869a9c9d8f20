//! Finds the quads that can share a brush.

use foldhash::HashMap;

use super::RenderError;
use crate::font::GlyphSource;
use crate::mesh::{Mesh, Quad, ShapeId, ShapeKey, Vertex};
use crate::text::Color;

/// One em along the glyph's x and y, in the layout's pixels.
pub(crate) type Axes = [[f32; 2]; 2];

/// With more, the rounding of corners far down a document would give like glyphs different axes.
const AXIS_BITS: u32 = 11;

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
#[derive(Clone, Copy, PartialEq)]
struct Kind {
    group: u32,
    shape: ShapeId,
    picture: Option<Color>,
    axes: [u32; 4],
}

#[derive(Default)]
pub(crate) struct SharedBrushes {
    palettes: HashMap<Palette, u32>,
    /// By palette and glyph. `None` for one that cannot show.
    brushes: HashMap<u64, Option<(u32, u32)>>,
    setting: u64,
    /// The last quad's kind and palette.
    current: Option<(Kind, u32)>,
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
        let axes = quad.rounded_axes(AXIS_BITS);
        if mesh.pattern_of(number).is_some() {
            return make(axes);
        }
        let Vertex { glyph, shape, color, .. } = quad.vertices[0];
        let (group, member) = glyph.halves();
        let picture = (glyph.has_color() && number < mesh.face_count()).then_some(color);
        let kind = Kind { group, shape, picture, axes: bytemuck::cast(axes) };
        let palette = match self.current {
            Some((last, palette)) if last == kind => palette,
            _ => self.switch(mesh, quad, kind),
        };
        let key = u64::from(palette) << 32 | u64::from(member);
        match self.brushes.get(&key) {
            Some(&known) => Ok(known),
            None => make(axes).inspect(|&made| _ = self.brushes.insert(key, made)),
        }
    }

    fn switch(&mut self, mesh: &Mesh, quad: &Quad, kind: Kind) -> u32 {
        let Kind { group, shape, picture, axes } = kind;
        let source = match quad.vertices[0].glyph.source() {
            GlyphSource::Outline { font, .. } => {
                mesh.fonts().get(usize::from(font)).map(|font| (font.id(), false))
            }
            _ => None,
        };
        // A modifier can name a font or a shape that is not there.
        let shape = mesh.shapes().get(shape.0 as usize);
        let own = (std::ptr::from_ref(mesh).addr() as u64 ^ u64::from(group) << 48, true);
        let count = self.palettes.len() as u32;
        let shape = shape.map_or(([u32::MAX; 5], false, None), |shape| shape.key());
        let palette =
            Palette { setting: self.setting, source: source.unwrap_or(own), shape, axes, picture };
        let number = *self.palettes.entry(palette).or_insert(count);
        self.current = Some((kind, number));
        number
    }
}

#[cfg(all(test, feature = "default-font"))]
mod tests {
    use super::*;
    use crate::{LayoutContext, LayoutOptions, MeshGenerator, Outline, Style, Text};

    #[test]
    fn a_shared_brush_is_the_one_that_its_quad_would_get_alone() {
        let (mut random, mut text) =
            (fastrand::Rng::with_seed(7), Text::new("", &Style::default()));
        for _ in 0..2000 {
            let style = Style::default().with_size(20.0 + 0.1 * random.f32());
            let word = ["o. ", "on ", "no\n"][random.usize(..3)];
            text.push(
                word,
                &if random.bool() { style.with_effect(Outline::DEFAULT) } else { style },
            );
        }
        let layout = LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT).expect("a layout");
        let mesh = MeshGenerator::new().generate(&layout, &text).expect("a mesh");
        let made_from = |brushes: &mut SharedBrushes, made: &mut Vec<_>, number: usize| {
            let Vertex { glyph, shape, .. } = mesh.quads()[number].vertices[0];
            let brush = brushes.get_or(&mesh, number, |axes| {
                made.push((glyph, mesh.shapes()[shape.0 as usize], axes));
                Ok(Some((made.len() as u32 - 1, 0)))
            });
            made[brush.expect("no error").expect("a brush").0 as usize]
        };
        let (mut shared, mut made) = (SharedBrushes::default(), Vec::new());
        for number in 0..mesh.quads().len() {
            let alone = made_from(&mut SharedBrushes::default(), &mut Vec::new(), number);
            assert_eq!(made_from(&mut shared, &mut made, number), alone);
        }
        assert!(made.len() < mesh.quads().len() / 2, "{} brushes", made.len());
    }
}
