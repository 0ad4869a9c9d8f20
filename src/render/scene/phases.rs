use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use foldhash::HashMap;

use super::SceneTarget;
use super::pipelines::{Kind, ScenePipelines, Variant};
use super::resources::SolidBuffers;
use crate::frame::RenderError;
use crate::frame::scratch::Stage::Target;
use crate::image::Image;
use crate::mesh::shading::PassPhase;
use crate::render::buffers::buffer;
use crate::render::shared::{Resident, Shared};
use crate::render::textures::bind_resources;
use crate::render::{Batch, Statistics};
use crate::world::draws::{Draws, Geometry, SceneDraw};
use crate::world::stage::{Stage, StageUniform};
use crate::world::{Body, Phase, SceneView, WorldLabel};

/// Text in a host's 3D world, as one camera and its shadow maps see it. Keep one for each camera.
///
/// [`Renderer::prepare_scene`](crate::Renderer::prepare_scene) fills it, and then the host draws each [`Phase`]
/// into a pass of its own.
pub struct Scene {
    target: SceneTarget,
    /// Holds the quads and the records.
    batch: Batch,
    draws: Draws,
    resources: Option<Resources>,
    /// Where the target's list starts among all quads.
    first_quad: u32,
    light_count: u32,
    shadow_count: usize,
    is_primed: bool,
    has_drawn_prepass: AtomicBool,
}

/// What it has on one renderer's device.
struct Resources {
    generation: u64,
    pipelines: Arc<ScenePipelines>,
    /// For each of the frame's passes of materials.
    materials: Vec<Arc<ScenePipelines>>,
    uniform: wgpu::Buffer,
    /// By the ids of the textures.
    bind_groups: HashMap<[Option<u64>; 2], wgpu::BindGroup>,
    /// By the address of the label's record.
    solids: HashMap<u32, SolidBuffers>,
}

fn texture_ids(draw: &SceneDraw) -> [Option<u64>; 2] {
    draw.look.textures.each_ref().map(|image| image.as_ref().map(Image::id))
}

impl Scene {
    /// An empty scene for passes with these attachments.
    pub fn new(target: SceneTarget) -> Self {
        Self {
            target,
            batch: Batch::new(target.color),
            draws: Draws::default(),
            resources: None,
            first_quad: 0,
            light_count: 0,
            shadow_count: 0,
            is_primed: false,
            has_drawn_prepass: AtomicBool::new(false),
        }
    }

    /// The passes that it is for.
    pub fn target(&self) -> SceneTarget {
        self.target
    }

    /// The work and memory of its last `prepare_scene`. Draws are those of [`render`](Self::render).
    pub fn statistics(&self) -> Statistics {
        self.batch.statistics()
    }

    /// Draws [`Phase::Color`], [`Phase::ForwardAdd`] and [`Phase::Transparent`], for a host that has drawn all
    /// that is opaque.
    pub fn render(&self, pass: &mut wgpu::RenderPass) {
        COLOR_PHASES.into_iter().for_each(|phase| self.render_phase(pass, phase));
    }

