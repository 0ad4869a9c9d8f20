//! Traces where a picture is half opaque, by marching squares, so that it can have any effect that
//! a glyph can.

use std::collections::BTreeMap;

use lyon::math::point;
use lyon::path::Path;

use super::Picture;
use super::pictures::draw;
use crate::font::FontError;

/// 181 texels per em, a little more than emoji bitmaps have.
const LEVEL: u8 = 15;
const HALF_OPAQUE: f32 = 127.5;

/// The side between two neighbouring texels: the first of them, and whether the second is below it.
type Side = ([usize; 2], bool);

pub(super) fn trace(picture: Picture) -> Result<Path, FontError> {
    let Some((grid, canvas, _)) = draw(picture, LEVEL, [0; 3])? else {
        return Ok(Path::new());
    };
    // Above zero inside. The tile's padding is clear, so every contour closes.
    let height =
        |[x, y]: [usize; 2]| f32::from(canvas.pixels()[y * grid.width + x].alpha()) - HALF_OPAQUE;
    let mut next = BTreeMap::<Side, Side>::new();
    for [x, y] in (0..grid.height - 1).flat_map(|y| (0..grid.width - 1).map(move |x| [x, y])) {
        let inside =
            [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]].map(|texel| height(texel) > 0.0);
        let sides = [([x, y], false), ([x + 1, y], true), ([x, y + 1], false), ([x, y], true)];
        // Going round the square, each side that enters the shape links to the next that leaves it.
        for entry in (0..4).filter(|&side| !inside[side] && inside[(side + 1) % 4]) {
            let exit = (entry + 1..entry + 4).find(|&side| !inside[(side + 1) % 4]);
            next.extend(exit.map(|exit| (sides[entry], sides[exit % 4])));
        }
    }

    let crossing = |([x, y], is_vertical): Side| {
        let other = if is_vertical { [x, y + 1] } else { [x + 1, y] };
        let centre = |[x, y]: [usize; 2]| point(x as f32 + 0.5, y as f32 + 0.5);
        let share = height([x, y]) / (height([x, y]) - height(other));
        ((centre([x, y]).lerp(centre(other), share) - grid.origin) / grid.texels_per_em).to_point()
    };
    let mut path = Path::builder();
    while let Some((first, mut side)) = next.pop_first() {
        path.begin(crossing(first));
        while let Some(following) = next.remove(&side) {
            path.line_to(crossing(std::mem::replace(&mut side, following)));
        }
        path.close();
    }
    Ok(path.build())
}
