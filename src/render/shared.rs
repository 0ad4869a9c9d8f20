//! Sends a batch's frame to the GPU, through what all of a renderer's batches share.

use super::batch::unique_id;
use super::buffers::Buffers;
use super::images::Images;
use super::materials::Materials;
use super::passes::{Draw, ScratchTextures};
use super::pipelines::{Pipelines, group_format};
use super::scene::Solids;
use super::textures::AtlasTextures;
use super::upload::Uploader;
use super::{Batch, Statistics, Target};
use crate::atlas::Atlas;
use crate::frame::compose::fit_frame;
use crate::frame::draw_list::{DrawQuad, Written};
use crate::frame::scratch::Stage;
use crate::frame::{Label, RenderError, SHADER, check_and_sort};
use crate::mesh::Mesh;

pub(super) struct Shared {
    pub device: wgpu::Device,
    /// Changes when all that the GPU has been sent must be sent again.
    pub generation: u64,
    pub pipelines: Pipelines,
    pub materials: Materials,
    pub time: f32,
    pub uploader: Uploader,
    pub images: Images,
    pub solids: Solids,
    pub atlas: Atlas,
    textures: AtlasTextures,
}

/// A batch's part of the GPU.
pub(super) struct Resident {
    generation: u64,
    is_coarse: bool,
    pub buffers: Buffers,
    pub scratch: ScratchTextures,
    /// For each of the frame's passes of materials.
    pub material_groups: Vec<wgpu::BindGroup>,
    /// Those for the host's pass.
    pub draws: Vec<Draw>,
}

impl Shared {
    pub fn new(device: &wgpu::Device, target: Target) -> Result<Self, RenderError> {
        let mut pipelines = Pipelines::new(device, SHADER.into(), None);
        pipelines.check(device, target)?;
        Ok(Self {
            device: device.clone(),
            generation: unique_id(),
            pipelines,
            materials: Materials::default(),
            time: 0.0,
            images: Images::default(),
            solids: Solids::default(),
            atlas: Atlas::default(),
            textures: AtlasTextures::new(device),
            uploader: Uploader::new(device),
        })
    }

    pub fn prepare(
        &mut self,
        batch: &mut Batch,
        encoder: &mut wgpu::CommandEncoder,
        size: [u32; 2],
        labels: &mut [Label<&Mesh>],
    ) -> Result<(), RenderError> {
        self.recover();
        // Otherwise it would keep replaced textures alive, or stay coarse when there is room again.
        let is_current = |resident: &Resident| {
            resident.generation == self.generation
                && resident.buffers.is_bound_to(&self.textures)
                && !resident.is_coarse
        };
        if labels.is_empty()
            && batch.unchanged_at == Some(size)
            && batch.resident.as_ref().is_some_and(is_current)
        {
            let (uploaded_bytes, uploaded_vertex_bytes, atlas_bytes) = (0, 0, self.atlas.bytes());
            batch.statistics = Statistics {
                uploaded_bytes,
                uploaded_vertex_bytes,
                atlas_bytes,
                ..batch.statistics
            };
            return Ok(());
        }
        let checked = self
            .pipelines
            .check(&self.device, batch.target())
            .and_then(|()| check_and_sort(labels));
        let outcome = self.compose(batch, encoder, size, |batch, atlas| {
            checked.clone().and_then(|()| batch.gather(size, labels, atlas))
        });
        // A material's values and the time change without the batch knowing.
        let is_still = labels.is_empty() && batch.frame.shadings.used.is_empty();
        batch.unchanged_at = (outcome.is_ok() && is_still).then_some(size);
        outcome
    }

    /// Starts again if some uploads never reached the GPU, and lets go of what the host has dropped.
    pub fn recover(&mut self) {
        if self.uploader.has_lost() {
            (self.textures, self.uploader) =
                (AtlasTextures::new(&self.device), Uploader::new(&self.device));
            (self.images, self.solids) = Default::default();
            self.materials.forget_images();
            self.generation = unique_id();
        }
        self.images.forget_dropped();
        self.materials.forget_dropped();
        self.solids.forget_dropped();
    }

