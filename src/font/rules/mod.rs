//! Reads a font's shaping rules, to tell where shaping can be cached in parts with the same result.

mod glyph_set;
mod neighbours;
mod sequences;
mod spaces;
mod substitutions;

use ttf_parser::gdef::GlyphClass;
use ttf_parser::{Face, Tag};

pub(crate) use neighbours::{Entanglements, Ties};
pub(crate) use spaces::SpaceContext;

use super::tables::{Budget, table};

/// A font whose rules take longer to read is shaped without shortcuts.
const MAX_STEPS: usize = 1 << 22;

/// Whether it shapes in ways that its lookups do not tell.
fn has_other_rules(face: &Face) -> bool {
    let has_table = |tag| table(face, tag).is_some();
    let is_unusual = |subtable: ttf_parser::kern::Subtable| {
        subtable.has_state_machine || subtable.has_cross_stream
    };
    // Random alternates depend on how many were chosen before.
    let is_random = face.tables().gsub.is_some_and(|gsub| {
        gsub.features.into_iter().any(|feature| feature.tag == Tag::from_bytes(b"rand"))
    });
    [b"morx", b"mort", b"kerx", b"trak"].into_iter().any(has_table)
        || is_random
        || face.tables().kern.iter().flat_map(|kern| kern.subtables).any(is_unusual)
}

/// The classes of glyph that some lookup ignores. Marks always count as ignored.
struct Skips {
    bases: bool,
    ligatures: bool,
}

impl Skips {
    fn of(face: &Face) -> Self {
        let tables = [face.tables().gsub, face.tables().gpos];
        let flags =
            || tables.iter().flatten().flat_map(|table| table.lookups).map(|lookup| lookup.flags);
        Self {
            bases: flags().any(|flags| flags.ignore_base_glyphs()),
            ligatures: flags().any(|flags| flags.ignore_ligatures()),
        }
    }

    fn may_skip(&self, face: &Face, glyph: u16, may_be_ligated: bool) -> bool {
        let Some(classes) = face.tables().gdef.filter(|gdef| gdef.has_glyph_classes()) else {
            return self.bases || (self.ligatures && may_be_ligated);
        };
        match classes.glyph_class(ttf_parser::GlyphId(glyph)) {
            Some(GlyphClass::Mark) => true,
            Some(GlyphClass::Base) => self.bases,
            Some(GlyphClass::Ligature) => self.ligatures,
            _ => false,
        }
    }
}
