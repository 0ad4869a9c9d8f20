var<uniform> params: vec4<f32>;

fn random(cell: vec2<f32>) -> f32 {
    let words = bitcast<vec2<u32>>(vec2<i32>(cell)) * vec2(0x9E3779B1u, 0x85EBCA6Bu);
    let mixed = (words.x ^ words.y ^ (words.x >> 15u)) * 0xC2B2AE35u;
    return f32(((mixed ^ (mixed >> 13u)) * 0x27D4EB2Fu) >> 8u) / 16777216.0;
}

fn noise(at: vec2<f32>) -> f32 {
    let cell = floor(at);
    let share = smoothstep(vec2(0.0), vec2(1.0), at - cell);
    let upper = mix(random(cell), random(cell + vec2(1.0, 0.0)), share.x);
    return mix(upper, mix(random(cell + vec2(0.0, 1.0)), random(cell + 1.0), share.x), share.y);
}

fn shade(in: Fragment) -> vec4<f32> {
    let at = in.position / (in.em * params.y);
    let toughness = mix(0.7 * noise(at) + 0.3 * noise(2.7 * at), 1.0 - saturate(in.block.x), params.w);
    // In edge widths. At an amount of 0 all is past the edge, and at 1 all is gone.
    let left = (toughness - mix(-params.z, 1.0, params.x)) / params.z;
    let hot = mix(vec3(1.0, 0.95, 0.6), ember.rgb, smoothstep(0.0, 0.35, left));
    let color = mix(mix(hot, vec3(0.12, 0.04, 0.02), smoothstep(0.4, 0.7, left)), in.color.rgb, smoothstep(0.7, 1.0, left));
    return vec4(color, in.color.a * in.coverage * saturate(left / max(fwidth(left), 1e-4)));
}
