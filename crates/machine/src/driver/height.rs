//! The paper's height, for a pen on the Z axis: what is known of it, and what may move without it.

use penwalk_core::problem::{Warning, message};

use super::axes::{Travel, is_near};
use super::findings::warning;
use super::saved_origin::{PRINTER_MEMORY_SECONDS, PaperHeight};
use super::{Fault, Machine, OriginState, Result, SavedOrigin};
use crate::device::{Heights, Profile, ZLift};
use crate::encode::Action;

/// How far a printer's pen is raised before homing, if its height is not known.
const CLEARANCE_MM: f64 = 3.0;

impl Machine {
    fn z_lift(&self) -> Option<ZLift> {
        self.profile.gcode()?.z_lift
    }

    pub fn knows_paper(&self) -> bool {
        self.anchor.paper != Some(PaperHeight::Unknown)
    }

    /// Whether the pen's height can be steered and set.
    pub fn has_movable_paper(&self) -> bool {
        self.profile.steers_z()
    }

    /// Whether Z stands at either end of its travel, as homing leaves it.
    pub fn is_at_top(&self) -> bool {
        let z = self.anchor.offset[2] + self.anchor.rest.map_or(0.0, |[.., z]| z);
        self.anchor.travel.is_some_and(|it| !it.allows_z(z + 0.1) || !it.allows_z(z - 0.1))
    }

    fn has_homed_z(&self) -> bool {
        self.greeting.z_is_absolute || self.anchor.travel.is_some_and(|travel| travel.has_z())
    }

    /// How far the pen is above the paper, or above where Z began while the paper is not known.
    pub fn pen_height(&self) -> Option<f64> {
        let (heights, [.., z]) = self.profile.z_heights().zip(self.anchor.rest)?;
        Some((z - heights.paper()) * heights.upward())
    }

    /// The move that takes the pen `up_mm` higher.
    pub fn rise(&self, up_mm: f64) -> Option<Action> {
        let (heights, [.., z]) = self.profile.z_heights().zip(self.anchor.rest)?;
        Some(Action::MoveZ(z + up_mm * heights.upward()))
    }

    /// Takes the user's word that the pen's tip is `above_mm` from touching the paper.
    pub fn set_paper_below(&mut self, above_mm: f64) -> Result<()> {
        let Some(heights) = self.profile.z_heights().filter(|_| self.has_movable_paper()) else {
            return Ok(());
        };
        let Some([x, y, _]) = self.job_position()? else { return Ok(()) };
        self.declare([x, y, heights.paper() + above_mm * heights.upward()])?;
        let [.., z] = self.anchor.offset;
        let paper =
            if self.has_homed_z() { PaperHeight::Homed(z) } else { PaperHeight::Counted(z) };
        (self.anchor.paper, self.can_lift) = (Some(paper), true);
        self.memory.keep(&self.anchor);
        Ok(())
    }

    /// What is known of the paper before any homing. The controller counts `z` now.
    pub(super) fn recall_paper(
        &self,
        z: f64,
        earlier: Option<SavedOrigin>,
        state: OriginState,
    ) -> PaperHeight {
        let greeting = &self.greeting;
        if !self.has_movable_paper() {
            let is_fixed = self.z_lift() == Some(ZLift::Fixed);
            return PaperHeight::Counted(if is_fixed {
                greeting.stored[2]
            } else {
                greeting.zero[2]
            });
        }
        let is_overruled = earlier.is_none() && self.is_foreign(2..3);
        let recalled = match self.memory.last.or(earlier).filter(|_| !is_overruled) {
            Some(record) => self.paper_by(&record, z, earlier.is_some(), state),
            None => self.paper_by_controller(z),
        };
        // The origin is a point on the paper, so the user's word for it settles the height too.
        let touching =
            || PaperHeight::Counted(z - self.profile.z_heights().map_or(0.0, Heights::paper));
        match recalled {
            PaperHeight::Unknown if state == OriginState::Given => touching(),
            PaperHeight::Homed(_) if state == OriginState::Given && self.awaits_homing() => {
                touching()
            }
            other => other,
        }
    }

