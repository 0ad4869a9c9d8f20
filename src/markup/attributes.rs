//! Reads a tag's attributes as typed values.

use super::MarkupErrorKind;
use super::error::{Fault, nearest};
use super::scanner::{Attribute, Scanner, Word};
use super::values::{Distance, Value};
use crate::text::Length;

/// The attributes of one tag, each known to it and given once.
pub(super) struct Attributes<'a> {
    tag: &'static str,
    /// Where the tag starts.
    pub offset: usize,
    given: Vec<(&'static str, Word<'a>)>,
}

impl<'a> Attributes<'a> {
    /// Reads up to the tag's `>`. In `<tag=value>`, the value is that of the first of `known`.
    pub fn scan(
        scanner: &mut Scanner<'a>,
        tag: &'static str,
        offset: usize,
        known: &[&'static str],
    ) -> Result<Self, Fault> {
        let mut given = Vec::new();
        while let Some(Attribute { name, value }) = scanner.attribute()? {
            let is_meant =
                |known: &&&str| name.text.is_empty() || known.eq_ignore_ascii_case(name.text);
            let Some(&attribute) = known.iter().find(is_meant) else {
                let nearest = nearest(name.text, known.iter().copied());
                return Err(MarkupErrorKind::UnknownAttribute {
                    tag,
                    name: name.text.to_owned(),
                    nearest,
                }
                .at(name.offset));
            };
            if given.iter().any(|(earlier, _)| *earlier == attribute) {
                return Err(MarkupErrorKind::RepeatedAttribute(attribute).at(name.offset));
            }
            given.push((attribute, value.unwrap_or(Word { text: "", ..name })));
        }
        Ok(Self { tag, offset, given })
    }

    pub fn get<T: Value>(&self, attribute: &'static str) -> Result<Option<T>, Fault> {
        let Some((_, word)) = self.given.iter().find(|(name, _)| *name == attribute) else {
            return Ok(None);
        };
        let invalid = || {
            let (value, nearest) = (word.text.to_owned(), T::nearest(word.text));
            MarkupErrorKind::InvalidValue { attribute, value, expected: T::EXPECTED, nearest }
                .at(word.offset)
        };
        T::read(word.text.trim()).map(Some).ok_or_else(invalid)
    }

    pub fn require<T: Value>(&self, attribute: &'static str) -> Result<T, Fault> {
        self.get(attribute)?
            .ok_or(MarkupErrorKind::MissingAttribute { tag: self.tag, attribute }.at(self.offset))
    }

    pub fn distance(&self, attribute: &'static str) -> Result<Option<Length>, Fault> {
        Ok(self.get(attribute)?.map(|Distance(length)| length))
    }
}
