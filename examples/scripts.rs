//! Outlined text in many scripts, from the system's fonts: `cargo run --example scripts [PATH]`.

use glyphfx::{
    Align, Anchor, Color, FontSet, Headless, Label, LayoutContext, LayoutOptions, Length,
    MeshGenerator, Style, Text,
};

const MARKUP: &str = "<outline width=0.07em color=#181030>\
    Any <b>text</b>, any <i>font</i>, <u>neatly</u> <color=gold>typeset</color><sup>2</sup> 🎉👩‍🚀🇧🇷
    مرحبا <color=gold>بالعالم</color> (2027) <u>שלום</u> עולם
    नमस्ते <color=gold>दुनिया</color> · สวัสดี<color=gold>ชาวโลก</color>
    <lang=ja>こんにちは<b>世界</b></lang> · <lang=zh-CN>你好</lang> · <lang=ko>안녕하세요</lang>\
    </outline>";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let style = Style::new(FontSet::default().with_system_fonts())
        .with_size(36.0)
        .with_line_height(Length::Em(1.6));
    let text = Text::from_markup(&MARKUP.replace("\n    ", "\n"), &style)?;
    let options = LayoutOptions::DEFAULT
        .with_width(760.0)
        .with_height(250.0)
        .with_min_scale(0.5)
        .with_align(Align::Center);
    let layout = LayoutContext::new().layout(&text, &options)?;
    for (_, character) in layout.missing_characters() {
        eprintln!("no installed font has {character}");
    }

    let mesh = MeshGenerator::new().generate(&layout, &text)?;
    let label = Label::new(&mesh).with_anchor(layout.anchor(Anchor::CENTER)).at(400.0, 135.0);
    let picture = Headless::new()?.render([800, 270], Color::rgb(70, 90, 170), [label])?;
    let path = std::env::args().nth(1).unwrap_or("scripts.png".into());
    Ok(picture.write_png(std::fs::File::create(path)?)?)
}
