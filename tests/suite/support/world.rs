//! A host's 3D renderer in miniature.

use glam::camera::rh::proj::directx::{orthographic, perspective};
use glam::{Mat4, Vec3};
use glyphfx::Renderer;
use glyphfx::scene::{
    Camera, DepthOrder, FrameNeeds, FramePlan, Phase, Scene, SceneTarget, SceneView, WorldLabel,
};
use glyphfx::solid::{Solid, SolidOptions};
use wgpu::LoadOp::{Clear, Load};
use wgpu::TextureFormat;

use super::gpu::{Canvas, HOST, Image, read_back};
use super::{markup, solid_of};

pub const SIZE: [u32; 2] = [256, 128];

pub fn primed() -> FramePlan {
    FramePlan::new(FrameNeeds { depth_priming: true, ..Default::default() })
}

pub fn at(x: f32, y: f32, z: f32) -> Mat4 {
    Mat4::from_translation(Vec3::new(x, y, z))
}

pub fn label<'a>(body: impl Into<glyphfx::scene::Body<'a>>, transform: Mat4) -> WorldLabel<'a> {
    WorldLabel::new(body, transform.to_cols_array_2d())
}

pub fn solid(source: &str) -> Solid {
    solid_of(&markup(source), SolidOptions::DEFAULT.with_bevel(1.0, 2))
}

pub struct World {
    pub renderer: Renderer,
    pub scene: Scene,
}

impl World {
    pub fn new() -> Self {
        Self::with_target(SceneTarget::new(TextureFormat::Rgba8Unorm, TextureFormat::Depth32Float))
    }

    pub fn with_target(target: SceneTarget) -> Self {
        Self { renderer: Canvas::new(SIZE).renderer(), scene: Scene::new(target) }
    }

    fn planes(&self, near: f32, far: f32) -> (f32, f32) {
        if self.scene.target().depth_order == DepthOrder::Normal {
            (near, far)
        } else {
            (far, near)
        }
    }

    /// A unit is a pixel, and the origin is the top-left corner. It sees z from 500 to -500.
    pub fn flat_view(&self) -> SceneView<'static> {
        let (near, far) = self.planes(-500.0, 500.0);
        view(orthographic(0.0, SIZE[0] as f32, -(SIZE[1] as f32), 0.0, near, far))
    }

    /// From the origin down -z. At z = -200, a unit is a pixel.
    pub fn deep_view(&self) -> SceneView<'static> {
        let (near, far) = self.planes(10.0, 100_000.0);
        view(perspective(2.0 * (SIZE[1] as f32 / 400.0).atan(), 2.0, near, far))
    }

    /// The passes that the view's plan asks for.
    pub fn draw(&mut self, view: &SceneView, labels: &[WorldLabel]) -> Image {
        self.draw_phases(
            view,
            labels,
            view.plan.prepass(),
            &[Phase::Color, Phase::ForwardAdd, Phase::Transparent],
        )
    }

    pub fn draw_phases(
        &mut self,
        view: &SceneView,
        labels: &[WorldLabel],
        prepass: Option<Phase>,
        phases: &[Phase],
    ) -> Image {
        let (mut encoder, depth) = self.begin(view, labels, self.scene.target().depth_format);
        if let Some(prepass) = prepass {
            self.pass(&mut encoder, &depth, true, &[prepass]);
        }
        let color =
            self.pass(&mut encoder, &depth, prepass.is_none() || !view.plan.is_primed(), phases);
        read_back(&HOST, encoder, &color.unwrap())
    }

    pub fn depth(&mut self, view: &SceneView, labels: &[WorldLabel], phase: Phase) -> Vec<f32> {
        let (mut encoder, depth) = self.begin(view, labels, TextureFormat::Depth32Float);
        self.pass(&mut encoder, &depth, true, &[phase]);
        read_back(&HOST, encoder, &depth).channel(0)
    }

    fn begin(
        &mut self,
        view: &SceneView,
        labels: &[WorldLabel],
        format: TextureFormat,
    ) -> (wgpu::CommandEncoder, wgpu::Texture) {
        let mut encoder = HOST.encoder();
        self.renderer
            .prepare_scene(&mut self.scene, &mut encoder, view, labels.iter().copied())
            .unwrap();
        (encoder, Canvas::new(SIZE).texture(format, self.scene.target().color.samples))
    }

    /// Returns the colour attachment, resolved.
    fn pass(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        depth: &wgpu::Texture,
        clears: bool,
        phases: &[Phase],
    ) -> Option<wgpu::Texture> {
        let (target, view) = (self.scene.target(), |texture: &wgpu::Texture| {
            texture.create_view(&Default::default())
        });
        let format = match phases[0] {
            Phase::DepthOnly | Phase::ShadowCaster(_) => None,
            Phase::DepthNormals => Some(target.normals_format),
            _ => Some(target.color.format),
        };
        let textures = format.map(|format| {
            [target.color.samples, 1].map(|samples| Canvas::new(SIZE).texture(format, samples))
        });
        let views = textures.as_ref().map(|textures| textures.each_ref().map(view));
        let color = views.iter().map(|[multisampled, resolved]| {
            let (view, resolve_target) = if target.color.samples > 1 {
                (multisampled, Some(resolved))
            } else {
                (resolved, None)
            };
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops: Default::default(),
            })
        });
        let order = match (phases[0], target.shadow_order) {
            (Phase::ShadowCaster(_), Some(order)) => order,
            _ => target.depth_order,
        };
        let load = if clears { Clear(f32::from(order == DepthOrder::Normal)) } else { Load };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &color.collect::<Vec<_>>(),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &view(depth),
                depth_ops: Some(wgpu::Operations { load, store: wgpu::StoreOp::Store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        phases.iter().for_each(|&phase| self.scene.render_phase(&mut pass, phase));
        textures.map(|[_, resolved]| resolved)
    }
}

fn view(projection: Mat4) -> SceneView<'static> {
    SceneView::new(Camera::new(
        Mat4::IDENTITY.to_cols_array_2d(),
        projection.to_cols_array_2d(),
        SIZE,
    ))
}
