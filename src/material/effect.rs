use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use super::error::Outcome;
use super::files::{self, Files};
use super::macros::Defines;
use super::pass::Written;
use super::preprocess::Source;
use super::program::{Compiled, compile};
use super::property::Declared;
use super::variant::Variant;
use super::yaml::{Document, Node, entries_of, optional};
use super::{Header, Macro, MaterialError, MaterialErrorKind};
use crate::limits::MAX_EFFECT_PASSES;
use crate::lock::lock;
use crate::recent::Recent;

/// An effect file with its shaders and textures, all checked and compiled. Clones are cheap.
#[derive(Clone)]
pub struct EffectFile {
    pub(super) inner: Arc<Inner>,
    /// The files as they were when it was last read, whether or not that worked.
    stamps: Vec<Stamp>,
}

type Stamp = (PathBuf, Option<(SystemTime, u64)>);

pub(super) struct Inner {
    pub path: PathBuf,
    pub passes: Vec<Written>,
    /// Every pass, with the default macros.
    pub whole: Variant,
    header: Header,
    macros: Vec<Macro>,
    /// By a pass's index and the macros that its shader has.
    variants: Mutex<Recent<(usize, Defines), Arc<Compiled>, 256>>,
}

fn stamp(path: &Path) -> Stamp {
    (path.to_owned(), path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok())
}

impl EffectFile {
    /// Reads a YAML file, and the shaders and textures that it names.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, MaterialError> {
        let mut stamps = Vec::new();
        Ok(Self { inner: Inner::from_disk(path.as_ref(), &mut stamps)?, stamps })
    }

    /// Like [`open`](Self::open), but `read` supplies each file, as from an archive or `include_bytes`.
    pub fn open_with(
        path: impl AsRef<Path>,
        read: impl Fn(&Path) -> std::io::Result<Vec<u8>>,
    ) -> Result<Self, MaterialError> {
        Ok(Self { inner: Inner::load(path.as_ref(), &read)?, stamps: Vec::new() })
    }

    /// Reads it again if any of its files on disk has changed, and returns whether it did. After an error it stays
    /// as it was, and waits for the next change.
    ///
    /// Hand the result to each material's [`set_effect`](super::Material::set_effect).
    pub fn reload(&mut self) -> Result<bool, MaterialError> {
        if self.stamps.iter().all(|known| *known == stamp(&known.0)) {
            return Ok(false);
        }
        self.inner = Inner::from_disk(&self.inner.path, &mut self.stamps)?;
        Ok(true)
    }

    /// What it was opened as.
    pub fn path(&self) -> &Path {
        &self.inner.path
    }

    /// Its `effect` section.
    pub fn header(&self) -> &Header {
        &self.inner.header
    }

    /// The macros that its materials can set.
    pub fn macros(&self) -> &[Macro] {
        &self.inner.macros
    }

    /// One for each forced migration, each property that no shader reads, and each undeclared macro that looks like a
    /// slip for another name.
    pub fn warnings(&self) -> Vec<MaterialError> {
        let (passes, macros) = (&self.inner.passes, self.macros());
        let forced = passes.iter().flat_map(|written| written.rules.warnings());
        let is_read = |name: &str| {
            passes
                .iter()
                .any(|written| written.shader.as_ref().is_none_or(|shader| shader.uses(name)))
        };
        let owned = passes
            .iter()
            .enumerate()
            .filter(|(index, written)| written.owner.0 == *index)
            .flat_map(|(_, written)| &written.properties);
        let unread =
            owned.filter(|property| !property.editor.deprecated && !is_read(&property.uniform));
        let unread = unread
            .map(|property| MaterialErrorKind::Unread(property.name.clone()).at(property.position));
        let declared = || {
            macros
                .iter()
                .filter(|known| !known.options.is_empty())
                .flat_map(|known| known.options.iter().chain([&known.name]))
        };
        let slips = macros.iter().filter(|own| own.options.is_empty()).filter_map(|own| {
            let meant = declared().find(|known| {
                known.len() > 2
                    && strsim::osa_distance(&known.to_lowercase(), &own.name.to_lowercase()) <= 1
            })?;
            Some(MaterialErrorKind::unknown("macro", &own.name, [meant.as_str()]).into())
        });
        forced.chain(unread).chain(slips).map(|warning| warning.in_file(self.path())).collect()
    }

    pub(super) fn default_macros(&self) -> Defines {
        self.inner.default_macros()
    }

    pub(super) fn find_macro(&self, name: &str) -> Result<&Macro, MaterialErrorKind> {
        let names = self.macros().iter().map(|known| known.name.as_str());
        self.macros()
            .iter()
            .find(|known| known.name == name)
            .ok_or_else(|| MaterialErrorKind::unknown("macro", name, names))
    }
}

