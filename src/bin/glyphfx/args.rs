//! The commands and their options.

use std::path::PathBuf;
use std::str::FromStr;

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use glyphfx::solid::{BuiltInShader, SolidOptions};
use glyphfx::{Color, Length, Style};

/// Text with outline, shadow and extrude effects, as pictures, layouts and meshes.
#[derive(Parser)]
#[command(name = "glyphfx", version)]
pub enum Command {
    /// Draw the text into a PNG file with straight alpha
    #[command(allow_negative_numbers = true)]
    Render {
        #[command(flatten)]
        text: TextArgs,
        #[command(flatten)]
        view: ViewArgs,
        /// The PNG file to write, or - for standard output
        #[arg(short, long, value_name = "PATH", value_parser = png_path)]
        output: PathBuf,
    },
    /// Print lines and glyph positions as JSON; needs no GPU
    #[command(allow_negative_numbers = true)]
    Layout {
        #[command(flatten)]
        text: TextArgs,
        /// The JSON file to write [default: standard output]
        #[arg(short, long, value_name = "PATH")]
        output: Option<PathBuf>,
    },
    /// Write vertices, indices and layers as JSON; needs no GPU
    #[command(allow_negative_numbers = true)]
    Mesh {
        #[command(flatten)]
        text: TextArgs,
        /// The JSON file to write [default: standard output]
        #[arg(short, long, value_name = "PATH")]
        output: Option<PathBuf>,
    },
    /// Write real 3D text as binary glTF, one unit per pixel; needs no GPU
    #[command(allow_negative_numbers = true)]
    Solid {
        #[command(flatten)]
        text: TextArgs,
        #[command(flatten)]
        solid: SolidArgs,
        /// The .glb file to write, or - for standard output
        #[arg(short, long, value_name = "PATH", value_parser = glb_path)]
        output: PathBuf,
    },
    /// Inspect an effect file, or migrate its materials; needs no GPU
    #[command(subcommand)]
    Effect(EffectCommand),
}

#[derive(Subcommand)]
pub enum EffectCommand {
    /// Print the header, and the passes in draw order, as JSON
    Info {
        /// The effect file
        file: PathBuf,
        /// Set a macro or a switch, to 1 if there is no value; repeat for more
        #[arg(long, value_name = "NAME[=VALUE]", value_parser = definition)]
        define: Vec<(String, String)>,
    },
    /// Print the effects in a folder by category, as JSON
    List {
        /// The folder to search
        folder: PathBuf,
    },
    /// Rewrite materials for the effect's migrations, keeping their old values
    Migrate {
        /// The effect file
        effect: PathBuf,
        /// Material files, or folders to search
        #[arg(required = true)]
        material: Vec<PathBuf>,
    },
}

#[derive(Args)]
#[command(group(ArgGroup::new("shaded").multiple(true)))]
pub struct MaterialArgs {
    /// An effect file for the whole text
    #[arg(long, value_name = "FILE", group = "shaded")]
    pub effect: Option<PathBuf>,
    /// A material file for the whole text; without --effect, it must name its own
    #[arg(long, value_name = "FILE", group = "shaded")]
    pub material: Option<PathBuf>,
    /// Set one of its properties to numbers, a colour or a texture; repeat for more
    #[arg(long, value_name = "NAME=VALUE", value_parser = named::<String>, requires = "shaded")]
    pub set: Vec<(String, String)>,
    /// Set one of its macros, to 1 if there is no value; repeat for more
    #[arg(long, value_name = "NAME[=VALUE]", value_parser = definition, requires = "shaded")]
    pub define: Vec<(String, String)>,
    /// An effect or a material file for `material=NAME`; repeat for more
    #[arg(long, value_name = "NAME=PATH", value_parser = named::<PathBuf>, requires = "markup")]
    pub register: Vec<(String, PathBuf)>,
}