    /// Whether the user's word for the origin would be taken for the paper's height too.
    pub fn takes_height_from_origin(&self, earlier: Option<&SavedOrigin>) -> bool {
        let (z, earlier) =
            (self.greeting.position.unwrap_or_default()[2], earlier.map(|it| self.adopt(it)));
        let [given, recalled] =
            [OriginState::Given, OriginState::Unknown].map(|it| self.recall_paper(z, earlier, it));
        given != recalled
    }

    fn awaits_homing(&self) -> bool {
        !self.greeting.z_is_absolute && self.unbroken().is_none()
    }

    fn paper_by(
        &self,
        record: &SavedOrigin,
        z: f64,
        is_resumed: bool,
        state: OriginState,
    ) -> PaperHeight {
        if !self.may_hold_the_same_pen(record, z) {
            return PaperHeight::Unknown;
        }
        let PaperHeight::Counted(paper) = PaperHeight::of(record) else {
            return PaperHeight::of(record);
        };
        let is_as_left = record.rest.is_some_and(|rest| is_near(&[z - paper], &rest[2..]));
        let is_counted = is_resumed && matches!(state, OriginState::Counted(_));
        if !self.greeting.restarted {
            return match is_as_left || is_counted || self.unbroken().is_some() {
                true => PaperHeight::Counted(paper),
                false => self.paper_by_controller(z),
            };
        }
        let is_stale = !self.has_booted || self.memory.age_seconds > PRINTER_MEMORY_SECONDS;
        match (self.z_lift(), record.rest) {
            _ if self.is_a_printer() && is_stale => PaperHeight::Unknown,
            (Some(ZLift::Spring), _) => PaperHeight::Counted(paper),
            (Some(_), Some([.., rest])) => PaperHeight::Counted(z - rest),
            _ if is_as_left => PaperHeight::Counted(paper),
            _ => PaperHeight::Unknown,
        }
    }

    /// A printer's Z is homed with the pen out, and the pen may then be clamped at any height.
    fn may_hold_the_same_pen(&self, record: &SavedOrigin, z: f64) -> bool {
        let (greeting, height) = (&self.greeting, z - record.offset[2]);
        // A plot that was cut short has left it somewhere within its lift.
        let is_as_left = match (record.rest, self.profile.z_heights()) {
            (Some([.., rest]), _) => is_near(&[height], &[rest]),
            (None, Some(it)) => (height - it.down) * (it.up - height) > -it.stroke().abs(),
            (None, None) => false,
        };
        if greeting.z_is_absolute {
            let is_recent = self.memory.age_seconds <= PRINTER_MEMORY_SECONDS;
            return is_recent && greeting.z_is_untouched.unwrap_or(is_as_left);
        }
        !self.is_a_printer() || greeting.restarted || is_as_left
    }

    /// A machine without switches is started with the pen's tip on the paper.
    fn paper_by_controller(&self, z: f64) -> PaperHeight {
        let [.., offset] = self.greeting.zero;
        match (self.greeting.has_switches, self.greeting.restarted) {
            (true, _) if offset != 0.0 && !self.is_a_printer() && self.is_foreign(2..3) => {
                PaperHeight::Homed(offset)
            }
            (true, _) => PaperHeight::Unknown,
            (false, true) if self.greeting.is_locked && z != 0.0 => PaperHeight::Unknown,
            (false, true) => PaperHeight::Counted(z),
            (false, false) => PaperHeight::Counted(offset),
        }
    }

    /// Says so if the height rests on a kind of lift that nobody has confirmed.
    pub fn doubt_about_paper(&self) -> Option<Warning> {
        let is_carried_over = self.greeting.restarted
            && matches!(self.anchor.paper, Some(PaperHeight::Counted(z)) if z != 0.0)
            && self.z_lift() == Some(ZLift::Screw);
        let is_unconfirmed = self.profile.unconfirmed.iter().any(|key| key == "gcode.z_lift");
        (is_carried_over && is_unconfirmed && self.memory.last.is_some()).then(|| {
            warning(
                "the controller has restarted, and the pen is taken to be as high as it was left",
                message!("if it springs back or drops without power, set `gcode.z_lift` to \"spring\"; <calibrate> asks"),
            )
        })
    }

