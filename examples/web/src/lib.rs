//! Text with effects on a canvas, through WebGL2. `docs/integration.md` says how to build it.

use glyphfx::{
    Label, LayoutContext, LayoutOptions, MeshGenerator, Renderer, Style, Text, Transform,
};
use wasm_bindgen::prelude::*;

const MARKUP: &str = "<preset=retro>WebGL2</preset> <preset=neon>neon</preset> <preset=subtitle>نص</preset> \
    <size=18px><preset=map-halo>small</preset></size>";

#[wasm_bindgen]
pub async fn draw(canvas: web_sys::HtmlCanvasElement) -> Result<(), JsError> {
    let size @ [width, height] = [canvas.width(), canvas.height()];
    let descriptor = wgpu::InstanceDescriptor {
        backends: wgpu::Backends::GL,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    let instance = wgpu::Instance::new(descriptor);
    let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas))?;
    let options =
        wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
    let adapter = instance.request_adapter(&options).await?;
    let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
    let (device, queue) = adapter
        .request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() })
        .await?;
    let config = surface
        .get_default_config(&adapter, width, height)
        .ok_or_else(|| JsError::new("cannot present"))?;
    surface.configure(&device, &config);

    let text = Text::from_markup(MARKUP, &Style::default().with_size(64.0))?;
    let layout = LayoutContext::new().layout(&text, &LayoutOptions::DEFAULT)?;
    let mesh = MeshGenerator::new().generate(&layout, &text)?;
    let tilted = Label::new(&mesh).with_transform(Transform::rotate(-0.1)).with_opacity(0.5);
    let (mut renderer, mut encoder) = (
        Renderer::new(&device, config.format)?,
        device.create_command_encoder(&Default::default()),
    );
    renderer.prepare(
        &mut encoder,
        size,
        [Label::new(&mesh).at(30.0, 100.0), tilted.at(30.0, 250.0)],
    )?;

    let wgpu::CurrentSurfaceTexture::Success(frame) = surface.get_current_texture() else {
        return Err(JsError::new("the canvas gave no frame"));
    };
    let view = &frame.texture.create_view(&Default::default());
    let ops = wgpu::Operations {
        load: wgpu::LoadOp::Clear(wgpu::Color { r: 0.05, g: 0.08, b: 0.2, a: 1.0 }),
        store: wgpu::StoreOp::Store,
    };
    renderer.render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        ..Default::default()
    }));
    queue.submit([encoder.finish()]);
    queue.present(frame);
    Ok(())
}
