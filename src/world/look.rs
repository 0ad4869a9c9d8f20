//! Which phases draw a label or a material's pass, and by which rules.

use super::{Phase, WorldLabel};
use crate::image::Image;
use crate::mesh::shading::{PassBlend, PassPhase, PassState, Shading};
use crate::solid::{Component, Components};

/// A set of phases. It has all shadow casters or none.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Phases(u8);

const CASTER: Phase = Phase::ShadowCaster(0);

impl Phases {
    pub fn of(phases: &[Phase]) -> Self {
        let bit = |phase: &Phase| match phase {
            Phase::ShadowCaster(_) => 1,
            Phase::DepthOnly => 2,
            Phase::DepthNormals => 4,
            Phase::Color => 8,
            Phase::ForwardAdd => 16,
            Phase::Transparent => 32,
        };
        Self(phases.iter().fold(0, |all, phase| all | bit(phase)))
    }

    #[must_use]
    pub fn with(self, phases: &[Phase], is_wanted: bool) -> Self {
        Self(if is_wanted { self.0 | Self::of(phases).0 } else { self.0 & !Self::of(phases).0 })
    }

    fn only(self, phases: &[Phase]) -> Self {
        Self(self.0 & Self::of(phases).0)
    }

    pub fn has(self, phase: Phase) -> bool {
        self.only(&[phase]).0 != 0
    }
}

/// What sets a draw's pipelines apart from the built-in ones.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    /// That of a material's pass.
    pub state: Option<PassState>,
    pub ignores_depth: bool,
    /// Whether its effect has a prepass of its own, whose depth it cannot count on matching.
    pub has_own_depth: bool,
    /// Whether its effect adds the further lights with a pass of its own.
    pub has_own_lights: bool,
}

/// All that draws must share to be one.
#[derive(Clone, PartialEq)]
pub(crate) struct Look {
    pub phases: Phases,
    pub components: Components,
    /// The diffuse and the bump texture, if they are used.
    pub textures: [Option<Image>; 2],
    /// An index into the frame's passes of materials.
    pub shading: Option<u32>,
    pub rules: Rules,
}

impl Look {
    /// With a prepass, colour and further lights if it `is_opaque`, and otherwise blended.
    pub(super) fn new(
        label: &WorldLabel,
        components: Components,
        [is_seen, casts, is_opaque]: [bool; 3],
    ) -> Self {
        let is_opaque = is_opaque && !label.is_on_top;
        let phases = Phases(0)
            .with(&[CASTER], casts)
            .with(&[Phase::DepthOnly, Phase::DepthNormals, Phase::Color], is_seen && is_opaque)
            .with(&[Phase::ForwardAdd], is_seen && is_opaque && components.has(Component::Normal))
            .with(&[Phase::Transparent], is_seen && !is_opaque);
        let textures = [
            (&label.surface.diffuse, Component::DiffuseTexture),
            (&label.surface.bump, Component::BumpTexture),
        ];
        let textures =
            textures.map(|(image, component)| image.clone().filter(|_| components.has(component)));
        Self {
            phases,
            components,
            textures,
            shading: None,
            rules: Rules { ignores_depth: label.is_on_top, ..Rules::default() },
        }
    }

    /// That of one pass of a plane. A phase that its effect has no pass for is derived from those for colour.
    pub(super) fn of_pass(&self, index: u32, Shading { state, own_phases, .. }: &Shading) -> Self {
        let owns = |phase| own_phases.contains(&phase);
        let phases = match state.phase {
            PassPhase::ShadowCaster => self.phases.only(&[CASTER]),
            PassPhase::DepthOnly => self.phases.only(&[Phase::DepthOnly]),
            PassPhase::DepthNormals => self.phases.only(&[Phase::DepthNormals]),
            // It adds to passes that are blended, so it has to follow them.
            PassPhase::ForwardAdd if self.components.has(Component::Normal) => {
                self.phases.only(&[Phase::Transparent])
            }
            PassPhase::ForwardAdd => Phases(0),
            PassPhase::Default => {
                let covers = state.blend == PassBlend::Normal;
                let is_opaque = covers && state.depth_test && state.depth_write;
                let derived = Phases::of(&[Phase::Transparent])
                    .with(&[CASTER], covers && !owns(PassPhase::ShadowCaster))
                    .with(&[Phase::DepthOnly], is_opaque && !owns(PassPhase::DepthOnly))
                    .with(&[Phase::DepthNormals], is_opaque && !owns(PassPhase::DepthNormals))
                    .with(&[Phase::ForwardAdd], is_opaque && !owns(PassPhase::ForwardAdd))
                    .with(&[Phase::Color], is_opaque);
                Phases(self.phases.0 & derived.0)
            }
        };
        let rules = Rules {
            state: Some(*state),
            ignores_depth: self.rules.ignores_depth
                || (!state.depth_test && phases.has(Phase::Transparent)),
            has_own_depth: owns(PassPhase::DepthOnly) || owns(PassPhase::DepthNormals),
            has_own_lights: owns(PassPhase::ForwardAdd),
        };
        Self { phases, shading: Some(index), rules, ..self.clone() }
    }
}
