//! How high the pen goes between two strokes, and how long the carriage waits for it.
//!
//! The pen is surely on the paper only at the bottom of its stroke, and surely off it only above
//! its clearance. In between, the carriage must stay at the end of the line.

use super::{Lifting, Mechanism, Model, Sweep};
use crate::geom::{Point, Vector, vector};

/// In a low lift, creeping this far along a line or a hop counts as staying at its start.
pub const EDGE_MM: f64 = 0.05;
/// The hop by which the optimizer prices a lift.
const USUAL_HOP_MM: f64 = 2.0;

/// What a servo does for one hop. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Lift {
    /// Whether it rises only to its clearance.
    pub is_low: bool,
    /// From the order to rise until the pen is clear.
    pub rising: f64,
    /// From the order to fall until the pen is on the paper.
    pub falling: f64,
    /// How long before the end of the hop the order to fall may come.
    pub early: f64,
}

impl Model {
    pub fn with_lifting(self, lifting: Lifting) -> Self {
        let mut model = Self { lifting, ..self };
        let hop: Vector = vector(0.8, 0.6) * USUAL_HOP_MM;
        let usual = model.lifting_seconds(Some(hop), &[Point::zero(), hop.to_point()]);
        model.lifting.usual_seconds = Some(usual.max(0.0));
        model
    }

    /// About what one raise and one lowering add to a short hop.
    pub fn lift_seconds(&self) -> f64 {
        self.lifting.usual_seconds.unwrap_or(self.raise_seconds + self.lower_seconds)
    }

    /// What a servo does for `hop`. Without one, the pen makes its whole stroke at rest.
    pub fn lift<Frame>(&self, hop: Option<Vector<Frame>>) -> Lift {
        let Self { raise_seconds: raise, lower_seconds: lower, lifting, .. } = *self;
        let whole = Lift { is_low: false, rising: raise, falling: lower, early: 0.0 };
        let Some(hop) = hop.filter(|&hop| lifting.overlap || lifting.is_low(hop)) else {
            return whole;
        };
        let (clearance, is_low) = (lifting.clearance, lifting.is_low(hop));
        let travel = self.travel(hop).seconds();
        match lifting.mechanism {
            Mechanism::Fixed | Mechanism::Axis(_) => whole,
            Mechanism::Awaited { delay, lag, .. } => {
                let part = |whole: f64, share: f64| (lag + (whole - lag) * share).min(whole);
                let rising = part(raise, clearance);
                // On a short hop the pen has no time to rise fully, and so has less far to fall.
                let rises_on = self.dwell_and_creep(rising, false).0 - rising + travel + delay;
                let highest = match is_low {
                    true => clearance,
                    false => clearance + (rises_on + lag) / (raise - lag).max(1e-9),
                };
                Lift { is_low, rising, falling: part(lower, highest), early: 0.0 }
            }
            Mechanism::Queued(sweep @ Sweep { rise, fall, period, .. }) => {
                let part = |whole: f64, signal: f64, share: f64| {
                    (whole * share).max(sweep.seconds(signal, share)).min(whole)
                };
                let rising = part(raise, rise, clearance);
                if is_low {
                    return Lift {
                        is_low,
                        rising,
                        falling: part(lower, fall, clearance),
                        early: 0.0,
                    };
                }
                // The pen sinks no lower than its signal, which must stay above the clearance until
                // the hop ends. Its first step down may come at once, and its first up a pulse late.
                let signal_at_start = ((rising - period) / rise).min(1.0);
                let early = (((signal_at_start - clearance) * fall - period).max(0.0)).min(travel);
                let highest = ((rising + travel - early + period) / rise).min(1.0);
                Lift { is_low, rising, falling: part(lower, fall, highest), early }
            }
        }
    }

    /// Splits a wait for an awaited servo into a dwell, and a time to creep along the next move's
    /// edge. That makes up for a firmware that can only dwell for whole ticks.
    pub fn dwell_and_creep(&self, seconds: f64, may_creep: bool) -> (f64, f64) {
        let Mechanism::Awaited { tick, .. } = self.lifting.mechanism else { return (seconds, 0.0) };
        if tick == 0.0 {
            return (seconds, 0.0);
        }
        let dwell = (seconds / tick - 1e-9).ceil().max(0.0) * tick;
        match may_creep && dwell - seconds > tick / 10.0 {
            true => (dwell - tick, seconds - dwell + tick),
            false => (dwell, 0.0),
        }
    }

    /// Whether a move is long enough to creep along its edge.
    pub fn has_an_edge<Frame>(&self, step: Vector<Frame>) -> bool {
        self.step_mm <= EDGE_MM / 3.0 && step.length() >= 1.5 * EDGE_MM
    }

    /// What lifting adds to the time of `hop`, which leads to the stroke along `points`.
    pub(super) fn lifting_seconds<Frame>(
        &self,
        hop: Option<Vector<Frame>>,
        points: &[Point<Frame>],
    ) -> f64 {
        let Lift { is_low, rising, falling, early } = self.lift(hop);
        let first = points.get(1).map_or(Vector::zero(), |&second| second - points[0]);
        match (self.lifting.mechanism, hop) {
            (Mechanism::Axis(axis), Some(hop)) => {
                // On a dot the axis turns back, and so must stop.
                let stop = 2.0 * self.speed2_at_paper().sqrt() / axis.acceleration;
                self.arch_seconds(axis, hop) - self.travel(hop).seconds()
                    + if points.len() < 2 { stop } else { 0.0 }
            }
            (Mechanism::Awaited { delay, .. }, _) => {
                let wait = |seconds: f64, step: Vector<Frame>| {
                    let (dwell, creep) =
                        self.dwell_and_creep(seconds, is_low && self.has_an_edge(step));
                    dwell + creep
                };
                2.0 * delay + wait(rising, hop.unwrap_or_default()) + wait(falling, first)
            }
            _ => rising + (falling - early).max(0.0),
        }
    }
}
