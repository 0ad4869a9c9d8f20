//! A material's file, for an effect with each kind of property, macro and migration.

#![no_main]

use std::sync::LazyLock;

use glyphfx::material::EffectFile;

static EFFECT: LazyLock<EffectFile> = LazyLock::new(|| {
    glyphfx_fuzz::effect_of(
        include_bytes!("../../seeds/all.effect.yaml"),
        include_bytes!("../../seeds/all.wgsl"),
    )
    .expect("a sound effect")
});

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    glyphfx_fuzz::apply(&EFFECT, json);
});
