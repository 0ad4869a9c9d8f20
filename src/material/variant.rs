//! The passes that one setting of an effect's macros draws, and where each name's value goes in them.

use std::sync::{Arc, Mutex};

use super::effect::Inner;
use super::error::Outcome;
use super::expression::Term;
use super::macros::Defines;
use super::program::Compiled;
use super::property::Declared;
use super::{Editor, MaterialErrorKind, Pass, Property, Texture, Value};
use crate::lock::lock;
use crate::mesh::shading::{Shading, Values};

/// Channels of one of a pass's uniforms, or with none, one of its textures.
#[derive(Clone, PartialEq)]
pub(super) struct Place {
    pass: usize,
    index: usize,
    channels: Vec<usize>,
}

impl Place {
    pub fn is_texture(&self) -> bool {
        self.channels.is_empty()
    }

    /// A colour suits three channels as well as four.
    pub fn check(&self, name: &str, value: &Value) -> Result<(), MaterialErrorKind> {
        let (wanted, numbers) = (self.channels.len(), value.numbers());
        if (numbers.len() == wanted || (wanted, numbers.len()) == (3, 4))
            && numbers.iter().all(|number| number.is_finite())
        {
            return Ok(());
        }
        let expected = [
            "a texture",
            "one finite number",
            "2 finite numbers",
            "3 finite numbers",
            "4 finite numbers, or a colour such as '#fff'",
        ];
        Err(MaterialErrorKind::invalid(name, expected[wanted]))
    }
}

pub(super) struct Drawn {
    /// Without properties.
    pub pass: Pass,
    pub shading: Arc<Shading>,
    /// The name of the pass whose properties it has.
    owner: String,
    textures: Mutex<Vec<Texture>>,
    /// The listed properties, then the other uniforms. One name can have several places.
    names: Vec<(String, Editor, Place)>,
}

/// In draw order.
pub(super) struct Variant(pub Vec<Drawn>);

impl Variant {
    /// With every property at its default.
    pub fn new(effect: &Inner, macros: &Defines) -> Outcome<Self> {
        let is_on = |&index: &usize| {
            let switch = effect.passes[index].switch.as_ref();
            switch.is_none_or(|(name, _)| {
                macros.get(name).is_some_and(|value| Term::of(value).is_true())
            })
        };
        let mut order: Vec<_> = (0..effect.passes.len()).filter(is_on).collect();
        order.sort_by_key(|&index| {
            (effect.passes[index].pass.placement, effect.passes[index].pass.priority)
        });
        Self::of(effect, &order, macros).map_err(|error| error.in_file(&effect.path))
    }

    /// With the passes that are switched off too.
    pub fn whole(effect: &Inner, macros: &Defines) -> Outcome<Self> {
        Self::of(effect, &Vec::from_iter(0..effect.passes.len()), macros)
    }

    fn of(effect: &Inner, order: &[usize], macros: &Defines) -> Outcome<Self> {
        let own_phases: Vec<_> =
            order.iter().map(|&index| effect.passes[index].pass.state.phase).collect();
        let mut variant = Self(Vec::with_capacity(order.len()));
        for (pass, &index) in order.iter().enumerate() {
            let (written, compiled) = (&effect.passes[index], effect.compiled(index, macros)?);
            let textures = vec![Texture::black(); compiled.textures.len()];
            let values = Values {
                numbers: vec![[0.0; 4]; compiled.uniforms.len()],
                images: textures.iter().map(|texture| texture.image().clone()).collect(),
            };
            let shading = Shading {
                program: compiled.program.clone(),
                state: written.pass.state,
                own_phases: own_phases.clone(),
                values: Mutex::new(values),
            };
            let owner = effect.passes[written.owner.0].pass.name.clone();
            variant.0.push(Drawn {
                pass: written.pass.clone(),
                shading: Arc::new(shading),
                owner,
                textures: Mutex::new(textures),
                names: Vec::new(),
            });

            let mut names = Vec::new();
            // Whole uniforms first, so that the defaults of their channels win.
            let mut listed: Vec<_> = written.properties.iter().enumerate().collect();
            listed.sort_by_key(|(_, property)| property.channels.is_some());
            for (rank, property) in listed {
                let places = places_of(property, &compiled, pass)
                    .map_err(|kind| kind.at(property.position))?;
                // An `#if` may have left its uniform out, and another pass's shader may not have it.
                let is_misspelt = |shader: &Arc<super::preprocess::Source>| {
                    shader.words().all(|word| word != property.uniform)
                };
                if places.is_empty()
                    && written.owner.0 == index
                    && written.shader.as_ref().is_some_and(is_misspelt)
                {
                    let known = compiled
                        .uniforms
                        .iter()
                        .map(|(name, _)| name)
                        .chain(&compiled.textures)
                        .map(String::as_str);
                    return Err(MaterialErrorKind::unknown("uniform", &property.uniform, known)
                        .at(property.position));
                }
                for place in places {
                    if let Some(value) = &property.value {
                        place
                            .check(&property.name, value)
                            .map_err(|kind| kind.at(property.position))?;
                        variant.write(&place, value);
                    }
                    names.push((rank, (property.name.clone(), property.editor.clone(), place)));
                }
            }
            names.sort_by_key(|(rank, _)| *rank);
            let is_listed =
                |name: &str| written.properties.iter().any(|property| property.name == name);
            let others = whole_places(&compiled, pass).filter(|(name, _)| !is_listed(name));
            let others =
                others.map(|(name, place)| (name.to_owned(), Editor::new(name, false), place));
            variant.0[pass].names =
                names.into_iter().map(|(_, named)| named).chain(others).collect();
        }
        Ok(variant)
    }

