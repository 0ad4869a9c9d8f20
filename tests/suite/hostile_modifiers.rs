//! Whatever a modifier writes, other labels are drawn as they would be without it.

use glyphfx::*;

use crate::support::gpu::Canvas;
use crate::support::*;

const WILD: [f32; 9] = [f32::NAN, f32::INFINITY, -3e38, 1e9, 1e-30, 0.0, -1.0, 3.0, -7.0];

/// Spoils one field of each quad.
struct Vandal {
    random: fastrand::Rng,
    style: LayerStyle,
}

impl EffectModifier for Vandal {
    fn on_glyph_effect(&mut self, glyph: &mut GlyphContext) {
        self.enqueue_duplicate(glyph, glyph.source(), 0);
    }

    fn on_emit_quad(&mut self, _: &Quad, dest: &mut Quad, _: u32) {
        let Self { random, .. } = self;
        quad_ops::solid(dest, Color::rgba(255, 0, 255, 200));
        let (wild, axis) = (random.choice(WILD).unwrap(), random.usize(..2));
        let vertex = &mut dest.vertices[random.usize(..4)];
        match random.u8(..7) {
            0 => vertex.position[axis] = wild,
            1 => vertex.shape = ShapeId(random.u32(..)),
            2 => vertex.glyph = bytemuck::cast(random.u32(..) | 1 << 20),
            3 => {
                for vertex in &mut dest.vertices {
                    vertex.position[1] = vertex.position[1] * 0.02 + vertex.position[0] * 0.5;
                }
            }
            _ => vertex.glyph_position[axis] = wild,
        }
    }

    fn layer_style(&self, _: u32) -> LayerStyle {
        self.style
    }
}

#[test]
fn spoilt_quads_never_reach_another_label() {
    let canvas = Canvas::new([300, 200]);
    let mut renderer = canvas.renderer();
    // Its layers and its group lie beside the other label's in scratch memory.
    let bystander = mesh_of(&markup("<size=14px><shadow><color=#fff8>Hi</color></shadow></size>"));
    let bystanders: [_; 12] = std::array::from_fn(|index| {
        Label::new(&bystander).at(25.0 * index as f32, 40.0).with_opacity(0.9)
    });
    let alone = canvas.draw_rounds(&mut renderer, &[&bystanders]);
    // Small glyphs are read from tiles, and large ones from their curves.
    let texts = [markup("<size=14px>Wm</size>"), markup("Wm")];
    let plain = LayerStyle::named("spoilt");
    for seed in 0..200 {
        let mut generator = MeshGenerator::empty();
        let style = [plain, plain.with_blur(3.0), plain.with_shrink(1.0)][seed % 3];
        generator.add(Vandal { random: fastrand::Rng::with_seed(seed as u64), style });
        let mesh = generate(&mut generator, &texts[usize::from(seed % 5 == 0)]);
        let spoilt = Label::new(&mesh)
            .at(110.0, 170.0)
            .with_clip(Rect { min: [0.0, 100.0], max: [300.0, 200.0] })
            .with_opacity([1.0, 0.5][seed % 2]);
        let both = canvas.draw_rounds(
            &mut renderer,
            &[&[&bystanders[..6], &[spoilt], &bystanders[6..]].concat()],
        );
        let upper_half = ..300 * 100;
        let pairs = both.pixels[upper_half].iter().flatten().zip(alone.pixels.as_flattened());
        let worst = pairs.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        // Clipping takes another shader, which may round differently.
        assert!(worst < 1.5 / 255.0, "seed {seed}: {worst}");
    }
}
