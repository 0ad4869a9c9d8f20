//! What the tags for effects and motions do.

use super::attributes::Attributes;
use super::error::Fault;
use super::values::{JoinName, Steps};
use crate::effects::{Coat, Extrude, Glow, InnerShadow, Outline, Shadow};
use crate::mesh::Join;
use crate::motions::{AlongPath, Shake, Typewriter, Wave};
use crate::text::Style;

fn coat(given: &Attributes, default: Coat) -> Result<Coat, Fault> {
    Ok(Coat {
        paint: given.paint("color")?.unwrap_or(default.paint),
        blend: given.get("blend")?.unwrap_or(default.blend),
        on_pictures: given.get("pictures")?.unwrap_or(default.on_pictures),
    })
}

pub(super) fn outline(given: &Attributes, style: Style) -> Result<Style, Fault> {
    const USUAL_MITRE_LIMIT: f32 = 4.0;
    let (default, limit) = (Outline::DEFAULT, given.get("limit")?);
    let is_mitred =
        given.get("join")?.map_or(limit.is_some(), |name: JoinName| name == JoinName::Mitre);
    Ok(style.with_effect(Outline {
        width: given.distance("width")?.unwrap_or(default.width),
        softness: given.distance("softness")?.unwrap_or(default.softness),
        align: given.get("align")?.unwrap_or(default.align),
        join: if is_mitred { Join::Mitre(limit.unwrap_or(USUAL_MITRE_LIMIT)) } else { Join::Round },
        coat: coat(given, default.coat)?,
    }))
}

pub(super) fn shadow(given: &Attributes, style: Style) -> Result<Style, Fault> {
    let default = Shadow::DEFAULT;
    Ok(style.with_effect(Shadow {
        offset: given.get("offset")?.unwrap_or(default.offset),
        blur: given.distance("blur")?.unwrap_or(default.blur),
        spread: given.get("spread")?,
        coat: coat(given, default.coat)?,
    }))
}

pub(super) fn inner_shadow(given: &Attributes, style: Style) -> Result<Style, Fault> {
    let default = InnerShadow::DEFAULT;
    Ok(style.with_effect(InnerShadow {
        offset: given.get("offset")?.unwrap_or(default.offset),
        blur: given.distance("blur")?.unwrap_or(default.blur),
        spread: given.get("spread")?.unwrap_or(default.spread),
        coat: coat(given, default.coat)?,
    }))
}

pub(super) fn glow(given: &Attributes, style: Style) -> Result<Style, Fault> {
    let default = Glow::DEFAULT;
    Ok(style.with_effect(Glow {
        blur: given.distance("blur")?.unwrap_or(default.blur),
        spread: given.get("spread")?,
        strength: given.get("strength")?.unwrap_or(default.strength),
        coat: coat(given, default.coat)?,
    }))
}

pub(super) fn extrude(given: &Attributes, style: Style) -> Result<Style, Fault> {
    let default = Extrude::DEFAULT;
    Ok(style.with_effect(Extrude {
        offset: given.get("offset")?.unwrap_or(default.offset),
        near: given.get("near")?.unwrap_or(default.near),
        far: given.get("far")?.unwrap_or(default.far),
        bevel: given.get("bevel")?.unwrap_or(default.bevel),
        spread: given.get("spread")?,
        steps: given.get("steps")?.map(|Steps(steps)| steps),
        coat: coat(given, default.coat)?,
    }))
}

pub(super) fn wave(given: &Attributes, style: Style) -> Result<Style, Fault> {
    Ok(style.with_motion(Wave {
        amplitude: given.get("amplitude")?.unwrap_or(Wave::DEFAULT.amplitude),
        length: given.get("length")?.unwrap_or(Wave::DEFAULT.length),
        speed: given.get("speed")?.unwrap_or(Wave::DEFAULT.speed),
    }))
}

pub(super) fn shake(given: &Attributes, style: Style) -> Result<Style, Fault> {
    Ok(style.with_motion(Shake {
        amplitude: given.get("amplitude")?.unwrap_or(Shake::DEFAULT.amplitude),
        speed: given.get("speed")?.unwrap_or(Shake::DEFAULT.speed),
    }))
}

pub(super) fn typewriter(given: &Attributes, style: Style) -> Result<Style, Fault> {
    Ok(style.with_motion(Typewriter {
        speed: given.get("speed")?.unwrap_or(Typewriter::DEFAULT.speed),
        start: given.get("start")?.unwrap_or(Typewriter::DEFAULT.start),
        fade: given.get("fade")?.unwrap_or(Typewriter::DEFAULT.fade),
    }))
}

pub(super) fn path(given: &Attributes, style: Style) -> Result<Style, Fault> {
    let start =
        given.get("start")?.map_or(0.0, |start: crate::text::Length| start.to_px(style.size));
    Ok(style.with_motion(given.require::<AlongPath>("d")?.starting_at(start)))
}
