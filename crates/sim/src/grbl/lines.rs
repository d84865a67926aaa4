//! Turns each line, G-code or `$` command, into steps.

use penwalk_core::interpret::gcode::{Action, Motion, Position, Rules};

use super::board::{Grbl, GrblMode, GrblStep};
use super::{check, errors, settings};
use crate::build::Flaw;
use crate::clock::seconds;
use crate::models::grbl::Lineage;
use crate::world::World;

const PROGRAM_END: &str = "Pgm End";
const HELP: &str = "[HLP:$$ $# $G $I $N $x=val $Nx=line $J=line $SLP $C $X $H ~ ! ? ctrl-x]\r\n";

impl Grbl {
    pub(super) fn execute(&mut self, line: &[u8], world: &mut World) {
        if line == b"V" && self.flavor.family == Lineage::DrawCore {
            return world.reply("DrawCore V2.09\r\n");
        }
        let outcome = self.carry_out(line, world);
        // grblHAL repeats an error for all later G-code, until an empty line or a `$` command.
        self.last_error = outcome.err().filter(|_| self.flavor.family == Lineage::GrblHal);
        if let Err(code) = outcome {
            let error = self.flavor.error(code);
            world.reply(format!("{error}\r\n"));
            world.refuse(line, error);
        } else {
            self.steps.push_back(GrblStep::Acknowledge);
            if line == b"$C" && self.mode != GrblMode::Check {
                self.steps.push_back(GrblStep::Restart);
            }
        }
    }

    pub(super) fn carry_out(&mut self, line: &[u8], world: &mut World) -> Result<(), u8> {
        match line {
            _ if line.len() > self.flavor.longest_line => Err(errors::LINE_TOO_LONG),
            [] => Ok(()),
            [b'$', command @ ..] => self
                .fluidnc_command(command, world)
                .unwrap_or_else(|| self.system_command(command, world)),
            _ if matches!(self.mode, GrblMode::Alarm | GrblMode::Asleep) || self.is_jogging => {
                Err(errors::LOCKED)
            }
            _ => self.last_error.map_or_else(|| self.gcode(line), Err),
        }
    }

    fn interpret(&mut self, line: &[u8]) -> Result<Vec<Action>, u8> {
        let syntax = self.block.read(line);
        check::each_word(&self.block)?;
        syntax.map_err(errors::number_of)?;
        let rules = Rules {
            arc_tolerance_mm: self.settings.get(settings::ARC_TOLERANCE),
            arc_slack_mm: 0.005,
            needs_feed: true,
        };
        let (mut modes, mut actions) = (self.modes, Vec::new());
        modes.run(&self.block, &rules, &mut actions).map_err(errors::number_of)?;
        check::whole_line(&self.block, &modes)?;
        self.modes = modes;
        Ok(actions)
    }

    fn gcode(&mut self, line: &[u8]) -> Result<(), u8> {
        let (offset, from) = (self.modes.work_offset(), self.modes.position);
        let actions = self.interpret(line)?;
        if self.mode == GrblMode::Check {
            return Ok(());
        }
        // In laser mode the output is on only while the motion mode is one that cuts.
        let is_laser = self.settings.is_on(settings::LASER_MODE);
        let is_dark = is_laser && self.modes.motion == Motion::Rapid;
        let output = |power: Option<f64>| power.filter(|_| !is_dark).unwrap_or(0.0);
        let mut power = output(self.modes.spindle_is_on.then_some(self.modes.spindle_speed));
        for action in actions {
            match action {
                Action::Move { to, .. } if self.breaks_soft_limits(to) => {
                    self.steps.extend([GrblStep::Drain, GrblStep::SoftLimit]);
                }
                // The wall plotter hands such a target to its motors, as if it were theirs.
                Action::Move { to, .. } if self.build.hangs && to == from => {
                    self.steps.push_back(GrblStep::Move(Position::new(-to.x, to.y, to.z), None));
                }
                Action::Move { to, feed } => {
                    if is_laser && power != self.output {
                        self.steps.extend([GrblStep::Drain, GrblStep::Output(power)]);
                    }
                    let scale = f64::from(self.feed_percent) / 100.0 / 60.0;
                    self.steps.push_back(GrblStep::Move(to, feed.map(|feed| feed * scale)));
                }
                Action::Spindle(_) if self.build.flaw == Some(Flaw::MissingSpindlePin) => {
                    let complaint = GrblStep::Say("ERR: PWM spindle output_pin not defined");
                    self.steps.extend([GrblStep::Drain, complaint, GrblStep::Lock]);
                }
                Action::Spindle(speed) => {
                    power = output(speed);
                    self.steps.extend([GrblStep::Drain, GrblStep::Output(power)]);
                    self.steps.extend(self.spindle_delay(self.output, power));
                }
                Action::Dwell { p, .. } => {
                    let ticks = (p.unwrap_or(0.0) * 20.0 - 1e-6).ceil();
                    self.steps.extend([GrblStep::Drain, GrblStep::Wait(seconds(ticks / 20.0))]);
                }
                Action::Store => self.steps.extend([GrblStep::Drain, GrblStep::WriteEeprom]),
                Action::Pause if self.block.has(b'M', 0.0) => {
                    self.steps.extend([GrblStep::Drain, GrblStep::Pause]);
                }
                Action::End => self.steps.extend([GrblStep::Drain, GrblStep::Say(PROGRAM_END)]),
                Action::Pause | Action::Servo(_) | Action::ChangeTool(_) | Action::Other(_) => {}
            }
        }
        if self.modes.work_offset() != offset || self.steps.contains(&GrblStep::Say(PROGRAM_END)) {
            self.steps.extend([GrblStep::Drain, GrblStep::ShowOffset]);
        }
        Ok(())
    }

