//! Which glyphs a font's rules can see side by side, other than to kern them.
//!
//! If no two neighbours in a word are so entangled, no ligature or context applies to it, and each glyph's form and
//! advance depend only on the glyph that follows. Wherever it cannot tell, it answers that they are.

use std::ops::RangeInclusive;

use foldhash::HashSet;
use ttf_parser::gpos::PairAdjustment;
use ttf_parser::opentype_layout::{ClassDefinition, Coverage, LayoutTable};

use super::glyph_set::GlyphSet;
use super::sequences::{Place, Reader};
use super::substitutions::Graph;
use super::{Budget, MAX_STEPS, Skips, has_other_rules};
use crate::font::Font;

/// What the shapers turn on for horizontal, left-to-right text with no fraction slash.
const DEFAULT_FEATURES: [&[u8; 4]; 19] = [
    b"rvrn", b"ltra", b"ltrm", b"ccmp", b"locl", b"rlig", b"calt", b"clig", b"liga", b"rclt",
    b"kern", b"dist", b"curs", b"mark", b"mkmk", b"abvm", b"blwm", b"Harf", b"Buzz",
];
/// More pairs of sets than this would take longer to ask than the shaper does.
const MAX_LINKS: usize = 4096;

type Ranges = Vec<RangeInclusive<u16>>;

pub(crate) struct Entanglements {
    graph: Graph,
    skips: Skips,
    /// Neighbours that a rule names one by one.
    named: HashSet<[u16; 2]>,
    /// Sets of glyphs that are neighbours in a rule.
    links: HashSet<[Ranges; 2]>,
    /// Glyphs that a rule of one place matches. The lookup that it calls can read further.
    triggers: Ranges,
    budget: Budget,
}

/// One character's part in [`Entanglements`].
pub(crate) struct Ties {
    forms: Vec<u16>,
    /// The links that it can start, and those that it can end.
    links: [Vec<u16>; 2],
}

impl Entanglements {
    /// Under the default features and these. `None` if anything may be entangled.
    pub fn of(font: &Font, features: &[([u8; 4], u32)]) -> Option<Self> {
        let face = Some(font.face()).filter(|face| !has_other_rules(face))?;
        let mut budget = Budget::of(MAX_STEPS);
        let [substitutions, positionings] = [face.tables().gsub, face.tables().gpos]
            .map(|table| active_lookups(table, features, &mut budget));
        let (substitutions, positionings) = (substitutions?, positionings?);
        let graph = Graph::of(face, |index| substitutions.contains(index))?;
        let mut own = Self {
            graph,
            skips: Skips::of(face),
            named: HashSet::default(),
            links: HashSet::default(),
            triggers: Vec::new(),
            budget,
        };
        own.read(
            face,
            [&substitutions, &positionings].map(|active| |index| active.contains(index)),
        )?;
        Some(own)
    }

    /// `None` if the character is entangled with all others.
    pub fn ties(&self, font: &Font, character: char) -> Option<Ties> {
        let forms = self.graph.forms(font.glyph_for(character)?.0)?;
        let is_unruly = |form: &u16| {
            self.graph.split.contains(form)
                || self.skips.may_skip(font.face(), *form, false)
                || self.triggers.iter().any(|range| range.contains(form))
        };
        let holds_form = |ranges: &Ranges| {
            forms.iter().any(|form| {
                ranges
                    .get(ranges.partition_point(|range| range.end() < form))
                    .is_some_and(|range| range.contains(form))
            })
        };
        let links = [0, 1].map(|end| {
            (0..)
                .zip(&self.links)
                .filter(|(_, link)| holds_form(&link[end]))
                .map(|(index, _)| index)
                .collect()
        });
        (!forms.iter().any(is_unruly)).then_some(Ties { forms, links })
    }

    pub fn are_entangled(&self, first: &Ties, second: &Ties) -> bool {
        first.forms.iter().any(|&a| second.forms.iter().any(|&b| self.named.contains(&[a, b])))
            || second.links[1].iter().any(|link| first.links[0].binary_search(link).is_ok())
    }

