//! Moves a ring's sides inwards at one speed, as a straight skeleton does. A side that shrinks to
//! nothing is dropped, and its corners go on as one. Rings that run into each other are not split:
//! the caller finds those, and asks for less.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use super::region::sides;

/// A corner, and the direction of the side that leaves it.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub point: Vec2,
    pub direction: Vec2,
}

/// The corners of `ring`. The mitre of a sharp notch would run through the stroke, so with `for_bevel`
/// it gets a side of no length, which grows.
pub(super) fn corners(ring: &[Vec2], for_bevel: bool) -> Vec<Corner> {
    let direction = |(from, to): (Vec2, Vec2)| (to - from).normalize_or(Vec2::X);
    let mut before = direction((ring[ring.len() - 1], ring[0]));
    let mut corners = Vec::with_capacity(ring.len());
    for side @ (point, _) in sides(ring) {
        let after = direction(side);
        if for_bevel && before.perp_dot(after) < 0.0 && before.dot(after) < -0.2 {
            corners.push(Corner { point, direction: (after - before).perp().normalize() });
        }
        corners.push(Corner { point, direction: after });
        before = after;
    }
    corners
}

struct Runner {
    /// Where it would have been at distance 0.
    start: Vec2,
    velocity: Vec2,
    direction: Vec2,
    previous: usize,
    next: usize,
    /// The distance at which its side is gone, as bits. `None` once it is.
    collapse: Option<u32>,
}

struct Front {
    runners: Vec<Runner>,
    collapses: BinaryHeap<Reverse<(u32, usize)>>,
}

impl Front {
    /// Starts a runner from `point`. `None` if its sides run against each other.
    fn launch(&mut self, index: usize, point: Vec2, distance: f32) -> Option<()> {
        let (before, after) =
            (self.runners[self.runners[index].previous].direction, self.runners[index].direction);
        let opening = 1.0 + before.dot(after);
        let runner = &mut self.runners[index];
        runner.velocity = (before + after).perp() / opening;
        runner.start = point - runner.velocity * distance;
        (opening > if before.perp_dot(after) > 0.0 { 1e-3 } else { 0.2 }).then_some(())
    }

    fn schedule(&mut self, index: usize, now: f32) {
        let (own, next) = (&self.runners[index], &self.runners[self.runners[index].next]);
        let shrinking = own.direction.dot(own.velocity - next.velocity);
        let length = own.direction.dot(next.start - own.start);
        let when =
            if shrinking > 1e-6 { (length / shrinking).max(now).abs() } else { f32::INFINITY };
        self.runners[index].collapse = Some(when.to_bits());
        self.collapses.push(Reverse((when.to_bits(), index)));
    }
}

/// Where each corner is at each of the rising `distances`, or else the distance at which a stroke is used up.
pub(super) fn inset(corners: &[Corner], distances: &[f32]) -> Result<Vec<Vec<Vec2>>, f32> {
    let count = corners.len();
    let runners = corners.iter().enumerate().map(|(index, corner)| Runner {
        start: corner.point,
        velocity: Vec2::ZERO,
        direction: corner.direction,
        previous: (index + count - 1) % count,
        next: (index + 1) % count,
        collapse: None,
    });
    let mut front = Front { runners: runners.collect(), collapses: BinaryHeap::new() };
    (0..count)
        .try_for_each(|index| front.launch(index, corners[index].point, 0.0))
        .ok_or(0.0f32)?;
    (0..count).for_each(|index| front.schedule(index, 0.0));

    let (mut levels, mut left) = (Vec::with_capacity(distances.len()), count);
    for &distance in distances {
        while let Some(&Reverse((bits, index))) = front.collapses.peek()
            && let now = f32::from_bits(bits)
            && now <= distance
        {
            front.collapses.pop();
            if front.runners[index].collapse.take_if(|due| *due == bits).is_none() {
                continue;
            }
            let Runner { previous, next, start, velocity, .. } = front.runners[index];
            (front.runners[previous].next, front.runners[next].previous) = (next, previous);
            left -= 1;
            front.launch(next, start + velocity * now, now).filter(|()| left >= 3).ok_or(now)?;
            front.schedule(previous, now);
            front.schedule(next, now);
        }
        // A corner whose side is gone is where the next one is.
        let place =
            |runner: &Runner| runner.collapse.map(|_| runner.start + runner.velocity * distance);
        let mut at = front.runners.iter().find_map(place).unwrap_or_default();
        let mut level = vec![at; count];
        for (point, runner) in level.iter_mut().zip(&front.runners).rev() {
            at = place(runner).unwrap_or(at);
            *point = at;
        }
        levels.push(level);
    }
    Ok(levels)
}
