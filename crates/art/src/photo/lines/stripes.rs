//! Evenly spaced curves that follow a field of directions.
//!
//! Each node of a coarse grid holds the phase of a wave, and settles into step with its neighbors.
//! The curves are the crests. Where the field fans out, a new one begins and the others make room.

use std::f32::consts::TAU;

use penwalk_core::parallel;

use crate::path::{Path, Spot, smoothed, spot, turned, unit};

const NODE_SPACING: f32 = 3.0;
const SWEEPS: usize = 24;
/// The neighbors that come before a node in reading order, as columns and rows back.
const EARLIER: [[isize; 2]; 4] = [[1, 0], [1, 1], [0, 1], [-1, 1]];
/// Where the waves around agree less than this, a crest ends.
const LEAST_AGREEMENT: f32 = 0.55;
const RUN_ON: usize = 2;
const SHORTEST: usize = 3;

/// Points 1 apart along curves that fill a picture of `size`. `wave` gives the direction across
/// them, and its length is how many there are to a pixel. `phase`, from 0 to 1, shifts them all.
pub(crate) fn stripes(
    size: [usize; 2],
    phase: f32,
    wave: impl Fn(Spot) -> Spot + Sync,
) -> Vec<Path> {
    let [columns, rows] = size.map(|side| (side as f32 / NODE_SPACING) as usize + 2);
    let place = |node: usize| spot((node % columns) as f32, (node / columns) as f32) * NODE_SPACING;
    let numbers = parallel::flat_map(columns * rows, |node| [wave(place(node)) * TAU]);
    let phases = settled(&numbers, columns, phase);
    let mut waves = Waves { size, columns, numbers, phases, taken: vec![false; size[0] * size[1]] };
    (0..columns * rows).filter_map(|node| waves.crest_near(node, place(node))).collect()
}

/// How a node's phase follows from an earlier neighbor's.
#[derive(Clone, Copy, Default)]
struct Link {
    /// It is shorter where their directions differ, and nothing if there is no such neighbor.
    turn: Spot,
    /// -1 if their waves run opposite ways.
    sign: f32,
}

fn settled(numbers: &[Spot], columns: usize, phase: f32) -> Vec<Spot> {
    let back = EARLIER.map(|[x, y]| (x + y * columns as isize) as usize);
    let links = parallel::flat_map(numbers.len(), |node| {
        [[0, 1, 2, 3].map(|way| {
            let ([x, y], own) = (EARLIER[way], numbers[node]);
            if node < back[way] || (node % columns).wrapping_add_signed(-x) >= columns {
                return Link::default();
            }
            let other = numbers[node - back[way]];
            let cos = own.dot(other) / (own.length() * other.length());
            let step = spot(x as f32, y as f32) * NODE_SPACING;
            let angle = (own + other * cos.signum()).dot(step) / 2.0;
            Link { turn: unit(angle) * (cos * cos), sign: cos.signum() }
        })]
    });
    let mut phases = vec![Spot::zero(); numbers.len()];
    for sweep in 0..SWEEPS {
        for index in 0..numbers.len() {
            let node = if sweep % 2 == 0 { index } else { numbers.len() - 1 - index };
            let mut sum = Spot::zero();
            for (way, &back) in back.iter().enumerate() {
                let (Link { turn, sign }, earlier) = (links[node][way], node.saturating_sub(back));
                sum += turned(spot(phases[earlier].x, phases[earlier].y * sign), turn);
                if let Some(links) = links.get(node + back) {
                    let Link { turn, sign } = links[way];
                    let wanted = turned(phases[node + back], spot(turn.x, -turn.y));
                    sum += spot(wanted.x, wanted.y * sign);
                }
            }
            phases[node] = sum.try_normalize().unwrap_or_else(|| unit(phase * TAU));
        }
    }
    phases
}

