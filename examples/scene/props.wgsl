// The host's own geometry: a floor and some pillars, which receive the shadow map.

struct Frame {
    camera: mat4x4<f32>,
    sun: mat4x4<f32>,
    to_sun: vec4<f32>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

struct Point {
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) world: vec3<f32>,
    @location(1) normal: vec3<f32>,
}

// Box 0 is the floor.
fn corner_of(vertex: u32, box: u32, to_clip: mat4x4<f32>) -> Point {
    let face = vertex / 6u;
    let normal = vec3<f32>(vec3(face % 3u) == vec3(0u, 1u, 2u)) * select(1.0, -1.0, face > 2u);
    let square = array(vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0));
    let unit = normal + normal.yzx * square[vertex % 6u].x + normal.zxy * square[vertex % 6u].y;
    let pillar = vec3(3.3 * f32(box) - 6.1, 0.7, 3.6) + unit * vec3(0.16, 0.7, 0.16);
    let world = select(pillar, (unit - vec3(0.0, 1.0, 0.0)) * vec3(30.0, 0.1, 30.0), box == 0u);
    return Point(to_clip * vec4(world, 1.0), world, normal);
}

@vertex
fn from_camera(@builtin(vertex_index) vertex: u32, @builtin(instance_index) box: u32) -> Point {
    return corner_of(vertex, box, frame.camera);
}

@vertex
fn from_sun(@builtin(vertex_index) vertex: u32, @builtin(instance_index) box: u32) -> Point {
    return corner_of(vertex, box, frame.sun);
}

@fragment
fn shade(point: Point) -> @location(0) vec4<f32> {
    let seen = frame.sun * vec4(point.world + 0.03 * point.normal, 1.0);
    let uv = seen.xy * vec2(0.5, -0.5) + 0.5;
    let in_sun = select(1.0, textureSampleCompare(shadow_map, shadow_sampler, uv, seen.z), all(saturate(uv) == uv));
    let light = 0.25 + 0.9 * in_sun * max(dot(point.normal, frame.to_sun.xyz), 0.0);
    return vec4(select(vec3(0.2, 0.26, 0.34), vec3(0.5, 0.42, 0.34), point.world.y > 0.001) * light, 1.0);
}
