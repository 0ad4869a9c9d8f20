// From colours and coverage to what a surface stores.

// Whether the surface blends linear light, as sRGB and float formats do.
override LINEAR_TARGET: bool = false;

fn premultiplied(straight: vec4<f32>) -> vec4<f32> {
    return vec4(straight.rgb * straight.a, straight.a);
}

fn to_linear(srgb: vec3<f32>) -> vec3<f32> {
    return select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb <= vec3(0.04045));
}

// What a fully covered pixel writes, and how to bend coverage.
struct Ink {
    color: vec4<f32>,
    correction: f32,
}

// `srgb` is premultiplied. `full_alpha` is a placement's, from 0 to 255.
fn ink_of(srgb: vec4<f32>, flags: u32, full_alpha: f32) -> Ink {
    if SURFACE == 1u {
        // Against the layer's greatest alpha, a quad that has it replaces the colour below, and a
        // faint one barely changes it.
        let colors = srgb / max(srgb.a, max(full_alpha, 1.0) / 255.0);
        return Ink(select(vec4(srgb.a, 1.0, 0.0, 1.0), colors, full_alpha > 0.0), 0.0);
    }
    let alpha = select(srgb.a, 0.0, has(flags, ADDITIVE));
    if !LINEAR_TARGET {
        return Ink(vec4(srgb.rgb, alpha), 0.0);
    }
    let rgb = saturate(srgb.rgb / max(srgb.a, 1e-5));
    // Blending in linear light makes light text bold and dark text thin. This undoes that: from -1
    // for white to 1 for black.
    return Ink(vec4(to_linear(rgb) * srgb.a, alpha), 1.0 - 2.0 * dot(rgb, vec3(0.299, 0.587, 0.114)));
}

fn painted(ink: Ink, coverage: f32) -> vec4<f32> {
    if LINEAR_TARGET {
        return ink.color * (coverage + ink.correction * coverage * (1.0 - coverage));
    }
    return ink.color * coverage;
}

// The coverage that, once `later` is drawn over it with this opacity, adds up to `total`.
fn coverage_behind(total: f32, later: f32, opacity: f32) -> f32 {
    return saturate((total - later) / max(1.0 - opacity * later, 1e-4));
}
