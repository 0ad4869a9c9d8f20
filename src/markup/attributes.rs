//! Reads a tag's attributes as typed values.

use super::MarkupErrorKind;
use super::error::{Fault, nearest};
use super::scanner::{Attribute, Scanner, Word};
use crate::text::{Color, Length};

/// The attributes of one tag, each known to it and given once.
pub(super) struct Attributes<'a>(Vec<(&'static str, Word<'a>)>);

impl<'a> Attributes<'a> {
    /// Reads up to the tag's `>`. In `<tag=value>`, the value is that of the first of `known`.
    pub fn scan(
        scanner: &mut Scanner<'a>,
        tag: &'static str,
        known: &[&'static str],
    ) -> Result<Self, Fault> {
        let mut given = Self(Vec::new());
        while let Some(Attribute { name, value }) = scanner.attribute()? {
            let is_meant =
                |known: &&&str| name.text.is_empty() || known.eq_ignore_ascii_case(name.text);
            let Some(&attribute) = known.iter().find(is_meant) else {
                let nearest = nearest(name.text, known.iter().copied());
                let unknown =
                    MarkupErrorKind::UnknownAttribute { tag, name: name.text.to_owned(), nearest };
                return Err(unknown.at(name.offset));
            };
            if given.has(attribute) {
                return Err(MarkupErrorKind::RepeatedAttribute(attribute).at(name.offset));
            }
            given.0.push((attribute, value.unwrap_or(Word { text: "", ..name })));
        }
        Ok(given)
    }

    pub fn has(&self, attribute: &str) -> bool {
        self.0.iter().any(|(name, _)| *name == attribute)
    }

    pub fn get<T: Value>(&self, attribute: &'static str) -> Result<Option<T>, Fault> {
        let Some((_, word)) = self.0.iter().find(|(name, _)| *name == attribute) else {
            return Ok(None);
        };
        let invalid = || {
            let (value, nearest) = (word.text.to_owned(), T::nearest(word.text));
            MarkupErrorKind::InvalidValue { attribute, value, expected: T::EXPECTED, nearest }
                .at(word.offset)
        };
        T::read(word.text.trim()).map(Some).ok_or_else(invalid)
    }
}

/// A type that an attribute can have.
pub(super) trait Value: Sized {
    const EXPECTED: &'static str;

    fn read(text: &str) -> Option<Self>;

    fn nearest(_text: &str) -> Option<&'static str> {
        None
    }
}

impl Value for Length {
    const EXPECTED: &'static str = "a length such as 2px, 0.1em or 0";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

impl Value for [Length; 2] {
    const EXPECTED: &'static str = "two lengths such as 2px,0.1em";

    fn read(text: &str) -> Option<Self> {
        let (x, y) = text.split_once(',').or_else(|| text.split_once(' '))?;
        Some([x.parse().ok()?, y.parse().ok()?])
    }
}

impl Value for Color {
    const EXPECTED: &'static str = "a CSS colour";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn nearest(text: &str) -> Option<&'static str> {
        let names = csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str());
        let is_name = !text.is_empty() && text.chars().all(char::is_alphabetic);
        is_name.then(|| nearest(text, names.chain(["transparent"])))
    }
}

impl Value for bool {
    const EXPECTED: &'static str = "true or false";

    fn read(text: &str) -> Option<Self> {
        if text.is_empty() { Some(true) } else { text.to_ascii_lowercase().parse().ok() }
    }

    fn nearest(text: &str) -> Option<&'static str> {
        Some(nearest(text, ["true", "false"]))
    }
}

impl Value for u32 {
    const EXPECTED: &'static str = "a whole number";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}
