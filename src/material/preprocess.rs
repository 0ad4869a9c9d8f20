//! Applies `#if` and macros to a shader, and finds the user's place again in the result.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::error::Outcome;
use super::expression::{Term, evaluate, is_identifier, tokens};
use super::macros::Defines;
use super::{MaterialError, MaterialErrorKind};
use crate::limits::{MAX_EFFECT_DEPTH, MAX_STATEMENT_TOKENS};
use crate::spelling::line_and_column;

pub(super) struct Source {
    pub path: PathBuf,
    /// With spaces for its comments.
    text: String,
    original: String,
}

/// One variant of a [`Source`].
pub(super) struct Expanded<'a> {
    source: &'a Source,
    pub text: String,
    /// Offsets in the text and in the source at which the two run alike again.
    marks: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    Waiting,
    Done,
}

impl Source {
    pub fn new(path: PathBuf, original: String) -> Self {
        let (mut text, mut depth, mut line_end) = (String::with_capacity(original.len()), 0, 0);
        for (offset, token) in tokens(&original) {
            let is_in_line_comment = offset < line_end;
            match token {
                _ if is_in_line_comment => {}
                "//" if depth == 0 => {
                    line_end =
                        original[offset..].find('\n').map_or(original.len(), |end| offset + end)
                }
                "/*" => depth += 1,
                "*/" if depth > 0 => depth -= 1,
                _ if depth == 0 => {
                    text.extend(
                        original.as_bytes()[text.len()..offset]
                            .iter()
                            .map(|&byte| if byte == b'\n' { '\n' } else { ' ' }),
                    );
                    text.push_str(token);
                }
                _ => {}
            }
        }
        Self { path, text, original }
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        tokens(&self.text).map(|(_, token)| token).filter(|token| is_identifier(token))
    }

    /// Whether it names this uniform or texture, or that texture's sampler.
    pub fn uses(&self, name: &str) -> bool {
        self.words().any(|word| matches!(word.strip_prefix(name), Some("" | "_sampler")))
    }

    /// The names in its conditions.
    pub fn tested_names(&self) -> impl Iterator<Item = &str> {
        let conditions = self.text.lines().filter_map(|line| Some(directive(line)?.1));
        conditions
            .flat_map(|condition| tokens(condition).map(|(_, token)| token))
            .filter(|token| is_identifier(token))
    }

    fn fault(&self, offset: usize, kind: MaterialErrorKind) -> MaterialError {
        let (line, column) =
            line_and_column(&self.original[..self.original.floor_char_boundary(offset)]);
        kind.at([line as u32, column as u32]).in_file(&self.path)
    }

    /// In a condition, a name that is not defined is a word.
    pub fn expand(&self, defines: &Defines) -> Outcome<Expanded<'_>> {
        let mut expanded = Expanded { source: self, text: String::new(), marks: Vec::new() };
        // Each open `#if`: its offset, its state, and whether it has had its `#else`.
        let (mut open, mut start) = (Vec::<(usize, Branch, bool)>::new(), 0);
        for line in self.text.split_inclusive('\n') {
            let (offset, indent) = (start, line.len() - line.trim_start().len());
            start += line.len();
            let is_shown = open.iter().all(|(_, branch, _)| *branch == Branch::Taken);
            let Some((name, condition)) = directive(line) else {
                expanded.push_line(if is_shown { line } else { "\n" }, offset, defines);
                continue;
            };
            let fault = |kind| self.fault(offset + indent, kind);
            let test = || {
                let look_up = |name| Ok(Term::of(defines.get(name).map_or(name, String::as_str)));
                evaluate(condition, look_up)
                    .map(|term| if term.is_true() { Branch::Taken } else { Branch::Waiting })
                    .map_err(fault)
            };
            let depth = open.len();
            match (name, open.last_mut()) {
                ("if", _) if depth == MAX_EFFECT_DEPTH => {
                    return Err(fault(MaterialErrorKind::PastLimit {
                        what: "levels of nesting",
                        limit: depth,
                    }));
                }
                ("if", _) => open.push((
                    offset + indent,
                    if is_shown { test()? } else { Branch::Done },
                    false,
                )),
                ("else" | "endif", _) if !condition.trim().is_empty() => {
                    return Err(fault(MaterialErrorKind::Syntax(format!(
                        "#{name} takes no condition"
                    ))));
                }
                ("elif", Some((_, branch, false))) => {
                    *branch = if *branch == Branch::Waiting { test()? } else { Branch::Done }
                }
                ("else", Some((_, branch, has_else @ false))) => {
                    (*branch, *has_else) = (
                        if *branch == Branch::Waiting { Branch::Taken } else { Branch::Done },
                        true,
                    );
                }
                ("endif", Some(_)) => _ = open.pop(),
                ("elif" | "else" | "endif", _) => {
                    return Err(fault(MaterialErrorKind::Syntax(format!("#{name} has no #if"))));
                }
                _ => {
                    return Err(fault(MaterialErrorKind::Syntax(format!(
                        "unknown directive '{name}'; there are #if, #elif, #else and #endif"
                    ))));
                }
            }
        }
        match open.last() {
            Some(&(offset, ..)) => {
                Err(self.fault(offset, MaterialErrorKind::Syntax("#if has no #endif".into())))
            }
            None => expanded.check_depth().map(|()| expanded),
        }
    }
}

