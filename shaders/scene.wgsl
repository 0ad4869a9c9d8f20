// The entry points for a scene: flat labels as planes, and solids.

// Whether this variant draws the blended part of planes, and not their opaque part.
override IS_BLENDED: bool = false;
// The alpha below which it draws nothing.
override CUTOFF: f32 = 0.0;

// Past this, a plane is seen so nearly edge-on that no margin would help.
const MAX_MARGIN_EM = 2.0;

// `General`, then `Spot`.
struct OnPlane {
    @builtin(position) @invariant position: vec4<f32>,
    @location(0) color: vec4<f32>,
    @location(1) at: vec4<f32>,
    @location(2) @interpolate(flat, either) valid: vec4<f32>,
    @location(3) @interpolate(flat, either) tile: vec4<f32>,
    @location(4) @interpolate(flat, either) ramp: vec4<f32>,
    @location(5) @interpolate(flat, either) extra: vec4<f32>,
    @location(6) @interpolate(flat, either) clip: vec4<f32>,
    @location(7) @interpolate(flat, either) links: vec4<u32>,
    @location(8) world: vec4<f32>,
    @location(9) normal: vec4<f32>,
    @location(10) tangent: vec4<f32>,
    @location(11) @interpolate(flat, either) surface_color: vec4<f32>,
    @location(12) @interpolate(flat, either) specular: vec4<f32>,
}

@vertex
fn plane_vertex(vertex: Vertex, @builtin(instance_index) instance: u32) -> OnPlane {
    let links = record_words(vertex.brush + BRUSH_LINKS);
    let layer = record_floats(links.x + PLACEMENT_CLIP);
    let view = view_of(instance);
    let to_world = object_to_world(u32(layer.x));
    let to_clip = view.to_clip * to_world;

    let rest = to_clip * vec4(grown_corner(vertex, links.x, UNTILTED, 0.0, NO_LIMITS).pixel, 0.0, 1.0);
    let scale = view.extent.xy / max(rest.w * rest.w, 1e-12);
    let tilt = mat2x2((to_clip[0].xy * rest.w - rest.xy * to_clip[0].w) * scale, (to_clip[1].xy * rest.w - rest.xy * to_clip[1].w) * scale);
    let limits = vertex.glyph_position.xyxy + MAX_MARGIN_EM * vec4(-1.0, -1.0, 1.0, 1.0);
    let corner = grown_corner(vertex, links.x, tilt, margin_for(links.y), limits);
    var clip = to_clip * vec4(corner.pixel, 0.0, 1.0);
    let lift = record_floats(u32(layer.x) + OBJECT_LIFT);
    clip.z += view.extent.z * clip.w * (lift.x + lift.y * (layer.y + select(0.0, layer.z, IS_BLENDED)));

    // Either side of a plane is lit as a front.
    let world = to_world * vec4(corner.pixel, 0.0, 1.0);
    let right = normalize(to_world[0].xyz);
    let front = cross(normalize(to_world[1].xyz), right);
    let side = select(-1.0, 1.0, dot(front, towards(stage.views[0].eye, world.xyz / world.w)) >= 0.0);
    let spot = spot_of(u32(layer.x), instance, world, side * front, vec4(right, side), corner.pixel);
    let out = general_of(vertex, links, corner);
    return OnPlane(
        clip, out.color, out.at, out.valid, out.tile, out.ramp, out.extra, out.clip, out.links,
        spot.position, spot.normal, spot.tangent, spot.color, spot.specular,
    );
}

// Scratch memory is not aligned with the screen here, so four reads cover the pixel.
fn plane_paint(in: General) -> vec4<f32> {
    let glyph = painted_glyph(in);
    let quarters = mat2x2(dpdx(in.at.xy), dpdy(in.at.xy)) * 0.25;
    if !has(in.links.x, FROM_SHEET | FROM_GROUP) {
        return finished(in, glyph);
    }
    var sum = vec4(0.0);
    for (var tap = 0u; tap < 4u; tap++) {
        var moved = in;
        moved.at += vec4(quarters * (vec2<f32>(vec2(2u * tap, tap) & vec2(2u)) - 1.0), 0.0, 0.0);
        sum += finished(moved, glyph);
    }
    return 0.25 * sum;
}

@fragment
fn plane_color(in: General, spot: Spot) -> @location(0) vec4<f32> {
    let color = lit(plane_paint(in), spot);
    if IS_BLENDED {
        return color;
    }
    if color.a < CUTOFF {
        discard;
    }
    return color / color.a;
}

@fragment
fn plane_normals(in: General, spot: Spot) -> @location(0) vec4<f32> {
    let normal = encoded_normal(spot);
    if plane_paint(in).a < CUTOFF {
        discard;
    }
    return normal;
}

@fragment
fn plane_depth(in: General, spot: Spot) {
    if plane_paint(in).a < CUTOFF {
        discard;
    }
}

struct SolidVertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) tangent: vec4<f32>,
    @location(3) uv: vec2<f32>,
    @location(4) color: vec4<f32>,
}

// A paint, then `Spot`.
struct OnSolid {
    @builtin(position) @invariant position: vec4<f32>,
    @location(0) paint: vec4<f32>,
    @location(8) world: vec4<f32>,
    @location(9) normal: vec4<f32>,
    @location(10) tangent: vec4<f32>,
    @location(11) @interpolate(flat, either) surface_color: vec4<f32>,
    @location(12) @interpolate(flat, either) specular: vec4<f32>,
}

@vertex
fn solid_vertex(vertex: SolidVertex, @builtin(instance_index) instance: u32) -> OnSolid {
    let object = instance >> 8u;
    let to_world = object_to_world(object);
    let world = to_world * vec4(vertex.position, 1.0);
    let axes = mat3x3(to_world[0].xyz, to_world[1].xyz, to_world[2].xyz) * (1.0 / length(to_world[0].xyz));
    let handedness = record_floats(object + OBJECT_UV).z;
    let normal = mat3x3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * vertex.normal;
    let spot = spot_of(object, instance, world, handedness * normal, vec4(axes * vertex.tangent.xyz, handedness), vertex.uv);
    let alpha = spot.color.a * select(1.0, vertex.color.a, uses(VERTEX_COLOR));
    let paint = premultiplied(vec4(in_target_space(vertex.color.rgb), alpha));
    return OnSolid(view_of(instance).to_clip * world, paint, spot.position, spot.normal, spot.tangent, spot.color, spot.specular);
}

@fragment
fn solid_color(@location(0) paint: vec4<f32>, spot: Spot) -> @location(0) vec4<f32> {
    return lit(paint, spot);
}

@fragment
fn solid_normals(@location(0) paint: vec4<f32>, spot: Spot) -> @location(0) vec4<f32> {
    return encoded_normal(spot);
}

// For a solid that is not all opaque.
@fragment
fn solid_depth(@location(0) paint: vec4<f32>, spot: Spot) {
    if paint.a < CUTOFF {
        discard;
    }
}

// Its colour is masked off.
@fragment
fn solid_veil(@location(0) paint: vec4<f32>, spot: Spot) -> @location(0) vec4<f32> {
    if paint.a == 0.0 {
        discard;
    }
    return paint;
}
