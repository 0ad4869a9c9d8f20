// The entry points. `tiled` draws what a single filtered read can; `general` draws anything.

// How far a quad grows, in pixels, so that it holds every sample of each pixel that it touches.
override MARGIN_PX: f32 = 0.5;

struct Corner {
    // On the surface.
    pixel: vec2<f32>,
    glyph_position: vec2<f32>,
    // A pixel's size along the glyph's x and y, in em.
    footprint: vec2<f32>,
    full_alpha: f32,
}

const UNTILTED = mat2x2(1.0, 0.0, 0.0, 1.0);
const NO_LIMITS = vec4(-3e38, -3e38, 3e38, 3e38);

// Only here is the zoom known, so the antialiasing margin is added here, within `limits`. `tilt`
// takes a step on the surface to one on the screen.
fn grown_corner(vertex: Vertex, placement: u32, tilt: mat2x2<f32>, margin: f32, limits: vec4<f32>) -> Corner {
    let placement_axes = record_floats(placement + PLACEMENT_AXES);
    let origin = record_floats(placement + PLACEMENT_ORIGIN);
    let glyph_axes = record_floats(vertex.brush + BRUSH_AXES);
    let to_surface = mat2x2(placement_axes.xy, placement_axes.zw);
    let em_to_surface = to_surface * mat2x2(glyph_axes.xy, glyph_axes.zw);
    let em_to_screen = tilt * em_to_surface;
    let footprint = vec2(length(em_to_screen[1]), length(em_to_screen[0])) / max(abs(determinant(em_to_screen)), 1e-30);

    // Corners go clockwise from the top left.
    let outwards = vec2<f32>((vec2(vertex.index + 1u, vertex.index) & vec2(2u))) - 1.0;
    let glyph_position = clamp(vertex.glyph_position + outwards * margin * footprint, limits.xy, limits.zw);
    let pixel = to_surface * vertex.position + origin.xy + em_to_surface * (glyph_position - vertex.glyph_position);
    return Corner(pixel, glyph_position, footprint, origin.z);
}

fn field_of(brush: u32) -> Field {
    return Field(record_floats(brush + BRUSH_VALID), record_floats(brush + BRUSH_TILE), record_floats(brush + BRUSH_RAMP), false);
}

struct Tiled {
    @builtin(position) position: vec4<f32>,
    @location(0) color: vec4<f32>,
    // Texture coordinates, the page, and the ink's correction.
    @location(1) tile: vec4<f32>,
    // A texel times `x` plus `y` is coverage, before easing by `z`.
    @location(2) @interpolate(flat, either) ramp: vec3<f32>,
}

@vertex
fn tiled_vertex(vertex: Vertex) -> Tiled {
    let links = record_words(vertex.brush + BRUSH_LINKS);
    let field = field_of(vertex.brush);
    let corner = grown_corner(vertex, links.x, UNTILTED, MARGIN_PX, field.valid);
    let fade = fade_of(field.ramp, corner.footprint.x);
    let from_field = vec3(-field.ramp.x / fade.x, 0.5 - field.ramp.y / fade.x, fade.y);
    let ink = ink_of(premultiplied(vertex.color), links.y, corner.full_alpha);
    return Tiled(
        clip_position(corner.pixel),
        ink.color,
        vec4(field.tile.xy + corner.glyph_position * field.tile.z, field.tile.w, ink.correction),
        select(vec3(1.0, 0.0, 0.0), from_field, has(links.y, FROM_FIELD)),
    );
}

@fragment
fn tiled_fragment(in: Tiled) -> @location(0) vec4<f32> {
    let value = textureSampleLevel(tiles, tile_sampler, in.tile.xy, i32(in.tile.z + 0.5), 0.0).r;
    return painted(Ink(in.color, in.tile.w), eased(value * in.ramp.x + in.ramp.y, in.ramp.z));
}

