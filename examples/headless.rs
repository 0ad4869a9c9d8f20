//! Draws styled text into a PNG file: `cargo run --example headless [PATH]`.

use glyphfx::Length::{Em, Px};
use glyphfx::{
    Color, Extrude, Headless, Label, LayoutContext, LayoutOptions, MeshGenerator, Outline, Shadow,
    Style, Text, Transform,
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ink = Color::rgb(24, 16, 48);
    let title = Style::default()
        .with_size(150.0)
        .with_color(Color::rgb(255, 214, 64))
        .with_effect(Outline::new(Em(0.045), ink))
        .with_effect(Outline::new(Em(0.02), Color::rgb(255, 214, 64)))
        .with_effect(
            Extrude::DEFAULT
                .with_offset(Em(0.08), Em(0.11))
                .with_colors("#f0506e".parse()?, "#5a1450".parse()?),
        )
        .with_effect(
            Shadow::DEFAULT.with_offset(Em(0.12), Em(0.17)).with_blur(Px(0.0)).with_paint(ink),
        );
    let caption = "<outline width=2px color=#181030>outline</outline>   \
        <shadow offset=2px,3px blur=0 color=#181030>shadow</shadow>   \
        <extrude offset=4px,5px near=#f0506e far=#5a1450 bevel>extrude</extrude>   \
        <outline width=6px color=#181030><outline width=3px color=#0aa>نص שלום</outline></outline>";

    let (mut layouts, mut generator) = (LayoutContext::new(), MeshGenerator::new());
    let mut mesh_of = |text: Text| -> Result<_, Box<dyn std::error::Error>> {
        Ok(generator.generate(&layouts.layout(&text, &LayoutOptions::DEFAULT)?, &text)?)
    };
    let title = mesh_of(Text::new("glyphfx", &title))?;
    let caption = mesh_of(Text::from_markup(caption, &Style::default().with_size(36.0))?)?;

    let labels = [
        Label::new(&title).with_transform(Transform::rotate(-0.04)).at(105.0, 165.0),
        Label::new(&caption).at(62.0, 280.0),
    ];
    let picture = Headless::new()?.render([800, 320], Color::rgb(70, 90, 170), labels)?;
    let path = std::env::args().nth(1).unwrap_or("headless.png".into());
    Ok(picture.write_png(std::fs::File::create(path)?)?)
}
