//! Tasks by hand: jogging, the origin, the pen and the motors.

use penwalk_core::geom::rounded;
use penwalk_core::problem::message;
use penwalk_machine::device::Profile;
use penwalk_machine::driver::{IfBusy, Machine, OriginState, warning};

use super::direct::{DirectSession, Readiness};
use super::moves::check_z_is_steered;
use super::steering::{Steering, height_hint, position_mm, steering_hint};
use super::{Failure, Outcome, PenPosition};

type Act<'a> = &'a dyn Fn(&mut DirectSession, &mut Machine, &Profile) -> Result<(), Failure>;

impl DirectSession {
    pub(super) fn jog(&mut self, right_mm: f64, back_mm: f64) -> Result<Outcome, Failure> {
        self.with_origin(true, &|session, machine, profile| {
            session.hop(machine, profile, [right_mm, back_mm], true)
        })
    }

    pub(super) fn choose_origin(&mut self) -> Result<Outcome, Failure> {
        self.with_origin(true, &|session, machine, profile| {
            session.find_paper(machine, profile, &mut None)?;
            let hints = [steering_hint(machine, profile, Steering::Chooses)]
                .into_iter()
                .chain(height_hint(machine));
            session.steer(machine, profile, &Vec::from_iter(hints).join("\n"), Steering::Chooses)
        })
    }

    pub(super) fn move_z(&mut self, up_mm: f64) -> Result<Outcome, Failure> {
        self.in_place(&|session, machine, profile| session.rise(machine, profile, up_mm))
    }

    pub(super) fn set_paper(&mut self) -> Result<Outcome, Failure> {
        self.in_place(&|session, machine, profile| {
            check_z_is_steered(machine, profile)?;
            session.set_paper_here(machine, profile)
        })
    }

    pub(super) fn set_origin(&mut self) -> Result<Outcome, Failure> {
        self.with_origin(false, &|session, machine, _| Ok(session.set_origin_here(machine)?))
    }

    pub(super) fn move_pen(&mut self, position: PenPosition) -> Result<Outcome, Failure> {
        self.in_place(&|session, machine, profile| {
            session.find_paper(machine, profile, &mut None)?;
            session.perform(machine, profile, position.actions())
        })?;
        Ok(Outcome::Done)
    }

    pub(super) fn free_motors(&mut self) -> Result<Outcome, Failure> {
        self.move_pen(PenPosition::Up)?;
        if let Some((mut machine, _)) = self.held.take() {
            machine.free_motors().map_err(|fault| self.name_port(fault))?;
        }
        self.outdate_waiting_plots(false);
        Ok(Outcome::Done)
    }

    /// Takes the controller's word for where the pen is, without asking, and lets `act` move it.
    fn with_origin(&mut self, warns_if_lost: bool, act: Act) -> Result<Outcome, Failure> {
        let profile = self.connection.profile.clone();
        let mut machine = match self.held.take() {
            Some((machine, Readiness::Origin | Readiness::Sheet(_))) => {
                self.outdate_waiting_plots(true);
                machine
            }
            held => {
                drop(held);
                let mut machine = self.greet(&profile, IfBusy::Refuse)?;
                let state = self.origin_state(&machine, &profile, None);
                let state = self.settle(&mut machine, state, None)?;
                if state == OriginState::Unknown && warns_if_lost {
                    let cause =
                        "the origin is no longer known, so places count from where the pen stood";
                    let remedy = message!("move the pen there, with [set_origin]");
                    self.dialog.warn([warning(cause, remedy)]);
                }
                machine
            }
        };
        act(self, &mut machine, &profile)?;
        let outcome = Outcome::PenAt(position_mm(&machine));
        self.held = Some((machine, Readiness::Origin));
        Ok(outcome)
    }

    /// Lets `act` raise or lower the pen. The carriage stays, so waiting plots keep their place.
    fn in_place(&mut self, act: Act) -> Result<Outcome, Failure> {
        let profile = self.connection.profile.clone();
        let (mut machine, readiness) = match self.held.take() {
            Some(held) => held,
            None => {
                let mut machine = self.greet(&profile, IfBusy::Refuse)?;
                let state = self.origin_state(&machine, &profile, None);
                machine.stay_put(state).map_err(|fault| self.name_port(fault))?;
                self.dialog.warn(machine.doubt_about_paper());
                (machine, Readiness::Height)
            }
        };
        act(self, &mut machine, &profile)?;
        let height = machine.pen_height().filter(|_| machine.knows_paper()).map(rounded);
        self.held = Some((machine, readiness));
        Ok(Outcome::PenAbove(height))
    }
}