    /// Draws one phase of what was last prepared. It sets the pass's pipeline, bind groups 0 to 3, vertex
    /// buffer 0 and index buffer.
    ///
    /// In a primed frame whose prepass has not been drawn yet, colour is drawn as in any other frame.
    pub fn render_phase(&self, pass: &mut wgpu::RenderPass, phase: Phase) {
        let (Some(Resident { buffers, scratch, material_groups, .. }), Some(resources)) =
            (&self.batch.resident, &self.resources)
        else {
            return;
        };
        if matches!(phase, Phase::DepthOnly | Phase::DepthNormals) {
            self.has_drawn_prepass.store(true, Ordering::Relaxed);
        }
        let is_primed = self.is_primed && self.has_drawn_prepass.load(Ordering::Relaxed);
        let view =
            if let Phase::ShadowCaster(index) = phase { index.wrapping_add(1) as u32 } else { 0 };
        for draw in self.draws_of(phase) {
            let variant = |kind| Variant {
                target: self.target,
                phase,
                kind,
                components: draw.look.components,
                rules: draw.look.rules,
                is_primed,
            };
            scratch.bind(pass, buffers, Target);
            pass.set_bind_group(3, &resources.bind_groups[&texture_ids(draw)], &[]);
            // `shaders/lighting.wgsl` takes the instance's number apart again.
            let instances = |object: u32, is_per_light: bool| {
                let first = object << 8 | view << 4;
                if is_per_light {
                    first + 1..first + self.light_count.max(1)
                } else {
                    first..first + 1
                }
            };
            match draw.geometry {
                Geometry::Planes(ref quads, flags) => {
                    let shading = draw.look.shading.map(|index| index as usize);
                    let pipelines =
                        shading.map_or(&resources.pipelines, |index| &resources.materials[index]);
                    pass.set_pipeline(&pipelines.get(variant(Kind::Planes(flags))));
                    pass.set_bind_group(2, shading.map(|index| &material_groups[index]), &[]);
                    let is_per_light = draw
                        .look
                        .rules
                        .state
                        .is_some_and(|state| state.phase == PassPhase::ForwardAdd);
                    buffers.draw(
                        pass,
                        self.first_quad + quads.start..self.first_quad + quads.end,
                        instances(0, is_per_light),
                    );
                }
                Geometry::Solid { ref solid, object, is_opaque, mirrored } => {
                    let (SolidBuffers { vertices, indices }, is_mirrored) =
                        (&resources.solids[&object], mirrored >> view & 1 != 0);
                    pass.set_vertex_buffer(0, vertices.slice(..));
                    pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);

                    let veil = (phase == Phase::Transparent).then_some(Kind::Veil { is_mirrored });
                    for kind in veil.into_iter().chain([Kind::Solid { is_opaque, is_mirrored }]) {
                        pass.set_pipeline(&resources.pipelines.get(variant(kind)));
                        pass.draw_indexed(
                            0..solid.indices().len() as u32,
                            0,
                            instances(object, phase == Phase::ForwardAdd),
                        );
                    }
                }
            }
        }
    }

    fn draws_of(&self, phase: Phase) -> impl Iterator<Item = &SceneDraw> {
        let exists = match phase {
            Phase::ShadowCaster(index) => index < self.shadow_count,
            Phase::ForwardAdd => self.light_count > 1,
            _ => true,
        };
        self.draws.of(phase).filter(move |_| exists)
    }

    pub(in crate::render) fn prepare(
        &mut self,
        shared: &mut Shared,
        encoder: &mut wgpu::CommandEncoder,
        view: &SceneView,
        labels: &[WorldLabel],
    ) -> Result<(), RenderError> {
        self.draws.clear();
        let stage = Stage::new(view, self.target.orders(), self.target.least_step())?;
        let is_too_large = |label: &WorldLabel| matches!(label.body, Body::Solid(solid) if size_of_val(solid.vertices()) as u64 > shared.device.limits().max_buffer_size);
        if let Some(index) = labels.iter().position(is_too_large) {
            return Err(RenderError::SolidTooLarge(index));
        }
        shared.recover();
        let resources =
            self.resources.take().filter(|resources| resources.generation == shared.generation);
        let mut resources = resources.map_or_else(|| Resources::new(shared, self.target), Ok)?;
        let (size, draws) = (view.camera.size, &mut self.draws);
        let outcome = shared.compose(&mut self.batch, encoder, size, |batch, atlas| {
            batch.frame.begin(size, 1.0);
            draws.gather(labels, &stage, &mut batch.frame, atlas)
        });
        if outcome.is_err() || size.contains(&0) {
            self.draws.clear();
        }
        let passes = self.batch.frame.shadings.used.iter().filter(|_| outcome.is_ok());
        resources.materials = passes
            .map(|used| shared.materials.get(&used.shading).pipelines.scene(&shared.device))
            .collect();
        let uploaded_bytes = resources.update(&self.draws, &stage.uniform, shared, encoder);
        (self.light_count, self.shadow_count) =
            (view.lights.len() as u32, view.shadow_cameras.len());
        (self.resources, self.is_primed, self.has_drawn_prepass) =
            (Some(resources), view.plan.is_primed(), false.into());
        let draw_count = COLOR_PHASES.into_iter().map(|phase| self.draws_of(phase).count()).sum();
        let Batch { statistics, frame, .. } = &mut self.batch;
        self.first_quad =
            statistics.quads.saturating_sub(frame.scratch.list(Target, 0).count) as u32;
        (statistics.draws, statistics.uploaded_bytes) =
            (draw_count, statistics.uploaded_bytes + uploaded_bytes);
        outcome
    }
}

const COLOR_PHASES: [Phase; 3] = [Phase::Color, Phase::ForwardAdd, Phase::Transparent];

impl Resources {
    fn new(shared: &mut Shared, target: SceneTarget) -> Result<Self, RenderError> {
        let (device, pipelines) = (&shared.device, shared.pipelines.scene(&shared.device));
        pipelines.check(target)?;
        let uniform = buffer(device, wgpu::BufferUsages::UNIFORM, size_of::<StageUniform>() as u64);
        Ok(Self {
            generation: shared.generation,
            pipelines,
            materials: Vec::new(),
            uniform,
            bind_groups: HashMap::default(),
            solids: HashMap::default(),
        })
    }

    /// Returns how many bytes it uploaded.
    fn update(
        &mut self,
        draws: &Draws,
        uniform: &StageUniform,
        shared: &mut Shared,
        encoder: &mut wgpu::CommandEncoder,
    ) -> usize {
        let mut uploads = shared.uploader.begin(&shared.device, encoder);
        uploads.write_buffer(&self.uniform, 0, bytemuck::bytes_of(uniform));
        let mut earlier = std::mem::take(&mut self.bind_groups);
        self.solids.clear();
        for draw in draws.all() {
            if let Geometry::Solid { solid, object, .. } = &draw.geometry {
                self.solids.insert(*object, shared.solids.get(solid, &mut uploads));
            }
            self.bind_groups.entry(texture_ids(draw)).or_insert_with_key(|ids| {
                earlier.remove(ids).unwrap_or_else(|| {
                    let views = draw
                        .look
                        .textures
                        .each_ref()
                        .map(|image| shared.images.get(image.as_ref(), &mut uploads));
                    let [diffuse, bump] = views.each_ref().map(wgpu::BindingResource::TextureView);
                    let sampler = wgpu::BindingResource::Sampler(&self.pipelines.sampler);
                    bind_resources(
                        uploads.device,
                        &self.pipelines.bindings,
                        [self.uniform.as_entire_binding(), diffuse, bump, sampler],
                    )
                })
            });
        }
        uploads.finish()
    }
}