    /// In order, and apart.
    fn ranges(&mut self, place: Place) -> Option<Ranges> {
        let mut ranges: Ranges = match place {
            Place::Glyph(glyph) => vec![glyph..=glyph],
            Place::Covered(Coverage::Format1 { glyphs }) => {
                glyphs.into_iter().map(|glyph| glyph.0..=glyph.0).collect()
            }
            Place::Covered(Coverage::Format2 { records }) => {
                records.into_iter().map(|range| range.start.0..=range.end.0).collect()
            }
            Place::Class(_, 0) => vec![0..=u16::MAX],
            Place::Class(ClassDefinition::Format1 { start, classes }, class) => {
                self.budget.spend(classes.len().into())?;
                (start.0..=u16::MAX)
                    .zip(classes)
                    .filter(|&(_, own)| own == class)
                    .map(|(glyph, _)| glyph..=glyph)
                    .collect()
            }
            Place::Class(ClassDefinition::Format2 { records }, class) => {
                self.budget.spend(records.len().into())?;
                records
                    .into_iter()
                    .filter(|range| range.value == class)
                    .map(|range| range.start.0..=range.end.0)
                    .collect()
            }
            Place::Class(ClassDefinition::Empty, _) => Vec::new(),
        };
        self.budget.spend(ranges.len())?;
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|next, last| {
            let joins = *next.start() <= last.end().saturating_add(1);
            *last = *last.start()..=if joins { *next.end().max(last.end()) } else { *last.end() };
            joins
        });
        Some(ranges)
    }
}

impl Reader for Entanglements {
    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    /// A rule that applies matches all its places, so watching its first two is enough.
    fn rule<'t>(&mut self, mut places: impl Iterator<Item = Place<'t>>) -> Option<()> {
        self.budget.spend(0)?;
        match (places.next()?, places.next()) {
            (Place::Glyph(first), Some(Place::Glyph(second))) => {
                _ = self.named.insert([first, second])
            }
            (first, Some(second)) => {
                let link = [self.ranges(first)?, self.ranges(second)?];
                self.links.insert(link);
            }
            (only, None) => {
                let ranges = self.ranges(only)?;
                self.triggers.extend(ranges);
            }
        }
        (self.links.len() <= MAX_LINKS).then_some(())
    }

    fn pairs(&mut self, pairs: PairAdjustment, uses_up_second: bool) -> Option<()> {
        let places = [Place::Covered(pairs.coverage()), Place::Class(ClassDefinition::Empty, 0)];
        if uses_up_second { self.rule(places.into_iter()) } else { self.budget.spend(0) }
    }
}

/// The indices of the lookups that may be on, in any script and language.
fn active_lookups(
    table: Option<LayoutTable>,
    stated: &[([u8; 4], u32)],
    budget: &mut Budget,
) -> Option<GlyphSet> {
    let mut active = GlyphSet::new();
    let Some(table) = table else {
        return Some(active);
    };
    // A variation can give any feature other lookups.
    active.extend((0..table.lookups.len()).filter(|_| table.variations.is_some()));
    let mut required = GlyphSet::new();
    for language in table
        .scripts
        .into_iter()
        .flat_map(|script| script.default_language.into_iter().chain(script.languages))
    {
        budget.spend(0)?;
        required.extend(language.required_feature.into_iter());
    }
    for (index, feature) in (0..=u16::MAX).zip(table.features) {
        let tag = feature.tag.to_bytes();
        let is_default = DEFAULT_FEATURES.iter().any(|known| known.eq_ignore_ascii_case(&tag));
        if is_default || required.contains(index) || stated.iter().any(|(own, _)| *own == tag) {
            budget.spend(feature.lookup_indices.len().into())?;
            active.extend(feature.lookup_indices.into_iter());
        }
    }
    Some(active)
}
