fn flicker(seed: f32) -> f32 {
    return fract(sin(seed * 91.7) * 437.5);
}

fn shade(in: Fragment) -> vec4<f32> {
    let time = in.time * speed;
    let beat = floor(time * 9.0) % 97.0;
    let height = in.position.y / in.em;
    let strength = tint.a * in.color.a * (0.88 + 0.12 * flicker(beat));
#if IS_HAZE
    let near = saturate(1.0 - in.distance / in.reach);
    return vec4(tint.rgb, 0.22 * strength * near * near * near);
#else
    let chance = flicker(floor(height * 7.0) % 53.0 + 3.0 * beat);
    let at = in.glyph + vec2(glitch * step(0.8, chance) * (10.0 * chance - 9.0), 0.0);
    let split = vec2(0.018, 0.0);
    let covered = vec3(coverage_at(at + split), coverage_at(at), coverage_at(at - split));
    // Lines too fine for the screen fade to their mean.
    let scan = 0.62 + 0.38 * sin(6.2832 * (height * lines - time)) * saturate(2.0 - 4.0 * lines * in.pixel);
    let rim = saturate(1.0 + distance_at(at) / 0.025);
    return vec4(covered * (tint.rgb * scan + 0.45 * rim), strength);
#endif
}
