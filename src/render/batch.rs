use std::ops::{Bound, RangeBounds};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use slotmap::{DefaultKey, SlotMap};

use super::Target;
use super::passes::Draw;
use super::shared::Resident;
use crate::atlas::Atlas;
use crate::frame::compose::Frame;
use crate::frame::kept::KeptMesh;
use crate::frame::scratch::Stage;
use crate::frame::survey::Surveys;
use crate::frame::{Label, LabelId, RenderError};
use crate::mesh::Mesh;

/// The label was removed, or belongs to another batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the label was removed, or belongs to another batch")]
pub struct StaleLabel;

/// Labels that are prepared and drawn together, on one kind of target.
///
/// It keeps the labels that are inserted, with their vertices on the GPU, until they are removed. It
/// belongs to no device: prepared by a new [`Renderer`](super::Renderer), it moves there.
pub struct Batch {
    id: u64,
    target: Target,
    scale_factor: f32,
    labels: SlotMap<DefaultKey, Entry>,
    inserted: u64,
    /// In draw order, as of the last frame, and then the newer ones. Some may be removed.
    sequence: Vec<DefaultKey>,
    /// These hold on to their room and their tiles until the next frame.
    removed: Vec<KeptMesh>,
    /// Each order, and how many of the target's quads there are up to its end.
    order_ends: Vec<(i32, usize)>,
    surveys: Surveys,
    pub(super) frame: Frame,
    pub(super) resident: Option<Resident>,
    /// The size of the last frame, if another of that size would be the same.
    pub(super) unchanged_at: Option<[u32; 2]>,
    pub(super) statistics: Statistics,
}

struct Entry {
    label: Label<Arc<Mesh>>,
    number: u64,
    kept: Option<KeptMesh>,
}

/// The work and memory of a batch's last frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Quads drawn, into scratch memory too. Those that were culled do not count.
    pub quads: usize,
    /// Draws that `render` records.
    pub draws: usize,
    /// All that was sent to the GPU.
    pub uploaded_bytes: usize,
    /// The part of that which was vertices.
    pub uploaded_vertex_bytes: usize,
    /// The renderer's glyph data, for all of its batches.
    pub atlas_bytes: usize,
    /// GPU memory that the batch holds for merged layers and fading labels.
    pub scratch_bytes: usize,
}

