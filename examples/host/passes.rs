//! Attachments, and passes that draw into them.

#![allow(dead_code, reason = "no example uses all of these")]

/// Begins a pass that clears `view`, and resolves it if it has several samples.
pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    resolve_target: Option<&wgpu::TextureView>,
    [r, g, b]: [f64; 3],
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations {
        load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
        store: wgpu::StoreOp::Store,
    };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target,
            ops,
        })],
        ..Default::default()
    })
}

pub fn attachment(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    target: glyphfx::Target,
) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usages;
    let reading = if target.samples == 1 {
        Usages::TEXTURE_BINDING | Usages::COPY_SRC
    } else {
        Usages::empty()
    };
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: target.samples,
        dimension: wgpu::TextureDimension::D2,
        format: target.format,
        usage: Usages::RENDER_ATTACHMENT | reading,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

pub fn begin_depth_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color_attachments: &[Option<wgpu::RenderPassColorAttachment>],
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<f32>,
) -> wgpu::RenderPass<'a> {
    let depth_ops = Some(wgpu::Operations { load, store: wgpu::StoreOp::Store });
    let depth_stencil_attachment =
        Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments,
        depth_stencil_attachment,
        ..Default::default()
    })
}
