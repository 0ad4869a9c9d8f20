//! The records of gradients and textures, which `shaders/pattern.wgsl` reads.

use super::RenderError;
use super::store::Heap;
use crate::atlas::{Atlas, AtlasError, Picture, Texel};
use crate::geometry::{Rect, Transform};
use crate::text::Pattern;

const LINEAR: u32 = 0;
const RADIAL: u32 = 1;
const ANGULAR: u32 = 2;
const STRETCHED: u32 = 3;
const TILED: u32 = 4;

#[derive(Default)]
pub(crate) struct Patterns {
    /// The addresses of this frame's, by their address in memory.
    pub gradients: foldhash::HashMap<usize, u32>,
    record: Vec<Texel>,
}

impl Patterns {
    /// The record that maps one quad's glyph space to its pattern.
    pub fn push_fill(
        &mut self,
        (pattern, to_pattern): (&Pattern, Transform),
        em_to_target: Transform,
        records: &mut Heap<Texel>,
        atlas: &mut Atlas,
    ) -> Result<Option<u32>, RenderError> {
        let identity = std::ptr::from_ref(pattern).addr();
        let address = if let Some(&address) = self.gradients.get(&identity) {
            address
        } else {
            let to_target = to_pattern.inverse().unwrap_or_default().then(em_to_target);
            write(pattern, to_target, atlas, &mut self.record)?;
            if self.record.is_empty() {
                return Ok(None);
            }
            let address = records.push(&self.record)?;
            self.gradients
                .extend((!matches!(pattern, Pattern::Texture(..))).then_some((identity, address)));
            address
        };
        let Transform { x_axis, y_axis, translation } = to_pattern;
        records
            .push(bytemuck::cast_slice(&[x_axis, y_axis, translation, [address as f32, 0.0]]))
            .map(Some)
    }
}

/// Replaces `record` with that of `pattern`, or with nothing if it cannot show. `to_target` maps its
/// space to the target's pixels.
fn write(
    pattern: &Pattern,
    to_target: Transform,
    atlas: &mut Atlas,
    record: &mut Vec<Texel>,
) -> Result<(), AtlasError> {
    record.clear();
    let (kind, stops) = match pattern {
        Pattern::Linear(_, stops) => (LINEAR, stops),
        Pattern::Radial(stops) => (RADIAL, stops),
        Pattern::Angular(_, stops) => (ANGULAR, stops),
        Pattern::PerVertex(_) => return Ok(()),
        Pattern::Texture(image, tile_height) => {
            // The tile has about the proportions that the image has on screen, so neither axis aliases.
            let [width, height] = [to_target.x_axis, to_target.y_axis].map(|[x, y]| x.hypot(y));
            let aspect = ((2.0 * (width / height).log2()).round().clamp(-16.0, 16.0) / 2.0).exp2();
            let picture = Picture::Image(image, Rect { min: [0.0; 2], max: [aspect, 1.0] });
            if let Some(tile) = atlas.pictures.tile(picture, [0; 3], height * atlas.detail())? {
                let kind = if tile_height.is_some() { TILED } else { STRETCHED };
                let area = [tile.origin[0], tile.origin[1], aspect * tile.scale, tile.scale];
                record.extend([[kind, tile.page, 0, 0], area.map(f32::to_bits)]);
            }
            return Ok(());
        }
    };
    record.push([kind, stops.as_slice().len() as u32, 0, 0]);
    record.extend(
        stops
            .as_slice()
            .iter()
            .map(|(offset, color)| [offset.to_bits(), u32::from_le_bytes(color.to_array()), 0, 0]),
    );
    Ok(())
}
