//! The scratch textures, and the passes that fill them during `prepare`.

use std::ops::Range;

use wgpu::{CommandEncoder, Device, TextureFormat};

use super::buffers::Buffers;
use super::textures::{bind, texture};
use crate::frame::scratch::{Scratch, Stage};

pub(super) const SHEET_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// Sizes are rounded up to this, so that most frames find their textures large enough.
const SIZE_STEP: usize = 128;
/// Textures shrink once this many frames in a row have used under a quarter of them.
const LEAN_FRAMES: u32 = 120;

#[derive(Clone)]
pub(super) struct Draw {
    pub stage: Stage,
    pub page: usize,
    pub pipeline: wgpu::RenderPipeline,
    /// The textures of a material's pass.
    pub material: Option<wgpu::BindGroup>,
    pub quads: Range<u32>,
}

pub(super) struct ScratchTextures {
    layout: wgpu::BindGroupLayout,
    group_format: TextureFormat,
    /// The sheets, the filters' spare, and the groups.
    textures: [wgpu::Texture; 3],
    /// What a stage reads: nothing, the sheets, the spare, or the sheets and the groups.
    sources: [wgpu::BindGroup; 4],
    lean_frames: u32,
}

impl ScratchTextures {
    pub fn new(
        device: &Device,
        layout: wgpu::BindGroupLayout,
        group_format: TextureFormat,
    ) -> Self {
        Self::with_extents(device, layout, group_format, [[0; 3]; 3])
    }

    fn with_extents(
        device: &Device,
        layout: wgpu::BindGroupLayout,
        group_format: TextureFormat,
        extents: [[usize; 3]; 3],
    ) -> Self {
        let make = |format, [width, height, pages]: [usize; 3]| {
            let size = [width, height].map(|side| side.next_multiple_of(SIZE_STEP).max(1));
            texture(
                device,
                "glyphfx scratch",
                format,
                size,
                Some(pages),
                wgpu::TextureUsages::RENDER_ATTACHMENT,
            )
        };
        let textures = [
            make(SHEET_FORMAT, extents[0]),
            make(SHEET_FORMAT, extents[1]),
            make(group_format, extents[2]),
        ];
        let ([sheets, spare, groups], none) = (&textures, &make(SHEET_FORMAT, [0; 3]));
        let sources = [[none, none], [sheets, none], [spare, none], [sheets, groups]]
            .map(|pair| bind(device, &layout, &pair, None));
        Self { layout, group_format, textures, sources, lean_frames: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.textures.iter().map(|texture| 4 * extent_of(texture).iter().product::<usize>()).sum()
    }

    /// Makes room for `scratch`, and returns the size of the sheets and of the groups.
    pub fn fit(&mut self, device: &Device, scratch: &Scratch) -> [[u32; 2]; 2] {
        let has_filters = scratch.lists().any(|(stage, ..)| stage == Stage::FirstFilter);
        let held = self
            .textures
            .each_ref()
            .map(|texture| if texture.width() > 1 { extent_of(texture) } else { [0; 3] });
        let needed = [
            scratch.sheets.extent,
            if has_filters { scratch.sheets.extent } else { [0; 3] },
            scratch.groups.extent,
        ];
        let texels = |extents: &[[usize; 3]; 3]| {
            extents.iter().map(|[x, y, pages]| x * y * pages.max(&2)).sum::<usize>()
        };
        self.lean_frames =
            if 4 * texels(&needed) < texels(&held) { self.lean_frames + 1 } else { 0 };

        let larger = |a: [usize; 3], b: [usize; 3]| [0, 1, 2].map(|axis| a[axis].max(b[axis]));
        let mut extents = if self.lean_frames > LEAN_FRAMES {
            needed
        } else {
            [0, 1, 2].map(|index| larger(held[index], needed[index]))
        };
        // A filter uses the same place in both of its textures.
        if extents[1] != [0; 3] {
            extents[1] = extents[0];
        }
        if extents != held {
            *self = Self::with_extents(device, self.layout.clone(), self.group_format, extents);
        }
        [0, 2].map(|index| [self.textures[index].width(), self.textures[index].height()])
    }

    /// Records a pass for each stage and page of `draws`, which are in order and none for the target.
    pub fn fill(
        &self,
        encoder: &mut CommandEncoder,
        buffers: &Buffers,
        scratch: &Scratch,
        draws: &[Draw],
    ) {
        let [sheets, spare, groups] = &self.textures;
        let passes = [
            (sheets, &[Stage::Sum, Stage::Maximum, Stage::Colors][..], scratch.sheets.extent[2]),
            (spare, &[Stage::FirstFilter], scratch.sheets.extent[2]),
            (sheets, &[Stage::SecondFilter, Stage::JoiningFilter], scratch.sheets.extent[2]),
            (groups, &[Stage::Group], scratch.groups.extent[2]),
        ];
        for (texture, stages, page) in passes.into_iter().flat_map(|(texture, stages, pages)| {
            (0..pages).map(move |page| (texture, stages, page))
        }) {
            let mut own = draws
                .iter()
                .filter(|draw| draw.page == page && stages.contains(&draw.stage))
                .peekable();
            let is_filter = matches!(stages, [Stage::FirstFilter | Stage::SecondFilter, ..]);
            // A page of spots in which nothing landed is still read, so it is still cleared.
            if is_filter && own.peek().is_none() {
                continue;
            }
            let view = texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: page as u32,
                array_layer_count: Some(1),
                ..Default::default()
            });
            let load = if is_filter {
                wgpu::LoadOp::Load
            } else {
                wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT)
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("glyphfx scratch"),
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
                })],
                ..Default::default()
            });
            own.for_each(|draw| self.draw(&mut pass, buffers, draw));
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, buffers: &Buffers, draw: &Draw) {
        pass.set_pipeline(&draw.pipeline);
        self.bind(pass, buffers, draw.stage);
        if let Some(textures) = &draw.material {
            pass.set_bind_group(2, textures, &[]);
        }
        buffers.draw(pass, draw.quads.clone(), 0..1);
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass, buffers: &Buffers, stage: Stage) {
        let source = match stage {
            Stage::Sum | Stage::Maximum | Stage::Colors => 0,
            Stage::FirstFilter | Stage::Group => 1,
            Stage::SecondFilter | Stage::JoiningFilter => 2,
            Stage::Target => 3,
        };
        pass.set_bind_group(0, &buffers.bind_group, &[]);
        pass.set_bind_group(1, &self.sources[source], &[]);
    }
}

fn extent_of(texture: &wgpu::Texture) -> [usize; 3] {
    [texture.width(), texture.height(), texture.depth_or_array_layers()].map(|side| side as usize)
}
