//! A pass, as its effect file declares it.

use std::path::Path;
use std::sync::Arc;

use super::error::Outcome;
use super::expression::{Term, evaluate, is_identifier};
use super::files::{Files, beside};
use super::macros::{Defines, read_name, read_value};
use super::migration::Rules;
use super::preprocess::Source;
use super::property::Declared;
use super::yaml::{Node, entries_of, optional};
use super::{Cull, MaterialErrorKind, PassBlend, PassPhase, PassState, Property};
use crate::text::Length;

/// Where a pass lies among a span's other layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Placement {
    /// Behind the faces and any outline or extrusion, and in front of shadows and glows.
    PreFace,
    /// In place of the faces.
    #[default]
    Face,
    /// In front of the faces and all built-in effects.
    PostFace,
}

/// One of the passes that a material draws.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pass {
    /// Empty if the file gives none.
    pub name: String,
    /// Its place in the file, from 0.
    pub index: usize,
    /// Default: [`Placement::Face`].
    pub placement: Placement,
    /// Within its placement, a lower one is drawn first. Default: 128.
    pub priority: u8,
    /// How far past the glyphs it can draw. Default: 0.
    pub reach: Length,
    /// Its phase, and how it blends, tests and culls.
    pub state: PassState,
    /// Those that the file lists, and then its shader's other uniforms.
    pub properties: Vec<Property>,
}

pub(super) struct Written {
    /// Without properties.
    pub pass: Pass,
    pub position: [u32; 2],
    /// `None` for the built-in shading.
    pub shader: Option<Arc<Source>>,
    pub switch: Option<(String, [u32; 2])>,
    /// The pass whose properties it shares, which is usually itself.
    pub owner: (usize, [u32; 2]),
    pub embedded: Defines,
    pub properties: Vec<Declared>,
    pub rules: Rules,
}

impl Written {
    pub fn read(index: usize, node: Node, file: &Path, files: &Files) -> Outcome<Self> {
        let [
            name,
            shader,
            placement,
            reach,
            switch,
            priority,
            stage,
            phase,
            owner,
            embedded,
            blend,
            depth,
            cull,
            properties,
            migrations,
        ] = node.table([
            "name",
            "shader",
            "placement",
            "reach",
            "switch",
            "priority",
            "stage",
            "phase",
            "propertyIndex",
            "embeddedMacros",
            "blend",
            "depth",
            "cull",
            "properties",
            "migrations",
        ])?;
        optional(stage, |node| node.choice(&[("default", ())]))?;
        let placements = [
            ("pre-face", Placement::PreFace),
            ("face", Placement::Face),
            ("post-face", Placement::PostFace),
        ];
        let is_short = |length: &Length| {
            matches!(*length, Length::Px(0.0..=16_384.0) | Length::Em(0.0..=64.0))
        };
        let read_reach = |node: Node| {
            node.parse("a length from 0, such as 0.2em or 6px", |text| {
                text.parse().ok().filter(is_short)
            })
        };
        let pass = Pass {
            name: optional(name, Node::text)?.unwrap_or_default().to_owned(),
            index,
            placement: optional(placement, |node| node.choice(&placements))?.unwrap_or_default(),
            priority: optional(priority, read_priority)?.unwrap_or(DEFAULT_PRIORITY),
            reach: optional(reach, read_reach)?.unwrap_or(Length::ZERO),
            state: read_state(phase, blend, depth, cull)?,
            properties: Vec::new(),
        };
        let read_shader = |node: Node| {
            let path = beside(
                file,
                node.parse("the path of a WGSL file", |text| {
                    Some(text).filter(|text| !text.is_empty())
                })?,
            );
            Ok(Arc::new(Source::new(path.clone(), files.text(&path)?)))
        };
        let read_switch = |node: Node| {
            node.parse("the name of a macro", |text| {
                is_identifier(text).then(|| (text.to_owned(), node.position()))
            })
        };
        let read_owner = |node: Node| {
            node.parse("the number of a pass, from 0", |text| {
                Some((text.parse().ok()?, node.position()))
            })
        };
        Ok(Self {
            pass,
            position: node.position(),
            shader: optional(shader, read_shader)?,
            switch: optional(switch, read_switch)?,
            owner: optional(owner, read_owner)?.unwrap_or((index, node.position())),
            embedded: entries_of(embedded)?
                .into_iter()
                .map(|entry| Ok((read_name(entry)?, read_value(entry)?)))
                .collect::<Outcome<_>>()?,
            properties: Declared::read_all(properties, file, files)?,
            rules: optional(migrations, Rules::read)?.unwrap_or_default(),
        })
    }
}

const DEFAULT_PRIORITY: u8 = 128;

fn read_priority(node: Node) -> Outcome<u8> {
    let constants = [("min", u8::MIN), ("default", DEFAULT_PRIORITY), ("max", u8::MAX)];
    let look_up = |name: &str| {
        let found = constants.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, value)| Term::Number(value.into())).ok_or_else(|| {
            MaterialErrorKind::unknown("priority", name, constants.map(|(name, _)| name))
        })
    };
    match evaluate(node.text()?, look_up) {
        Ok(Term::Number(number)) if f64::from(number as u8) == number => Ok(number as u8),
        Ok(_) => Err(node.invalid("a whole number from 0 to 255")),
        Err(MaterialErrorKind::Syntax(message)) => {
            Err(MaterialErrorKind::Syntax(format!("priority: {message}")).at(node.position()))
        }
        Err(kind) => Err(kind.at(node.position())),
    }
}

fn read_state(
    phase: Option<Node>,
    blend: Option<Node>,
    depth: Option<Node>,
    cull: Option<Node>,
) -> Outcome<PassState> {
    use {PassBlend::*, PassPhase::*};
    let phases = [
        ("default", Default),
        ("forward-add", ForwardAdd),
        ("shadow-caster", ShadowCaster),
        ("depth-only", DepthOnly),
        ("depth-normals", DepthNormals),
    ];
    let blends =
        [("normal", Normal), ("additive", Additive), ("multiply", Multiply), ("screen", Screen)];
    let sides = [("none", None), ("front", Some(Cull::Front)), ("back", Some(Cull::Back))];
    let [test, write] = optional(depth, |node| node.table(["test", "write"]))?.unwrap_or_default();
    Ok(PassState {
        phase: optional(phase, |node| node.choice(&phases))?.unwrap_or_default(),
        blend: optional(blend, |node| node.choice(&blends))?.unwrap_or_default(),
        depth_test: optional(test, Node::flag)?.unwrap_or(true),
        depth_write: optional(write, Node::flag)?.unwrap_or(true),
        cull: optional(cull, |node| node.choice(&sides))?.flatten(),
    })
}
