//! Writes `docs/gallery.md` and its pictures: `cargo run --release --example gallery`.
//!
//! It needs Debian's `fonts-noto-core`, `fonts-noto-color-emoji` and `fonts-unifont`.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use glyphfx::material::{EffectFile, Material};
use glyphfx::{
    Color, Font, FontSet, Headless, Image, Label, LayoutContext, LayoutOptions, MarkupAssets,
    MeshGenerator, Style, Text,
};

const CANVAS: [u32; 2] = [420, 130];
const BLUE: Color = Color::rgb(84, 110, 170);
const NIGHT: Color = Color::rgb(16, 12, 30);
const PAPER: Color = Color::rgb(196, 214, 178);
/// The time at which the motions are shown.
const SECONDS: f32 = 0.37;

/// A picture's name, background, opacity and markup.
type Entry = (&'static str, Color, f32, &'static str);

const SECTIONS: &[(&str, &[Entry])] = &[
    (
        "Presets",
        &[
            ("subtitle", BLUE, 1.0, "<preset=subtitle>Subtitle</preset>"),
            ("map-halo", PAPER, 1.0, "<preset=map-halo>Map halo</preset>"),
            ("comic", BLUE, 1.0, "<preset=comic><i>KAPOW!</i></preset>"),
            ("neon", NIGHT, 1.0, "<preset=neon>Neon</preset>"),
            ("retro", BLUE, 1.0, "<preset=retro>RETRO 3D</preset>"),
        ],
    ),
    (
        "Outlines",
        &[
            (
                "outline",
                BLUE,
                1.0,
                "<outline width=0.14em><outline width=0.07em color=crimson>Stacked</outline></outline>",
            ),
            (
                "mitre",
                BLUE,
                1.0,
                "<outline join=mitre>AW</outline> <outline limit=1.5>AW</outline>",
            ),
            (
                "align",
                BLUE,
                1.0,
                "<outline width=3px>out</outline> <outline width=3px align=center>mid</outline> <outline width=2px align=inside>in سلم</outline>",
            ),
            (
                "hollow",
                BLUE,
                1.0,
                "<outline width=3px color=white><color=transparent>Ho مستقبل</color></outline>",
            ),
            (
                "translucent",
                BLUE,
                1.0,
                "<outline width=0.2em color=#0008 softness=0.1em><color=#fff8>Even</color></outline>",
            ),
        ],
    ),
    (
        "Shadows, glows and walls",
        &[
            ("shadow", PAPER, 1.0, "<shadow offset=0,6px blur=14px color=black>Shadow</shadow>"),
            ("inner-shadow", PAPER, 1.0, "<inner-shadow color=#000c>Carved</inner-shadow>"),
            (
                "glow",
                NIGHT,
                1.0,
                "<glow color=orangered strength=2 blend=add><color=wheat>Ember</color></glow>",
            ),
            (
                "extrude",
                BLUE,
                1.0,
                "<extrude near=orange far=maroon>Wall</extrude> <extrude bevel>Two</extrude>",
            ),
            ("opacity", PAPER, 0.5, "<outline color=crimson>Half gone</outline>"),
        ],
    ),
    (
        "Paints",
        &[
            (
                "linear",
                NIGHT,
                1.0,
                "<color='linear-gradient(to right, red, gold, lime, cyan, magenta)'>Rainbow</color>",
            ),
            (
                "radial",
                NIGHT,
                1.0,
                "<color='radial-gradient(white, deepskyblue 40%, navy)' map=glyph>Radial</color>",
            ),
            (
                "conic",
                NIGHT,
                1.0,
                "<outline color='conic-gradient(red, gold, cyan, red)'><color=black>Conic</color></outline>",
            ),
            (
                "painted-glow",
                NIGHT,
                1.0,
                "<glow color='linear-gradient(90deg, cyan, magenta)' strength=2><color=black>Aurora</color></glow>",
            ),
            (
                "texture",
                BLUE,
                1.0,
                "<outline width=3px><color=url(stripes) tile=0.4em>Texture</color></outline>",
            ),
        ],
    ),
    (
        "Pictures and pixels",
        &[
            (
                "emoji",
                BLUE,
                1.0,
                "<shadow pictures><outline color=white pictures><color=crimson>GG 🎉🦀</color></outline></shadow>",
            ),
            (
                "pixel",
                BLUE,
                1.0,
                "<pixel><font family=Unifont size=64px weight=400><shadow offset=4px,4px blur=0 color=navy><outline width=4px>1UP 999</outline></shadow></font></pixel>",
            ),
        ],
    ),
    (
        "Materials from examples/effects",
        &[
            ("dissolve", NIGHT, 1.0, "<material=dissolve>Dissolve</material>"),
            ("hologram", NIGHT, 1.0, "<material=hologram>Hologram</material>"),
            ("chrome", BLUE, 1.0, "<shadow><material=chrome>CHROME</material></shadow>"),
        ],
    ),
    (
        "Motions",
        &[
            ("wave", BLUE, 1.0, "<wave><outline><u>Wavy text</u></outline></wave>"),
            ("shake", NIGHT, 1.0, "<shake amplitude=0.08em><color=tomato>Scared!</color></shake>"),
            (
                "typewriter",
                BLUE,
                1.0,
                "<typewriter fade=0.25><outline>Typewriter</outline></typewriter>",
            ),
            (
                "path",
                PAPER,
                1.0,
                "<path d='M 0 0 C 100 -120 240 120 360 -20'><size=34px><preset=map-halo>The winding river</preset></size></path>",
            ),
        ],
    ),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let stripe = |index: usize| {
        if (index % 64 + index / 64) % 32 < 16 { [255, 200, 0, 255] } else { [200, 60, 0, 255] }
    };
    let stripes = Image::from_rgba(64, 64, (0..64 * 64).flat_map(stripe).collect::<Vec<_>>())?;
    let style = Style::new(FontSet::from(Font::embedded()).with_system_fonts())
        .with_size(60.0)
        .with_weight(700.0);
    let (mut layouts, mut generator, mut headless) =
        (LayoutContext::new(), MeshGenerator::new(), Headless::new()?);
    generator.set_time(SECONDS);
    headless.set_time(SECONDS);
    let mut assets = MarkupAssets::default().with_image("stripes", stripes);
    for name in ["dissolve", "hologram", "chrome"] {
        let material = Material::new(&EffectFile::open(format!(
            "{}/examples/effects/{name}.effect.yaml",
            env!("CARGO_MANIFEST_DIR")
        ))?)?;
        if name == "hologram" {
            material.set_macro("HAZE", true)?;
        }
        assets = assets.with_material(name, material);
    }

    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    fs::create_dir_all(docs.join("gallery"))?;
    let mut page = format!(
        "# Gallery\n\n`cargo run --release --example gallery` writes this page. The text is bold and 60 px, and motions\nare shown at {SECONDS} s.\n"
    );
    for (title, entries) in SECTIONS {
        write!(page, "\n## {title}\n\n| Picture | Markup |\n|---|---|\n")?;
        for &(name, background, opacity, markup) in *entries {
            let text = Text::from_markup_with(markup, &style, &assets)?;
            let layout = layouts.layout(
                &text,
                &LayoutOptions::DEFAULT.with_width(390.0).with_max_lines(1).with_min_scale(0.5),
            )?;
            let mesh = generator.generate(&layout, &text)?;
            let ink = mesh.bounds().ok_or("nothing was drawn")?;
            let middle = [0, 1].map(|axis| ((ink.min[axis] + ink.max[axis]) / 2.0).round());
            let label = Label::new(&mesh).with_anchor(middle).at(210.0, 65.0).with_opacity(opacity);
            headless
                .render(CANVAS, background, [label])?
                .write_png(fs::File::create(docs.join(format!("gallery/{name}.png")))?)?;
            let note =
                if opacity < 1.0 { format!(", with opacity {opacity}") } else { String::new() };
            writeln!(page, "| ![{name}](gallery/{name}.png) | `{markup}`{note} |")?;
        }
    }
    Ok(fs::write(docs.join("gallery.md"), page)?)
}
