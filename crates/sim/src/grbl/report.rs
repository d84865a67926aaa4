//! The answers to `?`, `$G` and `$#`.

use std::time::Duration;

use penwalk_core::geom::MM_PER_INCH;
use penwalk_core::interpret::gcode::Position;

use super::board::{Grbl, GrblMode, HoldCause};
use super::settings;
use crate::models::grbl::Lineage;

impl Grbl {
    pub(super) fn status_report(&mut self, now: Duration) -> String {
        let (state, machine) = (self.state(), self.planner.position(now));
        let (offset, work) = (self.shown_offset, self.coordinates(machine - self.shown_offset));
        let machine = self.coordinates(machine);
        if self.flavor.is_old {
            let state = state.split(':').next().unwrap_or(state);
            return format!("<{state},MPos:{machine},WPos:{work}>\r\n");
        }
        let mask = self.settings.get(settings::REPORT_MASK) as u8;
        let mut report = match mask & 1 {
            0 => format!("<{state}|WPos:{work}"),
            _ => format!("<{state}|MPos:{machine}"),
        };
        if mask & 2 != 0 {
            let free = self.flavor.receive_buffer - self.received.len();
            report += &format!("|Bf:{},{free}", self.planner.room());
        }
        report += &format!("|FS:{:.0},{:.0}", self.planner.speed() * 60.0, self.output);
        if self.build.door_is_open || self.build.limit_is_engaged {
            report += if self.build.door_is_open { "|Pn:D" } else { "|Pn:X" };
        }
        let is_busy = !matches!(state, "Idle" | "Alarm" | "Check");
        if is_due(&mut self.countdowns.offset, if is_busy { 30 } else { 10 }) {
            report += &format!("|WCO:{}", self.coordinates(offset));
            self.countdowns.overrides = self.countdowns.overrides.max(1);
        }
        if is_due(&mut self.countdowns.overrides, if is_busy { 20 } else { 10 }) {
            report += &format!("|Ov:{},100,100", self.feed_percent);
            if self.output > 0.0 {
                report += "|A:S";
            }
        }
        if std::mem::take(&mut self.has_homing_news) && self.tells_homed_axes() {
            report += "|H:1";
        }
        if self.others.runs_file {
            report += "|SD:50.00,/sd/job.nc";
        }
        report + ">\r\n"
    }

    pub(super) fn modes_report(&self) -> String {
        let modes = &self.modes;
        format!(
            "[{}G{} G{} G{} G{} G{} G94 M{} M9 T{} F{:.0} S{:.0}]\r\n",
            if self.flavor.is_old { "" } else { "GC:" },
            modes.motion as u8,
            54 + modes.system,
            modes.plane as u8,
            if modes.in_inches { 20 } else { 21 },
            if modes.is_relative { 91 } else { 90 },
            if modes.spindle_is_on { 3 } else { 5 },
            modes.tool,
            modes.feed,
            modes.spindle_speed,
        )
    }

    pub(super) fn offsets_report(&self) -> String {
        let values = self.modes.stored.into_iter().chain([self.modes.shift]);
        let line = |(code, at)| format!("[G{code}:{}]\r\n", self.coordinates(at));
        let offsets: String =
            [54, 55, 56, 57, 58, 59, 28, 30, 92].iter().zip(values).map(line).collect();
        let homed = self
            .tells_homed_axes()
            .then(|| format!("[HOME:0.000,0.000,0.000:{}]\r\n", self.homed_mask));
        offsets + &homed.unwrap_or_default() + "[TLO:0.000]\r\n[PRB:0.000,0.000,0.000:0]\r\n"
    }

    fn tells_homed_axes(&self) -> bool {
        self.flavor.family == Lineage::GrblHal
            && self.settings.is_on(settings::HOMING)
            && !self.build.hides_homed_axes
    }

    fn state(&self) -> &'static str {
        match (self.mode, self.hold, self.planner.is_moving()) {
            (GrblMode::Alarm | GrblMode::Halted, ..) => "Alarm",
            (GrblMode::Check, ..) => "Check",
            (GrblMode::Asleep, ..) => "Sleep",
            (GrblMode::Starting, ..) => "Starting",
            (_, Some(HoldCause::Door), false) if self.build.door_is_open => "Door:1",
            (GrblMode::Homing, ..) => "Home",
            (_, Some(HoldCause::Feed), true) => "Hold:1",
            (_, Some(HoldCause::Feed), false) => "Hold:0",
            (_, Some(HoldCause::Door), true) => "Door:2",
            (_, Some(HoldCause::Door), false) => "Door:0",
            (.., true) if self.is_jogging => "Jog",
            (.., true) => "Run",
            (.., false) => "Idle",
        }
    }

    fn coordinates(&self, at: Position) -> String {
        let (at, decimals) = match self.settings.is_on(settings::REPORT_INCHES) {
            true => (at / MM_PER_INCH, 4),
            false => (at, 3),
        };
        // Adding zero rids -0 of its sign.
        at.to_array().map(|value| format!("{:.decimals$}", value + 0.0)).join(",")
    }
}

fn is_due(countdown: &mut u8, period: u8) -> bool {
    let is_due = *countdown == 0;
    *countdown = if is_due { period } else { *countdown } - 1;
    is_due
}
