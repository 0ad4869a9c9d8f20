use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::error::Outcome;
use super::files::{self, Files, beside, name_from};
use super::state::State;
use super::stored::Stored;
use super::variant::Variant;
use super::{EffectFile, MaterialError, MaterialErrorKind, Pass, Texture, Value};
use crate::lock::lock;

/// An [`EffectFile`] with values for its properties and macros. Add it to a style with
/// [`Style::with_effect`](crate::Style::with_effect).
///
/// Clones are one material. A new value shows at the next `prepare`, with no new mesh or pipeline. New macros or a new
/// effect show only in meshes that are generated afterwards.
#[derive(Clone)]
pub struct Material(Arc<Mutex<State>>);

impl crate::text::Effect for Material {}

/// Sets a property without looking up its name. It serves one material for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PropertyHandle {
    material: u64,
    index: usize,
}

impl Material {
    /// A material with all the effect's defaults.
    pub fn new(effect: &EffectFile) -> Result<Self, MaterialError> {
        State::new(effect, Stored::default(), Path::new(""), &Files::DISK).map(Self::of)
    }

    /// Reads a material's JSON file, and the effect that it names. Migrations are applied, but the file is not changed.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, MaterialError> {
        let path = path.as_ref();
        let missing = || MaterialError::from(MaterialErrorKind::Missing("effect")).in_file(path);
        let name = Stored::open(path, &Files::DISK)?.effect.ok_or_else(missing)?;
        Self::open_for(&EffectFile::open(beside(path, &name))?, path)
    }

    /// Like [`open`](Self::open), for an effect that is open already. The file need not name it.
    pub fn open_for(effect: &EffectFile, path: impl AsRef<Path>) -> Result<Self, MaterialError> {
        Self::open_with(effect, path, files::read)
    }

    /// Like [`open_for`](Self::open_for), but `read` supplies the file and its textures.
    pub fn open_with(
        effect: &EffectFile,
        path: impl AsRef<Path>,
        read: impl Fn(&Path) -> std::io::Result<Vec<u8>>,
    ) -> Result<Self, MaterialError> {
        let (path, files) = (path.as_ref(), Files(&read));
        let stored = effect.migrated(Stored::open(path, &files)?, path)?;
        State::new(effect, stored, path, &files).map(Self::of).map_err(|error| error.in_file(path))
    }

    fn of(state: State) -> Self {
        Self(Arc::new(Mutex::new(state)))
    }

    /// Another material with the same values, to change on its own.
    pub fn duplicate(&self) -> Result<Self, MaterialError> {
        lock(&self.0).duplicate().map(Self::of)
    }

    /// Writes its file, with the values that have been set and without those that migrations have replaced. A failure
    /// leaves any earlier file as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), MaterialError> {
        let (path, state) = (path.as_ref(), lock(&self.0));
        let mut stored = state.to_stored(path)?;
        let deprecated = std::mem::take(&mut stored.deprecated);
        stored.properties.retain(|name, _| {
            !(deprecated.properties.contains(name) && state.effect.has_dropped(name))
        });
        stored
            .macros
            .retain(|name, _| !deprecated.macros.contains(name) || state.macros.contains_key(name));
        stored.effect = Some(name_from(path, state.effect.path()));
        files::replace(path, &stored.into_text())
    }

    /// The effect that it has values for.
    pub fn effect(&self) -> EffectFile {
        lock(&self.0).effect.clone()
    }

    /// Moves it to a new version of its effect, with that one's migrations. After an error it is as it was.
    pub fn set_effect(&self, effect: &EffectFile) -> Result<(), MaterialError> {
        self.change(|state| state.move_to(effect))
    }

    /// The passes that its switches leave on, in draw order, with their properties as they are now.
    pub fn passes(&self) -> Vec<Pass> {
        self.variant().passes()
    }

    /// The value of a macro, if the effect has it.
    pub fn macro_value(&self, name: &str) -> Option<String> {
        lock(&self.0).macros.get(name).cloned()
    }

    /// Sets a macro or a switch to a boolean, a number or a word, and compiles any variant that is new. After an error it
    /// is as it was.
    pub fn set_macro(&self, name: &str, value: impl fmt::Display) -> Result<(), MaterialError> {
        self.change(|state| {
            let value = state.effect.find_macro(name)?.check(&value.to_string())?;
            state.stored.macros.insert(
                name.to_owned(),
                value.parse::<serde_json::Number>().map_or(value.into(), Into::into),
            );
            state.rebuild()
        })
    }

    fn change(&self, edit: impl FnOnce(&mut State) -> Outcome<()>) -> Outcome<()> {
        let mut state = lock(&self.0);
        let mut changed = state.clone();
        edit(&mut changed)?;
        *state = changed;
        Ok(())
    }

    /// Names a property or a uniform in every pass that has it. `halo.color` names it only in the pass `halo`, and in
    /// those that share its properties.
    pub fn handle(&self, name: &str) -> Result<PropertyHandle, MaterialError> {
        let mut state = lock(&self.0);
        Ok(PropertyHandle { material: state.id, index: state.slot(name)? })
    }

    /// The value in the first pass that has it, unless none that is on does.
    pub fn get(&self, name: &str) -> Option<Value> {
        let variant = self.variant();
        variant.places(name).first().map(|place| variant.read(place))
    }

    /// Sets what [`handle`](Self::handle) would name, and clears the narrower values that lie wholly within it. Where two
    /// values still overlap, channels win over their uniform, and then one pass over all.
    pub fn set(&self, name: &str, value: impl Into<Value>) -> Result<(), MaterialError> {
        self.set_by_handle(self.handle(name)?, value)
    }

    /// Sets it from text: numbers with commas between them, a CSS colour, or what [`Texture::open`] takes.
    pub fn set_from_text(&self, name: &str, text: &str) -> Result<(), MaterialError> {
        let is_texture = self.effect().takes_texture(name, text);
        let invalid =
            || MaterialErrorKind::invalid(name, format!("numbers or a colour, not '{text}'"));
        self.set_by_handle(
            self.handle(name)?,
            if is_texture {
                Texture::open(text)?.into()
            } else {
                Value::parse_numbers(text).ok_or_else(invalid)?
            },
        )
    }

    /// Sets a property or a uniform.
    pub fn set_by_handle(
        &self,
        handle: PropertyHandle,
        value: impl Into<Value>,
    ) -> Result<(), MaterialError> {
        let mut state = lock(&self.0);
        if handle.material != state.id {
            return Err(MaterialErrorKind::invalid("the handle", "one of this material's").into());
        }
        Ok(state.set(handle.index, value.into())?)
    }

    /// Forgets the value that was set or saved under this name, so that the effect's default holds again. As with a macro,
    /// that shows only in new meshes.
    pub fn reset(&self, name: &str) -> Result<(), MaterialError> {
        self.change(|state| state.reset(name))
    }

    /// One for each saved key, property or macro that the effect does not know. They are kept, and saved again.
    pub fn warnings(&self) -> Vec<MaterialError> {
        let State { effect, stored, variant, path, .. } = &*lock(&self.0);
        let is_read = |name: &str| {
            stored.deprecated.macros.contains(name)
                || effect.inner.passes.iter().any(|written| written.rules.reads_macro(name))
        };
        let macros = stored
            .macros
            .keys()
            .filter(|name| !is_read(name))
            .filter_map(|name| effect.find_macro(name).err());
        let properties = stored.properties.keys().filter(|name| {
            !stored.deprecated.properties.contains(*name) && !effect.has_property(name)
        });
        let properties =
            properties.map(|name| MaterialErrorKind::unknown("property", name, variant.names()));
        let keys = stored.others.keys().map(|name| {
            MaterialErrorKind::unknown("key", name, ["version", "effect", "macros", "properties"])
        });
        keys.chain(macros)
            .chain(properties)
            .map(|kind| MaterialError::from(kind).in_file(path))
            .collect()
    }

    pub(super) fn variant(&self) -> Arc<Variant> {
        lock(&self.0).variant.clone()
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Material").field(&self.effect().path()).finish()
    }
}
