//! Glyphs placed by the reference shaper, against the crate's own layout.

use glyphfx::*;

use crate::support::*;

#[test]
fn positioned_glyphs_give_the_mesh_that_the_same_text_would() {
    let (bytes, font) = (font_bytes(DEJAVU_BOLD), font(DEJAVU_BOLD));
    let style = Style::new(font.clone())
        .with_size(30.0)
        .with_preset(Preset::Comic)
        .with_motion(Wave::DEFAULT);
    let shaped =
        reference::shaped(&rustybuzz::Face::from_slice(&bytes, 0).unwrap(), "AVA To", 30.0);
    let glyphs = shaped.into_iter().map(|(id, position)| PositionedGlyph {
        id: GlyphId(id),
        position,
        advance: 0.0,
    });
    let (glyphs, mut runs) = (Vec::from_iter(glyphs), GlyphRuns::default());
    assert_eq!(MeshGenerator::new().generate_positioned(&runs), Ok(Mesh::default()));
    for part in glyphs.chunks(4) {
        runs.push(&font, &style.clone().with_underline(Decoration::DEFAULT), 0.0, part).unwrap();
    }
    let spoilt = [glyphs[0], PositionedGlyph { position: [f32::NAN, 0.0], ..glyphs[0] }];
    assert!(matches!(runs.push(&font, &style, 0.0, &spoilt), Err(LayoutError::OutOfRange { .. })));
    runs.push(&font, &style, 40.0, &[PositionedGlyph { id: GlyphId(u16::MAX), ..glyphs[0] }])
        .unwrap();
    runs.push(&font, &style, 80.0, &[]).unwrap();

    let draw = |mesh| gpu::Canvas::new([150, 50]).draw(&[Label::new(&mesh).at(8.0, 35.0)]);
    let expected = draw(mesh_of(&Text::new("AVA To", &style)));
    assert!(
        draw(MeshGenerator::new().generate_positioned(&runs).unwrap())
            .largest_difference(&expected)
            < 0.02
    );
}
