//! Reads every rule of GSUB, GPOS and `kern` as a sequence of glyph sets, and collects the sets that
//! come just after one with a space in it.

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable, ValueRecord};
use ttf_parser::gsub::SubstitutionSubtable;
use ttf_parser::opentype_layout::{
    ChainedContextLookup, ClassDefinition, ContextLookup, Coverage, LookupSubtable,
};
use ttf_parser::{Face, GlyphId, LazyArray16};

use super::Budget;
use super::glyph_set::{GlyphSet, covered};

/// One place in a rule.
#[derive(Clone, Copy)]
enum Place<'a> {
    Glyph(u16),
    Covered(Coverage<'a>),
    Class(ClassDefinition<'a>, u16),
}

/// The entries of one of ttf-parser's offset arrays, which has no name outside that crate. Its own
/// iterator stops at the first absent entry.
macro_rules! entries {
    ($array:expr) => {{
        let array = $array;
        (0..array.len()).filter_map(move |index| array.get(index))
    }};
}

pub(super) struct Followers<'a> {
    spaces: &'a [u16],
    glyph_count: u16,
    found: GlyphSet,
    budget: Budget,
}

impl<'a> Followers<'a> {
    /// `None` if any glyph at all may be one.
    pub fn of(face: &Face, spaces: &'a [u16]) -> Option<GlyphSet> {
        let mut followers = Self {
            spaces,
            glyph_count: face.number_of_glyphs(),
            found: GlyphSet::new(),
            budget: Budget::FULL,
        };
        let tables = face.tables();
        for lookup in tables.gsub.iter().flat_map(|gsub| gsub.lookups) {
            for index in 0..lookup.subtables.len() {
                followers.substitution(lookup.subtables.get(index)?)?;
            }
        }
        for lookup in tables.gpos.iter().flat_map(|gpos| gpos.lookups) {
            for index in 0..lookup.subtables.len() {
                followers
                    .positioning(lookup.subtables.get(index)?, lookup.subtables.get(index)?)?;
            }
        }
        for subtable in tables.kern.iter().flat_map(|kern| kern.subtables) {
            if subtable.has_state_machine || subtable.has_cross_stream {
                return None;
            }
            for &space in spaces {
                followers.add_where(|glyph| {
                    subtable.glyphs_kerning(GlyphId(space), glyph).is_some_and(|units| units != 0)
                })?;
            }
        }
        Some(followers.found)
    }

    fn substitution(&mut self, subtable: SubstitutionSubtable) -> Option<()> {
        match subtable {
            SubstitutionSubtable::Ligature(table) => {
                for (first, index) in covered(table.coverage) {
                    self.budget.spend(0)?;
                    for ligature in
                        table.ligature_sets.get(index).into_iter().flat_map(|set| entries!(set))
                    {
                        let rest = ligature.components.into_iter().map(|glyph| glyph.0);
                        self.rule([first].into_iter().chain(rest).map(Place::Glyph))?;
                    }
                }
                Some(())
            }
            SubstitutionSubtable::ReverseChainSingle(table) => {
                let before = entries!(table.backtrack_coverages).rev();
                self.rule(
                    before
                        .chain([table.coverage])
                        .chain(entries!(table.lookahead_coverages))
                        .map(Place::Covered),
                )
            }
            SubstitutionSubtable::Context(lookup) => self.context(lookup),
            SubstitutionSubtable::ChainContext(lookup) => self.chained_context(lookup),
            _ => self.budget.spend(0),
        }
    }

    fn positioning(&mut self, subtable: PositioningSubtable, raw: SecondValueFormat) -> Option<()> {
        let [first, second] = match subtable {
            PositioningSubtable::Single(_) => return self.budget.spend(0),
            PositioningSubtable::Pair(pairs) => return self.pairs(pairs, raw.0 != 0),
            PositioningSubtable::Context(lookup) => return self.context(lookup),
            PositioningSubtable::ChainContext(lookup) => return self.chained_context(lookup),
            PositioningSubtable::Cursive(table) => [table.coverage; 2],
            PositioningSubtable::MarkToBase(table) => [table.base_coverage, table.mark_coverage],
            PositioningSubtable::MarkToLigature(table) => {
                [table.ligature_coverage, table.mark_coverage]
            }
            PositioningSubtable::MarkToMark(table) => [table.mark2_coverage, table.mark1_coverage],
        };
        self.rule([first, second].into_iter().map(Place::Covered))
    }

