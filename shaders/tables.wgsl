// What the renderer binds, and the records in its tables.

@group(0) @binding(0) var tiles: texture_2d_array<f32>;
@group(0) @binding(1) var tile_sampler: sampler;
@group(0) @binding(2) var curves: texture_2d<u32>;
@group(0) @binding(3) var records: texture_2d<u32>;
@group(0) @binding(4) var pictures: texture_2d_array<f32>;

const TABLE_SIDE = 2048u;

fn texel_at(address: u32) -> vec2<u32> {
    return vec2(address % TABLE_SIDE, address / TABLE_SIDE);
}

fn record_words(address: u32) -> vec4<u32> {
    return textureLoad(records, texel_at(address), 0);
}

fn record_floats(address: u32) -> vec4<f32> {
    return bitcast<vec4<f32>>(record_words(address));
}

// A label's record.
const LABEL_AXES = 0u;
const LABEL_PLACE = 1u;

// A brush's record: one glyph in one shape, as one label shows it. See `src/render/brush.rs`.
const BRUSH_AXES = 0u;
const BRUSH_VALID = 1u;
const BRUSH_TILE = 2u;
const BRUSH_RAMP = 3u;
const BRUSH_LINKS = 4u;
const BRUSH_SWEEP = 5u;

// Its flags. With no `FROM` flag, the tile holds coverage.
const FROM_CURVES = 1u;
const FROM_FIELD = 2u;
const SWEPT = 4u;
const OPEN_END = 8u;
const SHADE_BY_FACING = 16u;
const ADDITIVE = 32u;
const FROM_RULE = 64u;
const FROM_PICTURE = 128u;
