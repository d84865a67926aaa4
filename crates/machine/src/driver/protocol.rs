//! What the driver needs from each kind of machine.

use penwalk_core::problem::{Warning, message};

use super::axes::{Axes, Travel};
use super::findings::{Inspection, counted_at};
use super::in_flight::InFlight;
use super::link::Wire;
use super::{Fault, Hold, Result};
use crate::device::{BedPoint, Job, Profile};
use crate::encode::{Chunk, Extras};

/// Any byte keeps an Arduino Mega in its boot loader, so none is sent for this long, or until a
/// firmware speaks.
pub(super) const BOOT_LOADER_SECONDS: f64 = 1.5;
/// A machine may be held by its own button for this long before the plot is put aside.
pub(super) const LONGEST_HOLD_SECONDS: f64 = 1800.0;
/// A machine that gives no sign of life for this long is given up.
pub(super) const LONGEST_SILENCE_SECONDS: f64 = 15.0;

/// What to make of a machine that is already moving.
#[derive(Clone, Copy, PartialEq)]
pub enum IfBusy {
    /// It is someone else's job: leave it alone.
    Refuse,
    /// It is the end of our own interrupted job: let it finish.
    Wait,
}

/// What was learned on connecting.
#[derive(Default)]
pub(super) struct Greeting {
    /// What the device calls itself, with the version of its firmware.
    pub(super) identity: String,
    /// Where the controller believes that the pen is. `None` if it always knows, as HP plotters do.
    pub(super) position: Option<Axes>,
    /// The origin that is set in the controller.
    pub(super) zero: Axes,
    /// The origin that it keeps when it restarts.
    pub(super) stored: Axes,
    /// Its limits, if the position suggests that it has been homed or that it enforces them.
    pub(super) travel: Option<Travel>,
    /// The lengths of X and Y, if it states them credibly.
    pub(super) size: Option<[f64; 2]>,
    /// The greatest S of its spindle output.
    pub(super) spindle_range: Option<f64>,
    pub(super) has_switches: bool,
    /// Whether it refuses moves beyond its travel even before it knows where that lies.
    pub(super) has_soft_limits: bool,
    /// Whether an alarm says that its count may be wrong.
    pub(super) is_locked: bool,
    /// Whether the carriage can be pushed by hand between two moves.
    pub(super) frees_idle_motors: bool,
    /// Whether Z counts from its switch whenever it moves at all.
    pub(super) z_is_absolute: bool,
    /// Whether Z has not been homed since penwalk last moved it, if that can be told.
    pub(super) z_is_untouched: Option<bool>,
    /// Where the pen stands on a machine that always knows.
    pub(super) found_at: BedPoint,
    pub(super) restarted: bool,
    /// Whether it shows that it has not restarted since it was last given an origin.
    pub(super) has_kept_running: bool,
    /// Whether it will not move until it is homed.
    pub(super) wants_homing: bool,
    pub(super) extras: Extras,
    pub(super) warnings: Vec<Warning>,
    /// The profile, corrected by what the controller says of itself.
    pub(super) as_reported: Option<Profile>,
}

/// What a protocol has to tell the loop that feeds it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PollResult {
    None,
    /// The machine's own pause button was pressed.
    Button,
    /// The machine waits, for the reason given.
    Waiting(Hold),
    /// No more proof will come without a barrier.
    NeedsBarrier,
}

/// A machine that has other clients too, such as a printer with its web page and its own files.
pub(super) trait Shared {
    /// Comes before moves. Refuses a machine that is in use, and says whether Z is as it was left.
    fn begin_work(&mut self, wire: &mut Wire) -> Result<bool>;

    /// Those for printing and for travel, if it tells them.
    fn accelerations(&mut self, wire: &mut Wire) -> Result<Option<[f64; 2]>>;

    fn set_accelerations(&mut self, wire: &mut Wire, accelerations: [f64; 2]) -> Result<()>;

    /// Puts back what the moves have changed, however they ended.
    fn end_work(&mut self, wire: &mut Wire) -> Result<()>;

    /// Comes before a wait for the user. Says whether the machine is paused by its own controls.
    fn stand_by(&mut self, wire: &mut Wire) -> Result<bool>;

