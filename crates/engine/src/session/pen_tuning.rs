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
    pub(super) profile: Profile,
    pub(super) pen: PenPosition,
    pub(super) z_reach: ZReach,
}

impl PenTuning {
    /// Gives the moves that show the result, or why nothing was changed.
    pub(super) fn apply(&mut self, command: PenCommand) -> Result<PenTrial, String> {
        match command {
            PenCommand::Move(position) => self.pen = position,
            PenCommand::Adjust(adjustment) => self.profile = self.adjusted(adjustment)?,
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
            let (heights, step) =
                (profile.pen_heights(), profile.height_step().unwrap_or_default());
            let shifted = |height: f64| rounded(height + steps * step);
            match self.pen {
                PenPosition::Up => profile.set_pen_heights(heights.map(|it| shifted(it.up)), None),
                PenPosition::Down => {
                    profile.set_pen_heights(None, heights.map(|it| shifted(it.down)))
                }
            }
        };
        match adjustment {
            Adjustment::Higher => shift(&mut profile, 1.0),
            Adjustment::Lower => shift(&mut profile, -1.0),
            Adjustment::Faster => {
                profile.set_draw_speed((speed * SPEED_STEP).round().max(speed + 1.0))
            }
            Adjustment::Slower => {
                profile.set_draw_speed((speed / SPEED_STEP).round().min(speed - 1.0))
            }
            Adjustment::Speed(speed) => profile.set_draw_speed(speed),
            Adjustment::PenUp(height) => profile.set_pen_heights(Some(height), None),
            Adjustment::PenDown(height) => profile.set_pen_heights(None, Some(height)),
        }?;
        self.z_reach.check_pen(&profile).map_err(|error| error.cause().to_string())?;
        Ok(profile)
    }

    pub(super) fn event(&self) -> Event {
        let heights = self.profile.pen_heights();
        Event::Adjusted {
            pen: self.pen,
            speed: self.profile.motion.draw_speed,
            pen_up: heights.map(|it| it.up),
            pen_down: heights.map(|it| it.down),
        }
    }
}
