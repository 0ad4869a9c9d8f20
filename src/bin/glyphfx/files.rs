//! Reads text files, and writes output so that a failure leaves any earlier file as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glyphfx::Image;
use glyphfx::limits::MAX_TEXT_BYTES;

/// Room for the longest text in UTF-16, with as much again of markup.
const MAX_FILE_BYTES: usize = 4 * MAX_TEXT_BYTES;

fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn read_text(path: &Path) -> Result<String> {
    let source: Box<dyn Read> =
        if is_standard_stream(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() <= MAX_FILE_BYTES,
        "the file is larger than the limit of {MAX_FILE_BYTES} bytes"
    );
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    // UTF-16 without its mark can pass for UTF-8 that is full of NULs.
    ensure!(
        !is_malformed && !text.contains('\0'),
        "not UTF-8 text, or UTF-16 with a byte order mark"
    );
    Ok(text.into_owned())
}

pub fn read_image(path: &Path) -> Result<Image> {
    let read = || anyhow::Ok(Image::from_png(&fs::read(path)?)?);
    read().with_context(|| path.display().to_string())
}

/// Writes to `path`, or to standard output if it is absent or `-`.
pub fn write(
    path: Option<&Path>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    match path.filter(|path| !is_standard_stream(path)) {
        Some(path) => {
            replace(path, fill).with_context(|| format!("cannot write {}", path.display()))
        }
        None => match buffered(io::stdout().lock(), fill) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.context("cannot write to standard output"),
        },
    }
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // Renaming over a device, a pipe or a link would destroy it.
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return buffered(File::create(path)?, fill);
    }
    let mut file = atomic_write_file::AtomicWriteFile::open(
        fs::canonicalize(path).as_deref().unwrap_or(path),
    )?;
    buffered(&mut file, fill)?;
    file.commit()
}

fn buffered(
    sink: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut writer = BufWriter::new(sink);
    fill(&mut writer)?;
    writer.flush()
}
