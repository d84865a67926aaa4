//! The `$` settings.

use std::collections::BTreeMap;

use penwalk_core::interpret::gcode::Position;

use super::errors;
use crate::build::Build;
use crate::models::grbl::{Flavor, Lineage};
use crate::planner::Mechanics;
use crate::setup::Setup;

pub(super) const IDLE_DELAY: u16 = 1;
pub(super) const REPORT_MASK: u16 = 10;
const JUNCTION_DEVIATION: u16 = 11;
pub(super) const ARC_TOLERANCE: u16 = 12;
pub(super) const REPORT_INCHES: u16 = 13;
pub(super) const SOFT_LIMITS: u16 = 20;
pub(super) const HARD_LIMITS: u16 = 21;
pub(super) const HOMING: u16 = 22;
pub(super) const HOMING_DIRECTIONS: u16 = 23;
pub(super) const HOMING_PULL_OFF: u16 = 27;
pub(super) const SPINDLE_RANGE: u16 = 30;
pub(super) const LASER_MODE: u16 = 32;
/// grblHAL's masks of the axes that are homed first, and second.
const HOMING_PHASES: u16 = 44;
const STEPS_PER_MM: u16 = 100;
const TOP_SPEED: u16 = 110;
const ACCELERATION: u16 = 120;
pub(super) const TRAVEL: u16 = 130;

/// The bit of grblHAL's `$22` that makes the homed place zero.
const FORCED_ORIGIN: u16 = 8;

#[rustfmt::skip]
const USUAL: [(u16, f64); 22] = [
    (0, 10.0), (1, 255.0), (2, 0.0), (3, 0.0), (4, 0.0), (5, 0.0), (6, 0.0), (10, 1.0), (11, 0.01),
    (12, 0.002), (13, 0.0), (20, 0.0), (21, 0.0), (22, 0.0), (23, 0.0), (24, 25.0), (25, 500.0),
    (26, 250.0), (27, 1.0), (30, 1000.0), (31, 0.0), (32, 0.0),
];

#[derive(Clone)]
pub(crate) struct DollarSettings(BTreeMap<u16, f64>);

impl DollarSettings {
    pub(crate) fn new(setup: &Setup) -> Self {
        let mut values = BTreeMap::from(USUAL);
        for (axis, travel) in (0..).zip([setup.travel.width(), setup.travel.height(), 200.0]) {
            let usual = [
                (STEPS_PER_MM, 80.0),
                (TOP_SPEED, 6000.0),
                (ACCELERATION, 500.0),
                (TRAVEL, travel),
            ];
            values.extend(usual.map(|(first, value)| (first + axis, value)));
        }
        values.extend(setup.settings.iter().copied());
        Self(values)
    }

    pub(super) fn for_grbl(flavor: &Flavor, setup: &Setup) -> Self {
        let mut settings = Self::new(setup);
        let mut size = setup.travel.size().to_array();
        if flavor.family == Lineage::DrawCore {
            size.reverse();
            settings.0.extend([(HOMING, 1.0), (HOMING_DIRECTIONS, 1.0)]);
            for axis in 0..3 {
                let usual = [(STEPS_PER_MM, 100.0), (TOP_SPEED, 8000.0), (ACCELERATION, 1000.0)];
                settings.0.extend(usual.map(|(first, value)| (first + axis, value)));
            }
        }
        if settings.is_on(HOMING) {
            // An iDraw states its bare size.
            let margin = match flavor.family {
                Lineage::DrawCore => 0.0,
                _ => Numbering::of(flavor, &setup.build, &settings).margin(&settings),
            };
            settings.0.extend([(TRAVEL, size[0] + margin), (TRAVEL + 1, size[1] + margin)]);
        }
        if flavor.family == Lineage::GrblHal {
            let [x, y, z] = setup.build.homed_axes().map(u8::from);
            settings.0.extend(
                [(HOMING_PHASES, 4 * z), (HOMING_PHASES + 1, x + 2 * y)]
                    .map(|(number, mask)| (number, mask.into())),
            );
        }
        settings.0.extend(setup.settings.iter().copied());
        settings.0.retain(|number, _| match *number {
            // Version 0.9 has no spindle settings, and FluidNC a pull-off for each motor.
            30..=32 => !flavor.is_old,
            HOMING_PULL_OFF => flavor.family != Lineage::FluidNc,
            _ => true,
        });
        settings
    }

