//! Reads a glyph's contours from whichever table holds them.

use lyon::math::{Point, point};
use lyon::path::Path;
use lyon::path::builder::WithSvg;
use lyon::path::path::BuilderImpl;
use ttf_parser::{CFFError, Face, OutlineBuilder};

use super::{FontError, GlyphId};
use crate::limits::MAX_GLYPH_REACH_EM;

#[derive(Clone, Copy)]
pub(super) enum OutlineTable {
    Glyf,
    Cff,
    Cff2,
    /// The font has only bitmaps.
    None,
}

impl OutlineTable {
    /// A file may carry both `glyf` and `CFF `; its signature says which one counts.
    pub fn of(face: &Face, index: u32) -> Result<Self, FontError> {
        let tables = face.tables();
        let glyf = tables.glyf.map(|_| Self::Glyf);
        let cff = tables.cff.map(|_| Self::Cff).or(tables.cff2.map(|_| Self::Cff2));
        let is_postscript = signature(face.raw_face().data, index) == Some(b"OTTO");
        let table = if is_postscript { cff.or(glyf) } else { glyf.or(cff) };
        let has_bitmaps = tables.cbdt.is_some() || tables.sbix.is_some();
        table.or(has_bitmaps.then_some(Self::None)).ok_or(FontError::NoOutlines)
    }

    pub fn read(self, face: &Face, glyph: GlyphId) -> Result<Path, FontError> {
        let (id, tables) = (ttf_parser::GlyphId(glyph.0), face.tables());
        let mut pen = Pen {
            path: Path::builder().with_svg(),
            em_per_unit: 1.0 / f32::from(face.units_per_em()),
            shift: 0.0,
            in_range: true,
        };
        let is_sound =
            |result| matches!(result, Ok(_) | Err(CFFError::ZeroBBox | CFFError::NoGlyph));
        let readable = match self {
            Self::Glyf => {
                pen.shift = side_bearing_shift(face, id).unwrap_or(0.0);
                let stated = tables.glyf.and_then(|glyf| glyf.bbox(id));
                let claims_ink = stated.is_some_and(|b| b.x_min < b.x_max && b.y_min < b.y_max);
                face.outline_glyph(id, &mut pen).is_some() || !claims_ink
            }
            Self::None => true,
            Self::Cff => tables.cff.is_some_and(|cff| is_sound(cff.outline(id, &mut pen))),
            Self::Cff2 => match tables
                .cff2
                .map(|cff2| cff2.outline(face.variation_coordinates(), id, &mut pen))
            {
                Some(Err(CFFError::InvalidItemVariationDataIndex)) if !face.is_variable() => {
                    return Err(FontError::StaticCff2);
                }
                result => result.is_some_and(is_sound),
            },
        };
        if !pen.in_range {
            return Err(FontError::too_far(glyph.0));
        } else if !readable {
            return Err(FontError::DamagedGlyph(glyph.0));
        }
        pen.close();
        Ok(pen.path.build())
    }
}

fn signature(file: &[u8], index: u32) -> Option<&[u8; 4]> {
    let four_bytes = |at: usize| file.get(at..)?.first_chunk();
    match ttf_parser::fonts_in_collection(file) {
        Some(_) => four_bytes(u32::from_be_bytes(*four_bytes(12 + 4 * index as usize)?) as usize),
        None => four_bytes(0),
    }
}

/// TrueType rasterisers move an outline so that its left phantom point lands on the origin.
fn side_bearing_shift(face: &Face, id: ttf_parser::GlyphId) -> Option<f32> {
    let left = face.tables().glyf?.bbox(id)?.x_min;
    let bearing = face.tables().hmtx?.side_bearing(id)?;
    let varied = face.glyph_phantom_points(id).map_or(0.0, |points| points.left.x);
    Some(f32::from(bearing) - f32::from(left) - varied)
}

struct Pen {
    path: WithSvg<BuilderImpl>,
    em_per_unit: f32,
    shift: f32,
    in_range: bool,
}

impl Pen {
    fn place(&mut self, x: f32, y: f32) -> Point {
        let placed = point(x + self.shift, -y) * self.em_per_unit;
        if placed.x.abs() <= MAX_GLYPH_REACH_EM && placed.y.abs() <= MAX_GLYPH_REACH_EM {
            return placed;
        }
        self.in_range = false;
        Point::zero()
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        // CFF2 contours arrive unclosed.
        self.close();
        let to = self.place(x, y);
        self.path.move_to(to);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.line_to(to);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (control, to) = (self.place(x1, y1), self.place(x, y));
        self.path.quadratic_bezier_to(control, to);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (first, second, to) = (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.path.cubic_bezier_to(first, second, to);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

/// A hollow box, for a font whose own sign for a missing character is blank.
pub(super) fn missing_glyph_box(advance: f32) -> Path {
    use lyon::path::Winding;
    let outer =
        lyon::math::Box2D::new(point(0.06, -0.7), point(advance.clamp(0.4, 1.0) - 0.06, 0.0));
    let mut path = Path::builder();
    path.add_rectangle(&outer, Winding::Positive);
    path.add_rectangle(&outer.inflate(-0.05, -0.05), Winding::Negative);
    path.build()
}