struct General {
    @builtin(position) position: vec4<f32>,
    // Premultiplied sRGB.
    @location(0) color: vec4<f32>,
    // The position in glyph space, then in the pattern's.
    @location(1) at: vec4<f32>,
    @location(2) @interpolate(flat, either) valid: vec4<f32>,
    @location(3) @interpolate(flat, either) tile: vec4<f32>,
    @location(4) @interpolate(flat, either) ramp: vec4<f32>,
    @location(5) @interpolate(flat, either) extra: vec4<f32>,
    @location(6) @interpolate(flat, either) clip: vec4<f32>,
    // The flags, the addresses of the curves and of the pattern, and a word with the placement's
    // full alpha above its tint.
    @location(7) @interpolate(flat, either) links: vec4<u32>,
}

// Sheets and groups are whole pixels, and neighbouring ones must not overlap.
fn margin_for(flags: u32) -> f32 {
    return select(MARGIN_PX, 0.0, has(flags, FROM_SHEET | FROM_GROUP));
}

@vertex
fn general_vertex(vertex: Vertex) -> General {
    let links = record_words(vertex.brush + BRUSH_LINKS);
    return general_of(vertex, links, grown_corner(vertex, links.x, UNTILTED, margin_for(links.y), NO_LIMITS));
}

fn general_of(vertex: Vertex, links: vec4<u32>, corner: Corner) -> General {
    let field = field_of(vertex.brush);
    var out = General(
        clip_position(corner.pixel),
        premultiplied(vertex.color),
        corner.glyph_position.xyxy,
        field.valid,
        field.tile,
        field.ramp,
        vec4(0.0),
        vec4(0.0),
        vec4(links.yz, 0u, u32(corner.full_alpha) << 24u),
    );
    if has(links.y, SWEPT | KNOCKED_OUT | HOLED) {
        out.extra = record_floats(vertex.brush + BRUSH_EXTRA);
    }
    if has(links.y, SHADED) {
        // Where the glyph's origin lies in the layout.
        let axes = record_floats(vertex.brush + BRUSH_AXES);
        out.extra = vec4(vertex.position - mat2x2(axes.xy, axes.zw) * vertex.glyph_position, f32(vertex.brush), 0.0);
    }
    if has(links.y, TINTED) {
        out.links.w |= u32(record_floats(links.x + PLACEMENT_ORIGIN).w);
    }
    if has(links.y, CLIPPED) {
        out.clip = record_floats(links.x + PLACEMENT_CLIP);
    }
    if has(links.y, PATTERNED) {
        let axes = record_floats(links.w);
        let origin = record_floats(links.w + 1u);
        out.at = vec4(corner.glyph_position, mat2x2(axes.xy, axes.zw) * corner.glyph_position + origin.xy);
        out.links.z = u32(origin.z);
    }
    return out;
}

// The least and the greatest distance in em that a step of one pixel can cover.
fn pixel_range(across: vec2<f32>, down: vec2<f32>) -> vec2<f32> {
    let turning = length(vec2(across.x + down.y, across.y - down.x));
    let mirroring = length(vec2(across.x - down.y, across.y + down.x));
    return 0.5 * vec2(abs(turning - mirroring), turning + mirroring);
}

// A pixel's size along the glyph's x and y, in em.
fn footprint_of(across: vec2<f32>, down: vec2<f32>) -> vec2<f32> {
    return max(sqrt(across * across + down * down), vec2(1e-9));
}

fn rule_coverage(rule: vec4<f32>, at: vec2<f32>, footprint: vec2<f32>) -> f32 {
    let inside = saturate((rule.zw - at) / footprint + 0.5) - saturate((rule.xy - at) / footprint + 0.5);
    return saturate(inside.x) * saturate(inside.y);
}

