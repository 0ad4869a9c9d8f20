//! Opens a file's face and checks it, so that later stages can trust it.

use std::sync::{Arc, OnceLock};

use ttf_parser::{Face, FaceParsingError, RawFace};

use super::attributes::Attributes;
use super::charmap::Charmap;
use super::guards::check_font;
use super::outline::OutlineTable;
use super::{FontError, SpaceContext};
use crate::limits::MAX_FONT_BYTES;

pub(crate) type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// What all weights and variations of one face share.
pub(super) struct FaceFile {
    pub bytes: Bytes,
    pub index: u32,
    pub outlines: OutlineTable,
    pub charmap: Charmap,
    pub attributes: Attributes,
    pub space_context: OnceLock<SpaceContext>,
}

impl FaceFile {
    pub fn open(bytes: Bytes, index: u32) -> Result<Self, FontError> {
        within((*bytes).as_ref().len(), MAX_FONT_BYTES, "bytes")?;
        let bytes = unwrap_woff(bytes)?;
        let face = parse(&bytes, index)?;
        check_font(&face)?;
        let (outlines, charmap) = (OutlineTable::of(&face, index)?, Charmap::of(&face)?);
        let attributes = Attributes::of(&face);
        Ok(Self { bytes, index, outlines, charmap, attributes, space_context: OnceLock::new() })
    }
}

fn within(amount: usize, limit: usize, measure: &'static str) -> Result<(), FontError> {
    if amount <= limit { Ok(()) } else { Err(FontError::TooLarge { measure, limit }) }
}

/// As the file states it. The unpacker stops at what is stated.
#[cfg(feature = "woff")]
fn unpacked_size(woff: &[u8]) -> usize {
    let field = |at, size| super::tables::number(woff, at, size).unwrap_or(0);
    let table_count = if woff.starts_with(b"wOFF") { field(12, 2) } else { 0 };
    let tables = (0..table_count).map(|table| field(44 + 20 * table + 12, 4));
    tables.fold(0, usize::saturating_add).max(field(16, 4))
}

fn unwrap_woff(bytes: Bytes) -> Result<Bytes, FontError> {
    let file = (*bytes).as_ref();
    if !file.starts_with(b"wOFF") && !file.starts_with(b"wOF2") {
        return Ok(bytes);
    }
    #[cfg(feature = "woff")]
    {
        within(unpacked_size(file), crate::limits::MAX_UNPACKED_FONT_BYTES, "bytes when unpacked")?;
        let unpack =
            if file.starts_with(b"wOFF") { wuff::decompress_woff1 } else { wuff::decompress_woff2 };
        let damaged = |_| FontError::Damaged("its WOFF data cannot be unpacked".to_owned());
        Ok(Arc::new(unpack(file).map_err(damaged)?))
    }
    #[cfg(not(feature = "woff"))]
    Err(FontError::WoffDisabled)
}

pub(super) fn parse(bytes: &Bytes, index: u32) -> Result<Face<'_>, FontError> {
    let bytes = (**bytes).as_ref();
    let explain = |error| match error {
        FaceParsingError::UnknownMagic => FontError::NotAFont,
        FaceParsingError::FaceIndexOutOfBounds => {
            let count = ttf_parser::fonts_in_collection(bytes).unwrap_or(1);
            FontError::NoSuchFace { index, count }
        }
        other => FontError::Damaged(other.to_string()),
    };
    // ttf-parser treats a table that runs past the end as absent, which would draw blanks.
    for record in RawFace::parse(bytes, index).map_err(explain)?.table_records {
        let end = u64::from(record.offset) + u64::from(record.length);
        if end > bytes.len() as u64 {
            let table = record.tag.to_bytes().escape_ascii().to_string();
            return Err(FontError::CutShort { table, end, length: bytes.len() });
        }
    }
    Face::parse(bytes, index).map_err(explain)
}