    /// Comes after that wait, and checks what `begin_work` does.
    fn go_on(&mut self, wire: &mut Wire) -> Result<bool>;

    /// Polled after [`Fault::Paused`], until all that was accepted before the pause is drawn.
    fn has_yielded(&mut self, wire: &mut Wire) -> Result<bool>;

    /// Whether it takes no command until someone goes on at the machine.
    fn waits_for_user(&self) -> bool;
}

pub(super) trait Protocol {
    /// Makes sure that the right kind of device is there and clears what a former sender left.
    /// Nothing moves.
    fn connect(&mut self, wire: &mut Wire, profile: &Profile, if_busy: IfBusy) -> Result<Greeting>;

    /// Asks what `connect` would, but changes nothing. Where connecting changes nothing, it will do.
    fn inspect(&mut self, wire: &mut Wire, profile: &Profile) -> Result<Inspection> {
        Ok(match self.connect(wire, profile, IfBusy::Refuse) {
            Ok(Greeting { identity, position, warnings, .. }) => {
                let place = position.map(|[x, y, _]| counted_at([x, y]));
                let state = ["idle".into()].into_iter().chain(place).collect();
                Inspection { identity, state, warnings, ..Inspection::default() }
            }
            Err(fault @ (Fault::Disconnected(_) | Fault::OffNetwork(_))) => return Err(fault),
            Err(fault) => Inspection::not_ready(fault),
        })
    }

    fn shared(&mut self) -> Option<&mut dyn Shared> {
        None
    }

    /// Makes the device ready for `job`, and checks that it can draw it. Nothing moves.
    fn check(&mut self, _wire: &mut Wire, _job: &Job) -> Result<Vec<Warning>> {
        Ok(Vec::new())
    }

    /// Runs to the switches. Gives the position, and the origin that the controller then has.
    fn home(&mut self, _wire: &mut Wire) -> Result<(Axes, Axes)> {
        Err(Fault::not_ready(
            "this machine has no switches to find its origin",
            message!("move the pen there, and add [at_origin]"),
        ))
    }

    /// Which of X and Y the last homing took.
    fn homed_axes(&self) -> [bool; 2] {
        [true; 2]
    }

    /// The limits once it is homed. Z has them only if it was homed too.
    fn travel(&self) -> Option<Travel> {
        None
    }

    /// Undoes what would disturb the next sender.
    fn leave(&mut self, _wire: &mut Wire) -> Result<()> {
        Ok(())
    }

    /// How much motion it must be sent beyond the proof, if its queue is measured in time.
    fn seconds_ahead(&self) -> f64 {
        0.0
    }

    /// Makes the pen's present position count as `pen_at`. Gives the controller's position of zero.
    fn declare(&mut self, _wire: &mut Wire, _pen_at: Axes) -> Result<Axes> {
        Ok(Axes::default())
    }

    /// Whether `chunk` can be sent now without overrunning the device.
    fn has_room(&self, wire: &Wire, flight: &InFlight, chunk: &Chunk) -> bool;

    fn send(&mut self, wire: &mut Wire, chunk: &Chunk) -> Result<()>;

    /// Waits a moment for news, and moves the proof on by it.
    fn listen(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<PollResult>;

    /// Chunks whose completion proves that everything before them is done.
    fn barrier(&self) -> Vec<Chunk> {
        vec![Chunk::barrier("")]
    }

    /// The barrier to send now and then between two strokes, since some faults show only at rest.
    fn checkpoint(&self) -> Vec<Chunk> {
        self.barrier()
    }

    /// Stops the machine as soon as that keeps its position, and empties its buffers.
    fn halt(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<()>;

    /// The controller's position, with the machine at rest.
    fn position(&mut self, _wire: &mut Wire) -> Result<Option<Axes>> {
        Ok(None)
    }

    /// Lets the carriage be pushed by hand.
    fn free_motors(&mut self, _wire: &mut Wire) -> Result<()> {
        Err(Fault::not_ready(
            "this kind of machine has no command to free its motors",
            "switch it off instead",
        ))
    }

    /// Whether only so much may be sent beyond the proof. A device that proves nothing is exempt.
    fn gives_proof(&self) -> bool {
        true
    }
}
