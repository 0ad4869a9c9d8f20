use super::batch::Batch;
use super::draw_list::DrawVertex;
use super::passes::{Draw, ScratchTextures};
use super::pipelines::Pipelines;
use super::resources::Resources;
use super::scratch::Stage;
use super::{Label, RenderError, Target};
use crate::atlas::Atlas;

/// Draws meshes into the host's render passes. It holds the glyph atlas, so keep it for as long as
/// the device.
///
/// It makes no device and never submits. Output is premultiplied, and any number of opaque, hard-edged
/// labels are one draw.
pub struct Renderer {
    device: wgpu::Device,
    max_vertex_bytes: u64,
    pipelines: Pipelines,
    resources: Resources,
    atlas: Atlas,
    batch: Batch,
    scratch: ScratchTextures,
    /// Those for the host's pass.
    draws: Vec<Draw>,
}

impl Renderer {
    /// A renderer for passes with this [`Target`], or just this colour format.
    pub fn new(device: &wgpu::Device, target: impl Into<Target>) -> Result<Self, RenderError> {
        let pipelines = Pipelines::new(device, target.into())?;
        Ok(Self {
            device: device.clone(),
            max_vertex_bytes: device.limits().max_buffer_size.min(u32::MAX.into()),
            resources: Resources::new(device, pipelines.bindings[0].clone()),
            scratch: ScratchTextures::new(
                device,
                pipelines.bindings[1].clone(),
                pipelines.group_format(),
            ),
            pipelines,
            atlas: Atlas::default(),
            batch: Batch::default(),
            draws: Vec::new(),
        })
    }

    /// Makes `labels`, from back to front, what [`render`](Self::render) draws on a target of
    /// `size` pixels. After an error it draws nothing, and the next call works as usual.
    ///
    /// Uploads, and the passes that merge translucent layers, are recorded in `encoder`, so submit encoders in the order that they were prepared.
    /// One can hold several rounds of `prepare` and a pass. If one is dropped instead, the next call
    /// uploads everything again.
    pub fn prepare<'a>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        size: [u32; 2],
        labels: impl IntoIterator<Item = Label<'a>>,
    ) -> Result<(), RenderError> {
        self.draws.clear();
        let labels: Vec<_> = labels.into_iter().collect();
        if let Some(index) = labels
            .iter()
            .position(|label| !(label.to_target().is_finite() && label.opacity.is_finite()))
        {
            return Err(RenderError::InvalidLabel(index));
        }
        while let Err(error) = self.gather(&labels, size) {
            if error != RenderError::AtlasFull || !self.atlas.coarsen() {
                return Err(error);
            }
        }
        let [sheets, groups] = self.scratch.fit(&self.device, &self.batch.scratch);
        if self.batch.scratch.quad_count() == 0 || size.contains(&0) {
            return Ok(());
        }
        self.batch.set_sizes([size, sheets, groups]);
        self.resources.update(&self.device, encoder, &mut self.batch, &mut self.atlas);

        let mut first = 0;
        for (stage, page, list) in self.batch.scratch.lists() {
            self.draws.extend(list.draws().map(|(flags, quads)| Draw {
                stage,
                page,
                pipeline: self.pipelines.get(&self.device, stage, flags),
                quads: (first + quads.start) as u32..(first + quads.end) as u32,
            }));
            first += list.quads.len();
        }
        self.scratch.fill(encoder, &self.resources, &self.batch.scratch, &self.draws);
        self.draws.retain(|draw| draw.stage == Stage::Target);
        Ok(())
    }

    fn gather(&mut self, labels: &[Label], size: [u32; 2]) -> Result<(), RenderError> {
        self.batch.clear();
        self.atlas.begin_frame(self.scratch.bytes());
        let most_quads = self.max_vertex_bytes as usize / size_of::<[DrawVertex; 4]>();
        for (index, label) in labels.iter().enumerate() {
            self.batch.add(label, size.map(|side| side as f32), &mut self.atlas)?;
            let is_worth_counting = index + 1 == labels.len() || label.mesh.quads().len() > 1000;
            if is_worth_counting && self.batch.scratch.quad_count() > most_quads {
                return Err(RenderError::TooManyQuads);
            }
        }
        Ok(())
    }

    /// Draws what was last prepared. It sets the pass's pipeline, bind groups 0 and 1, vertex
    /// buffer 0 and index buffer, and honours its viewport and scissor rectangle.
    pub fn render(&self, pass: &mut wgpu::RenderPass) {
        self.draws.iter().for_each(|draw| self.scratch.draw(pass, &self.resources, draw));
    }

    /// What the last call of [`prepare`](Self::prepare) came to.
    pub fn statistics(&self) -> Statistics {
        Statistics {
            quads: if self.draws.is_empty() { 0 } else { self.batch.scratch.quad_count() },
            draws: self.draws.len(),
            scratch_bytes: self.scratch.bytes(),
        }
    }
}

/// The work and memory of a [`Renderer`]'s frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Quads drawn, into scratch memory too. Those off the target do not count.
    pub quads: usize,
    /// Draws that [`Renderer::render`] records.
    pub draws: usize,
    /// GPU memory held for merged layers and fading labels.
    pub scratch_bytes: usize,
}
