//! Commands for the EiBotBoard of an AxiDraw, whose two motors turn by x + y and x - y.

use penwalk_core::geom::point;
use penwalk_core::motion::{Lift, Model};

use super::encoder::{Encoder, StrokePart};
use super::slices::{Slice, slices};
use super::{Chunk, ChunkKind, Extras};
use crate::device::{BedPoint, Ebb, Profile, Servo};

const TICKS_PER_MS: u64 = 25;
/// A motor steps each time that its accumulator passes this.
const ONE_STEP: f64 = 2_147_483_648.0;
/// Steady slices must be short to pass for a ramp.
const LONGEST_STEADY_MS: u64 = 15;
/// A full queue blocks the board's parser, so no move is longer than a stop should take.
const LONGEST_ACCELERATED_MS: u64 = 100;

pub(super) struct EbbEncoder<'a> {
    profile: &'a Profile,
    ebb: &'a Ebb,
    model: Model,
    accelerated: bool,
    /// Each move goes to a rounded absolute position, so rounding cannot add up.
    motors: [i64; 2],
    /// The lift that the last stroke ended with.
    lift: Option<Lift>,
}

impl<'a> EbbEncoder<'a> {
    pub(super) fn new(profile: &'a Profile, ebb: &'a Ebb, at: BedPoint, extras: Extras) -> Self {
        let motors = motor_steps(at, profile.bed.units_per_mm);
        Self {
            profile,
            ebb,
            model: profile.model(),
            accelerated: extras.accelerated_moves,
            motors,
            lift: None,
        }
    }

    fn at(&self) -> BedPoint {
        motor_position(self.motors, self.profile.bed.units_per_mm)
    }

    fn longest_ms(&self) -> u64 {
        if self.accelerated { LONGEST_ACCELERATED_MS } else { LONGEST_STEADY_MS }
    }

    fn move_pen(&self, up: bool, wait_seconds: f64) -> Chunk {
        // The board assumes the standard servo's pin.
        let pin = if self.ebb.servo == Servo::Brushless { ",2" } else { "" };
        let text = format!("SP,{},{:.0}{pin}", u8::from(up), wait_seconds * 1000.0);
        Chunk { seconds: wait_seconds, ..Chunk::new(text) }
    }

    fn run(&mut self, slices: &[Slice], stroke: Option<&StrokePart<'_>>, out: &mut Vec<Chunk>) {
        let top_speed = stroke.map_or(self.model.travel_speed, |part| part.model.draw_speed);
        let (mut start_ms, mut passed) = (0, 0);
        for (index, slice) in slices.iter().enumerate() {
            let (from, before) = (self.at(), self.motors);
            self.motors = motor_steps(slice.to, self.profile.bed.units_per_mm);
            let steps = [self.motors[0] - before[0], self.motors[1] - before[1]];
            let ms = slice.end_ms - start_ms;
            let text = if self.accelerated && steps != [0, 0] {
                accelerated_move(
                    steps,
                    from.distance_to(self.at()),
                    ms,
                    slice.speed_change,
                    top_speed,
                )
            } else {
                let least_ms =
                    steps[0].unsigned_abs().max(steps[1].unsigned_abs()).div_ceil(TICKS_PER_MS);
                format!("SM,{},{},{}", ms.max(least_ms), steps[0], steps[1])
            };
            let mut chunk = Chunk {
                moves: slice.point - passed,
                ..Chunk::moving(text, vec![from, self.at()], ms as f64 / 1000.0)
            };
            match stroke {
                Some(_) if slice.point == 0 => {}
                Some(part) => {
                    chunk = chunk.reaching(part.start.step, part.start.point + slice.point)
                }
                None if index + 1 < slices.len() => chunk.kind = ChunkKind::MidFlight,
                None => {}
            }
            out.push(chunk);
            (start_ms, passed) = (slice.end_ms, slice.point);
        }
    }

    fn travel_slices(&self, to: BedPoint, cut_seconds: f64) -> Vec<Slice> {
        if motor_steps(to, self.profile.bed.units_per_mm) == self.motors {
            return Vec::new();
        }
        let plan = [self.model.travel(to - self.at())].into_iter();
        slices(&[self.at(), to], plan, self.longest_ms(), cut_seconds)
    }

    /// The pulse width for a height, and its change with each pulse for a rate. Both are in percent.
    fn pulse(&self, height: f64, rate: f64) -> (f64, f64) {
        let (lowest, highest) = self.ebb.servo.range();
        let per_percent = (highest - lowest) / 100.0;
        let per_pulse = rate * per_percent * self.ebb.servo.period_seconds();
        (lowest + height * per_percent, per_pulse.clamp(1.0, 65535.0))
    }

    /// Raises the pen to its clearance. `S2` leaves the board's own two heights as they are.
    fn raise_low(&self, wait_seconds: f64) -> Chunk {
        let Ebb { servo, up_percent, down_percent, raise_rate, clearance, .. } = *self.ebb;
        let height = down_percent + (up_percent - down_percent) * clearance;
        let (width, rate) = self.pulse(height, raise_rate);
        // `S2` counts its pins three further than `SP`.
        let pin = if servo == Servo::Brushless { 5 } else { 4 };
        let text = format!("S2,{width:.0},{pin},{rate:.0},{:.0}", wait_seconds * 1000.0);
        Chunk { seconds: wait_seconds, ..Chunk::new(text) }
    }

