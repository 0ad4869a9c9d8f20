//! Helps with names that were mistyped, and with saying where.

use std::fmt;

/// The candidate that is the fewest edits away from `name`, in any case.
pub(crate) fn nearest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    const COMPARED_CHARS: usize = 32;
    let folded = |name: &str| {
        name.chars().take(COMPARED_CHARS).flat_map(char::to_lowercase).collect::<String>()
    };
    let name = folded(name);
    candidates.into_iter().min_by_key(|candidate| strsim::osa_distance(&name, &folded(candidate)))
}

/// The end of a message that names the nearest known word, if there is one.
pub(crate) struct Suggestion<'a>(pub Option<&'a str>);

impl fmt::Display for Suggestion<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(Ok(()), |nearest| write!(formatter, "; the nearest is '{nearest}'"))
    }
}

/// The line, and the column in characters, that follow `before`. Both count from 1.
pub(crate) fn line_and_column(before: &str) -> (usize, usize) {
    let before = before.replace("\r\n", "\n");
    let lines = || before.split(['\n', '\r']);
    (lines().count(), lines().next_back().map_or(0, |line| line.chars().count()) + 1)
}
