//! What a firmware must do, and what it can act on.

use std::time::Duration;

use penwalk_core::geom::{BedFrame, Point};

use super::gauges::Gauges;
use super::line::Cable;
use super::other_client::OtherClient;
use super::table::Flatbed;

/// A run that has gone this wrong needs no further evidence.
const MAX_COMPLAINTS: usize = 1000;

/// Something that a good sender never causes.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Complaint {
    #[error("the input buffer overflowed, and bytes were lost")]
    Overflow,
    #[error("bytes arrived while the machine could not listen, and were lost")]
    Deaf,
    #[error("the carriage hit the frame")]
    HitFrame,
    #[error("the pen was driven into the bed")]
    PenRammed,
    #[error("the machine refused {what}: {reason}")]
    Refused { what: String, reason: String },
    #[error("the machine raised alarm {0}")]
    Alarm(u8),
    #[error("the port was set to 1200 baud, which sent the board to its boot loader")]
    BootLoader,
}

pub(super) trait Controller: Send {
    /// Takes a byte off the line.
    fn receive(&mut self, byte: u8, world: &mut World);

    /// Does all that can be done at this moment.
    fn run(&mut self, world: &mut World);

    /// When `run` will next have something to do, unless a byte comes first.
    fn next_event(&self, now: Duration) -> Option<Duration>;

    /// Brings the table up to date in the middle of a move.
    fn show_progress(&mut self, world: &mut World);

    fn reboot(&mut self, world: &mut World);

    fn clear_to_send(&self) -> bool {
        true
    }

    fn pushed_by_hand(&mut self, world: &mut World) {
        world.table.push_to_origin();
    }

    fn press_button(&mut self) {}

    /// The line has dropped what was on its way.
    fn lose_sender(&mut self) {}

    fn hear_of_rate(&mut self, _baud: Option<u32>, _world: &mut World) {}

    fn accept_connection(&mut self, _world: &mut World) {}

    fn serve_other(&mut self, _client: OtherClient<'_>, _world: &mut World) {}

    fn set_supply(&mut self, _reading: u16, _world: &mut World) {}

    /// Where a Z axis is, from where the pen is about to touch the paper.
    fn pen_height(&self) -> f64 {
        0.0
    }

    /// A hand knocks against the carriage.
    fn knock(&mut self, _world: &mut World) {}

    fn set_lever_up(&mut self, _is_up: bool) {}

    fn gauges(&self, _now: Duration) -> Option<Gauges> {
        None
    }
}

pub(super) struct World {
    pub(super) now: Duration,
    pub(super) line: Cable,
    pub(super) table: Flatbed,
    pub(super) complaints: Vec<Complaint>,
}

impl World {
    pub(super) fn reply(&mut self, text: impl AsRef<[u8]>) {
        self.line.reply(text.as_ref(), self.now);
    }

    pub(super) fn complain(&mut self, complaint: Complaint) {
        if self.complaints.len() < MAX_COMPLAINTS && self.complaints.last() != Some(&complaint) {
            self.complaints.push(complaint);
        }
    }

    pub(super) fn refuse(&mut self, what: &[u8], reason: impl Into<String>) {
        let what = format!("`{}`", what.escape_ascii());
        self.complain(Complaint::Refused { what, reason: reason.into() });
    }

    /// Moves the carriage to where the motors now have it. `is_corner` is false in mid-line.
    pub(super) fn carry(&mut self, to: Point<BedFrame>, is_corner: bool) {
        if !self.table.carry(to, is_corner) {
            self.complain(Complaint::HitFrame);
        }
    }

    pub(super) fn set_pen(&mut self, is_down: bool) {
        self.table.set_pen(is_down, self.now);
    }
}
