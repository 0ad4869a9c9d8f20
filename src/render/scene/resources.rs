//! The GPU's copies of solids, which last as long as the solids do.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use wgpu::BufferUsages;

use crate::render::buffers::buffer;
use crate::render::upload::Uploads;
use crate::solid::{Solid, Triangles};

#[derive(Clone)]
pub(in crate::render) struct SolidBuffers {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
}

/// By address. The weak pointer keeps another solid from getting that address.
#[derive(Default)]
pub(in crate::render) struct Solids(HashMap<usize, (Weak<Triangles>, SolidBuffers)>);

impl Solids {
    pub fn forget_dropped(&mut self) {
        self.0.retain(|_, (solid, _)| solid.strong_count() > 0);
    }

    pub fn get(&mut self, solid: &Solid, uploads: &mut Uploads) -> SolidBuffers {
        let mut send = |usage, bytes: &[u8]| {
            let buffer = buffer(uploads.device, usage, bytes.len() as u64);
            uploads.write_buffer(&buffer, 0, bytes);
            buffer
        };
        let make = || {
            let vertices = send(BufferUsages::VERTEX, bytemuck::cast_slice(solid.vertices()));
            let indices = send(BufferUsages::INDEX, bytemuck::cast_slice(solid.indices()));
            (Arc::downgrade(&solid.0), SolidBuffers { vertices, indices })
        };
        self.0.entry(Arc::as_ptr(&solid.0).addr()).or_insert_with(make).1.clone()
    }
}
