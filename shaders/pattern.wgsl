// Gradients and textures. `src/frame/pattern.rs` writes their records: a kind with a count of stops
// or a page, then each stop's offset and colour, or the image's place on that page.

const RADIAL = 1u;
const ANGULAR = 2u;
const STRETCHED = 3u;
const TILED = 4u;

fn stop_color(stop: vec4<u32>) -> vec4<f32> {
    return premultiplied(vec4<f32>((vec4(stop.y) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0);
}

// Premultiplied sRGB at `at` in the pattern's space.
fn pattern_color(pattern: u32, at: vec2<f32>) -> vec4<f32> {
    let header = record_words(pattern);
    if header.x >= STRETCHED {
        let area = record_floats(pattern + 1u);
        // The image's outermost texels fade into the clear padding around it.
        let inset = min(1.5 / vec2<f32>(textureDimensions(pictures)), 0.5 * area.zw);
        let within = clamp(select(at, fract(at), header.x == TILED) * area.zw, inset, area.zw - inset);
        return textureSampleLevel(pictures, tile_sampler, area.xy + within, i32(header.y), 0.0);
    }

    var offset = at.x;
    if header.x == RADIAL {
        offset = length(at);
    } else if header.x == ANGULAR {
        offset = fract(atan2(at.y, at.x + 1e-20) / 6.2831853);
    }
    // Finds the last stop at or before the offset, or else the first.
    var low = 1u;
    var high = header.y;
    while low < high {
        let middle = (low + high + 1u) / 2u;
        if record_floats(pattern + middle).x <= offset {
            low = middle;
        } else {
            high = middle - 1u;
        }
    }
    let before = record_words(pattern + low);
    let after = record_words(pattern + min(low + 1u, header.y));
    let start = bitcast<f32>(before.x);
    return mix(stop_color(before), stop_color(after), saturate((offset - start) / max(bitcast<f32>(after.x) - start, 1e-9)));
}
