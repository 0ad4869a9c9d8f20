//! The text, font and look that every contender gets.

use crate::Outcome;

pub const SIZE_PX: f32 = 16.0;
/// Noto Sans's own line spacing.
pub const LINE_PX: f32 = 1.362 * SIZE_PX;
pub const WIDTH_PX: f32 = 800.0;
pub const DOCUMENT_CHARS: usize = 10_000;
pub const FAMILY: &str = "Noto Sans";
pub const SHADOW_PX: f32 = 2.0;

const FONT: &str = "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf";
/// English prose that every Debian system has.
const PROSE: &str = "/usr/share/common-licenses/GPL-3";
const MIN_PROSE_CHARS: usize = 30_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Plain,
    /// An opaque 1 px outline and a hard opaque shadow.
    Effects,
}

impl Look {
    /// The offset and grey level of each copy that a peer without effects draws.
    pub fn copies(self) -> Vec<([f32; 2], u8)> {
        let ring = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
        let outline = ring.map(|offset| (offset.map(|px| px as f32), 0));
        let behind = [([SHADOW_PX; 2], 64)].into_iter().chain(outline);
        behind.filter(|_| self == Self::Effects).chain([([0.0; 2], 255)]).collect()
    }
}

/// A block of text, and the place of its top-left corner.
pub struct Block<'a> {
    pub text: &'a str,
    pub corner: [f32; 2],
}

pub struct Workload {
    pub font: Vec<u8>,
    /// A line per paragraph.
    pub prose: String,
}

impl Workload {
    pub fn load(prose: Option<&str>) -> Outcome<Self> {
        let font = read_font(FONT)?;
        let path = prose.unwrap_or(PROSE);
        let file = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
        let unwrap = |paragraph: &str| paragraph.split_whitespace().collect::<Vec<_>>().join(" ");
        let paragraphs: Vec<_> = file.replace("\r\n", "\n").split("\n\n").map(unwrap).collect();
        let prose = paragraphs.join("\n");
        if prose.chars().count() < MIN_PROSE_CHARS {
            return Err(format!("{path} has fewer than {MIN_PROSE_CHARS} characters").into());
        }
        Ok(Self { font, prose })
    }

    pub fn chars(&self, range: std::ops::Range<usize>) -> &str {
        chars(&self.prose, range)
    }

    pub fn document(&self) -> Block<'_> {
        Block { text: self.chars(0..DOCUMENT_CHARS), corner: [8.0; 2] }
    }

    /// A document from this character on, in three overlapping columns, so that all of it is on a 1080p screen.
    pub fn columns(&self, first: usize) -> [Block<'_>; 3] {
        let start = |column| first + DOCUMENT_CHARS * column / 3;
        [0, 1, 2].map(|column| Block {
            text: self.chars(start(column)..start(column + 1)),
            corner: [8.0 + 550.0 * column as f32, 8.0],
        })
    }
}

pub fn read_font(path: &str) -> Outcome<Vec<u8>> {
    Ok(std::fs::read(path)
        .map_err(|error| format!("{path} (fonts-noto-core, fonts-noto-cjk): {error}"))?)
}

pub fn chars(text: &str, range: std::ops::Range<usize>) -> &str {
    let offset = |index| text.char_indices().nth(index).map_or(text.len(), |(at, _)| at);
    &text[offset(range.start)..offset(range.end)]
}
