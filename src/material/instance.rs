use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use super::error::Outcome;
use super::files::{self, Files, beside, name_from};
use super::macros::Defines;
use super::stored::{Stored, channels, joined, to_json, to_text};
use super::variant::{Place, Variant};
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

#[derive(Clone)]
struct State {
    id: u64,
    effect: EffectFile,
    variant: Arc<Variant>,
    macros: Defines,
    /// The macros that have been set, and the saved values that no slot has taken.
    stored: Stored,
    /// The file that it was read from, which textures are named from.
    path: PathBuf,
    slots: Vec<Slot>,
    /// Counts the values that have been set. Those from a file have times up to 3.
    clock: u64,
}

#[derive(Clone)]
struct Slot {
    name: String,
    places: Vec<Place>,
    /// When it was set, and to what.
    value: Option<(u64, Value)>,
}

impl Slot {
    fn write(&self, value: &Value, variant: &Variant) -> Result<(), MaterialErrorKind> {
        self.places.iter().try_for_each(|place| place.check(&self.name, value))?;
        if !value.numbers().iter().all(|number| number.is_finite()) {
            return Err(MaterialErrorKind::invalid(&self.name, "finite"));
        }
        self.places.iter().for_each(|place| variant.write(place, value));
        Ok(())
    }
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
        let mut state = State { id: unique_id(), ..lock(&self.0).clone() };
        state.rebuild(&Files::DISK)?;
        Ok(Self::of(state))
    }

    /// Writes its file, with the values that have been set and without those that migrations have replaced. A failure
    /// leaves any earlier file as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), MaterialError> {
        let (path, state) = (path.as_ref(), lock(&self.0));
        let mut stored = state.to_stored(path, false)?;
        let deprecated = std::mem::take(&mut stored.deprecated);
        let is_set_anew = |name: &String| {
            state.slots.iter().any(|slot| slot.name == *name && slot.value.is_some())
                && !state.effect.is_retired(name)
        };
        stored
            .properties
            .retain(|name, _| !deprecated.properties.contains(name) || is_set_anew(name));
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
        self.change(|state| {
            state.stored = state.to_stored(&state.path, true)?;
            effect.apply_rules(&mut state.stored)?;
            // Only an image that has no file is not among those now.
            state.slots.iter_mut().for_each(|slot| _ = slot.value.take_if(|(_, value)| !matches!(value, Value::Texture(texture) if texture.name().is_none())));
            state.effect = effect.clone();
            Ok(())
        })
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
            Ok(())
        })
    }

    fn change(&self, edit: impl FnOnce(&mut State) -> Outcome<()>) -> Outcome<()> {
        let mut state = lock(&self.0);
        let mut changed = state.clone();
        edit(&mut changed)?;
        changed.rebuild(&Files::DISK)?;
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

    /// Sets what [`handle`](Self::handle) would name.
    pub fn set(&self, name: &str, value: impl Into<Value>) -> Result<(), MaterialError> {
        self.set_by_handle(self.handle(name)?, value)
    }

    /// Sets it from text: numbers with commas between them, a CSS colour, or what [`Texture::open`] takes.
    pub fn set_from_text(&self, name: &str, text: &str) -> Result<(), MaterialError> {
        let is_texture =
            self.get(name).map_or(Texture::is_name(text), |value| value.numbers().is_empty());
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

fn unique_id() -> u64 {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

impl State {
    fn new(effect: &EffectFile, stored: Stored, path: &Path, files: &Files) -> Outcome<Self> {
        let (effect, variant) = (effect.clone(), Arc::new(Variant(Vec::new())));
        let mut state = Self {
            id: unique_id(),
            effect,
            variant,
            macros: Defines::new(),
            stored,
            path: path.to_owned(),
            slots: Vec::new(),
            clock: 3,
        };
        state.rebuild(files)?;
        Ok(state)
    }

    /// Makes the variant for its macros, and gives that all its values.
    fn rebuild(&mut self, files: &Files) -> Outcome<()> {
        self.macros = self.effect.default_macros();
        for known in self.effect.macros() {
            if let Some(value) = self.stored.macros.get(&known.name) {
                self.macros.insert(known.name.clone(), known.check(&to_text(value))?);
            }
        }
        self.variant = Arc::new(Variant::new(&self.effect.inner, &self.macros)?);
        self.slots.iter_mut().for_each(|slot| slot.places = self.variant.places(&slot.name));
        let has_places = |(name, _): &(&String, _)| !self.variant.places(name).is_empty();
        let saved: Vec<_> = self
            .stored
            .properties
            .iter()
            .filter(has_places)
            .map(|(name, json)| (name.clone(), json.clone()))
            .collect();
        for (name, json) in saved {
            // A file has no order, so what names less counts as later: channels than a uniform, and one pass than all.
            let mut declared =
                self.effect.inner.passes.iter().flat_map(|written| &written.properties);
            let has_channels = declared.any(|property| {
                name.rsplit('.').next() == Some(&property.name) && property.channels.is_some()
            });
            let (index, when) =
                (self.slot(&name)?, 2 * u64::from(name.contains('.')) + u64::from(has_channels));
            let value = self.read_value(index, &json, files)?;
            self.slots[index].value = Some((when, value));
            self.stored.properties.remove(&name);
        }
        let mut set: Vec<_> =
            self.slots.iter().filter_map(|slot| Some((slot, slot.value.as_ref()?))).collect();
        set.sort_by_key(|(_, (when, _))| *when);
        Ok(set.into_iter().try_for_each(|(slot, (_, value))| slot.write(value, &self.variant))?)
    }

    fn read_value(&self, index: usize, json: &serde_json::Value, files: &Files) -> Outcome<Value> {
        let Slot { name, places, .. } = &self.slots[index];
        if let Some(text) = json.as_str().filter(|_| places.iter().any(Place::is_texture)) {
            return Texture::named(text, &self.path, files).map(Value::from);
        }
        let numbers: Vec<_> = channels(json)
            .into_iter()
            .flatten()
            .filter_map(|number| Some(number.as_f64()? as f32))
            .collect();
        Ok(Value::from_numbers(&numbers).ok_or_else(|| {
            MaterialErrorKind::invalid(name, "1 to 4 numbers, a colour, or a texture's name")
        })?)
    }

    fn slot(&mut self, name: &str) -> Result<usize, MaterialErrorKind> {
        if let Some(index) = self.slots.iter().position(|slot| slot.name == name) {
            return Ok(index);
        }
        let places = self.variant.places(name);
        if places.is_empty() && !self.effect.has_property(name) {
            let listed = self
                .effect
                .inner
                .passes
                .iter()
                .flat_map(|written| &written.properties)
                .map(|property| property.name.as_str());
            return Err(MaterialErrorKind::unknown(
                "property",
                name,
                listed.chain(self.variant.names()),
            ));
        }
        self.slots.push(Slot { name: name.to_owned(), places, value: None });
        Ok(self.slots.len() - 1)
    }

    fn set(&mut self, index: usize, value: Value) -> Result<(), MaterialErrorKind> {
        self.slots[index].write(&value, &self.variant)?;
        self.clock += 1;
        let Slot { name, value: own, .. } = &mut self.slots[index];
        if own.replace((self.clock, value)).is_none() {
            self.stored.properties.remove(name);
        }
        Ok(())
    }

    /// As a file at `path` has it. Images that have no file are an error, unless they may be left out.
    fn to_stored(&self, path: &Path, may_omit: bool) -> Outcome<Stored> {
        let mut stored = self.stored.clone();
        // A texture of a pass that is off is still only a name.
        for text in stored.properties.values_mut().filter(|_| path.parent() != self.path.parent()) {
            if let Some(name) = text.as_str().filter(|name| files::is_image(Path::new(name))) {
                *text = name_from(path, &beside(&self.path, name)).into();
            }
        }
        let set = || self.slots.iter().filter_map(|slot| Some((slot, slot.value.as_ref()?)));
        for (slot, (when, value)) in set() {
            let is_covered = |place| {
                set().any(|(other, (later, _))| {
                    later > when && other.places.iter().any(|own| own.covers(place))
                })
            };
            let json = match value {
                _ if !slot.places.is_empty() && slot.places.iter().all(is_covered) => continue,
                Value::Texture(texture) => match texture.name_from(path) {
                    Some(name) => name.into(),
                    None if may_omit => continue,
                    None => {
                        return Err(MaterialErrorKind::invalid(
                            &slot.name,
                            "a texture from a file, to be saved",
                        )
                        .into());
                    }
                },
                _ => joined(value.numbers().iter().map(|&number| to_json(number)).collect()),
            };
            stored.properties.insert(slot.name.clone(), json);
        }
        Ok(stored)
    }
}
