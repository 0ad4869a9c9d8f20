//! Reads and writes the files of effects and materials.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::MaterialErrorKind;
use super::error::Outcome;
use crate::image::Image;
use crate::limits::MAX_EFFECT_FILE_BYTES;

/// Room for the largest image, with no compression.
const MAX_FILE_BYTES: usize = 1 << 28;

pub(super) fn failed(path: &Path, error: impl ToString) -> super::MaterialError {
    super::MaterialError::from(MaterialErrorKind::File(error.to_string())).in_file(path)
}

pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let limit = if is_image(path) { MAX_FILE_BYTES } else { MAX_EFFECT_FILE_BYTES };
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn is_image(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
}

/// Where files come from.
pub(super) struct Files<'a>(pub &'a dyn Fn(&Path) -> io::Result<Vec<u8>>);

impl Files<'_> {
    pub const DISK: Files<'static> = Files(&read);

    fn bytes(&self, path: &Path) -> Outcome<Vec<u8>> {
        self.0(path).map_err(|error| failed(path, error))
    }

    pub fn text(&self, path: &Path) -> Outcome<String> {
        let bytes = self.bytes(path)?;
        if bytes.len() > MAX_EFFECT_FILE_BYTES {
            let past = MaterialErrorKind::PastLimit { what: "bytes", limit: MAX_EFFECT_FILE_BYTES };
            return Err(super::MaterialError::from(past).in_file(path));
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed || text.contains('\0') {
            return Err(failed(path, "not UTF-8 text, or UTF-16 with a byte order mark"));
        }
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    pub fn image(&self, path: &Path) -> Outcome<Image> {
        Image::from_png(&self.bytes(path)?).map_err(|error| failed(path, error))
    }
}

/// The file that `from` calls `name`, which may have Windows's separators.
pub(super) fn beside(from: &Path, name: &str) -> PathBuf {
    from.parent().unwrap_or(from).join(name.replace('\\', "/"))
}

/// What `from` calls the file at `path`.
pub(super) fn name_from(from: &Path, path: &Path) -> String {
    let whole = |path: &Path| {
        std::fs::canonicalize(path)
            .or_else(|_| std::path::absolute(path))
            .unwrap_or_else(|_| path.to_owned())
    };
    let relative = pathdiff::diff_paths(whole(path), whole(&beside(from, ".")))
        .unwrap_or_else(|| path.to_owned());
    relative.to_string_lossy().replace('\\', "/")
}

/// A failure leaves any earlier file as it was.
#[cfg(not(target_os = "unknown"))]
pub(super) fn replace(path: &Path, text: &str) -> Outcome<()> {
    let write = || {
        // Renaming over a link would cut it.
        let mut file = atomic_write_file::AtomicWriteFile::open(
            std::fs::canonicalize(path).as_deref().unwrap_or(path),
        )?;
        io::Write::write_all(&mut file, text.as_bytes())?;
        file.commit()
    };
    write().map_err(|error| failed(path, error))
}

#[cfg(target_os = "unknown")]
pub(super) fn replace(path: &Path, _: &str) -> Outcome<()> {
    Err(failed(path, "the web has no files to save to"))
}

/// The files in and below `folder` whose names end in one of these, in order.
pub(super) fn find(folder: &Path, endings: &[&str]) -> Outcome<Vec<PathBuf>> {
    let is_wanted =
        |path: &PathBuf| !path.is_dir() && endings.iter().any(|ending| ends_with(path, ending));
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries =
        walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown);
    let paths = entries.map(|entry| {
        entry.map(walkdir::DirEntry::into_path).map_err(|error| failed(folder, error))
    });
    paths.filter(|path| path.as_ref().map_or(true, is_wanted)).collect()
}

pub(super) fn ends_with(path: &Path, ending: &str) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(ending)
}
