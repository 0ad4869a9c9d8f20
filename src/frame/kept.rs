//! A kept label's part of the store. Its vertices are written once; its brushes, when the zoom
//! changes; and in other frames, only a placement per layer.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;

use super::RenderError;
use super::brush::Brush;
use super::draw_list::{DrawList, draw_quad};
use super::flags::PATTERNED;
use super::quads::{Placement, QuadWriter, shows};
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
    pub layers: Vec<KeptLayer>,
    quads: Range<usize>,
    records: Range<usize>,
}

pub(crate) struct KeptLayer {
    pub indices: Range<u32>,
    /// Whether this frame has used its one placement.
    pub is_placed: bool,
    first_quad: u32,
    /// The address of its placement, which its brushes follow.
    address: usize,
    /// Which of those brushes each quad has.
    brush_numbers: Vec<u32>,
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
        let (mut layers, mut texels) = (Vec::with_capacity(mesh.layers().len()), 0);
        for layer in mesh.layers() {
            let (mut count, mut brush_numbers) = (0, Vec::with_capacity(layer.indices.len() / 6));
            writer.shared.clear();
            for number in mesh.numbers_of(layer.indices.clone()) {
                let brush =
                    writer.shared.get_or(&mesh, number, || Ok(Some(count)))?.unwrap_or(count);
                count = count.max(brush + 1);
                brush_numbers.push(brush);
            }
            let (indices, first_quad) = (layer.indices.clone(), layer.indices.start / 6);
            layers.push(KeptLayer {
                indices,
                is_placed: false,
                first_quad,
                address: texels,
                brush_numbers,
                made_for: None,
                pins: Vec::new(),
            });
            texels += Placement::TEXELS + count as usize * BRUSH_TEXELS;
        }
        let store = &mut writer.store;
        let quads = store.quads.allocate(mesh.indices().len() / 6)?;
        let records =
            store.records.allocate(texels).inspect_err(|_| store.quads.free(quads.clone()))?;
        for layer in &mut layers {
            layer.first_quad += quads.start as u32;
            layer.address += records.start;
            for (slot, number, brush) in layer.quads(&mesh) {
                let quad = draw_quad(&mesh.quads()[number], layer.address_of(brush) as u32);
                store.quads.all.write(slot as usize, &[quad]);
            }
        }
        Ok(Self { surveys: Surveys::default(), mesh, layers, quads, records })
    }

    pub fn free(self, store: &mut Store) {
        store.quads.free(self.quads);
        store.records.free(self.records);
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
        self.address + Placement::TEXELS + brush * BRUSH_TEXELS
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
        writer.store.records.all.write(self.address, &placement.record());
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
            list.push(self.first_quad..self.first_quad + self.brush_numbers.len() as u32);
            list.finish(used_flags);
            return Ok(());
        }

        self.made_for = None;
        self.pins.clear();
        let Some(view) =
            (if is_whole { Some(bounds.grown(f32::INFINITY)) } else { placement.visible_part() })
        else {
            return Ok(());
        };
        let blank = Brush { placement: self.address as u32, flags, ..Brush::zeroed() };
        let (mut does_show, mut used_flags, before) =
            (std::mem::take(&mut writer.does_show), 0, list.count);
        does_show.clear();
        does_show.resize(self.brush_numbers.len(), None);
        for (slot, number, brush) in
            self.quads(mesh).filter(|&(_, number, _)| shows(&mesh.quads()[number], view))
        {
            if does_show[brush].is_none() {
                let made = writer.brush(mesh, number, blank, transform, atlas)?;
                if let Some(made) = made {
                    used_flags |= made.flags;
                    writer
                        .store
                        .records
                        .all
                        .write(self.address_of(brush), bytemuck::cast_slice(&[made]));
                }
                does_show[brush] = Some(made.is_some());
            }
            if does_show[brush] == Some(true) {
                list.push(slot..slot + 1);
            }
        }
        writer.does_show = does_show;
        atlas.take_pins(&mut self.pins);
        list.finish(used_flags);
        // A pattern's records last for one frame.
        let serves_again =
            list.count - before == self.brush_numbers.len() && used_flags & PATTERNED == 0;
        self.made_for = serves_again.then_some((conditions, used_flags));
        Ok(())
    }
}
