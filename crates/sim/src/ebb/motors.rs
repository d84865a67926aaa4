//! The two motors, and the belt that turns their steps into x and y.

use std::time::Duration;

use penwalk_core::geom::{self, BedFrame, Point, Vector, vector};

use super::axis::{STEP, Stepper};
use crate::gauges::Gauges;
use crate::world::World;

pub(super) const TICK: Duration = Duration::from_micros(40);
const TICKS_PER_SECOND: f64 = 25_000.0;
const SIXTEENTH_STEPS_PER_MM: f64 = 80.0;

/// The path is looked at this often, or in a long move every sixteenth of the time so far.
const TICKS_PER_LOOK: u32 = 100;
/// Ink this near to a move's straight line is kept as that line: it differs only by single steps.
const STRAIGHT_MM: f64 = 0.0125;

/// One motor's share of a move, as `LM` gives it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Drive {
    pub(super) rate: i64,
    pub(super) steps: i64,
    pub(super) acceleration: i64,
    pub(super) clears: bool,
    pub(super) is_signed: bool,
}

/// The motors at the next look.
struct NextSample {
    axes: [Stepper; 2],
    ticks: u32,
}

#[derive(Default)]
pub(super) struct Motors {
    /// The motors as they were at `since`.
    axes: [Stepper; 2],
    since: Duration,
    look: Option<NextSample>,
    /// When and where the move began, and where it aims.
    began: Duration,
    line: [Point<BedFrame>; 2],
    /// Where the counters were last zero.
    zero: Point<BedFrame>,
    /// Sixteenths to a step.
    pub(super) step_size: u8,
    has_power: bool,
    /// A motor that is off counts its steps, and does not make them.
    enabled: [bool; 2],
    /// The home corner, while a motor is off or the switch is watched.
    home: Option<Point<BedFrame>>,
    pub(super) gauges: Gauges,
}

impl Motors {
    pub(super) fn new(has_power: bool) -> Self {
        Self { step_size: 1, has_power, enabled: [true; 2], ..Self::default() }
    }

    pub(super) fn is_moving(&self) -> bool {
        self.axes.iter().any(Stepper::is_active)
    }

    pub(super) fn is_stuck(&self) -> bool {
        self.axes.iter().any(Stepper::is_stuck)
    }

    pub(super) fn axes_at(&self, now: Duration) -> [Stepper; 2] {
        let ticks = now.saturating_sub(self.since).as_nanos() / TICK.as_nanos();
        self.axes.map(|mut axis| {
            axis.advance(
                ticks.min(u128::from(self.look.as_ref().map_or(0, |look| look.ticks))) as u32
            );
            axis
        })
    }

    /// Comes before each move.
    pub(super) fn engage(&mut self, enabled: [bool; 2], watches_switch: bool, world: &World) {
        let here = self.place(&self.axes);
        self.enabled = enabled;
        self.zero += here - self.place(&self.axes);
        self.home =
            (watches_switch || enabled != [true; 2]).then(|| world.table.origin_for_motors());
    }

    pub(super) fn set_power(&mut self, has_power: bool, now: Duration) {
        let axes = self.axes_at(now);
        let here = self.place(&axes);
        self.has_power = has_power;
        self.zero += here - self.place(&axes);
    }

    /// When the first motor pulls alone, the back of the frame turns the second and the carriage slides along it.
    fn slide_along_the_back(&mut self) {
        if let Some(home) = self.home.filter(|_| !self.enabled[1]) {
            let excess = (self.place(&self.axes).y - home.y).max(0.0);
            self.zero -= vector(excess, excess);
        }
    }

