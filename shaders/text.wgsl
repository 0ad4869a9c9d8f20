// The entry points. `tiled` draws what a single filtered read can; `general` draws anything.

// How far a quad grows, in pixels, so that it holds every sample of each pixel that it touches.
override MARGIN_PX: f32 = 0.5;
// A driver that runs both sides of a branch pays for these even where no quad uses them.
override HAS_CURVES: bool = true;
override HAS_SWEEPS: bool = true;
override HAS_PICTURES: bool = true;

struct Vertex {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec2<f32>,
    @location(1) glyph_position: vec2<f32>,
    @location(2) color: vec4<f32>,
    @location(3) brush: u32,
}

struct Corner {
    clip_position: vec4<f32>,
    glyph_position: vec2<f32>,
    // A pixel's size along the glyph's x and y, in em.
    footprint: vec2<f32>,
}

// Only here is the zoom known, so the antialiasing margin is added here, within `limits`.
fn grown_corner(vertex: Vertex, label: u32, limits: vec4<f32>) -> Corner {
    let label_axes = record_floats(label + LABEL_AXES);
    let place = record_floats(label + LABEL_PLACE);
    let glyph_axes = record_floats(vertex.brush + BRUSH_AXES);
    let label_to_target = mat2x2(label_axes.xy, label_axes.zw);
    let em_to_target = label_to_target * mat2x2(glyph_axes.xy, glyph_axes.zw);
    let footprint = vec2(length(em_to_target[1]), length(em_to_target[0])) / abs(determinant(em_to_target));

    // Corners go clockwise from the top left.
    let outwards = vec2<f32>((vec2(vertex.index + 1u, vertex.index) & vec2(2u))) - 1.0;
    let glyph_position = clamp(vertex.glyph_position + outwards * MARGIN_PX * footprint, limits.xy, limits.zw);
    let pixel = label_to_target * vertex.position + place.xy + em_to_target * (glyph_position - vertex.glyph_position);
    return Corner(vec4(pixel * place.zw + vec2(-1.0, 1.0), 0.0, 1.0), glyph_position, footprint);
}

fn field_of(brush: u32) -> Field {
    return Field(record_floats(brush + BRUSH_VALID), record_floats(brush + BRUSH_TILE), record_floats(brush + BRUSH_RAMP), false);
}

struct Tiled {
    @builtin(position) clip_position: vec4<f32>,
    @location(0) color: vec4<f32>,
    // Texture coordinates, the page, and the weight correction.
    @location(1) tile: vec4<f32>,
    // A texel times `x` plus `y` is coverage, before easing by `z`.
    @location(2) @interpolate(flat, either) ramp: vec3<f32>,
}

@vertex
fn tiled_vertex(vertex: Vertex) -> Tiled {
    let links = record_words(vertex.brush + BRUSH_LINKS);
    let field = field_of(vertex.brush);
    let corner = grown_corner(vertex, links.x, field.valid);
    let fade = fade_of(field.ramp, corner.footprint.x);
    let from_field = vec3(-field.ramp.x / fade.x, 0.5 - field.ramp.y / fade.x, fade.y);
    return Tiled(
        corner.clip_position,
        premultiplied(vertex.color, links.y),
        vec4(field.tile.xy + corner.glyph_position * field.tile.z, field.tile.w, weight_correction(vertex.color)),
        select(vec3(1.0, 0.0, 0.0), from_field, (links.y & FROM_FIELD) != 0u),
    );
}

@fragment
fn tiled_fragment(in: Tiled) -> @location(0) vec4<f32> {
    let value = textureSampleLevel(tiles, tile_sampler, in.tile.xy, i32(in.tile.z + 0.5), 0.0).r;
    return painted(in.color, in.tile.w, eased(value * in.ramp.x + in.ramp.y, in.ramp.z));
}

struct General {
    @builtin(position) clip_position: vec4<f32>,
    @location(0) color: vec4<f32>,
    // The position in glyph space, and the weight correction.
    @location(1) glyph: vec3<f32>,
    @location(2) @interpolate(flat, either) valid: vec4<f32>,
    @location(3) @interpolate(flat, either) tile: vec4<f32>,
    @location(4) @interpolate(flat, either) ramp: vec4<f32>,
    // The flags, and the address of the glyph's curves.
    @location(5) @interpolate(flat, either) links: vec2<u32>,
    @location(6) @interpolate(flat, either) sweep_end: vec2<f32>,
    @location(7) @interpolate(flat, either) end_color: vec4<f32>,
}

@vertex
fn general_vertex(vertex: Vertex) -> General {
    let links = record_words(vertex.brush + BRUSH_LINKS);
    let field = field_of(vertex.brush);
    let corner = grown_corner(vertex, links.x, vec4(-3e38, -3e38, 3e38, 3e38));
    let end_color = vec4<f32>((vec4(links.w) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
    return General(
        corner.clip_position,
        premultiplied(vertex.color, links.y),
        vec3(corner.glyph_position, weight_correction(vertex.color)),
        field.valid,
        field.tile,
        field.ramp,
        links.yz,
        record_floats(vertex.brush + BRUSH_SWEEP).xy,
        premultiplied(end_color, links.y),
    );
}

// The least and the greatest distance in em that a step of one pixel can cover.
fn pixel_range(across: vec2<f32>, down: vec2<f32>) -> vec2<f32> {
    let turning = length(vec2(across.x + down.y, across.y - down.x));
    let mirroring = length(vec2(across.x - down.y, across.y + down.x));
    return 0.5 * vec2(abs(turning - mirroring), turning + mirroring);
}

@fragment
fn general_fragment(in: General) -> @location(0) vec4<f32> {
    let at = in.glyph.xy;
    let flags = in.links.x;
    let field = Field(in.valid, in.tile, in.ramp, (flags & FROM_RULE) != 0u);
    let across = dpdx(at);
    let down = dpdy(at);
    let value = tile_value(field, at);
    let distance = value * field.ramp.x + field.ramp.y;
    // Under uneven scale, a pixel's size depends on which way the edge runs.
    let range = pixel_range(across, down);
    let pixel = max(clamp(length(vec2(dpdx(distance), dpdy(distance))), range.x, range.y), 1e-9);

    let footprint = max(sqrt(across * across + down * down), vec2(1e-9));

    var color = in.color;
    var coverage = value;
    if HAS_PICTURES && (flags & FROM_PICTURE) != 0u {
        let texel = textureSampleLevel(pictures, tile_sampler, tile_uv(field, at), i32(field.tile.w), 0.0);
        return picture_color(texel) * color.a;
    } else if HAS_CURVES && (flags & FROM_CURVES) != 0u {
        coverage = curve_coverage(in.links.y, at, footprint);
    } else if HAS_SWEEPS && (flags & SWEPT) != 0u {
        let wall = swept(field, at, in.sweep_end, flags, fade_of(field.ramp, pixel));
        color = mix(color, in.end_color, wall.end_share);
        // Just enough that the next quad, drawn over this one, brings it up to the wall's coverage.
        coverage = saturate((wall.coverage - wall.drawn_later) / max(1.0 - color.a * wall.drawn_later, 1e-4));
    } else if (flags & FROM_FIELD) != 0u {
        coverage = edge_coverage(distance, fade_of(field.ramp, pixel));
    } else if field.is_rule {
        let inside = saturate((field.valid.zw - at) / footprint + 0.5) - saturate((field.valid.xy - at) / footprint + 0.5);
        coverage = inside.x * inside.y;
    }
    return painted(color, in.glyph.z, coverage);
}
