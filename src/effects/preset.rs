use std::f32::consts::PI;

use super::{Extrude, Glow, InnerShadow, Outline, Shadow};
use crate::mesh::Join;
use crate::text::Length::Em;
use crate::text::{Blend, Color, Length, Mapping, Paint, Pattern, Stops, Style};

/// A ready look: a paint and effects, all in em, so it suits any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// White with a thin dark edge and a soft shadow, legible over any picture.
    Subtitle,
    /// Dark with a pale halo, for labels on a map.
    MapHalo,
    /// Yellow to orange, with a heavy mitred edge and a hard shadow.
    Comic,
    /// A glowing tube, for dark backgrounds.
    Neon,
    /// A chrome face on deep purple walls.
    Retro,
}

impl Style {
    /// Sets the preset's paint and adds its effects.
    #[must_use]
    pub fn with_preset(self, preset: Preset) -> Self {
        let rgb = |hex: u32| Color::rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8);
        let downwards = |stops: &[(f32, u32)]| {
            Paint::new(
                Pattern::Linear(
                    PI,
                    Stops::new(stops.iter().map(|&(offset, hex)| (offset, rgb(hex)))),
                ),
                Mapping::Line,
            )
        };
        match preset {
            Preset::Subtitle => self
                .with_color(Color::WHITE)
                .with_effect(Outline::new(Em(0.06), rgb(0x101010)))
                .with_effect(
                    Shadow::DEFAULT
                        .with_offset(Length::ZERO, Em(0.05))
                        .with_blur(Em(0.16))
                        .with_paint(Color::rgba(0, 0, 0, 170)),
                ),
            Preset::MapHalo => {
                self.with_color(rgb(0x26303a)).with_effect(Outline::new(Em(0.14), rgb(0xfbfaf6)))
            }
            Preset::Comic => self
                .with_paint(downwards(&[(0.15, 0xfff04a), (0.85, 0xff8a1e)]))
                .with_effect(Outline::new(Em(0.07), Color::BLACK).with_join(Join::Mitre(2.5)))
                .with_effect(
                    Shadow::DEFAULT
                        .with_offset(Em(0.06), Em(0.08))
                        .with_blur(Length::ZERO)
                        .with_paint(Color::BLACK),
                ),
            Preset::Neon => self
                .with_color(rgb(0xfff0fb))
                .with_effect(Outline::new(Em(0.02), rgb(0xff5ad2)))
                .with_effect(
                    Glow::new(Em(0.7), rgb(0xc818a0))
                        .with_strength(1.6)
                        .with_blend(Blend::Additive),
                )
                .with_effect(Glow::new(Em(0.16), rgb(0xff30c0)).with_blend(Blend::Additive)),
            Preset::Retro => self
                .with_paint(downwards(&[
                    (0.0, 0x2a6bff),
                    (0.48, 0xe8f6ff),
                    (0.5, 0x4a1060),
                    (0.75, 0xff4fa0),
                    (1.0, 0xffe0a0),
                ]))
                .with_effect(
                    InnerShadow::DEFAULT
                        .with_offset(Em(0.012), Em(0.012))
                        .with_blur(Em(0.012))
                        .with_paint(Color::WHITE),
                )
                .with_effect(Outline::new(Em(0.025), rgb(0x14082c)))
                .with_effect(
                    Extrude::DEFAULT
                        .with_offset(Em(0.1), Em(0.14))
                        .with_colors(rgb(0xa030d0), rgb(0x1c0840)),
                ),
        }
    }
}
