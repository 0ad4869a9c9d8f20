//! A face's place in its family.

use ttf_parser::{Face, Language, name_id};

pub(super) struct Attributes {
    pub name: String,
    pub family: String,
    /// The name of its group of four styles, such as `DejaVu Sans Condensed`.
    pub subfamily: String,
    pub weight: f32,
    /// From 1 (ultra-condensed) through 5 (normal) to 9.
    pub width: u16,
    pub is_italic: bool,
    pub has_color: bool,
}

impl Attributes {
    pub fn of(face: &Face) -> Self {
        let named = |id| {
            let names =
                face.names().into_iter().filter(|name| name.name_id == id && name.is_unicode());
            names.min_by_key(|name| name.language() != Language::English_UnitedStates)?.to_string()
        };
        let tables = face.tables();
        Self {
            name: named(name_id::FULL_NAME).unwrap_or_else(|| "unnamed font".to_owned()),
            family: named(name_id::TYPOGRAPHIC_FAMILY)
                .or_else(|| named(name_id::FAMILY))
                .unwrap_or_default(),
            subfamily: named(name_id::FAMILY).unwrap_or_default(),
            weight: face.weight().to_number().into(),
            width: face.width().to_number(),
            is_italic: face.is_italic() || face.is_oblique(),
            has_color: tables.colr.is_some() || tables.cbdt.is_some() || tables.sbix.is_some(),
        }
    }
}
