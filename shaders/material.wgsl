// Calls a material's pass. `src/material/program.rs` adds `Fragment`, `user_shade` and `user_load`.

var<private> current: General;
var<private> current_footprint: vec2<f32>;

fn current_field() -> Field {
    return Field(current.valid, current.tile, current.ramp, has(current.links.x, FROM_RULE));
}

fn user_distance_at(glyph: vec2<f32>) -> f32 {
    return edge_distance(current_field(), glyph);
}

fn user_coverage_at(glyph: vec2<f32>) -> f32 {
    if current_field().is_rule {
        return rule_coverage(current.valid, glyph, current_footprint);
    }
    return curve_coverage(current.links.y, glyph, current_footprint);
}

fn shaded(in: General, sample: Sample) -> Sample {
    current = in;
    current_footprint = footprint_of(dpdx(in.at.xy), dpdy(in.at.xy));
    let brush = u32(in.extra.z);
    let axes = record_floats(brush + BRUSH_AXES);
    // The address of the pass's record, and its reach.
    let own = record_floats(brush + BRUSH_EXTRA);
    let block = record_floats(u32(own.x));
    // The time, and the address of the uniforms.
    let shared_values = record_floats(u32(own.x) + 1u);
    user_load(u32(shared_values.y));

    let position = in.extra.xy + mat2x2(axes.xy, axes.zw) * in.at.xy;
    let color = saturate(user_shade(Fragment(
        sample.coverage,
        user_distance_at(in.at.xy),
        in.at.xy,
        (position - block.xy) / max(block.zw - block.xy, vec2(1e-6)),
        position,
        vec4(sample.color.rgb / max(sample.color.a, 1e-5), sample.color.a),
        shared_values.x,
        sqrt(current_footprint.x * current_footprint.y),
        length(axes.xy),
        own.y,
    )));
    return Sample(vec4(color.rgb, 1.0), color.a);
}
