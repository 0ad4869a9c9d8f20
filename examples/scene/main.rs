//! A lit, bevelled title that casts a shadow, and name plates behind pillars, in a host with depth priming and
//! reversed Z: `cargo run --release --example scene`.

#[path = "../host/mod.rs"]
mod host;
mod props;

use glam::camera::rh::proj::directx::{orthographic, perspective_infinite_reverse};
use glam::camera::rh::view::look_at_mat4;
use glam::{Mat4, Vec3, vec3};
use glyphfx::scene::{
    Camera, DepthOrder, Facing, FrameNeeds, FramePlan, Light, Phase, Scene, SceneTarget, SceneView,
    WorldLabel,
};
use glyphfx::solid::{Solid, SolidGenerator, SolidOptions};
use glyphfx::{
    Align, Anchor, LayoutContext, LayoutOptions, Mesh, MeshGenerator, Renderer, Style, Target, Text,
};
use host::passes::begin_depth_pass;
use host::{App, Frame, Gpu, Outcome};
use props::Props;
use wgpu::LoadOp::{Clear, Load};

const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const SHADOW_SIZE: [u32; 2] = [2048; 2];

/// With the middle of its baseline.
type Anchored<T> = (T, [f32; 2]);

struct Courtyard {
    renderer: Renderer,
    scene: Scene,
    props: Props,
    shadow_map: wgpu::TextureView,
    /// Their size, the multisampled target, and its depth.
    attachments: Option<([u32; 2], [wgpu::TextureView; 2])>,
    title: Anchored<Solid>,
    plates: Vec<Anchored<Mesh>>,
    road_sign: Anchored<Mesh>,
    needs: FrameNeeds,
}

fn typeset(markup: &str) -> Outcome<Anchored<Mesh>> {
    let text = Text::from_markup(markup, &Style::default().with_size(100.0).with_weight(700.0))?;
    let layout =
        LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT.with_align(Align::Center))?;
    Ok((MeshGenerator::new().generate(&layout, &text)?, layout.anchor(Anchor::LastBaseline(0.5))))
}

fn standing(at: Vec3, scale: f32) -> Mat4 {
    Mat4::from_translation(at) * Mat4::from_scale(Vec3::splat(scale))
}

impl App for Courtyard {
    fn new(Gpu { device, format, .. }: &Gpu) -> Outcome<Self> {
        let target = SceneTarget::new(Target::new(*format).with_samples(4), DEPTH)
            .with_depth_order(DepthOrder::Reversed)
            .with_shadow_maps(DEPTH, DepthOrder::Normal);
        let shadow_map = host::passes::attachment(device, SHADOW_SIZE, DEPTH.into());
        let (title, anchor) = typeset(
            "<color='linear-gradient(gold, darkorange)'>Glyph</color><color=silver>fx</color>",
        )?;
        let options = SolidOptions::DEFAULT.with_depth(22.0).with_bevel(2.5, 3);
        let plate =
            |name| typeset(&format!("<shadow><outline color=#102>{name}</outline></shadow>"));
        Ok(Self {
            renderer: Renderer::new(device, *format)?,
            scene: Scene::new(target),
            props: Props::new(device, target, &shadow_map),
            shadow_map,
            attachments: None,
            title: (SolidGenerator::new().generate(&title, &options)?, anchor),
            plates: [
                "Mira <color=lime>42</color>",
                "Old Tobias",
                "<color=tomato>Gate Troll</color>",
            ]
            .map(plate)
            .into_iter()
            .collect::<Outcome<_>>()?,
            road_sign: typeset("<outline width=3px color=#223>NORTH GATE</outline>")?,
            needs: FrameNeeds { depth_priming: true, ..FrameNeeds::default() },
        })
    }

