// What the renderer binds, and the records in its tables.

@group(0) @binding(0) var tiles: texture_2d_array<f32>;
@group(0) @binding(1) var pictures: texture_2d_array<f32>;
@group(0) @binding(2) var curves: texture_2d<u32>;
@group(0) @binding(3) var records: texture_2d<u32>;
@group(0) @binding(4) var tile_sampler: sampler;
@group(1) @binding(0) var sheets: texture_2d_array<f32>;
@group(1) @binding(1) var groups: texture_2d_array<f32>;

// What is drawn into: 0 the host's target, 1 the sheets, 2 the groups. The record at that address
// scales its pixels to clip space.
override SURFACE: u32 = 0u;
// The flags that this variant of the shader honours.
override FEATURES: u32 = 0xFFFFFFFFu;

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

fn clip_position(pixel: vec2<f32>) -> vec4<f32> {
    return vec4(pixel * record_floats(SURFACE).xy + vec2(-1.0, 1.0), 0.0, 1.0);
}

struct Vertex {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec2<f32>,
    @location(1) glyph_position: vec2<f32>,
    @location(2) color: vec4<f32>,
    @location(3) brush: u32,
}

// A placement: its transform's axes; its translation, its layer's greatest alpha if merging writes
// colours, and its tint as a number of three bytes; its clip, or in a scene its label's
// address, its rank, and what to add to that for its blended part.
const PLACEMENT_AXES = 0u;
const PLACEMENT_ORIGIN = 1u;
const PLACEMENT_CLIP = 2u;

// A brush: one em in the layout's pixels; three texels that `Field` or `Sheet` describes; the
// addresses of its placement, its flags, its curves and its fill; a sweep's end and colour, a
// sheet's cutter, or the address of a pass's record and its reach.
const BRUSH_AXES = 0u;
const BRUSH_VALID = 1u;
const BRUSH_TILE = 2u;
const BRUSH_RAMP = 3u;
const BRUSH_LINKS = 4u;
const BRUSH_EXTRA = 5u;

// `src/frame/flags.rs` describes these.
const FROM_TILE = 1u << 0u;
const FROM_FIELD = 1u << 1u;
const FROM_CURVES = 1u << 2u;
const FROM_RULE = 1u << 3u;
const FROM_PICTURE = 1u << 4u;
const FROM_SHEET = 1u << 5u;
const FROM_GROUP = 1u << 6u;
const ADDITIVE = 1u << 7u;
const HARD = 1u << 8u;
const PATTERNED = 1u << 9u;
const CLIPPED = 1u << 10u;
const UNEVEN = 1u << 11u;
const SWEPT = 1u << 12u;
const OPEN_END = 1u << 13u;
const SHADE_BY_FACING = 1u << 14u;
const COLORED = 1u << 15u;
const KNOCKED_OUT = 1u << 16u;
const HOLED = 1u << 17u;
const SHRINKING = 1u << 18u;
const SECOND_PASS = 1u << 19u;
const TINTED = 1u << 20u;
const SHADED = 1u << 21u;
const SOFTENED = 1u << 22u;

fn has(flags: u32, flag: u32) -> bool {
    return (FEATURES & flag) != 0u && (flags & flag) != 0u;
}
