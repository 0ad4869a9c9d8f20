//! What an effect knows of a property's name, whichever of its passes are on.

use super::property::Declared;
use super::variant::split_name;
use super::{EffectFile, MaterialErrorKind, Texture, Value};

impl EffectFile {
    /// The declarations that `name` or `pass.name` stands for.
    fn declared<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Declared> {
        let (owner, name) = split_name(name);
        let passes = self.inner.passes.iter().filter(move |written| {
            owner.is_none_or(|owner| owner == self.inner.passes[written.owner.0].pass.name)
        });
        passes.flat_map(|written| &written.properties).filter(move |property| property.name == name)
    }

    pub(super) fn property_names(&self) -> impl Iterator<Item = &str> {
        self.inner.whole.names()
    }

    pub(super) fn has_property(&self, name: &str) -> bool {
        self.declared(name).next().is_some() || !self.inner.whole.places(name).is_empty()
    }

    /// Whether a saved value of this name has no use any more.
    pub(super) fn has_dropped(&self, name: &str) -> bool {
        !self.has_property(name) || self.declared(name).any(|property| property.editor.deprecated)
    }

    pub(super) fn is_hidden(&self, name: &str) -> bool {
        self.has_property(name) && self.declared(name).all(|property| !property.editor.visible)
    }

    /// Whether `name` is a property that sets `uniform`, or channels of it.
    pub(super) fn targets(&self, name: &str, uniform: &str) -> bool {
        self.declared(name).any(|property| property.uniform == uniform)
    }

    /// 2 for a property with a target, and 1 more for a name within one pass.
    pub(super) fn narrowness(&self, name: &str) -> u8 {
        2 * u8::from(self.declared(name).any(|property| property.has_target))
            + u8::from(name.contains('.'))
    }

    /// Whether `text` is a texture here, and not a colour.
    pub(super) fn takes_texture(&self, name: &str, text: &str) -> bool {
        let places = self.inner.whole.places(name);
        places.first().map_or_else(
            || self.has_property(name) && Texture::is_name(text),
            |place| place.is_texture(),
        )
    }

    pub(super) fn check_value(&self, name: &str, value: &Value) -> Result<(), MaterialErrorKind> {
        self.inner.whole.places(name).iter().try_for_each(|place| place.check(name, value))?;
        value
            .numbers()
            .iter()
            .all(|number| number.is_finite())
            .then_some(())
            .ok_or_else(|| MaterialErrorKind::invalid(name, "finite"))
    }
}
