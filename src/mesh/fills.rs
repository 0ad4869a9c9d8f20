//! Maps each pattern onto the quads that have it, once all quads are written.

use super::faces::FaceInks;
use super::result::Fill;
use super::shape_table::ShapeTable;
use super::{Mesh, MeshError};
use crate::geometry::{Rect, Transform};
use crate::layout::{Ink, Layout};
use crate::text::{Mapping, Paint, Pattern, Text};

/// Scratch memory for finding the boxes.
#[derive(Default)]
pub(super) struct Filler {
    lines: Vec<Option<Rect>>,
    spans: Vec<Option<Rect>>,
    /// Each paint and a span that has it, in order, with the box of their stretch.
    stretches: Vec<((u32, usize), Option<Rect>)>,
}

impl Filler {
    /// `sources` has the face of each quad.
    pub fn fill(
        &mut self,
        (layout, text): (&Layout, &Text),
        inks: FaceInks,
        sources: impl Iterator<Item = u32> + Clone,
        shapes: &ShapeTable,
        mesh: &mut Mesh,
    ) -> Result<(), MeshError> {
        let line_of = |ink: &Ink| {
            layout.lines().partition_point(|line| line.text.start <= ink.cluster as usize) - 1
        };
        let span_of = |ink: &Ink| text.span_index_at(ink.cluster as usize);
        gather(&mut self.lines, layout.lines().len(), layout.inks(), line_of);
        gather(&mut self.spans, text.spans().len(), layout.inks(), span_of);
        let block = self.lines.iter().fold(None, |all, line| Rect::union(all, *line));
        let uses = mesh.quads.iter().zip(sources.clone());
        self.find_stretches(uses.filter_map(|(quad, source)| {
            Some((shapes.paint_of(quad)?, span_of(inks.get(source))))
        }));

        for (quad, source) in mesh.quads.iter_mut().zip(sources) {
            let paint = shapes.paint_of(quad).map(|index| (index, &shapes.paints[index as usize]));
            let Some((index, Paint::Pattern(pattern, mapping))) = paint else {
                mesh.fills.push(None);
                continue;
            };
            let (ink, span) = (inks.get(source), span_of(inks.get(source)));
            let bounds = match mapping {
                Mapping::Glyph => None,
                Mapping::Line => self.lines[line_of(ink)],
                Mapping::Span => {
                    self.stretches[self.stretches.partition_point(|(key, _)| *key < (index, span))]
                        .1
                }
                Mapping::Block => block,
            };
            let (size, [x, y, ..], [u, v, ..]) =
                (text.span(span).1.size * layout.scale(), ink.px, ink.em);
            let to_layout =
                Transform::scale(size).then(Transform::translate(x - u * size, y - v * size));
            let to_pattern = to_layout.then(pattern.space(bounds.unwrap_or(ink.bounds()), size));
            if !to_pattern.is_finite() {
                return Err(MeshError::InvalidPattern);
            }
            if let Pattern::PerVertex(provider) = &**pattern {
                for vertex in &mut quad.vertices {
                    let color = provider
                        .color_at(to_pattern.apply(vertex.glyph_position), ink.cluster as usize);
                    vertex.color = vertex.color.multiply(color);
                }
                mesh.fills.push(None);
            } else {
                mesh.fills.push(Some(Fill { paint: index, to_pattern }));
            }
        }
        mesh.paints.extend_from_slice(&shapes.paints);
        Ok(())
    }

    fn find_stretches(&mut self, uses: impl Iterator<Item = (u32, usize)>) {
        self.stretches.clear();
        for key in uses {
            if self.stretches.last().is_none_or(|(last, _)| *last != key) {
                self.stretches.push((key, self.spans[key.1]));
            }
        }
        self.stretches.sort_unstable_by_key(|(key, _)| *key);
        // Only ink without the paint ends a stretch.
        let continues = |((paint, span), _): &((u32, usize), _),
                         ((next_paint, next), _): &((u32, usize), _)| {
            paint == next_paint && self.spans[*span..*next].iter().skip(1).all(Option::is_none)
        };
        for stretch in self.stretches.chunk_by_mut(continues) {
            let whole = stretch.iter().fold(None, |all, (_, part)| Rect::union(all, *part));
            stretch.iter_mut().for_each(|(_, part)| *part = whole);
        }
    }
}

/// The box around the ink of each of `count` groups.
fn gather(
    boxes: &mut Vec<Option<Rect>>,
    count: usize,
    inks: &[Ink],
    group_of: impl Fn(&Ink) -> usize,
) {
    boxes.clear();
    boxes.resize(count, None);
    for ink in inks {
        let group = &mut boxes[group_of(ink)];
        *group = Rect::union(*group, Some(ink.bounds()));
    }
}
