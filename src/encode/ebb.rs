//! Commands for the EiBotBoard of an AxiDraw, whose two motors turn by x + y and x - y.

use super::slices::{Slice, slices};
use super::{Abilities, Chunk, Kind, Part};
use crate::device::{BedPoint, Ebb, Pen, Place, Profile};
use crate::geom::point;
use crate::motion::Model;

const TICKS_PER_MS: u64 = 25;
/// A motor steps each time that its accumulator passes this.
const ONE_STEP: f64 = 2_147_483_648.0;
/// Steady slices must be short to pass for a ramp.
const LONGEST_STEADY_MS: u64 = 15;
/// A full queue blocks the board's parser, so no move is longer than a stop should take.
const LONGEST_ACCELERATED_MS: u64 = 100;

pub(super) struct Encoder<'a> {
    profile: &'a Profile,
    ebb: &'a Ebb,
    model: Model,
    accelerated: bool,
    /// Each move goes to a rounded absolute position, so rounding cannot add up.
    motors: [i64; 2],
}

impl<'a> Encoder<'a> {
    pub(super) fn new(
        profile: &'a Profile,
        ebb: &'a Ebb,
        at: BedPoint,
        abilities: Abilities,
    ) -> Self {
        let motors = motor_steps(at, profile.bed.units_per_mm);
        Self {
            profile,
            ebb,
            model: profile.model(),
            accelerated: abilities.accelerated_moves,
            motors,
        }
    }

    fn at(&self) -> BedPoint {
        motor_position(self.motors, self.profile.bed.units_per_mm)
    }

    fn longest_ms(&self) -> u64 {
        if self.accelerated { LONGEST_ACCELERATED_MS } else { LONGEST_STEADY_MS }
    }

    fn move_pen(&self, up: bool, wait_seconds: f64) -> Chunk {
        let text =
            format!("SP,{},{:.0},{}", u8::from(up), wait_seconds * 1000.0, self.ebb.servo.pin());
        Chunk { seconds: wait_seconds, ..Chunk::new(text) }
    }

    /// `stroke` is where the slices begin in the job, if they draw.
    fn run(&mut self, slices: &[Slice], stroke: Option<Place>, out: &mut Vec<Chunk>) {
        let (mut start_ms, mut entry_speed, mut passed) = (0, 0.0, 0);
        for slice in slices {
            let target = motor_steps(slice.to, self.profile.bed.units_per_mm);
            let steps = [target[0] - self.motors[0], target[1] - self.motors[1]];
            let most_steps = steps[0].unsigned_abs().max(steps[1].unsigned_abs());
            let ms = (slice.end_ms - start_ms).max(most_steps.div_ceil(TICKS_PER_MS));
            let text = if self.accelerated && most_steps > 0 {
                let [first, second] = steps
                    .map(|steps| ramp(steps, ms * TICKS_PER_MS, entry_speed, slice.exit_speed));
                format!("LM,{first},{second},3")
            } else {
                format!("SM,{ms},{},{}", steps[0], steps[1])
            };
            let from = self.at();
            self.motors = target;
            let mut chunk = Chunk {
                moves: slice.point - passed,
                ..Chunk::moving(text, vec![from, self.at()], ms as f64 / 1000.0)
            };
            match stroke {
                Some(start) => chunk = chunk.reaching(start.step, start.point + slice.point),
                None if slice.exit_speed > 0.0 => chunk.kind = Kind::MidFlight,
                None => {}
            }
            out.push(chunk);
            (start_ms, entry_speed, passed) = (slice.end_ms, slice.exit_speed, slice.point);
        }
    }

    fn travel_slices(&self, to: BedPoint, longest_ms: u64) -> Vec<Slice> {
        if motor_steps(to, self.profile.bed.units_per_mm) == self.motors {
            return Vec::new();
        }
        slices(&[self.at(), to], [self.model.travel(to - self.at())].into_iter(), longest_ms)
    }

