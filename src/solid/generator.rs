use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{Vec2, Vec3};
use lyon::tessellation::FillTessellator;

use super::contacts::{Placed, groups};
use super::faces::{Face, FaceKey};
use super::piece::Piece;
use super::region::{Ring, flattened, merged};
use super::result::Triangles;
use super::{Solid, SolidError, SolidOptions, SolidVertex};
use crate::limits::MAX_SOLID_VERTICES;
use crate::mesh::Mesh;
use crate::text::Color;

/// About 20 MB.
const MAX_KEPT_VERTICES: usize = 1 << 18;
const SLACK_EM: f32 = 1.0 / 16_384.0;

/// Turns the faces of meshes into [`Solid`]s. It remembers the glyphs and joined words that it has made, so keep one per
/// thread.
#[derive(Default)]
pub struct SolidGenerator {
    tessellator: FillTessellator,
    /// What the pieces were made with.
    options: SolidOptions,
    pieces: HashMap<FaceKey, Piece>,
    joined: HashMap<JoinKey, Piece>,
    kept_vertices: usize,
}

/// Glyphs that touch, each with its offset, less the first `covered` of them.
#[derive(PartialEq, Eq, Hash)]
struct JoinKey {
    members: Vec<(FaceKey, [u32; 2])>,
    covered: usize,
    em: u32,
}

impl SolidGenerator {
    /// A generator that remembers nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Extrudes the glyphs, underlines and strikethroughs of `mesh`, as they are posed and painted. Emoji and
    /// images give their silhouettes. Effects are left out, and so are contours with no area.
    pub fn generate(&mut self, mesh: &Mesh, options: &SolidOptions) -> Result<Solid, SolidError> {
        options.check()?;
        if std::mem::replace(&mut self.options, *options) != *options {
            self.forget();
        }
        let solid = self.assemble(mesh);
        if self.kept_vertices > MAX_KEPT_VERTICES {
            self.forget();
        }
        solid.map(|triangles| Solid(Arc::new(triangles)))
    }

    fn forget(&mut self) {
        (self.pieces, self.joined, self.kept_vertices) = Default::default();
    }

    fn assemble(&mut self, mesh: &Mesh) -> Result<Triangles, SolidError> {
        let mut faces: Vec<_> = Face::all(mesh).collect();
        let [vertices, triangles] = self.make_pieces(&faces)?;
        faces.retain(|face| !self.pieces[&face.key()].rings.is_empty());
        let place = |face: &Face| Placed {
            piece: &self.pieces[&face.key()],
            origin: face.origin,
            slack: face.em() * SLACK_EM,
        };
        let placed: Vec<_> = faces.iter().map(place).collect();
        let mut solid = Assembly {
            triangles: Triangles {
                vertices: Vec::with_capacity(vertices),
                indices: Vec::with_capacity(3 * triangles),
                narrowest_bevel: self.options.bevel,
                ..Triangles::default()
            },
            em: mesh.first_em(),
            depth: self.options.depth,
        };
        for mut group in groups(&placed) {
            let Placed { piece, origin, .. } = placed[group[0]];
            if let [only] = group[..] {
                solid.add(piece, origin, &faces[only])?;
                continue;
            }
            // As in flat text, a later glyph covers an earlier one of another paint.
            let (em, mut done) = (faces[group[0]].em(), Vec::new());
            let shift = |index: usize| placed[index].origin - origin;
            let rings_of = |members: &[usize]| -> Vec<Ring> {
                let rings = members.iter().flat_map(|&index| {
                    placed[index].piece.rings.iter().map(move |ring| (ring, shift(index)))
                });
                rings.map(|(ring, shift)| ring.iter().map(|&at| at + shift).collect()).collect()
            };
            while let Some(last) = group.last().map(|&index| &faces[index]) {
                let covered = done.len();
                done.extend(
                    group.extract_if(.., |&mut index| faces[index].paint() == last.paint()),
                );
                let members = done
                    .iter()
                    .map(|&index| (faces[index].key(), shift(index).to_array().map(f32::to_bits)));
                let piece = match self.joined.entry(JoinKey {
                    members: members.collect(),
                    covered,
                    em: em.to_bits(),
                }) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(unknown) => {
                        let rings =
                            merged(&rings_of(&done[covered..]), &rings_of(&done[..covered]), em);
                        let piece = Piece::new(rings, em, &self.options, &mut self.tessellator)?;
                        self.kept_vertices += piece.vertices.len() + done.len();
                        unknown.insert(piece)
                    }
                };
                solid.add(piece, origin, last)?;
            }
        }
        Ok(solid.triangles)
    }

    /// Returns how many vertices and triangles the faces have before they are merged.
    fn make_pieces(&mut self, faces: &[Face]) -> Result<[usize; 2], SolidError> {
        faces.iter().try_fold([0; 2], |[vertices, triangles], face| {
            let piece = match self.pieces.entry(face.key()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => {
                    let rings = flattened(&face.path()?, face.axes, self.options.tolerance_em);
                    let piece = Piece::new(rings, face.em(), &self.options, &mut self.tessellator)?;
                    self.kept_vertices += piece.vertices.len() + 1;
                    unknown.insert(piece)
                }
            };
            let counts = [vertices + piece.vertices.len(), triangles + piece.triangles.len()];
            if counts[0] > MAX_SOLID_VERTICES {
                Err(SolidError::TooManyVertices)
            } else {
                Ok(counts)
            }
        })
    }
}

struct Assembly {
    triangles: Triangles,
    /// Pixels to one unit of UV.
    em: f32,
    depth: f32,
}

impl Assembly {
    fn add(&mut self, piece: &Piece, origin: Vec2, face: &Face) -> Result<(), SolidError> {
        let solid = &mut self.triangles;
        let (first, per_em, even_color) = (solid.vertices.len(), self.em.recip(), face.paint().0);
        if first + piece.vertices.len() > MAX_SOLID_VERTICES {
            return Err(SolidError::TooManyVertices);
        }
        let (front, rest) = piece.vertices.split_at(piece.cap_vertices);
        let (back, walls) = rest.split_at(piece.cap_vertices);
        for (vertices, shift) in
            [(front, origin * Vec2::new(1.0, -1.0)), (back, -origin), (walls, Vec2::ZERO)]
        {
            solid.vertices.extend(vertices.iter().map(
                |&vertex @ SolidVertex { position: [x, y, z], uv, .. }| SolidVertex {
                    position: [x + origin.x, y + origin.y, z],
                    uv: ((Vec2::from(uv) + shift) * per_em).into(),
                    color: even_color.unwrap_or(Color::WHITE),
                    ..vertex
                },
            ));
        }
        solid
            .indices
            .extend(piece.triangles.as_flattened().iter().map(|index| first as u32 + index));

        for vertex in solid.vertices[first..].iter_mut().filter(|_| even_color.is_none()) {
            vertex.color = face.color_at(Vec3::from(vertex.position).truncate());
            solid.is_translucent |= vertex.color.a < 255;
        }
        solid.has_colors |= even_color != Some(Color::WHITE);
        solid.is_translucent |= even_color.is_some_and(|color| color.a < 255);
        if !piece.vertices.is_empty() {
            solid.narrowest_bevel = solid.narrowest_bevel.min(piece.bevel);
            let [min, max] =
                [(0, 0.0), (1, self.depth)].map(|(end, z)| (piece.bounds[end] + origin).extend(z));
            let [least, most] = solid.bounds.map_or([min, max], |bounds| bounds.map(Vec3::from));
            solid.bounds = Some([least.min(min).into(), most.max(max).into()]);
        }
        Ok(())
    }
}
