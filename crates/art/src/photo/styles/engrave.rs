//! A banknote's lines: they follow the forms, swell with the tone, and cross in the darks.

use super::{Task, edges};
use crate::photo::lines::{
    Inking, Path, Spot, density, doubled, drawn_toward, halved, joined, stripes, turned, unit,
};
use crate::plane::{Plane, ramp};

/// The lines' closest spacing, their usual one, and the widest, to which it opens in pale areas.
const SPACINGS: [f32; 3] = [2.25, 2.8, 4.5];
const CROSS_SPACING: f32 = 4.6;
/// Where nothing turns them, they run across this direction, in degrees.
const USUAL_DEGREES: f32 = 62.0;
const CROSS_DEGREES: f32 = 58.0;
/// How firmly they keep to that, beside a clear edge. With less, a face looks wrinkled.
const FIRMNESS: f32 = 0.42;
/// They are draped over the picture, as if white stood this far above black.
const RELIEF: f32 = 45.0;
/// The crossing lines begin between these tones.
const CROSSED_TONES: [f32; 2] = [0.54, 0.76];
const SHARPENING: f32 = 1.1;
/// Pale tones are made this much darker, since whole lines look calmer than dashes and are quicker.
const DARKENING: f32 = 0.055;
/// In each of these rounds, a line moves toward where ink is lacking by half its width at most.
const SETTLING_ROUNDS: usize = 3;
const PULL: f32 = 6.0;

pub(super) fn draw(mut task: Task) -> Vec<Path> {
    let darkened = |tone| tone + DARKENING * ramp(tone, 0.02, 0.14) * ramp(tone, 0.9, 0.25);
    let (tone, size) = (task.sharpened(SHARPENING).map(darkened), task.tone.size());
    let phases = [task.random(), task.random()];
    let coarseness = task.thrift.sqrt();
    let (task, across) = (&task, directions(&task));
    let widths = |guides: &[Path], tone: &Plane| {
        let density = density(guides, size, 2.0 * coarseness);
        tone.zip(&density, |tone, density| tone / density.max(0.1 / task.thrift))
    };
    let ink = |guides: &[Path], tone: &Plane, most_passes, lift_cost, has_dashes| {
        let widths = &task.confined(&widths(guides, tone));
        Inking { widths, prices: task.prices, most_passes, lift_cost, has_dashes }.ink(guides)
    };

    let (mut paths, outlined) = edges::draw(task, |attention| 0.12 + 0.33 * attention);

    let (crossing, spacing) =
        (unit(CROSS_DEGREES.to_radians()), CROSS_SPACING * task.thrift.min(1.5));
    let guides = stripes(size, phases[0], |at| turned(across(at), crossing) / spacing);
    let [first, full] = CROSSED_TONES;
    let wanted = task.tone.softened(1.0).map(|tone| ramp(tone, first, full) / spacing);
    let (lines, crossed) = ink(&guides, &wanted, 1, 3.0, false);
    paths.extend(lines);

    let covered = crossed
        .softened(2.0 * task.thrift.min(1.7))
        .zip(&outlined.softened(1.0), |a, b| a + b - a * b);
    let left = tone
        .softened(1.0)
        .zip(&covered, |tone, covered| ((tone - covered) / (1.0 - covered).max(0.5)).max(0.0));
    let counts = line_counts(task, &left);
    let mut guides = stripes(size, phases[1], |at| across(at) * counts.sample(at.into()));
    for _ in 0..SETTLING_ROUNDS {
        let (widths, mut lack) = (widths(&guides, &left), left.clone());
        guides.iter().flatten().for_each(|&at| lack.add(at.into(), -widths.sample(at.into())));
        let pull =
            lack.softened(1.0).softened(1.0).zip(&left, |lack, tone| PULL * lack / (0.25 + tone));
        guides = guides.iter().map(|guide| drawn_toward(guide, &pull, 0.5)).collect();
    }
    paths.extend(ink(&guides, &left, 4, 1.0, true).0);
    // In the darks, a turn to the next line is hidden.
    joined(paths, 4.5, |at| 1.2 + 3.3 * ramp(tone.sample(at.into()), 0.6, 0.85))
}

/// How many main lines there are to a pixel. They mostly keep one spacing, and leave the tone to
/// their swelling. In plain darks they lie so that two passes give it, which wastes no ink.
fn line_counts(task: &Task, tone: &Plane) -> Plane {
    let [most, usual, fewest] = SPACINGS.map(|spacing| 1.0 / spacing);
    let (tone, attention) = (tone.softened(2.0), &task.study.attention);
    let counts = Plane::from_fn(tone.width, tone.height(), |column, row| {
        let at = row * tone.width + column;
        let (tone, sparseness) = (tone.values[at], task.prices.values[at].sqrt());
        let swelling = (tone * sparseness).clamp(fewest, usual) / sparseness;
        let plainness = ramp(attention.values[at], 0.4, 0.2) * ramp(tone, 0.42, 0.55);
        // A line's two edges must overlap a little, or a hairline would show between them.
        swelling + ((tone / 1.9).min(most) - swelling) * plainness
    });
    counts.softened(9.0)
}

/// The direction across the main lines at each place.
fn directions(task: &Task) -> impl Fn(Spot) -> Spot + Sync + use<> {
    let (flow, height) = (task.study.flow().softened(9.0), task.study.gray().softened(16.0));
    let (usual, own_turn) = (unit(USUAL_DEGREES.to_radians()), task.direction(0.0));
    move |at| {
        let slope = Spot::from(height.slope(at.x as usize, at.y as usize));
        let draped = doubled((usual + slope * RELIEF).try_normalize().unwrap_or(usual));
        let edges = flow.across(at) * ramp(flow.order(at), 0.2, 0.7);
        turned(halved(draped * FIRMNESS + edges), own_turn)
    }
}
