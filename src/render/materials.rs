//! The pipelines and textures of materials' passes, which last as long as their programs do.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

use wgpu::{AddressMode, BindingResource, Device, FilterMode, MipmapFilterMode};

use super::Target;
use super::images::Images;
use super::pipelines::Pipelines;
use super::recipe::{IMAGE, SAMPLER, bind_group_layout};
use super::textures::bind_resources;
use super::upload::Uploads;
use crate::frame::flags::{FROM_CURVES, SHADED};
use crate::frame::scratch::Stage;
use crate::frame::shadings::Used;
use crate::frame::{MATERIAL_SHADER, RenderError};
use crate::image::Image;
use crate::mesh::shading::{Address, Program, Sampling, Shading};
use crate::recent::Recent;

pub(super) struct Compiled {
    pub pipelines: Pipelines,
    /// It also keeps another program from getting this one's address.
    program: Weak<Program>,
    layout: wgpu::BindGroupLayout,
    samplers: Vec<wgpu::Sampler>,
    /// By the ids of their images.
    bind_groups: Recent<Vec<u64>, wgpu::BindGroup, 16>,
}

/// By the program's address.
#[derive(Default)]
pub(super) struct Materials(foldhash::HashMap<usize, Compiled>);

impl Materials {
    pub fn forget_dropped(&mut self) {
        self.0.retain(|_, compiled| compiled.program.strong_count() > 0);
    }

    pub fn forget_images(&mut self) {
        self.0.values_mut().for_each(|compiled| compiled.bind_groups = Recent::default());
    }

    /// Compiles the pass's program if it is new.
    pub fn check(
        &mut self,
        shading: &Shading,
        device: &Device,
        target: Target,
    ) -> Result<(), RenderError> {
        let Entry::Vacant(unknown) = self.0.entry(Arc::as_ptr(&shading.program).addr()) else {
            return Ok(());
        };
        let compile = || {
            let Program { wgsl, samplings } = &*shading.program;
            let layout = bind_group_layout(device, &[IMAGE, SAMPLER].repeat(samplings.len()));
            let mut pipelines = Pipelines::new(
                device,
                [MATERIAL_SHADER, wgsl].concat().into(),
                Some(layout.clone()),
            );
            pipelines.get(device, Stage::Target, target, SHADED | FROM_CURVES, Some(shading.state));
            let samplers = samplings.iter().map(|&sampling| sampler(device, sampling)).collect();
            Compiled {
                pipelines,
                program: Arc::downgrade(&shading.program),
                layout,
                samplers,
                bind_groups: Recent::default(),
            }
        };
        unknown.insert(
            super::recipe::unless_refused(device, compile)
                .map_err(RenderError::UnsupportedMaterial)?,
        );
        Ok(())
    }

    /// That of a pass that has been checked.
    pub fn get(&mut self, shading: &Shading) -> &mut Compiled {
        self.0
            .get_mut(&Arc::as_ptr(&shading.program).addr())
            .expect("the frame's passes are checked first")
    }

    /// Bind group 2 for each of a frame's passes.
    pub fn bind(
        &mut self,
        passes: &[Used],
        images: &mut Images,
        uploads: &mut Uploads,
    ) -> Vec<wgpu::BindGroup> {
        let bind = |used: &Used| {
            let Compiled { layout, samplers, bind_groups, .. } = self.get(&used.shading);
            let make = || {
                let views: Vec<_> =
                    used.images.iter().map(|image| images.get(Some(image), uploads)).collect();
                let pairs = views.iter().zip(&*samplers).flat_map(|(view, sampler)| {
                    [BindingResource::TextureView(view), BindingResource::Sampler(sampler)]
                });
                bind_resources(uploads.device, layout, pairs)
            };
            bind_groups.get_or(&used.images.iter().map(Image::id).collect(), make).clone()
        };
        passes.iter().map(bind).collect()
    }
}

pub(super) fn sampler(
    device: &Device,
    Sampling { is_nearest: [mag, min, mip], address }: Sampling,
) -> wgpu::Sampler {
    let [mag_filter, min_filter] = [mag, min]
        .map(|is_nearest| if is_nearest { FilterMode::Nearest } else { FilterMode::Linear });
    let [address_mode_u, address_mode_v] = address.map(|address| match address {
        Address::Repeat => AddressMode::Repeat,
        Address::Clamp => AddressMode::ClampToEdge,
        Address::Mirror => AddressMode::MirrorRepeat,
    });
    let mipmap_filter = if mip { MipmapFilterMode::Nearest } else { MipmapFilterMode::Linear };
    let label = Some("glyphfx image");
    device.create_sampler(&wgpu::SamplerDescriptor {
        label,
        address_mode_u,
        address_mode_v,
        mag_filter,
        min_filter,
        mipmap_filter,
        ..Default::default()
    })
}
