//! 10,000 selectable messages and a subtitle in egui:
//! `cargo run --release --features egui --example chat`. Ctrl and + zooms.

#[path = "../host/mod.rs"]
mod host;
mod messages;
#[path = "../host/shell.rs"]
mod shell;

use host::Outcome;
use messages::Chat;
use shell::{Page, Shell};

impl Page for Chat {
    fn open() -> Outcome<Self> {
        Self::new()
    }

    fn fill(&mut self, ui: &mut egui::Ui) {
        self.show(ui);
    }
}

fn main() -> Outcome {
    host::run::<Shell<Chat>>()
}

#[test]
fn messages_and_their_emoji_show_at_both_scales() -> Outcome {
    for scale in [1.0, 1.5] {
        let mut offscreen = host::offscreen::Offscreen::<Shell<Chat>>::new()?;
        offscreen.pixels(0.0, scale)?;
        let pixels = offscreen.pixels(0.1, scale)?;
        let count =
            |is_like: fn(&[u8; 4]) -> bool| pixels.iter().filter(|pixel| is_like(pixel)).count();
        assert!(count(|pixel| pixel.iter().all(|&channel| channel > 190)) > 10_000);
        assert!(count(|&[red, green, blue, _]| red > 230 && green > 180 && blue < 90) > 200);
    }
    Ok(())
}
