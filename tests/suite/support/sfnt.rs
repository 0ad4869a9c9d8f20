//! Takes font files apart and puts them together again, to build fixtures.

use std::collections::BTreeMap;

pub struct Sfnt {
    pub signature: [u8; 4],
    pub tables: BTreeMap<[u8; 4], Vec<u8>>,
}

impl Sfnt {
    pub fn read(path: &str) -> Self {
        Self::of(&super::font_bytes(path))
    }

    pub fn of(bytes: &[u8]) -> Self {
        let face = ttf_parser::RawFace::parse(bytes, 0).unwrap();
        let tags = face.table_records.into_iter().map(|record| record.tag);
        let tables = tags.map(|tag| (tag.to_bytes(), face.table(tag).unwrap().to_vec())).collect();
        Self { signature: bytes[..4].try_into().unwrap(), tables }
    }

    pub fn table(&mut self, tag: &[u8; 4]) -> &mut Vec<u8> {
        self.tables.get_mut(tag).unwrap()
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut file =
            [&self.signature[..], &(self.tables.len() as u16).to_be_bytes(), &[0; 6]].concat();
        let mut data = Vec::new();
        for (tag, table) in &self.tables {
            let offset = 12 + 16 * self.tables.len() + data.len();
            file.extend(
                [*tag, [0; 4], (offset as u32).to_be_bytes(), (table.len() as u32).to_be_bytes()]
                    .concat(),
            );
            data.extend(table);
            data.resize(data.len().next_multiple_of(4), 0);
        }
        [file, data].concat()
    }
}

/// Big-endian 16-bit fields.
pub fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_be_bytes()).collect()
}
