//! Cuts planned motion into short slices of whole milliseconds, for a board that plans nothing.

use penwalk_core::motion::Trapezoid;

use crate::device::BedPoint;

/// The board leaves gaps between shorter moves, and longer ones would cut tight curves too much.
const SHORTEST_MS: u64 = 4;

pub(super) struct Slice {
    pub(super) to: BedPoint,
    /// Counted from the start of the path.
    pub(super) end_ms: u64,
    pub(super) speed_change: f64,
    /// The last point of the path that has been passed.
    pub(super) point: usize,
}

/// A stretch of one move with steady acceleration.
#[derive(Clone, Copy)]
struct Phase {
    segment: usize,
    start_seconds: f64,
    end_seconds: f64,
    start_mm: f64,
    speed: f64,
    acceleration: f64,
    ends_at_corner: bool,
}

impl Phase {
    fn speed_after(&self, seconds: f64) -> f64 {
        (self.speed + self.acceleration * seconds).max(0.0)
    }
}

fn phases(plan: impl Iterator<Item = Trapezoid>) -> Vec<Phase> {
    let mut phases: Vec<Phase> = Vec::new();
    let mut clock = 0.0;
    for (segment, trapezoid) in plan.enumerate() {
        let Trapezoid { acceleration, entry, peak, exit, .. } = trapezoid;
        let (rising, falling) = ((peak - entry) / acceleration, (peak - exit) / acceleration);
        let mut start_mm = 0.0;
        for (seconds, speed, acceleration) in [
            (rising, entry, acceleration),
            (trapezoid.seconds() - rising - falling, peak, 0.0),
            (falling, peak, -acceleration),
        ] {
            if seconds > 1e-9 {
                phases.push(Phase {
                    segment,
                    start_seconds: clock,
                    end_seconds: clock + seconds,
                    start_mm,
                    speed,
                    acceleration,
                    ends_at_corner: false,
                });
                clock += seconds;
                start_mm += (speed + acceleration * seconds / 2.0) * seconds;
            }
        }
        phases.last_mut().into_iter().for_each(|last| last.ends_at_corner = true);
    }
    phases
}

/// Makes a corner of the moment `seconds` before the end.
fn cut(phases: &mut Vec<Phase>, seconds: f64) {
    let time = phases.last().map_or(0.0, |last| last.end_seconds) - seconds;
    let is_split = |phase: &Phase| phase.start_seconds < time && time < phase.end_seconds;
    if let Some(index) = phases.iter().rposition(is_split) {
        let whole = phases[index];
        let elapsed = time - whole.start_seconds;
        let speed = whole.speed_after(elapsed);
        let start_mm = whole.start_mm + (whole.speed + speed) / 2.0 * elapsed;
        phases[index] = Phase { start_seconds: time, start_mm, speed, ..whole };
        phases.insert(index, Phase { end_seconds: time, ends_at_corner: true, ..whole });
    }
}

/// Slices end at corners, where the acceleration changes, and `cut_seconds` before the end, as
/// nearly as their length allows.
pub(super) fn slices(
    points: &[BedPoint],
    plan: impl Iterator<Item = Trapezoid>,
    longest_ms: u64,
    cut_seconds: f64,
) -> Vec<Slice> {
    let mut phases = phases(plan);
    cut(&mut phases, cut_seconds);
    let (Some(last), Some(&end)) = (phases.last(), points.last()) else { return Vec::new() };
    let total_ms = ((last.end_seconds * 1000.0).ceil() as u64).max(SHORTEST_MS);
    let seconds_per_ms = last.end_seconds / total_ms as f64;
    let end_ms = |phase: &Phase| (phase.end_seconds / seconds_per_ms).round() as u64;
    let mut slices = Vec::new();
    let (mut now, mut current, mut speed) = (0, 0, phases[0].speed);
    loop {
        let earliest = now + SHORTEST_MS;
        let mut ahead = phases[current..].iter().filter(|phase| end_ms(phase) > now);
        let knot = ahead
            .find(|phase| phase.ends_at_corner || end_ms(phase) >= earliest)
            .map_or(total_ms, end_ms);
        // Rather than leave a sliver before a corner, go on to the corner. But a slice that must
        // cut a corner is kept short, since its error grows with its length.
        let near = phases[current..].iter().take_while(|phase| end_ms(phase) < knot + SHORTEST_MS);
        let corner = near.filter(|phase| phase.ends_at_corner).map(end_ms).find(|&ms| ms >= knot);
        let span = corner.unwrap_or(knot).max(earliest) - now;
        now += span / span.div_ceil(longest_ms);
        if now + SHORTEST_MS > total_ms {
            slices.push(Slice {
                to: end,
                end_ms: total_ms,
                speed_change: last.speed_after(last.end_seconds - last.start_seconds) - speed,
                point: points.len() - 1,
            });
            return slices;
        }
        let time = now as f64 * seconds_per_ms;
        while phases[current].end_seconds < time && current + 1 < phases.len() {
            current += 1;
        }
        let phase = &phases[current];
        let elapsed = time - phase.start_seconds;
        let along = phase.start_mm + (phase.speed + phase.acceleration * elapsed / 2.0) * elapsed;
        let (from, to) = (points[phase.segment], points[phase.segment + 1]);
        let entry = std::mem::replace(&mut speed, phase.speed_after(elapsed));
        slices.push(Slice {
            to: from.lerp(to, (along / from.distance_to(to)).min(1.0)),
            end_ms: now,
            speed_change: speed - entry,
            point: phase.segment,
        });
    }
}
