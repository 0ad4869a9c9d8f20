//! Text with effects in egui: [`install`] once, then add a [`Paragraph`] or call [`paint`].

mod backend;
mod paragraph;
mod selection;

pub use backend::{install, paint, renderer, take_error};
pub use paragraph::{Paragraph, with_generator};

use crate::geometry::Rect;

fn to_egui(rect: Rect) -> egui::Rect {
    egui::Rect::from_min_max(rect.min.into(), rect.max.into())
}
