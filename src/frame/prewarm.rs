use std::borrow::Borrow;

use bytemuck::Zeroable;

use super::brush::Brush;
use super::flags::SHADED;
use super::quads::{Placement, QuadWriter};
use super::sheet::Plate;
use super::survey::Surveys;
use super::{Label, RenderError};
use crate::atlas::Atlas;
use crate::geometry::Transform;
use crate::mesh::Mesh;

/// Glyph data that was made ahead of time, on any thread and with no device. Hand it to
/// `Renderer::absorb`, which only copies it.
pub struct Prewarmed(pub(crate) Atlas);

impl Prewarmed {
    /// Makes all that `labels` need at their transforms, wherever they lie. Include any scale factor
    /// in those.
    pub fn new<M: Borrow<Mesh>>(
        labels: impl IntoIterator<Item = Label<M>>,
    ) -> Result<Self, RenderError> {
        let (mut atlas, mut writer) = (Atlas::default(), QuadWriter::default());
        writer.store.quads.limit = crate::limits::MAX_QUADS + 1;
        for (index, label) in labels.into_iter().enumerate() {
            if !label.is_valid() {
                return Err(RenderError::InvalidLabel(index));
            }
            let mesh = label.mesh.borrow();
            let (mut surveys, mut scale) = (Surveys::default(), 1.0);
            let Some(bounds) = mesh.bounds() else {
                continue;
            };
            for (number, layer) in mesh.layers().iter().enumerate() {
                if !layer.continues {
                    scale = Plate::new(surveys.sheet(mesh, number), &label.transform)
                        .map_or(1.0, |plate| plate.scale);
                }
                let transform = label.transform.then(Transform::scale(scale));
                let placement = Placement::plain(transform, transform.apply_to_rect(bounds));
                let blank =
                    Brush { flags: layer.style.shading.map_or(0, |_| SHADED), ..Brush::zeroed() };
                writer.begin_frame();
                writer.write((mesh, layer.indices.clone()), &placement, blank, &mut atlas)?;
            }
        }
        Ok(Self(atlas))
    }
}