    fn draw(&mut self, frame: &mut Frame) -> Outcome {
        let (Gpu { device, queue, .. }, size) = (frame.gpu, frame.size);
        let (turn, to_sun) =
            (0.5 * (0.4 * frame.seconds).sin() + 0.2, vec3(-0.5, 0.75, 0.45).normalize());
        let eye = look_at_mat4(
            vec3(10.0 * turn.sin(), 4.0, 10.0 * turn.cos()),
            vec3(0.0, 0.4, 1.5),
            Vec3::Y,
        );
        let lens = perspective_infinite_reverse(0.8, size[0] as f32 / size[1] as f32, 0.1);
        let (sun, beam) = (
            look_at_mat4(12.0 * to_sun, Vec3::ZERO, Vec3::Y),
            orthographic(-8.0, 8.0, -8.0, 8.0, 0.0, 30.0),
        );
        self.props.aim(queue, [lens * eye, beam * sun], to_sun);

        let lights = [
            Light::Directional { direction: (-to_sun).into(), color: [0.9; 3] },
            Light::Point { position: [4.5, 1.5, 2.0], range: 9.0, color: [0.6, 1.6, 4.0] },
        ];
        let shadow_cameras =
            [Camera::new(sun.to_cols_array_2d(), beam.to_cols_array_2d(), SHADOW_SIZE)];
        let view =
            SceneView::new(Camera::new(eye.to_cols_array_2d(), lens.to_cols_array_2d(), size))
                .with_plan(FramePlan::new(self.needs))
                .with_lights([0.25; 3], &lights)
                .with_shadow_cameras(&shadow_cameras);
        let title = WorldLabel::new(
            &self.title.0,
            standing(vec3(0.0, 0.45, -0.5), 0.02).to_cols_array_2d(),
        )
        .with_anchor(self.title.1);
        let lying =
            standing(vec3(0.0, 0.0, 5.0), 0.007) * Mat4::from_rotation_x(-90f32.to_radians());
        let sign = WorldLabel::new(&self.road_sign.0, lying.to_cols_array_2d())
            .with_anchor(self.road_sign.1);
        let plates = (0..).zip(&self.plates).map(|(index, (mesh, anchor))| {
            let place = standing(vec3(3.3 * index as f32 - 3.5, 0.3, 2.6), 0.004);
            WorldLabel::new(mesh, place.to_cols_array_2d())
                .with_anchor(*anchor)
                .with_facing(Facing::Camera)
        });
        let labels = plates.chain([title, sign.with_casts_shadow(false)]);
        self.renderer.prepare_scene(&mut self.scene, &mut frame.encoder, &view, labels)?;

        self.attachments.take_if(|(known, _)| *known != size);
        let color = self.scene.target().color;
        let make = || {
            (
                size,
                [color, Target::new(DEPTH).with_samples(color.samples)]
                    .map(|target| host::passes::attachment(device, size, target)),
            )
        };
        let (_, [multisampled, depth]) = self.attachments.get_or_insert_with(make);

        let mut pass = begin_depth_pass(&mut frame.encoder, &[], &self.shadow_map, Clear(1.0));
        self.props.caster.draw(&mut pass);
        self.scene.render_phase(&mut pass, Phase::ShadowCaster(0));
        drop(pass);
        if let Some(prepass) = view.plan.prepass() {
            let mut pass = begin_depth_pass(&mut frame.encoder, &[], depth, Clear(0.0));
            self.props.prepass.draw(&mut pass);
            self.scene.render_phase(&mut pass, prepass);
        }
        let ops = wgpu::Operations {
            load: Clear(wgpu::Color { r: 0.02, g: 0.03, b: 0.06, a: 1.0 }),
            store: wgpu::StoreOp::Store,
        };
        let screen = wgpu::RenderPassColorAttachment {
            view: multisampled,
            depth_slice: None,
            resolve_target: Some(&frame.view),
            ops,
        };
        let mut pass = begin_depth_pass(
            &mut frame.encoder,
            &[Some(screen)],
            depth,
            if view.plan.is_primed() { Load } else { Clear(0.0) },
        );
        self.props.color.draw(&mut pass);
        self.scene.render(&mut pass);
        Ok(())
    }
}

fn main() -> Outcome {
    host::run::<Courtyard>()
}

#[test]
fn the_title_is_gold_and_the_picture_is_the_same_without_priming() -> Outcome {
    let mut screen = host::offscreen::Offscreen::<Courtyard>::new()?;
    let primed = screen.pixels(0.0, 1.0)?;
    assert!(
        primed
            .iter()
            .filter(|&&[red, green, blue, _]| red > 180 && green > 120 && blue < 90)
            .count()
            > 10_000
    );
    screen.app.needs.depth_priming = false;
    assert!(screen.pixels(0.0, 1.0)? == primed);
    Ok(())
}
