//! Inks a guide as an engraver would: bare, dashed, once, or swelling by passes side by side.
//!
//! Dynamic programming chooses among these at each point. It weighs the error in width against
//! the time for ink and for lifts.

use crate::path::{Path, Spot, UNSEEN, simplified, smoothed, spot};
use crate::plane::Plane;

/// What one pass costs for each pixel, in squares of an error of width.
const INK_COST: f32 = 0.04;
/// What the grain of dashes costs, likewise, and the widths that they can stand for.
const GRAIN_COST: f32 = 0.01;
const DASHED_WIDTHS: [f32; 2] = [0.22, 0.7];
/// A dash's round ends add this to its length.
const ROUND_ENDS: f32 = 0.8;
/// How much a dash keeps away from those on the next line.
const STAGGER: f32 = 2.2;
/// Guides disagree by this much about where to change, which feathers the edge of a tone.
const FEATHERING: f32 = 0.12;

/// A state is the number of passes, or this.
const DASHED: usize = 5;
const STATES: usize = DASHED + 1;

pub(crate) struct Inking<'a> {
    /// The width of line that each pixel wants. Below zero, nothing may be drawn.
    pub widths: &'a Plane,
    /// How dear time is at each pixel, from 1 up.
    pub prices: &'a Plane,
    /// From 1 to 4.
    pub most_passes: usize,
    /// What a lift costs at a price of 1, in squares of an error of width over one pixel.
    pub lift_cost: f32,
    pub has_dashes: bool,
}

/// How much line there is to a pixel, around each one.
pub(crate) fn density(guides: &[Path], size: [usize; 2], sigma: f32) -> Plane {
    let mut plane = Plane::filled(size, 0.0);
    guides.iter().flatten().for_each(|&at| plane.add(at.into(), 1.0));
    plane.softened(sigma)
}

/// Moves a guide sideways up the slope of `pull`, by no more than `most`. So lines gather on a
/// thin shadow and part around a highlight, which takes no more time.
pub(crate) fn drawn_toward(guide: &[Spot], pull: &Plane, most: f32) -> Path {
    let shift = |index: usize| {
        let across = across(guide, index);
        let [ahead, behind] = [across, -across].map(|it| pull.sample((guide[index] + it).into()));
        let slope = (ahead - behind) / 2.0;
        across * (slope * most / (most * most + slope * slope).sqrt())
    };
    let shifts = smoothed((0..guide.len()).map(shift).collect(), 3);
    guide.iter().zip(shifts).map(|(&at, shift)| at + shift).collect()
}