impl fmt::Debug for EffectFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("EffectFile").field(&self.path()).finish()
    }
}

impl Inner {
    fn from_disk(path: &Path, stamps: &mut Vec<Stamp>) -> Outcome<Arc<Self>> {
        let seen = Mutex::new(Vec::new());
        // Stamped before it is read, so that a save in between is noticed next time.
        let outcome = Self::load(path, &|file| {
            lock(&seen).push(stamp(file));
            files::read(file)
        });
        *stamps = std::mem::take(&mut lock(&seen));
        outcome
    }

    fn load(path: &Path, read: &dyn Fn(&Path) -> std::io::Result<Vec<u8>>) -> Outcome<Arc<Self>> {
        let load = || {
            let files = Files(read);
            let mut inner = Self::read(Document::parse(&files.text(path)?)?.root(), path, &files)?;
            inner.whole = Variant::whole(&inner, &inner.default_macros())?;
            let effect = EffectFile { inner: Arc::new(inner), stamps: Vec::new() };
            effect.check_rules().map(|()| effect.inner)
        };
        load().map_err(|error: MaterialError| error.in_file(path))
    }

    fn read(root: Node, path: &Path, files: &Files) -> Outcome<Self> {
        let header = Header::read(root)?;
        let [_, macros, passes] = root.table(["effect", "macros", "passes"])?;
        let nodes: Vec<_> = optional(passes, Node::list)?.into_iter().flatten().collect();
        if let Some(extra) = nodes.get(MAX_EFFECT_PASSES) {
            return Err(MaterialErrorKind::PastLimit { what: "passes", limit: MAX_EFFECT_PASSES }
                .at(extra.position()));
        }
        let passes = nodes
            .into_iter()
            .enumerate()
            .map(|(index, node)| Written::read(index, node, path, files))
            .collect::<Outcome<_>>()?;
        let macros = entries_of(macros)?.into_iter().map(Macro::read).collect::<Outcome<_>>()?;
        let mut inner = Self {
            path: path.to_owned(),
            header,
            passes,
            macros,
            variants: Mutex::default(),
            whole: Variant(Vec::new()),
        };
        inner.share_properties()?;
        inner.find_macros()?;
        Ok(inner)
    }

    /// Gives each pass with a `propertyIndex` the properties of that pass, and hides them all.
    fn share_properties(&mut self) -> Outcome<()> {
        for index in 0..self.passes.len() {
            let Written { pass, position, owner: (_, owner_position), .. } = &self.passes[index];
            if !pass.name.is_empty()
                && self.passes[..index].iter().any(|earlier| earlier.pass.name == pass.name)
            {
                return Err(MaterialErrorKind::Repeated(pass.name.clone()).at(*position));
            }
            let next = |&at: &usize| Some(self.passes.get(at)?.owner.0);
            let mut chain = std::iter::successors(Some(index), next).take(self.passes.len());
            let invalid = || {
                MaterialErrorKind::invalid(
                    "propertyIndex",
                    "the number of a pass with properties of its own, from 0",
                )
                .at(*owner_position)
            };
            let owner = chain.find(|at| next(at) == Some(*at)).ok_or_else(invalid)?;
            if owner != index {
                let (shared, own) =
                    (self.passes[owner].properties.clone(), &mut self.passes[index]);
                own.owner.0 = owner;
                own.properties
                    .retain(|property| shared.iter().all(|other| other.name != property.name));
                own.properties.extend(shared);
                own.properties.iter_mut().for_each(|property| property.editor.visible = false);
            }
        }
        Ok(())
    }

