//! Times glyphfx beside its peers. `docs/performance.md` describes the rows.
//!
//! Standard output has one line per row: the row, our time, the best peer, its time, and the ratio.
//! Standard error has every contender's time and how much it produced. `--alone` runs only glyphfx, for profiling.

mod bare;
mod fields;
mod gpu;
mod labels;
mod layouts;
mod ours;
mod race;
mod solids;
mod with_epaint;
mod with_glyphon;
mod with_klyff;
mod workload;

use std::error::Error;

use gpu::Gpu;
use race::{Contender, Unit};
use workload::{Look, Workload};

const ROWS: [&str; 15] = [
    "emit-plain",
    "emit-effects",
    "emit-limit",
    "labels-plain",
    "labels-effects",
    "layout-cold",
    "layout-unseen",
    "layout-repeat",
    "layout-arabic",
    "fields-cold",
    "frame-plain",
    "frame-effects",
    "frame-soft",
    "solid-glyphs",
    "solid-text",
];

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let (mut prose, mut rows, mut is_alone) = (None, Vec::new(), false);
    let mut args = std::env::args().skip(1);
    while let Some(arg) = args.next() {
        match ROWS.iter().find(|row| **row == arg) {
            Some(row) => rows.push(*row),
            None if arg == "--alone" => is_alone = true,
            None if arg == "--text" => prose = Some(args.next().ok_or("--text needs a file")?),
            None => return Err(format!("unknown row '{arg}'; the rows are {ROWS:?}").into()),
        }
    }
    let (work, gpu) = (Workload::load(prose.as_deref())?, Gpu::open()?);
    for row in if rows.is_empty() { &ROWS[..] } else { &rows } {
        let (unit, mut contenders) = contenders(row, &work, &gpu)?;
        contenders.truncate(if is_alone { 1 } else { usize::MAX });
        race::run(row, unit, contenders);
    }
    Ok(())
}

/// Ours comes first.
fn contenders<'a>(
    row: &str,
    work: &'a Workload,
    gpu: &'a Gpu,
) -> Outcome<(Unit, Vec<Contender<'a>>)> {
    let look = if row.ends_with("effects") { Look::Effects } else { Look::Plain };
    Ok(match row {
        "emit-limit" => (Unit::NsPer("quad", bare::QUADS), bare::contenders(work)?.into()),
        _ if row.starts_with("layout") => {
            (Unit::NsPer("char", workload::DOCUMENT_CHARS), layouts::contenders(row, work)?.into())
        }
        _ if row.starts_with("solid") => solids::contenders(row, work)?,
        "fields-cold" => (Unit::NsPer("glyph", fields::GLYPHS), fields::contenders()?.into()),
        "labels-plain" | "labels-effects" => (
            Unit::NsPer("char", labels::CHARS),
            vec![
                ours::labels(work, look, gpu)?,
                with_epaint::labels(work, look, gpu),
                with_glyphon::labels(work, look, gpu),
                with_klyff::labels(work, look, gpu),
            ],
        ),
        "frame-soft" => (
            Unit::Ms,
            vec![ours::soft_frame(work, gpu)?, with_klyff::frame(work, Look::Effects, gpu)],
        ),
        "emit-plain" | "emit-effects" => (
            Unit::NsPer("char", workload::DOCUMENT_CHARS),
            vec![
                ours::emit(work, look)?,
                with_epaint::emit(work, look),
                with_glyphon::emit(work, look, gpu),
                with_klyff::emit(work, look, gpu),
            ],
        ),
        _ => (
            Unit::Ms,
            vec![
                ours::frame(work, look, gpu)?,
                with_glyphon::frame(work, look, gpu),
                with_klyff::frame(work, look, gpu),
            ],
        ),
    })
}
