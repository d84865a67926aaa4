//! What Marlin and Klipper say about themselves.

use std::time::Duration;

use penwalk_core::interpret::gcode::Position;

use super::board::Marlin;
use crate::models::PrinterFirmware;

pub(super) const IDENTITY: &str = "FIRMWARE_NAME:Marlin 2.1.2 PROTOCOL_VERSION:1.0 \
    MACHINE_TYPE:Plotter EXTRUDER_COUNT:0\nCap:EMERGENCY_PARSER:0\n";

fn axes(at: Position, separator: &str, decimals: usize) -> String {
    // Adding zero rids -0 of its sign.
    let [x, y, z] = at.to_array().map(|mm| format!("{separator}{:.decimals$}", mm + 0.0));
    format!("X{x} Y{y} Z{z}")
}

impl Marlin {
    /// Some commands are answered within their `ok`.
    pub(super) fn acknowledgment(&self, command: &str) -> String {
        match (command, self.dialect) {
            ("M105", _) => format!("ok {}\n", self.heat_report()),
            ("M115", PrinterFirmware::Klipper) => {
                "ok FIRMWARE_NAME:Klipper FIRMWARE_VERSION:v0.13.0\n".into()
            }
            _ => "ok\n".into(),
        }
    }

    /// `M105`. Each heater's target follows its temperature, and a plotter has neither.
    pub(super) fn heat_report(&self) -> String {
        match (self.dialect, self.nozzle_target) {
            (PrinterFirmware::Klipper, target) => format!("B:25.0 /0.0 T0:25.0 /{target:.1}"),
            (PrinterFirmware::Marlin, 0.0) if !self.build.lacks_servo => "T:0".into(),
            (PrinterFirmware::Marlin, target) => {
                format!("T:25.00 /{target:.2} B:25.00 /0.00 @:0 B@:0")
            }
        }
    }

    /// Klipper's `SET_VELOCITY_LIMIT`, given nothing to set.
    pub(super) fn limits_report(&self) -> String {
        let mechanics = &self.planner.mechanics;
        format!(
            "// max_velocity: {:.6}\n// max_accel: {:.6}\n\
             // minimum_cruise_ratio: 0.500000\n// square_corner_velocity: 5.000000\n",
            mechanics.top_speed.x,
            mechanics.acceleration.x.min(self.planner.usual_acceleration)
        )
    }

    /// `M114`. The planned position comes first, then Marlin's count of steps.
    pub(super) fn position_report(&self, now: Duration) -> String {
        let planned = self.modes.position - self.modes.work_offset();
        if self.dialect == PrinterFirmware::Klipper {
            return format!("{} E:0.000\n", axes(planned, ":", 3));
        }
        let steps = self.planner.position(now).component_mul(self.planner.mechanics.steps_per_mm);
        format!("{} E:0.00 Count {}\n", axes(planned, ":", 2), axes(steps.round(), ":", 0))
    }

    /// `M211`. The limits move with `G92`.
    pub(super) fn endstops_report(&self) -> String {
        let offset = self.modes.work_offset();
        format!(
            "  M211 {}\n  Min:  {}   Max:  {}\n",
            if self.has_endstops { "S1 ; ON" } else { "S0 ; OFF" },
            axes(self.least - offset, "", 2),
            axes(self.greatest - offset, "", 2)
        )
    }

    /// The part of `M503` that is about motion.
    pub(super) fn settings_report(&self) -> String {
        let mechanics = &self.planner.mechanics;
        let usual = mechanics.acceleration.x.min(self.planner.usual_acceleration);
        format!(
            "echo:; Steps per unit:\necho:  M92 {}\n\
             echo:; Max feedrates (units/s):\necho:  M203 {}\n\
             echo:; Max Acceleration (units/s2):\necho:  M201 {}\n\
             echo:  M204 P{usual:.2} R{usual:.2} T{usual:.2}\n\
             echo:  M205 B20000.00 S0.00 T0.00 J{:.2}\n",
            axes(mechanics.steps_per_mm, "", 2),
            axes(mechanics.top_speed, "", 2),
            axes(mechanics.acceleration, "", 2),
            mechanics.junction_deviation
        )
    }

    /// The last lines of Klipper's `GET_POSITION`.
    pub(super) fn frames_report(&self) -> String {
        format!(
            "// gcode: {} E:0.000000\n// gcode base: {} E:0.000000\n\
             // gcode homing: X:0.000000 Y:0.000000 Z:0.000000\n",
            axes(self.modes.position, ":", 6),
            axes(self.modes.work_offset(), ":", 6)
        )
    }
}
