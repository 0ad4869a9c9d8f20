//! Characters to glyphs, through the subtable that the shaper will use. Fallback would otherwise
//! pick a font in which the shaper finds nothing.

use ttf_parser::PlatformId::{Macintosh, Unicode, Windows};
use ttf_parser::{Face, PlatformId};

use super::{FontError, GlyphId};

const SYMBOL: (PlatformId, u16) = (Windows, 0);
const MAC_ROMAN: (PlatformId, u16) = (Macintosh, 0);
/// HarfBuzz's order of preference.
const ENCODINGS: [(PlatformId, u16); 10] = [
    SYMBOL,
    (Windows, 10),
    (Unicode, 6),
    (Unicode, 4),
    (Windows, 1),
    (Unicode, 3),
    (Unicode, 2),
    (Unicode, 1),
    (Unicode, 0),
    MAC_ROMAN,
];

pub(super) struct Charmap {
    subtable: u16,
    encoding: (PlatformId, u16),
}

impl Charmap {
    pub fn of(face: &Face) -> Result<Self, FontError> {
        let find = |encoding| {
            let mut subtables = face.tables().cmap?.subtables.into_iter();
            let index =
                subtables.position(|table| (table.platform_id, table.encoding_id) == encoding)?;
            Some(Self { subtable: index as u16, encoding })
        };
        let missing =
            || FontError::Damaged("it has no readable 'cmap' table to map characters".to_owned());
        ENCODINGS.into_iter().find_map(find).ok_or_else(missing)
    }

    pub fn glyph(&self, face: &Face, character: char) -> Option<GlyphId> {
        let table = face.tables().cmap?.subtables.get(self.subtable)?;
        let look_up = |code: u32| table.glyph_index(code).filter(|glyph| glyph.0 != 0);
        let glyph = match (self.encoding, u32::from(character)) {
            (MAC_ROMAN, 0x80..) => None,
            // Symbol fonts keep their glyphs in a private range, and are typed as Latin-1.
            (SYMBOL, code @ ..=0xFF) => look_up(code).or_else(|| look_up(0xF000 + code)),
            (_, code) => look_up(code),
        };
        glyph.map(|glyph| GlyphId(glyph.0))
    }
}
