//! Lines along a picture's edges, lashes and hairs, which are the ridges of its tone.

use super::Task;
use crate::photo::lines::{Flow, Inking, Path, Spot, halved, smoothed, spot, turned, unit};
use crate::plane::Plane;

/// A line begins on a ridge of the first height, in shares of ink, and goes on down to the second.
const HEIGHTS: [f32; 2] = [0.016, 0.007];
/// The heights along a line must add up to this, at a price of 1.
const LEAST_WORTH: f32 = 0.16;
/// A line ends where the flow turns by more than the angle of this cosine in one step.
const SHARPEST_TURN: f32 = 0.8;

/// The lines, heavier where the ridges are higher, and the ink that they lay on each pixel.
/// `weight` says how much a ridge counts, by the attention that its place gets.
pub(super) fn draw(task: &Task, weight: impl Fn(f32) -> f32 + Sync) -> (Vec<Path>, Plane) {
    let flow = task.study.flow();
    let ridges = ridges(&task.tone, flow).zip(&task.study.attention, |it, at| it * weight(at));
    let mut taken = Plane::filled(ridges.size(), 0.0);
    let mut starts =
        Vec::from_iter((0..ridges.values.len()).filter(|&at| ridges.values[at] > HEIGHTS[0]));
    starts.sort_by(|&a, &b| ridges.values[b].total_cmp(&ridges.values[a]));
    let mut lines = Vec::new();
    for index in starts {
        let start = spot((index % ridges.width) as f32, (index / ridges.width) as f32);
        let across = halved(flow.across(start));
        let is_higher = |side: Spot| ridges.sample((start + side).into()) > ridges.values[index];
        if taken.values[index] > 0.0 || is_higher(across) || is_higher(-across) {
            continue;
        }
        let mut line = vec![start];
        for across in [across, -across] {
            line.reverse();
            follow(&mut line, across, &ridges, flow, &taken);
        }
        let worth = line.iter().map(|&at| ridges.sample(at.into()) / task.prices.sample(at.into()));
        if line.len() > 4 && worth.sum::<f32>() > LEAST_WORTH {
            let around = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|angle| unit(angle) * 0.9);
            line.iter()
                .for_each(|&at| around.iter().for_each(|&it| taken.add((at + it).into(), 1.0)));
            lines.push(smoothed(line, 5));
        }
    }
    let widths =
        &task.confined(&ridges.zip(&task.tone, |ridge, tone| 1.0 + (14.0 * ridge * tone).min(2.0)));
    Inking { widths, prices: task.prices, most_passes: 3, lift_cost: 0.5, has_dashes: false }
        .ink(&lines)
}

/// How much more ink each pixel wants than those beside it, on the whole along the flow.
fn ridges(tone: &Plane, flow: &Flow) -> Plane {
    let fine = tone.softened(1.0);
    let ridges = fine.zip(&fine.softened(2.0), |own, around| (own - around) / (0.55 + around));
    Plane::from_fn(ridges.width, ridges.height(), |column, row| {
        let (at, own) =
            (spot(column as f32, row as f32), ridges.values[row * ridges.width + column]);
        if own < HEIGHTS[1] / 4.0 {
            return own;
        }
        let along = turned(halved(flow.across(at)), spot(0.0, 1.0));
        let others = [-3.0, -1.5, 1.5, 3.0].map(|step| ridges.sample((at + along * step).into()));
        (own + others.iter().sum::<f32>()) / 5.0
    })
}

fn follow(line: &mut Path, mut across: Spot, ridges: &Plane, flow: &Flow, taken: &Plane) {
    let (start, mut at) = (line[0], line[line.len() - 1]);
    // A ridge may wind into a ring, and then only this ends it.
    for _ in 0..ridges.width + ridges.height() {
        let next = halved(flow.across(at + turned(across, spot(0.0, 0.5))));
        let agreement = next.dot(across);
        across = next * agreement.signum();
        at += turned(across, spot(0.0, 1.0));
        let [left, middle, right] =
            [-across, Spot::zero(), across].map(|side| ridges.sample((at + side).into()));
        let to_top = (right - left) / (2.0 * (2.0 * middle - left - right).max(1e-4));
        at += across * to_top.clamp(-0.4, 0.4);
        let is_open = ridges.holds(at.into()) && taken.sample(at.into()) < 1.0;
        if middle < HEIGHTS[1] || agreement.abs() < SHARPEST_TURN || !is_open {
            return;
        }
        line.push(at);
        if line.len() > 8 && (at - start).square_length() < 1.0 {
            return;
        }
    }
}
