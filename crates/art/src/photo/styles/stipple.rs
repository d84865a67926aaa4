//! Dots, closer in the darks. Where time is short, those of the darks are little disks.

use std::f32::consts::{FRAC_PI_4, TAU};

use super::{FAINTEST, Task};
use crate::photo::lines::{Path, Spot, scatter, unit};
use crate::plane::ramp;

/// Wider ones would be blots, in pen widths.
pub(super) const WIDEST_DOT: f32 = 3.0;

pub(super) fn draw(mut task: Task) -> Vec<Path> {
    let widest = task.thrift.min(WIDEST_DOT);
    let scarcity = task.thrift / widest;
    // The fewer the dots, the more of the pale tones stay bare.
    let bare = FAINTEST + 0.05 * (scarcity - 1.0).min(2.0);
    let tone =
        task.sharpened(0.8).map(|tone| tone * ramp(tone, bare / 2.0, 2.0 * bare) / scarcity.sqrt());
    let size =
        |tone: f32| 1.0 + (widest - 1.0) * ramp(tone * scarcity * scarcity, 0.0, 0.55).sqrt();
    let density = tone.map(|tone| overlapping(tone) / (FRAC_PI_4 * size(tone).powi(2)));
    let points = scatter(&density, 20.0, &mut task.rng);
    let soft = tone.softened(1.0);
    let inside = points.into_iter().filter(|&at| task.presence().sample(at.into()) > 0.5);
    inside.map(|at| dot(at, size(soft.sample(at.into())))).collect()
}

/// The ink to lay for a tone. Beyond two thirds, even the best spread dots overlap.
fn overlapping(tone: f32) -> f32 {
    tone + 0.35 * ramp(tone, 0.65, 1.0).powi(2)
}

fn dot(middle: Spot, size: f32) -> Path {
    let radius = (size - 1.0) / 2.0;
    if radius < 0.12 {
        return vec![middle];
    }
    let corners = if radius < 0.4 { 4 } else { 6 };
    let ring = (0..=corners).map(|corner| {
        middle + unit(TAU * (corner % corners) as f32 / corners as f32) * radius * 1.08
    });
    // A wide ring has a hole.
    (radius > 0.55).then_some(middle).into_iter().chain(ring).collect()
}
