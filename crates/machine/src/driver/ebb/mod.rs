//! The EiBotBoard of an AxiDraw or a NextDraw.
//!
//! One move runs and others wait. One more blocks the parser, and its reply comes when there is room.

mod board;
mod checks;
mod count;
mod homing;
mod talk;

pub(super) use board::EbbDriver;

use super::axes::{Axes, difference};
use super::findings::{Inspection, counted_at, finding};
use super::in_flight::InFlight;
use super::link::Wire;
use super::protocol::{Greeting, IfBusy, LONGEST_HOLD_SECONDS, PollResult, Protocol};
use super::{Fault, Result};
use crate::device::Profile;
use crate::encode::{Chunk, ChunkKind, Extras, motor_position};
use board::Count;
use checks::LEAST_SUPPLY;
use talk::{EbbFirmware, REPLY_SECONDS, command, commands};

/// Firmware 3 can let this many moves wait, as the maker's software has it do. Older, only one.
const DEEP_QUEUE: usize = 16;
/// Enough to bridge a busy computer, and little enough that a pause comes at once.
const LOOKAHEAD_SECONDS: f64 = 0.4;
const BUTTON_POLL_SECONDS: f64 = 0.1;

impl EbbDriver {
    fn check_generation(&self) -> Result<()> {
        if self.homes() && !self.dialect.is_third_generation() {
            return Err(Fault::answers_like("an AxiDraw", "a NextDraw", "axidraw"));
        }
        Ok(())
    }

    /// Undoes whatever other software, or homing that was cut short, may have left.
    fn configure(&mut self, wire: &mut Wire) -> Result<()> {
        if self.dialect.is_third_generation() {
            let (depth, supply) = (format!("CU,4,{DEEP_QUEUE}"), format!("CU,60,{LEAST_SUPPLY}"));
            commands(wire, &[&depth, "CU,51,0", "CU,50,1", &supply])?;
        }
        (self.supply_good, self.pen_is_up) = (None, None);
        self.survey(wire)
    }

    /// Just after a reply the parser is free, and a question costs the motion nothing.
    fn poll(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<PollResult> {
        if wire.seconds_since(self.button_read_at) >= BUTTON_POLL_SECONDS {
            let has_asked = self.check_on_the_way(wire, flight)?;
            self.button_read_at = wire.now();
            // The board remembers a press until it is asked.
            let is_pressed = !has_asked && self.dialect.number(wire, "QB")? == 1;
            return Ok(match std::mem::take(&mut self.was_pressed) || is_pressed {
                true => PollResult::Button,
                false => PollResult::None,
            });
        }
        if flight.is_empty() || !self.dialect.is_third_generation() {
            wire.discard(0.02)?;
            return Ok(if flight.is_empty() { PollResult::None } else { PollResult::NeedsBarrier });
        }
        wire.discard((flight.seconds() / 8.0).clamp(0.001, 0.02))?;
        let waiting = usize::try_from(self.dialect.number(wire, "QU,6")?).unwrap_or(DEEP_QUEUE);
        prove_beyond(flight, waiting);
        if wire.seconds_since(self.sent_at) > REPLY_SECONDS + flight.seconds() {
            return Ok(PollResult::NeedsBarrier);
        }
        Ok(PollResult::None)
    }
}

/// Besides those that wait, one move runs.
fn prove_beyond(flight: &mut InFlight, waiting: usize) {
    flight.prove_beyond_queue(waiting + 1, |chunk| (chunk.seconds > 0.0).into());
}

impl Protocol for EbbDriver {
    fn connect(
        &mut self,
        wire: &mut Wire,
        _profile: &Profile,
        if_busy: IfBusy,
    ) -> Result<Greeting> {
        let Some(dialect) = EbbFirmware::find(wire)? else {
            return Err(wire.diagnose("an EiBotBoard"));
        };
        self.dialect = dialect;
        self.check_generation()?;
        let patience = if if_busy == IfBusy::Wait { LONGEST_HOLD_SECONDS } else { REPLY_SECONDS };
        if !self.dialect.comes_to_rest(wire, patience)? {
            return Err(Fault::not_ready(
                "the plotter is busy with a move that does not end",
                "wait, or switch it off and on",
            ));
        }
        let warnings = Vec::from_iter(self.check_supply(wire)?);
        self.may_be_a_nextdraw = self.could_be_a_nextdraw();
        if self.may_be_a_nextdraw {
            self.refuse_a_nextdraw(wire)?;
        }
        self.configure(wire)?;
        self.dialect.number(wire, "QB")?;
        self.was_pressed = false;
        self.zero = self.stored_origin(wire)?;
        Ok(Greeting {
            identity: self.dialect.identity.clone(),
            position: self.position(wire)?,
            zero: self.zero,
            has_kept_running: self.count_is_unbroken(wire)?,
            wants_homing: self.homes() && self.count != Count::FromHome,
            extras: Extras {
                accelerated_moves: self.dialect.version >= [2, 7],
                ..Extras::default()
            },
            warnings,
            ..Greeting::default()
        })
    }