    /// A pair that moves nothing still counts if it `uses_up_second`, which then starts no pair.
    fn pairs(&mut self, pairs: PairAdjustment, uses_up_second: bool) -> Option<()> {
        let counts = |values: Option<(ValueRecord, ValueRecord)>| {
            values.is_some_and(|(first, _)| uses_up_second || moves(&first))
        };
        self.budget.spend(0)?;
        for space in self.spaces.iter().copied().map(GlyphId) {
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

    fn context(&mut self, lookup: ContextLookup) -> Option<()> {
        let (coverage, classes, sets) = match lookup {
            ContextLookup::Format1 { coverage, sets } => (coverage, None, sets),
            ContextLookup::Format2 { coverage, classes, sets } => (coverage, Some(classes), sets),
            ContextLookup::Format3 { coverage, coverages, .. } => {
                return self
                    .rule([coverage].into_iter().chain(entries!(coverages)).map(Place::Covered));
            }
        };
        for (first, index) in self.first_places(coverage, classes, sets.len())? {
            for rule in sets.get(index).into_iter().flat_map(|set| entries!(set)) {
                self.rule([first].into_iter().chain(places(rule.input, classes)))?;
            }
        }
        Some(())
    }

    fn chained_context(&mut self, lookup: ChainedContextLookup) -> Option<()> {
        let (coverage, [before, within, after], sets) = match lookup {
            ChainedContextLookup::Format1 { coverage, sets } => (coverage, [None; 3], sets),
            ChainedContextLookup::Format2 {
                coverage,
                backtrack_classes,
                input_classes,
                lookahead_classes,
                sets,
            } => (coverage, [backtrack_classes, input_classes, lookahead_classes].map(Some), sets),
            ChainedContextLookup::Format3 {
                coverage,
                backtrack_coverages,
                input_coverages,
                lookahead_coverages,
                ..
            } => {
                let start = entries!(backtrack_coverages).rev().chain([coverage]);
                return self.rule(
                    start
                        .chain(entries!(input_coverages))
                        .chain(entries!(lookahead_coverages))
                        .map(Place::Covered),
                );
            }
        };
        for (first, index) in self.first_places(coverage, within, sets.len())? {
            for rule in sets.get(index).into_iter().flat_map(|set| entries!(set)) {
                let start = places(rule.backtrack, before).rev().chain([first]);
                self.rule(
                    start.chain(places(rule.input, within)).chain(places(rule.lookahead, after)),
                )?;
            }
        }
        Some(())
    }

    /// What each set of rules starts with, and that set's index.
    fn first_places<'t>(
        &mut self,
        coverage: Coverage<'t>,
        classes: Option<ClassDefinition<'t>>,
        set_count: u16,
    ) -> Option<Vec<(Place<'t>, u16)>> {
        let of_class = |classes, class| {
            (
                if class == 0 { Place::Covered(coverage) } else { Place::Class(classes, class) },
                class,
            )
        };
        let firsts: Vec<_> = match classes {
            Some(classes) => (0..set_count).map(|class| of_class(classes, class)).collect(),
            None => covered(coverage)
                .map(|(glyph, index)| (Place::Glyph(glyph), index))
                .take(self.budget.0)
                .collect(),
        };
        self.budget.spend(firsts.len()).map(|()| firsts)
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
                Place::Covered(coverage) => coverage.contains(GlyphId(space)),
                Place::Class(classes, class) => classes.get(GlyphId(space)) == class,
            });
        }
        Some(())
    }

    fn add_where(&mut self, is_follower: impl Fn(GlyphId) -> bool) -> Option<()> {
        self.budget.spend(self.glyph_count.into())?;
        self.found.extend((0..self.glyph_count).filter(|&glyph| is_follower(GlyphId(glyph))));
        Some(())
    }
}

/// A rule's numbers as places: classes if it has a class definition, else glyphs.
fn places<'a>(
    numbers: LazyArray16<'a, u16>,
    classes: Option<ClassDefinition<'a>>,
) -> impl DoubleEndedIterator<Item = Place<'a>> {
    entries!(numbers).map(move |number| {
        classes.map_or(Place::Glyph(number), |classes| Place::Class(classes, number))
    })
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

/// The field of a pair subtable that ttf-parser keeps to itself.
struct SecondValueFormat(u16);

impl LookupSubtable<'_> for SecondValueFormat {
    fn parse(data: &[u8], kind: u16) -> Option<Self> {
        const EXTENSION: u16 = 9;
        let offset =
            if kind == EXTENSION { u32::from_be_bytes(*data.get(4..)?.first_chunk()?) } else { 0 };
        let field = data.get(offset as usize..)?.get(6..).and_then(<[u8]>::first_chunk);
        Some(Self(field.map_or(0, |bytes| u16::from_be_bytes(*bytes))))
    }
}
