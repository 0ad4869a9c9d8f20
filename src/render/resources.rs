//! The GPU's copies of the atlas and the batch, which grow as needed.

use std::hash::Hash;

use wgpu::{BufferUsages, CommandEncoder, Device, TextureFormat};

use super::batch::Batch;
use super::draw_list::DrawVertex;
use super::upload::{TextureArea, Uploader};
use crate::atlas::{Atlas, PAGE_SIZE, Pages, Region, Table};
use crate::mesh::push_triangles;

pub(super) struct Resources {
    pub vertices: wgpu::Buffer,
    /// Vertices are in draw order, so this is the same for every frame.
    pub indices: wgpu::Buffer,
    pub bind_group: wgpu::BindGroup,
    textures: Textures,
    uploader: Uploader,
}

struct Textures {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    tiles: wgpu::Texture,
    pictures: wgpu::Texture,
    curves: wgpu::Texture,
    records: wgpu::Texture,
}

impl Resources {
    pub fn new(device: &Device, layout: wgpu::BindGroupLayout) -> Self {
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("glyphfx tiles"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        // Stand-ins, until there is something to put in them.
        let [tiles, pictures] = [TextureFormat::R16Float, TextureFormat::Rgba8Unorm]
            .map(|format| page_texture(device, format, 1, 0));
        let [curves, records] = [0; 2].map(|_| table_texture(device, [1; 2]));
        let textures = Textures { layout, sampler, tiles, pictures, curves, records };
        Self {
            vertices: buffer(device, BufferUsages::VERTEX, 0),
            indices: buffer(device, BufferUsages::INDEX, 0),
            bind_group: textures.bind(device),
            textures,
            uploader: Uploader::new(device),
        }
    }

    /// Uploads a batch that has quads, and what is new in the atlas.
    pub fn update(
        &mut self,
        device: &Device,
        encoder: &mut CommandEncoder,
        batch: &mut Batch,
        atlas: &mut Atlas,
    ) {
        if self.uploader.has_lost() {
            *self = Self::new(device, self.textures.layout.clone());
        }
        let Self { textures, uploader, .. } = self;
        let (quad_count, quad_bytes) =
            (batch.scratch.quad_count() as u64, size_of::<[DrawVertex; 4]>() as u64);
        if self.vertices.size() < quad_count * quad_bytes {
            let most = device.limits().max_buffer_size / quad_bytes;
            let capacity = quad_count.next_power_of_two().min(most);
            let mut triangles = Vec::new();
            push_triangles(&mut triangles, 0..capacity as u32);
            self.vertices = buffer(device, BufferUsages::VERTEX, capacity * quad_bytes);
            self.indices = buffer(device, BufferUsages::INDEX, size_of_val(&triangles[..]) as u64);
            uploader.write_buffer(encoder, &self.indices, 0, bytemuck::cast_slice(&triangles));
        }
        let mut offset = 0;
        for (_, _, list) in batch.scratch.lists() {
            uploader.write_buffer(
                encoder,
                &self.vertices,
                offset,
                bytemuck::cast_slice(&list.quads),
            );
            offset += list.quads.len() as u64 * quad_bytes;
        }

        let mut mirror = Mirror { device, encoder, uploader, has_grown: false };
        mirror.pages(&mut textures.tiles, &mut atlas.tiles);
        mirror.pages(&mut textures.pictures, &mut atlas.pictures.pages);
        mirror.table(&mut textures.curves, &mut atlas.curves);
        mirror.table(&mut textures.records, &mut batch.quads.records);
        if mirror.has_grown {
            self.bind_group = textures.bind(device);
        }
        uploader.finish(device, encoder);
    }
}

struct Mirror<'a> {
    device: &'a Device,
    encoder: &'a mut CommandEncoder,
    uploader: &'a mut Uploader,
    has_grown: bool,
}

