//! Klipper's extended commands, with the macros that Mainsail and a plotter's owner add.

use std::collections::BTreeMap;

use penwalk_core::interpret::gcode::{Extended, Interpreter};

use super::board::{Marlin, MarlinStep};
use super::toolhead::Toolhead;
use crate::clock::seconds;
use crate::wiring::MACRO_ANGLES;
use crate::world::World;

/// These are answered after a shutdown too.
const ALWAYS_KNOWN: [&str; 5] = ["M105", "M110", "M114", "M115", "GET_POSITION"];
const SHUT_DOWN: &str = "// Shutdown due to M112 command\n// Printer is shutdown\n\
    !! Shutdown due to M112 command\n";
/// Where the pause keeps the place to which resuming returns.
const PAUSE_STATE: &str = "PAUSE_STATE";
/// Mainsail lifts by the first, and parks as far as the second from the far corner.
const PARKING_MM: [f64; 2] = [2.0, 5.0];

/// What only Klipper keeps.
#[derive(Default)]
pub(super) struct Klippy {
    pub(super) toolhead: Toolhead,
    states: BTreeMap<String, Interpreter>,
    is_paused: bool,
    /// Whether it was a file that the pause held.
    has_held_a_file: bool,
    is_shut_down: bool,
}

impl Marlin {
    pub(super) fn shut_down(&mut self, world: &mut World) {
        self.planner.abort(world);
        self.steps.retain(|step| matches!(step, MarlinStep::Acknowledge | MarlinStep::End));
        self.klippy = Klippy { is_shut_down: true, ..Klippy::default() };
        self.others.cancel();
        world.reply("// Klipper state: Shutdown\n");
    }

    /// Says whether `command` has been refused for a shutdown.
    pub(super) fn is_down_for(&self, command: &str, world: &mut World) -> bool {
        let name = command.split(' ').next().unwrap_or_default();
        let is_refused = self.klippy.is_shut_down && !ALWAYS_KNOWN.contains(&name);
        if is_refused {
            world.reply(SHUT_DOWN);
        }
        is_refused
    }

    /// Returns whether the command is known.
    pub(super) fn run_extended(&mut self, line: &str, world: &mut World) -> bool {
        let Some(command) = Extended::parse(line) else { return false };
        let state = command.get("NAME").unwrap_or("default");
        match line.split(' ').next().unwrap_or_default().to_ascii_uppercase().as_str() {
            "GET_POSITION" => world.reply(self.frames_report()),
            "STATUS" => world.reply("// Klipper state: Ready\n"),
            "SAVE_GCODE_STATE" => drop(self.klippy.states.insert(state.into(), self.modes)),
            "RESTORE_GCODE_STATE" => self.restore(state, command.get("MOVE") == Some("1"), world),
            "SET_IDLE_TIMEOUT" => {
                self.idle_limit = command.number("TIMEOUT").map(seconds).or(self.idle_limit);
                self.moved_at = self.moved_at.map(|_| world.now);
                let limit = self.idle_limit.unwrap_or_default().as_secs_f64();
                world.reply(format!("// idle_timeout: Timeout set to {limit:.2} s\n"));
            }
            "SET_VELOCITY_LIMIT" => match command.number("ACCEL").filter(|&rate| rate > 0.0) {
                Some(rate) => self.planner.usual_acceleration = rate,
                None if line.contains('=') => {}
                None => world.reply(self.limits_report()),
            },
            "SET_SERVO" | "PEN_UP" | "PEN_DOWN" if self.build.lacks_servo => return false,
            "SET_SERVO" => match command.get("SERVO").unwrap_or_default() {
                name if name == self.servo_name => match command.servo_position() {
                    Some(position) => self.steps.push_back(MarlinStep::Servo(position)),
                    None if command.number("WIDTH").is_some() => {}
                    None => {
                        self.refuse(line, &format!("!! Error on '{line}': missing ANGLE\n"), world)
                    }
                },
                name => {
                    let words = format!("!! The value '{name}' is not valid for SERVO\n");
                    self.refuse(line, &words, world);
                }
            },
            "PEN_UP" => self.steps.push_back(MarlinStep::Servo(MACRO_ANGLES[1])),
            "PEN_DOWN" => self.steps.push_back(MarlinStep::Servo(MACRO_ANGLES[0])),
            "PAUSE" => {
                self.pause(world);
                self.park(world);
            }
            "RESUME" => self.resume(world),
            "CLEAR_PAUSE" => self.klippy.is_paused = false,
            "CANCEL_PRINT" => {
                if !std::mem::take(&mut self.klippy.is_paused) {
                    self.park(world);
                }
                if !self.others.cancel() {
                    self.steps.push_back(MarlinStep::Say("// action:cancel\n"));
                }
                self.nozzle_target = 0.0;
            }
            _ => return false,
        }
        true
    }

    fn pause(&mut self, world: &mut World) {
        if std::mem::replace(&mut self.klippy.is_paused, true) {
            return world.reply("// Print already paused\n");
        }
        self.klippy.has_held_a_file = self.others.is_printing();
        self.others.set_running(false);
        if !self.klippy.has_held_a_file {
            world.reply("// action:paused\n");
        }
        self.klippy.states.insert(PAUSE_STATE.into(), self.modes);
    }

    fn park(&mut self, world: &mut World) {
        let ([lift, margin], offset) = (PARKING_MM, self.modes.work_offset());
        let z = self.modes.position.z - offset.z + lift;
        let [x, y, _] = (self.greatest - offset).to_array().map(|mm| mm - margin);
        if self.homed == [true; 3] {
            self.run_script(&format!("G90\nG1 Z{z} F900\nG1 X{x} Y{y} F6000"), world);
        }
    }

    fn resume(&mut self, world: &mut World) {
        if !std::mem::take(&mut self.klippy.is_paused) {
            return world.reply("// Print is not paused, resume aborted\n");
        }
        self.restore(PAUSE_STATE, true, world);
        if !(self.klippy.has_held_a_file && self.others.set_running(true)) {
            self.steps.push_back(MarlinStep::Say("// action:resumed\n"));
        }
    }

    /// The way back is one straight line, in all three axes.
    fn restore(&mut self, name: &str, moves: bool, world: &mut World) {
        let Some(&saved) = self.klippy.states.get(name) else {
            return self.refuse(name, &format!("!! Unknown g-code state: {name}\n"), world);
        };
        let here = std::mem::replace(&mut self.modes, saved).position;
        match moves {
            true => self.steps.push_back(MarlinStep::Move(saved.position, 50.0)),
            false => self.modes.position = here,
        }
    }
}
