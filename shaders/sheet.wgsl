// Merged layers: reading them, and the two passes that blur or shrink them.
//
// A merged texel has coverage in alpha. Red is the greatest opacity times coverage of any quad, and
// green the greatest coverage, so red over green is its opacity. A layer of several colours has a
// second spot, whose premultiplied colours count only for their hue.

struct Sheet {
    // The centres of its spot's outermost texels.
    valid: vec4<f32>,
    // From the target's pixels to its texels: an offset, a scale, and the page.
    tile: vec4<f32>,
    // From there to its colours, their page, and its strength. If it is softened, the first three are
    // the offset and the weight of a read.
    colors: vec4<f32>,
    // Like `tile`, for what is cut out of it.
    cutter: vec4<f32>,
}

fn sheet_texel(at: vec2<f32>, page: f32) -> vec4<f32> {
    return textureSampleLevel(sheets, tile_sampler, at / vec2<f32>(textureDimensions(sheets)), i32(page), 0.0);
}

struct Sample {
    color: vec4<f32>,
    coverage: f32,
}

fn merged_texel(sheet: Sheet, at: vec2<f32>) -> vec4<f32> {
    return sheet_texel(clamp(at, sheet.valid.xy, sheet.valid.zw), sheet.tile.w);
}

fn softened(sheet: Sheet, at: vec2<f32>, middle: f32) -> f32 {
    let first = sheet.colors.xy;
    let second = vec2(-first.y, first.x);
    let around = merged_texel(sheet, at + first).a + merged_texel(sheet, at + second).a
        + merged_texel(sheet, at - first).a + merged_texel(sheet, at - second).a;
    return middle + sheet.colors.z * (around - 4.0 * middle);
}

fn sheet_sample(sheet: Sheet, pixel: vec2<f32>, flags: u32) -> Sample {
    let at = clamp(sheet.tile.xy + pixel * sheet.tile.z, sheet.valid.xy, sheet.valid.zw);
    var merged = sheet_texel(at, sheet.tile.w);
    if has(flags, SOFTENED) {
        merged.a = softened(sheet, at, merged.a);
    }
    var sample = Sample(vec4(1.0), min(merged.a * sheet.colors.w, 1.0));
    if has(flags, COLORED) {
        let colors = sheet_texel(at + sheet.colors.xy, sheet.colors.z);
        sample.color = premultiplied(saturate(vec4(colors.rgb / max(colors.a, 1e-4), merged.r / max(merged.g, 1e-4))));
    }
    if has(flags, KNOCKED_OUT | HOLED) {
        let cutter = sheet_texel(sheet.cutter.xy + pixel * sheet.cutter.z, sheet.cutter.w);
        let behind_faces = coverage_behind(sample.coverage, cutter.a, saturate(cutter.r / max(cutter.g, 1e-4)));
        sample.coverage = select(behind_faces, sample.coverage * (1.0 - cutter.a), has(flags, HOLED));
    }
    return sample;
}

struct Filtered {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat, either) valid: vec4<f32>,
    // The direction of this pass, the deviation or the distance to shrink by, and the page.
    @location(1) @interpolate(flat, either) line: vec4<f32>,
    // From where it writes to where it reads, the Gaussian's value one texel from its middle, and a gain.
    @location(2) @interpolate(flat, either) ramp: vec4<f32>,
    @location(3) @interpolate(flat, either) flags: u32,
}

@vertex
fn filter_vertex(vertex: Vertex) -> Filtered {
    let line = record_floats(vertex.brush + BRUSH_TILE);
    let flags = record_words(vertex.brush + BRUSH_LINKS).y;
    let ramp = record_floats(vertex.brush + BRUSH_RAMP);
    return Filtered(clip_position(vertex.position), record_floats(vertex.brush + BRUSH_VALID), line, vec4(ramp.xy, exp(-0.5 / (line.z * line.z)), ramp.w), flags);
}

fn texel_along(in: Filtered, steps: f32) -> vec4<f32> {
    return sheet_texel(clamp(in.position.xy + in.ramp.xy + steps * in.line.xy, in.valid.xy, in.valid.zw), in.line.w);
}

// One filtered read serves two texels. The middle one is shared between the two sides.
fn blurred(in: Filtered) -> vec4<f32> {
    var sum = vec4(0.0);
    var total = 0.0;
    var weight = 1.0;
    var ratio = in.ramp.z;
    let growth = in.ramp.z * in.ramp.z;
    for (var near = 0.0; near < 3.0 * in.line.z + 0.5; near += 2.0) {
        let far_weight = weight * ratio;
        let pair = select(weight, 0.5, near == 0.0) + far_weight;
        let steps = near + far_weight / pair;
        sum += pair * (texel_along(in, steps) + texel_along(in, -steps));
        total += 2.0 * pair;
        weight = far_weight * ratio * growth;
        ratio *= growth * growth;
    }
    // Past full coverage, the channels keep their ratios.
    return sum / max(total / in.ramp.w, sum.a);
}

// A texel that is partly covered has the edge that much further away. The first pass finds each
// row's nearest such texel, as its steps in red and its coverage in green; the second, the nearest
// of those.
fn shrunk(in: Filtered) -> vec4<f32> {
    let reach = ceil(in.line.z) + 1.0;
    var nearest = vec3(255.0, 1.0, 1e9);
    for (var steps = -reach; steps <= reach; steps += 1.0) {
        let texel = texel_along(in, steps);
        let source = select(vec2(0.0, texel.a), vec2(255.0 * texel.r, texel.g), has(in.flags, SECOND_PASS));
        let distance = length(vec2(source.x, steps)) + source.y;
        if source.y < 0.9 && distance < nearest.z {
            nearest = vec3(abs(steps), source.y, distance);
        }
    }
    return select(vec4(nearest.x / 255.0, nearest.y, 0.0, 0.0), vec4(saturate(nearest.z - in.line.z)), has(in.flags, SECOND_PASS));
}

@fragment
fn filter_fragment(in: Filtered) -> @location(0) vec4<f32> {
    if has(in.flags, SHRINKING) {
        return shrunk(in);
    }
    return blurred(in);
}
