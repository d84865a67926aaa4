//! Puts strokes in the order, and the direction, that takes the least time between them.
//!
//! A large drawing is cut into districts that are ordered apart, on all cores. The cuts depend on
//! the drawing alone, so the number of threads cannot change the result.

mod districts;
mod ports;
mod pricing;
mod seams;
mod search;
mod tour;

use std::sync::atomic::{AtomicUsize, Ordering};

use penwalk_core::geom::Point;
use penwalk_core::parallel;
use penwalk_core::sheet::Stroke;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use self::districts::{Leg, districts, gate};
use self::ports::Ports;
use self::pricing::Pricing;
use self::search::TourSearch;
use super::task::{Progress, Task};

/// The kicks of a district are made in this many batches, with a report of progress after each.
const BATCHES: usize = 8;
/// How often seams and order are fitted to each other.
const SEAM_ROUNDS: usize = 3;

/// Orders strokes for a pen that comes from `from`.
pub(super) fn order(
    mut strokes: Vec<Stroke>,
    from: Option<Point>,
    task: &Task,
    progress: Progress,
) -> Vec<Stroke> {
    if task.options.scatter_seams {
        seams::scatter(&mut strokes);
    }
    let task = &Task { tuning: task.tuning.for_ordering(strokes.len()), ..task.clone() };
    let districts = if strokes.len() <= task.tuning.whole_strokes {
        vec![strokes]
    } else {
        districts(strokes, task.tuning.district_strokes)
    };
    let gates: Vec<_> = districts.windows(2).map(|pair| gate(&pair[0], &pair[1])).collect();
    let batches = districts.len() * BATCHES;
    let done = AtomicUsize::new(0);
    let batch_done =
        || progress((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / batches as f64);
    let ordered = parallel::map(districts.into_iter().enumerate(), |(index, district)| {
        let from = index.checked_sub(1).map_or(from, |before| gates[before]);
        let leg = Leg { from, to: gates.get(index).copied().flatten() };
        order_district(district, leg, task, &batch_done)
    });
    ordered.into_iter().flatten().collect()
}

fn order_district(
    mut strokes: Vec<Stroke>,
    leg: Leg,
    task: &Task,
    batch_done: &dyn Fn(),
) -> Vec<Stroke> {
    let pricing = Pricing::new(task);
    let moves_seams = !task.options.scatter_seams && strokes.iter().any(seams::is_loop);
    let rounds = if moves_seams { SEAM_ROUNDS } else { 1 };
    let kicks = (task.tuning.kicks_per_stroke * strokes.len() as f64) as usize;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for round in (1..=rounds).take_while(|_| !task.options.cancel.is_canceled()) {
        let mut ports = Ports::new(&strokes, leg, &pricing, task);
        let mut tour = if round == 1 { ports.greedy_tour() } else { ports.tour_as_given() };
        let far = ports.add_far_neighbors(&tour);
        TourSearch::new(&ports, &mut tour, task.tuning.moves).descend(far);
        ports.add_far_neighbors(&tour);
        let mut search = TourSearch::new(&ports, &mut tour, task.tuning.moves);
        search.descend(0..ports.count());
        let batches = if round == rounds { BATCHES } else { 0 };
        for _ in (0..batches).take_while(|_| !task.options.cancel.is_canceled()) {
            search.kick(kicks.div_ceil(BATCHES), &mut random);
            batch_done();
        }
        let mut unplaced: Vec<_> = strokes.into_iter().map(Some).collect();
        let place = |entry: u32| {
            let stroke = unplaced[entry as usize / 2].take()?;
            if entry.is_multiple_of(2) { Some(stroke) } else { reversed(stroke) }
        };
        strokes = tour.entries_after(ports.origin()).filter_map(place).collect();
        if moves_seams {
            seams::place(&mut strokes, leg, &pricing);
        }
    }
    strokes
}

pub(super) fn reversed(stroke: Stroke) -> Option<Stroke> {
    let mut points = stroke.into_points();
    points.reverse();
    Stroke::new(points)
}

/// Joins strokes that follow each other across a short gap. Returns the length that this adds.
pub(super) fn bridge(strokes: &mut Vec<Stroke>, task: &Task) -> f64 {
    let pricing = Pricing::new(task);
    if task.options.bridge_mm == 0.0 {
        return 0.0;
    }
    let mut added_mm = 0.0;
    let mut lines: Vec<Vec<Point>> = Vec::new();
    for stroke in strokes.drain(..) {
        let gap_from = lines.last().and_then(|line| line.last().copied());
        match (lines.last_mut(), gap_from) {
            (Some(line), Some(from))
                if pricing.bridging_seconds(from, stroke.start()).is_some() =>
            {
                added_mm += from.distance_to(stroke.start());
                line.extend(stroke.points());
            }
            _ => lines.push(stroke.into_points()),
        }
    }
    strokes.extend(lines.into_iter().filter_map(Stroke::new));
    added_mm
}
