//! What each glyph can turn into, under any feature and in any context.

use ttf_parser::Face;
use ttf_parser::gsub::{SingleSubstitution, SubstitutionSubtable as Subtable};

use super::Budget;
use super::glyph_set::{GlyphSet, covered};

#[derive(Default)]
pub(super) struct Graph {
    /// A glyph, and one that it may become or become part of.
    edges: Vec<(u16, u16)>,
    deleted: Vec<u16>,
    ligatures: Vec<u16>,
}

impl Graph {
    pub fn of(face: &Face) -> Option<Self> {
        let (mut graph, mut budget) = (Self::default(), Budget::FULL);
        for lookup in face.tables().gsub.iter().flat_map(|gsub| gsub.lookups) {
            for index in 0..lookup.subtables.len() {
                budget.spend(0)?;
                let subtable = lookup.subtables.get::<Subtable>(index)?;
                if !matches!(subtable, Subtable::Context(_) | Subtable::ChainContext(_)) {
                    for (glyph, index) in covered(subtable.coverage()) {
                        let before = graph.edges.len();
                        graph.add(&subtable, glyph, index);
                        budget.spend(graph.edges.len() - before)?;
                    }
                }
            }
        }
        Some(graph)
    }

    fn add(&mut self, subtable: &Subtable, glyph: u16, index: u16) -> Option<()> {
        let mut becomes = |other: ttf_parser::GlyphId| self.edges.push((glyph, other.0));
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
            }
            Subtable::Ligature(table) => {
                let ligatures = table.ligature_sets.get(index)?;
                for ligature in (0..ligatures.len()).filter_map(|index| ligatures.get(index)) {
                    let parts = ligature.components.into_iter().map(|part| part.0).chain([glyph]);
                    self.edges.extend(
                        parts
                            .map(|part| (part, ligature.glyph.0))
                            .take(Budget::FULL.0.saturating_sub(self.edges.len())),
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
        const MOST: usize = 64;
        let (mut found, mut visited) = (vec![glyph], 0);
        while let Some(&next) = found.get(visited) {
            for &(_, result) in self.edges.iter().filter(|(source, _)| *source == next) {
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
        self.edges.sort_unstable_by_key(|&(_, result)| result);
        let results = self.edges.iter().map(|&(_, result)| result);
        let mut pending: Vec<u16> = results.filter(|&result| glyphs.contains(result)).collect();
        pending.dedup();
        while let Some(glyph) = pending.pop() {
            let edges = &self.edges[self.edges.partition_point(|&(_, result)| result < glyph)..];
            let sources =
                edges.iter().take_while(|(_, result)| *result == glyph).map(|&(source, _)| source);
            pending.extend(sources.filter(|&source| glyphs.insert(source)));
        }
    }
}
