pub mod effects;
pub mod gpu;
pub mod reference;
pub mod scene;
pub mod sfnt;
pub mod world;

use glyphfx::solid::{Solid, SolidGenerator, SolidOptions};
use glyphfx::{
    Color, Font, Layout, LayoutContext, LayoutOptions, Mesh, MeshGenerator, Quad, Style, Text,
};
use proptest::test_runner::{Config, RngSeed};

pub const RED: Color = Color::rgb(255, 0, 0);
pub const GREEN: Color = Color::rgb(0, 255, 0);
pub const BLUE: Color = Color::rgb(0, 0, 255);

pub const DEJAVU_BOLD: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf";
pub const NOTO_SANS: &str = "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf";
pub const NOTO_ARABIC: &str = "/usr/share/fonts/truetype/noto/NotoNaskhArabic-Regular.ttf";
pub const NOTO_DEVANAGARI: &str = "/usr/share/fonts/truetype/noto/NotoSansDevanagari-Regular.ttf";
pub const NOTO_KANNADA: &str = "/usr/share/fonts/truetype/noto/NotoSansKannada-Regular.ttf";
pub const NOTO_NASTALIQ: &str = "/usr/share/fonts/truetype/noto/NotoNastaliqUrdu-Regular.ttf";
pub const NOTO_SANS_BOLD: &str = "/usr/share/fonts/truetype/noto/NotoSans-Bold.ttf";
pub const NOTO_SANS_ITALIC: &str = "/usr/share/fonts/truetype/noto/NotoSans-Italic.ttf";
pub const NOTO_THAI: &str = "/usr/share/fonts/truetype/noto/NotoSansThai-Regular.ttf";
pub const NOTO_KHMER: &str = "/usr/share/fonts/truetype/noto/NotoSansKhmer-Regular.ttf";
pub const NOTO_EMOJI: &str = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";
pub const LIBERATION_SERIF: &str =
    "/usr/share/fonts/truetype/liberation2/LiberationSerif-Regular.ttf";
pub const AMIRI: &str = "/usr/share/fonts/opentype/fonts-hosny-amiri/Amiri-Regular.ttf";
pub const NOTO_CJK: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";
pub const CANTARELL_THIN: &str = "/usr/share/fonts/opentype/cantarell/Cantarell-Thin.otf";
pub const INTER_VARIABLE: &str = "/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf";

pub fn font_bytes(path: &str) -> Vec<u8> {
    std::fs::read(path).unwrap_or_else(|error| panic!("{path}: {error}; tests/run.sh installs it"))
}

pub fn font(path: &str) -> Font {
    Font::from_bytes(font_bytes(path)).unwrap()
}

pub fn markup(markup: &str) -> Text {
    Text::from_markup(markup, &Style::default().with_size(40.0)).unwrap()
}

pub fn layout_of(text: &Text) -> Layout {
    LayoutContext::new().layout(text, &LayoutOptions::DEFAULT).unwrap()
}

pub fn generate(generator: &mut MeshGenerator, text: &Text) -> Mesh {
    generator.generate(&layout_of(text), text).unwrap()
}

pub fn mesh_of(text: &Text) -> Mesh {
    generate(&mut MeshGenerator::new(), text)
}

pub fn solid_of(text: &Text, options: SolidOptions) -> Solid {
    SolidGenerator::new().generate(&mesh_of(text), &options).unwrap()
}

/// The quads in the order of the index buffer, which must use each one once, as two triangles.
pub fn drawn(mesh: &Mesh) -> Vec<Quad> {
    let mut order = Vec::new();
    for six in mesh.indices().chunks(6) {
        assert_eq!(six, [0, 1, 2, 2, 3, 0].map(|corner| six[0] / 4 * 4 + corner));
        order.push(six[0] as usize / 4);
    }
    let quads = order.iter().map(|&index| mesh.quads()[index]).collect();
    order.sort_unstable();
    assert!(order.into_iter().eq(0..mesh.vertices().len() / 4));
    quads
}

pub fn colors(mesh: &Mesh) -> Vec<Color> {
    drawn(mesh).iter().map(|quad| quad.vertices[0].color).collect()
}

pub fn layer_names(mesh: &Mesh) -> Vec<&'static str> {
    mesh.layers().iter().map(|layer| layer.style.name).collect()
}

/// Where the quad puts its glyph's origin.
pub fn glyph_origin(quad: &Quad, size: f32) -> [f32; 2] {
    let corner = quad.vertices[0];
    [0, 1].map(|axis| corner.position[axis] - corner.glyph_position[axis] * size)
}

#[track_caller]
pub fn assert_near<const N: usize>(actual: [f32; N], expected: [f32; N]) {
    let is_near =
        actual.iter().zip(expected).all(|(actual, expected)| (actual - expected).abs() < 0.01);
    assert!(is_near, "{actual:?} is not {expected:?}");
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
