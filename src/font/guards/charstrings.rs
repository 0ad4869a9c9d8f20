//! Runs a CFF charstring just far enough to follow its calls. The length of a hint mask depends on the stack, so they
//! cannot be found by reading alone.

use super::cff::{Cff, Index, small_integer};
use crate::font::tables::{Budget, read};

/// ttf-parser's.
const MAX_DEPTH: u8 = 10;

pub(super) fn walk(cff: &Cff, glyph: u16, budget: &mut Budget) -> Option<()> {
    let charstring = cff.charstrings.get(glyph.into()).unwrap_or_default();
    let stack = Vec::with_capacity(48);
    Machine {
        cff,
        glyph,
        budget,
        stack,
        locals: None,
        stems: 0,
        variation_choice: 0,
        is_in_accented: false,
    }
    .run(charstring, 0)
}

struct Machine<'a> {
    cff: &'a Cff<'a>,
    glyph: u16,
    budget: &'a mut Budget,
    /// `None` for a number that has a fraction or was blended.
    stack: Vec<Option<i32>>,
    locals: Option<Index<'a>>,
    stems: usize,
    variation_choice: usize,
    is_in_accented: bool,
}

impl Machine<'_> {
    fn run(&mut self, mut code: &[u8], depth: u8) -> Option<()> {
        (depth <= MAX_DEPTH).then(|| self.budget.spend(code.len()))??;
        while let Some(&operator) = code.first() {
            let mut length = 1;
            match operator {
                28 | 32..=254 => {
                    let value;
                    (value, length) = small_integer(code)?;
                    self.stack.push(Some(value));
                }
                255 => {
                    self.stack.push(
                        read::<i32>(code, 1)
                            .filter(|fixed| fixed & 0xFFFF == 0)
                            .map(|fixed| fixed >> 16),
                    );
                    length = 5;
                }
                // Stems, and the masks that have a bit for each.
                1 | 3 | 18 | 23 | 19 | 20 => {
                    self.stems += self.stack.drain(..).len() / 2;
                    length += if matches!(operator, 19 | 20) { self.stems.div_ceil(8) } else { 0 };
                }
                10 => {
                    self.locals = self.locals.or_else(|| self.cff.locals(self.glyph));
                    self.call(self.locals?, depth)?;
                }
                29 => self.call(self.cff.globals, depth)?,
                11 => break,
                14 => return self.end(depth),
                15 => self.variation_choice = self.pop_count()?,
                16 => self.blend()?,
                _ => {
                    self.stack.clear();
                    length += usize::from(operator == 12);
                }
            }
            code = code.get(length..).unwrap_or_default();
        }
        Some(())
    }

    fn pop_count(&mut self) -> Option<usize> {
        self.stack.pop()??.try_into().ok()
    }

    fn call(&mut self, subroutines: Index, depth: u8) -> Option<()> {
        let bias = match subroutines.count {
            ..1240 => 107,
            1240..33_900 => 1131,
            _ => 32_768,
        };
        let index = self.stack.pop()?? + bias;
        self.run(subroutines.get(index.try_into().ok()?)?, depth + 1)
    }

    fn blend(&mut self) -> Option<()> {
        let count = self.pop_count()?;
        let start = self
            .stack
            .len()
            .checked_sub(count.checked_mul(1 + self.cff.region_count(self.variation_choice)?)?)?;
        self.stack.truncate(start);
        self.stack.resize(start + count, None);
        Some(())
    }

    /// With four operands, the glyph is a letter and an accent.
    fn end(&mut self, depth: u8) -> Option<()> {
        match self.stack[..] {
            [] => Some(()),
            _ if self.is_in_accented => None,
            [.., _, _, letter, accent] => {
                (self.is_in_accented, self.stack) = (true, Vec::new());
                [letter, accent].into_iter().try_for_each(|code| {
                    self.run(self.cff.charstrings.get(self.cff.standard_glyph(code?)?)?, depth + 1)
                })
            }
            _ => Some(()),
        }
    }
}
