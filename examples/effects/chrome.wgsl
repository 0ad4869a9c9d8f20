// What a mirror shows, from straight up at 0 to straight down at 1.
fn surroundings(height: f32, blur: f32) -> vec3<f32> {
    let above = mix(sky.rgb, vec3(1.0), smoothstep(0.0, 0.52, height));
    let below = mix(0.12 * ground.rgb, mix(ground.rgb, vec3(1.0), smoothstep(0.85, 1.1, height)), smoothstep(0.55, 0.9, height));
    return mix(above, below, saturate((height - 0.55) / blur + 0.5));
}

fn shade(in: Fragment) -> vec4<f32> {
    let nudge = vec2(max(in.pixel, 0.008), 0.0);
    let outwards = vec2(
        distance_at(in.glyph + nudge) - distance_at(in.glyph - nudge),
        distance_at(in.glyph + nudge.yx) - distance_at(in.glyph - nudge.yx),
    ) / (2.0 * nudge.x);
    let tilt = outwards * (1.0 - smoothstep(0.6, 1.0, -in.distance / bevel));
#if HORIZON == whole_text
    let level = in.block.y;
#else
    let level = 1.0 + in.glyph.y / 0.75;
#endif
    let height = level + 0.02 * sin(9.0 * in.position.x / in.em) + 0.45 * tilt.y;
    let lit = 0.55 * pow(saturate(dot(tilt, vec2(-0.6, -0.8))), 2.0) - 0.3 * saturate(dot(tilt, vec2(0.8, 0.6)));
    let sweep = in.block.x + 0.1 * in.block.y - (2.0 * fract(in.time * glint + 0.3) - 0.5);
    let color = surroundings(height, max(fwidth(height), 0.01)) + lit + 0.8 * exp(-900.0 * sweep * sweep);
    return vec4(saturate(color) * in.color.rgb, in.color.a * in.coverage);
}
