//! Reads each rule of GSUB and GPOS that has several glyphs as a sequence of glyph sets.

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::gsub::SubstitutionSubtable;
use ttf_parser::opentype_layout::{
    ChainedContextLookup, ClassDefinition, ContextLookup, Coverage, LayoutTable, Lookup,
    LookupSubtable,
};
use ttf_parser::{Face, LazyArray16};

use super::Budget;
use super::glyph_set::covered;

/// One place in a rule.
#[derive(Clone, Copy)]
pub(super) enum Place<'a> {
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

/// The same for a set of rules that may be absent. One that cannot be read takes a step too.
macro_rules! rules_of {
    ($reader:expr, $set:expr) => {{
        let set = $set;
        $reader.budget().spend(set.map_or(0, |set| set.len().into()))?;
        set.into_iter().flat_map(|set| entries!(set))
    }};
}

pub(super) trait Reader {
    fn budget(&mut self) -> &mut Budget;

    /// Takes a rule's places, in the order of the text.
    fn rule<'t>(&mut self, places: impl Iterator<Item = Place<'t>>) -> Option<()>;

    /// Takes a kerning subtable. If it `uses_up_second`, that glyph starts no pair of its own.
    fn pairs(&mut self, pairs: PairAdjustment, uses_up_second: bool) -> Option<()>;

    /// Reads the lookups whose indices are wanted, of GSUB and of GPOS. `None` if they are damaged, or too many.
    fn read(&mut self, face: &Face, is_wanted: [impl Fn(u16) -> bool; 2]) -> Option<()> {
        for (lookup, index) in subtables(face.tables().gsub, &is_wanted[0]) {
            self.substitution(lookup.subtables.get(index)?)?;
        }
        for (lookup, index) in subtables(face.tables().gpos, &is_wanted[1]) {
            self.positioning(lookup.subtables.get(index)?, lookup.subtables.get(index)?)?;
        }
        Some(())
    }

    fn substitution(&mut self, subtable: SubstitutionSubtable) -> Option<()> {
        match subtable {
            SubstitutionSubtable::Ligature(table) => {
                for (first, index) in covered(table.coverage) {
                    for ligature in rules_of!(self, table.ligature_sets.get(index)) {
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
            _ => self.budget().spend(0),
        }
    }

    fn positioning(&mut self, subtable: PositioningSubtable, raw: SecondValueFormat) -> Option<()> {
        let [first, second] = match subtable {
            PositioningSubtable::Single(_) => return self.budget().spend(0),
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
            for rule in rules_of!(self, sets.get(index)) {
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
            for rule in rules_of!(self, sets.get(index)) {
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
                .take(self.budget().left())
                .collect(),
        };
        self.budget().spend(firsts.len()).map(|()| firsts)
    }
}

/// Each subtable of the wanted lookups, as its lookup and its index there.
pub(super) fn subtables<'a>(
    table: Option<LayoutTable<'a>>,
    is_wanted: impl Fn(u16) -> bool,
) -> impl Iterator<Item = (Lookup<'a>, u16)> {
    let lookups = table.into_iter().flat_map(|table| (0..=u16::MAX).zip(table.lookups));
    lookups
        .filter(move |(index, _)| is_wanted(*index))
        .flat_map(|(_, lookup)| (0..lookup.subtables.len()).map(move |index| (lookup, index)))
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

/// The field of a pair subtable that ttf-parser keeps to itself.
pub(super) struct SecondValueFormat(u16);

impl LookupSubtable<'_> for SecondValueFormat {
    fn parse(data: &[u8], kind: u16) -> Option<Self> {
        const EXTENSION: u16 = 9;
        let offset =
            if kind == EXTENSION { u32::from_be_bytes(*data.get(4..)?.first_chunk()?) } else { 0 };
        let field = data.get(offset as usize..)?.get(6..).and_then(<[u8]>::first_chunk);
        Some(Self(field.map_or(0, |bytes| u16::from_be_bytes(*bytes))))
    }
}
