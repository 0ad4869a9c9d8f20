//! Distance fields of Han characters, from a parsed font and with nothing kept from an earlier run.

use glyphfx::{Color, Font, Label, Length, MeshGenerator, Outline, Prewarmed, Style};
use sdf_glyph_renderer::{BitmapGlyph, clamp_to_u8};
use swash::scale::{Render, ScaleContext, Source};

use crate::race::{Contender, timed};
use crate::workload::read_font;
use crate::{Outcome, ours};

pub const GLYPHS: usize = 200;
const FONT: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";
/// With this outline, our renderer makes a field of 64 texels to the em that reaches 8. The peer makes one of 48 and 6.
const SIZE_PX: f32 = 48.0;
const OUTLINE_EM: f32 = 0.085;
const PEER_REACH_PX: usize = 6;

pub fn contenders() -> Outcome<[Contender<'static>; 2]> {
    let (bytes, string) =
        (read_font(FONT)?, ('\u{4E00}'..).step_by(97).take(GLYPHS).collect::<String>());
    let style = Style::new(Font::from_bytes(bytes.clone())?)
        .with_size(SIZE_PX)
        .with_effect(Outline::new(Length::Em(OUTLINE_EM), Color::BLACK));
    let (text, layout) = ours::laid_out(&string, &style)?;
    let mesh = MeshGenerator::new().generate(&layout, &text)?;
    let quads = mesh.face_count();
    let our_way = move || timed(|| Prewarmed::new([Label::new(&mesh)]).expect("a valid font"));

    let their_way = move || {
        let (font, mut context) =
            (swash::FontRef::from_index(&bytes, 0).expect("a valid font"), ScaleContext::new());
        let mut scaler = context.builder(font).size(SIZE_PX).build();
        let field = |character| {
            let image = Render::new(&[Source::Outline])
                .render(&mut scaler, font.charmap().map(character))?;
            let [width, height] =
                [image.placement.width, image.placement.height].map(|side| side as usize);
            let bitmap =
                BitmapGlyph::from_unbuffered(&image.data, width, height, PEER_REACH_PX).ok()?;
            clamp_to_u8(&bitmap.render_sdf(PEER_REACH_PX), 0.25).ok()
        };
        string.chars().filter_map(field).map(std::hint::black_box).count()
    };
    let peer = Contender {
        name: "swash + sdf_glyph_renderer",
        quads: their_way(),
        run: Box::new(move || timed(&their_way)),
    };
    Ok([Contender { name: ours::NAME, quads, run: Box::new(our_way) }, peer])
}
