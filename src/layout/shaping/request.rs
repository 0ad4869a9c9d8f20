//! What goes to either shaping engine, and what comes back.

use std::sync::Arc;

use icu_properties::PropertyNamesShort;
use icu_properties::props::Script;

use super::cuts::is_cursive;
use crate::font::GlyphId;
use crate::layout::shaped::{GlyphKind, Item};
use crate::text::Style;

#[derive(Clone, PartialEq)]
pub(super) struct PlanKey {
    pub is_rtl: bool,
    pub script: Script,
    pub language: Option<Arc<str>>,
    pub features: Vec<([u8; 4], u32)>,
}

impl PlanKey {
    pub fn new(item: &Item, style: &Style) -> Self {
        // A ligature would stay tight among spaced letters.
        let is_spaced = style.spacing.letter.to_px(style.size) != 0.0 && !is_cursive(item.script);
        let unligated = [(*b"liga", 0), (*b"clig", 0)].into_iter().filter(|_| is_spaced);
        // rustybuzz unwraps a value as 16 bits for Apple's tables.
        let stated = style.features.iter().filter_map(|(tag, value)| {
            Some((*tag.as_bytes().first_chunk()?, (*value).min(0xFFFF)))
        });
        Self {
            is_rtl: item.level.is_rtl(),
            script: item.script,
            language: style.request.language.clone(),
            features: unligated.chain(stated).collect(),
        }
    }

    /// The script's ISO 15924 code.
    pub fn script_tag(&self) -> [u8; 4] {
        let name = PropertyNamesShort::<Script>::new().get(self.script);
        name.and_then(|name| name.as_bytes().first_chunk().copied()).unwrap_or(*b"Zyyy")
    }
}

pub(super) struct Request<'a> {
    /// What the letters at either end may join to.
    pub before: &'a str,
    pub after: &'a str,
    pub text: &'a str,
    pub first_cluster: u32,
}

impl Request<'_> {
    /// Each character with its cluster. Fonts have no glyphs for controls, so others stand in.
    pub fn characters(&self) -> impl Iterator<Item = (char, u32)> {
        self.text.char_indices().map(|(offset, character)| {
            let stand_in = match character {
                '\t' => ' ',
                // A ligature would reach across these and swallow the break. Later scripts give
                // the non-joiner a meaning of its own.
                '\u{AD}' | '\u{200B}' if self.text[..offset].ends_with(|c| c < '\u{590}') => {
                    '\u{200C}'
                }
                _ if character.is_control() => '\u{200B}',
                _ => character,
            };
            (stand_in, self.first_cluster + offset as u32)
        })
    }
}

/// In font units, y down, so that it serves any size.
#[derive(Clone, Copy)]
pub(super) struct RawGlyph {
    pub id: GlyphId,
    pub kind: GlyphKind,
    /// From the start of its word.
    pub cluster: u32,
    pub advance: f32,
    pub offset: [f32; 2],
}

impl RawGlyph {
    pub fn new(id: u32, cluster: u32, advance: i32, [right, up]: [i32; 2]) -> Self {
        let offset = [right as f32, -(up as f32)];
        Self {
            id: GlyphId(id as u16),
            kind: GlyphKind::Ordinary,
            cluster,
            advance: advance as f32,
            offset,
        }
    }
}
