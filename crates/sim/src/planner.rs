//! The motion of a G-code machine: a look-ahead queue of moves, cut into short slices for the motors.
//!
//! A move leaves the queue once it is sliced, which is before it is drawn. That is why an `ok`
//! can run further ahead of the pen than the queue is long.

use std::collections::VecDeque;
use std::time::Duration;

use penwalk_core::interpret::gcode::Position;

use super::clock::{earliest, seconds};
use super::pen::LiftMechanism;
use super::ramp::Ramp;
use super::world::World;

const SLICE_SECONDS: f64 = 0.01;
const SLICES_AHEAD: usize = 5;
/// Firmware raises slower feeds to this, one millimeter a minute.
const SLOWEST: f64 = 1.0 / 60.0;

/// Millimeters and seconds, for each axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mechanics {
    pub(super) steps_per_mm: Position,
    pub(super) top_speed: Position,
    pub(super) acceleration: Position,
    pub(super) junction_deviation: f64,
}

struct PlannedMove {
    to: Position,
    direction: Position,
    /// What has not been sliced yet.
    length: f64,
    speed: f64,
    acceleration: f64,
    corner_speed: f64,
    /// The fastest start from which the machine can still stop by the end of the queue.
    entry_limit: f64,
}

struct MoveSlice {
    to: Position,
    duration: Duration,
    ends_move: bool,
}

pub(super) struct MotionQueue {
    pub(super) mechanics: Mechanics,
    pub(super) lift: LiftMechanism,
    capacity: usize,
    moves: VecDeque<PlannedMove>,
    slices: VecDeque<MoveSlice>,
    /// When and where the first slice began.
    since: Duration,
    from: Position,
    /// Where the last move ends.
    planned: Position,
    /// The speed at the end of the last slice.
    speed: f64,
    is_held: bool,
    /// What `M204` asked for. Each axis's own limit holds as well.
    pub(super) usual_acceleration: f64,
}

impl MotionQueue {
    pub(super) fn new(mechanics: Mechanics, capacity: usize, lift: LiftMechanism) -> Self {
        Self {
            mechanics,
            lift,
            capacity,
            moves: VecDeque::new(),
            slices: VecDeque::new(),
            since: Duration::ZERO,
            from: Position::zero(),
            planned: Position::zero(),
            speed: 0.0,
            is_held: false,
            usual_acceleration: f64::INFINITY,
        }
    }

    pub(super) fn room(&self) -> usize {
        self.capacity - self.moves.len()
    }

    /// How long the queued moves take at least.
    pub(super) fn seconds_queued(&self) -> f64 {
        self.moves.iter().map(|queued| queued.length / queued.speed).sum()
    }

    pub(super) fn is_moving(&self) -> bool {
        !self.slices.is_empty()
    }

    pub(super) fn is_done(&self) -> bool {
        self.moves.is_empty() && self.slices.is_empty()
    }

    pub(super) fn speed(&self) -> f64 {
        if self.is_moving() { self.speed } else { 0.0 }
    }

    /// Where the motors are, in whole steps.
    pub(super) fn position(&self, now: Duration) -> Position {
        self.on_steps(self.exact_position(now))
    }

    /// Queues a move at `speed` millimeters a second, or as fast as the axes allow.
    pub(super) fn push(&mut self, to: Position, speed: Option<f64>) {
        let to = self.on_steps(to);
        let offset = to - std::mem::replace(&mut self.planned, to);
        let length = offset.length();
        if length == 0.0 {
            return;
        }
        let direction = offset / length;
        let top_speed = along(self.mechanics.top_speed, direction);
        let speed = speed.map_or(top_speed, |speed| speed.min(top_speed)).max(SLOWEST);
        let corner_speed = self.moves.back().map_or(0.0, |before| {
            self.corner_speed(before.direction, direction).min(before.speed).min(speed)
        });
        let acceleration =
            along(self.mechanics.acceleration, direction).min(self.usual_acceleration);
        let entry_limit = -1.0;
        self.moves.push_back(PlannedMove {
            to,
            direction,
            length,
            speed,
            acceleration,
            corner_speed,
            entry_limit,
        });
        let mut exit = 0.0;
        for next in self.moves.iter_mut().rev() {
            let stoppable = (exit * exit + 2.0 * next.acceleration * next.length).sqrt();
            exit = next.corner_speed.min(stoppable);
            if std::mem::replace(&mut next.entry_limit, exit) == exit {
                break;
            }
        }
    }

    /// While held, the machine brakes and keeps its moves.
    pub(super) fn set_held(&mut self, is_held: bool) {
        self.is_held = is_held;
    }

