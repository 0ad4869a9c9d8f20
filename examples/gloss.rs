//! A post-face modifier that lays a highlight on each glyph: `cargo run --example gloss`.

use glyphfx::*;

#[derive(Default)]
struct Gloss(Vec<ShapeHandle>);

impl EffectModifier for Gloss {
    fn on_glyph_effect(&mut self, glyph: &mut GlyphContext) {
        self.0.push(glyph.add_shape(Shape::grown(-0.015).with_softness(0.015)));
        glyph.set_pass(EffectPass::PostFace);
        self.enqueue_duplicate(glyph, glyph.source(), self.0.len() as u32 - 1);
    }

    fn on_emit_quad(&mut self, source: &Quad, dest: &mut Quad, payload: u32) {
        let top = source.vertices[0].position[1];
        quad_ops::reshape(dest, self.0[payload as usize]);
        quad_ops::gradient(dest, |[_, y]| if y > top { Color::TRANSPARENT } else { Color::WHITE });
    }

    fn reset(&mut self) {
        self.0.clear();
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let markup = "<outline width=4px><color=crimson>Gloss</color></outline>";
    let text = Text::from_markup(markup, &Style::default().with_size(160.0))?;
    let layout = LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT)?;
    let mut generator = MeshGenerator::new();
    generator.add(Gloss::default());
    let mesh = generator.generate(&layout, &text)?;
    let labels = [Label::new(&mesh).at(20.0, 150.0)];
    let picture = Headless::new()?.render([480, 180], Color::TRANSPARENT, labels)?;
    Ok(picture.write_png(std::fs::File::create("gloss.png")?)?)
}
