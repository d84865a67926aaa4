//! Tries and changes the pen while a plot stands still.

use penwalk_core::geom::rounded;
use penwalk_machine::device::Profile;
use penwalk_machine::driver::{PenTrial, ZReach};

use super::command::PenCommand;
use super::{Adjustment, Event, PenPosition};

/// What one step of speed multiplies it by.
const SPEED_STEP: f64 = 1.1;

/// A plot's profile as it has been changed so far, and where the user has put the pen.
pub(super) struct PenTuning {
    profile: Profile,
    pub(super) pen: PenPosition,
    z_reach: ZReach,
    /// It stays as it was at first, so that a step back undoes a step.
    height_step: f64,
    /// The speeds that steps have led away from, for the same reason.
    earlier_speeds: Vec<f64>,
}

impl PenTuning {
    pub(super) fn new(profile: &Profile, z_reach: ZReach) -> Self {
        let (pen, height_step) = (PenPosition::Up, profile.height_step().unwrap_or_default());
        Self { profile: profile.clone(), pen, z_reach, height_step, earlier_speeds: Vec::new() }
    }

    /// Gives the moves that show the result, or why nothing was changed.
    pub(super) fn apply(&mut self, command: PenCommand) -> Result<PenTrial, String> {
        match command {
            PenCommand::Move(position) => self.pen = position,
            PenCommand::Adjust(adjustment) => {
                let before = self.profile.motion.draw_speed;
                self.profile = self.adjusted(adjustment)?;
                let now = self.profile.motion.draw_speed;
                if now != before && self.earlier_speeds.pop_if(|last| *last == now).is_none() {
                    let is_a_step = !matches!(adjustment, Adjustment::Speed(_));
                    self.earlier_speeds.push(before);
                    self.earlier_speeds.retain(|_| is_a_step);
                }
            }
        }
        let actions = match command {
            PenCommand::Adjust(Adjustment::Faster | Adjustment::Slower | Adjustment::Speed(_)) => {
                &[]
            }
            _ => self.pen.actions(),
        };
        Ok(PenTrial { profile: self.profile.clone(), actions: actions.into() })
    }

    fn adjusted(&self, adjustment: Adjustment) -> Result<Profile, String> {
        let (mut profile, speed) = (self.profile.clone(), self.profile.motion.draw_speed);
        let shift = |profile: &mut Profile, steps: f64| {
            let heights = profile.pen_heights();
            let shifted = |height: f64| rounded(height + steps * self.height_step);
            match self.pen {
                PenPosition::Up => profile.set_pen_heights(heights.map(|it| shifted(it.up)), None),
                PenPosition::Down => {
                    profile.set_pen_heights(None, heights.map(|it| shifted(it.down)))
                }
            }
        };
        let last = self.earlier_speeds.last().copied();
        match adjustment {
            Adjustment::Higher => shift(&mut profile, 1.0),
            Adjustment::Lower => shift(&mut profile, -1.0),
            Adjustment::Faster => {
                let next = (speed * SPEED_STEP).round().max(speed + 1.0);
                profile.set_draw_speed(last.filter(|&last| last > speed).unwrap_or(next))
            }
            Adjustment::Slower => {
                let next = (speed / SPEED_STEP).round().min(speed - 1.0);
                profile.set_draw_speed(last.filter(|&last| last < speed).unwrap_or(next))
            }
            Adjustment::Speed(speed) => profile.set_draw_speed(speed),
            Adjustment::PenUp(height) => profile.set_pen_heights(Some(height), None),
            Adjustment::PenDown(height) => profile.set_pen_heights(None, Some(height)),
        }?;
        self.z_reach.check_pen(&profile).map_err(|error| error.cause().to_string())?;
        Ok(profile)
    }

    pub(super) fn event(&self) -> Event {
        let (speed, (pen_up, pen_down)) = self.values();
        Event::Adjusted { pen: self.pen, speed, pen_up, pen_down }
    }

    /// What is told when the plot comes to stand still.
    pub(super) fn offer(&self) -> Event {
        let (speed, (pen_up, pen_down)) = self.values();
        Event::Adjustable { speed, pen_up, pen_down }
    }

    fn values(&self) -> (f64, (Option<f64>, Option<f64>)) {
        let heights = self.profile.pen_heights().map(|it| (it.up, it.down));
        (self.profile.motion.draw_speed, heights.unzip())
    }
}
