//! The GPU's copy of one batch, which grows as needed.

use std::ops::Range;

use bytemuck::Pod;
use wgpu::{BufferUsages, Device};

use super::textures::{AtlasTextures, bind, table_capacity, table_texture};
use super::upload::Uploads;
use crate::frame::compose::Frame;
use crate::frame::mirrored::Mirrored;
use crate::mesh::push_triangles;

pub(super) struct Buffers {
    vertices: wgpu::Buffer,
    /// The draw lists, one after another.
    indices: wgpu::Buffer,
    pub bind_group: Option<wgpu::BindGroup>,
    records: wgpu::Texture,
    bound: Vec<wgpu::Texture>,
    /// The stretches of quads that the indices draw.
    runs: Vec<Range<u32>>,
    triangles: Mirrored<[u32; 6]>,
    new_triangles: Vec<[u32; 6]>,
}

impl Buffers {
    pub fn new(device: &Device) -> Self {
        Self {
            vertices: buffer(device, BufferUsages::VERTEX, 0),
            indices: buffer(device, BufferUsages::INDEX, 0),
            bind_group: None,
            records: table_texture(device, 0),
            bound: Vec::new(),
            runs: Vec::new(),
            triangles: Mirrored::default(),
            new_triangles: Vec::new(),
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, quads: Range<u32>, instances: Range<u32>) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(6 * quads.start..6 * quads.end, 0, instances);
    }

    pub fn is_bound_to(&self, atlas: &AtlasTextures) -> bool {
        self.bound.starts_with(&atlas.textures)
    }

    /// Uploads what differs from the last frame, and returns how many bytes of it were vertices.
    pub fn update(
        &mut self,
        frame: &mut Frame,
        atlas: &AtlasTextures,
        layout: &wgpu::BindGroupLayout,
        uploads: &mut Uploads,
    ) -> usize {
        let (store, before) = (&mut frame.quads.store, uploads.bytes);
        update_buffer(&mut self.vertices, &mut store.quads.all, uploads);
        let vertex_bytes = uploads.bytes - before;

        let runs = || frame.scratch.lists().flat_map(|(_, _, list)| &list.runs);
        if !runs().eq(&self.runs) {
            self.runs.clear();
            self.runs.extend(runs().cloned());
            self.new_triangles.clear();
            self.runs.iter().for_each(|run| push_triangles(&mut self.new_triangles, run.clone()));
            self.triangles.write(0, &self.new_triangles);
            update_buffer(&mut self.indices, &mut self.triangles, uploads);
        }

        let records = &mut store.records.all;
        if records.items().len() > table_capacity(&self.records) {
            self.records = table_texture(uploads.device, records.items().len());
            records.change_all();
        }
        records.take_changes(|address, texels| uploads.write_table(&self.records, address, texels));

        let [tiles, pictures, curves] = &atlas.textures;
        let textures = [tiles, pictures, curves, &self.records];
        if !self.bound.iter().eq(textures) {
            self.bind_group = Some(bind(uploads.device, layout, &textures, Some(&atlas.sampler)));
            self.bound = textures.into_iter().cloned().collect();
        }
        vertex_bytes
    }
}

fn update_buffer<T: Pod>(
    target: &mut wgpu::Buffer,
    source: &mut Mirrored<T>,
    uploads: &mut Uploads,
) {
    let needed = size_of_val(source.items()) as u64;
    if target.size() < needed {
        let size = needed.next_power_of_two().min(uploads.device.limits().max_buffer_size);
        *target = buffer(uploads.device, target.usage(), size);
        source.change_all();
    }
    source.take_changes(|first, items| {
        uploads.write_buffer(target, (first * size_of::<T>()) as u64, bytemuck::cast_slice(items));
    });
}

pub(super) fn buffer(device: &Device, usage: BufferUsages, size: u64) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("glyphfx"),
        size,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
