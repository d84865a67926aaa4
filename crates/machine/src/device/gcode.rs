//! The `[gcode]` table of a profile, and what its pen commands say about the machine.

use penwalk_core::interpret::gcode::Extended;
use serde::{Deserialize, Serialize};

/// Marlin answers `M280` only after this long.
const SERVO_DELAY_SECONDS: f64 = 0.3;
const SERVO_STAGE_SECONDS: f64 = 0.05;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gcode {
    pub firmware: Firmware,
    pub(crate) planner_moves: usize,
    pub pen_up: String,
    pub pen_down: String,
    /// How many seconds the controller itself waits after each of those two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pen_delay: Option<f64>,
    /// As for an EBB. Without it the pen may not be one that can stop part of the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clearance: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub overlap_lifts: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub low_lifts: bool,
    /// Whether the machine finds its own zero with switches.
    #[serde(default)]
    pub homing: bool,
    /// Whether it cannot home although its controller asks for that, as FluidNC's wall plotter.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub never_homes: bool,
    /// Where homing leaves the pen, from the origin, if the controller's settings do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub home: Option<[f64; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub z_lift: Option<ZLift>,
    /// The least and the greatest Z that a servo follows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub z_range: Option<[f64; 2]>,
    /// From a printer's nozzle to the pen.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub pen_offset: [f64; 2],
    /// For a file: Klipper's own Z at which the pen's tip meets the paper.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub paper_z: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Firmware {
    #[default]
    Grbl,
    /// The GRBL of the iDraw 2 and H, and of UUNA TEK's plotters.
    DrawCore,
    Marlin,
    /// On a port the driver tells it from Marlin by asking, but a file must be written for one.
    Klipper,
}

impl Firmware {
    pub fn is_like_marlin(self) -> bool {
        matches!(self, Self::Marlin | Self::Klipper)
    }
}

/// What becomes of a pen on the Z axis when the controller restarts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ZLift {
    /// It stays where it is.
    Screw,
    /// It returns to where it was at power-on.
    Spring,
    /// The same, and its heights are the machine's own, which no offset may shift.
    Fixed,
}

/// The pen's two heights, in the machine's own terms: Z, a servo's value or percent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heights {
    pub up: f64,
    pub down: f64,
}

impl Heights {
    /// Where the tip meets the paper: at Z0, unless both heights lie on one side of that.
    pub fn paper(self) -> f64 {
        if self.up != 0.0 && self.up * self.down <= 0.0 { 0.0 } else { self.down }
    }

    /// 1 if Z grows upward, or else -1.
    pub(crate) fn upward(self) -> f64 {
        self.stroke().signum()
    }

    pub(crate) fn stroke(self) -> f64 {
        self.up - self.down
    }
}

impl Gcode {
    /// Whether the pen is worked by one of Klipper's commands with a name.
    pub fn has_extended_pen(&self) -> bool {
        self.pen_up.lines().chain(self.pen_down.lines()).any(|it| Extended::parse(it).is_some())
    }

    /// An axis is planned like any move; a servo must be waited for.
    pub fn pen_is_on_an_axis(&self) -> bool {
        plain_lines(&self.pen_down).any(|line| line.contains(['Z', 'z']))
    }

    /// The values of Z. `None` for a servo, and for commands that move Z by a distance.
    pub fn heights(&self) -> Option<Heights> {
        let height = |commands: &str| {
            let is_relative = values(commands, 'G').any(|code| code == 91.0);
            values(commands, 'Z').last().filter(|_| !is_relative)
        };
        Some(Heights { up: height(&self.pen_up)?, down: height(&self.pen_down)? })
    }

    /// The greatest S that is given to a spindle output that works the pen.
    pub fn spindle_power(&self) -> Option<f64> {
        let commands = format!("{}\n{}", self.pen_up, self.pen_down);
        let is_spindle = values(&commands, 'M').any(|code| code == 3.0 || code == 4.0);
        values(&commands, 'S').reduce(f64::max).filter(|_| is_spindle && !self.pen_is_on_an_axis())
    }

    /// Whether the pen is lifted by switching the spindle output off.
    pub fn lifts_by_m5(&self) -> bool {
        !self.pen_is_on_an_axis() && values(&self.pen_up, 'M').eq([5.0])
    }

    /// How long the firmware itself waits for a servo, before any wait of the profile.
    pub(crate) fn servo_delay(&self) -> f64 {
        let has_servo = values(&self.pen_down, 'M').any(|code| code == 280.0);
        // A wall plotter's `T` spreads the move over stages, and each has that delay too.
        let stage = SERVO_STAGE_SECONDS + SERVO_DELAY_SECONDS;
        let slowest =
            values(&self.pen_down, 'T').chain(values(&self.pen_up, 'T')).fold(0.0, f64::max);
        let delay = SERVO_DELAY_SECONDS + (slowest.min(10_000.0) / 1000.0 / stage).ceil() * stage;
        let is_awaited = self.firmware == Firmware::Marlin && has_servo;
        self.pen_delay.unwrap_or(if is_awaited { delay } else { 0.0 })
    }
}

fn is_zero(offset: &[f64; 2]) -> bool {
    *offset == [0.0; 2]
}

/// The letters of G-code in upper case, each with its number, however they are spelled.
pub(super) fn words(text: &str) -> Vec<(char, Option<f64>)> {
    let packed: String = text.to_ascii_uppercase().split_whitespace().collect();
    let letters = packed.chars().filter(char::is_ascii_alphabetic);
    let numbers = packed.split(|c: char| c.is_ascii_alphabetic()).skip(1);
    letters.zip(numbers.map(|number| number.parse().ok())).collect()
}

/// The numbers that follow `letter`, in either case.
fn values(commands: &str, letter: char) -> impl Iterator<Item = f64> {
    plain_lines(commands)
        .flat_map(move |line| line.split(move |c: char| c.eq_ignore_ascii_case(&letter)).skip(1))
        .filter_map(|rest| {
            rest.split(|c: char| c.is_ascii_alphabetic()).next()?.trim().parse().ok()
        })
}

/// The letters of an extended command are no words.
pub(super) fn plain_lines(commands: &str) -> impl Iterator<Item = &str> {
    commands.lines().filter(|line| Extended::parse(line).is_none())
}