    /// The length of each axis.
    pub(crate) fn travel(&self) -> Position {
        self.for_axes(TRAVEL)
    }

    pub(super) fn get(&self, number: u16) -> f64 {
        self.0.get(&number).copied().unwrap_or(0.0)
    }

    pub(super) fn is_on(&self, number: u16) -> bool {
        self.get(number) != 0.0
    }

    fn for_axes(&self, first: u16) -> Position {
        [0, 1, 2].map(|axis| self.get(first + axis)).into()
    }

    /// Fails with GRBL's error number.
    pub(super) fn set(&mut self, number: u16, value: f64) -> Result<(), u8> {
        if value < 0.0 {
            return Err(errors::NEGATIVE);
        }
        if number == SOFT_LIMITS && value != 0.0 && !self.is_on(HOMING) {
            return Err(errors::HOMING_DISABLED);
        }
        *self.0.get_mut(&number).ok_or(errors::INVALID_STATEMENT)? = value;
        if !self.is_on(HOMING) {
            self.0.insert(SOFT_LIMITS, 0.0);
        }
        Ok(())
    }

    /// The answer to `$$`. Version 0.9 follows each value with a remark.
    pub(super) fn list(&self, flavor: &Flavor) -> String {
        let line = |(&number, value): (&u16, &f64)| {
            let decimals = if matches!(number, 11 | 12 | 24 | 25 | 27 | 100..) { 3 } else { 0 };
            let remark = if flavor.is_old { remark(number) } else { String::new() };
            format!("${number}={value:.decimals$}{remark}\r\n")
        };
        // FluidNC has the others only in its configuration.
        let is_listed = |(number, _): &(&u16, &f64)| {
            flavor.family != Lineage::FluidNc
                || matches!(number, 10 | 13 | 20..=23 | 30 | 32 | 100..)
        };
        self.0.iter().filter(is_listed).map(line).collect()
    }

    pub(crate) fn mechanics(&self) -> Mechanics {
        // The firmware would hang on zero.
        let positive =
            |first| self.for_axes(first).clamp(Position::splat(0.1), Position::splat(1e7));
        Mechanics {
            steps_per_mm: positive(STEPS_PER_MM),
            top_speed: positive(TOP_SPEED) / 60.0,
            acceleration: positive(ACCELERATION),
            junction_deviation: self.get(JUNCTION_DEVIATION),
        }
    }
}

/// How the homed place gets its coordinates.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Numbering {
    /// All travel is negative, whichever end the switches are at.
    Negative,
    ForcedToZero,
    /// FluidNC's is in its configuration.
    Configured,
}

impl Numbering {
    pub(super) fn of(flavor: &Flavor, build: &Build, settings: &DollarSettings) -> Self {
        match flavor.family {
            Lineage::FluidNc => Self::Configured,
            Lineage::GrblHal if settings.get(HOMING) as u16 & FORCED_ORIGIN != 0 => {
                Self::ForcedToZero
            }
            _ if build.forces_origin => Self::ForcedToZero,
            _ => Self::Negative,
        }
    }

    /// How much of the stated travel is lost by keeping off the switches.
    pub(super) fn margin(self, settings: &DollarSettings) -> f64 {
        let pull_offs = if self == Self::Configured { 0.0 } else { 2.0 };
        pull_offs * settings.get(HOMING_PULL_OFF)
    }
}

fn remark(number: u16) -> String {
    let axis = ["x", "y", "z"][usize::from(number % 10).min(2)];
    match number {
        100..110 => format!(" ({axis}, step/mm)"),
        110..120 => format!(" ({axis} max rate, mm/min)"),
        120..130 => format!(" ({axis} accel, mm/sec^2)"),
        130.. => format!(" ({axis} max travel, mm)"),
        _ => " (setting)".into(),
    }
}
