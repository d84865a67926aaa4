//! Whether a job or a move stays on the machine, counted from the origin that is really in use.

use penwalk_core::geom::{BedFrame, Rect, rounded};
use penwalk_core::problem::{Error, ErrorKind, message};

use super::Machine;
use super::axes::Travel;
use crate::device::{BedPoint, Job, Profile};
use crate::encode::Action;

/// What a frame allows beyond the stated reach of a machine that knows no limits itself.
const SLACK_MM: f64 = 0.5;
const AXES: [char; 3] = ['X', 'Y', 'Z'];

/// How far Z can go, for checking a pen's heights while the machine is busy with a plot.
#[derive(Clone, Copy)]
pub struct ZReach {
    travel: Option<Travel>,
    /// The controller's Z of the job's Z0.
    zero: f64,
    has_movable_paper: bool,
}

impl ZReach {
    pub fn check_pen(self, profile: &Profile) -> Result<(), Error> {
        profile.z_heights().iter().flat_map(|it| [it.up, it.down]).try_for_each(|z| self.check(z))
    }

    fn check(self, z: f64) -> Result<(), Error> {
        let excess = self.travel.and_then(|it| it.excess(2, self.zero + z));
        excess.map_or(Ok(()), |excess| {
            let cause = format!("the pen would go {} mm past the end of the Z axis", rounded(excess));
            Err(beyond(cause, excess).with_remedy(match self.has_movable_paper {
                true => message!(
                    "fit the pen so that it meets the paper well within the travel of Z, and set the paper's height with <jog>"
                ),
                false => "keep `gcode.pen_up` and `gcode.pen_down` within the travel of Z".into(),
            }))
        })
    }
}

impl Machine {
    /// Refuses a job that would run into the frame or past the controller's limits.
    pub fn check_reach(&self, job: &Job) -> Result<(), Error> {
        let Some(ink) = job.bounds() else { return Ok(()) };
        let remedy = message!(
            "make the drawing smaller or move the origin with <jog>; <calibrate> takes over the machine's own size"
        );
        // A controller that may not have been homed enforces its limits only around the origin.
        let travel = self
            .anchor
            .travel
            .filter(|it| self.anchor.has_homed_axes() || it.holds(self.anchor.offset));
        let area = Rect::from_points([ink.min, ink.max, BedPoint::zero()]);
        self.check_area(area, travel, true, "from the origin in use, the plot").map_err(
            |error| match travel.is_none() && self.is_start_carried_over() {
                true => error.with_remedy(remedy.then(message!(
                    "; if the pen has been pushed back to the corner of the bed, add [at_origin]"
                ))),
                false => error.with_remedy(remedy),
            },
        )?;
        job.profiles().try_for_each(|profile| self.z_reach().check_pen(profile))
    }

    pub fn z_reach(&self) -> ZReach {
        ZReach {
            travel: self.anchor.travel,
            zero: self.anchor.offset[2],
            has_movable_paper: self.has_movable_paper(),
        }
    }

    /// Refuses moves by hand that would run into the frame or past the limits.
    pub fn check_moves(&self, profile: &Profile, actions: &[Action]) -> Result<(), Error> {
        let heights = profile.z_heights();
        self.safe_actions(actions).iter().try_for_each(|action| match (*action, heights) {
            (Action::Travel(to), _) => {
                let travel = self.anchor.travel.filter(|_| self.anchor.has_homed_axes());
                let outcome = self.check_area(
                    Rect::new(to, to),
                    travel,
                    !self.is_start_carried_over(),
                    "that move",
                );
                outcome.map_err(|error| error.with_remedy("give a shorter distance"))
            }
            (Action::MoveZ(z), _) => self.z_reach().check(z),
            (Action::Begin | Action::Raise, Some(heights)) => self.z_reach().check(heights.up),
            (Action::Lower, Some(heights)) => self.z_reach().check(heights.down),
            _ => Ok(()),
        })
    }

    /// Whether the check rests on the carriage not having been pushed while nobody counted.
    pub fn is_start_carried_over(&self) -> bool {
        self.greeting.restarted && !self.anchor.homed
    }

    /// Takes the user's word that the carriage has been pushed to where it is.
    pub fn start_here(&mut self) {
        self.anchor.start = self.pen_at.to_array();
    }

    fn check_area(
        &self,
        area: Rect<BedFrame>,
        travel: Option<Travel>,
        trusts_start: bool,
        what: &str,
    ) -> Result<(), Error> {
        let Some([x0, y0, x1, y1]) = self.profile.bed.reach.filter(|_| self.anchor.zero.is_some())
        else {
            return Ok(());
        };
        for (axis, length) in [x1 - x0, y1 - y0].into_iter().enumerate() {
            let ends = [area.min, area.max].map(|end| end.to_array()[axis]);
            let name = AXES[axis];
            if let Some((travel, [least, greatest])) = travel.and_then(|it| Some((it, it.0[axis]?)))
            {
                let zero = self.anchor.offset[axis];
                let excess = ends.iter().filter_map(|end| travel.excess(axis, zero + end));
                let Some(excess) = excess.reduce(f64::max) else { continue };
                let [least, greatest] = [least, greatest].map(|end| shown(end - zero));
                let cause = format!(
                    "{what} would go {} mm past the end of the {name} axis, which the controller allows from {least} to {greatest} mm",
                    shown(excess.max(0.1))
                );
                return Err(beyond(cause, excess));
            }
            let stated = self.greeting.size.filter(|_| !self.greeting.has_switches);
            let length = stated.map_or(length, |size| length.min(size[axis]));
            let start = self.anchor.start[axis];
            let excess = ends[1].max(start) - ends[0].min(start) - length;
            if excess > SLACK_MM && trusts_start && !self.anchor.is_lost {
                let cause = format!(
                    "{what} would go {} mm past the end of the {name} axis, which is {} mm long; the origin lies {} mm along it from where the carriage started",
                    shown(excess),
                    shown(length),
                    shown(start.abs())
                );
                return Err(beyond(cause, excess));
            }
        }
        Ok(())
    }
}

fn beyond(cause: String, excess: f64) -> Error {
    Error::new(ErrorKind::OutOfReach, cause).with_number("excess_mm", rounded(excess))
}

fn shown(mm: f64) -> f64 {
    (mm * 10.0).round() / 10.0 + 0.0
}
