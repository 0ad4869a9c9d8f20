//! Solid generation, and frames of a scene with much overdraw, with and without depth priming.

#[path = "support/gpu.rs"]
mod gpu;
#[path = "../examples/host/passes.rs"]
mod passes;

use criterion::{Criterion, criterion_group, criterion_main};
use glam::camera::rh::proj::directx::perspective;
use glam::{Mat4, Vec3};
use glyphfx::scene::{
    Body, Camera, FrameNeeds, FramePlan, Light, Scene, SceneTarget, SceneView, WorldLabel,
};
use glyphfx::solid::{SolidGenerator, SolidOptions, Surface};
use glyphfx::{Image, LayoutContext, LayoutOptions, Mesh, MeshGenerator, Renderer, Style, Text};
use wgpu::TextureFormat::{Depth32Float, Rgba8UnormSrgb};

const SIZE: [u32; 2] = [1280, 720];
const LAYERS: usize = 24;

fn mesh_of(markup: &str) -> Mesh {
    let text =
        Text::from_markup(markup, &Style::default().with_weight(700.0)).expect("valid markup");
    let layout = LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT).expect("a valid text");
    MeshGenerator::new().generate(&layout, &text).expect("a valid text")
}

fn solids(criterion: &mut Criterion) {
    let mesh = mesh_of("The quick brown fox jumps over the lazy dog");
    for (name, options) in
        [("plain", SolidOptions::DEFAULT), ("bevelled", SolidOptions::DEFAULT.with_bevel(1.0, 3))]
    {
        criterion.bench_function(&format!("solid/{name}/cold"), |bench| {
            bench.iter(|| SolidGenerator::new().generate(&mesh, &options))
        });
        let mut kept = SolidGenerator::new();
        criterion.bench_function(&format!("solid/{name}/warm"), |bench| {
            bench.iter(|| kept.generate(&mesh, &options))
        });
    }
}

/// Lit, bump-mapped labels that fill the screen. Fanned ones cross, so that no sorting can hide their overdraw.
fn priming(criterion: &mut Criterion) {
    let gpu = gpu::Gpu::open();
    let [color, depth] = [Rgba8UnormSrgb, Depth32Float]
        .map(|format| passes::attachment(&gpu.device, SIZE, format.into()));
    let mut renderer = Renderer::new(&gpu.device, Rgba8UnormSrgb).expect("a usual target");
    let mut scene = Scene::new(SceneTarget::new(Rgba8UnormSrgb, Depth32Float));

    let flat = mesh_of("<outline color=navy>MWMW\nWMWM</outline>");
    let solid = SolidGenerator::new()
        .generate(&flat, &SolidOptions::DEFAULT.with_depth(3.0).with_bevel(1.0, 2))
        .expect("a valid text");
    let noise =
        Image::from_rgba(64, 64, Vec::from_iter((0..4 * 64 * 64).map(|_| fastrand::u8(110..))))
            .expect("a valid size");
    let surface = Surface::DEFAULT.with_diffuse(noise.clone()).with_bump(noise);
    let lights = [Light::Directional { direction: [0.3, -0.5, -0.8], color: [0.9; 3] }];
    let camera = Camera::new(
        Mat4::IDENTITY.to_cols_array_2d(),
        perspective(0.5, 16.0 / 9.0, 10.0, 1000.0).to_cols_array_2d(),
        SIZE,
    );

    let mut group = criterion.benchmark_group("priming");
    group.sample_size(10);
    for (kind, body) in [("solid", Body::Solid(&solid)), ("flat", Body::Flat(&flat))] {
        for (order, turn, depth_priming) in [
            ("stacked", 0.0, false),
            ("stacked", 0.0, true),
            ("fanned", 0.04, false),
            ("fanned", 0.04, true),
        ] {
            let labels = (0..LAYERS).map(|layer| {
                let place = Mat4::from_translation(Vec3::new(-100.0, 12.0, -200.0 - layer as f32))
                    * Mat4::from_rotation_y(0.5 * turn * (LAYERS as f32 / 2.0 - layer as f32));
                WorldLabel::new(body, place.to_cols_array_2d())
                    .with_surface(&surface)
                    .with_lighting(true)
            });
            let view = SceneView::new(camera)
                .with_lights([0.2; 3], &lights)
                .with_plan(FramePlan::new(FrameNeeds { depth_priming, ..Default::default() }));
            let mut frame = |encoder: &mut wgpu::CommandEncoder| {
                renderer
                    .prepare_scene(&mut scene, encoder, &view, labels.clone())
                    .expect("a valid scene");
                if let Some(prepass) = view.plan.prepass() {
                    scene.render_phase(
                        &mut passes::begin_depth_pass(
                            encoder,
                            &[],
                            &depth,
                            wgpu::LoadOp::Clear(1.0),
                        ),
                        prepass,
                    );
                }
                let screen = wgpu::RenderPassColorAttachment {
                    view: &color,
                    depth_slice: None,
                    resolve_target: None,
                    ops: Default::default(),
                };
                let load =
                    if depth_priming { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(1.0) };
                scene.render(&mut passes::begin_depth_pass(encoder, &[Some(screen)], &depth, load));
            };
            gpu.run(&mut frame);
            group.bench_function(
                format!("{kind}/{order}/{}", if depth_priming { "primed" } else { "direct" }),
                |bench| bench.iter(|| gpu.run(&mut frame)),
            );
        }
    }
}

criterion_group!(benches, solids, priming);
criterion_main!(benches);
