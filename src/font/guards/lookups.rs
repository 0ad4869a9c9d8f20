//! Checks the GSUB and GPOS lookups that the shaper parses up front, and the parts of them that it unwraps.

use ttf_parser::Face;
use ttf_parser::gpos::PositioningSubtable as Positioning;
use ttf_parser::gsub::SubstitutionSubtable as Substitution;
use ttf_parser::opentype_layout::{
    ChainedContextLookup, ContextLookup, Coverage, LayoutTable, LookupSubtable,
};

use crate::font::FontError;
use crate::font::tables::{Budget, number};

/// The shaper keeps some hundred bytes for each, and tries each at every glyph.
const STEPS_PER_SUBTABLE: usize = 1024;

/// A subtable that is not yet parsed, and its lookup's type.
struct Raw<'a>(&'a [u8], u16);

impl<'a> LookupSubtable<'a> for Raw<'a> {
    fn parse(data: &'a [u8], kind: u16) -> Option<Self> {
        Some(Self(data, kind))
    }
}

pub(super) fn check(face: &Face, budget: &mut Budget) -> Result<(), FontError> {
    let damaged = |name| {
        FontError::Damaged(format!(
            "its '{name}' table has a lookup that is nested or points nowhere"
        ))
    };
    each_subtable(face.tables().gsub, 7, budget, substitution).ok_or_else(|| damaged("GSUB"))?;
    each_subtable(face.tables().gpos, 9, budget, positioning).ok_or_else(|| damaged("GPOS"))
}

fn each_subtable<'a, T: LookupSubtable<'a>>(
    table: Option<LayoutTable<'a>>,
    extension: u16,
    budget: &mut Budget,
    check: fn(T, &mut Budget) -> Option<()>,
) -> Option<()> {
    for lookup in table.into_iter().flat_map(|table| table.lookups) {
        for Raw(data, kind) in lookup.subtables.into_iter() {
            budget.spend(STEPS_PER_SUBTABLE)?;
            // ttf-parser follows an extension of an extension until the stack overflows.
            (kind != extension || number(data, 2, 2) != Some(extension.into())).then_some(())?;
            T::parse(data, kind).map_or(Some(()), |subtable| check(subtable, budget))?;
        }
    }
    Some(())
}

macro_rules! all_readable {
    ($budget:expr, $($coverages:expr),*) => {
        [$($coverages),*].into_iter().try_for_each(|list| (0..list.len()).try_for_each(|index| list.get(index).and($budget.spend(0))))
    };
}

fn substitution(subtable: Substitution, budget: &mut Budget) -> Option<()> {
    budget.spend(size_of_coverage(subtable.coverage()))?;
    match subtable {
        Substitution::Context(lookup) => context(lookup, budget),
        Substitution::ChainContext(lookup) => chained_context(lookup, budget),
        Substitution::ReverseChainSingle(lookup) => {
            all_readable!(budget, lookup.backtrack_coverages, lookup.lookahead_coverages)
        }
        _ => Some(()),
    }
}

fn positioning(subtable: Positioning, budget: &mut Budget) -> Option<()> {
    budget.spend(size_of_coverage(subtable.coverage()))?;
    match subtable {
        Positioning::Context(lookup) => context(lookup, budget),
        Positioning::ChainContext(lookup) => chained_context(lookup, budget),
        _ => Some(()),
    }
}

fn context(lookup: ContextLookup, budget: &mut Budget) -> Option<()> {
    let ContextLookup::Format3 { coverages, .. } = lookup else {
        return Some(());
    };
    all_readable!(budget, coverages)
}

fn chained_context(lookup: ChainedContextLookup, budget: &mut Budget) -> Option<()> {
    let ChainedContextLookup::Format3 {
        backtrack_coverages,
        input_coverages,
        lookahead_coverages,
        ..
    } = lookup
    else {
        return Some(());
    };
    all_readable!(budget, backtrack_coverages, input_coverages, lookahead_coverages)
}

fn size_of_coverage(coverage: Coverage) -> usize {
    match coverage {
        Coverage::Format1 { glyphs } => glyphs.len().into(),
        Coverage::Format2 { records } => records.len().into(),
    }
}
