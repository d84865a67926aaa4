//! Short moves of a machine that has been greeted, each checked before it is made.

use penwalk_core::geom::vector;
use penwalk_core::problem::{Error, ErrorKind, message};
use penwalk_core::sheet::Page;
use penwalk_machine::device::{Placement, Profile};
use penwalk_machine::driver::{Machine, Operator, Wanted, warning};
use penwalk_machine::encode::Action;

use super::Failure;
use super::dialog::ClientDialog;
use super::direct::DirectSession;

/// A slip of the finger must not drive the pen through the bed.
const MAX_RISE_MM: f64 = 100.0;

/// An operator for short moves, which can be stopped but not paused.
struct Stoppable<'a>(&'a mut ClientDialog);

impl Operator for Stoppable<'_> {
    fn request(&mut self) -> Option<Wanted> {
        self.0.is_stopped().then_some(Wanted::Quit)
    }
}

impl DirectSession {
    pub(super) fn rise(
        &mut self,
        machine: &mut Machine,
        profile: &Profile,
        up_mm: f64,
    ) -> Result<(), Failure> {
        check_z_is_steered(machine, profile)?;
        if !(-MAX_RISE_MM..=MAX_RISE_MM).contains(&up_mm) {
            let cause = format!("Z moves by at most {MAX_RISE_MM} mm at a time");
            return Err(too_far(cause));
        }
        let actions = Vec::from_iter([Action::SetModes].into_iter().chain(machine.rise(up_mm)));
        self.perform(machine, profile, &actions)
    }

    /// Moves the pen to the right and to the back, after lifting it if that is asked for.
    pub(super) fn hop(
        &mut self,
        machine: &mut Machine,
        profile: &Profile,
        [right_mm, back_mm]: [f64; 2],
        lifts: bool,
    ) -> Result<(), Failure> {
        let hop = profile.bed.wiring().transform_vector(vector(right_mm, back_mm));
        // The origin may be anywhere before it is set, so only the length of the move can be checked.
        let reach = Placement::new(profile, Page::A4).reach.size();
        if !(hop.x.abs() <= reach.width && hop.y.abs() <= reach.height) {
            let (name, width, height) = (&profile.name, reach.width, reach.height);
            let cause =
                format!("that is farther than the {name} reaches, {width:.0} × {height:.0} mm");
            return Err(too_far(cause));
        }
        let actions = [Action::Begin, Action::Travel(machine.pen_at() + hop)];
        self.perform(machine, profile, &actions[usize::from(!lifts)..])
    }

    pub(super) fn set_origin_here(&mut self, machine: &mut Machine) -> Result<(), Error> {
        let profile = &self.connection.profile;
        if profile.abilities().has_fixed_origin {
            let cause =
                format!("the origin of the {} is fixed, so it stays as it is", profile.name);
            self.dialog.warn([warning(cause, message!("move the drawing with [offset]"))]);
            return Ok(());
        }
        self.outdate_waiting_plots(false);
        machine.set_origin_here().map_err(|fault| self.name_port(fault))
    }

    /// The tip touches the paper. It is lifted at once, before the ink spreads.
    pub(super) fn set_paper_here(
        &mut self,
        machine: &mut Machine,
        profile: &Profile,
    ) -> Result<(), Failure> {
        machine.set_paper_below(0.0).map_err(|fault| self.name_port(fault))?;
        self.perform(machine, profile, &[Action::Begin])
    }

    pub(super) fn perform(
        &mut self,
        machine: &mut Machine,
        profile: &Profile,
        actions: &[Action],
    ) -> Result<(), Failure> {
        machine.check_moves(profile, actions)?;
        let outcome = machine.perform(profile, actions, &mut Stoppable(&mut self.dialog));
        outcome.map_err(|stopped| self.failure(stopped))
    }
}

fn too_far(cause: String) -> Failure {
    Error::new(ErrorKind::OutOfReach, cause).with_remedy("give a shorter distance").into()
}

pub(super) fn check_z_is_steered(machine: &Machine, profile: &Profile) -> Result<(), Error> {
    if machine.has_movable_paper() {
        return Ok(());
    }
    let cause = format!("the pen of the {} has two heights and no Z to steer", profile.name);
    Err(Error::usage(cause).with_remedy(message!("<calibrate> finds those heights")))
}