    /// Travels to `to`, and lowers the pen as early as `lift` allows.
    fn land(&mut self, to: BedPoint, lift: Lift, out: &mut Vec<Chunk>) {
        let (start, slices) = (out.len(), self.travel_slices(to, lift.early));
        self.run(&slices, None, out);
        let total_ms = slices.last().map_or(0, |last| last.end_ms);
        let left_ms = |slice: &Slice| (total_ms - slice.end_ms) as f64;
        let after = slices.iter().position(|slice| left_ms(slice) <= (lift.early * 1000.0).ceil());
        let Some(after) = after.filter(|after| after + 1 < slices.len()) else {
            return out.push(self.move_pen(false, lift.falling));
        };
        out.insert(
            start + after + 1,
            Chunk { kind: ChunkKind::MidFlight, ..self.move_pen(false, 0.0) },
        );
        let wait_ms = (lift.falling * 1000.0 - left_ms(&slices[after])).max(1.0);
        out.push(Chunk { seconds: wait_ms / 1000.0, ..Chunk::new(format!("SM,{wait_ms:.0},0,0")) });
    }
}

impl Encoder for EbbEncoder<'_> {
    fn begin(&mut self, out: &mut Vec<Chunk>) {
        let Ebb { servo, up_percent, down_percent, raise_rate, lower_rate, .. } = *self.ebb;
        let (up, down) = (self.pulse(up_percent, raise_rate), self.pulse(down_percent, lower_rate));
        let settings = [(4, up.0), (5, down.0), (11, up.1), (12, down.1)];
        out.extend(settings.map(|(key, value)| Chunk::new(format!("SC,{key},{value:.0}"))));
        // Each channel in use puts 3 ms between two pulses, and the rates count in pulses.
        out.push(Chunk::new(if servo == Servo::Brushless { "SC,8,1" } else { "SC,8,8" }));
        // The servo may be anywhere in its range.
        out.push(self.move_pen(true, 2.0 * self.profile.pen.raise_seconds));
    }

    fn stand_still(&mut self, seconds: f64, out: &mut Vec<Chunk>) {
        // A full queue blocks the board's parser, so the pieces are no longer than a move.
        let ms = (seconds * 1000.0).round() as u64;
        let pieces = (0..ms).step_by(LONGEST_ACCELERATED_MS as usize);
        out.extend(pieces.map(|start| {
            let ms = (ms - start).min(LONGEST_ACCELERATED_MS);
            Chunk { seconds: ms as f64 / 1000.0, ..Chunk::new(format!("SM,{ms},0,0")) }
        }));
    }

    fn raise(&mut self, out: &mut Vec<Chunk>) {
        out.push(self.move_pen(true, self.profile.pen.raise_seconds));
    }

    fn lower(&mut self, out: &mut Vec<Chunk>) {
        out.push(self.move_pen(false, self.profile.pen.lower_seconds));
    }

    fn travel(&mut self, to: BedPoint, out: &mut Vec<Chunk>) {
        self.run(&self.travel_slices(to, 0.0), None, out);
    }

    fn park(&mut self, out: &mut Vec<Chunk>) {
        let first = out.len();
        self.travel(BedPoint::zero(), out);
        out.insert(first, Chunk { kind: ChunkKind::Homeward, ..self.move_pen(true, 0.0) });
    }

    fn stroke(&mut self, part: &StrokePart<'_>, out: &mut Vec<Chunk>) {
        let model = part.model;
        let before = self.lift.take().unwrap_or_else(|| model.lift::<()>(None));
        let after = model.lift(part.hop);
        self.land(part.points[0], before, out);
        self.run(
            &slices(part.points, model.plan(part.points), self.longest_ms(), 0.0),
            Some(part),
            out,
        );
        out.push(match after.is_low {
            true => self.raise_low(after.rising),
            false => self.move_pen(true, after.rising),
        });
        self.lift = part.hop.map(|_| after);
    }
}

pub(crate) fn motor_steps(at: BedPoint, steps_per_mm: f64) -> [i64; 2] {
    [at.x + at.y, at.x - at.y].map(|mm| (mm * steps_per_mm).round() as i64)
}

pub(crate) fn motor_position([first, second]: [i64; 2], steps_per_mm: f64) -> BedPoint {
    point(first as f64 + second as f64, first as f64 - second as f64) / (2.0 * steps_per_mm)
}

/// An `LM` command. Rounding to steps may have made the move longer than planned; it then takes
/// longer too, rather than exceed `top_speed` or the planned `speed_change`.
fn accelerated_move(
    steps: [i64; 2],
    mm: f64,
    ms: u64,
    speed_change: f64,
    top_speed: f64,
) -> String {
    let ticks_per_second = (1000 * TICKS_PER_MS) as f64;
    let top_mean_speed = (top_speed - speed_change.abs() / 2.0).max(top_speed / 2.0);
    let ticks = ((ms * TICKS_PER_MS) as f64).max((mm / top_mean_speed * ticks_per_second).ceil());
    let slope = (speed_change / 2.0 / (mm / ticks * ticks_per_second)).clamp(-1.0, 1.0);
    let [first, second] = steps.map(|steps| {
        let mean_rate = steps.unsigned_abs() as f64 * ONE_STEP / ticks;
        let acceleration = (2.0 * mean_rate * slope / ticks).trunc() + 0.0;
        // Rounded up, since a motor that falls short of its last step while braking never makes it.
        let margin = 1.0 + (-acceleration / 2.0).max(0.0);
        let rate =
            if steps == 0 { 0.0 } else { (mean_rate - acceleration * ticks / 2.0 + margin).ceil() };
        format!("{rate},{steps},{acceleration}")
    });
    // The 3 clears both accumulators, so each motor's last step falls on the last tick.
    format!("LM,{first},{second},3")
}
