// The shading of a pass that names no shader.

fn shade(in: Fragment) -> vec4<f32> {
    let grown = saturate(0.5 - (in.distance - in.reach) / in.pixel);
    return vec4(PAINT.rgb, PAINT.a * select(in.coverage, grown, in.reach > 0.0));
}
