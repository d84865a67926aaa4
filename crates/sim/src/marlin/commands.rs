//! Turns each command into steps, as Marlin or Klipper would.

use penwalk_core::interpret::gcode::{Action, Block, Cleaner, Position, Rules, Word};

use super::board::{Marlin, MarlinStep, SERVO_DELAY};
use super::polargraph::is_within_the_belts;
use crate::clock::seconds;
use crate::models::PrinterFirmware;
use crate::world::World;

/// Millimeters a minute until the first F. `G0` has no speed of its own.
const FIRST_FEED: f64 = 1500.0;
const RULES: Rules = Rules { arc_tolerance_mm: 0.002, arc_slack_mm: f64::MAX, needs_feed: false };
/// Before it homes X and Y, Marlin raises Z to at least this.
const CLEARANCE_MM: f64 = 5.0;
/// Where the nozzle meets the bed, from where the pen meets the paper.
pub(super) const NOZZLE_ON_BED_MM: f64 = -5.0;

/// Accepted, with no effect on the pen: motor power, fans, limits, messages and the like.
const HARMLESS: [f64; 15] = [
    17.0, 82.0, 83.0, 105.0, 106.0, 107.0, 108.0, 110.0, 113.0, 117.0, 201.0, 203.0, 204.0, 205.0,
    410.0,
];

impl Marlin {
    pub(super) fn run_script(&mut self, script: &str, world: &mut World) {
        script.lines().for_each(|command| self.execute(command, world));
    }

    pub(super) fn execute(&mut self, command: &str, world: &mut World) {
        if !self.is_down_for(command, world) && !self.interpret(command, world) {
            world.reply(match self.dialect {
                PrinterFirmware::Marlin => format!("echo:Unknown command: \"{command}\"\n"),
                PrinterFirmware::Klipper => {
                    let name = command.split(' ').next().unwrap_or(command);
                    format!("// Unknown command:\"{name}\"\n")
                }
            });
            self.blame_sender(command, "unknown command", world);
        }
    }

    /// Returns whether the command is known. Only the first word of a line can be one.
    fn interpret(&mut self, command: &str, world: &mut World) -> bool {
        let is_marlin = self.dialect == PrinterFirmware::Marlin;
        let (mut cleaner, mut block) = (Cleaner::default(), Block::default());
        let code: Vec<u8> = command.bytes().filter_map(|byte| cleaner.keep(byte)).collect();
        // Words without numbers, as in `G28 X Y`, are allowed.
        let _ = block.read(&code);
        let Some(&first) = block.words.first().filter(|_| command.starts_with(['G', 'M', 'T']))
        else {
            return command.is_empty() || !is_marlin && self.run_extended(command, world);
        };
        block.words.retain(|word| *word == first || !b"GM".contains(&word.letter));
        match (first.letter, first.value) {
            (b'G', 28.0) if self.build.is_polargraph => self.run_belts_out(world),
            (b'G', 28.0) => self.seek_switches(&code[1..], world),
            (b'G', 0.0 | 1.0 | 4.0 | 21.0 | 90.0 | 91.0) => self.plan(&block, command, world),
            (b'G', 92.0) => {
                self.plan(&block, command, world);
                self.steps.extend(is_marlin.then_some(MarlinStep::Report));
            }
            (b'M', 18.0 | 84.0) => self.free_motors(block.get(b'S')),
            (b'M', 114.0) => self.steps.push_back(MarlinStep::Report),
            (b'M', 115.0) if is_marlin => world.reply(super::report::IDENTITY),
            (b'M', 115.0) => {}
            (b'M', 400.0) => self.steps.push_back(MarlinStep::Drain),
            (b'M', 204.0) => {
                let rate = block.get(b'S').or(block.get(b'T')).filter(|&rate| rate > 0.0);
                self.planner.usual_acceleration = rate.unwrap_or(self.planner.usual_acceleration);
            }
            (b'M', 23.0) => self.open_file(command.split(' ').next_back().unwrap_or(""), world),
            (b'M', code @ (24.0 | 25.0)) => drop(self.others.set_running(code == 24.0)),
            (b'M', 27.0) => world.reply(self.print_report(code.ends_with(b"C"))),
            (b'M', code @ (104.0 | 109.0)) => {
                self.nozzle_target = block.get(b'S').unwrap_or(0.0);
                if code == 109.0 && self.nozzle_target > 0.0 {
                    self.wait_for_heat();
                }
            }
            (b'M', 105.0) if !self.serves_sender => world.reply(self.heat_report() + "\n"),
            (b'M', code) if HARMLESS.contains(&code) => {}
            _ if !is_marlin => return false,
            (b'M', 280.0) if self.build.lacks_servo => return false,
            (b'M', 280.0) if block.get(b'P').is_some_and(|servo| servo != 0.0) => {
                let servo = block.get(b'P').unwrap_or_default();
                self.refuse(command, &format!("Error:Servo {servo} out of range\n"), world);
            }
            (b'G', 2.0 | 3.0 | 17.0 | 20.0) | (b'M', 0.0 | 1.0 | 3.0 | 4.0 | 5.0 | 280.0) => {
                self.plan(&block, command, world);
            }
            (b'M', 211.0) => match block.get(b'S') {
                Some(switch) => self.has_endstops = switch != 0.0,
                None => world.reply(self.endstops_report()),
            },
            (b'M', 125.0) => self.park_and_wait(),
            (b'M', 503.0) => world.reply(self.settings_report()),
            _ => return first == Word { letter: b'T', value: 0.0 },
        }
        true
    }

    /// An `ok` follows all the same.
    pub(super) fn refuse(&self, command: &str, words: &str, world: &mut World) {
        world.reply(words);
        self.blame_sender(command, words.trim(), world);
    }