    /// Adds the macros that are used but not declared, and the switches.
    fn find_macros(&mut self) -> Outcome<()> {
        let declared: BTreeSet<&str> =
            self.macros.iter().map(|known| known.name.as_str()).collect();
        let embedded = || self.passes.iter().flat_map(|written| &written.embedded);
        let options = self
            .macros
            .iter()
            .flat_map(|known| &known.options)
            .chain(embedded().map(|(_, value)| value));
        let words: BTreeSet<&str> = options.map(String::as_str).collect();
        let tested = self.passes.iter().flat_map(|written| {
            let names = written.shader.iter().flat_map(|shader| shader.tested_names());
            names.filter(|name| !written.embedded.contains_key(*name) && !words.contains(name))
        });
        let mut found: BTreeSet<&str> = tested.collect();
        let switches = || self.passes.iter().filter_map(|written| written.switch.as_ref());
        let collides = |name: &str| {
            found.contains(name)
                || declared.contains(name)
                || embedded().any(|(own, _)| own == name)
        };
        if let Some((name, position)) = switches().find(|(name, _)| collides(name)) {
            return Err(MaterialErrorKind::SwitchCollision(name.clone()).at(*position));
        }
        found.extend(switches().map(|(name, _)| name.as_str()));
        let added: Vec<_> = found
            .difference(&declared)
            .map(|&name| Macro { name: name.to_owned(), options: Vec::new(), default: "0".into() })
            .collect();
        self.macros.extend(added);
        Ok(())
    }

    fn default_macros(&self) -> Defines {
        self.macros.iter().map(|known| (known.name.clone(), known.default.clone())).collect()
    }

    /// The variant of a pass for a material's macros, from the cache if it is there.
    pub fn compiled(&self, index: usize, macros: &Defines) -> Outcome<Arc<Compiled>> {
        let Written { shader, embedded, properties, .. } = &self.passes[index];
        let source = shader.clone().unwrap_or_else(|| {
            Arc::new(Source::new(self.path.clone(), built_in_shading(properties)))
        });
        let is_switch = |name: &str| {
            self.passes
                .iter()
                .any(|written| written.switch.as_ref().is_some_and(|(switch, _)| switch == name))
        };
        let used = source
            .words()
            .filter_map(|word| embedded.get_key_value(word).or(macros.get_key_value(word)));
        let defines = used
            .filter(|(name, _)| shader.is_some() && !is_switch(name))
            .map(|(name, value)| (name.clone(), value.clone()));
        let key = (index, defines.collect());
        let implied: Vec<_> =
            properties.iter().filter(|property| !property.has_target || shader.is_none()).collect();
        // Only a name that the shader uses has to be one that WGSL allows.
        let is_used =
            |name: &str| shader.as_ref().map_or(name == "color", |shader| shader.uses(name));
        let make = || compile(&source.expand(&key.1)?, properties, &implied, is_used).map(Arc::new);
        lock(&self.variants)
            .get_or_try(&key, make)
            .cloned()
            .map_err(|error| error.in_file(&self.path))
    }
}

/// The glyphs, grown by the pass's reach, in the text's colour or in the property `color`.
fn built_in_shading(properties: &[Declared]) -> String {
    let has_color = properties
        .iter()
        .any(|property| property.uniform == "color" && property.implied_size() == 4);
    include_str!("../../shaders/built_in.wgsl")
        .replace("PAINT", if has_color { "color" } else { "in.color" })
}
