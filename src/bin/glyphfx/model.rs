//! Makes a mesh solid, as a glTF file.

use anyhow::Result;
use glyphfx::Mesh;
use glyphfx::solid::{Component, SolidGenerator, SolidOptions, Surface};

use crate::args::SolidArgs;
use crate::files::read_image;

pub fn export(mesh: &Mesh, size: f32, args: &SolidArgs) -> Result<Vec<u8>> {
    let options = SolidOptions::DEFAULT
        .with_depth(args.depth.unwrap_or((size / 5.0).max(0.001)))
        .with_bevel(args.bevel, args.bevel_segments)
        .with_crease_angle(args.crease_angle.to_radians())
        .with_tolerance_em(args.tolerance);
    let solid = SolidGenerator::new().generate(mesh, &options)?;
    if solid.narrowest_bevel() < options.bevel {
        eprintln!(
            "glyphfx: warning: the bevel was narrowed to as little as {:.3} px, to fit the depth or a thin place",
            solid.narrowest_bevel()
        );
    }
    let mut surface = Surface::DEFAULT.with_tile_em(args.tile);
    surface.diffuse = args.diffuse.as_deref().map(read_image).transpose()?;
    surface.bump = args.bump.as_deref().map(read_image).transpose()?;
    surface.shader = args.shader;
    let assignment = surface.assign(solid.components())?;
    if surface.bump.is_some() && !assignment.used().has(Component::BumpTexture) {
        eprintln!(
            "glyphfx: warning: the shader {} does not use --bump, which needs --diffuse",
            assignment.shader.name()
        );
    }
    Ok(solid.to_glb(&surface)?)
}
