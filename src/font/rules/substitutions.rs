//! What each glyph can turn into, in any context.

use ttf_parser::Face;
use ttf_parser::gsub::{SingleSubstitution, SubstitutionSubtable as Subtable};

use super::glyph_set::{GlyphSet, covered};
use super::sequences::subtables;
use super::{Budget, MAX_STEPS};

/// A glyph, and one that it may become.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    source: u16,
    result: u16,
    /// Whether it is only a part of that.
    is_shared: bool,
}

#[derive(Default)]
pub(super) struct Graph {
    edges: Vec<Edge>,
    deleted: Vec<u16>,
    /// Those that can become several.
    pub split: Vec<u16>,
    ligatures: Vec<u16>,
}

impl Graph {
    /// That of the lookups whose indices are wanted.
    pub fn of(face: &Face, is_wanted: impl Fn(u16) -> bool) -> Option<Self> {
        let (mut graph, mut budget) = (Self::default(), Budget::of(MAX_STEPS));
        for (lookup, index) in subtables(face.tables().gsub, is_wanted) {
            budget.spend(0)?;
            let subtable = lookup.subtables.get::<Subtable>(index)?;
            if !matches!(subtable, Subtable::Context(_) | Subtable::ChainContext(_)) {
                for (glyph, index) in covered(subtable.coverage()) {
                    let before = graph.edges.len();
                    graph.add(&subtable, glyph, index, &mut budget);
                    budget.spend(graph.edges.len() - before)?;
                }
            }
        }
        // Subtables can share their bytes, and so repeat each other without end.
        graph.edges.sort_unstable();
        graph.edges.dedup();
        for glyphs in [&mut graph.deleted, &mut graph.split] {
            glyphs.sort_unstable();
            glyphs.dedup();
        }
        Some(graph)
    }

    fn add(
        &mut self,
        subtable: &Subtable,
        glyph: u16,
        index: u16,
        budget: &mut Budget,
    ) -> Option<()> {
        let mut becomes = |other: ttf_parser::GlyphId| {
            self.edges.push(Edge { source: glyph, result: other.0, is_shared: false })
        };
        match subtable {
            Subtable::Single(SingleSubstitution::Format1 { delta, .. }) => {
                becomes(ttf_parser::GlyphId(glyph.wrapping_add_signed(*delta)));
            }
            Subtable::Single(SingleSubstitution::Format2 { substitutes, .. }) => {
                becomes(substitutes.get(index)?)
            }
            Subtable::ReverseChainSingle(table) => becomes(table.substitutes.get(index)?),
            Subtable::Alternate(table) => {
                table.alternate_sets.get(index)?.alternates.into_iter().for_each(becomes)
            }
            Subtable::Multiple(table) => {
                let parts = table.sequences.get(index)?.substitutes;
                parts.into_iter().for_each(becomes);
                self.deleted.extend(parts.is_empty().then_some(glyph));
                self.split.extend((parts.len() > 1).then_some(glyph));
            }
            Subtable::Ligature(table) => {
                let ligatures = table.ligature_sets.get(index)?;
                budget.spend(ligatures.len().into())?;
                for ligature in (0..ligatures.len()).filter_map(|index| ligatures.get(index)) {
                    let parts = ligature.components.into_iter().map(|part| part.0).chain([glyph]);
                    self.edges.extend(
                        parts
                            .map(|source| Edge {
                                source,
                                result: ligature.glyph.0,
                                is_shared: !ligature.components.is_empty(),
                            })
                            .take(MAX_STEPS.saturating_sub(self.edges.len())),
                    );
                    self.ligatures.push(ligature.glyph.0);
                }
            }
            Subtable::Context(_) | Subtable::ChainContext(_) => {}
        }
        Some(())
    }

    /// `glyph` and all that it can become; `None` if it can vanish, or become very many.
    pub fn descendants(&self, glyph: u16) -> Option<Vec<u16>> {
        self.reached(glyph, |_| true)
    }

    /// The same, short of ligatures that need other glyphs too.
    pub fn forms(&self, glyph: u16) -> Option<Vec<u16>> {
        self.reached(glyph, |edge| !edge.is_shared)
    }

    fn reached(&self, glyph: u16, counts: impl Fn(&Edge) -> bool) -> Option<Vec<u16>> {
        const MOST: usize = 64;
        let (mut found, mut visited) = (vec![glyph], 0);
        while let Some(&next) = found.get(visited) {
            let own = &self.edges[self.edges.partition_point(|edge| edge.source < next)..];
            for &Edge { result, .. } in
                own.iter().take_while(|edge| edge.source == next).filter(|edge| counts(edge))
            {
                if !found.contains(&result) {
                    (found.len() < MOST).then(|| found.push(result))?;
                }
            }
            visited += 1;
        }
        (!found.iter().any(|glyph| self.deleted.contains(glyph))).then_some(found)
    }

    /// Adds every glyph that can vanish or become one of `glyphs`, or a ligature if those count.
    pub fn add_ancestors(mut self, glyphs: &mut GlyphSet, with_ligatures: bool) {
        glyphs.extend(
            self.deleted.into_iter().chain(self.ligatures.into_iter().filter(|_| with_ligatures)),
        );
        self.edges.sort_unstable_by_key(|edge| edge.result);
        let results = self.edges.iter().map(|edge| edge.result);
        let mut pending: Vec<u16> = results.filter(|&result| glyphs.contains(result)).collect();
        pending.dedup();
        while let Some(glyph) = pending.pop() {
            let edges = &self.edges[self.edges.partition_point(|edge| edge.result < glyph)..];
            let sources =
                edges.iter().take_while(|edge| edge.result == glyph).map(|edge| edge.source);
            pending.extend(sources.filter(|&source| glyphs.insert(source)));
        }
    }
}
