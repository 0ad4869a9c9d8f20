use std::collections::BTreeMap;
use std::sync::Arc;

use crate::image::Image;
use crate::text::{Effect, Style};

type Restyle = Arc<dyn Fn(Style) -> Style + Send + Sync>;

/// What markup can refer to by name.
#[derive(Clone, Default)]
pub struct MarkupAssets {
    pub(super) images: BTreeMap<String, Image>,
    pub(super) materials: BTreeMap<String, Restyle>,
}

impl MarkupAssets {
    /// Adds an image for `<img src=NAME>` and `url(NAME)`.
    #[must_use]
    pub fn with_image(mut self, name: impl Into<String>, image: Image) -> Self {
        self.images.insert(name.into(), image);
        self
    }

    /// Adds a `Material`, or any other effect, for `<material=NAME>`.
    #[must_use]
    pub fn with_material(mut self, name: impl Into<String>, material: impl Effect + Clone) -> Self {
        self.materials
            .insert(name.into(), Arc::new(move |style| style.with_effect(material.clone())));
        self
    }
}

impl std::fmt::Debug for MarkupAssets {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_set().entries(self.images.keys().chain(self.materials.keys())).finish()
    }
}
