//! Reads a tag's attributes as typed values.

use super::{MarkupAssets, MarkupErrorKind};
use std::collections::BTreeMap;

use super::error::Fault;
use super::paints::Written;
use super::scanner::{Attribute, Scanner, Word};
use super::values::{Distance, Value};
use crate::image::Image;
use crate::spelling::nearest;
use crate::text::{Length, Paint, Pattern, Style};

/// The attributes of one tag, each known to it and given once.
pub(super) struct Attributes<'a> {
    tag: &'static str,
    /// Where the tag starts.
    offset: usize,
    assets: &'a MarkupAssets,
    given: Vec<(&'static str, Word<'a>)>,
}

impl<'a> Attributes<'a> {
    /// Reads up to the tag's `>`. In `<tag=value>`, the value is that of the first of `known`.
    pub fn scan(
        scanner: &mut Scanner<'a>,
        tag: &'static str,
        offset: usize,
        known: impl Iterator<Item = &'static str> + Clone,
        assets: &'a MarkupAssets,
    ) -> Result<Self, Fault> {
        let mut given = Vec::new();
        while let Some(Attribute { name, value }) = scanner.attribute()? {
            let is_meant =
                |known: &&str| name.text.is_empty() || known.eq_ignore_ascii_case(name.text);
            let Some(attribute) = known.clone().find(is_meant) else {
                let nearest = nearest(name.text, known);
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
        Ok(Self { tag, offset, assets, given })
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
        self.get(attribute)?.ok_or(self.missing(attribute))
    }

    pub fn missing(&self, attribute: &'static str) -> Fault {
        MarkupErrorKind::MissingAttribute { tag: self.tag, attribute }.at(self.offset)
    }

    pub fn image(&self, name: String) -> Result<Image, Fault> {
        self.asset("image", &self.assets.images, name).cloned()
    }

    pub fn with_material(&self, name: String, style: Style) -> Result<Style, Fault> {
        Ok(self.asset("material", &self.assets.materials, name)?(style))
    }

    fn asset<'b, T>(
        &self,
        what: &'static str,
        known: &'b BTreeMap<String, T>,
        name: String,
    ) -> Result<&'b T, Fault> {
        known.get(&name).ok_or_else(|| {
            let nearest = nearest(&name, known.keys().map(String::as_str)).map(str::to_owned);
            MarkupErrorKind::UnknownAsset { what, name, nearest }.at(self.offset)
        })
    }

    /// The paint in `attribute`, placed as `map` and `tile` say.
    pub fn paint(&self, attribute: &'static str) -> Result<Option<Paint>, Fault> {
        let (mapping, tile) = (self.get("map")?.unwrap_or_default(), self.distance("tile")?);
        Ok(match self.get(attribute)? {
            None => None,
            Some(Written::Solid(color)) => Some(Paint::Solid(color)),
            Some(Written::Gradient(pattern)) => Some(Paint::new(pattern, mapping)),
            Some(Written::Texture(name)) => {
                Some(Paint::new(Pattern::Texture(self.image(name)?, tile), mapping))
            }
        })
    }

    pub fn distance(&self, attribute: &'static str) -> Result<Option<Length>, Fault> {
        Ok(self.get(attribute)?.map(|Distance(length)| length))
    }
}
