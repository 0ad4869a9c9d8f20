//! The passes of materials that one frame draws, and their records.

use std::sync::Arc;

use super::RenderError;
use super::quads::QuadWriter;
use crate::geometry::Rect;
use crate::image::Image;
use crate::lock::lock;
use crate::mesh::shading::Shading;

pub(crate) struct Used {
    pub shading: Arc<Shading>,
    /// As they were when the frame was gathered.
    pub images: Vec<Image>,
    uniforms: u32,
}

#[derive(Default)]
pub(crate) struct Shadings {
    pub used: Vec<Used>,
    /// In seconds.
    pub time: f32,
    /// By address.
    indices: foldhash::HashMap<usize, u32>,
}

impl Shadings {
    pub fn clear(&mut self) {
        self.used.clear();
        self.indices.clear();
    }

    /// Returns the pass's index, and the address of the record that `shaders/material.wgsl` reads for this block of text.
    pub fn add(
        &mut self,
        shading: &Arc<Shading>,
        block: Rect,
        writer: &mut QuadWriter,
    ) -> Result<[u32; 2], RenderError> {
        let index =
            *self.indices.entry(Arc::as_ptr(shading).addr()).or_insert(self.used.len() as u32);
        if index as usize == self.used.len() {
            let values = lock(&shading.values);
            self.used.push(Used {
                shading: shading.clone(),
                images: values.images.clone(),
                uniforms: writer.push_record(&values.numbers)?,
            });
        }
        let record = [
            block.min,
            block.max,
            [self.time, self.used[index as usize].uniforms as f32],
            [0.0; 2],
        ];
        Ok([index, writer.push_record(&record)?])
    }
}