    /// Sends the frame that `gather` puts in `batch`, and fills its scratch memory.
    pub fn compose(
        &mut self,
        batch: &mut Batch,
        encoder: &mut wgpu::CommandEncoder,
        size: [u32; 2],
        mut gather: impl FnMut(&mut Batch, &mut Atlas) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let resident =
            batch.resident.take().filter(|resident| resident.generation == self.generation);
        let mut resident = resident.unwrap_or_else(|| self.move_in(batch));
        resident.draws.clear();
        (batch.statistics, batch.frame.shadings.time) = (Statistics::default(), self.time);
        let outcome = fit_frame(&mut self.atlas, resident.scratch.bytes(), |atlas| {
            gather(batch, atlas).inspect_err(|_| batch.release())
        });
        let mut passes = batch.frame.shadings.used.iter();
        let outcome = outcome.and_then(|()| {
            passes.try_for_each(|used| {
                self.materials.check(&used.shading, &self.device, batch.target())
            })
        });
        if outcome.is_ok() && !size.contains(&0) {
            self.record(batch, &mut resident, encoder, size);
        }
        resident.is_coarse = self.atlas.detail() < 1.0;
        (batch.statistics.atlas_bytes, batch.statistics.scratch_bytes) =
            (self.atlas.bytes(), resident.scratch.bytes());
        batch.resident = Some(resident);
        outcome
    }

    fn move_in(&self, batch: &mut Batch) -> Resident {
        let device = &self.device;
        let most_bytes = device.limits().max_buffer_size.min(u32::MAX.into());
        batch.frame.quads.store.quads.limit = most_bytes as usize / size_of::<DrawQuad>();
        batch.release();
        Resident {
            generation: self.generation,
            is_coarse: false,
            buffers: Buffers::new(device),
            scratch: ScratchTextures::new(
                device,
                self.pipelines.bindings[1].clone(),
                group_format(batch.target()),
            ),
            material_groups: Vec::new(),
            draws: Vec::new(),
        }
    }

    fn record(
        &mut self,
        batch: &mut Batch,
        resident: &mut Resident,
        encoder: &mut wgpu::CommandEncoder,
        size: [u32; 2],
    ) {
        let (target, Resident { buffers, scratch, draws, material_groups, .. }) =
            (batch.target(), resident);
        let Batch { frame, statistics, .. } = batch;
        let [sheets, groups] = scratch.fit(&self.device, &frame.scratch);
        frame.quads.store.finish([size, sheets, groups]);
        let mut uploads = self.uploader.begin(&self.device, encoder);
        self.textures.update(&mut self.atlas, &mut uploads);
        statistics.uploaded_vertex_bytes =
            buffers.update(frame, &self.textures, &self.pipelines.bindings[0], &mut uploads);
        *material_groups =
            self.materials.bind(&frame.shadings.used, &mut self.images, &mut uploads);
        statistics.uploaded_bytes = uploads.finish();

        let mut first = 0;
        for (stage, page, list) in frame.scratch.lists() {
            draws.extend(list.draws.iter().map(|&Written { ref quads, flags, shading }| {
                let pass = shading.map(|index| &*frame.shadings.used[index as usize].shading);
                let pipelines = pass
                    .map_or(&mut self.pipelines, |pass| &mut self.materials.get(pass).pipelines);
                Draw {
                    stage,
                    page,
                    pipeline: pipelines.get(
                        &self.device,
                        stage,
                        target,
                        flags,
                        pass.map(|pass| pass.state),
                    ),
                    material: shading.map(|index| material_groups[index as usize].clone()),
                    quads: first + quads.start..first + quads.end,
                }
            }));
            first += list.count as u32;
        }
        scratch.fill(encoder, buffers, &frame.scratch, draws);
        draws.retain(|draw| draw.stage == Stage::Target);
        (statistics.quads, statistics.draws) = (first as usize, draws.len());
    }
}