    /// Where a property or a uniform goes: in every pass, or for `pass.name`, in those with that pass's properties.
    pub fn places(&self, name: &str) -> Vec<Place> {
        let (owner, name) = split_name(name);
        let passes = self.0.iter().filter(|drawn| owner.is_none_or(|owner| owner == drawn.owner));
        passes
            .flat_map(|drawn| &drawn.names)
            .filter(|(own, ..)| own == name)
            .map(|(.., place)| place.clone())
            .collect()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|drawn| &drawn.names).map(|(name, ..)| name.as_str())
    }

    /// `value` has been checked.
    pub fn write(&self, place: &Place, value: &Value) {
        let drawn = &self.0[place.pass];
        let mut values = lock(&drawn.shading.values);
        if let Value::Texture(texture) = value {
            (values.images[place.index], lock(&drawn.textures)[place.index]) =
                (texture.image().clone(), texture.clone());
        }
        for (&channel, &number) in place.channels.iter().zip(value.numbers()) {
            values.numbers[place.index][channel] = number;
        }
    }

    pub fn read(&self, place: &Place) -> Value {
        let drawn = &self.0[place.pass];
        let values = lock(&drawn.shading.values);
        let numbers: Vec<_> =
            place.channels.iter().map(|&channel| values.numbers[place.index][channel]).collect();
        Value::from_numbers(&numbers)
            .unwrap_or_else(|| lock(&drawn.textures)[place.index].clone().into())
    }

    pub fn passes(&self) -> Vec<Pass> {
        let describe = |drawn: &Drawn| {
            let first_places = drawn.names.chunk_by(|a, b| a.0 == b.0).map(|alike| &alike[0]);
            let properties = first_places.map(|(name, editor, place)| Property {
                name: name.clone(),
                value: self.read(place),
                editor: editor.clone(),
            });
            Pass { properties: properties.collect(), ..drawn.pass.clone() }
        };
        self.0.iter().map(describe).collect()
    }
}

/// The pass, if any, and the property of `pass.property`.
pub(super) fn split_name(name: &str) -> (Option<&str>, &str) {
    name.rsplit_once('.').map_or((None, name), |(owner, name)| (Some(owner), name))
}

fn whole_places(compiled: &Compiled, pass: usize) -> impl Iterator<Item = (&str, Place)> {
    let uniforms = compiled.uniforms.iter().map(|(name, size)| (name, *size)).enumerate();
    let textures = compiled.textures.iter().map(|name| (name, 0)).enumerate();
    uniforms.chain(textures).map(move |(index, (name, size))| {
        (name.as_str(), Place { pass, index, channels: (0..size).collect() })
    })
}

fn places_of(
    property: &Declared,
    compiled: &Compiled,
    pass: usize,
) -> Result<Vec<Place>, MaterialErrorKind> {
    let narrow = |(_, whole): (_, Place)| {
        let channels = property.channels.clone().unwrap_or(whole.channels.clone());
        let invalid = || {
            MaterialErrorKind::invalid(
                "target",
                format!("within the {} channels of '{}'", whole.channels.len(), property.uniform),
            )
        };
        channels
            .iter()
            .all(|channel| whole.channels.contains(channel))
            .then_some(Place { channels, ..whole })
            .ok_or_else(invalid)
    };
    whole_places(compiled, pass).filter(|(name, _)| *name == property.uniform).map(narrow).collect()
}