// The glyph's coverage of this pixel, and its colour there before any pattern.
fn glyph_sample(in: General) -> Sample {
    let flags = in.links.x;
    let across = dpdx(in.at.xy);
    let down = dpdy(in.at.xy);
    var footprint = footprint_of(across, down);
    var at = in.at.xy;
    var sharpness = 1.0;
    if has(flags, HARD) {
        // A tiny pixel, a little off centre so that an edge through the centre is no tie.
        at += footprint / 32.0;
        sharpness = 1.0 / 64.0;
        footprint *= sharpness;
    }
    let field = Field(in.valid, in.tile, in.ramp, has(flags, FROM_RULE));
    let value = tile_value(field, at);
    let distance = value * field.ramp.x + field.ramp.y;
    var pixel = footprint.x / sharpness;
    if (FEATURES & UNEVEN) != 0u {
        // Under uneven scale, a pixel's size depends on which way the edge runs.
        let range = pixel_range(across, down);
        pixel = max(clamp(length(vec2(dpdx(distance), dpdy(distance))), range.x, range.y), 1e-9);
    }

    var sample = Sample(in.color, value);
    if has(flags, FROM_PICTURE) {
        let texel = textureSampleLevel(pictures, tile_sampler, tile_uv(field, at), i32(field.tile.w), 0.0);
        sample = Sample(texel / max(texel.a, 1e-4) * in.color.a, texel.a);
    } else if has(flags, FROM_CURVES) {
        sample.coverage = curve_coverage(in.links.y, at, footprint);
    } else if has(flags, SWEPT) {
        let wall = swept(field, at, in.extra.xy, flags, fade_of(field.ramp, pixel));
        let bytes = vec4(in.extra.zw % 256.0, floor(in.extra.zw / 256.0)).xzyw;
        sample = Sample(mix(in.color, premultiplied(bytes / 255.0), wall.end_share), wall.coverage);
        // Merging keeps the greatest coverage, so there the copies cannot fatten an edge.
        if SURFACE != 1u && !has(flags, HARD) {
            sample.coverage = coverage_behind(wall.coverage, wall.drawn_later, sample.color.a);
        }
    } else if has(flags, FROM_FIELD) {
        sample.coverage = edge_coverage(distance, fade_of(field.ramp, pixel));
    } else if field.is_rule {
        sample.coverage = rule_coverage(field.valid, at, footprint);
    }
    if has(flags, HARD) && field.ramp.z == 0.0 {
        sample.coverage = step(0.5, sample.coverage);
    }
    return sample;
}

// With its pattern and its material. Nothing, for a brush that reads scratch memory.
fn painted_glyph(in: General) -> Sample {
    var sample: Sample;
    if (FEATURES & (FROM_TILE | FROM_CURVES | FROM_RULE | FROM_PICTURE)) != 0u {
        sample = glyph_sample(in);
    }
    if has(in.links.x, PATTERNED) {
        sample.color *= pattern_color(in.links.z, in.at.zw);
    }
    return shaded(in, sample);
}

@fragment
fn general_fragment(in: General) -> @location(0) vec4<f32> {
    return finished(in, painted_glyph(in));
}

// What the surface gets.
fn finished(in: General, glyph: Sample) -> vec4<f32> {
    let flags = in.links.x;
    var sample = glyph;
    if has(flags, FROM_GROUP) {
        let uv = clamp(in.tile.xy + in.at.xy, in.valid.xy, in.valid.zw) / vec2<f32>(textureDimensions(groups));
        return textureSampleLevel(groups, tile_sampler, uv, i32(in.tile.w), 0.0) * in.color.a;
    }
    if has(flags, FROM_SHEET) {
        sample = sheet_sample(Sheet(in.valid, in.tile, in.ramp, in.extra), in.at.xy, flags);
        sample.color *= in.color;
    }
    if has(flags, TINTED) {
        sample.color *= vec4(vec3<f32>((vec3(in.links.w) >> vec3(0u, 8u, 16u)) & vec3(255u)) / 255.0, 1.0);
    }
    if has(flags, CLIPPED) && any(clamp(in.position.xy, in.clip.xy, in.clip.zw) != in.position.xy) {
        sample.coverage = 0.0;
    }
    return painted(ink_of(sample.color, flags, f32(in.links.w >> 24u)), sample.coverage);
}
