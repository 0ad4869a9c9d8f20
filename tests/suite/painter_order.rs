//! Random stacks of modifiers and passes, against a plain model of the order they must draw in.

use glyphfx::*;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::*;

const GLYPHS: usize = 6;

#[derive(Clone, Debug)]
struct Plan {
    rank: i32,
    is_enabled: bool,
    is_removed: bool,
    /// For each glyph, its duplicates: whether each is post-face, and its payload.
    duplicates: Vec<Vec<(bool, u8)>>,
}

struct Planned {
    number: u8,
    plan: Plan,
}

impl EffectModifier for Planned {
    fn on_glyph_effect(&mut self, glyph: &mut GlyphContext) {
        for &(is_post, payload) in &self.plan.duplicates[glyph.source() as usize] {
            glyph.set_pass(if is_post { EffectPass::PostFace } else { EffectPass::PreFace });
            self.enqueue_duplicate(glyph, glyph.source(), payload.into());
        }
    }

    fn on_emit_quad(&mut self, _: &Quad, dest: &mut Quad, payload: u32) {
        quad_ops::solid(dest, Color::rgb(self.number, payload as u8, 0));
    }

    fn rank(&self) -> Rank {
        Rank(self.plan.rank)
    }
}

fn plans() -> impl Strategy<Value = Vec<Plan>> {
    let duplicates = vec(vec((any::<bool>(), 0..2u8), 0..3), GLYPHS);
    let plan = (0..3, prop::bool::weighted(0.8), prop::bool::weighted(0.1), duplicates);
    vec(
        plan.prop_map(|(rank, is_enabled, is_removed, duplicates)| Plan {
            rank,
            is_enabled,
            is_removed,
            duplicates,
        }),
        0..7,
    )
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Shadow,
    Extrude(u32),
    Outline,
}

fn stacks() -> impl Strategy<Value = Vec<Vec<Kind>>> {
    let kind =
        prop_oneof![Just(Kind::Shadow), (1..4u32).prop_map(Kind::Extrude), Just(Kind::Outline)];
    vec(vec(kind, 0..6), 1..5)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn custom_modifiers_draw_pre_face_then_faces_then_post_face(plans in plans()) {
        let mut generator = MeshGenerator::empty();
        for (number, plan) in (0..).zip(&plans) {
            let id = generator.add(Planned { number, plan: plan.clone() });
            generator.set_enabled(id, plan.is_enabled);
            if plan.is_removed {
                generator.remove(id);
            }
        }
        // Two spans, two lines and two fonts, none of which may affect the order.
        let text = markup("a<color=white>b c</color>\nd").with_span("ef", &Style::new(font(DEJAVU_BOLD)));
        let mesh = generate(&mut generator, &text);
        let faces: Vec<_> = mesh.quads()[..GLYPHS].iter().map(|quad| quad.vertices[0].glyph).collect();

        let mut active: Vec<_> = (0..).zip(&plans).filter(|(_, plan)| plan.is_enabled && !plan.is_removed).collect();
        active.sort_by_key(|(_, plan)| plan.rank);
        let layers_of = |post: bool| {
            let faces = &faces;
            active.iter().map(move |&(number, plan)| {
                let of_glyphs = faces.iter().zip(&plan.duplicates).flat_map(|(&glyph, duplicates)| {
                    let in_pass = duplicates.iter().filter(move |(is_post, _)| *is_post == post);
                    in_pass.map(move |&(_, payload)| (glyph, Color::rgb(number, payload, 0)))
                });
                of_glyphs.collect::<Vec<_>>()
            })
        };
        let face_layer = faces.iter().map(|&glyph| (glyph, Color::WHITE)).collect();
        let expected: Vec<_> =
            layers_of(false).chain([face_layer]).chain(layers_of(true)).filter(|layer| !layer.is_empty()).collect();

        let describe = |quad: &Quad| (quad.vertices[0].glyph, quad.vertices[0].color);
        let layers: Vec<Vec<_>> = mesh.layers().iter().map(|layer| mesh.quads_of(layer).map(describe).collect()).collect();
        prop_assert_eq!(drawn(&mesh).iter().map(describe).collect::<Vec<_>>(), expected.concat());
        prop_assert_eq!(layers, expected);
    }

    #[test]
    fn built_in_effects_draw_by_kind_then_depth_however_they_nest(stacks in stacks(), earlier in stacks()) {
        let mut generator = MeshGenerator::new();
        let mut mesh = generate(&mut generator, &styled(&earlier));
        let text = styled(&stacks);
        generator.generate_into(&layout_of(&text), &text, &mut mesh).unwrap();
        prop_assert_eq!(&mesh, &mesh_of(&text));

        let mut expected = Vec::new();
        for (span, stack) in stacks.iter().enumerate() {
            for (index, &kind) in stack.iter().enumerate() {
                let (rank, steps) = match kind {
                    Kind::Shadow => (0, 1),
                    Kind::Extrude(steps) => (1, steps),
                    Kind::Outline => (2, 1),
                };
                let same_kind = |other: &&Kind| std::mem::discriminant(*other) == std::mem::discriminant(&kind);
                let depth = stack[..index].iter().filter(same_kind).count();
                for step in 1..=steps {
                    let from_back = 6 - 6 * step / steps;
                    expected.extend([((rank, depth, from_back, span), tag(span, index)); 2]);
                }
            }
        }
        expected.sort_by_key(|(key, _)| *key);
        let faces = vec![Color::WHITE; 2 * stacks.len()];
        prop_assert_eq!(colors(&mesh), expected.into_iter().map(|(_, color)| color).chain(faces).collect::<Vec<_>>());
    }
}

fn tag(span: usize, index: usize) -> Color {
    Color::rgb(span as u8, index as u8, 0)
}

/// Two glyphs for each stack, whose effects have colours that tell them apart.
fn styled(stacks: &[Vec<Kind>]) -> Text {
    let mut text = Text::new("", &Style::default());
    for (span, stack) in stacks.iter().enumerate() {
        let style = stack.iter().enumerate().fold(Style::default(), |style, (index, kind)| {
            let color = tag(span, index);
            match *kind {
                Kind::Shadow => style.with_effect(Shadow::DEFAULT.with_paint(color)),
                Kind::Extrude(steps) => {
                    style.with_effect(Extrude::DEFAULT.with_steps(steps).with_colors(color, color))
                }
                Kind::Outline => style.with_effect(Outline::new(Length::Px(2.0), color)),
            }
        });
        text.push("ab ", &style);
    }
    text
}
