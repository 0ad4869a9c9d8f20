//! The `EffectModifier` contract, as a user's modifier sees it.

use std::sync::{Arc, Mutex};

use glyphfx::EffectPass::{PostFace, PreFace};
use glyphfx::*;

use crate::support::*;

type Log = Arc<Mutex<Vec<String>>>;

/// A modifier made of closures.
struct Scripted<V, E>(V, E);

impl<V, E> EffectModifier for Scripted<V, E>
where
    V: Fn(&dyn EffectModifier, &mut GlyphContext) + Send + 'static,
    E: FnMut(&Quad, &mut Quad, u32) + Send + 'static,
{
    fn on_glyph_effect(&mut self, glyph: &mut GlyphContext) {
        (self.0)(self, glyph);
    }

    fn on_emit_quad(&mut self, source: &Quad, dest: &mut Quad, payload: u32) {
        (self.1)(source, dest, payload);
    }
}

fn scripted(
    visit: impl Fn(&dyn EffectModifier, &mut GlyphContext) + Send + 'static,
    emit: impl FnMut(&Quad, &mut Quad, u32) + Send + 'static,
) -> impl EffectModifier {
    Scripted(visit, emit)
}

fn every_glyph(modifier: &dyn EffectModifier, glyph: &mut GlyphContext) {
    modifier.enqueue_duplicate(glyph, glyph.source(), 0);
}

fn painter(color: Color) -> impl EffectModifier {
    scripted(every_glyph, move |_, dest, _| quad_ops::solid(dest, color))
}

fn run(modifier: impl EffectModifier, text: &str) -> Result<Mesh, MeshError> {
    let (mut generator, text) = (MeshGenerator::empty(), markup(text));
    generator.add(modifier);
    generator.generate(&layout_of(&text), &text)
}

/// Logs every call that it gets.
struct Witness(Log);

impl Witness {
    fn say(&self, event: impl Into<String>) {
        self.0.lock().unwrap().push(event.into());
    }
}

impl EffectModifier for Witness {
    fn on_glyph_effect(&mut self, glyph: &mut GlyphContext) {
        self.say(format!("glyph {} at byte {}", glyph.source(), glyph.cluster()));
        self.enqueue_duplicate(glyph, glyph.source(), 70 + glyph.source());
    }

    fn on_emit_quad(&mut self, _: &Quad, _: &mut Quad, payload: u32) {
        self.say(format!("emit {payload}"));
    }

    fn reset(&mut self) {
        self.say("reset");
    }

    fn on_enable(&mut self) {
        self.say("enable");
    }

    fn on_disable(&mut self) {
        self.say("disable");
    }
}

impl Drop for Witness {
    fn drop(&mut self) {
        self.say("drop");
    }
}

fn taken(log: &Log) -> Vec<String> {
    std::mem::take(&mut log.lock().unwrap())
}

#[test]
fn each_cycle_resets_then_visits_each_inked_glyph_once_then_emits_its_payloads() {
    let (log, mut generator) = (Log::default(), MeshGenerator::empty());
    generator.add(Witness(log.clone()));
    assert_eq!(taken(&log), ["enable"]);
    for _ in 0..2 {
        assert_eq!(generate(&mut generator, &markup("é b")).quads().len(), 4);
        assert_eq!(
            taken(&log),
            ["reset", "glyph 0 at byte 0", "glyph 1 at byte 3", "emit 70", "emit 71"]
        );
    }
}

#[test]
fn a_modifier_hears_when_it_is_enabled_disabled_and_removed() {
    let (log, mut generator, text) = (Log::default(), MeshGenerator::empty(), markup("a"));
    let id = generator.add(Witness(log.clone()));
    assert!(generator.set_enabled(id, false) && generator.set_enabled(id, false));
    assert_eq!(generate(&mut generator, &text).quads().len(), 1);
    assert!(generator.set_enabled(id, true));
    assert!(
        generator.get_mut::<Witness>(id).is_some()
            && generator.get_mut::<OutlineModifier>(id).is_none()
    );
    assert!(generator.remove(id));
    assert_eq!(generate(&mut generator, &text).quads().len(), 1);
    assert_eq!(taken(&log), ["enable", "disable", "enable", "disable", "drop"]);
    assert!(!generator.remove(id) && !generator.set_enabled(id, true));
}

