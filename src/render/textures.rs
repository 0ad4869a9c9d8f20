//! The GPU's copy of the atlas, which all batches share.

use std::hash::Hash;

use wgpu::{Device, TextureFormat};

use super::upload::{TextureArea, Uploads};
use crate::atlas::{Atlas, PAGE_SIZE, Pages, Region, Table};

pub(super) struct AtlasTextures {
    pub sampler: wgpu::Sampler,
    /// The tiles, the pictures and the curves. One that is replaced lives on in the batches that were
    /// prepared with it.
    pub textures: [wgpu::Texture; 3],
}

impl AtlasTextures {
    pub fn new(device: &Device) -> Self {
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("glyphfx tiles"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        // Stand-ins, until there is something to put in them.
        let [tiles, pictures] = [TextureFormat::R16Float, TextureFormat::Rgba8Unorm]
            .map(|format| page_texture(device, format, 1, 0));
        Self { sampler, textures: [tiles, pictures, table_texture(device, 0)] }
    }

    /// Uploads what is new in the atlas.
    pub fn update(&mut self, atlas: &mut Atlas, uploads: &mut Uploads) {
        let [tiles, pictures, curves] = &mut self.textures;
        update_pages(tiles, &mut atlas.tiles, uploads);
        update_pages(pictures, &mut atlas.pictures.pages, uploads);
        let (mut first, texels) = (atlas.curves.take_changed(), atlas.curves.texels());
        // A table that starts again must not overwrite what other batches read.
        if first == Some(0) || texels.len() > table_capacity(curves) {
            (*curves, first) = (table_texture(uploads.device, texels.len()), Some(0));
        }
        if let Some(first) = first {
            uploads.write_table(curves, first, &texels[first..]);
        }
    }
}

fn update_pages<K: Eq + Hash, T: bytemuck::Pod>(
    texture: &mut wgpu::Texture,
    pages: &mut Pages<K, T>,
    uploads: &mut Uploads,
) {
    let mut changed = pages.take_changed();
    if pages.count()
        > if is_stand_in(texture) { 0 } else { texture.depth_or_array_layers() as usize }
    {
        *texture = page_texture(uploads.device, texture.format(), PAGE_SIZE, pages.count());
        let whole = |page| Region { page, corner: [0; 2], size: [PAGE_SIZE; 2] };
        changed = (0..pages.count()).map(whole).collect();
    }
    for Region { page, corner: corner @ [x, y], size } in changed {
        let rows =
            pages.texels(page).chunks_exact(PAGE_SIZE).skip(y).map(|row| &row[x..x + size[0]]);
        uploads
            .write_texture(TextureArea { texture, mip_level: 0, layer: page, corner, size }, rows);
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
    bind_resources(device, layout, resources)
}

pub(super) fn bind_resources<'a>(
    device: &Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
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

pub(super) fn table_capacity(texture: &wgpu::Texture) -> usize {
    if is_stand_in(texture) { 0 } else { Table::SIDE * texture.height() as usize }
}

/// A texture with room for this many texels of a [`Table`].
pub(super) fn table_texture(device: &Device, texels: usize) -> wgpu::Texture {
    let size = if texels == 0 {
        [1; 2]
    } else {
        [Table::SIDE, texels.div_ceil(Table::SIDE).next_power_of_two()]
    };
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
