//! One selection per egui viewport, which can run across paragraphs in the order that they are added.

use std::ops::Range;

use egui::{Event, Id, Key, Pos2, Response, Ui};

use super::to_egui;
use crate::layout::Layout;

/// A paragraph with its text, and a byte offset in it.
type End = (Id, usize);

#[derive(Clone, Default)]
struct Selection {
    /// Where it started, and where the pointer took it.
    ends: Option<[End; 2]>,
    is_dragging: bool,
    pass: u64,
    /// Whether each end has come by in this pass.
    is_seen: [bool; 2],
    copied: String,
}

/// Follows the pointer and the keys for one paragraph, and paints its part of the selection.
pub(super) fn update(ui: &Ui, response: &Response, layout: &Layout, string: &str, origin: Pos2) {
    // Each viewport has its own pointer, and counts its own passes.
    let key = Id::unique(ui.ctx().viewport_id());
    let mut selection: Selection =
        ui.data_mut(|data| std::mem::take(data.get_temp_mut_or_default(key)));
    if selection.pass != ui.ctx().cumulative_pass_nr() {
        selection.begin_pass(ui);
    }
    let id = response.id.with(string);
    selection.follow_pointer(ui, (id, response), layout, origin, string.len());
    if let Some(range) = selection.part_of(id, string.len()) {
        for rect in layout.selection(range.clone()) {
            ui.painter().rect_filled(
                to_egui(rect).translate(origin.to_vec2()),
                0.0,
                ui.visuals().selection.bg_fill,
            );
        }
        let is_copy = ui.input(|input| {
            input.events.iter().any(|event| matches!(event, Event::Copy | Event::Cut))
        });
        if let Some(part) = string.get(range).filter(|part| is_copy && !part.is_empty()) {
            selection.copied.extend((!selection.copied.is_empty()).then_some('\n'));
            selection.copied.push_str(part);
            // Each later part replaces this with a longer text.
            ui.ctx().copy_text(selection.copied.clone());
        }
    }
    ui.data_mut(|data| *data.get_temp_mut_or_default(key) = selection);
}

impl Selection {
    fn begin_pass(&mut self, ui: &Ui) {
        let (is_pressed, is_down, is_extending, is_escape) = ui.input(|input| {
            (
                input.pointer.primary_pressed(),
                input.pointer.primary_down(),
                input.modifiers.shift,
                input.key_pressed(Key::Escape),
            )
        });
        // Without both of its ends, nothing tells which paragraphs lie between them.
        if self.is_seen != [true; 2] || is_escape || (is_pressed && !is_extending) {
            self.ends = None;
        }
        self.is_dragging &= is_down;
        (self.pass, self.is_seen) = (ui.ctx().cumulative_pass_nr(), [false; 2]);
        self.copied.clear();
    }

    fn follow_pointer(
        &mut self,
        ui: &Ui,
        (id, response): (Id, &Response),
        layout: &Layout,
        origin: Pos2,
        length: usize,
    ) {
        if response.hovered() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Text);
        }
        let Some(pointer) = ui.input(|input| input.pointer.interact_pos()) else {
            return;
        };
        let pointer = ui
            .ctx()
            .layer_transform_from_global(ui.layer_id())
            .map_or(pointer, |to_layer| to_layer * pointer);
        // `Rect::clamp` panics on the inverted clip of a panel that has no room.
        let in_view = pointer.max(ui.clip_rect().min).min(ui.clip_rect().max);
        let point = (in_view - origin).into();
        let here = || (id, layout.hit_test(point).offset);
        let whole = |range: Range<usize>| Some([range.start, range.end].map(|offset| (id, offset)));
        // In a column, a short paragraph also takes the pointer when that is beside it.
        let mut reach = response.rect;
        if !ui.layout().is_horizontal() {
            reach.extend_with_x(ui.min_rect().left());
            reach.extend_with_x(ui.min_rect().right());
        }
        if response.triple_clicked() {
            self.ends = whole(0..length);
        } else if response.double_clicked() {
            self.ends = whole(
                layout
                    .word_at(layout.grapheme_at(point).map_or(here().1, |grapheme| grapheme.start)),
            );
        } else if response.hovered() && ui.input(|input| input.pointer.primary_pressed()) {
            self.ends = Some([self.ends.map_or(here(), |[start, _]| start), here()]);
            self.is_dragging = response.sense.senses_drag();
        } else if let Some([_, end]) = self.ends.as_mut().filter(|_| self.is_dragging)
            && (end.0 == id || (ui.is_enabled() && reach.contains(in_view)))
        {
            *end = here();
            if in_view != pointer {
                ui.scroll_with_delta_animation(
                    0.2 * (in_view - pointer),
                    egui::style::ScrollAnimation::none(),
                );
                ui.ctx().request_repaint();
            }
        }
    }

    /// The selected bytes of the next paragraph.
    fn part_of(&mut self, id: Id, length: usize) -> Option<Range<usize>> {
        let offsets = self.ends?.map(|(owner, offset)| (owner == id).then_some(offset.min(length)));
        let is_open = self.is_seen[0] != self.is_seen[1];
        self.is_seen = [0, 1].map(|end| self.is_seen[end] || offsets[end].is_some());
        match offsets {
            [Some(a), Some(b)] => Some(a.min(b)..a.max(b)),
            [Some(end), None] | [None, Some(end)] => {
                Some(if is_open { 0..end } else { end..length })
            }
            [None, None] => is_open.then_some(0..length),
        }
    }
}