    pub(super) fn start(&mut self, drives: [Drive; 2], world: &World) {
        for (axis, drive) in self.axes.iter_mut().zip(drives) {
            let sign = drive.steps.signum();
            let (direction, factor) = if drive.is_signed { (1, sign) } else { (sign, 1) };
            let acceleration = drive.acceleration * factor;
            let rate = drive.rate * factor - acceleration / 2;
            let (steps_left, is_signed) = (drive.steps.abs(), drive.is_signed);
            *axis = Stepper { rate, acceleration, steps_left, direction, is_signed, ..*axis };
            if drive.clears {
                let goes_back = is_signed && (rate + acceleration, acceleration) < (0, 0);
                axis.accumulator = if goes_back { STEP - 1 } else { 0 };
            }
        }
        let here = self.place(&self.axes);
        self.line = [here, here + self.belt(drives.map(|drive| drive.steps as f64))];
        (self.since, self.began) = (world.now, world.now);
        let acceleration = self.per_second(|axis| axis.acceleration) * TICKS_PER_SECOND;
        let speed = self.per_second(|axis| axis.rate + axis.acceleration / 2).length();
        self.gauges.begin_move(world.now, speed, acceleration.length(), world.table.pen_is_down());
        self.look_ahead();
    }

    pub(super) fn next_event(&self) -> Option<Duration> {
        self.look.as_ref().map(|look| self.since + TICK * look.ticks)
    }

    pub(super) fn run(&mut self, world: &mut World) {
        while self.next_event().is_some_and(|time| time <= world.now)
            && let Some(look) = self.look.take()
        {
            (self.axes, self.since) = (look.axes, self.since + TICK * look.ticks);
            self.slide_along_the_back();
            let here = self.place(&self.axes);
            let is_bent = geom::distance_to_segment(here, self.line[0], self.line[1]) > STRAIGHT_MM;
            world.carry(here, is_bent || !self.is_moving());
            let speed = self.per_second(|axis| axis.rate).length();
            self.gauges.pass(self.since, speed, world.table.pen_is_down());
            self.look_ahead();
        }
    }

    pub(super) fn show_progress(&self, world: &mut World) {
        world.carry(self.place(&self.axes_at(world.now)), false);
    }

    /// Stops dead, and returns the steps that each motor still owed.
    pub(super) fn stop(&mut self, world: &mut World) -> [i64; 2] {
        (self.axes, self.look) = (self.axes_at(world.now), None);
        world.carry(self.place(&self.axes), true);
        self.axes.each_mut().map(|axis| std::mem::take(&mut axis.steps_left))
    }

    /// Zeroes the counters and accumulators, and chooses the size of a step.
    pub(super) fn clear(&mut self, step_size: u8, now: Duration) {
        let axes = self.axes_at(now);
        self.zero = self.place(&axes);
        self.axes = axes.map(|axis| Stepper { position: 0, accumulator: 0, ..axis });
        (self.step_size, self.since) = (step_size, now);
        self.look_ahead();
    }

    fn look_ahead(&mut self) {
        let so_far = self.since.saturating_sub(self.began).as_nanos() / TICK.as_nanos();
        let ticks = match self.home {
            // The board looks at its switch on every tick.
            Some(home) if self.place(&self.axes).x - home.x < 0.3 => 2,
            Some(_) => TICKS_PER_LOOK,
            None => TICKS_PER_LOOK.max((so_far / 16).min(1 << 24) as u32),
        };
        let mut axes = self.axes;
        let [first, second] = axes.each_mut().map(|axis| axis.advance(ticks));
        let can_move = self.axes.iter().any(|axis| axis.is_active() && !axis.is_stuck());
        self.look = can_move.then_some(NextSample { axes, ticks: first.max(second) });
    }

    fn place(&self, axes: &[Stepper; 2]) -> Point<BedFrame> {
        self.zero + self.belt(axes.map(|axis| axis.position as f64))
    }

    /// Turns something that each motor has for each tick into millimeters a second.
    fn per_second(&self, value: impl Fn(&Stepper) -> i64) -> Vector<BedFrame> {
        let each = self.axes.map(|axis| value(&axis) * axis.direction);
        self.belt(each.map(|value| value as f64 / STEP as f64 * TICKS_PER_SECOND))
    }

    /// Both motors forward move the pen right. The first alone also brings it to the front.
    fn belt(&self, steps: [f64; 2]) -> Vector<BedFrame> {
        let [first, second] =
            [0, 1].map(|motor| if self.enabled[motor] { steps[motor] } else { 0.0 });
        let step = if self.has_power { f64::from(self.step_size) } else { 0.0 };
        vector(first + second, second - first) * step / (2.0 * SIXTEENTH_STEPS_PER_MM)
    }
}
