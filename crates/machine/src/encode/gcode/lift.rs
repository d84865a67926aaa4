//! A G-code pen's way from one stroke to the next, with low and overlapped lifts if they are on.

use penwalk_core::geom::{BedFrame, Vector, rounded};
use penwalk_core::motion::{EDGE_MM, Mechanism, Waypoint};

use super::moves::GcodeEncoder;
use crate::device::{BedPoint, PenStroke};
use crate::encode::Chunk;
use crate::encode::encoder::{Encoder, StrokePart};

impl GcodeEncoder<'_> {
    /// Travels to the stroke and lowers the pen.
    pub(super) fn approach(&mut self, part: &StrokePart<'_>, out: &mut Vec<Chunk>) {
        let start = part.points[0];
        let Some((hop, stroke)) = self.hop.take().zip(self.gcode.pen_stroke()) else {
            out.push(self.travel_to(start));
            return self.lower(out);
        };
        if let Mechanism::Axis(axis) = self.model.lifting.mechanism {
            self.follow_arch(start, &self.model.arch(axis, hop), &stroke, out);
            return self.lower(out);
        }
        let lift = self.model.lift(Some(hop));
        self.creep(start, self.wait(lift.rising, lift.is_low, hop).1, out);
        out.push(self.travel_to(start));
        let second = part.points.get(1).copied().unwrap_or(start);
        let (dwell, creep) = self.wait(lift.falling, lift.is_low, second - start);
        self.move_pen(&self.gcode.pen_down, dwell, out);
        self.creep(second, creep, out);
    }

    /// Lifts the pen at the end of the stroke.
    pub(super) fn leave(&mut self, part: &StrokePart<'_>, out: &mut Vec<Chunk>) {
        let lifting = self.model.lifting;
        self.hop = part.hop.filter(|_| lifting.overlap || lifting.low);
        let Some((hop, stroke)) = self.hop.zip(self.gcode.pen_stroke()) else {
            return self.raise(out);
        };
        let lift = self.model.lift(Some(hop));
        let (command, seconds) = match lifting.mechanism {
            Mechanism::Axis(axis) => {
                let height = self.model.arch(axis, hop)[0].height;
                (
                    self.gcode.raising_to(stroke.value(height)),
                    self.model.raise_seconds * height.sqrt(),
                )
            }
            _ if lift.is_low => (
                self.gcode.raising_to(stroke.value(lifting.clearance)),
                self.wait(lift.rising, true, hop).0,
            ),
            _ => (self.gcode.pen_up.clone(), self.wait(lift.rising, false, hop).0),
        };
        self.move_pen(&command, seconds, out);
    }

    fn wait(&self, seconds: f64, is_low: bool, next: Vector<BedFrame>) -> (f64, f64) {
        self.model.dwell_and_creep(seconds, is_low && self.model.has_an_edge(next))
    }

    /// Spends `seconds` on the first few steps of the way to `toward`.
    fn creep(&mut self, toward: BedPoint, seconds: f64, out: &mut Vec<Chunk>) {
        if seconds > 0.0 {
            let step_mm = self.model.step_mm;
            let on_steps = |at: BedPoint| (at / step_mm).round() * step_mm;
            let from = on_steps(self.at);
            let to = on_steps(from + (toward - self.at).with_length(EDGE_MM - step_mm / 2.0));
            let chunk = self.move_to("G1", to, Some(from.distance_to(to) / seconds), seconds);
            out.push(Chunk { moves: 0, ..chunk });
        }
    }

    fn follow_arch(
        &mut self,
        to: BedPoint,
        arch: &[Waypoint],
        stroke: &PenStroke,
        out: &mut Vec<Chunk>,
    ) {
        let from = self.at;
        let trapezoid = self.model.travel(to - from);
        // As for any travel, this lets both axes run at the travel speed.
        let (seconds, speed) = (trapezoid.seconds(), trapezoid.peak.max(self.model.travel_speed));
        for (index, pair) in arch.windows(2).enumerate() {
            let share = pair[1].along - pair[0].along;
            let mut chunk = self.travel_at(from.lerp(to, pair[1].along), speed, seconds * share);
            if pair[1].height != pair[0].height {
                chunk.bytes.extend(format!(" Z{}", rounded(stroke.value(pair[1].height))).bytes());
            }
            out.push(Chunk { moves: usize::from(index == 0), ..chunk });
        }
    }
}
