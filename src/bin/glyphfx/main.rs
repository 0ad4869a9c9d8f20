//! The `glyphfx` command: a thin user of the public API.

mod args;
mod effects;
mod files;
mod input;
mod json;
mod model;
mod picture;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use args::{Command, EffectCommand};
use input::Typeset;

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("glyphfx: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Render { text, view, output } => {
            let picture = picture::render(&Typeset::new(&text)?.mesh()?, &view, text.time)?;
            files::write(Some(&output), |file| picture.write_png(file))
        }
        Command::Layout { text, output } => {
            let typeset = Typeset::new(&text)?;
            files::write(output.as_deref(), |file| write_json(file, &json::layout(&typeset)))
        }
        Command::Mesh { text, output } => {
            let typeset = Typeset::new(&text)?;
            let mesh = typeset.mesh()?;
            files::write(output.as_deref(), |file| write_json(file, &json::mesh(&typeset, &mesh)))
        }
        Command::Solid { text, solid, output } => {
            let model = model::export(&Typeset::new(&text)?.mesh()?, text.size, &solid)?;
            files::write(Some(&output), |file| file.write_all(&model))
        }
        Command::Effect(EffectCommand::Info { file, define }) => {
            let info = effects::info(&file, &define)?;
            files::write(None, |file| write_json(file, &info))
        }
        Command::Effect(EffectCommand::List { folder }) => {
            let list = effects::list(&folder)?;
            files::write(None, |file| write_json(file, &list))
        }
        Command::Effect(EffectCommand::Migrate { effect, material }) => {
            effects::migrate(&effect, &material)
        }
    }
}

fn write_json(file: &mut dyn Write, value: &impl serde::Serialize) -> std::io::Result<()> {
    serde_json::to_writer(&mut *file, value)?;
    writeln!(file)
}