    /// Travels to `to`, and starts to lower the pen as early as it is sure to stay off the paper.
    fn swoop(&mut self, to: BedPoint, out: &mut Vec<Chunk>) {
        let slices = self.travel_slices(to, LONGEST_STEADY_MS);
        let total = slices.last().map_or(0.0, |last| last.end_ms as f64 / 1000.0);
        let fall = self.ebb.free_fall_seconds();
        // On a short hop the pen has no time to rise fully, and so has less far to fall.
        let rise = self.profile.pen.raise_seconds - self.model.raise_seconds;
        let lead =
            fall.min(total * fall / (rise + fall).max(1e-9) - self.ebb.servo.period_seconds());
        let before = slices
            .iter()
            .position(|slice| slice.end_ms as f64 / 1000.0 >= total - lead)
            .map_or(0, |index| index + 1);
        let fallen = slices
            .get(before.wrapping_sub(1))
            .map_or(0.0, |slice| total - slice.end_ms as f64 / 1000.0);
        let start = out.len();
        self.run(&slices, None, out);
        out.insert(start + before, Chunk { kind: Kind::MidFlight, ..self.move_pen(false, 0.0) });
        let height = (self.ebb.clearance
            + (total - fallen) / self.profile.pen.raise_seconds.max(1e-9))
        .min(1.0);
        let wait = (self.profile.pen.lower_seconds * height - fallen)
            .max(self.model.lower_seconds)
            .max(0.001);
        out.push(Chunk { seconds: wait, ..Chunk::new(format!("SM,{:.0},0,0", wait * 1000.0)) });
    }
}

impl super::Encoder for Encoder<'_> {
    fn begin(&mut self, out: &mut Vec<Chunk>) {
        let Ebb { servo, up_percent, down_percent, raise_rate, lower_rate, .. } = *self.ebb;
        let (lowest, highest) = servo.range();
        let per_percent = (highest - lowest) / 100.0;
        let per_pulse =
            |rate: f64| (rate * per_percent * servo.period_seconds()).clamp(1.0, 65535.0);
        let settings = [
            (4, lowest + up_percent * per_percent),
            (5, lowest + down_percent * per_percent),
            (11, per_pulse(raise_rate)),
            (12, per_pulse(lower_rate)),
            (8, servo.channels().into()),
        ];
        out.extend(settings.map(|(key, value)| Chunk::new(format!("SC,{key},{value:.0}"))));
        // The servo may be anywhere in its range.
        out.push(self.move_pen(true, 2.0 * self.profile.pen.raise_seconds));
    }

    fn take_pen(&mut self, _pen: &Pen, _out: &mut Vec<Chunk>) {}

    fn raise(&mut self, out: &mut Vec<Chunk>) {
        out.push(self.move_pen(true, self.profile.pen.raise_seconds));
    }

    fn lower(&mut self, out: &mut Vec<Chunk>) {
        out.push(self.move_pen(false, self.profile.pen.lower_seconds));
    }

    fn travel(&mut self, to: BedPoint, out: &mut Vec<Chunk>) {
        self.run(&self.travel_slices(to, self.longest_ms()), None, out);
    }

    fn stroke(&mut self, part: &Part<'_>, out: &mut Vec<Chunk>) {
        if self.ebb.overlap_lifts {
            self.swoop(part.points[0], out);
        } else {
            self.travel(part.points[0], out);
            self.lower(out);
        }
        self.run(
            &slices(part.points, part.model.plan(part.points), self.longest_ms()),
            Some(part.start),
            out,
        );
        out.push(self.move_pen(true, self.model.raise_seconds));
    }
}

fn motor_steps(at: BedPoint, steps_per_mm: f64) -> [i64; 2] {
    [at.x + at.y, at.x - at.y].map(|mm| (mm * steps_per_mm).round() as i64)
}

pub(crate) fn motor_position([first, second]: [i64; 2], steps_per_mm: f64) -> BedPoint {
    point(first as f64 + second as f64, first as f64 - second as f64) / (2.0 * steps_per_mm)
}

/// One motor's `rate,steps,acceleration`, such that its last step falls on the last tick.
fn ramp(steps: i64, ticks: u64, entry_speed: f64, exit_speed: f64) -> String {
    if steps == 0 {
        return "0,0,0".into();
    }
    let ticks = ticks as f64;
    let mean_rate = steps.unsigned_abs() as f64 * ONE_STEP / ticks;
    let slope = (exit_speed - entry_speed) / (exit_speed + entry_speed).max(1e-9);
    let half_change = (mean_rate * slope).clamp(-(ONE_STEP - mean_rate), ONE_STEP - mean_rate);
    let acceleration = (2.0 * half_change / ticks).trunc() + 0.0;
    // Rounded up, since a motor that falls short of its last step while braking never makes it.
    let rate = ((mean_rate - acceleration * ticks / 2.0).ceil() + 1.0).min(ONE_STEP - 1.0);
    format!("{rate},{steps},{acceleration}")
}
