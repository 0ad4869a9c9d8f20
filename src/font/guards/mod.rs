//! Refuses fonts and glyphs that would stall or crash ttf-parser, the shaper or the atlas.
//!
//! ttf-parser bounds the depth of nesting but not the work, and cannot be stopped once it has begun. So each glyph is
//! first walked here, along the same path and on a budget.

mod cff;
mod charstrings;
mod composites;
mod geometry;
mod lookups;
mod paints;

use ttf_parser::Face;

pub(super) use self::geometry::check_outline;
use super::FontError;
use super::tables::Budget;
use crate::limits::{MAX_FONT_STEPS, MAX_GLYPH_STEPS};

/// For what is read of a font before any one glyph is asked for, and for every colour glyph.
pub(super) fn check_font(face: &Face) -> Result<(), FontError> {
    let mut budget = Budget::of(MAX_FONT_STEPS);
    let outcome = lookups::check(face, &mut budget).and_then(|()| {
        // Only in such fonts does the shaper itself read glyphs, to measure them.
        let tables = face.tables();
        let is_measured = tables.colr.is_some() || (face.is_variable() && tables.hvar.is_none());
        let programs = Programs { colr: paints::Colr::of(face), ..Programs::of_outlines(face) };
        let count = tables.cff.map_or(0, |cff| cff.number_of_glyphs()).max(face.number_of_glyphs());
        let mut glyphs = (0..count).chain(paints::glyphs(face)).filter(|_| is_measured);
        glyphs.try_for_each(|glyph| {
            budget.spend(programs.check(glyph)?).ok_or(FontError::DamagedGlyph(glyph))
        })
    });
    if budget.is_spent() {
        return Err(FontError::TooLarge { measure: "steps to read", limit: MAX_FONT_STEPS });
    }
    outcome
}

/// Before the glyph's own outline is read.
pub(super) fn check_contours(face: &Face, glyph: u16) -> Result<(), FontError> {
    Programs::of_outlines(face).check(glyph).map(drop)
}

/// The tables whose glyphs refer to other parts of them.
struct Programs<'a> {
    glyf: Option<composites::Glyf<'a>>,
    /// `Some(None)` for one that ttf-parser reads but that is too irregular to follow.
    cffs: [Option<Option<cff::Cff<'a>>>; 2],
    colr: Option<paints::Colr<'a>>,
}

impl<'a> Programs<'a> {
    fn of_outlines(face: &'a Face<'a>) -> Self {
        let tables = face.tables();
        Self {
            glyf: composites::Glyf::of(face),
            cffs: [
                tables.cff.map(|_| cff::Cff::version_1(face)),
                tables.cff2.map(|_| cff::Cff::version_2(face)),
            ],
            colr: None,
        }
    }

    /// Returns how many steps it takes.
    fn check(&self, glyph: u16) -> Result<usize, FontError> {
        let mut budget = Budget::of(MAX_GLYPH_STEPS);
        let walked = self.outline(glyph, &mut budget).and_then(|()| {
            self.colr.as_ref().map_or(Some(()), |colr| {
                colr.walk(glyph, &mut budget, &|part, budget| self.outline(part, budget))
            })
        });
        match walked {
            Some(()) => Ok(MAX_GLYPH_STEPS - budget.left()),
            None if budget.is_spent() => Err(FontError::GlyphTooComplex {
                glyph,
                measure: "steps to read",
                limit: MAX_GLYPH_STEPS,
            }),
            None if self.cffs[1]
                .as_ref()
                .is_some_and(|cff| cff.as_ref().is_some_and(|cff| cff.is_misread(glyph))) =>
            {
                Err(FontError::Cff2Subroutines(glyph))
            }
            None => Err(FontError::DamagedGlyph(glyph)),
        }
    }

    fn outline(&self, glyph: u16, budget: &mut Budget) -> Option<()> {
        self.glyf.as_ref().map_or(Some(()), |glyf| glyf.walk(glyph, 0, budget))?;
        self.cffs
            .iter()
            .flatten()
            .try_for_each(|cff| charstrings::walk(cff.as_ref()?, glyph, budget))
    }
}
