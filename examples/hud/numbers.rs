//! Damage numbers that pop, drift and fade. Each is a kept label, and gets a new mesh only when it is
//! born again with another value.

use std::error::Error;
use std::sync::Arc;

use glyphfx::{
    Anchor, Batch, Color, Label, LabelId, Layout, LayoutContext, LayoutOptions, Length,
    MeshGenerator, Outline, Style, Target, Text, Transform,
};

pub const COUNT: u32 = 2000;
const LIFE_SECONDS: f32 = 1.5;
const TINTS: [Color; 4] =
    [Color::WHITE, Color::rgb(255, 210, 60), Color::rgb(255, 90, 60), Color::rgb(120, 255, 140)];

struct Number {
    id: LabelId,
    /// Which of its lives it is in.
    life: u32,
    /// In shares of the screen.
    start: [f32; 2],
}

pub struct Numbers {
    pub batch: Batch,
    numbers: Vec<Number>,
    style: Style,
    layout: Layout,
    layouts: LayoutContext,
    generator: MeshGenerator,
}

impl Numbers {
    pub fn new(target: Target) -> Self {
        let mut batch = Batch::new(target);
        let unborn = |_| Number {
            id: batch.insert(Label::new(Arc::default())),
            life: u32::MAX,
            start: [0.0; 2],
        };
        let numbers = (0..COUNT).map(unborn).collect();
        let style = Style::default()
            .with_size(18.0)
            .with_effect(Outline::new(Length::Px(1.5), Color::BLACK));
        let (layout, layouts, generator) = Default::default();
        Self { batch, numbers, style, layout, layouts, generator }
    }

    pub fn update(
        &mut self,
        seconds: f32,
        [width, height]: [f32; 2],
    ) -> Result<(), Box<dyn Error + Send + Sync>> {
        for (index, number) in (0..).zip(&mut self.numbers) {
            let lives = seconds / LIFE_SECONDS + index as f32 / COUNT as f32;
            let (life, label) = (lives as u32, self.batch.get_mut(number.id)?);
            let age = lives - life as f32;
            if std::mem::replace(&mut number.life, life) != life {
                let mut random = fastrand::Rng::with_seed(u64::from(life) << 32 | index);
                let text = Text::new(random.u32(1..1000).to_string(), &self.style);
                self.layouts.layout_into(&text, &LayoutOptions::DEFAULT, &mut self.layout)?;
                label.mesh = Arc::new(self.generator.generate(&self.layout, &text)?);
                (label.anchor, label.tint) =
                    (self.layout.anchor(Anchor::CENTER), TINTS[random.usize(..TINTS.len())]);
                number.start = [random.f32(), random.f32()];
            }
            // From nothing, past its full size, and back.
            let left = (1.0 - age / 0.15).max(0.0);
            label.transform = Transform::scale(1.0 + left * left * (2.5 - 3.5 * left));
            label.position =
                [number.start[0] * width, number.start[1] * (height + 60.0) - 60.0 * age];
            label.opacity = ((1.0 - age) / 0.35).min(1.0);
        }
        Ok(())
    }
}
