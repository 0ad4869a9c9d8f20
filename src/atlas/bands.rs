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
    let mut record = vec![[top.to_bits(), height.to_bits(), count as u32, 0]; 1 + count];
    for band in 0..count {
        let (upper, lower) = (top + band as f32 * height, top + (band + 1) as f32 * height);
        let first = record.len() as u32;
        for Curve { from, ctrl, to } in &curves {
            if from.y.max(to.y) > upper && from.y.min(to.y) < lower {
                let texels = [[from.x, from.y, to.x, to.y], [ctrl.x, ctrl.y, 0.0, 0.0]];
                record.extend(texels.map(|texel| texel.map(f32::to_bits)));
            }
        }
        record[1 + band] = [first, record.len() as u32, 0, 0];
    }
    record
}