#[derive(Args)]
pub struct SolidArgs {
    /// From the back to the front [default: a fifth of the size]
    #[arg(long, value_name = "PX", value_parser = pixels)]
    pub depth: Option<f32>,
    /// Cut this much off the front and back edges
    #[arg(long, value_name = "PX", default_value_t = 0.0, value_parser = pixels)]
    pub bevel: f32,
    /// 1 for a flat bevel, up to 16 for a round one
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub bevel_segments: u32,
    /// Walls that turn by more than this have a sharp edge
    #[arg(long, value_name = "DEG", default_value_t = 35.0, value_parser = degrees_to_180)]
    pub crease_angle: f32,
    /// How far a wall may stray from its curve
    #[arg(long, value_name = "EM", default_value_t = SolidOptions::DEFAULT.tolerance_em, value_parser = finite)]
    pub tolerance: f32,
    /// A PNG file that repeats over the text
    #[arg(long, value_name = "PATH")]
    pub diffuse: Option<PathBuf>,
    /// A normal map, likewise
    #[arg(long, value_name = "PATH")]
    pub bump: Option<PathBuf>,
    /// The side of one repeat of those
    #[arg(long, value_name = "EM", default_value_t = 1.0, value_parser = finite)]
    pub tile: f32,
    /// Export the material of this shader, such as MatDiffuseUnlit [default: the first that fits]
    #[arg(long, value_name = "NAME")]
    pub shader: Option<BuiltInShader>,
}

#[derive(Args)]
pub struct TextArgs {
    /// The text
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    pub text: Option<String>,
    /// Read the text from a file, or - for standard input: UTF-8, or UTF-16 with a byte order mark
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,
    /// Read tags, such as outline, color, b and u
    #[arg(long)]
    pub markup: bool,
    /// A font file; repeat for fallback order [default: DejaVu Sans, then the system's fonts]
    #[arg(long, value_name = "PATH")]
    pub font: Vec<PathBuf>,
    /// Which face to take from each font collection
    #[arg(long, value_name = "N", default_value_t = 0, requires = "font")]
    pub face_index: u32,
    /// Families to prefer, such as "Noto Serif,serif"
    #[arg(long, value_name = "NAMES")]
    pub family: Option<String>,
    /// From 1 to 1000; 700 is bold
    #[arg(long, value_name = "W", value_parser = finite)]
    pub weight: Option<f32>,
    /// Use the italic, or slant the font
    #[arg(long)]
    pub italic: bool,
    /// A PNG file for `img src=NAME` or `url(NAME)`; repeat for more
    #[arg(long, value_name = "NAME=PATH", value_parser = named::<PathBuf>, requires = "markup")]
    pub image: Vec<(String, PathBuf)>,
    /// The seconds at which to show motions and materials
    #[arg(long, value_name = "T", default_value_t = 0.0, value_parser = finite)]
    pub time: f32,
    /// Pixels per em
    #[arg(long, value_name = "PX", default_value_t = Style::DEFAULT_SIZE, value_parser = pixels)]
    pub size: f32,
    /// Any CSS colour
    #[arg(long, value_name = "C", default_value = "white")]
    pub color: Color,
    /// Variation axes, such as wght=700,wdth=80
    #[arg(long, value_name = "AXIS=VALUE", value_delimiter = ',', value_parser = variation)]
    pub variation: Vec<(String, f32)>,
    /// A BCP 47 language tag, such as ja
    #[arg(long, value_name = "TAG")]
    pub language: Option<String>,
    /// The paragraphs' base direction
    #[arg(long, default_value = "auto", ignore_case = true)]
    pub direction: Direction,
    /// Wrap lines at this width
    #[arg(long, value_name = "PX", value_parser = pixels)]
    pub width: Option<f32>,
    /// Cut the text with an ellipsis at this height
    #[arg(long, value_name = "PX", value_parser = pixels)]
    pub height: Option<f32>,
    /// Cut the text with an ellipsis after this many lines
    #[arg(long, value_name = "N")]
    pub max_lines: Option<usize>,
    /// Shrink the text to fit, down to this factor
    #[arg(long, value_name = "F", value_parser = finite)]
    pub min_scale: Option<f32>,
    /// Where lines lie within the width
    #[arg(long, default_value = "start", ignore_case = true)]
    pub align: Align,
    /// The distance between baselines, such as 1.5em or 24px
    #[arg(long, value_name = "LENGTH")]
    pub line_height: Option<Length>,
    #[command(flatten)]
    pub material: MaterialArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Align {
    Start,
    #[value(alias = "centre")]
    Center,
    End,
    Left,
    Right,
    Justify,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Direction {
    Ltr,
    Rtl,
    Auto,
}

#[derive(Args)]
pub struct ViewArgs {
    /// The picture's size [default: fit all ink]
    #[arg(long, value_name = "WxH", value_parser = canvas)]
    pub canvas: Option<[u32; 2]>,
    /// Where the start of the first baseline lands [default: centre the ink]
    #[arg(long, value_name = "X,Y", value_parser = origin, allow_hyphen_values = true)]
    pub origin: Option<[f32; 2]>,
    /// Zoom about the origin
    #[arg(long, value_name = "F", default_value_t = 1.0, value_parser = finite)]
    pub scale: f32,
    /// Turn clockwise about the origin
    #[arg(long, value_name = "DEG", default_value_t = 0.0, value_parser = finite)]
    pub rotate: f32,
    /// Fade the whole text, from 0 to 1
    #[arg(long, value_name = "F", default_value_t = 1.0, value_parser = share)]
    pub opacity: f32,
    /// Any CSS colour
    #[arg(long, value_name = "C", default_value = "transparent")]
    pub background: Color,
}

fn finite(text: &str) -> Result<f32, &'static str> {
    text.trim().parse().ok().filter(|n: &f32| n.is_finite()).ok_or("expected a finite number")
}

fn share(text: &str) -> Result<f32, &'static str> {
    finite(text)
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a number from 0 to 1")
}

