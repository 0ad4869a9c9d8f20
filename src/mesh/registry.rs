//! The generator's modifiers, in the order that they flush.

use std::any::TypeId;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{EffectModifier, Rank, Request};
use crate::text::Text;

/// Names a modifier, or a stack of them, within its [`MeshGenerator`](super::MeshGenerator).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModifierId(u64);

pub(super) struct Instance {
    pub modifier: Box<dyn EffectModifier>,
    pub queue: Vec<Request>,
}

impl Instance {
    fn enabled(mut modifier: Box<dyn EffectModifier>) -> Self {
        modifier.on_enable();
        Self { modifier, queue: Vec::new() }
    }
}

/// Makes a modifier for each depth at which spans stack effects of one kind.
pub(super) struct Stacking {
    pub kind: TypeId,
    pub at_depth: Box<dyn Fn(usize) -> Box<dyn EffectModifier> + Send>,
}

pub(super) struct Registration {
    pub id: ModifierId,
    rank: Rank,
    is_enabled: bool,
    stacking: Option<Stacking>,
    /// One per depth, and never empty.
    pub instances: Vec<Instance>,
    /// How many of them take part in this cycle.
    active: usize,
}

impl Registration {
    pub fn set_enabled(&mut self, enabled: bool) {
        if std::mem::replace(&mut self.is_enabled, enabled) != enabled {
            for Instance { modifier, .. } in &mut self.instances {
                if enabled { modifier.on_enable() } else { modifier.on_disable() }
            }
        }
    }

    fn begin_cycle(&mut self, text: &Text) {
        self.active = usize::from(self.is_enabled);
        if let Some(Stacking { kind, at_depth }) =
            self.stacking.as_ref().filter(|_| self.is_enabled)
        {
            let depths = text.spans().map(|(_, style)| style.effects_of_kind(*kind).count());
            self.active = depths.max().unwrap_or(0);
            let missing = self.instances.len()..self.active;
            self.instances.extend(missing.map(|depth| Instance::enabled(at_depth(depth))));
        }
        for instance in &mut self.instances[..self.active] {
            instance.queue.clear();
            instance.modifier.reset();
        }
    }
}

#[derive(Default)]
pub(super) struct Registry(pub Vec<Registration>);

impl Registry {
    pub fn add(
        &mut self,
        modifier: Box<dyn EffectModifier>,
        stacking: Option<Stacking>,
    ) -> ModifierId {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let (id, rank) = (ModifierId(NEXT_ID.fetch_add(1, Ordering::Relaxed)), modifier.rank());
        let instances = vec![Instance::enabled(modifier)];
        let place = self.0.partition_point(|earlier| earlier.rank <= rank);
        self.0.insert(
            place,
            Registration { id, rank, is_enabled: true, stacking, instances, active: 0 },
        );
        id
    }

    pub fn get_mut(&mut self, id: ModifierId) -> Option<&mut Registration> {
        self.0.iter_mut().find(|registration| registration.id == id)
    }

    pub fn begin_cycle(&mut self, text: &Text) {
        self.0.iter_mut().for_each(|registration| registration.begin_cycle(text));
    }

    /// The modifiers that take part in this cycle, from back to front.
    pub fn active(&mut self) -> impl Iterator<Item = &mut Instance> {
        self.0.iter_mut().flat_map(|entry| &mut entry.instances[..entry.active])
    }
}
