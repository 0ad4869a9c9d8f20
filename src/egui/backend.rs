//! Draws through egui-wgpu's callbacks. A frame's labels are one batch, in which each callback has an
//! order of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};

use egui_wgpu::{Callback, CallbackResources, CallbackTrait, ScreenDescriptor};

use super::to_egui;
use crate::frame::{Label, RenderError};
use crate::geometry::{Rect, Transform};
use crate::mesh::Mesh;
use crate::render::{Batch, Renderer, Target};

struct Backend {
    renderer: Renderer,
    batch: Batch,
    labels: Vec<Label<Arc<Mesh>>>,
    size: [u32; 2],
    max_viewport_side: f32,
    error: Option<RenderError>,
}

/// Lets `egui` draw this crate's text. `target` is what its passes have: the `RenderState`'s
/// `target_format`, and any samples or depth that it was given. Without this call, no text shows.
pub fn install(
    device: &wgpu::Device,
    egui: &mut egui_wgpu::Renderer,
    target: impl Into<Target>,
) -> Result<(), RenderError> {
    let target = target.into();
    let (renderer, batch) = (Renderer::new(device, target)?, Batch::new(target));
    egui.callback_resources.insert(Backend {
        renderer,
        batch,
        labels: Vec::new(),
        size: [0; 2],
        max_viewport_side: device.limits().max_texture_dimension_2d as f32,
        error: None,
    });
    Ok(())
}

/// The renderer that [`install`] made, to set its budget or to give it prewarmed glyphs.
pub fn renderer(egui: &mut egui_wgpu::Renderer) -> Option<&mut Renderer> {
    Some(&mut egui.callback_resources.get_mut::<Backend>()?.renderer)
}

/// The latest error since the last call. A frame with an error shows no text; the next works as usual.
pub fn take_error(egui: &mut egui_wgpu::Renderer) -> Option<RenderError> {
    egui.callback_resources.get_mut::<Backend>()?.error.take()
}

/// Draws `label`, whose pixels are egui's points, in its turn among the painter's shapes. The painter's
/// clip and opacity apply, and its layer's transform. Materials see egui's time.
pub fn paint(painter: &egui::Painter, mut label: Label<Arc<Mesh>>) {
    let bounds =
        label.bounds().filter(|_| label.is_valid()).map(|bounds| to_egui(bounds).expand(2.0));
    let Some(bounds) = bounds.filter(|bounds| bounds.intersects(painter.clip_rect())) else {
        return;
    };
    let mut on_screen = bounds;
    if let Some(layer) = painter.ctx().layer_transform_to_global(painter.layer_id()) {
        on_screen = layer * bounds;
        let to_screen = Transform::scale(layer.scaling)
            .then(Transform::translate(layer.translation.x, layer.translation.y));
        label.transform = label.transform.then(Transform::scale(layer.scaling));
        label.position = to_screen.apply(label.position);
        label.clip = label
            .clip
            .map(|clip| Rect { min: to_screen.apply(clip.min), max: to_screen.apply(clip.max) });
    }
    label.opacity *= painter.opacity();
    painter.add(Callback::new_paint_callback(
        bounds,
        Painted {
            label,
            on_screen,
            time: painter.ctx().input(|input| input.time) as f32,
            order: AtomicI32::new(0),
        },
    ));
}

struct Painted {
    label: Label<Arc<Mesh>>,
    /// Where its callback's rectangle lands, unless egui moves the shape afterwards.
    on_screen: egui::Rect,
    time: f32,
    order: AtomicI32,
}

impl CallbackTrait for Painted {
    fn prepare(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        screen: &ScreenDescriptor,
        _: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        if let Some(backend) = resources.get_mut::<Backend>() {
            let order = backend.labels.len() as i32;
            self.order.store(order, Ordering::Relaxed);
            backend.labels.push(self.label.clone().with_order(order));
            backend.batch.set_scale_factor(screen.pixels_per_point);
            backend.renderer.set_time(self.time);
            backend.size = screen.size_in_pixels;
        }
        Vec::new()
    }

    /// The first callback prepares all of them.
    fn finish_prepare(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        encoder: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        if let Some(Backend { renderer, batch, labels, size, error, .. }) = resources.get_mut()
            && !labels.is_empty()
        {
            let outcome =
                renderer.prepare_batch(batch, encoder, *size, labels.iter().map(Label::as_ref));
            *error = outcome.err().or(error.take());
            labels.clear();
        }
        Vec::new()
    }

    fn paint(
        &self,
        info: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &CallbackResources,
    ) {
        if let Some(backend) = resources.get::<Backend>() {
            // A shape that was moved since it was prepared, as in drag and drop, follows by the viewport.
            let scale = info.viewport.width() / self.on_screen.width();
            let scale = if (scale - 1.0).abs() < 1e-3 { 1.0 } else { scale };
            let shift =
                ((info.viewport.min - self.on_screen.min * scale) * info.pixels_per_point).round();
            let [width, height] = info.screen_size_px.map(|side| side as f32 * scale);
            if [width, height, shift.x, shift.y]
                .iter()
                .all(|px| px.abs() <= backend.max_viewport_side)
            {
                let order = self.order.load(Ordering::Relaxed);
                pass.set_viewport(shift.x, shift.y, width, height, 0.0, 1.0);
                backend.batch.render_orders(pass, order..=order);
            }
        }
    }
}
