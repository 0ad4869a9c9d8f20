//! The GPU's copies of images that repeat over text, with mipmaps. They last as long as the images do.

use std::borrow::Cow;
use std::sync::Weak;

use foldhash::HashMap;

use super::upload::{TextureArea, Uploads};
use crate::image::Image;

type Watch = Option<Weak<[u8]>>;

#[derive(Default)]
pub(super) struct Images(HashMap<Option<u64>, (Watch, wgpu::TextureView)>);

impl Images {
    pub fn forget_dropped(&mut self) {
        self.0.retain(|_, (pixels, _)| {
            pixels.as_ref().is_none_or(|pixels| pixels.strong_count() > 0)
        });
    }

    /// Without an image, a white pixel.
    pub fn get(&mut self, image: Option<&Image>, uploads: &mut Uploads) -> wgpu::TextureView {
        let make = || {
            let (size, pixels) =
                image.map_or(([1; 2], &[255; 4][..]), |image| (image.size(), image.rgba()));
            (
                image.map(Image::watch),
                upload(size.map(|side| side as usize), pixels.as_chunks().0, uploads),
            )
        };
        self.0.entry(image.map(Image::id)).or_insert_with(make).1.clone()
    }
}

type Level<'a> = ([usize; 2], Cow<'a, [[u8; 4]]>);

fn upload(size: [usize; 2], pixels: &[[u8; 4]], uploads: &mut Uploads) -> wgpu::TextureView {
    let max_side = uploads.device.limits().max_texture_dimension_2d as usize;
    let all = std::iter::successors(Some((size, Cow::from(pixels))), halved);
    let levels: Vec<Level> =
        all.filter(|([width, height], _)| *width.max(height) <= max_side).collect();
    let [width, height] = levels[0].0.map(|side| side as u32);
    let texture = uploads.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("glyphfx image"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: levels.len() as u32,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    for (mip_level, (size, pixels)) in (0..).zip(&levels) {
        uploads.write_texture(
            TextureArea { texture: &texture, mip_level, layer: 0, corner: [0; 2], size: *size },
            pixels.chunks(size[0]),
        );
    }
    texture.create_view(&Default::default())
}

fn halved<'a>(([width, height], pixels): &Level) -> Option<Level<'a>> {
    let size @ [columns, rows] = [width, height].map(|side| (side / 2).max(1));
    let mean = |index: usize| {
        let (x, y) = (2 * (index % columns), 2 * (index / columns));
        let block = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
            .map(|(x, y)| pixels[y.min(height - 1) * width + x.min(width - 1)]);
        [0, 1, 2, 3].map(|channel| {
            ((block.iter().map(|pixel| u16::from(pixel[channel])).sum::<u16>() + 2) / 4) as u8
        })
    };
    (pixels.len() > 1).then(|| (size, (0..columns * rows).map(mean).collect()))
}