#[test]
fn modifiers_flush_in_registration_order_and_keep_their_place_while_disabled() {
    let (mut generator, text) = (MeshGenerator::empty(), markup("ab"));
    let first = generator.add(painter(RED));
    generator.add(painter(GREEN));
    generator.set_enabled(first, false);
    generate(&mut generator, &text);
    generator.set_enabled(first, true);
    let mesh = generate(&mut generator, &text);
    assert_eq!(colors(&mesh), [RED, RED, GREEN, GREEN, Color::WHITE, Color::WHITE]);
    assert_eq!(layer_names(&mesh), ["effect", "effect", "face"]);
}

#[test]
fn the_modifier_sees_the_written_face_and_its_span() {
    let check = |modifier: &dyn EffectModifier, glyph: &mut GlyphContext| {
        assert_eq!(glyph.face().vertices[0].color, [Color::WHITE, RED][glyph.span()]);
        assert_eq!(glyph.face().vertices[0].color, glyph.style().paint.tint());
        assert_eq!(glyph.font(), Some(&Font::embedded()));
        if glyph.cluster() == 1 {
            every_glyph(modifier, glyph);
        }
    };
    let mesh = run(scripted(check, |_, _, _| {}), "a<color=red>bc</color>").unwrap();
    assert_eq!(drawn(&mesh)[0], mesh.quads()[1]);
    assert_eq!(mesh.quads().len(), 4);
}

#[test]
fn the_default_flush_copies_the_source_into_four_vertices_and_six_indices() {
    let mesh =
        run(scripted(every_glyph, |source, dest, _| assert_eq!(source, dest)), "abc").unwrap();
    assert_eq!((mesh.vertices().len(), mesh.indices().len()), (4 * 6, 6 * 6));
    assert_eq!(drawn(&mesh)[..3], drawn(&mesh_of(&markup("abc"))));
}

#[test]
fn the_default_flush_keeps_the_order_of_the_queue() {
    let twice_and_the_first = |modifier: &dyn EffectModifier, glyph: &mut GlyphContext| {
        for (source, payload) in [(glyph.source(), 9), (glyph.source(), 9), (0, 4)] {
            modifier.enqueue_duplicate(glyph, source, payload);
        }
    };
    let paint =
        |_: &Quad, dest: &mut Quad, payload| quad_ops::solid(dest, Color::rgb(payload as u8, 0, 0));
    let mesh = run(scripted(twice_and_the_first, paint), "ab").unwrap();
    let [a, b] = [0, 1].map(|face| mesh.quads()[face].vertices[0].glyph);
    let order: Vec<_> = drawn(&mesh)
        .iter()
        .map(|quad| (quad.vertices[0].glyph, quad.vertices[0].color.r))
        .collect();
    assert_eq!(order[..6], [(a, 9), (a, 9), (a, 4), (b, 9), (b, 9), (a, 4)]);
}

#[test]
fn the_pass_is_captured_when_a_duplicate_is_enqueued() {
    let both_sides = |modifier: &dyn EffectModifier, glyph: &mut GlyphContext| {
        assert_eq!(glyph.pass(), PreFace);
        for (pass, payload) in [(PostFace, 1), (PreFace, 0)] {
            glyph.set_pass(pass);
            modifier.enqueue_duplicate(glyph, glyph.source(), payload);
        }
        glyph.set_pass(PostFace);
    };
    let paint =
        |_: &Quad, dest: &mut Quad, payload| quad_ops::solid(dest, [RED, BLUE][payload as usize]);
    let mesh = run(scripted(both_sides, paint), "ab").unwrap();
    assert_eq!(colors(&mesh), [RED, RED, Color::WHITE, Color::WHITE, BLUE, BLUE]);
    assert_eq!(layer_names(&mesh), ["effect", "face", "effect"]);
}

#[test]
fn repeating_for_a_run_equals_visiting_each_glyph() {
    let red_spans = |repeat: bool| {
        let visit = move |modifier: &dyn EffectModifier, glyph: &mut GlyphContext| {
            if glyph.style().paint.tint() == RED {
                every_glyph(modifier, glyph);
                glyph.set_pass(PostFace);
                every_glyph(modifier, glyph);
            }
            if repeat {
                glyph.repeat_for_run();
            }
        };
        run(scripted(visit, |_, _, _| {}), "ab<color=red>cd\nef</color>gh<color=red>i</color>")
            .unwrap()
    };
    assert_eq!(drawn(&red_spans(true)), drawn(&red_spans(false)));
    assert_eq!(red_spans(true).quads().len(), 9 + 2 * 5);
}

