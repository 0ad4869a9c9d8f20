use super::batch::Batch;
use super::pipelines::Pipelines;
use super::resources::Resources;
use super::{Label, RenderError, Target};
use crate::atlas::Atlas;

/// Draws meshes into the host's render passes. It holds the glyph atlas, so keep it for as long as
/// the device.
///
/// It makes no device and never submits. Output is premultiplied, and all labels are one draw.
pub struct Renderer {
    device: wgpu::Device,
    max_vertex_bytes: u64,
    pipelines: Pipelines,
    resources: Resources,
    atlas: Atlas,
    batch: Batch,
    /// Set while there is something to draw.
    pipeline: Option<wgpu::RenderPipeline>,
}

impl Renderer {
    /// A renderer for passes with this [`Target`], or just this colour format.
    pub fn new(device: &wgpu::Device, target: impl Into<Target>) -> Result<Self, RenderError> {
        let pipelines = Pipelines::new(device, target.into())?;
        Ok(Self {
            device: device.clone(),
            max_vertex_bytes: device.limits().max_buffer_size.min(u32::MAX.into()),
            resources: Resources::new(device, pipelines.bindings.clone()),
            pipelines,
            atlas: Atlas::default(),
            batch: Batch::default(),
            pipeline: None,
        })
    }

    /// Makes `labels`, from back to front, what [`render`](Self::render) draws on a target of
    /// `size` pixels. After an error it draws nothing, and the next call works as usual.
    ///
    /// Uploads are recorded in `encoder`, so submit encoders in the order that they were prepared.
    /// One can hold several rounds of `prepare` and a pass. If one is dropped instead, the next call
    /// uploads everything again.
    pub fn prepare<'a>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        size: [u32; 2],
        labels: impl IntoIterator<Item = Label<'a>>,
    ) -> Result<(), RenderError> {
        self.pipeline = None;
        let labels: Vec<_> = labels.into_iter().collect();
        if let Some(index) = labels.iter().position(|label| !label.to_target().is_finite()) {
            return Err(RenderError::InvalidTransform(index));
        }
        while let Err(error) = self.gather(&labels, size) {
            if error != RenderError::AtlasFull || !self.atlas.coarsen() {
                return Err(error);
            }
        }
        if !self.batch.quads.is_empty() && !size.contains(&0) {
            self.resources.update(&self.device, encoder, &mut self.batch, &mut self.atlas);
            self.pipeline = Some(self.pipelines.get(&self.device, self.batch.needs));
        }
        Ok(())
    }

    fn gather(&mut self, labels: &[Label], size: [u32; 2]) -> Result<(), RenderError> {
        self.batch.clear();
        self.atlas.begin_frame();
        for label in labels {
            self.batch.add(label, size.map(|side| side as f32), &mut self.atlas)?;
            if size_of_val(&self.batch.quads[..]) as u64 > self.max_vertex_bytes {
                return Err(RenderError::TooManyQuads);
            }
        }
        Ok(())
    }

    /// Draws what was last prepared. It sets the pass's pipeline, bind group 0, vertex buffer 0
    /// and index buffer, and honours its viewport and scissor rectangle.
    pub fn render(&self, pass: &mut wgpu::RenderPass) {
        let Some(pipeline) = &self.pipeline else {
            return;
        };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.resources.bind_group, &[]);
        pass.set_vertex_buffer(0, self.resources.vertices.slice(..));
        pass.set_index_buffer(self.resources.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..6 * self.quad_count() as u32, 0, 0..1);
    }

    /// How many quads [`render`](Self::render) draws. Those off the target do not count.
    pub fn quad_count(&self) -> usize {
        if self.pipeline.is_some() { self.batch.quads.len() } else { 0 }
    }
}
