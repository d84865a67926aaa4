//! The NextDraw's one switch: telling that machine by it, and finding the home corner with it.
//!
//! The switch meets the carriage at X = 0. With the second motor free, the first pulls the carriage
//! toward home on a diagonal, and along the back of the frame once it has got there. So one pull
//! may meet the switch short of the corner, and the length of the next tells whether it did.

use penwalk_core::problem::message;

use super::board::{Count, EbbDriver};
use super::count::STEADY_MM_PER_SECOND;
use super::talk::{REPLY_SECONDS, command, commands};
use crate::device::Servo;
use crate::driver::link::Wire;
use crate::driver::{Fault, Result};

/// These three distances and the speed are the maker's.
pub(super) const CLEAR_OF_SWITCH_MM: f64 = 6.0;
const FINE_PULL_MM: f64 = 2.5;
const MARGIN_MM: f64 = 13.0;
const FINE_MM_PER_SECOND: f64 = 6.35;
/// One long pull finds the side, and the next the corner. The third is a spare.
const LONG_PULLS: usize = 3;
/// The NextDraw's software notes the pen's height here, and adds this for a brushless lift.
const PEN_HEIGHT_VARIABLE: u8 = 10;
const BRUSHLESS_CODES_FROM: u8 = 102;

fn failure(cause: &str) -> Fault {
    Fault::halted(
        format!("homing failed: {cause}"),
        message!(
            "check that [device] names this model, or put the pen over the origin and add [at_origin]"
        ),
    )
}

impl EbbDriver {
    /// The pin is pulled up, and the switch grounds it for as long as it is not pressed.
    fn switch_is_free(&self, wire: &mut Wire) -> Result<bool> {
        for _ in 0..3 {
            if self.dialect.number(wire, "PI,B,1")? != 0 {
                return Ok(false);
            }
            wire.discard(0.002)?;
        }
        Ok(true)
    }

    /// Whether the profile expects the pen's servo on the pin where a NextDraw has its switch.
    pub(super) fn could_be_a_nextdraw(&self) -> bool {
        self.dialect.is_third_generation()
            && self.ebb.servo == Servo::Standard
            && self.ebb.homing.is_none()
    }