    /// What takes the pen off the paper before the carriage seeks its switches, if anything may.
    pub(super) fn lift_before_homing(&self, paper: PaperHeight, z: f64) -> Option<Vec<Action>> {
        // Without an origin of its own, a controller cannot be told where the pen is to go.
        self.profile.abilities().stores_origin.then_some(())?;
        let here = z - paper.z().unwrap_or(self.greeting.zero[2]);
        match paper {
            _ if self.greeting.has_soft_limits && self.profile.abilities().pen_is_on_an_axis => {
                None
            }
            PaperHeight::Counted(_) => Some(vec![Action::Begin]),
            _ if self.is_a_printer() => {
                Some(vec![Action::SetModes, Action::MoveZ(here + CLEARANCE_MM)])
            }
            // Z may be at its top already, and goes there first anyway.
            _ => None,
        }
    }

    /// The controller counted `z_before` before it was homed.
    pub(super) fn paper_after_homing(
        &self,
        paper: PaperHeight,
        travel: Option<Travel>,
        z_before: f64,
    ) -> PaperHeight {
        let Some(heights) = self.profile.z_heights().filter(|_| self.has_movable_paper()) else {
            return paper;
        };
        let is_fresh = self.greeting.restarted && z_before == 0.0 && self.memory.last.is_none();
        match (paper, travel.filter(Travel::has_z)) {
            (PaperHeight::Homed(_), Some(_)) => paper,
            (_, _) if self.greeting.z_is_absolute => paper,
            // Such heights were found on the homed machine, and are its own.
            (_, Some(travel)) if heights.up < 0.0 && travel.allows_z(heights.up) => {
                PaperHeight::Homed(0.0)
            }
            (_, Some(_)) => PaperHeight::Unknown,
            (PaperHeight::Homed(offset), None) => PaperHeight::Counted(offset),
            (PaperHeight::Unknown, None) if is_fresh && !self.is_a_printer() => {
                PaperHeight::Counted(0.0)
            }
            (_, None) => paper,
        }
    }

    /// Where the paper is not known, the controller's own Z0 stays as it is.
    pub(super) fn declare_with_height(&mut self, [x, y]: [f64; 2], z: f64) -> Result<()> {
        let paper = self.anchor.paper.and_then(PaperHeight::z);
        self.can_lift = paper.is_some();
        self.declare([x, y, z - paper.unwrap_or(self.greeting.zero[2])])
    }

    /// Z may have lost steps too. A spring finds its place again by itself.
    pub(super) fn forget_counted_paper(&mut self) {
        if self.has_movable_paper()
            && self.z_lift() != Some(ZLift::Spring)
            && !matches!(self.anchor.paper, Some(PaperHeight::Homed(_)))
        {
            self.anchor.paper = Some(PaperHeight::Unknown);
        }
    }

    /// What to call the pen's height when the controller has restarted in mid-plot and counts `z`.
    pub(super) fn height_after_restart(&mut self, z: f64) -> f64 {
        let Some(heights) = self.profile.z_heights() else { return z };
        if matches!(self.z_lift(), Some(ZLift::Spring | ZLift::Fixed)) {
            return z - self.anchor.offset[2];
        }
        // The pen may be down, so it rises by a whole stroke, if there is room for a second one.
        let highest = self.anchor.offset[2] + 2.0 * heights.up - heights.down;
        self.can_lift &= self.anchor.travel.is_none_or(|travel| travel.allows_z(highest));
        heights.down
    }

    /// While the paper's height is not known, the profile's heights mean nothing.
    pub(super) fn safe_actions(&self, actions: &[Action]) -> Vec<Action> {
        let safe = |&action: &Action| match action {
            Action::Begin | Action::Raise | Action::Lower if !self.can_lift => Action::SetModes,
            other => other,
        };
        actions.iter().map(safe).collect()
    }

    /// Checks that Z has arrived where the last of `actions` sent it. The machine is at rest.
    pub(super) fn confirm_height(&self, profile: &Profile, actions: &[Action]) -> Result<()> {
        let heights = profile.z_heights();
        let target = self.safe_actions(actions).iter().rev().find_map(|action| match action {
            Action::Begin | Action::Raise => Some(heights?.up),
            Action::Lower => Some(heights?.down),
            Action::MoveZ(z) => Some(*z),
            _ => None,
        });
        match target.zip(self.anchor.rest) {
            Some((target, [.., z])) if (target - z).abs() > 0.15 => {
                Err(Fault::held_back(target, z))
            }
            _ => Ok(()),
        }
    }
}
