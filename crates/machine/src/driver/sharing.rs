//! Works with a machine that has other clients: takes turns with them, and obeys their pauses.

use penwalk_core::geom::point;
use penwalk_core::problem::message;

use super::axes::is_near;
use super::feeder::Feeder;
use super::in_flight::InFlight;
use super::link::Wire;
use super::protocol::Shared;
use super::saved_origin::PaperHeight;
use super::{Fault, Hold, Machine, Result, Wanted};
use crate::device::{Job, Profile};
use crate::encode::Action;

impl Machine {
    /// `None` for a machine that has no other clients.
    fn with_others<T>(
        &mut self,
        act: impl FnOnce(&mut dyn Shared, &mut Wire) -> Result<T>,
    ) -> Result<Option<T>> {
        self.protocol.shared().map(|shared| act(shared, &mut self.wire)).transpose()
    }

    pub(super) fn begin_work(&mut self) -> Result<()> {
        let keeps_z = self.with_others(|it, wire| it.begin_work(wire))?;
        // Only the record outlasts a kill, so it holds what the next command must put back.
        if let Some(owed) = self.memory.last.as_mut().and_then(|last| last.accelerations.take()) {
            self.with_others(|it, wire| it.set_accelerations(wire, owed))?;
        }
        if self.profile.commands.start().iter().any(|line| line.starts_with("M204")) {
            self.anchor.accelerations =
                self.with_others(|it, wire| it.accelerations(wire))?.flatten();
            self.memory.keep(&self.anchor);
        }
        self.mind_z(keeps_z)
    }

    pub(super) fn end_work(&mut self) {
        self.level = None;
        // What was drawn stands, whether or not the machine can still be tidied.
        if let Ok(Some(())) = self.with_others(|it, wire| it.end_work(wire)) {
            self.anchor.accelerations = None;
            self.memory.keep(&self.anchor);
        }
    }

    fn mind_z(&mut self, keeps_z: Option<bool>) -> Result<()> {
        if keeps_z != Some(false) || !self.has_movable_paper() || !self.knows_paper() {
            return Ok(());
        }
        (self.anchor.paper, self.can_lift) = (Some(PaperHeight::Unknown), false);
        Err(Fault::halted(
            "another program has homed or moved Z, so the paper's height is no longer known",
            message!("set it again with <jog>"),
        ))
    }

    /// A pause may have raised the whole head, which a servo does not bring down again.
    pub(super) fn way_back_to_level(&mut self) -> Result<Option<Action>> {
        let Some(level) = self.level else { return Ok(None) };
        let is_off = self.job_position()?.is_some_and(|[.., z]| !is_near(&[z], &[level]));
        Ok(is_off.then_some(Action::MoveZ(level)))
    }
}

impl Feeder<'_> {
    /// Runs `work` again after each pause that comes from the machine's own controls.
    pub(super) fn through_pauses(
        &mut self,
        job: &Job,
        mut work: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut outcome = self.find_level(job.profile()).and_then(|()| work(self));
        while let Err(Fault::Paused) = outcome {
            let profile = self.tuned.clone().unwrap_or_else(|| job.profile().clone());
            outcome = self.sit_out_pause(&profile).and_then(|()| work(self));
        }
        outcome
    }

    /// The pen is raised first, since a macro that does so may itself move Z.
    fn find_level(&mut self, profile: &Profile) -> Result<()> {
        let machine = &self.machine;
        if machine.greeting.z_is_absolute
            && !profile.abilities().pen_is_on_an_axis
            && machine.level.is_none()
        {
            self.make_moves(profile, &[Action::Begin])?;
            self.machine.level = self.machine.anchor.rest.map(|[.., z]| z);
            self.flight.proved_seconds = 0.0;
        }
        Ok(())
    }

    fn sit_out_pause(&mut self, profile: &Profile) -> Result<()> {
        while self.machine.with_others(|it, wire| it.has_yielded(wire))? == Some(false) {
            if self.machine.protocol.shared().is_some_and(|it| it.waits_for_user()) {
                self.tell(Some(Hold::Controller));
            }
            self.take_request();
            if self.wanted == Wanted::Quit {
                return Err(Fault::Interrupted);
            }
        }
        // What the machine took only after its pause was not drawn where it belongs.
        self.flight.prove_accepted();
        let (proved, seconds) = (self.flight.proved, self.flight.proved_seconds);
        let [x, y, z] = self.machine.job_position()?.unwrap_or_default();
        self.flight = InFlight::new(proved, point(x, y));
        self.flight.proved_seconds = seconds;
        // A pen that has been parked high up stays there.
        let lift = match profile.z_heights().is_some_and(|it| (z - it.up) * it.upward() > 0.0) {
            true => &[Action::SetModes, Action::MoveZ(z)][..],
            false => &[Action::Begin],
        };
        self.make_moves(profile, lift)?;
        self.flight.proved_seconds = seconds;
        self.standing_by(Self::stay_paused)?;
        if let Some(way_back) = self.machine.way_back_to_level()? {
            self.make_moves(profile, &[Action::Begin, way_back])?;
            self.flight.proved_seconds = seconds;
        }
        Ok(())
    }

    /// Runs `wait`, which may last for hours, with the machine at rest.
    pub(super) fn standing_by(&mut self, wait: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.machine.with_others(|it, wire| it.stand_by(wire))? == Some(true) {
            self.want(Wanted::Pause);
        }
        wait(self)?;
        let keeps_z = self.machine.with_others(|it, wire| it.go_on(wire))?;
        self.machine.mind_z(keeps_z)
    }
}
