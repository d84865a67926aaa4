//! HP-GL, in short, whole instructions.
//!
//! Files and cutters get absolute coordinates. A plotter that can be asked where it is gets relative
//! ones, a pair to an instruction. A digit that is lost from those costs no more than that move's
//! length, where it could otherwise send the pen across the sheet, and the next answer shows it.

use penwalk_core::geom::rounded;
use penwalk_core::motion::Model;

use super::encoder::{Encoder, StrokePart};
use super::{Chunk, ChunkKind, Extras};
use crate::device::{BedPoint, Hpgl, JobPen, Profile};

/// After a longer move, the plotter is asked at once. The answer takes less time than the move.
const LONGEST_UNPROBED_MM: f64 = 3.0;
/// No more than the driver allows for moves that the plotter has read and not drawn.
const MAX_UNPROBED_MOVES: usize = 12;
/// About what a short relative move takes.
const BYTES_TO_A_MOVE: usize = 8;

pub(super) struct HpglEncoder {
    units_per_mm: f64,
    model: Model,
    at: BedPoint,
    stall: Option<u32>,
    speed: Option<f64>,
    /// For pens with no speed of their own, if not the plotter's.
    usual_speed: Option<f64>,
    /// More save time on the line; fewer fit a small buffer. A cutter gets one, since nothing would
    /// tell of lost bytes, and a lost comma would swap x and y for the rest of the instruction.
    points_in_an_instruction: usize,
    /// `None` if the plotter cannot be asked.
    moves_between_probes: Option<usize>,
    unprobed_moves: usize,
    is_relative: bool,
}

impl HpglEncoder {
    pub(super) fn new(profile: &Profile, hpgl: &Hpgl, at: BedPoint, extras: Extras) -> Self {
        let asks = extras.tells_position;
        // The answers also make room, so a small buffer must hold two of the questions.
        let between = (hpgl.buffer_bytes / 2 / BYTES_TO_A_MOVE).clamp(1, MAX_UNPROBED_MOVES);
        Self {
            units_per_mm: profile.bed.units_per_mm,
            model: profile.model(),
            at,
            stall: None,
            speed: None,
            usual_speed: profile.motion.send_speeds.then_some(profile.motion.draw_speed),
            points_in_an_instruction: if asks || !hpgl.answers || hpgl.buffer_bytes < 200 {
                1
            } else {
                4
            },
            moves_between_probes: asks.then_some(between),
            unprobed_moves: 0,
            is_relative: false,
        }
    }

    fn units(&self, point: BedPoint) -> [i64; 2] {
        plotter_units(point, self.units_per_mm)
    }

    /// Goes through `path`, which begins where the pen is.
    fn follow(&mut self, mnemonic: &str, path: Vec<BedPoint>, seconds: f64) -> Chunk {
        let pairs = path.windows(2).map(|pair| {
            let [from_x, from_y] = if self.is_relative { self.units(pair[0]) } else { [0; 2] };
            let [x, y] = self.units(pair[1]);
            format!("{},{}", x - from_x, y - from_y)
        });
        let text = format!("{mnemonic}{};", pairs.collect::<Vec<_>>().join(","));
        let is_long =
            path.windows(2).any(|pair| pair[0].distance_to(pair[1]) > LONGEST_UNPROBED_MM);
        self.unprobed_moves += 1;
        let is_due = self.moves_between_probes.is_some_and(|most| self.unprobed_moves >= most);
        if self.is_relative && (is_long || is_due) {
            self.unprobed_moves = 0;
            return Chunk { kind: ChunkKind::Probe, ..Chunk::moving(text + "OC;", path, seconds) };
        }
        Chunk::moving(text, path, seconds)
    }

    /// The barrier has the last relative moves checked, which an absolute one would cover up.
    fn end_relative_moves(&mut self, out: &mut Vec<Chunk>) {
        if std::mem::take(&mut self.is_relative) {
            out.push(Chunk::barrier("PU;PA;"));
        }
    }
}

pub(crate) fn plotter_units(point: BedPoint, units_per_mm: f64) -> [i64; 2] {
    (point * units_per_mm).round().to_array().map(|units| units as i64)
}

impl Encoder for HpglEncoder {
    fn begin(&mut self, out: &mut Vec<Chunk>) {
        // The driver sends `IN`, because it watches the flag that `IN` sets for a restart.
        self.raise(out);
        out.push(Chunk::new("PA;"));
    }

    fn take_pen(&mut self, pen: &JobPen, out: &mut Vec<Chunk>) {
        let held = self.stall.replace(pen.stall);
        if held != Some(pen.stall) {
            self.end_relative_moves(out);
            // Some plotters would put the new pen down where the old one was.
            out.extend(held.map(|_| Chunk::new("PU;")));
            out.push(Chunk::new(format!("SP{};", pen.stall)));
        }
        let speed =
            pen.speed.map(|own| self.model.at_speed(Some(own)).draw_speed).or(self.usual_speed);
        if std::mem::replace(&mut self.speed, speed) != speed {
            let centimeters =
                speed.map(|speed| rounded(speed.max(Hpgl::SLOWEST_SPEED) / 10.0).to_string());
            out.push(Chunk::new(format!("VS{};", centimeters.unwrap_or_default())));
        }
    }

    fn raise(&mut self, out: &mut Vec<Chunk>) {
        out.push(Chunk { seconds: self.model.raise_seconds, ..Chunk::new("PU;") });
    }

    fn lower(&mut self, out: &mut Vec<Chunk>) {
        out.push(Chunk { seconds: self.model.lower_seconds, ..Chunk::new("PD;") });
    }

    fn travel(&mut self, to: BedPoint, out: &mut Vec<Chunk>) {
        let from = std::mem::replace(&mut self.at, to);
        out.push(self.follow("PU", vec![from, to], self.model.travel(to - from).seconds()));
    }

    fn stroke(&mut self, part: &StrokePart<'_>, out: &mut Vec<Chunk>) {
        self.travel(part.points[0], out);
        if self.moves_between_probes.is_some() && !self.is_relative {
            // Nothing is drawn until the plotter is known to be there, and to have understood this.
            out.push(Chunk::barrier("PR;PR;"));
            self.is_relative = true;
        }
        let mut path = vec![self.at];
        // The lift comes with the next `PU`, which saves three bytes on a slow line.
        let mut seconds = part.model.lift_seconds();
        let mut drew = false;
        for (index, trapezoid) in part.model.plan(part.points).enumerate() {
            let to = part.points[index + 1];
            seconds += trapezoid.seconds();
            if self.units(to) != self.units(self.at) {
                path.push(to);
                self.at = to;
            }
            if path.len() > self.points_in_an_instruction
                || (index + 2 == part.points.len() && path.len() > 1)
            {
                let chunk = self.follow(
                    "PD",
                    std::mem::replace(&mut path, vec![self.at]),
                    std::mem::take(&mut seconds),
                );
                out.push(chunk.reaching(part.start.step, part.start.point + index + 1));
                drew = true;
            }
        }
        if !drew {
            out.push(self.follow("PD", vec![self.at; 2], seconds));
        }
    }

    fn park(&mut self, out: &mut Vec<Chunk>) {
        self.end_relative_moves(out);
        out.push(Chunk::new("PU;"));
        if self.speed.take().is_some() {
            out.push(Chunk::new("VS;"));
        }
        out.push(Chunk::new("SP0;"));
        self.stall = None;
    }
}
