// The area of a pixel that a glyph covers, from its quadratic curves.
//
// Curves are sorted into bands as in Eric Lengyel, "GPU-Centered Font Rendering Directly from Glyph
// Outlines", JCGT 6(2), 2017. Instead of casting rays, each curve adds the signed area of the pixel
// that lies to its left, which sums to the winding number averaged over the pixel.

fn curve_words(address: u32) -> vec4<u32> {
    return textureLoad(curves, texel_at(address), 0);
}

// For a curve that is monotonic in x and y, and runs left to right, in a pixel that spans x from 0
// to 1: the signed area left of it between the heights `rows`.
fn area_left_of(start: vec2<f32>, control: vec2<f32>, end: vec2<f32>, rows: vec2<f32>) -> f32 {
    let linear = control - start;
    let square = end - control - linear;

    // Where it crosses x = 0 and x = 1, and where it enters and leaves the rows.
    let entry_and_exit = clamp(vec2(start.y, end.y), rows.xx, rows.yy);
    let goal = vec4(clamp(vec2(0.0, 1.0), start.xx, end.xx), entry_and_exit) - start.xxyy;
    let root = sqrt(max(linear.xxyy * linear.xxyy + square.xxyy * goal, vec4(0.0)));
    let crossings = min(abs(goal) / max(abs(linear.xxyy) + root, vec4(1e-12)), vec4(1.0));
    let in_columns = select(crossings.xy, vec2(1.0), vec2(0.0, 1.0) >= end.xx);
    let in_pixel = clamp(crossings.zw, in_columns.xx, in_columns.yy);

    let ys = clamp(start.y + in_columns * (2.0 * linear.y + in_columns * square.y), rows.xx, rows.yy);
    let xs = saturate(start.x + in_pixel * (2.0 * linear.x + in_pixel * square.x));
    // Within the pixel the curve counts as straight; right of the pixel it covers whole rows.
    return (ys.y - ys.x) * 0.5 * (xs.x + xs.y) + entry_and_exit.y - ys.y;
}

// `at` is the pixel's centre and `footprint` its size, both in em.
fn curve_coverage(glyph: u32, at: vec2<f32>, footprint: vec2<f32>) -> f32 {
    let header = curve_words(glyph);
    let top = bitcast<f32>(header.x);
    let band_height = bitcast<f32>(header.y);
    let corner = at - 0.5 * footprint;
    let per_em = 1.0 / footprint;
    let spanned = (corner.y + vec2(0.0, footprint.y) - top) / band_height;
    let bands = vec2<u32>(clamp(spanned, vec2(0.0), vec2(f32(header.z - 1u))));

    var area = 0.0;
    for (var band = bands.x; band <= bands.y; band++) {
        let rows = saturate((top + (f32(band) + vec2(0.0, 1.0)) * band_height - corner.y) * per_em.y);
        let texels = glyph + curve_words(glyph + 1u + band).xy;
        for (var address = texels.x; address < texels.y; address += 2u) {
            let ends = (bitcast<vec4<f32>>(curve_words(address)) - corner.xyxy) * per_em.xyxy;
            if max(ends.x, ends.z) <= 0.0 {
                break;
            }
            let ys = clamp(ends.yw, rows.xx, rows.yy);
            if min(ends.x, ends.z) >= 1.0 || ys.x == ys.y {
                area += ys.y - ys.x;
            } else {
                let control = (bitcast<vec2<f32>>(curve_words(address + 1u).xy) - corner) * per_em;
                let rightwards = ends.x <= ends.z;
                let sorted = select(ends.zwxy, ends, rightwards);
                area += select(-1.0, 1.0, rightwards) * area_left_of(sorted.xy, control, sorted.zw, rows);
            }
        }
    }
    return min(abs(area), 1.0);
}
