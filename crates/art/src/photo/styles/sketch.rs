//! A pen drawing: edges and hair as lines, hatching for shade, and bare paper for the lights.

use super::{Task, edges};
use crate::photo::lines::{Inking, Path, Spot, doubled, halved, joined, spot, stripes, turned};
use crate::plane::{Plane, ramp};

/// Tones lose this share of that of their surroundings, which are this share of the picture wide.
const LIGHTENING: f32 = 0.36;
const SURROUNDINGS: f32 = 0.04;
/// Pale tones lose this much more, which leaves them bare.
const BARE_TONE: f32 = 0.115;

/// One set of hatching, laid on those before it.
struct Hatching {
    /// The direction across it.
    degrees: f32,
    spacing: f32,
    /// How far it gives way to the picture's own directions.
    pliancy: f32,
    most_passes: usize,
}

const HATCHINGS: [Hatching; 4] = [
    Hatching { degrees: 38.0, spacing: 4.6, pliancy: 5.0, most_passes: 1 },
    Hatching { degrees: 60.0, spacing: 4.0, pliancy: 3.0, most_passes: 1 },
    Hatching { degrees: 112.0, spacing: 3.4, pliancy: 0.0, most_passes: 1 },
    Hatching { degrees: 20.0, spacing: 2.4, pliancy: 0.0, most_passes: 2 },
];

pub(super) fn draw(mut task: Task) -> Vec<Path> {
    let (size, flow) = (task.tone.size(), task.study.flow());
    let (lines, laid) = edges::draw(&task, |attention| 0.45 + 0.8 * attention);
    let mut paths = joined(lines, 1.5, |_| 1.5);
    let mut covered = laid.softened(2.0);
    let tone = shade(&task);
    let flow = flow.softened(4.0);
    for hatching in HATCHINGS {
        let (usual, phase) = (doubled(task.direction(hatching.degrees)), task.random());
        let spacing = hatching.spacing * (task.thrift / 3.0).max(1.0);
        let guides = stripes(size, phase, |at| {
            let edges = flow.across(at) * ramp(flow.order(at), 0.35, 0.75);
            halved(usual + edges * hatching.pliancy) / spacing
        });
        let guides = Vec::from_iter(guides.iter().flat_map(|guide| by_hand(guide, &mut task)));
        let widths = tone.zip(&covered, |tone, covered| {
            (spacing * (tone - covered) / (1.0 - covered).max(0.1))
                .min(hatching.most_passes as f32 + 0.3)
        });
        let (widths, most_passes) = (&task.confined(&widths), hatching.most_passes);
        let inking =
            Inking { widths, prices: task.prices, most_passes, lift_cost: 1.5, has_dashes: false };
        let (strokes, laid) = inking.ink(&guides);
        covered = covered.zip(&laid.softened(2.0), |a, b| a + b - a * b);
        // In the shade, a hand goes to and fro without lifting.
        paths.extend(joined(strokes, 7.0, |at| 7.0 * ramp(tone.sample(at.into()), 0.3, 0.55)));
    }
    paths
}

/// The tone that an artist would hatch. Broad areas are lighter than in the photograph, most of all
/// where nobody looks, and what is darker than its surroundings keeps its depth.
fn shade(task: &Task) -> Plane {
    let tone = task.sharpened(0.7).softened(1.0);
    let around = tone.softened(SURROUNDINGS * tone.width.max(tone.height()) as f32);
    // Several pens make up a color between them, so each may leave out less.
    let license = 1.0 / (task.pen_count() as f32).sqrt();
    Plane::from_fn(tone.width, tone.height(), |column, row| {
        let at = row * tone.width + column;
        let (tone, around) = (tone.values[at], around.values[at]);
        let attention = task.study.attention.values[at];
        let lightening =
            LIGHTENING * (1.0 - (0.4 + 0.6 * attention) * ramp(tone - around, 0.0, 0.3));
        let tone = tone - license * lightening * around.min(1.3 * tone);
        let bare = license * BARE_TONE * (1.0 - 0.9 * attention);
        tone - bare * ramp(tone, 4.0 * BARE_TONE, BARE_TONE)
    })
}

/// Cuts a guide into strokes as long as a hand makes them, each a little askew and bowed.
fn by_hand(mut guide: &[Spot], task: &mut Task) -> Vec<Path> {
    let mut strokes = Vec::new();
    while guide.len() > 3 {
        let length = (45.0 + 60.0 * task.random()) as usize;
        let (stroke, rest) =
            guide.split_at(if guide.len() < length + 20 { guide.len() } else { length });
        let [start, end, bow] = [0.8, 0.8, 1.2].map(|most| most * (2.0 * task.random() - 1.0));
        let across = turned(stroke[stroke.len() - 1] - stroke[0], spot(0.0, 1.0)) / length as f32;
        let place = |(index, &at): (usize, &Spot)| {
            let share = index as f32 / stroke.len() as f32;
            at + across * (start + (end - start) * share + 4.0 * bow * share * (1.0 - share))
        };
        strokes.push(stroke.iter().enumerate().map(place).collect());
        guide = rest;
    }
    strokes
}
