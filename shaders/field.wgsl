// Grown, softened and swept shapes, from a glyph's distance field.

struct Field {
    // The part of glyph space that the tile holds, or the box that a rule fills.
    valid: vec4<f32>,
    // Texture coordinates of the glyph's origin, their change per em, and the page.
    tile: vec4<f32>,
    // A texel times `x` plus `y` is the distance from the shape's edge; `z` is the softness, and
    // `w` the widest fade that the field reaches far enough for. All in em.
    ramp: vec4<f32>,
    is_rule: bool,
}

fn tile_uv(field: Field, at: vec2<f32>) -> vec2<f32> {
    return field.tile.xy + clamp(at, field.valid.xy, field.valid.zw) * field.tile.z;
}

fn tile_value(field: Field, at: vec2<f32>) -> f32 {
    let outside = max(field.valid.xy - at, at - field.valid.zw);
    let to_rule = length(max(outside, vec2(0.0))) + min(max(outside.x, outside.y), 0.0);
    let texel = textureSampleLevel(tiles, tile_sampler, tile_uv(field, at), i32(field.tile.w), 0.0).r;
    return select(texel, to_rule, field.is_rule);
}

fn edge_distance(field: Field, at: vec2<f32>) -> f32 {
    return tile_value(field, at) * field.ramp.x + field.ramp.y;
}

// How wide the edge's fade is in em, and how much of it is softness and not antialiasing.
fn fade_of(ramp: vec4<f32>, pixel: f32) -> vec2<f32> {
    let width = length(vec2(pixel, ramp.z));
    return vec2(min(width, ramp.w), ramp.z / width);
}

// A pixel's area grows linearly across an edge; a soft edge eases in and out.
fn eased(across: f32, softness: f32) -> f32 {
    let linear = saturate(across);
    return mix(linear, linear * linear * (3.0 - 2.0 * linear), softness);
}

fn edge_coverage(distance: f32, fade: vec2<f32>) -> f32 {
    return eased(0.5 - distance / fade.x, fade.y);
}

const MAX_SWEEP_SAMPLES = 64.0;

struct Wall {
    coverage: f32,
    // The coverage that the next quad will add on top.
    drawn_later: f32,
    // How much of its colour is the end's.
    end_share: f32,
}

// What the shape touches as it slides to `end`.
fn swept(field: Field, at: vec2<f32>, end: vec2<f32>, flags: u32, fade: vec2<f32>) -> Wall {
    // Walks from the end, which is nearest the viewer, in steps that cannot skip the shape.
    let slide = max(length(end), 1e-9);
    let direction = end / slide;
    let least_step = max(0.3 * fade.x, slide / MAX_SWEEP_SAMPLES);
    let at_end = edge_distance(field, at - end);
    var distance = at_end;
    var closest = at_end;
    var walked = 0.0;
    var first_hit = 0.0;
    while walked < slide && closest > -0.5 * fade.x {
        walked = min(walked + max(distance - 0.5 * fade.x, least_step), slide);
        distance = edge_distance(field, at - end + walked * direction);
        if distance < closest {
            first_hit = select(first_hit, walked + min(distance, 0.0), closest > 0.0);
            closest = distance;
        }
    }

    var end_share = saturate(1.0 - first_hit / slide);
    if has(flags, SHADE_BY_FACING) {
        let wall = at - end + first_hit * direction;
        let dx = vec2(0.5 * fade.x, 0.0);
        let normal = vec2(
            edge_distance(field, wall + dx) - edge_distance(field, wall - dx),
            edge_distance(field, wall + dx.yx) - edge_distance(field, wall - dx.yx),
        );
        // How much of the horizontal and of the vertical steps of a fine staircase would show.
        let shown = max(-normal * direction, vec2(0.0)) + vec2(0.0, 1e-12);
        end_share = shown.y / (shown.x + shown.y);
    }
    let drawn_later = select(0.0, edge_coverage(at_end, fade), has(flags, OPEN_END));
    return Wall(edge_coverage(closest, fade), drawn_later, end_share);
}