    /// Stops dead and forgets every move.
    pub(super) fn abort(&mut self, world: &mut World) {
        let here = self.position(world.now);
        self.arrive(here, true, world);
        self.moves.clear();
        self.slices.clear();
        (self.planned, self.speed, self.is_held) = (here, 0.0, false);
    }

    /// Stops dead, and calls that place zero.
    pub(super) fn lose_power(&mut self, world: &mut World) {
        self.abort(world);
        self.lift.lose_power(world);
        self.renumber(Position::zero(), world);
    }

    /// Gives the place where the carriage rests new coordinates.
    pub(super) fn renumber(&mut self, here: Position, world: &mut World) {
        (self.from, self.planned) = (here, here);
        self.lift.renumber(here.z);
        world.table.renumber(here.xy().to_point());
    }

    pub(super) fn next_event(&self) -> Option<Duration> {
        let slice_ends = self.slices.front().map(|slice| self.since + slice.duration);
        earliest([slice_ends, self.lift.hobby_servo.next_event()])
    }

    /// Returns whether the machine has just come to a stop.
    pub(super) fn run(&mut self, world: &mut World) -> bool {
        let was_moving = self.is_moving();
        if !was_moving {
            self.since = world.now;
        }
        loop {
            while self.slices.len() < SLICES_AHEAD
                && let Some(slice) = self.cut_slice()
            {
                self.slices.push_back(slice);
            }
            let Some(slice) =
                self.slices.pop_front_if(|slice| self.since + slice.duration <= world.now)
            else {
                if let Some(is_down) = self.lift.hobby_servo.take_crossing(world.now) {
                    self.show_progress(world);
                    world.set_pen(is_down);
                }
                return was_moving && !self.is_moving();
            };
            self.since += slice.duration;
            self.arrive(slice.to, slice.ends_move, world);
        }
    }

    pub(super) fn show_progress(&self, world: &mut World) {
        world.carry(self.exact_position(world.now).xy().to_point(), false);
    }

    fn arrive(&mut self, at: Position, is_corner: bool, world: &mut World) {
        let from = std::mem::replace(&mut self.from, at);
        // On a ramp, the ink begins or ends where the pen passes the paper.
        if let Some(share) = self.lift.passes_paper(at.z) {
            world.carry(from.lerp(at, share).xy().to_point(), false);
            self.lift.move_z(at.z, world);
        }
        world.carry(at.xy().to_point(), is_corner);
        self.lift.move_z(at.z, world);
    }

    fn cut_slice(&mut self) -> Option<MoveSlice> {
        let exit = self.moves.get(1).map_or(0.0, |next| next.entry_limit);
        let current = self.moves.front_mut()?;
        let braking = self.speed * self.speed / (2.0 * current.acceleration);
        let (length, exit) = match self.is_held {
            true if self.speed == 0.0 => return None,
            true => (braking.min(current.length), 0.0),
            false => (current.length, exit),
        };
        let ramp = Ramp::new(length, self.speed, current.speed, exit, current.acceleration);
        let time = ramp.duration().min(SLICE_SECONDS);
        let (distance, speed) = ramp.after(time);
        self.speed = if speed < 1e-4 && time < SLICE_SECONDS { 0.0 } else { speed };
        current.length -= distance;
        let ends_move = current.length < 1e-9;
        let to = current.to - current.direction * if ends_move { 0.0 } else { current.length };
        if ends_move {
            self.moves.pop_front();
        }
        Some(MoveSlice { to, duration: seconds(time), ends_move })
    }

    fn exact_position(&self, now: Duration) -> Position {
        self.slices.front().map_or(self.from, |slice| {
            let share = now.saturating_sub(self.since).div_duration_f64(slice.duration);
            self.from + (slice.to - self.from) * share.min(1.0)
        })
    }

    fn on_steps(&self, at: Position) -> Position {
        let steps = self.mechanics.steps_per_mm;
        at.component_mul(steps).round().component_div(steps)
    }

    fn corner_speed(&self, before: Position, after: Position) -> f64 {
        let half_sine = ((1.0 + before.dot(after)) / 2.0).max(0.0).sqrt();
        if half_sine > 0.999_999_75 {
            return f64::INFINITY;
        }
        let acceleration = along(self.mechanics.acceleration, (after - before).normalize());
        let acceleration = acceleration.min(self.usual_acceleration);
        (acceleration * self.mechanics.junction_deviation * half_sine / (1.0 - half_sine)).sqrt()
    }
}

/// The most that the axes' own limits allow in a direction.
fn along(limits: Position, direction: Position) -> f64 {
    let each = limits.component_div(direction.abs());
    each.x.min(each.y).min(each.z)
}
