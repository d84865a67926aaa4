//! Marlin on a wall: a pen that hangs from two belts, as in its configuration for the Makelangelo 5.

use std::time::Duration;

use penwalk_core::geom::{Point, Rect, TableFrame};
use penwalk_core::interpret::gcode::Position;

use super::board::{Marlin, MarlinStep, SERVO_DELAY};
use crate::world::World;

/// Zero is in the middle, and the motors are at the upper corners.
pub(crate) const WALL: Rect<TableFrame> =
    Rect::new(Point::new(-325.0, -500.0), Point::new(325.0, 500.0));
/// Where the pen hangs with both counterweights at their switches. Marlin believes it there at first.
pub(super) const HOME: Position = Position::new(0.0, -482.65, 0.0);
const LONGEST_BELT_MM: f64 = 1035.0;
const SERVO_STAGE: Duration = Duration::from_millis(50);

/// Marlin skips a move to any other place, and says nothing.
pub(super) fn is_within_the_belts(to: Position) -> bool {
    libm::hypot(to.x.abs() + WALL.max.x, WALL.max.y - to.y) <= LONGEST_BELT_MM + 0.01
}

impl Marlin {
    /// Both belts run out together.
    pub(super) fn run_belts_out(&mut self, world: &World) {
        let home = world.table.origin_for_motors().to_vector().extend(0.0) + HOME;
        self.steps.extend([MarlinStep::Move(home, 50.0), MarlinStep::Drain]);
        self.steps.extend([MarlinStep::Homed([true; 3]), MarlinStep::Report]);
        (self.modes.position, self.modes.shift) = (HOME, Position::zero());
        self.homed = [true; 3];
    }

    /// `M280` waits for the moves here, and with `T` it goes by stages until that time is up.
    pub(super) fn ease_servo(&mut self, angle: f64, span: Duration) {
        let (from, mut passed) = (std::mem::replace(&mut self.servo_angle, angle), Duration::ZERO);
        self.steps.push_back(MarlinStep::Drain);
        while passed < span {
            passed += SERVO_STAGE;
            let stage = from + (angle - from) * passed.div_duration_f64(span).min(1.0);
            self.steps.extend([MarlinStep::Block(SERVO_STAGE), MarlinStep::Servo(stage)]);
            self.steps.push_back(MarlinStep::Block(SERVO_DELAY));
            passed += SERVO_DELAY;
        }
    }
}
