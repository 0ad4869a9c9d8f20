// A scene's views and lights, and the built-in shaders that `src/solid/assignment.rs` chooses between.

struct View {
    to_clip: mat4x4<f32>,
    // A point, or for a parallel projection the direction towards the viewer.
    eye: vec4<f32>,
    // Half of its size in pixels, and the sign of a step of depth towards the viewer.
    extent: vec4<f32>,
}

struct Light {
    // A point, or the direction towards it.
    place: vec4<f32>,
    // And one over the square of its range.
    color: vec4<f32>,
    // A plane whose distance from a unit ray runs from 0 to 1 across the cone's edge.
    cone: vec4<f32>,
}

struct Stage {
    // The camera, then the shadow cameras.
    views: array<View, 16>,
    lights: array<Light, 16>,
    // And the number of lights.
    ambient: vec4<f32>,
}

@group(3) @binding(0) var<uniform> stage: Stage;
@group(3) @binding(1) var diffuse_texture: texture_2d<f32>;
@group(3) @binding(2) var bump_texture: texture_2d<f32>;
@group(3) @binding(3) var surface_sampler: sampler;

// The components that this variant reads.
override COMPONENTS: u32 = 0u;
const VERTEX_COLOR = 1u << 0u;
const DIFFUSE_TEXTURE = 1u << 2u;
const BUMP_TEXTURE = 1u << 3u;
const NORMAL = 1u << 4u;

fn uses(component: u32) -> bool {
    return (COMPONENTS & component) != 0u;
}

// Which lights this variant adds up.
override LIGHTING: u32 = 0u;
const FIRST_LIGHT = 0u;
const ONE_FURTHER_LIGHT = 1u;

// A label's record: the columns of its transform; its colour; its highlights' colour and exponent;
// the factors from its coordinates to UV, and the sign of its transform's determinant; the depth
// by which a plane is lifted, and the step between its layers.
const OBJECT_COLOR = 4u;
const OBJECT_SPECULAR = 5u;
const OBJECT_UV = 6u;
const OBJECT_LIFT = 7u;

fn object_to_world(object: u32) -> mat4x4<f32> {
    return mat4x4(record_floats(object), record_floats(object + 1u), record_floats(object + 2u), record_floats(object + 3u));
}

// The instance's number holds a light's, a view's, and for a solid the address of its record.
fn light_of(instance: u32) -> u32 {
    return instance & 15u;
}

fn view_of(instance: u32) -> View {
    return stage.views[(instance >> 4u) & 15u];
}

struct Spot {
    // Each with one of u and v.
    @location(8) position: vec4<f32>,
    @location(9) normal: vec4<f32>,
    // And the bitangent's sign times one more than the light's number.
    @location(10) tangent: vec4<f32>,
    @location(11) @interpolate(flat, either) color: vec4<f32>,
    @location(12) @interpolate(flat, either) specular: vec4<f32>,
}

// Light adds up in the target's own space, so that further lights can be blended on.
fn in_target_space(srgb: vec3<f32>) -> vec3<f32> {
    return select(srgb, to_linear(srgb), LINEAR_TARGET);
}

fn spot_of(object: u32, instance: u32, world: vec4<f32>, normal: vec3<f32>, tangent: vec4<f32>, at: vec2<f32>) -> Spot {
    let uv = at * record_floats(object + OBJECT_UV).xy;
    let color = record_floats(object + OBJECT_COLOR);
    let specular = record_floats(object + OBJECT_SPECULAR);
    return Spot(
        vec4(world.xyz / world.w, uv.x),
        vec4(normalize(normal), uv.y),
        vec4(normalize(tangent.xyz), tangent.w * f32(light_of(instance) + 1u)),
        vec4(in_target_space(color.rgb), color.a),
        vec4(in_target_space(specular.rgb), specular.a),
    );
}

fn towards(place: vec4<f32>, point: vec3<f32>) -> vec3<f32> {
    return place.xyz - point * place.w;
}

fn normal_at(spot: Spot) -> vec3<f32> {
    let normal = normalize(spot.normal.xyz);
    if !uses(BUMP_TEXTURE) {
        return normal;
    }
    let bump = 2.0 * textureSample(bump_texture, surface_sampler, vec2(spot.position.w, spot.normal.w)).xyz - 1.0;
    let tangent = normalize(spot.tangent.xyz - normal * dot(normal, spot.tangent.xyz));
    return normalize(mat3x3(tangent, cross(normal, tangent) * sign(spot.tangent.w), normal) * bump);
}

fn encoded_normal(spot: Spot) -> vec4<f32> {
    return vec4(0.5 + 0.5 * normal_at(spot), 1.0);
}

// `paint` is premultiplied, in the target's space.
fn lit(paint: vec4<f32>, spot: Spot) -> vec4<f32> {
    // Added light has colour but no alpha.
    let white = vec3(max(max(paint.r, paint.g), max(paint.b, paint.a)));
    var albedo = spot.color.rgb * select(white, paint.rgb, uses(VERTEX_COLOR));
    if uses(DIFFUSE_TEXTURE) {
        albedo *= in_target_space(textureSample(diffuse_texture, surface_sampler, vec2(spot.position.w, spot.normal.w)).rgb);
    }
    if !uses(NORMAL) {
        return vec4(albedo, paint.a);
    }

    var numbers = vec2(0u, u32(stage.ambient.w));
    var sum = albedo * stage.ambient.rgb;
    if LIGHTING == FIRST_LIGHT {
        numbers.y = 1u;
    } else if LIGHTING == ONE_FURTHER_LIGHT {
        numbers = u32(abs(spot.tangent.w) - 0.5) + vec2(0u, 1u);
        sum = vec3(0.0);
    }
    let normal = normal_at(spot);
    let to_eye = normalize(towards(stage.views[0].eye, spot.position.xyz));
    for (var number = numbers.x; number < numbers.y; number++) {
        let light = stage.lights[number];
        let offset = towards(light.place, spot.position.xyz);
        let squared = max(dot(offset, offset), 1e-12);
        let to_light = offset * inverseSqrt(squared);
        // The range and the cone fade as in glTF's punctual lights.
        let reach = squared * light.color.w;
        let cone = saturate(dot(light.cone, vec4(to_light, 1.0)));
        let arriving = light.color.rgb * (saturate(1.0 - reach * reach) / squared * cone * cone * max(dot(normal, to_light), 0.0));
        let halfway = to_light + to_eye;
        let highlight = pow(max(dot(normal, halfway) / max(length(halfway), 1e-6), 1e-6), spot.specular.w);
        sum += arriving * (albedo + spot.specular.rgb * (highlight * paint.a));
    }
    return vec4(sum, paint.a);
}
