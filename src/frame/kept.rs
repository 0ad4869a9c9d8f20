//! A kept label's part of the store. Its vertices are written once; its brushes, when the zoom
//! changes; and in other frames, only a placement per layer.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;
use smallvec::SmallVec;

use super::RenderError;
use super::brush::Brush;
use super::draw_list::{DrawList, Written, draw_quad};
use super::flags::PATTERNED;
use super::quads::{Placement, QuadWriter, Specimen, shows};
use super::store::Store;
use super::survey::Surveys;
use crate::atlas::{Atlas, Pin, Texel};
use crate::geometry::Rect;
use crate::mesh::Mesh;

const BRUSH_TEXELS: usize = size_of::<Brush>() / size_of::<Texel>();
/// A label that reaches no further out of view than this is drawn whole, and not culled quad by quad.
const SLACK_PX: f32 = 256.0;

pub(crate) struct KeptMesh {
    pub mesh: Arc<Mesh>,
    pub surveys: Surveys,
    /// A face and one effect lie inline, which saves each frame a cache miss per label.
    pub layers: SmallVec<[KeptLayer; 2]>,
    quads: Range<usize>,
    records: Range<usize>,
}

pub(crate) struct KeptLayer {
    pub indices: Range<u32>,
    /// Whether this frame has used its one placement.
    pub is_placed: bool,
    first_quad: u32,
    first_brush: usize,
    placement_address: usize,
    /// What is there. Comparing it here spares a wait for that memory.
    placement: Option<[Texel; Placement::TEXELS]>,
    /// The first quad of each brush.
    specimens: Vec<Specimen>,
    /// Which brush each quad has.
    brush_numbers: Vec<u32>,
    /// Whether every quad has some area.
    is_solid: bool,
    /// What all its brushes were made for, if they serve again, and the flags that they have.
    made_for: Option<(Conditions, u32)>,
    pins: Vec<Pin>,
}

#[derive(Clone, Copy)]
struct Conditions {
    /// The transform less its rotation: the products of its axes.
    metric: [f32; 3],
    flags: u32,
    epoch: u64,
}

impl Conditions {
    fn suit(&self, other: &Self) -> bool {
        // Rotating alone changes the products by rounding.
        let tolerance = 1e-5 * self.metric[0].min(self.metric[2]);
        (self.flags, self.epoch) == (other.flags, other.epoch)
            && self.metric.iter().zip(other.metric).all(|(a, b)| (a - b).abs() <= tolerance)
    }
}

impl KeptMesh {
    pub fn new(mesh: Arc<Mesh>, writer: &mut QuadWriter) -> Result<Self, RenderError> {
        let (mut layers, mut texels) =
            (SmallVec::<[KeptLayer; 2]>::with_capacity(mesh.layers().len()), 0);
        for layer in mesh.layers() {
            let (indices, count) = (layer.indices.clone(), layer.indices.len() / 6);
            let (mut specimens, mut brush_numbers) = (Vec::new(), Vec::with_capacity(count));
            writer.shared.clear();
            writer.shared.begin(0);
            for number in mesh.numbers_of(indices.clone()) {
                let make = |axes| {
                    specimens.push(Specimen::of(&mesh, number, axes));
                    Ok(Some((specimens.len() as u32 - 1, 0)))
                };
                brush_numbers
                    .extend(writer.shared.get_or(&mesh, number, make)?.map(|(brush, _)| brush));
            }
            let first_brush = texels;
            texels += specimens.len() * BRUSH_TEXELS;
            layers.push(KeptLayer {
                is_placed: false,
                first_quad: indices.start / 6,
                indices,
                first_brush,
                placement_address: 0,
                placement: None,
                specimens,
                brush_numbers,
                is_solid: mesh.quads_of(layer).all(|quad| quad.has_area()),
                made_for: None,
                pins: Vec::new(),
            });
        }
        let store = &mut writer.store;
        store.reserve_placements(layers.len())?;
        let quads = store.quads.allocate(mesh.indices().len() / 6)?;
        let records =
            store.records.allocate(texels).inspect_err(|_| store.quads.free(quads.clone()))?;
        let spare = store.placements.len() - layers.len();
        for (layer, address) in layers.iter_mut().zip(store.placements.drain(spare..).rev()) {
            layer.placement_address = address;
            layer.first_quad += quads.start as u32;
            layer.first_brush += records.start;
            for (slot, number, brush) in layer.quads(&mesh) {
                let quad =
                    draw_quad(&mesh.quads()[number], [0.0; 2], layer.address_of(brush) as u32);
                store.quads.all.overwrite(slot as usize, &[quad]);
            }
        }
        Ok(Self { surveys: Surveys::default(), mesh, layers, quads, records })
    }

