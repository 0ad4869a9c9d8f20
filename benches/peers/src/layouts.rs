//! From a string to wrapped lines, with caches that are empty, warm from other text, or hot.

use std::time::Duration;

use cosmic_text::{Attrs, Buffer, Family, Shaping};
use glyphfx::{Font, Layout, LayoutContext, LayoutOptions, Style, Text};
use parley::{FontContext, FontFamily, StyleProperty};

use crate::race::{Contender, timed};
use crate::with_glyphon::{METRICS, font_system};
use crate::workload::{DOCUMENT_CHARS, FAMILY, SIZE_PX, WIDTH_PX, Workload, chars, read_font};
use crate::{Outcome, ours};

const ARABIC_FONT: &str = "/usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf";

/// Lays out a string, and returns how many glyphs it made.
type Engine = Box<dyn FnMut(&str) -> usize>;
type Opener = fn(&Job) -> Engine;

#[derive(Clone)]
struct Job {
    font: Vec<u8>,
    family: &'static str,
    /// Laid out first, and not timed.
    earlier: Option<String>,
    document: String,
}

pub fn contenders(row: &str, work: &Workload) -> Outcome<[Contender<'static>; 3]> {
    let (font, family, prose) = match row {
        "layout-arabic" => {
            (read_font(ARABIC_FONT)?, "Noto Sans Arabic", in_arabic_letters(&work.prose))
        }
        _ => (work.font.clone(), FAMILY, work.prose.clone()),
    };
    let document = chars(&prose, 0..DOCUMENT_CHARS).to_owned();
    let earlier = match row {
        "layout-cold" => None,
        "layout-repeat" => Some(document.clone()),
        _ => Some(chars(&prose, DOCUMENT_CHARS..3 * DOCUMENT_CHARS).to_owned()),
    };
    let job = Job { font, family, earlier, document };
    let engines: [(_, Opener); 3] =
        [(ours::NAME, glyphfx), ("parley", parley), ("cosmic-text", cosmic_text)];
    Ok(engines.map(|(name, open)| {
        let (job, quads) = (job.clone(), open(&job)(&job.document));
        Contender { name, quads, run: Box::new(move || run(&job, open)) }
    }))
}

fn run(job: &Job, open: Opener) -> Duration {
    let mut engine = open(job);
    job.earlier.as_deref().map(&mut engine);
    timed(|| engine(&job.document))
}

/// No Debian system is sure to have Arabic prose. This keeps the lengths and repeats of the words.
fn in_arabic_letters(prose: &str) -> String {
    let letters: Vec<char> = "ابكدلفغهيجقرمنوطخعستحظشصةز".chars().collect();
    let convert = |character: char| match character.to_ascii_lowercase() {
        letter @ 'a'..='z' => letters[letter as usize - 'a' as usize],
        ' ' | '\n' | '.' | '0'..='9' => character,
        _ => '،',
    };
    prose.chars().map(convert).collect()
}

fn glyphfx(job: &Job) -> Engine {
    let style =
        Style::new(Font::from_bytes(job.font.clone()).expect("a valid font")).with_size(SIZE_PX);
    let (mut context, mut layout) = (LayoutContext::new(), Layout::default());
    Box::new(move |string| {
        let options = LayoutOptions::DEFAULT.with_width(WIDTH_PX);
        context
            .layout_into(&Text::new(string, &style), &options, &mut layout)
            .expect("a valid text");
        layout.glyphs().len()
    })
}

fn parley(job: &Job) -> Engine {
    let (mut fonts, family) = (FontContext::new(), job.family);
    fonts.collection.register_fonts(job.font.clone().into(), None);
    let (mut context, mut layout) = (parley::LayoutContext::<()>::new(), parley::Layout::new());
    Box::new(move |string| {
        let mut builder = context.ranged_builder(&mut fonts, string, 1.0, false);
        builder.push_default(FontFamily::named(family));
        builder.push_default(StyleProperty::FontSize(SIZE_PX));
        builder.build_into(&mut layout, string);
        layout.break_all_lines(Some(WIDTH_PX));
        // Its runs count clusters, not glyphs.
        layout.lines().map(|line| line.runs().map(|run| run.len()).sum::<usize>()).sum()
    })
}

fn cosmic_text(job: &Job) -> Engine {
    let (mut fonts, attrs) =
        (font_system(&job.font), Attrs::new().family(Family::Name(job.family)));
    let mut buffer = Buffer::new_empty(METRICS);
    buffer.set_size(Some(WIDTH_PX), None);
    Box::new(move |string| {
        buffer.set_text(string, &attrs, Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut fonts, false);
        buffer.layout_runs().map(|line| line.glyphs.len()).sum()
    })
}
