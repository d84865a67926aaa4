//! The mechanism that lifts a G-code machine's pen.

use super::build::Build;
use super::hobby_servo::HobbyServo;
use super::setup::Setup;
use super::wiring::PenWiring;
use super::world::{Complaint, World};

/// How far above its place at power-on a Z axis finds its switch.
pub(super) const Z_SWITCH_MM: f64 = 20.0;
/// The range of Z that FluidNC's usual configuration maps onto its servo.
pub(super) const SERVO_TRAVEL_MM: f64 = 5.0;
/// How far the axis goes beyond its switch.
const GIVE_MM: f64 = 1.5;
/// How far the pen's holder gives once the tip is on the paper.
const HOLDER_GIVE_MM: f64 = 2.0;

pub(super) struct LiftMechanism {
    wiring: PenWiring,
    build: Build,
    pub(super) hobby_servo: HobbyServo,
    /// Where the axis really is, from its place at power-on.
    z: f64,
    /// Where the motor's zero lies on that scale.
    zero: f64,
}

impl LiftMechanism {
    pub(super) fn new(setup: &Setup) -> Self {
        Self {
            wiring: setup.pen,
            build: setup.build,
            hobby_servo: HobbyServo::raised(),
            z: 0.0,
            zero: 0.0,
        }
    }

    pub(super) fn spindle(&mut self, before: f64, power: f64, world: &mut World) {
        match self.wiring {
            PenWiring::Usual if power != before => world.set_pen(power > 0.0),
            PenWiring::Spindle { down, up } => {
                self.hobby_servo.order((power - down) / (up - down), world.now)
            }
            _ => {}
        }
    }

    /// A reset ends the pulses. That switches a plain output off, and leaves a servo where it is.
    pub(super) fn cut_spindle(&mut self, before: f64, world: &mut World) {
        if self.wiring == PenWiring::Usual {
            self.spindle(before, 0.0, world);
        }
    }

    pub(super) fn servo(&mut self, angle: f64, world: &mut World) {
        match self.wiring {
            PenWiring::Usual => world.set_pen(angle < 60.0),
            PenWiring::Servo { down, up } if down != up => {
                self.hobby_servo.order((angle - down) / (up - down), world.now)
            }
            _ => {}
        }
    }

    /// The height at which an axis meets the paper, and which way is up.
    fn paper(&self) -> Option<(f64, f64)> {
        match self.wiring {
            PenWiring::Usual => Some((0.0, 1.0)),
            PenWiring::Z { .. } => self.wiring.paper(),
            _ => None,
        }
    }

    /// At what share of its way to `count` the axis passes the paper, if it does.
    pub(super) fn passes_paper(&self, count: f64) -> Option<f64> {
        let share = (self.paper()?.0 - self.z) / (count + self.zero - self.z);
        (0.0..=1.0).contains(&share).then_some(share)
    }

    pub(super) fn move_z(&mut self, count: f64, world: &mut World) {
        let z = count + self.zero;
        let z = if self.build.z_is_servo { count.clamp(0.0, SERVO_TRAVEL_MM) } else { z };
        let before = std::mem::replace(&mut self.z, z);
        if self.build.homes_z && z > Z_SWITCH_MM + GIVE_MM {
            world.complain(Complaint::HitFrame);
        }
        if let PenWiring::Z { paper, upward } = self.wiring
            && (paper - z) * upward > HOLDER_GIVE_MM + 1e-6
        {
            world.complain(Complaint::PenRammed);
        }
        let Some((paper, upward)) = self.paper() else { return };
        let (height, rise) = ((z - paper) * upward, (z - before) * upward);
        if (rise < -1e-9 && height <= 0.0) || (rise > 1e-9 && height > 0.0) {
            world.set_pen(height <= 0.0);
        }
    }

    /// Where the axis is, from its place at power-on, at which the pen is about to touch the paper.
    pub(super) fn height(&self) -> f64 {
        self.z
    }

    /// What the motor would have to count to bring the axis to `height`.
    pub(super) fn count_at(&self, height: f64) -> f64 {
        height - self.zero
    }

    /// The motor now calls the present height `count`.
    pub(super) fn renumber(&mut self, count: f64) {
        self.zero = self.z - count;
    }

    /// A hand puts the axis at `height`, unnoticed by the motor.
    pub(super) fn set_by_hand(&mut self, height: f64) {
        self.zero += height - std::mem::replace(&mut self.z, height);
    }

    /// Only a spring moves the pen then. A screw and a servo hold it where it is.
    pub(super) fn lose_power(&mut self, world: &mut World) {
        if self.wiring == PenWiring::Usual || self.build.z_springs_back {
            self.set_by_hand(0.0);
            world.set_pen(false);
        }
    }
}