#[test]
fn emoji_and_images_are_skipped_and_decorations_are_not() {
    let style = Style::new(FontSet::from(font(NOTO_SANS)).with_fallback(font(NOTO_EMOJI)));
    let mut text = Text::new("a🎉b", &style);
    text.push_inline(Inline::image(Image::from_rgba(1, 1, [255; 4]).unwrap()), &style);
    text.push("c", &style.with_strikethrough(Decoration::DEFAULT));
    let (log, mut generator) = (Log::default(), MeshGenerator::empty());
    generator.add(Witness(log.clone()));
    assert_eq!(generate(&mut generator, &text).quads().len(), 6 + 4);
    assert_eq!(
        taken(&log)[2..6],
        ["glyph 0 at byte 0", "glyph 2 at byte 5", "glyph 4 at byte 9", "glyph 5 at byte 9"]
    );
}

/// Two layers, flushed layer by layer.
struct TwoLayers;

impl EffectModifier for TwoLayers {
    fn on_glyph_effect(&mut self, glyph: &mut GlyphContext) {
        every_glyph(self, glyph);
    }

    fn on_flush(&mut self, requests: &[Request], sink: &mut QuadSink) {
        for (layer, name, pass) in [(0, "back", PreFace), (1, "front", PostFace)] {
            sink.open_layer(LayerStyle::named(name));
            for source in requests.iter().flat_map(|request| request.sources.clone()) {
                let before = sink.vertex_count();
                let (face, copy) = sink.reserve_quad(source, pass).unwrap();
                assert_eq!(face, copy);
                self.on_emit_quad(face, copy, layer);
                assert_eq!(sink.vertex_count(), before + 4);
            }
        }
    }

    fn on_emit_quad(&mut self, _: &Quad, dest: &mut Quad, layer: u32) {
        quad_ops::solid(dest, [RED, BLUE][layer as usize]);
    }
}

#[test]
fn an_overridden_flush_reserves_quads_in_its_own_order_and_passes() {
    let mesh = run(TwoLayers, "ab").unwrap();
    assert_eq!(colors(&mesh), [RED, RED, Color::WHITE, Color::WHITE, BLUE, BLUE]);
    assert_eq!(layer_names(&mesh), ["back", "face", "front"]);
}

#[test]
fn quad_ops_paint_move_and_expand() {
    let face = mesh_of(&markup("a")).quads()[0];
    let mut quad = face;
    quad_ops::offset(&mut quad, [3.0, -5.0]);
    quad_ops::expand(&mut quad, 0.25);
    quad_ops::gradient(
        &mut quad,
        |[x, _]| if x < face.vertices[0].position[0] { RED } else { BLUE },
    );
    assert_eq!(quad.vertices.map(|vertex| vertex.color), [RED, BLUE, BLUE, RED]);
    let outwards = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    for ((before, after), [x, y]) in face.vertices.iter().zip(quad.vertices).zip(outwards) {
        assert_near(
            after.position,
            [before.position[0] + 3.0 + 10.0 * x, before.position[1] - 5.0 + 10.0 * y],
        );
        assert_near(
            after.glyph_position,
            [before.glyph_position[0] + 0.25 * x, before.glyph_position[1] + 0.25 * y],
        );
    }
}

#[test]
fn a_duplicate_of_no_face_or_a_shape_of_nan_is_an_error() {
    let stray = |modifier: &dyn EffectModifier, glyph: &mut GlyphContext| {
        modifier.enqueue_duplicate(glyph, u32::MAX, 0)
    };
    assert_eq!(run(scripted(stray, |_, _, _| {}), "a"), Err(MeshError::NoSuchFace(u32::MAX)));
    let nan = |_: &dyn EffectModifier, glyph: &mut GlyphContext| {
        _ = glyph.add_shape(Shape::grown(f32::NAN))
    };
    let error = run(scripted(nan, |_, _, _| {}), "a");
    assert!(matches!(error, Err(MeshError::InvalidEffect { parameter: "grow", .. })));
}

#[test]
fn hot_types_stay_small_and_can_cross_threads() {
    fn is_send<T: Send>() {}
    assert_eq!((size_of::<Vertex>(), size_of::<Quad>()), (28, 112));
    is_send::<(Font, Text, Layout, LayoutContext, Mesh, MeshGenerator, Renderer)>();
}

#[test]
fn a_mesh_that_is_generated_again_has_its_new_bounds() {
    let (mut generator, mut mesh) = (MeshGenerator::new(), Mesh::default());
    for text in ["<glow>Wide enough</glow>", "i", ""].map(markup) {
        generator.generate_into(&layout_of(&text), &text, &mut mesh).unwrap();
        assert_eq!(mesh.bounds(), mesh_of(&text).bounds());
    }
}
