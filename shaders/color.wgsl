// From sRGB colours and coverage to premultiplied output.

// Whether the target blends linear light, as sRGB and float formats do.
override LINEAR_TARGET: bool = false;

fn premultiplied(srgb: vec4<f32>, flags: u32) -> vec4<f32> {
    var rgb = srgb.rgb;
    if LINEAR_TARGET {
        rgb = select(pow((rgb + 0.055) / 1.055, vec3(2.4)), rgb / 12.92, rgb <= vec3(0.04045));
    }
    return vec4(rgb * srgb.a, select(srgb.a, 0.0, (flags & ADDITIVE) != 0u));
}

// Blending in linear light makes light text bold and dark text thin. This bends coverage to undo
// that: from -1 for white to 1 for black.
fn weight_correction(srgb: vec4<f32>) -> f32 {
    return select(0.0, 1.0 - 2.0 * dot(srgb.rgb, vec3(0.299, 0.587, 0.114)), LINEAR_TARGET);
}

fn painted(color: vec4<f32>, correction: f32, coverage: f32) -> vec4<f32> {
    if LINEAR_TARGET {
        return color * (coverage + correction * coverage * (1.0 - coverage));
    }
    return color * coverage;
}

// `texel` is premultiplied sRGB.
fn picture_color(texel: vec4<f32>) -> vec4<f32> {
    if LINEAR_TARGET {
        return premultiplied(vec4(saturate(texel.rgb / max(texel.a, 1e-4)), texel.a), 0u);
    }
    return texel;
}
