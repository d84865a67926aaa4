//! What a 3D printer's board holds.

use std::collections::VecDeque;
use std::time::Duration;

use penwalk_core::interpret::gcode::{Interpreter, Position};

use super::intake::Intake;
use super::klipper::Klippy;
use super::others::Others;
use super::polargraph::{HOME, WALL};
use crate::boot_loader::BootLoader;
use crate::build::Build;
use crate::grbl::DollarSettings;
use crate::models::PrinterFirmware;
use crate::pen::LiftMechanism;
use crate::planner::MotionQueue;
use crate::setup::Setup;

const PLANNED_MOVES: usize = 15;
/// `M280` is answered only after this long.
pub(super) const SERVO_DELAY: Duration = Duration::from_millis(300);

/// Motors that have been idle for this long are freed.
pub(super) fn usual_idle_limit(dialect: PrinterFirmware) -> Duration {
    Duration::from_secs(if dialect == PrinterFirmware::Marlin { 120 } else { 600 })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MarlinStep {
    /// A target, and millimeters a second.
    Move(Position, f64),
    /// Wait for all motion to end.
    Drain,
    /// Stand still. Klipper queues that like a move.
    Wait(Duration),
    /// Take no other command for so long.
    Block(Duration),
    /// Wait until the queue can take more.
    AwaitRoom,
    Say(&'static str),
    Output(f64),
    Servo(f64),
    AwaitButton,
    Homed([bool; 3]),
    FreeMotors,
    Report,
    Acknowledge,
    /// The end of another client's command, of which the sender hears nothing.
    End,
    Start,
}

pub(crate) struct Marlin {
    pub(super) dialect: PrinterFirmware,
    pub(super) build: Build,
    pub(super) boot_loader: BootLoader,
    /// The software endstops.
    pub(super) least: Position,
    pub(super) greatest: Position,
    pub(super) has_endstops: bool,
    pub(super) homed: [bool; 3],
    /// Klipper moves nothing until it is homed, which its owner sees to before the first plot.
    pub(super) awaits_owner: bool,
    pub(super) idle_limit: Option<Duration>,
    /// `None` while the motors are free.
    pub(super) moved_at: Option<Duration>,
    pub(super) intake: Intake,
    pub(super) planner: MotionQueue,
    pub(super) modes: Interpreter,
    pub(super) steps: VecDeque<MarlinStep>,
    pub(super) wait_until: Duration,
    /// When the running command will next say that it is busy.
    pub(super) keepalive: Duration,
    pub(super) output: f64,
    pub(super) servo_angle: f64,
    pub(super) servo_name: String,
    pub(super) is_halted: bool,
    pub(super) nozzle_target: f64,
    pub(super) others: Others,
    /// Whether Klipper is working through what the sender wrote at one go.
    pub(super) serves_sender: bool,
    pub(super) klippy: Klippy,
}

impl Marlin {
    pub(crate) fn new(dialect: PrinterFirmware, setup: &Setup) -> Self {
        let settings = DollarSettings::new(setup);
        let capacity = if dialect == PrinterFirmware::Marlin { PLANNED_MOVES } else { 10_000 };
        let (mut modes, mut ends) = (Interpreter::default(), [Position::zero(), settings.travel()]);
        if setup.build.is_polargraph {
            modes.position = HOME;
            ends = [(WALL.min, 0.0), (WALL.max, 100.0)].map(|(at, z)| Position::new(at.x, at.y, z));
        }
        Self {
            dialect,
            build: setup.build,
            boot_loader: BootLoader::new(&setup.build),
            least: ends[0],
            greatest: ends[1],
            has_endstops: true,
            homed: [false; 3],
            awaits_owner: dialect == PrinterFirmware::Klipper && !setup.build.insists_on_homing,
            idle_limit: Some(usual_idle_limit(dialect)),
            moved_at: None,
            intake: Intake::new(dialect),
            planner: MotionQueue::new(settings.mechanics(), capacity, LiftMechanism::new(setup)),
            modes,
            steps: VecDeque::new(),
            wait_until: Duration::ZERO,
            keepalive: Duration::ZERO,
            output: 0.0,
            servo_angle: 90.0,
            servo_name: setup.servo_name.clone(),
            is_halted: false,
            nozzle_target: 0.0,
            others: Others::default(),
            serves_sender: false,
            klippy: Klippy::default(),
        }
    }
}