fn pixels(text: &str) -> Result<f32, &'static str> {
    finite(text.strip_suffix("px").unwrap_or(text))
}

fn variation(text: &str) -> Result<(String, f32), &'static str> {
    let (axis, value) =
        text.split_once('=').ok_or("expected an axis and a value, such as wght=700")?;
    Ok((axis.trim().to_owned(), finite(value)?))
}

fn named<T: From<String>>(text: &str) -> Result<(String, T), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected a name, '=' and a value")?;
    Ok((name.trim().to_owned(), value.to_owned().into()))
}

fn definition(text: &str) -> Result<(String, String), &'static str> {
    named(text).or_else(|_| Ok((text.to_owned(), "1".into())))
}

fn degrees_to_180(text: &str) -> Result<f32, &'static str> {
    finite(text)
        .ok()
        .filter(|angle| (0.0..=180.0).contains(angle))
        .ok_or("expected degrees from 0 to 180")
}

fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    path_unlike(text, &["jpg", "jpeg", "gif", "bmp", "webp", "svg", "pdf"])
        .ok_or("only PNG can be written")
}

fn glb_path(text: &str) -> Result<PathBuf, &'static str> {
    path_unlike(text, &["gltf", "obj", "stl", "fbx", "ply"])
        .ok_or("only binary glTF (.glb) can be written")
}

fn path_unlike(text: &str, other_formats: &[&str]) -> Option<PathBuf> {
    let is_other = |extension: &std::ffi::OsStr| {
        other_formats.iter().any(|other| extension.eq_ignore_ascii_case(other))
    };
    Some(PathBuf::from(text)).filter(|path| !path.extension().is_some_and(is_other))
}

fn pair<T: FromStr>(text: &str, separators: &[char]) -> Option<[T; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

fn canvas(text: &str) -> Result<[u32; 2], &'static str> {
    pair(text, &['x', 'X', '×']).ok_or("expected a width and a height, such as 640x480")
}

fn origin(text: &str) -> Result<[f32; 2], &'static str> {
    let numbers = pair::<f32>(text, &[',']).filter(|pair| pair.iter().all(|n| n.is_finite()));
    numbers.ok_or("expected two finite numbers, such as 10,40.5")
}
