//! Applies the spans' motions. It runs after the flush, so effects follow their glyphs without any
//! modifier knowing.

use std::sync::Arc;

use super::faces::FaceInks;
use super::{MeshError, Quad};
use crate::geometry::Transform;
use crate::layout::Layout;
use crate::text::{Cluster, Color, Pose, Text};

#[derive(Default)]
pub(super) struct Poser {
    pub time: f32,
    /// In the text's order.
    clusters: Vec<(Cluster, Pose)>,
    /// For each motion of the last cluster: its address, and the cluster at which it began.
    running: Vec<(usize, usize)>,
}

impl Poser {
    /// `sources` has the face of each quad.
    pub fn pose(
        &mut self,
        (layout, text): (&Layout, &Text),
        inks: FaceInks,
        sources: impl Iterator<Item = u32>,
        quads: &mut [Quad],
    ) -> Result<(), MeshError> {
        self.ask_motions(layout, text)?;
        for ((number, quad), source) in (0..).zip(quads).zip(sources) {
            let offset = inks.get(source).cluster as usize;
            let found = self
                .clusters
                .get(self.clusters.partition_point(|(cluster, _)| cluster.offset < offset));
            let Some((Cluster { position: [x, y], .. }, pose)) =
                found.filter(|(_, pose)| *pose != Pose::REST)
            else {
                continue;
            };
            // A hidden quad has no area, and keeps its place in the buffers.
            let about_origin = if pose.is_visible { pose.transform } else { Transform::scale(0.0) };
            let transform =
                Transform::translate(-x, -y).then(about_origin).then(Transform::translate(*x, *y));
            let tint =
                if number == source { pose.tint } else { Color { a: pose.tint.a, ..Color::WHITE } };
            for vertex in &mut quad.vertices {
                (vertex.position, vertex.color) =
                    (transform.apply(vertex.position), vertex.color.multiply(tint));
            }
        }
        Ok(())
    }

    fn ask_motions(&mut self, layout: &Layout, text: &Text) -> Result<(), MeshError> {
        self.clusters.clear();
        self.clusters.extend(layout.clusters().map(|(offset, position, advance)| {
            (
                Cluster { index: 0, offset, position, advance, size: 0.0, time: self.time },
                Pose::REST,
            )
        }));
        self.clusters.sort_unstable_by_key(|(cluster, _)| cluster.offset);
        self.running.clear();
        for (number, (cluster, pose)) in self.clusters.iter_mut().enumerate() {
            let style = text.span(text.span_index_at(cluster.offset)).1;
            let addresses = style.motions.iter().map(|motion| Arc::as_ptr(motion).addr());
            let kept = self
                .running
                .iter()
                .zip(addresses.clone())
                .take_while(|((running, _), address)| running == address)
                .count();
            self.running.truncate(kept);
            self.running.extend(addresses.skip(kept).map(|address| (address, number)));
            cluster.size = style.size * layout.scale();
            for (motion, (_, first)) in style.motions.iter().zip(&self.running).rev() {
                cluster.index = number - first;
                motion.pose(cluster, pose);
            }
            if !pose.transform.is_finite() {
                return Err(MeshError::InvalidPose(cluster.offset));
            }
        }
        Ok(())
    }
}
