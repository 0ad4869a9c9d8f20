//! Copies to the GPU through the host's encoder, so that they keep their place among its passes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use wgpu::util::StagingBelt;
use wgpu::{BufferSize, COPY_BYTES_PER_ROW_ALIGNMENT, CommandEncoder};

use crate::atlas::{Table, Texel};

const CHUNK_BYTES: u64 = 1 << 18;
/// The belt never frees a chunk, so it is replaced after a frame that needed more than this.
const MAX_KEPT_BYTES: u64 = 1 << 24;

pub(super) struct Uploader {
    belt: StagingBelt,
    has_lost: Arc<AtomicBool>,
}

/// Travels with an encoder, and raises its flag if that is dropped without being submitted.
struct Receipt(Option<Arc<AtomicBool>>);

impl Receipt {
    fn sign(&mut self) {
        self.0 = None;
    }
}

impl Drop for Receipt {
    fn drop(&mut self) {
        if let Some(has_lost) = &self.0 {
            has_lost.store(true, Ordering::Relaxed);
        }
    }
}

/// A rectangle of one layer of a texture, in texels.
pub(super) struct TextureArea<'a> {
    pub texture: &'a wgpu::Texture,
    pub mip_level: u32,
    pub layer: usize,
    pub corner: [usize; 2],
    pub size: [usize; 2],
}

impl Uploader {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { belt: StagingBelt::new(device.clone(), CHUNK_BYTES), has_lost: Arc::default() }
    }

    /// Whether some uploads never reached the GPU.
    pub fn has_lost(&self) -> bool {
        self.has_lost.load(Ordering::Relaxed)
    }

    pub fn begin<'a>(
        &'a mut self,
        device: &'a wgpu::Device,
        encoder: &'a mut CommandEncoder,
    ) -> Uploads<'a> {
        Uploads { uploader: self, device, encoder, staged_bytes: 0, bytes: 0 }
    }
}

/// The uploads of one `prepare`.
pub(super) struct Uploads<'a> {
    pub device: &'a wgpu::Device,
    /// How many have been sent so far.
    pub bytes: usize,
    uploader: &'a mut Uploader,
    encoder: &'a mut CommandEncoder,
    staged_bytes: u64,
}

impl Uploads<'_> {
    pub fn write_buffer(&mut self, buffer: &wgpu::Buffer, offset: u64, bytes: &[u8]) {
        let (staged, start) = self.stage(bytes.len(), [bytes].into_iter(), bytes.len());
        self.encoder.copy_buffer_to_buffer(&staged, start, buffer, offset, bytes.len() as u64);
    }

    /// Writes texels from an address on: any part of a row, whole rows, and any part of a row.
    pub fn write_table(
        &mut self,
        texture: &wgpu::Texture,
        mut address: usize,
        mut texels: &[Texel],
    ) {
        while !texels.is_empty() {
            let corner @ [x, _] = [address % Table::SIDE, address / Table::SIDE];
            let width = texels.len().min(Table::SIDE - x);
            let height = if width == Table::SIDE { texels.len() / width } else { 1 };
            self.write_texture(
                TextureArea { texture, mip_level: 0, layer: 0, corner, size: [width, height] },
                texels.chunks(width),
            );
            (address, texels) = (address + width * height, &texels[width * height..]);
        }
    }

    /// Fills `area` from `rows`.
    pub fn write_texture<'a, T: bytemuck::Pod>(
        &mut self,
        area: TextureArea,
        rows: impl Iterator<Item = &'a [T]>,
    ) {
        let TextureArea { texture, mip_level, layer, corner: [x, y], size: [width, height] } = area;
        let stride =
            (width * size_of::<T>()).next_multiple_of(COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        let (staged, offset) =
            self.stage(stride * height, rows.take(height).map(bytemuck::cast_slice), stride);
        let layout = wgpu::TexelCopyBufferLayout {
            offset,
            bytes_per_row: Some(stride as u32),
            rows_per_image: None,
        };
        let origin = wgpu::Origin3d { x: x as u32, y: y as u32, z: layer as u32 };
        self.encoder.copy_buffer_to_texture(
            wgpu::TexelCopyBufferInfo { buffer: &staged, layout },
            wgpu::TexelCopyTextureInfo { origin, mip_level, ..texture.as_image_copy() },
            wgpu::Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 },
        );
    }

    /// Returns how many bytes were sent.
    pub fn finish(self) -> usize {
        let Self { uploader, encoder, .. } = self;
        uploader.belt.finish_and_recall_on_submit(encoder);
        if self.staged_bytes > MAX_KEPT_BYTES {
            uploader.belt = Uploader::new(self.device).belt;
        }
        let mut receipt = Receipt(Some(uploader.has_lost.clone()));
        encoder.on_submitted_work_done(move || Receipt::sign(&mut receipt));
        self.bytes
    }

    /// Returns a buffer that holds the rows, and where they start.
    fn stage<'a>(
        &mut self,
        length: usize,
        rows: impl Iterator<Item = &'a [u8]>,
        stride: usize,
    ) -> (wgpu::Buffer, u64) {
        self.bytes += length;
        // Powers of two let a chunk serve again when a later frame is slightly larger.
        let size = (length as u64).next_power_of_two().max(wgpu::MAP_ALIGNMENT);
        let size = if size > MAX_KEPT_BYTES { length as u64 } else { size };
        self.staged_bytes += size;
        // 512 suits every backend's copies to textures.
        let [size, alignment] = [size, 512].map(|n| BufferSize::new(n).unwrap_or(BufferSize::MIN));
        let staged = self.uploader.belt.allocate(size, alignment);
        // Mapping fails only on a lost device. That has gone to the device's error handler already.
        if let Ok(mut memory) = staged.get_mapped_range_mut() {
            for (index, row) in rows.enumerate() {
                memory.slice(index * stride..index * stride + row.len()).copy_from_slice(row);
            }
        }
        (staged.buffer().clone(), staged.offset())
    }
}
