//! Which glyphs a font's rules can see across a space.
//!
//! Shaping word by word is exact only if no rule matches on both sides of a cut. Fonts do kern
//! against the space and match context across it, so this reads every rule once, and finds the
//! glyphs that one may match just after a space. A cut before any other glyph changes nothing.
//! Wherever it cannot tell, it answers that the cut is not safe.

mod glyph_set;
mod rules;
mod substitutions;

use ttf_parser::gdef::GlyphClass;
use ttf_parser::{Face, Tag};

use self::glyph_set::GlyphSet;
use self::rules::Followers;
use super::{Font, GlyphId};

pub(crate) enum SpaceContext {
    /// No rule reaches past a space.
    Isolated,
    /// A rule may reach past a space to a word that starts with one of these glyphs.
    Before(GlyphSet),
    Unknown,
}

impl SpaceContext {
    pub(super) fn of(font: &Font) -> Self {
        analyse(font).unwrap_or(Self::Unknown)
    }

    pub fn reaches(&self, glyph: GlyphId) -> bool {
        match self {
            Self::Isolated => false,
            Self::Before(glyphs) => glyphs.contains(glyph.0),
            Self::Unknown => true,
        }
    }
}

fn analyse(font: &Font) -> Option<SpaceContext> {
    let (face, tables) = (font.face(), font.face().tables());
    let has_table = |tag| face.raw_face().table(Tag::from_bytes(tag)).is_some();
    // Random alternates depend on how many were chosen before.
    let is_random = tables
        .gsub
        .is_some_and(|gsub| gsub.features.into_iter().any(|f| f.tag == Tag::from_bytes(b"rand")));
    if [b"morx", b"mort", b"kerx", b"trak"].into_iter().any(has_table) || is_random {
        return None;
    }

    let graph = substitutions::Graph::of(face)?;
    let spaces = graph.descendants(font.glyph_for(' ')?.0)?;
    let skips = Skips::of(face);
    if spaces.iter().any(|&space| skips.may_skip(face, space, spaces.len() > 1)) {
        return None;
    }
    let mut followers = Followers::of(face, &spaces)?;
    if followers.is_empty() {
        return Some(SpaceContext::Isolated);
    }
    if skips.bases {
        return None;
    }
    // A rule can reach any glyph that follows one which is skipped or deleted.
    followers
        .extend((0..face.number_of_glyphs()).filter(|&glyph| skips.may_skip(face, glyph, false)));
    graph.add_ancestors(&mut followers, skips.ligatures);
    Some(SpaceContext::Before(followers))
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

/// Steps left before a font counts as too intricate. Tables can share their parts, so a small file
/// can hold billions of rules.
struct Budget(usize);

impl Budget {
    const FULL: Self = Self(1 << 22);

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.checked_sub(steps + 1)?;
        Some(())
    }
}
