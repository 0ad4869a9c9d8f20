//! A material's values by name. Which of two wins depends on their names alone, so a file can hold them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::error::Outcome;
use super::files::{self, Files, beside, name_from};
use super::macros::Defines;
use super::stored::{Stored, joined, numbers, to_json, to_text};
use super::variant::{Place, Variant, split_name};
use super::{EffectFile, MaterialErrorKind, Texture, Value};

#[derive(Clone)]
pub(super) struct State {
    pub id: u64,
    pub effect: EffectFile,
    pub variant: Arc<Variant>,
    pub macros: Defines,
    /// The macros that have been set, and the saved values that no slot has taken.
    pub stored: Stored,
    /// The file that it was read from, which textures are named from.
    pub path: PathBuf,
    slots: Vec<Slot>,
}

#[derive(Clone)]
struct Slot {
    name: String,
    /// From 0 to 3. A narrower name wins.
    narrowness: u8,
    places: Vec<Place>,
    value: Option<Value>,
}

fn unique_id() -> u64 {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

impl State {
    pub fn new(effect: &EffectFile, stored: Stored, path: &Path, files: &Files) -> Outcome<Self> {
        let (effect, variant) = (effect.clone(), Arc::new(Variant(Vec::new())));
        let mut state = Self {
            id: unique_id(),
            effect,
            variant,
            macros: Defines::new(),
            stored,
            path: path.to_owned(),
            slots: Vec::new(),
        };
        state.load(files, &[]).map(|()| state)
    }

    pub fn duplicate(&self) -> Outcome<Self> {
        let mut copy = Self { id: unique_id(), ..self.clone() };
        copy.rebuild().map(|()| copy)
    }

    pub fn move_to(&mut self, effect: &EffectFile) -> Outcome<()> {
        let mut textures = Vec::new();
        for Slot { name, value, .. } in &mut self.slots {
            if let Some(json) = value.as_ref().and_then(|value| written(value, &self.path)) {
                self.stored.properties.insert(name.clone(), json);
                textures.extend(value.take().and_then(|value| {
                    if let Value::Texture(texture) = value { Some(texture) } else { None }
                }));
            }
        }
        effect.apply_rules(&mut self.stored)?;
        self.effect = effect.clone();
        self.load(&Files::DISK, &textures)
    }

    pub fn reset(&mut self, name: &str) -> Outcome<()> {
        if self.stored.properties.remove(name).is_none() {
            let index = self.slot(name)?;
            self.slots[index].value = None;
        }
        self.rebuild()
    }

    /// Reads the saved textures, unless they are `known`, even for passes that are off: `files` may be gone by then.
    fn load(&mut self, files: &Files, known: &[Texture]) -> Outcome<()> {
        for (name, json) in self.stored.properties.clone() {
            let Some(text) = json.as_str().filter(|text| self.effect.takes_texture(&name, text))
            else {
                continue;
            };
            let kept = known
                .iter()
                .find(|texture| texture.name_from(&self.path).as_deref() == Some(text))
                .cloned();
            let (index, texture) = (
                self.slot(&name)?,
                kept.map_or_else(|| Texture::named(text, &self.path, files), Ok)?,
            );
            self.slots[index].value = Some(texture.into());
            self.stored.properties.remove(&name);
        }
        self.rebuild()
    }

    /// Makes the variant for its macros, and gives that all its values.
    pub fn rebuild(&mut self) -> Outcome<()> {
        self.macros = self.effect.default_macros();
        for known in self.effect.macros() {
            if let Some(value) = self.stored.macros.get(&known.name) {
                self.macros.insert(known.name.clone(), known.check(&to_text(value))?);
            }
        }
        self.variant = Arc::new(Variant::new(&self.effect.inner, &self.macros)?);
        for slot in &mut self.slots {
            (slot.places, slot.narrowness) =
                (self.variant.places(&slot.name), self.effect.narrowness(&slot.name));
        }
        for (name, json) in self.stored.properties.clone() {
            if !self.variant.places(&name).is_empty() {
                let invalid = || {
                    MaterialErrorKind::invalid(
                        &name,
                        "1 to 4 numbers, a colour, or a texture's name",
                    )
                };
                let index = self.slot(&name)?;
                self.slots[index].value = Some(numbers(&json).ok_or_else(invalid)?);
                self.stored.properties.remove(&name);
            }
        }
        for Slot { name, places, value, .. } in &self.slots {
            value.iter().try_for_each(|value| {
                places.iter().try_for_each(|place| place.check(name, value))
            })?;
        }
        self.write_from(0);
        Ok(())
    }

    fn write_from(&self, least: u8) {
        for narrowness in least..4 {
            self.slots
                .iter()
                .filter(|slot| slot.narrowness == narrowness)
                .for_each(|slot| slot.write(&self.variant));
        }
    }

    pub fn slot(&mut self, name: &str) -> Result<usize, MaterialErrorKind> {
        if let Some(index) = self.slots.iter().position(|slot| slot.name == name) {
            return Ok(index);
        }
        let places = self.variant.places(name);
        if places.is_empty() && !self.effect.has_property(name) {
            return Err(MaterialErrorKind::unknown(
                "property",
                name,
                self.effect.property_names().chain(self.variant.names()),
            ));
        }
        self.slots.push(Slot {
            name: name.to_owned(),
            narrowness: self.effect.narrowness(name),
            places,
            value: None,
        });
        Ok(self.slots.len() - 1)
    }

    pub fn set(&mut self, index: usize, value: Value) -> Result<(), MaterialErrorKind> {
        let Slot { name, places, narrowness, .. } = self.slots[index].clone();
        if places.is_empty() {
            self.effect.check_value(&name, &value)?;
        }
        places.iter().try_for_each(|place| place.check(&name, &value))?;
        let (owner, own) = split_name(&name);
        let covers = |other: &str| {
            let (its_owner, its) = split_name(other);
            owner.is_none_or(|owner| Some(owner) == its_owner)
                && (own == its || self.effect.targets(its, own))
        };
        self.stored.properties.retain(|other, _| !covers(other));
        self.slots
            .iter_mut()
            .filter(|other| other.narrowness > narrowness && covers(&other.name))
            .for_each(|other| other.value = None);
        self.slots[index].value = Some(value);
        self.slots[index].write(&self.variant);
        self.write_from(narrowness + 1);
        Ok(())
    }

    /// As a file at `path` has it.
    pub fn to_stored(&self, path: &Path) -> Outcome<Stored> {
        let mut stored = self.stored.clone();
        for json in stored.properties.values_mut().filter(|_| path.parent() != self.path.parent()) {
            if let Some(name) = json.as_str().filter(|name| files::is_image(Path::new(name))) {
                *json = name_from(path, &beside(&self.path, name)).into();
            }
        }
        for (name, value) in
            self.slots.iter().filter_map(|slot| Some((&slot.name, slot.value.as_ref()?)))
        {
            let unnamed = || MaterialErrorKind::invalid(name, "a texture from a file, to be saved");
            stored.properties.insert(name.clone(), written(value, path).ok_or_else(unnamed)?);
        }
        Ok(stored)
    }
}

impl Slot {
    fn write(&self, variant: &Variant) {
        self.value
            .iter()
            .for_each(|value| self.places.iter().for_each(|place| variant.write(place, value)));
    }
}

/// `None` for an image that has no file.
fn written(value: &Value, file: &Path) -> Option<serde_json::Value> {
    match value {
        Value::Texture(texture) => texture.name_from(file).map(Into::into),
        _ => Some(joined(value.numbers().iter().map(|&number| to_json(number)).collect())),
    }
}
