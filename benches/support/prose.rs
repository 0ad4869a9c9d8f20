//! Made-up prose in four scripts. Its words follow Zipf's law, so that caches hit about as often as on real text.

use fastrand::Rng;
use glyphfx::Font;

const VOCABULARY: usize = 20_000;

pub struct Script {
    pub name: &'static str,
    /// From Debian's `fonts-noto-core` and `fonts-noto-cjk`.
    pub font: &'static str,
    word: fn(&mut Rng) -> String,
    space: &'static str,
    stops: [&'static str; 2],
}

pub const SCRIPTS: [Script; 4] = [
    Script {
        name: "latin",
        font: "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
        word: |random| word(random, &["tnshrdlcmwfgypbvkTAW", "eaoiueé", "nrstlfi"]),
        space: " ",
        stops: [", ", ". "],
    },
    Script {
        name: "arabic",
        font: "/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf",
        word: |random| word(random, &["لمنرتبعدسفكقهحجشطصخذثزضغظ", "اليومأة"]),
        space: " ",
        stops: ["، ", ". "],
    },
    Script {
        name: "devanagari",
        font: "/usr/share/fonts/truetype/noto/NotoSansDevanagari-Regular.ttf",
        word: |random| word(random, &["करसनतमहलयपवदजबगथशचभ", "ाेीि्ोुैू"]),
        space: " ",
        stops: [", ", "। "],
    },
    Script {
        name: "cjk",
        font: "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
        word: |random| {
            (0..2).filter_map(|_| char::from_u32(0x4E00 + 5 * zipf(random, 4000) as u32)).collect()
        },
        space: "",
        stops: ["，", "。"],
    },
];

/// A number below `count`, as often as the inverse of its rank.
fn zipf(random: &mut Rng, count: usize) -> usize {
    (count as f64).powf(random.f64()) as usize - 1
}

/// Takes a letter from each set in turn, and ends on one of the first.
fn word(random: &mut Rng, sets: &[&str]) -> String {
    let length = 1 + sets.len() * random.usize(1..=6 / sets.len());
    let letter = |set: &&str| set.chars().nth(zipf(random, set.chars().count() + 1));
    sets.iter().cycle().take(length).filter_map(letter).collect()
}

impl Script {
    /// Paragraphs of about 80 words.
    pub fn prose(&self, characters: usize) -> String {
        let mut random = Rng::with_seed(1);
        let words: Vec<_> = (0..VOCABULARY).map(|_| (self.word)(&mut random)).collect();
        let pieces = std::iter::repeat_with(|| {
            let after = match random.u8(0..80) {
                0 => "\n",
                number @ 1..10 => self.stops[usize::from(number % 2)],
                _ => self.space,
            };
            words[zipf(&mut random, VOCABULARY)].chars().chain(after.chars())
        });
        pieces.flatten().take(characters).collect()
    }

    /// Each call gives a font of which nothing is cached.
    pub fn open_font(&self) -> Font {
        Font::from_bytes(std::fs::read(self.font).expect(self.font)).expect("a valid font")
    }
}
