//! Sorts a glyph's curves into horizontal bands, so that a pixel visits few of them.
//!
//! Bands are from Eric Lengyel, "GPU-Centered Font Rendering Directly from Glyph Outlines",
//! Journal of Computer Graphics Techniques 6(2), 2017. `shaders/curves.wgsl` reads this record:
//!
//! | Texels | Content |
//! |---|---|
//! | 1 | top, band height, band count |
//! | 1 per band | its first and its end texel, from the start of the record |
//! | 2 per curve in a band | the two ends; the control point |

use super::Texel;
use super::contours::{Contours, Curve};

const MAX_BANDS: usize = 32;

pub(super) fn banded(contours: &Contours) -> Vec<Texel> {
    // A horizontal line encloses no area.
    let mut curves: Vec<&Curve> = contours.curves.iter().filter(|c| c.from.y != c.to.y).collect();
    // From right to left, so that a pixel can stop at the first curve that lies left of it.
    let right = |curve: &Curve| curve.from.x.max(curve.to.x);
    curves.sort_unstable_by(|a, b| right(b).total_cmp(&right(a)));

    let count = curves.len().clamp(1, MAX_BANDS);
    let top = contours.bounds.min.y;
    let height = (contours.bounds.height() / count as f32).max(f32::EPSILON);
    // Rounding must not keep a curve out of a band that it enters.
    let band_at =
        |y: f32, slack: f32| (((y - top) / height + slack) as u32 as usize).min(count - 1);
    let bands_of = |Curve { from, to, .. }: &Curve| {
        band_at(from.y.min(to.y), -1e-4)..band_at(from.y.max(to.y), 1e-4) + 1
    };
    let mut sizes = [0; MAX_BANDS];
    curves.iter().for_each(|curve| sizes[bands_of(curve)].iter_mut().for_each(|size| *size += 2));

    let mut record = vec![
        [top.to_bits(), height.to_bits(), count as u32, 0];
        1 + count + sizes.iter().sum::<u32>() as usize
    ];
    let mut first = 1 + count as u32;
    for (header, size) in record[1..=count].iter_mut().zip(sizes) {
        (*header, first) = ([first, first, 0, 0], first + size);
    }
    for curve @ Curve { from, ctrl, to } in curves {
        for band in bands_of(curve) {
            let end = record[1 + band][1] as usize;
            [record[end], record[end + 1]] = bytemuck::cast(
                [*from, *to, *ctrl, Default::default()].map(|point| point.to_array()),
            );
            record[1 + band][1] += 2;
        }
    }
    record
}
