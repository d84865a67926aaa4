//! What a GRBL board holds, and how it switches its output and raises an alarm.

use std::collections::VecDeque;
use std::time::Duration;

use penwalk_core::interpret::gcode::{Block, Cleaner, Interpreter, Position};

use super::editor::LineEditor;
use super::others::Others;
use super::settings::{self, DollarSettings};
use crate::boot_loader::BootLoader;
use crate::build::{Build, Flaw};
use crate::models::grbl::{Flavor, Lineage};
use crate::pen::LiftMechanism;
use crate::planner::MotionQueue;
use crate::setup::Setup;
use crate::world::{Complaint, World};

const ALARM_SILENCE: Duration = Duration::from_millis(500);

/// How many more status reports leave out the offset, and the overrides.
#[derive(Default)]
pub(super) struct Countdowns {
    pub(super) offset: u8,
    pub(super) overrides: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum GrblMode {
    Ready,
    Check,
    Homing,
    Alarm,
    /// After a limit alarm, when only a reset is heard.
    Halted,
    /// The motors are free, until a reset.
    Asleep,
    /// FluidNC is joining its network.
    Starting,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum HoldCause {
    Feed,
    Door,
    /// A jog is braking, and will then be forgotten.
    Jog,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum GrblStep {
    /// A target, and millimeters a second unless it is a rapid.
    Move(Position, Option<f64>),
    /// Wait for all motion to end.
    Drain,
    Wait(Duration),
    Output(f64),
    WriteEeprom,
    ShowOffset,
    Pause,
    SoftLimit,
    Started,
    Homed(Position),
    Lock,
    Alarm(u8),
    Say(&'static str),
    Acknowledge,
    Restart,
}

pub(crate) struct Grbl {
    pub(super) flavor: &'static Flavor,
    pub(super) build: Build,
    pub(super) boot_loader: BootLoader,
    pub(super) button_was_pressed: bool,
    pub(super) settings: DollarSettings,
    pub(super) planner: MotionQueue,
    pub(super) modes: Interpreter,
    pub(super) block: Block,
    pub(super) received: VecDeque<u8>,
    pub(super) line: Vec<u8>,
    pub(super) cleaner: Cleaner,
    /// FluidNC has one on its serial port.
    pub(super) editor: Option<LineEditor>,
    pub(super) others: Others,
    /// grblHAL's mask of the axes that it has homed, and whether a report is yet to tell of it.
    pub(super) homed_mask: u8,
    pub(super) has_homing_news: bool,
    /// FluidNC's `$MD` holds until the next move or reset.
    pub(super) has_free_motors: bool,
    /// FluidNC forgets this at a reset, and then runs with what it could read.
    pub(super) is_misconfigured: bool,
    pub(super) last_byte: u8,
    pub(super) last_error: Option<u8>,
    pub(super) steps: VecDeque<GrblStep>,
    pub(super) mode: GrblMode,
    pub(super) hold: Option<HoldCause>,
    pub(super) is_jogging: bool,
    /// The spindle speed that is on the pin.
    pub(super) output: f64,
    pub(super) feed_percent: i32,
    pub(super) shown_offset: Position,
    pub(super) countdowns: Countdowns,
    /// The end of a dwell, in which real-time bytes are still served.
    pub(super) wait: Option<Duration>,
    /// Until then the firmware does nothing else at all.
    pub(super) busy_until: Duration,
    pub(super) deaf_until: Duration,
    pub(super) report_due: Option<Duration>,
}

impl Grbl {
    pub(crate) fn new(flavor: &'static Flavor, setup: &Setup) -> Self {
        let settings = DollarSettings::for_grbl(flavor, setup);
        Self {
            flavor,
            build: setup.build,
            boot_loader: BootLoader::new(&setup.build),
            button_was_pressed: false,
            planner: MotionQueue::new(
                settings.mechanics(),
                flavor.planned_moves,
                LiftMechanism::new(setup),
            ),
            mode: mode_at_power_on(flavor, &settings, &setup.build),
            settings,
            modes: Interpreter::default(),
            block: Block::default(),
            received: VecDeque::new(),
            line: Vec::new(),
            cleaner: Cleaner::default(),
            editor: (flavor.family == Lineage::FluidNc && !setup.is_networked)
                .then(LineEditor::default),
            others: Others::default(),
            homed_mask: 0,
            has_homing_news: false,
            has_free_motors: false,
            is_misconfigured: setup.build.flaw == Some(Flaw::InvalidConfiguration),
            last_byte: 0,
            last_error: None,
            steps: VecDeque::new(),
            hold: setup.build.door_is_open.then_some(HoldCause::Door),
            is_jogging: false,
            output: 0.0,
            feed_percent: 100,
            shown_offset: Position::zero(),
            countdowns: Countdowns::default(),
            wait: None,
            busy_until: Duration::ZERO,
            deaf_until: Duration::ZERO,
            report_due: None,
        }
    }

    pub(super) fn set_output(&mut self, speed: f64, world: &mut World) {
        self.planner.lift.spindle(self.output, speed, world);
        self.output = speed;
    }

    pub(super) fn cut_output(&mut self, world: &mut World) {
        if self.build.hangs {
            // The wall plotter's output goes on at S0, which lifts its pen.
            return self.set_output(0.0, world);
        }
        self.planner.lift.cut_spindle(std::mem::take(&mut self.output), world);
    }

    pub(super) fn halt_at_limit(&mut self, alarm: u8, world: &mut World) {
        self.cut_output(world);
        self.raise_alarm(alarm, world);
        (self.mode, self.wait) = (GrblMode::Halted, None);
        self.steps = [GrblStep::Say("Reset to continue"), GrblStep::Acknowledge].into();
    }

    pub(super) fn raise_alarm(&mut self, code: u8, world: &mut World) {
        world.reply(self.flavor.alarm(code));
        world.complain(Complaint::Alarm(code));
        self.busy_until = world.now + ALARM_SILENCE;
    }
}

pub(super) fn mode_at_power_on(
    flavor: &Flavor,
    settings: &DollarSettings,
    build: &Build,
) -> GrblMode {
    // A DrawCore is built without the lock that waits for homing.
    let awaits_homing = settings.is_on(settings::HOMING) && flavor.family != Lineage::DrawCore;
    if awaits_homing || build.limit_is_engaged || build.flaw == Some(Flaw::InvalidConfiguration) {
        GrblMode::Alarm
    } else {
        GrblMode::Ready
    }
}