impl Mirror<'_> {
    fn pages<K: Eq + Hash, T: bytemuck::Pod>(
        &mut self,
        texture: &mut wgpu::Texture,
        pages: &mut Pages<K, T>,
    ) {
        let mut changed = pages.take_changed();
        if pages.count()
            > if is_stand_in(texture) { 0 } else { texture.depth_or_array_layers() as usize }
        {
            *texture = page_texture(self.device, texture.format(), PAGE_SIZE, pages.count());
            self.has_grown = true;
            let whole = |page| Region { page, corner: [0; 2], size: [PAGE_SIZE; 2] };
            changed = (0..pages.count()).map(whole).collect();
        }
        for Region { page, corner: corner @ [x, y], size } in changed {
            let rows =
                pages.texels(page).chunks_exact(PAGE_SIZE).skip(y).map(|row| &row[x..x + size[0]]);
            self.uploader.write_texture(
                self.encoder,
                TextureArea { texture, layer: page, corner, size },
                rows,
            );
        }
    }

    fn table(&mut self, texture: &mut wgpu::Texture, table: &mut Table) {
        let (mut first_changed, bottom) =
            (table.take_changed(), table.texels().len().div_ceil(Table::SIDE));
        if bottom > if is_stand_in(texture) { 0 } else { texture.height() as usize } {
            *texture = table_texture(self.device, [Table::SIDE, bottom.next_power_of_two()]);
            self.has_grown = true;
            first_changed = Some(0);
        }
        let Some(top) = first_changed.map(|address| address / Table::SIDE) else {
            return;
        };
        let texels = &table.texels()[top * Table::SIDE..];
        let size = [texels.len().min(Table::SIDE), bottom - top];
        let area = TextureArea { texture, layer: 0, corner: [0, top], size };
        self.uploader.write_texture(self.encoder, area, texels.chunks(Table::SIDE));
    }
}

impl Textures {
    fn bind(&self, device: &Device) -> wgpu::BindGroup {
        bind(
            device,
            &self.layout,
            &[&self.tiles, &self.pictures, &self.curves, &self.records],
            Some(&self.sampler),
        )
    }
}

/// Binds the textures in order, then any sampler.
pub(super) fn bind(
    device: &Device,
    layout: &wgpu::BindGroupLayout,
    textures: &[&wgpu::Texture],
    sampler: Option<&wgpu::Sampler>,
) -> wgpu::BindGroup {
    let views: Vec<_> =
        textures.iter().map(|texture| texture.create_view(&Default::default())).collect();
    let resources = views
        .iter()
        .map(wgpu::BindingResource::TextureView)
        .chain(sampler.map(wgpu::BindingResource::Sampler));
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("glyphfx"),
        layout,
        entries: &entries,
    })
}

fn buffer(device: &Device, usage: BufferUsages, size: u64) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("glyphfx quads"),
        size,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

fn is_stand_in(texture: &wgpu::Texture) -> bool {
    texture.width() == 1
}

fn page_texture(
    device: &Device,
    format: TextureFormat,
    side: usize,
    pages: usize,
) -> wgpu::Texture {
    texture(device, "glyphfx pages", format, [side; 2], Some(pages), wgpu::TextureUsages::COPY_DST)
}

fn table_texture(device: &Device, size: [usize; 2]) -> wgpu::Texture {
    texture(
        device,
        "glyphfx table",
        TextureFormat::Rgba32Uint,
        size,
        None,
        wgpu::TextureUsages::COPY_DST,
    )
}

/// A texture for shaders to read. With `pages`, an array of at least that many.
pub(super) fn texture(
    device: &Device,
    label: &str,
    format: TextureFormat,
    size: [usize; 2],
    pages: Option<usize>,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    // GL takes 1 layer for a plain texture and a multiple of 6 for a cube; this is neither.
    let layers = pages.map_or(1, |pages| pages.next_power_of_two().max(2));
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d {
            width: size[0] as u32,
            height: size[1] as u32,
            depth_or_array_layers: layers as u32,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}
