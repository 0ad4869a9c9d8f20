//! Which glyphs a font's rules can see across a space.
//!
//! Shaping word by word is exact only if no rule matches on both sides of a cut. Fonts do kern
//! against the space and match context across it, so this reads every rule once, and finds the
//! glyphs that one may match just after a space. A cut before any other glyph changes nothing.
//! Wherever it cannot tell, it answers that the cut is not safe.

use ttf_parser::gpos::{PairAdjustment, ValueRecord};
use ttf_parser::{Face, GlyphId as Id};

use super::glyph_set::{GlyphSet, covered};
use super::sequences::{Place, Reader};
use super::substitutions::Graph;
use super::{Budget, MAX_STEPS, Skips, has_other_rules};
use crate::font::Font;

pub(crate) enum SpaceContext {
    /// No rule reaches past a space.
    Isolated,
    /// A rule may reach past a space to a word that starts with one of these glyphs.
    /// The number has a bit for each ASCII character whose glyph is there, and is not among them.
    Before(GlyphSet, u128),
    Unknown,
}

impl SpaceContext {
    pub(in crate::font) fn of(font: &Font) -> Self {
        analyse(font).unwrap_or(Self::Unknown)
    }

    /// Whether no rule reaches past a space to this character's own glyph.
    #[inline]
    pub fn stops_before(&self, character: char, font: &Font) -> bool {
        match self {
            Self::Isolated => true,
            Self::Before(_, ascii) if character.is_ascii() => {
                ascii >> u32::from(character) & 1 == 1
            }
            Self::Before(glyphs, _) => is_beyond(glyphs, character, font),
            Self::Unknown => false,
        }
    }
}

fn is_beyond(reached: &GlyphSet, character: char, font: &Font) -> bool {
    font.glyph_for(character).is_some_and(|glyph| !reached.contains(glyph.0))
}

fn analyse(font: &Font) -> Option<SpaceContext> {
    let face = Some(font.face()).filter(|face| !has_other_rules(face))?;
    let graph = Graph::of(face, |_| true)?;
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
    let ascii = (0..128u8)
        .filter(|&code| is_beyond(&followers, code.into(), font))
        .fold(0, |all, code| all | 1 << code);
    Some(SpaceContext::Before(followers, ascii))
}

/// Collects the glyphs that come just after a space in some rule.
struct Followers<'a> {
    spaces: &'a [u16],
    glyph_count: u16,
    found: GlyphSet,
    budget: Budget,
}

impl<'a> Followers<'a> {
    /// `None` if any glyph at all may be one.
    fn of(face: &Face, spaces: &'a [u16]) -> Option<GlyphSet> {
        let mut followers = Self {
            spaces,
            glyph_count: face.number_of_glyphs(),
            found: GlyphSet::new(),
            budget: Budget::of(MAX_STEPS),
        };
        followers.read(face, [|_| true; 2])?;
        for subtable in face.tables().kern.iter().flat_map(|kern| kern.subtables) {
            for &space in spaces {
                followers.add_where(|glyph| {
                    subtable.glyphs_kerning(Id(space), glyph).is_some_and(|units| units != 0)
                })?;
            }
        }
        Some(followers.found)
    }

    fn add_where(&mut self, is_follower: impl Fn(Id) -> bool) -> Option<()> {
        self.budget.spend(self.glyph_count.into())?;
        self.found.extend((0..self.glyph_count).filter(|&glyph| is_follower(Id(glyph))));
        Some(())
    }
}

impl Reader for Followers<'_> {
    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    /// A pair that moves nothing still counts if it `uses_up_second`, which then starts no pair.
    fn pairs(&mut self, pairs: PairAdjustment, uses_up_second: bool) -> Option<()> {
        let counts = |values: Option<(ValueRecord, ValueRecord)>| {
            values.is_some_and(|(first, _)| uses_up_second || moves(&first))
        };
        self.budget.spend(0)?;
        for space in self.spaces.iter().copied().map(Id) {
            match (pairs, pairs.coverage().get(space)) {
                (_, None) => {}
                (PairAdjustment::Format1 { sets, .. }, Some(index)) => {
                    let set = sets.get(index)?;
                    self.add_where(|second| counts(set.get(second)))?;
                }
                (PairAdjustment::Format2 { classes: (firsts, seconds), matrix, .. }, _) => {
                    let row = firsts.get(space);
                    self.add_where(|second| counts(matrix.get((row, seconds.get(second)))))?;
                }
            }
        }
        Some(())
    }

    fn rule<'t>(&mut self, places: impl Iterator<Item = Place<'t>>) -> Option<()> {
        let mut follows_space = false;
        for place in places {
            self.budget.spend(0)?;
            match place {
                _ if !follows_space => {}
                Place::Glyph(glyph) => _ = self.found.insert(glyph),
                Place::Covered(coverage) => {
                    covered(coverage).try_for_each(|(glyph, _)| {
                        self.budget.spend(0).map(|()| _ = self.found.insert(glyph))
                    })?;
                }
                Place::Class(classes, class) => {
                    self.add_where(|glyph| classes.get(glyph) == class)?
                }
            }
            follows_space = self.spaces.iter().any(|&space| match place {
                Place::Glyph(glyph) => glyph == space,
                Place::Covered(coverage) => coverage.contains(Id(space)),
                Place::Class(classes, class) => classes.get(Id(space)) == class,
            });
        }
        Some(())
    }
}

fn moves(value: &ValueRecord) -> bool {
    let devices = [
        value.x_placement_device,
        value.y_placement_device,
        value.x_advance_device,
        value.y_advance_device,
    ];
    [value.x_placement, value.y_placement, value.x_advance, value.y_advance] != [0; 4]
        || devices.iter().any(Option::is_some)
}
