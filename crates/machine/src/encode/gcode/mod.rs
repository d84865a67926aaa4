//! G-code for GRBL and Marlin: absolute millimeters, `G1` to draw and `G0` to travel.

mod lift;
mod moves;

pub(super) use moves::GcodeEncoder;

use penwalk_core::geom::rounded;

use super::encoder::{Encoder, StrokePart};
use super::{Chunk, ChunkKind};
use crate::device::BedPoint;

/// Millimeters a minute for Z when it is moved by hand: slow enough to watch and to stop.
const STEERING_FEED: f64 = 600.0;
const LONGEST_STEERING_SECONDS: f64 = 10.0;

impl Encoder for GcodeEncoder<'_> {
    fn begin(&mut self, out: &mut Vec<Chunk>) {
        self.set_modes(out);
        if !self.gcode.firmware.is_like_marlin() && self.gcode.lifts_by_m5() {
            // A reset leaves a servo where it was, and GRBL skips an `M5` that changes nothing.
            out.push(Chunk::new("M3 S0"));
        }
        self.raise(out);
    }

    fn set_modes(&mut self, out: &mut Vec<Chunk>) {
        out.extend(["G21", "G90"].map(Chunk::new));
    }

    fn move_z(&mut self, z: f64, out: &mut Vec<Chunk>) {
        let text = format!("G1 Z{} F{STEERING_FEED}", rounded(z));
        out.push(Chunk { seconds: LONGEST_STEERING_SECONDS, ..Chunk::new(text) });
    }

    fn stand_still(&mut self, seconds: f64, out: &mut Vec<Chunk>) {
        out.push(self.dwell(seconds));
    }

    fn raise(&mut self, out: &mut Vec<Chunk>) {
        self.move_pen(&self.gcode.pen_up, self.model.raise_seconds, out);
    }

    fn lower(&mut self, out: &mut Vec<Chunk>) {
        self.move_pen(&self.gcode.pen_down, self.model.lower_seconds, out);
    }

    fn travel(&mut self, to: BedPoint, out: &mut Vec<Chunk>) {
        out.push(self.travel_to(to));
    }

    fn park(&mut self, out: &mut Vec<Chunk>) {
        out.push(Chunk { kind: ChunkKind::Homeward, ..self.travel_to(BedPoint::zero()) });
    }

    fn stroke(&mut self, part: &StrokePart<'_>, out: &mut Vec<Chunk>) {
        self.approach(part, out);
        let mut speed = Some(part.model.draw_speed);
        let mut seconds = 0.0;
        for (index, trapezoid) in part.model.plan(part.points).enumerate() {
            let to = part.points[index + 1];
            seconds += trapezoid.seconds();
            // Less than half a step would take time on the line and move nothing.
            if self.at.distance_to(to) >= self.model.step_mm / 2.0 || index + 2 == part.points.len()
            {
                let chunk = self.move_to("G1", to, speed.take(), std::mem::take(&mut seconds));
                out.push(chunk.reaching(part.start.step, part.start.point + index + 1));
            }
        }
        self.leave(part, out);
    }
}
