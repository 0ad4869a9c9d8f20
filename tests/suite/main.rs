//! Tests of the public API and the command. `tests/run.sh` installs the fonts and the driver that
//! they need; without those they fail, and are never skipped.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as the test does")]

mod batches;
mod cli;
mod color_glyphs;
mod contract;
mod cursors;
mod decorations;
mod depth;
mod effect_files;
mod effects;
#[cfg(feature = "egui")]
mod egui_widgets;
mod fallback;
mod fonts;
mod hostile_fonts;
mod hostile_modifiers;
mod layout;
mod lighting;
mod manual;
mod markup;
mod materials;
mod memory;
mod migrations;
mod motions;
mod painter_order;
mod paints;
mod pictures;
mod positioned;
mod renderer;
mod scenes;
mod shaping_cache;
mod sheets;
mod solids;
mod support;
mod wrapping;