    fn system_command(&mut self, command: &[u8], world: &mut World) -> Result<(), u8> {
        match command {
            [] => world.reply(HELP),
            b"G" => world.reply(self.modes_report()),
            b"B" if self.flavor.family == Lineage::DrawCore => {
                let was_pressed = std::mem::take(&mut self.button_was_pressed);
                world.reply(format!("{}\r\n", u8::from(was_pressed)));
            }
            b"X" | b"H" if self.build.limit_is_engaged => {
                world.reply(self.flavor.message("Check Limits"));
                return Err(errors::LIMIT_ENGAGED);
            }
            b"X" if self.mode == GrblMode::Alarm => {
                self.mode = GrblMode::Ready;
                world.reply(self.flavor.message("Caution: Unlocked"));
            }
            b"X" => {}
            [b'J', b'=', jog @ ..] if !self.flavor.is_old => self.jog(jog)?,
            b"C" if self.mode == GrblMode::Check => {
                self.mode = GrblMode::Ready;
                world.reply(self.flavor.message("Disabled"));
            }
            _ if !self.planner.is_done() => return Err(errors::NOT_IDLE),
            b"$" => world.reply(self.settings.list(self.flavor)),
            b"C" if self.mode == GrblMode::Ready => {
                self.mode = GrblMode::Check;
                world.reply(self.flavor.message("Enabled"));
            }
            _ if self.mode == GrblMode::Check || command == b"C" => return Err(errors::NOT_IDLE),
            b"I" if self.build.forces_origin => {
                world.reply(format!("{}\r\n", self.flavor.version.replace("OPT:V", "OPT:VZ")));
            }
            b"I" => world.reply(format!("{}\r\n", self.flavor.version)),
            b"SLP" if !self.flavor.is_old => {
                self.mode = GrblMode::Asleep;
                self.steps.push_back(GrblStep::Say("Sleeping"));
            }
            b"N" => world.reply("$N0=\r\n$N1=\r\n"),
            b"#" => world.reply(self.offsets_report()),
            b"H" if self.settings.is_on(settings::HOMING) => self.home(world),
            b"H" => return Err(errors::SETTING_DISABLED),
            _ => {
                let (number, value) = assignment(command).ok_or(errors::INVALID_STATEMENT)?;
                self.settings.set(number, value)?;
                self.planner.mechanics = self.settings.mechanics();
                self.steps.push_back(GrblStep::WriteEeprom);
            }
        }
        Ok(())
    }

    fn jog(&mut self, line: &[u8]) -> Result<(), u8> {
        if self.mode != GrblMode::Ready || !(self.is_jogging || self.planner.is_done()) {
            return Err(errors::NOT_IDLE);
        }
        // A jog leaves the modes alone, and must bring its own feed.
        let modes = self.modes;
        (self.modes.motion, self.modes.feed) = (Motion::Line, 0.0);
        let actions = self.interpret(line);
        self.modes = modes;
        let [Action::Move { to, feed: Some(feed) }] = actions?[..] else {
            return Err(errors::INVALID_JOG);
        };
        if self.breaks_soft_limits(to) {
            return Err(errors::JOG_EXCEEDS_TRAVEL);
        }
        (self.modes.position, self.is_jogging) = (to, true);
        self.steps.push_back(GrblStep::Move(to, Some(feed / 60.0)));
        Ok(())
    }
}

fn assignment(command: &[u8]) -> Option<(u16, f64)> {
    let (number, value) = str::from_utf8(command).ok()?.split_once('=')?;
    Some((number.parse().ok()?, value.parse().ok().filter(|value: &f64| value.is_finite())?))
}
