//! Rounds corners inside the width of the line, so that the pen need not slow down as much.

use penwalk_core::geom::{self, Point, Vector, distance_to_segment};
use penwalk_core::motion::Model;
use penwalk_core::sheet::Stroke;

use super::cover::LEEWAY;
use crate::cost::{corner_share, heading};

/// Shorter moves would look quicker to the model, but they drown in a plotter's steps.
const SHORTEST_CHORD_MM: f64 = 0.1;
const MANNERS: [Manner; 3] = [
    Manner { shortest_chord: SHORTEST_CHORD_MM, spacing: 0.0 },
    Manner { shortest_chord: SHORTEST_CHORD_MM, spacing: 0.5 },
    Manner { shortest_chord: 2.0 * SHORTEST_CHORD_MM, spacing: 0.5 },
];
const MAX_CHORDS: u32 = 6;
/// A corner that costs less than this share of a full stop is left alone.
const LEAST_DELAY: f64 = 0.02;

/// How a stroke's corners are rounded.
#[derive(Clone, Copy)]
struct Manner {
    shortest_chord: f64,
    /// The share of a chord that stays straight beside each rounding. Without it, two that meet
    /// turn twice as sharply there; with it, short sides have no room for any.
    spacing: f64,
}

/// The stroke with its corners eased, in the manner that is quickest, if any is quicker.
pub(crate) fn ease(stroke: Stroke, width: f64, model: &Model) -> Stroke {
    let points = stroke.points();
    if points.len() < 3 || model.stops_at_corners() {
        return stroke;
    }
    let eased = |manner: Manner| {
        let mut eased = vec![stroke.start()];
        for corner in points.windows(3) {
            match fillet([corner[0], corner[1], corner[2]], LEEWAY * width, manner, model) {
                Some(arc) => eased.extend(arc),
                None => eased.push(corner[1]),
            }
        }
        eased.push(stroke.end());
        eased.dedup_by(|next, kept| next.distance_to(*kept) < 1e-6);
        (model.stroke_seconds(&eased), eased)
    };
    let as_it_is = model.stroke_seconds(points);
    let quickest = MANNERS.into_iter().map(eased).min_by(|a, b| a.0.total_cmp(&b.0));
    let quicker = quickest.filter(|(seconds, _)| *seconds < as_it_is);
    quicker.and_then(|(_, eased)| Stroke::new(eased)).unwrap_or(stroke)
}

/// Equal chords that pass within `leeway` of the corner and use at most half of each of its sides.
fn fillet(
    [before, at, after]: [Point; 3],
    leeway: f64,
    manner: Manner,
    model: &Model,
) -> Option<Vec<Point>> {
    let (arriving, leaving) = (heading(before, at), heading(at, after));
    if corner_share(model, arriving, leaving) < LEAST_DELAY {
        return None;
    }
    let turn = geom::turn(arriving, leaving);
    let room = before.distance_to(at).min(at.distance_to(after)) / 2.0;
    let with_chords = |chords: u32| {
        // First with chords of length one, around a corner at the origin.
        let step = geom::turning((turn / f64::from(chords + 1)).to_degrees());
        let headings: Vec<Vector> =
            std::iter::successors(Some(arriving), |&last| Some(step.transform_vector(last)))
                .skip(1)
                .take(chords as usize)
                .collect();
        let setback = headings.iter().sum::<Vector>().length() / (arriving + leaving).length();
        let mut arc = vec![(-arriving * setback).to_point()];
        for &heading in &headings {
            arc.push(arc[arc.len() - 1] + heading);
        }
        let depths =
            arc.windows(2).map(|ends| distance_to_segment(Point::zero(), ends[0], ends[1]));
        let chord =
            (leeway / depths.fold(f64::INFINITY, f64::min)).min(room / (setback + manner.spacing));
        let delay = f64::from(chords + 1) * corner_share(model, arriving, headings[0]);
        let arc = arc.into_iter().map(|point| at + point.to_vector() * chord).collect();
        (chord >= manner.shortest_chord && setback.is_finite()).then_some((arc, delay))
    };
    let mut best = None;
    for (arc, delay) in (1..=MAX_CHORDS).map_while(with_chords) {
        best = Some(arc);
        if delay < LEAST_DELAY {
            break;
        }
    }
    best
}