struct Waves {
    size: [usize; 2],
    columns: usize,
    /// For each node: radians to a pixel, and the phase as a direction.
    numbers: Vec<Spot>,
    phases: Vec<Spot>,
    /// For each pixel, whether a curve passes.
    taken: Vec<bool>,
}

impl Waves {
    fn crest_near(&mut self, node: usize, place: Spot) -> Option<Path> {
        let (number, phase) = (self.numbers[node], self.phases[node]);
        let start = place - number * (libm::atan2f(phase.y, phase.x) / number.square_length());
        self.free_pixel(start)?;
        let (start, across) = self.onto_crest(start, number)?;
        self.free_pixel(start)?;
        let mut path = vec![start];
        for across in [across, -across] {
            path.reverse();
            self.follow(&mut path, across);
        }
        (path.len() >= SHORTEST).then(|| smoothed(path, 4))
    }

    fn follow(&mut self, path: &mut Path, mut across: Spot) {
        // The last few points are not yet marked, or the curve would run into itself.
        const UNMARKED: usize = 3;
        let (begun, mut at) = (path.len(), path[path.len() - 1]);
        // Where its crest fades, a curve runs on a little, or it would leave a hole.
        let mut run_on = 0;
        while run_on < RUN_ON {
            let ahead = at + spot(-across.y, across.x);
            let found = self.onto_crest(ahead, across).filter(|_| run_on == 0);
            run_on += usize::from(found.is_none());
            let (next, turned) = found.unwrap_or((ahead, across));
            let is_leaving = path.len() < begun + UNMARKED && self.pixel(next).is_some();
            if !is_leaving && self.free_pixel(next).is_none() {
                break;
            }
            (at, across) = (next, turned);
            path.push(at);
            self.take(path[path.len().saturating_sub(UNMARKED + 1).max(begun - 1)]);
        }
        path.iter().rev().take(UNMARKED + 1).for_each(|&at| self.take(at));
    }

    /// The nearest place on a crest, and the direction across that which agrees with `across`.
    fn onto_crest(&self, at: Spot, across: Spot) -> Option<(Spot, Spot)> {
        self.pixel(at)?;
        let (cell, share) = ((at / NODE_SPACING).floor().max(Spot::zero()), at / NODE_SPACING);
        let (mut phase, mut number) = (Spot::zero(), Spot::zero());
        for corner in [spot(0.0, 0.0), spot(1.0, 0.0), spot(0.0, 1.0), spot(1.0, 1.0)] {
            let (corner, offset) = (cell + corner, share - cell - corner);
            let node = corner.y as usize * self.columns + corner.x as usize;
            let weight = (1.0 - offset.x.abs()) * (1.0 - offset.y.abs());
            let own =
                turned(self.phases[node], unit(self.numbers[node].dot(offset) * NODE_SPACING));
            let sign = self.numbers[node].dot(across).signum();
            phase += spot(own.x, own.y * sign) * weight;
            number += self.numbers[node] * (sign * weight);
        }
        let on_crest = at - number * (phase.y / phase.x / number.square_length());
        (phase.x > LEAST_AGREEMENT).then(|| (on_crest, number.normalize()))
    }

    fn pixel(&self, at: Spot) -> Option<usize> {
        let is_inside = |place: f32, side: usize| (0.0..=(side - 1) as f32).contains(&place);
        let index = (at.y + 0.5) as usize * self.size[0] + (at.x + 0.5) as usize;
        (is_inside(at.x, self.size[0]) && is_inside(at.y, self.size[1])).then_some(index)
    }

    fn free_pixel(&self, at: Spot) -> Option<usize> {
        self.pixel(at).filter(|&index| !self.taken[index])
    }

    /// Marks the four pixels around it, so that no other curve slips between two of its points.
    fn take(&mut self, at: Spot) {
        for [x, y] in [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]] {
            if let Some(index) = self.pixel(at + spot(x, y)) {
                self.taken[index] = true;
            }
        }
    }
}
