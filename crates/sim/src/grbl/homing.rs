//! The switches, what each firmware calls the place where it finds them, and its soft limits.

use std::time::Duration;

use penwalk_core::geom::{Rect, TableFrame, vector};
use penwalk_core::interpret::gcode::Position;

use super::board::{Grbl, GrblMode, GrblStep};
use super::settings::{self, DollarSettings, Numbering};
use crate::models::grbl::{Flavor, Lineage};
use crate::pen::{SERVO_TRAVEL_MM, Z_SWITCH_MM};
use crate::setup::Setup;
use crate::world::World;

/// Where the carriage can go. A machine with switches is as large as its settings say.
pub(crate) fn frame(flavor: &Flavor, setup: &Setup) -> Rect<TableFrame> {
    let settings = DollarSettings::for_grbl(flavor, setup);
    let mut frame = setup.travel;
    if flavor.family == Lineage::DrawCore {
        // The switches of the A4 and A3 models are short of their stated travel.
        frame.min.y += match frame.height() {
            210.0 => 5.0,
            297.0 => 2.1,
            _ => 0.0,
        };
    } else if settings.is_on(settings::HOMING) {
        let margin = Numbering::of(flavor, &setup.build, &settings).margin(&settings);
        let travel = settings.travel();
        frame.max = frame.min + vector(travel.x - margin, travel.y - margin).max(vector(0.0, 0.0));
    }
    frame
}

impl Grbl {
    fn numbering(&self) -> Numbering {
        Numbering::of(self.flavor, &self.build, &self.settings)
    }

    fn homes_to_least(&self, axis: usize) -> bool {
        self.settings.get(settings::HOMING_DIRECTIONS) as u8 >> axis & 1 == 1
    }

    pub(super) fn homed_coordinate(&self, axis: usize) -> f64 {
        let pull_off = self.settings.get(settings::HOMING_PULL_OFF);
        match self.numbering() {
            Numbering::Negative if self.homes_to_least(axis) => {
                pull_off - self.settings.get(settings::TRAVEL + axis as u16)
            }
            Numbering::Negative => -pull_off,
            Numbering::Configured if axis < 2 => self.build.homed_mm,
            Numbering::Configured if self.build.z_is_servo => SERVO_TRAVEL_MM,
            _ => 0.0,
        }
    }

    /// Z goes first, if it has a switch. Nothing else lifts the pen.
    pub(super) fn home(&mut self, world: &mut World) {
        self.mode = GrblMode::Homing;
        let (here, travel) = (self.planner.position(world.now), world.table.travel_for_motors());
        let end = |axis| if self.homes_to_least(axis) { travel.min } else { travel.max };
        let top = match self.build.z_is_servo {
            true => SERVO_TRAVEL_MM,
            false => self.planner.lift.count_at(Z_SWITCH_MM),
        };
        let is_homed = self.build.homed_axes();
        let where_homed = |place: [f64; 3]| {
            Position::from(
                [0, 1, 2].map(|axis| if is_homed[axis] { place } else { here.to_array() }[axis]),
            )
        };
        let switches = where_homed([end(0).x, end(1).y, top]);
        self.steps.extend([
            GrblStep::Move(here.xy().extend(switches.z), None),
            GrblStep::Move(switches, None),
            GrblStep::Drain,
            GrblStep::Wait(Duration::from_secs(1)),
            GrblStep::Homed(where_homed([0, 1, 2].map(|axis| self.homed_coordinate(axis)))),
        ]);
        if self.flavor.family == Lineage::FluidNc && !self.build.hides_homed_axes {
            let across = match is_homed {
                [true, true, _] => Some("Homed:XY"),
                [true, false, _] => Some("Homed:X"),
                [false, true, _] => Some("Homed:Y"),
                [false, false, _] => None,
            };
            let news = is_homed[2].then_some("Homed:Z").into_iter().chain(across);
            self.steps.extend(news.map(GrblStep::Say));
        }
    }

    pub(super) fn breaks_soft_limits(&self, to: Position) -> bool {
        let breaks = |(axis, target): (usize, f64)| {
            let travel = self.settings.get(settings::TRAVEL + axis as u16);
            let least = match self.numbering() {
                Numbering::Negative => -travel,
                _ if self.homes_to_least(axis) => self.homed_coordinate(axis),
                _ => self.homed_coordinate(axis) - travel,
            };
            // GRBL minds an axis that it has not homed, and its successors do not.
            let is_minded = self.build.homed_axes()[axis] || self.flavor.is_avr;
            is_minded && !(least..=least + travel).contains(&target)
        };
        self.settings.is_on(settings::SOFT_LIMITS)
            && to.to_array().into_iter().enumerate().any(breaks)
    }
}
