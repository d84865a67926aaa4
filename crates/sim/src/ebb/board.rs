//! What an EiBotBoard holds: its settings, its queue of tasks and what it drives.

use std::collections::VecDeque;
use std::time::Duration;

use super::motors::{Drive, Motors};
use super::servo::{EbbServo, ServoOrder, ServoSettings};
use super::switch::HomeSwitch;
use super::syntax::ReplyMode;
use crate::models::ebb::Version;
use crate::setup::Setup;

/// At this reading of their supply, or less, the motors do not turn.
pub(super) const DEAD_SUPPLY: u16 = 100;
const UNPLUGGED: u16 = 21;

#[derive(Clone, Copy, Debug)]
pub(super) enum QueuedTask {
    Move([Drive; 2]),
    Delay(Duration),
    Pen(ServoOrder, Duration),
    Enable([i64; 2]),
    /// Waits until all else is done, since it starts from the counters.
    Home {
        rate: i64,
        target: [i64; 2],
    },
    /// Does not wait at all.
    LiftAtOnce {
        pin: i64,
        stays_up: bool,
    },
}

/// A task that the parser holds, and the reply that follows once it is rid of it.
pub(super) struct Parsed {
    pub(super) task: QueuedTask,
    pub(super) reply: String,
    pub(super) ready: Duration,
}

#[derive(Default)]
pub(crate) struct EbbBoard {
    pub(super) version: Version,
    pub(super) wording: ReplyMode,
    pub(super) line: Vec<u8>,
    pub(super) parsed: Option<Parsed>,
    pub(super) queue: VecDeque<QueuedTask>,
    pub(super) depth: usize,
    pub(super) busy_until: Duration,
    pub(super) deaf_until: Duration,
    pub(super) motors: Motors,
    pub(super) enabled: [bool; 2],
    /// Whether a move switches both motors on.
    pub(super) enables_itself: bool,
    pub(super) supply: u16,
    pub(super) least_supply: u16,
    pub(super) lost_power: bool,
    pub(super) switch: HomeSwitch,
    pub(super) servo: EbbServo,
    pub(super) servo_settings: ServoSettings,
    pub(super) button: bool,
    pub(super) variables: [u8; 32],
    pub(super) node_count: i64,
    pub(super) nickname: String,
}

impl EbbBoard {
    pub(crate) fn new(version: Version, setup: &Setup) -> Self {
        let supply = if setup.motor_power { setup.supply } else { UNPLUGGED };
        let mut board = Self::at_power_on(version, supply, false);
        board.wording.is_newer = setup.newer_replies && version == Version::V3;
        board
    }

    /// It has a home switch on pin B1, and its pen lift on B2.
    pub(crate) fn in_nextdraw(setup: &Setup) -> Self {
        Self { switch: HomeSwitch::new(true), ..Self::new(Version::V3, setup) }
    }

    pub(super) fn at_power_on(version: Version, supply: u16, has_switch: bool) -> Self {
        Self {
            version,
            wording: ReplyMode { is_newer: false, says_ok: true },
            depth: 1,
            motors: Motors::new(supply > DEAD_SUPPLY),
            enables_itself: true,
            supply,
            switch: HomeSwitch::new(has_switch),
            ..Self::default()
        }
    }

    pub(super) fn is_busy(&self, now: Duration) -> bool {
        now < self.busy_until || self.motors.is_moving()
    }
}
