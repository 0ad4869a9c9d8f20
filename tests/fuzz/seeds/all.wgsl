var<uniform> params: vec4<f32>;
var<uniform> count: i32;
struct More { flag: bool, size: vec2<u32> }
var<uniform> more: More;

fn shade(in: Fragment) -> vec4<f32> {
    let texel = textureSample(noise, noise_sampler, in.glyph + params.zw);
#if LAYERS > 2 && CHANNEL == g || FIXED
    return tint * texel.CHANNEL * f32(count);
#else
    return select(tint, in.color, more.flag) * coverage_at(in.glyph);
#endif
}