    fn inspect(&mut self, wire: &mut Wire, _profile: &Profile) -> Result<Inspection> {
        self.dialect = EbbFirmware::find(wire)?.ok_or(Fault::Silent)?;
        let mut found =
            Inspection { identity: self.dialect.identity.clone(), ..Inspection::default() };
        found.warnings.extend(self.check_generation().err().map(finding));
        found.warnings.extend(self.check_supply(wire).unwrap_or_else(|fault| Some(finding(fault))));
        let is_idle = self.dialect.comes_to_rest(wire, 0.0)?;
        found.state.push(if is_idle { "idle" } else { "moving" }.into());
        if let Some(step) = self.sixteenths_to_a_step(wire)? {
            let steps = self.dialect.numbers(wire, "QS")?.map(|steps| steps * step);
            found.state.push(format!("motors on in 1/{} steps", 16 / step));
            found.state.push(counted_at(motor_position(steps, self.steps_per_mm()).to_array()));
        } else {
            found.state.push("motors off".into());
        }
        found.state.push(format!("supply reads {} of 1023", self.supply(wire)?));
        if is_idle && self.dialect.is_third_generation() {
            let is_homed = self.variable(wire, count::HOMED)? != 0;
            let has_sign = self.sign_of_a_nextdraw(wire)?.is_some();
            found.identity += if has_sign { ", seemingly in a NextDraw" } else { "" };
            if has_sign || self.homes() {
                found.state.push(if is_homed { "homed" } else { "not homed" }.into());
            }
            if self.could_be_a_nextdraw() {
                found.warnings.extend(self.refuse_a_nextdraw(wire).err().map(finding));
            }
        }
        Ok(found)
    }

    fn home(&mut self, wire: &mut Wire) -> Result<(Axes, Axes)> {
        self.find_home(wire).map(|()| Default::default())
    }

    fn declare(&mut self, wire: &mut Wire, pen_at: Axes) -> Result<Axes> {
        // Without a home, the next command will take the counters' zero for the origin.
        if self.count == Count::Void || self.count == Count::FromAnywhere && pen_at[..2] == [0.0; 2]
        {
            let is_at_zero =
                self.count != Count::Void && self.counted_position(wire)? == Axes::default();
            if !is_at_zero || self.step != 1 {
                self.count_from_here(wire)?;
                self.set_count(wire, Count::FromAnywhere)?;
            }
        }
        Self::mark_count(wire, true)?;
        let before = self.zero;
        self.zero = difference(self.counted_position(wire)?, pen_at);
        if self.count == Count::FromHome && self.zero != before {
            self.store_origin(wire)?;
        }
        Ok(self.zero)
    }

    fn has_room(&self, wire: &Wire, flight: &InFlight, chunk: &Chunk) -> bool {
        let is_far_ahead = self.dialect.is_third_generation()
            && chunk.kind != ChunkKind::Barrier
            && flight
                .chunks()
                .filter(|chunk| chunk.seconds > 0.0)
                .skip(1)
                .map(|chunk| chunk.seconds)
                .sum::<f64>()
                > LOOKAHEAD_SECONDS;
        flight.unaccepted().next().is_none()
            && wire.seconds_since(self.button_read_at) < BUTTON_POLL_SECONDS
            && !is_far_ahead
    }

    fn send(&mut self, wire: &mut Wire, chunk: &Chunk) -> Result<()> {
        if self.step != 1 && !chunk.path.is_empty() {
            self.refine_steps(wire, 2.0 * self.profile.pen.raise_seconds)?;
        }
        if let Some(state) = chunk.bytes.strip_prefix(b"SP,") {
            self.pen_is_up = Some(!state.starts_with(b"0"));
        }
        self.sent_at = wire.now();
        if chunk.kind == ChunkKind::Barrier {
            Ok(())
        } else {
            wire.write([&chunk.bytes[..], b"\r"].concat())
        }
    }

    fn listen(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<PollResult> {
        self.supply_good.get_or_insert(flight.proved);
        let Some(waiting) = flight.unaccepted().next() else {
            let sign = self.poll(wire, flight);
            if flight.is_empty() {
                self.supply_good = None;
            }
            return sign;
        };
        if waiting.kind == ChunkKind::Barrier {
            self.dialect.wait_for_rest(wire, flight.seconds())?;
            self.check_arrival(wire, flight)?;
            flight.prove_all();
            self.supply_good = None;
            return Ok(PollResult::None);
        }
        match wire.line(wire.after(0.1))? {
            Some(line) if line == "OK" || waiting.bytes.starts_with(line.as_bytes()) => {
                flight.accept();
                prove_beyond(
                    flight,
                    if self.dialect.is_third_generation() { DEEP_QUEUE } else { 1 },
                );
            }
            Some(line) => return Err(Fault::refused(Some(waiting), line)),
            None if wire.seconds_since(self.sent_at) > REPLY_SECONDS + flight.seconds() => {
                return Err(Fault::Silent);
            }
            None => {}
        }
        Ok(PollResult::None)
    }

    fn halt(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<()> {
        // The queue holds a fraction of a second, and `ES` would stop dead and might lose steps.
        self.dialect = EbbFirmware::find(wire)?.ok_or(Fault::Silent)?;
        if !self.dialect.comes_to_rest(wire, REPLY_SECONDS)? {
            self.dialect.stop_dead(wire)?;
        }
        let (was_void, good) = (self.count == Count::Void, Some(flight.confirmed));
        self.configure(wire)?;
        if was_void {
            return self.void_count(wire);
        } else if self.count == Count::Void {
            // A stop for another reason has come upon a restart, or a loss of power.
            flight.rewind(good);
            self.lift_pen(wire)?;
            return Err(Fault::Restarted);
        }
        let at = self.place(wire)?;
        if !flight.passes(at, 2.0 / self.steps_per_mm()) {
            flight.rewind(good);
        }
        Ok(())
    }

    fn position(&mut self, wire: &mut Wire) -> Result<Option<Axes>> {
        self.counted_position(wire).map(Some)
    }

    fn free_motors(&mut self, wire: &mut Wire) -> Result<()> {
        command(wire, "EM,0,0")?;
        self.void_count(wire)
    }
}
