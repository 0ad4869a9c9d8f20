//! Names for the map, made on worker threads.

use glyphfx::lyon::math::point;
use glyphfx::lyon::path::Path;
use glyphfx::{
    AlongPath, Anchor, Color, FontSet, Label, LayoutContext, LayoutOptions, Mesh, MeshGenerator,
    Preset, Style, Text,
};

use crate::host::Outcome;

pub const COUNT: usize = 5000;
/// The world reaches this far from its middle.
const REACH: f32 = 2500.0;
const SYLLABLES: [&[&str]; 7] = [
    &["ber", "gen", "os", "lo", "mar", "vik", "dal", "strøm"],
    &["ка", "мир", "но", "во", "град", "ли", "ск"],
    &["αθ", "ρό", "πο", "λι", "να", "κα"],
    &["مر", "سا", "بل", "قن", "دي", "نة"],
    &["पुर", "ना", "गढ़", "श्री", "कि", "ल"],
    &["東", "山", "川", "京", "田", "島"],
    &["เชียง", "นา", "บุรี", "สุ", "ใหม่"],
];

pub struct Place {
    /// In the world.
    pub position: [f32; 2],
    /// Whether it follows a river, and so turns with the map.
    pub is_river: bool,
    pub label: Label<Mesh>,
}

/// All places, the most important first.
pub fn all() -> Outcome<Vec<Place>> {
    let style = Style::new(FontSet::default().with_system_fonts()).with_preset(Preset::MapHalo);
    let share = COUNT.div_ceil(std::thread::available_parallelism()?.get());
    std::thread::scope(|scope| {
        let style = &style;
        let start = |first: usize| {
            scope.spawn(move || {
                let mut makers = (LayoutContext::new(), MeshGenerator::new());
                (first..COUNT.min(first + share))
                    .map(|rank| place(rank, style, &mut makers))
                    .collect::<Outcome<Vec<_>>>()
            })
        };
        let mut places = Vec::new();
        for worker in Vec::from_iter((0..COUNT).step_by(share).map(start)) {
            places.extend(worker.join().map_err(|_| "a worker panicked")??);
        }
        Ok(places)
    })
}

fn place(
    rank: usize,
    style: &Style,
    (layouts, generator): &mut (LayoutContext, MeshGenerator),
) -> Outcome<Place> {
    let mut random = fastrand::Rng::with_seed(rank as u64);
    let (syllables, is_river) = (SYLLABLES[random.usize(..SYLLABLES.len())], rank % 8 == 7);
    let name: String = (0..random.usize(2..4) + usize::from(is_river))
        .map(|_| syllables[random.usize(..syllables.len())])
        .collect();
    let name: String =
        name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect();
    let mut style = style.clone().with_size(if rank < 300 { 22.0 } else { 15.0 });
    if is_river {
        let mut course = Path::builder();
        course.begin(point(0.0, 0.0));
        course.cubic_bezier_to(point(30.0, -25.0), point(60.0, 25.0), point(100.0, 0.0));
        course.end(false);
        style =
            style.with_color(Color::rgb(20, 90, 190)).with_motion(AlongPath::new(&course.build())?);
    }
    let text = Text::new(name, &style);
    let layout = layouts.layout(&text, &LayoutOptions::DEFAULT)?;
    let label =
        Label::new(generator.generate(&layout, &text)?).with_anchor(layout.anchor(Anchor::CENTER));
    Ok(Place { position: [0; 2].map(|_| REACH * (2.0 * random.f32() - 1.0)), is_river, label })
}