/// Its name, and the rest of its line.
fn directive(line: &str) -> Option<(&str, &str)> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start();
    Some(rest.split_at(rest.find(|next: char| !next.is_alphabetic()).unwrap_or(rest.len())))
}

impl Expanded<'_> {
    fn push_line(&mut self, line: &str, offset: usize, defines: &Defines) {
        let mut copied = 0;
        self.marks.push((self.text.len(), offset));
        for (start, name, value) in
            tokens(line).filter_map(|(start, token)| Some((start, token, defines.get(token)?)))
        {
            self.text.extend([&line[copied..start], value]);
            copied = start + name.len();
            self.marks.push((self.text.len(), offset + copied));
        }
        self.text.push_str(&line[copied..]);
    }

    /// Shader compilers recurse along an expression and along a chain of `else if`, with no limit of their own.
    fn check_depth(&self) -> Outcome<()> {
        let (mut in_statement, mut elses) = (0, 0);
        for (offset, token) in tokens(&self.text) {
            in_statement = if matches!(token, ";" | "{" | "}") { 0 } else { in_statement + 1 };
            elses = if token == "fn" { 0 } else { elses + usize::from(token == "else") };
            let limits = [
                ("tokens in a statement", in_statement, MAX_STATEMENT_TOKENS),
                ("'else' in a function", elses, MAX_EFFECT_DEPTH),
            ];
            if let Some((what, _, limit)) =
                limits.into_iter().find(|(_, count, limit)| count > limit)
            {
                return Err(self.fault(Some(offset), MaterialErrorKind::PastLimit { what, limit }));
            }
        }
        Ok(())
    }

    /// The names that follow `var`.
    pub fn global_variables(&self) -> BTreeSet<&str> {
        let (mut names, mut depth, mut is_awaited) = (BTreeSet::new(), 0, false);
        for (_, token) in tokens(&self.text) {
            match token {
                "{" | "<" if token == "{" || is_awaited => depth += 1,
                "}" | ">" if token == "}" || is_awaited => depth -= 1,
                "var" if depth == 0 => is_awaited = true,
                name if depth == 0 && std::mem::take(&mut is_awaited) => _ = names.insert(name),
                _ => {}
            }
        }
        names
    }

    /// An error at an offset of [`text`](Self::text), or anywhere in the file.
    pub fn fault(&self, offset: Option<usize>, kind: MaterialErrorKind) -> MaterialError {
        let mark = |offset: usize| {
            self.marks[..self.marks.partition_point(|&(own, _)| own <= offset)]
                .last()
                .map(|&(own, theirs)| theirs + offset - own)
        };
        match offset.and_then(mark) {
            Some(offset) => self.source.fault(offset, kind),
            None => MaterialError::from(kind).in_file(&self.source.path),
        }
    }
}