    fn blame_sender(&self, command: &str, reason: &str, world: &mut World) {
        if self.serves_sender {
            world.refuse(command.as_bytes(), reason);
        }
    }

    /// The switches are at the least end of each axis. That of Z knows nothing of the pen.
    fn seek_switches(&mut self, letters: &[u8], world: &mut World) {
        let named = b"XYZ".map(|letter| letters.contains(&letter));
        let axes = named.map(|is_named| is_named || named == [false; 3]);
        let mut at = self.modes.position;
        if self.dialect == PrinterFirmware::Marlin {
            at.z = at.z.max(CLEARANCE_MM);
            self.steps.push_back(MarlinStep::Move(at, 5.0));
        }
        let corner = world.table.travel_for_motors().min;
        let switches = [corner.x, corner.y, self.planner.lift.count_at(NOZZLE_ON_BED_MM)];
        let mut target = at.to_array();
        for axis in (0..3).filter(|&axis| axes[axis]) {
            target[axis] = switches[axis];
            self.steps.push_back(MarlinStep::Move(target.into(), 50.0));
        }
        self.steps.extend([MarlinStep::Drain, MarlinStep::Homed(axes)]);
        self.modes.position = on_axes(axes, Position::zero(), at);
        self.modes.shift = on_axes(axes, Position::zero(), self.modes.shift);
        self.homed = [0, 1, 2].map(|axis| self.homed[axis] || axes[axis]);
        self.steps.extend((self.dialect == PrinterFirmware::Marlin).then_some(MarlinStep::Report));
    }

    /// To Marlin, a time says when to do it, and 0 means never. Klipper does it at once.
    fn free_motors(&mut self, after_seconds: Option<f64>) {
        match after_seconds.filter(|_| self.dialect == PrinterFirmware::Marlin) {
            Some(limit) => self.idle_limit = (limit > 0.0).then(|| seconds(limit)),
            None => self.steps.extend([MarlinStep::Drain, MarlinStep::FreeMotors]),
        }
    }

    fn plan(&mut self, block: &Block, command: &str, world: &mut World) {
        let (mut actions, from) = (Vec::new(), self.modes.position);
        if self.modes.run(block, &RULES, &mut actions).is_err() && !block.has(b'G', 92.0) {
            world.reply("Error:G2/G3 bad parameters\n");
        }
        let speed = if self.modes.feed > 0.0 { self.modes.feed } else { FIRST_FEED } / 60.0;
        for action in actions {
            match action {
                Action::Move { to, .. } => match self.allowed(from, to, block) {
                    Ok(to) => {
                        self.modes.position = to;
                        self.steps.push_back(MarlinStep::Move(to, speed));
                    }
                    Err(words) => {
                        self.modes.position = from;
                        return self.refuse(command, &words, world);
                    }
                },
                Action::Servo(angle) => {
                    if self.build.is_polargraph {
                        let milliseconds = block.get(b'T').unwrap_or(0.0).clamp(0.0, 10_000.0);
                        self.ease_servo(angle, seconds(milliseconds / 1000.0));
                    }
                    self.steps.extend([MarlinStep::Servo(angle), MarlinStep::Block(SERVO_DELAY)]);
                }
                Action::Spindle(power) => {
                    self.steps
                        .extend([MarlinStep::Drain, MarlinStep::Output(power.unwrap_or(0.0))]);
                }
                Action::Dwell { p, s } => {
                    let span = seconds(s.or(p.map(|ms| ms / 1000.0)).unwrap_or(0.0));
                    self.steps.extend(match self.dialect {
                        PrinterFirmware::Marlin => [MarlinStep::Drain, MarlinStep::Block(span)],
                        PrinterFirmware::Klipper => [MarlinStep::Wait(span), MarlinStep::AwaitRoom],
                    });
                }
                Action::Pause => self.steps.extend([MarlinStep::Drain, MarlinStep::AwaitButton]),
                _ => {}
            }
        }
    }

    /// Where a move really goes, or the words with which it is refused.
    fn allowed(&self, from: Position, to: Position, block: &Block) -> Result<Position, String> {
        let within = to.clamp(self.least, self.greatest).to_array();
        let (start, target) = (from.to_array(), to.to_array());
        if self.dialect == PrinterFirmware::Klipper {
            let is_barred = |&axis: &usize| {
                start[axis] != target[axis]
                    && (!self.homed[axis] || (within[axis] - target[axis]).abs() > 1e-9)
            };
            let [x, y, z] = target;
            return match (0..3).find(is_barred) {
                None => Ok(to),
                Some(axis) => Err(format!(
                    "!! {}: {x:.3} {y:.3} {z:.3} [0.000]\n",
                    if self.homed[axis] { "Move out of range" } else { "Must home axis first" }
                )),
            };
        }
        let unhomed: String = (b"XYZ".iter().zip(self.homed))
            .filter(|&(&letter, is_homed)| !is_homed && block.get(letter).is_some())
            .map(|(&letter, _)| char::from(letter))
            .collect();
        if self.build.insists_on_homing && !unhomed.is_empty() {
            return Err(format!("echo:Home {unhomed} First\r\n"));
        }
        if self.build.is_polargraph && !is_within_the_belts(within.into()) {
            return Ok(from);
        }
        // The software endstops hold a homed axis back, and say nothing.
        let is_held = |axis: usize| self.has_endstops && self.homed[axis];
        Ok([0, 1, 2].map(|axis| if is_held(axis) { within[axis] } else { target[axis] }).into())
    }
}

/// `these` on the given axes, and `those` on the others.
pub(super) fn on_axes(axes: [bool; 3], these: Position, those: Position) -> Position {
    [0, 1, 2].map(|axis| if axes[axis] { these } else { those }.to_array()[axis]).into()
}