pub(super) fn unique_id() -> u64 {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

impl Batch {
    /// An empty batch for passes with this [`Target`], or just this colour format.
    pub fn new(target: impl Into<Target>) -> Self {
        Self {
            id: unique_id(),
            target: target.into(),
            scale_factor: 1.0,
            labels: SlotMap::new(),
            inserted: 0,
            sequence: Vec::new(),
            removed: Vec::new(),
            order_ends: Vec::new(),
            surveys: Surveys::default(),
            frame: Frame::default(),
            resident: None,
            unchanged_at: None,
            statistics: Statistics::default(),
        }
    }

    /// The passes that it is for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Makes it one for other passes. It draws nothing until it is prepared again.
    pub fn set_target(&mut self, target: impl Into<Target>) {
        let target = target.into();
        if std::mem::replace(&mut self.target, target) != target {
            self.resident = None;
        }
    }

    /// Sets the factor from the labels' logical pixels to the target's, as a window has it. Default: 1.
    pub fn set_scale_factor(&mut self, factor: f32) {
        if std::mem::replace(&mut self.scale_factor, factor) != factor {
            self.unchanged_at = None;
        }
    }

    /// Keeps `label`, whose mesh is a [`Mesh`] or an `Arc<Mesh>`.
    pub fn insert<M: Into<Arc<Mesh>>>(&mut self, label: Label<M>) -> LabelId {
        let label = label.map_mesh(Into::into);
        let key = self.labels.insert(Entry { label, number: self.inserted, kept: None });
        self.inserted += 1;
        self.sequence.push(key);
        self.unchanged_at = None;
        LabelId { batch: self.id, key }
    }

    /// A kept label.
    pub fn get(&self, id: LabelId) -> Result<&Label<Arc<Mesh>>, StaleLabel> {
        Ok(&self.labels.get(self.key_of(id)?).ok_or(StaleLabel)?.label)
    }

    /// A kept label, to change in any way. Only another mesh needs new vertices.
    #[inline]
    pub fn get_mut(&mut self, id: LabelId) -> Result<&mut Label<Arc<Mesh>>, StaleLabel> {
        self.unchanged_at = None;
        Ok(&mut self.labels.get_mut(self.key_of(id)?).ok_or(StaleLabel)?.label)
    }

    /// Gives a kept label back.
    pub fn remove(&mut self, id: LabelId) -> Result<Label<Arc<Mesh>>, StaleLabel> {
        let Entry { label, kept, .. } = self.labels.remove(self.key_of(id)?).ok_or(StaleLabel)?;
        self.removed.extend(kept);
        self.unchanged_at = None;
        // A batch that is never prepared must not grow either.
        if self.sequence.len() > 2 * self.labels.len() {
            self.sequence.retain(|&key| self.labels.contains_key(key));
        }
        Ok(label)
    }

    /// The kept labels, in no particular order.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = (LabelId, &Label<Arc<Mesh>>)> {
        self.labels.iter().map(|(key, entry)| (LabelId { batch: self.id, key }, &entry.label))
    }

    /// Draws what was last prepared. It sets the pass's pipeline, bind groups 0 to 2, vertex
    /// buffer 0 and index buffer, and honours its viewport and scissor rectangle.
    pub fn render(&self, pass: &mut wgpu::RenderPass) {
        self.render_orders(pass, ..);
    }

    /// Draws only the labels whose [`order`](Label::order) is within `orders`, so that the host can draw
    /// between them.
    pub fn render_orders(&self, pass: &mut wgpu::RenderPass, orders: impl RangeBounds<i32>) {
        let Some(Resident { buffers, scratch, draws, .. }) = &self.resident else {
            return;
        };
        let quads_while = |is_before: &dyn Fn(&i32) -> bool| {
            let count = self.order_ends.partition_point(|(order, _)| is_before(order));
            let first = draws.first().map_or(0, |draw| draw.quads.start);
            first + self.order_ends[..count].last().map_or(0, |&(_, end)| end as u32)
        };
        let start = quads_while(&|order| !(orders.start_bound(), Bound::Unbounded).contains(order));
        let end = quads_while(&|order| (Bound::Unbounded, orders.end_bound()).contains(order));
        for draw in draws {
            let quads = draw.quads.start.max(start)..draw.quads.end.min(end);
            if !quads.is_empty() {
                scratch.draw(pass, buffers, &Draw { quads, ..draw.clone() });
            }
        }
    }

    /// The work and memory of its last `prepare_batch`.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    fn key_of(&self, id: LabelId) -> Result<DefaultKey, StaleLabel> {
        (id.batch == self.id).then_some(id.key).ok_or(StaleLabel)
    }

    /// Forgets all that it knows of an atlas.
    pub(super) fn release(&mut self) {
        self.unchanged_at = None;
        self.frame.pins.clear();
        let meshes = self.labels.values_mut().filter_map(|entry| entry.kept.as_mut());
        meshes.flat_map(|kept| &mut kept.layers).for_each(|layer| layer.release());
    }

    /// Fills the frame with the kept labels and with `labels`, which are checked and sorted.
    pub(super) fn gather(
        &mut self,
        size: [u32; 2],
        labels: &[Label<&Mesh>],
        atlas: &mut Atlas,
    ) -> Result<(), RenderError> {
        if !(self.scale_factor.is_finite() && self.scale_factor > 0.0) {
            return Err(RenderError::InvalidScaleFactor(self.scale_factor));
        }
        self.update_kept()?;
        self.frame.begin(size, self.scale_factor);
        self.order_ends.clear();

        let (mut passing, mut keys) = (labels.iter().peekable(), self.sequence.iter().peekable());
        loop {
            let entry = keys.peek().map(|&&key| &mut self.labels[key]);
            let is_first = |label: &&Label<_>| {
                entry.as_ref().is_none_or(|entry| label.order < entry.label.order)
            };
            let order = if let Some(label) = passing.next_if(is_first) {
                self.surveys.clear();
                self.frame.add(label, &mut self.surveys, &mut [], atlas)?;
                label.order
            } else if let Some(Entry { label, kept: Some(kept), .. }) = entry {
                self.frame.add(&label.as_ref(), &mut kept.surveys, &mut kept.layers, atlas)?;
                kept.finish();
                keys.next();
                label.order
            } else {
                return Ok(());
            };
            self.order_ends.pop_if(|(last, _)| *last == order);
            self.order_ends.push((order, self.frame.scratch.list(Stage::Target, 0).count));
        }
    }

    /// Gives each kept label's mesh its room, and puts the labels in order.
    fn update_kept(&mut self) -> Result<(), RenderError> {
        let writer = &mut self.frame.quads;
        self.removed.drain(..).for_each(|kept| kept.free(&mut writer.store));
        self.sequence.retain(|&key| self.labels.contains_key(key));
        let (mut last_rank, mut is_sorted) = (None, true);
        for &key in &self.sequence {
            let Entry { label, number, kept } = &mut self.labels[key];
            if !label.is_valid() {
                return Err(RenderError::InvalidKeptLabel(LabelId { batch: self.id, key }));
            }
            if let Some(old) = kept.take_if(|kept| !Arc::ptr_eq(&kept.mesh, &label.mesh)) {
                old.free(&mut writer.store);
            }
            if kept.is_none() {
                *kept = Some(KeptMesh::new(label.mesh.clone(), writer)?);
            }
            let rank = Some((label.order, *number));
            is_sorted &= std::mem::replace(&mut last_rank, rank) < rank;
        }
        if !is_sorted {
            self.sequence
                .sort_by_key(|&key| (self.labels[key].label.order, self.labels[key].number));
        }
        Ok(())
    }
}