    /// A switch that is pressed looks like none, so `None` settles it only away from X = 0.
    pub(super) fn sign_of_a_nextdraw(&self, wire: &mut Wire) -> Result<Option<&'static str>> {
        // As an output the pin is low too, so one damaged command must not be enough.
        let is_low =
            |wire: &mut Wire| command(wire, "PD,B,1,1").and_then(|_| self.switch_is_free(wire));
        if is_low(wire)? && is_low(wire)? {
            return Ok(Some("the board has a NextDraw's home switch"));
        }
        command(wire, "PD,B,1,0")?;
        let is_brushless = self.variable(wire, PEN_HEIGHT_VARIABLE)? >= BRUSHLESS_CODES_FROM;
        Ok(is_brushless
            .then_some("the board was last set up for a brushless pen lift, such as a NextDraw's"))
    }

    pub(super) fn refuse_a_nextdraw(&self, wire: &mut Wire) -> Result<()> {
        let Some(sign) = self.sign_of_a_nextdraw(wire)? else { return Ok(()) };
        Err(Fault::wrong_device(
            format!("{sign}, and an AxiDraw's commands would not move that pen"),
            message!(
                "give [device nextdraw-8511], nextdraw-1117 or nextdraw-2234; if it is an AxiDraw, put `homing = false` under `ebb` in its profile"
            ),
        ))
    }

    pub(super) fn find_home(&mut self, wire: &mut Wire) -> Result<()> {
        self.set_count(wire, Count::Void)?;
        self.lift_pen(wire)?;
        commands(wire, &["PD,B,1,1", "CU,50,0", "CU,52,2"])?;
        self.count_from_here(wire)?;
        let found = self.find_corner(wire).and_then(|()| self.square_up(wire));
        let restored = match found {
            Ok(()) | Err(Fault::Other(_)) => commands(wire, &["CU,51,0", "CU,50,1"]),
            Err(_) => Ok(()),
        };
        found.and(restored)?;
        self.count_from_here(wire)?;
        self.zero = Default::default();
        self.store_origin(wire)?;
        self.set_count(wire, Count::FromHome)
    }

    fn find_corner(&mut self, wire: &mut Wire) -> Result<()> {
        let [.., width, depth] = self.profile.bed.reach.unwrap_or_default();
        let (mut longest, mut most_depth) = (width + depth + MARGIN_MM, depth);
        for _ in 0..LONG_PULLS {
            if self.switch_is_free(wire)? {
                // Until the back is reached, half of the pull goes toward it.
                most_depth -= self.pull_to_switch(wire, longest, STEADY_MM_PER_SECOND)? / 2.0;
            }
            self.go_right(wire, CLEAR_OF_SWITCH_MM)?;
            self.go_right(wire, FINE_PULL_MM - CLEAR_OF_SWITCH_MM)?;
            // Along the back this takes its own length, and on the diagonal twice that.
            if self.pull_to_switch(wire, 3.0 * FINE_PULL_MM, FINE_MM_PER_SECOND)?
                < 1.5 * FINE_PULL_MM
            {
                return Ok(());
            }
            let room = most_depth.clamp(CLEAR_OF_SWITCH_MM, width.max(CLEAR_OF_SWITCH_MM));
            self.go_right(wire, room)?;
            (longest, most_depth) = (2.0 * room + MARGIN_MM, depth);
        }
        Err(failure("the carriage does not reach the back of the frame"))
    }

    /// The free motor has stopped anywhere. This sets it by the switch too, and returns to the corner.
    fn square_up(&mut self, wire: &mut Wire) -> Result<()> {
        let aside = 2.0 * CLEAR_OF_SWITCH_MM;
        self.count_from_here(wire)?;
        self.turn(wire, [aside, 0.0], STEADY_MM_PER_SECOND)?;
        self.turn(wire, [0.0, -aside / 2.0], STEADY_MM_PER_SECOND)?;
        self.turn_to_switch(wire, [0.0, -aside], 2.0 * FINE_MM_PER_SECOND)?;
        self.turn(wire, [-aside, aside], STEADY_MM_PER_SECOND).map(drop)
    }

    /// With both motors, to a place where the switch must be free.
    fn go_right(&mut self, wire: &mut Wire, mm: f64) -> Result<()> {
        self.count_from_here(wire)?;
        self.turn(wire, [mm, mm], STEADY_MM_PER_SECOND)?;
        self.switch_is_free(wire)?
            .then_some(())
            .ok_or_else(|| failure("there is no sign of a home switch"))
    }

    /// Gives the length of belt that it took.
    fn pull_to_switch(&mut self, wire: &mut Wire, most_mm: f64, speed: f64) -> Result<f64> {
        command(wire, "EM,1,0")?;
        self.dialect.wait_for_rest(wire, 0.0)?;
        self.turn_to_switch(wire, [-most_mm, 0.0], speed)?;
        let [steps, _] = self.dialect.numbers(wire, "QS")?;
        Ok(steps.abs() as f64 / self.steps_per_mm())
    }

    /// The board itself stops at the switch, so this is safe even if the computer fails meanwhile.
    fn turn_to_switch(&mut self, wire: &mut Wire, belt_mm: [f64; 2], speed: f64) -> Result<()> {
        command(wire, "CU,51,2")?;
        let met_switch = self.turn(wire, belt_mm, speed)?;
        command(wire, "CU,51,0")?;
        met_switch.then_some(()).ok_or_else(|| failure("the carriage did not meet its switch"))
    }

    /// Turns each motor by a length of belt. Says whether the switch stopped them.
    fn turn(&mut self, wire: &mut Wire, belt_mm: [f64; 2], speed: f64) -> Result<bool> {
        let steps = belt_mm.map(|mm| (mm * self.steps_per_mm()).round() as i64);
        let seconds = self.seconds_for(steps, speed);
        Self::start_motors(wire, steps, seconds)?;
        let deadline = wire.after(seconds + REPLY_SECONDS);
        let mut met_switch = false;
        loop {
            wire.discard(0.02)?;
            let status = self.dialect.status(wire)?;
            met_switch |= status.met_switch;
            if status.button || wire.now() > deadline {
                self.dialect.stop_dead(wire)?;
                return Err(failure(if status.button {
                    "the pause button was pressed"
                } else {
                    "a move did not end"
                }));
            } else if !status.is_busy {
                return Ok(met_switch);
            }
        }
    }
}
