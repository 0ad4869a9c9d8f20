// What a material's pass is given. `docs/effect-files.md` describes it.

struct Fragment {
    coverage: f32,
    distance: f32,
    glyph: vec2<f32>,
    block: vec2<f32>,
    position: vec2<f32>,
    color: vec4<f32>,
    time: f32,
    pixel: f32,
    em: f32,
    reach: f32,
}

// `material.wgsl` has the real ones.
fn coverage_at(glyph: vec2<f32>) -> f32 {
    return 0.0;
}

fn distance_at(glyph: vec2<f32>) -> f32 {
    return 0.0;
}
