use super::shared::Shared;
use super::{Batch, Scene, Statistics, Target};
use crate::frame::{Label, Prewarmed, RenderError};
use crate::mesh::Mesh;
use crate::world::{SceneView, WorldLabel};

/// Draws meshes into the host's render passes. It holds the glyph atlas, so keep it for as long as
/// the device.
///
/// It makes no device and never submits. Output is premultiplied, and any number of opaque, hard-edged
/// labels are one draw. It has a [`Batch`] of its own for [`prepare`](Self::prepare) and
/// [`render`](Self::render), and serves any number of others.
pub struct Renderer {
    shared: Shared,
    batch: Batch,
}

impl Renderer {
    /// A renderer whose own batch is for passes with this [`Target`], or just this colour format.
    pub fn new(device: &wgpu::Device, target: impl Into<Target>) -> Result<Self, RenderError> {
        let target = target.into();
        Ok(Self { shared: Shared::new(device, target)?, batch: Batch::new(target) })
    }

    /// Makes `labels`, from back to front, what [`render`](Self::render) draws on a target of
    /// `size` pixels. After an error it draws nothing, and the next call works as usual.
    ///
    /// Uploads, and the passes that merge translucent layers, are recorded in `encoder`, so submit
    /// encoders in the order that they were prepared. One can hold several rounds of `prepare` and a
    /// pass. If one is dropped instead, the next call uploads everything again.
    pub fn prepare<'a>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        size: [u32; 2],
        labels: impl IntoIterator<Item = Label<&'a Mesh>>,
    ) -> Result<(), RenderError> {
        self.shared.prepare(&mut self.batch, encoder, size, &mut Vec::from_iter(labels))
    }

    /// Like [`prepare`](Self::prepare), for [`Batch::render`]: the batch's kept labels, and after
    /// them `labels`, which are for this frame only. Other batches draw as they did.
    pub fn prepare_batch<'a>(
        &mut self,
        batch: &mut Batch,
        encoder: &mut wgpu::CommandEncoder,
        size: [u32; 2],
        labels: impl IntoIterator<Item = Label<&'a Mesh>>,
    ) -> Result<(), RenderError> {
        self.shared.prepare(batch, encoder, size, &mut Vec::from_iter(labels))
    }

    /// Like [`prepare`](Self::prepare), for the phases of `scene`. The labels may be in any order.
    pub fn prepare_scene<'a>(
        &mut self,
        scene: &mut Scene,
        encoder: &mut wgpu::CommandEncoder,
        view: &SceneView,
        labels: impl IntoIterator<Item = WorldLabel<'a>>,
    ) -> Result<(), RenderError> {
        scene.prepare(&mut self.shared, encoder, view, &Vec::from_iter(labels))
    }

    /// Draws what [`prepare`](Self::prepare) was last given, as [`Batch::render`] does.
    pub fn render(&self, pass: &mut wgpu::RenderPass) {
        self.batch.render(pass);
    }

    /// The work and memory of the last call of [`prepare`](Self::prepare).
    pub fn statistics(&self) -> Statistics {
        self.batch.statistics()
    }

    /// Sets the seconds that materials' passes see from the next `prepare` on. Default: 0.
    pub fn set_time(&mut self, seconds: f32) {
        self.shared.time = seconds;
    }

    /// Sets the memory above which unused glyph data is evicted before more is taken. A batch's scratch
    /// memory counts against it. What batches show is kept even above it. Default: 64 MiB.
    pub fn set_atlas_budget(&mut self, bytes: usize) {
        self.shared.atlas.budget.0 = bytes;
    }

    /// Adds glyph data to the atlas, so that no `prepare` needs to make it.
    pub fn absorb(&mut self, prewarmed: Prewarmed) {
        self.shared.atlas.absorb(prewarmed.0);
    }
}
