use super::batch::{Batch, DrawVertex};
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
    /// Uploads are recorded in `encoder`. Always submit it, before any later one that this renderer
    /// uses: the atlas counts on those uploads. One encoder can hold several rounds of `prepare`
    /// and a pass.
    pub fn prepare<'a>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        size: [u32; 2],
        labels: impl IntoIterator<Item = Label<'a>>,
    ) -> Result<(), RenderError> {
        self.pipeline = None;
        self.batch.clear();
        self.atlas.begin_frame();
        for (index, label) in labels.into_iter().enumerate() {
            if !label.transform.is_finite() {
                return Err(RenderError::InvalidTransform(index));
            }
            self.batch.add(&label, size.map(|side| side as f32), &mut self.atlas)?;
            let bytes = self.batch.quads.len() as u64 * size_of::<[DrawVertex; 4]>() as u64;
            if bytes > self.max_vertex_bytes {
                return Err(RenderError::TooManyQuads);
            }
        }
        if !self.batch.quads.is_empty() && !size.contains(&0) {
            self.resources.update(&self.device, encoder, &mut self.batch, &mut self.atlas);
            self.pipeline = Some(self.pipelines.get(&self.device, self.batch.needs));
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