    pub fn free(self, store: &mut Store) {
        store.quads.free(self.quads);
        store.records.free(self.records);
        store.placements.extend(self.layers.iter().rev().map(|layer| layer.placement_address));
    }

    /// Ends its frame. The layers that were not drawn let go of their tiles.
    #[inline]
    pub fn finish(&mut self) {
        for layer in &mut self.layers {
            if !std::mem::take(&mut layer.is_placed) {
                layer.release();
            }
        }
    }
}

impl KeptLayer {
    pub fn release(&mut self) {
        (self.made_for, self.is_placed) = (None, false);
        self.pins.clear();
    }

    /// Each quad's place in the store, its number in the mesh, and its brush's number.
    fn quads<'a>(&'a self, mesh: &'a Mesh) -> impl Iterator<Item = (u32, usize, usize)> + 'a {
        let numbers = mesh.numbers_of(self.indices.clone()).zip(&self.brush_numbers);
        (self.first_quad..)
            .zip(numbers)
            .map(|(slot, (number, &brush))| (slot, number, brush as usize))
    }

    fn address_of(&self, brush: usize) -> usize {
        self.first_brush + brush * BRUSH_TEXELS
    }

    /// Like [`QuadWriter::write`], for a layer that lies within `bounds`.
    pub fn write(
        &mut self,
        (mesh, bounds): (&Mesh, Rect),
        placement: &Placement,
        flags: u32,
        list: &mut DrawList,
        (writer, atlas): (&mut QuadWriter, &mut Atlas),
    ) -> Result<(), RenderError> {
        self.is_placed = true;
        let record = placement.record();
        if self.placement.replace(record) != Some(record) {
            writer.store.records.all.overwrite(self.placement_address, &record);
        }
        let (transform, flags) = (placement.transform, flags | placement.flags());
        let ([a, b], [c, d]) = (transform.x_axis, transform.y_axis);
        let conditions = Conditions {
            metric: [a * a + b * b, a * c + b * d, c * c + d * d],
            flags,
            epoch: atlas.epoch(),
        };
        let is_whole = placement.view.grown(SLACK_PX).contains(transform.apply_to_rect(bounds));
        if let Some((_, used_flags)) =
            self.made_for.filter(|(known, _)| is_whole && known.suit(&conditions))
        {
            let quads = self.first_quad..self.first_quad + self.brush_numbers.len() as u32;
            list.add(Written { quads, flags: used_flags, shading: None });
            return Ok(());
        }

        // Brushes that are made in every frame often come out as they were, so only those are compared.
        let is_new_zoom = self.made_for.take().is_some() && is_whole;
        self.pins.clear();
        let blank = Brush { placement: self.placement_address as u32, flags, ..Brush::zeroed() };
        let (mut does_show, mut used_flags, before) =
            (std::mem::take(&mut writer.does_show), 0, list.count);
        does_show.clear();
        does_show.resize(self.specimens.len(), None);
        let mut make = |brush: usize| -> Result<bool, RenderError> {
            if let Some(known) = does_show[brush] {
                return Ok(known);
            }
            let made = self.specimens[brush].brush(
                mesh,
                blank,
                transform,
                (&mut writer.patterns, &mut writer.store.records, atlas),
            )?;
            if let Some(made) = made {
                used_flags |= made.flags;
                let (records, texels) = (&mut writer.store.records.all, bytemuck::cast(made));
                if is_new_zoom {
                    records.overwrite::<BRUSH_TEXELS>(self.address_of(brush), &texels);
                } else {
                    records.write(self.address_of(brush), &texels);
                }
            }
            Ok(*does_show[brush].insert(made.is_some()))
        };
        let mut make_all = || {
            (0..self.specimens.len())
                .try_fold(true, |all, brush| make(brush).map(|shows| all && shows))
        };
        if is_whole && self.is_solid && make_all()? {
            list.push(self.first_quad..self.first_quad + self.brush_numbers.len() as u32);
        } else if let Some(view) = placement.visible_part() {
            for (slot, number, brush) in self.quads(mesh) {
                if shows(&mesh.quads()[number], view) && make(brush)? {
                    list.push(slot..slot + 1);
                }
            }
        }
        writer.does_show = does_show;
        atlas.take_pins(&mut self.pins);
        list.finish(used_flags, None);
        // A pattern's records last for one frame.
        let serves_again =
            list.count - before == self.brush_numbers.len() && used_flags & PATTERNED == 0;
        self.made_for = serves_again.then_some((conditions, used_flags));
        Ok(())
    }
}