impl Inking<'_> {
    /// The passes along `guides`, whose points are 1 apart, and the ink that they lay on each pixel.
    pub(crate) fn ink(&self, guides: &[Path]) -> (Vec<Path>, Plane) {
        let mut laid = Plane::filled(self.widths.size(), 0.0);
        let (mut passes, mut dashes) = (Vec::new(), laid.clone());
        for (number, guide) in guides.iter().enumerate() {
            let wanted = Vec::from_iter(guide.iter().map(|&at| self.widths.sample(at.into())));
            // The golden ratio gives neighbors unlike shares.
            let bias = FEATHERING * ((number as f64 * 0.618_034).fract() as f32 - 0.5);
            let mut states = self.choose(guide, &wanted, bias);
            self.cut_dashes(guide, &wanted, &mut states, &mut dashes);
            let widths = tapered(&wanted, &states);
            guide.iter().zip(&widths).for_each(|(&at, &width)| laid.add(at.into(), width));
            passes.extend(lay(guide, &states, &widths));
        }
        (passes, laid)
    }

    fn choose(&self, guide: &[Spot], wanted: &[f32], bias: f32) -> Vec<usize> {
        let passes = |state: usize| if state == DASHED { 1 } else { state };
        let mut costs = [f32::INFINITY; STATES];
        costs[0] = 0.0;
        let mut before = Vec::with_capacity(guide.len() + 1);
        // One more step, on which nothing may be drawn, pays for the last lift.
        for (&at, width) in guide.iter().chain(guide.last()).zip(wanted.iter().chain(&[-1.0])) {
            let price = self.prices.sample(at.into());
            let lift = self.lift_cost * price * price;
            let mut from = [0_u8; STATES];
            costs = std::array::from_fn(|state| {
                let own = self.cost(state, width + bias * f32::from(*width > 0.0), price, lift);
                if own.is_infinite() || *width < 0.0 && state > 0 {
                    return f32::INFINITY;
                }
                let mut best = f32::INFINITY;
                for (earlier, cost) in costs.iter().enumerate() {
                    let cost = cost + passes(state).abs_diff(passes(earlier)) as f32 * lift / 2.0;
                    if cost < best {
                        (best, from[state]) = (cost, earlier as u8);
                    }
                }
                best + own
            });
            before.push(from);
        }
        let mut state = 0;
        let back = before[1..].iter().rev().map(|from| {
            state = usize::from(from[state]);
            state
        });
        let mut states = Vec::from_iter(back);
        states.reverse();
        states
    }

    fn cost(&self, state: usize, wanted: f32, price: f32, lift: f32) -> f32 {
        let off = |least: f32, most: f32| (wanted - wanted.clamp(least, most)).powi(2);
        match state {
            0 => wanted.max(0.0).powi(2),
            DASHED if self.has_dashes => {
                let [least, most] = DASHED_WIDTHS;
                let share = wanted.clamp(least, most);
                let lifts = share * (1.0 - share) / (2.0 * dash_size(price));
                off(least, most) + GRAIN_COST + INK_COST * price * share + lift * lifts / 2.0
            }
            _ if state > self.most_passes => f32::INFINITY,
            _ => off(1.0, state as f32) + INK_COST * price * state as f32,
        }
    }

    /// Turns the dashed states into ink and gaps. `dashes` holds where others have too much ink.
    fn cut_dashes(&self, guide: &[Spot], wanted: &[f32], states: &mut [usize], dashes: &mut Plane) {
        let (mut owed, mut is_down, mut left) = (0.0, false, Vec::new());
        for (index, (&at, state)) in guide.iter().zip(states).enumerate() {
            if *state != DASHED {
                (owed, is_down) = (0.0, *state > 0);
                continue;
            }
            let size = dash_size(self.prices.sample(at.into()));
            let urge = owed - STAGGER * size * dashes.sample(at.into());
            if urge.abs() > size && is_down != (urge > 0.0) {
                is_down = !is_down;
                owed -= ROUND_ENDS * f32::from(is_down);
            }
            let excess = f32::from(is_down) - wanted[index].clamp(DASHED_WIDTHS[0], 1.0);
            (owed, *state) = (owed - excess, usize::from(is_down));
            left.push((index, excess));
        }
        for (index, excess) in left {
            for side in [-6, -5, -4, -3, 3, 4, 5, 6] {
                dashes.add((guide[index] + across(guide, index) * side as f32).into(), excess);
            }
        }
    }
}

/// The ink that a dash may run ahead or fall behind.
fn dash_size(price: f32) -> f32 {
    0.9 * price
}

fn across(guide: &[Spot], index: usize) -> Spot {
    let along = guide[(index + 2).min(guide.len() - 1)] - guide[index.saturating_sub(2)];
    spot(along.y, -along.x).try_normalize().unwrap_or_default()
}

/// The widths that the passes can give. A line swells no faster than looks smooth.
fn tapered(wanted: &[f32], states: &[usize]) -> Vec<f32> {
    const STEEPEST: f32 = 0.5;
    let fitted = wanted.iter().zip(states).map(|(width, &count)| width.min(count as f32).max(1.0));
    let mut widths = Vec::from_iter(fitted);
    for _ in 0..2 {
        for index in 1..widths.len() {
            widths[index] = widths[index].min(widths[index - 1] + STEEPEST);
        }
        widths.reverse();
    }
    widths.iter().zip(states).map(|(&width, &count)| width * f32::from(count > 0)).collect()
}

/// The first two passes are the line's edges, and the others fill between them.
fn lay(guide: &[Spot], states: &[usize], widths: &[f32]) -> Vec<Path> {
    let mut paths = Vec::new();
    for pass in 0..states.iter().copied().max().unwrap_or(0) {
        let (covered, side) = ((pass / 2 * 2 + 1) as f32, [0.5, -0.5][pass % 2]);
        let place =
            |at: usize| guide[at] + across(guide, at) * (widths[at] - covered).max(0.0) * side;
        let mut start = 0;
        for run in states.chunk_by(|&a, &b| (a > pass) == (b > pass)) {
            if run[0] > pass {
                let path = smoothed((start..start + run.len()).map(place).collect(), 2);
                paths.push(simplified(&path, UNSEEN));
            }
            start += run.len();
        }
    }
    paths
}
