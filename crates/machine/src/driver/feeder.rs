//! Sends chunks as there is room, waits for their proof, and sees to pauses and stops.

use penwalk_core::geom::point;

use super::axes::Axes;
use super::in_flight::InFlight;
use super::protocol::PollResult;
use super::{Fault, Hold, Machine, Operator, PenTrial, Result, Wanted};
use crate::device::{JobPosition, Profile, Stop};
use crate::encode::{Action, Chunk, ChunkKind, Program};

/// Often enough that little is drawn again after a fault, and seldom enough to cost no time.
pub const CHECKPOINT_SECONDS: f64 = 15.0;
/// More than a coarse step and the rounding of a report.
const ARRIVAL_TOLERANCE_MM: f64 = 0.3;

#[derive(PartialEq)]
pub(super) enum Fed {
    All,
    UntilPaused,
}

pub(super) struct Feeder<'a> {
    pub(super) machine: &'a mut Machine,
    pub(super) flight: InFlight,
    pub(super) operator: &'a mut dyn Operator,
    /// The operator's latest request.
    pub(super) wanted: Wanted,
    /// What the operator was last told.
    hold: Option<Hold>,
    /// The profile as the user has changed it during the plot.
    pub(super) tuned: Option<Profile>,
}

impl<'a> Feeder<'a> {
    pub(super) fn new(
        machine: &'a mut Machine,
        from: JobPosition,
        operator: &'a mut dyn Operator,
    ) -> Self {
        let flight = InFlight::new(from, machine.pen_at);
        Self { machine, flight, operator, wanted: Wanted::Continue, hold: None, tuned: None }
    }

    /// Runs the profile's start commands, with the pen up.
    pub(super) fn start(&mut self, profile: &Profile) -> Result<()> {
        let commands = Program::start(profile);
        if commands.is_empty() {
            return Ok(());
        }
        let lift = Program::by_hand(
            profile,
            &[Action::Begin],
            self.flight.pen_at,
            self.machine.greeting.extras,
        );
        self.feed(&mut lift.into_iter().chain(commands), |_| false)?;
        self.come_to_rest()
    }

    /// Sends `actions` with no pause between them, and waits until they are done.
    pub(super) fn make_moves(&mut self, profile: &Profile, actions: &[Action]) -> Result<()> {
        let chunks =
            Program::by_hand(profile, actions, self.flight.pen_at, self.machine.greeting.extras);
        self.feed(&mut chunks.into_iter(), |_| false)?;
        self.come_to_rest()
    }

    pub(super) fn feed(
        &mut self,
        chunks: &mut dyn Iterator<Item = Chunk>,
        may_pause_after: fn(&Chunk) -> bool,
    ) -> Result<Fed> {
        for chunk in chunks {
            if chunk.kind == ChunkKind::Homeward {
                self.come_to_rest()?;
            }
            let ends_a_stroke = chunk.ends_a_stroke();
            let (may_stop, may_pause) =
                (chunk.kind != ChunkKind::MidFlight, may_pause_after(&chunk));
            self.put(chunk)?;
            if ends_a_stroke && self.is_due_for_a_check() {
                self.confirm(self.machine.protocol.checkpoint())?;
            }
            match self.wanted {
                Wanted::Pause if may_stop && may_pause => return Ok(Fed::UntilPaused),
                Wanted::Quit if may_stop => return Err(Fault::Interrupted),
                _ => {}
            }
        }
        Ok(Fed::All)
    }

    /// Sends `chunk` as soon as there is room, noting any request that is made meanwhile.
    fn put(&mut self, chunk: Chunk) -> Result<()> {
        loop {
            let within_proof = chunk.kind == ChunkKind::Barrier && chunk.moves == 0
                || self.flight.has_room(&chunk)
                || self.flight.seconds() < self.machine.protocol.seconds_ahead()
                || !self.machine.gives_proof();
            if within_proof
                && self.machine.protocol.has_room(&self.machine.wire, &self.flight, &chunk)
            {
                break;
            }
            let sign = self.listen()?;
            if self.wanted == Wanted::Quit && !self.flight.is_mid_flight() {
                return Err(Fault::Interrupted);
            }
            if sign == PollResult::NeedsBarrier && !within_proof {
                self.put_barrier()?;
            }
        }
        let may_move = !chunk.path.is_empty() || chunk.kind == ChunkKind::Doubtful;
        if may_move && self.machine.anchor.rest.take().is_some() {
            self.machine.publish_origin(self.operator);
        }
        self.machine.protocol.send(&mut self.machine.wire, &chunk)?;
        self.flight.push(chunk);
        Ok(())
    }

    fn put_barrier(&mut self) -> Result<()> {
        self.machine.protocol.barrier().into_iter().try_for_each(|chunk| self.put(chunk))
    }

    fn listen(&mut self) -> Result<PollResult> {
        let before = self.flight.proved_seconds;
        let sign = self.machine.protocol.listen(&mut self.machine.wire, &mut self.flight)?;
        self.operator.proved(self.flight.proved, self.flight.proved_seconds);
        match sign {
            PollResult::Button if self.wanted == Wanted::Pause => self.want(Wanted::Continue),
            PollResult::Button => self.want(Wanted::Pause),
            _ if self.hold == Some(Hold::Paused) => {}
            PollResult::Waiting(hold) => self.tell(Some(hold)),
            _ if self.flight.proved_seconds > before => self.tell(None),
            _ => {}
        }
        self.take_request();
        Ok(sign)
    }

    pub(super) fn take_request(&mut self) {
        if let Some(request) = self.operator.request() {
            self.want(request);
        }
    }

    pub(super) fn want(&mut self, request: Wanted) {
        if self.wanted != Wanted::Quit {
            self.wanted = request;
        }
    }

    pub(super) fn tell(&mut self, hold: Option<Hold>) {
        if std::mem::replace(&mut self.hold, hold) != hold {
            self.operator.waiting(hold);
        }
    }

    /// Waits for proof that all is drawn, and notes where the pen stands.
    pub(super) fn come_to_rest(&mut self) -> Result<()> {
        self.machine.anchor.rest = self.confirm(self.machine.protocol.barrier())?;
        if let Some([x, y, _]) = self.machine.anchor.rest.filter(|_| self.flight.expected.is_none())
        {
            self.flight.pen_at = point(x, y);
        }
        self.machine.publish_origin(self.operator);
        Ok(())
    }

    fn is_due_for_a_check(&self) -> bool {
        self.flight.unconfirmed_seconds > CHECKPOINT_SECONDS
            && self.flight.expected.is_some()
            && self.machine.gives_proof()
    }

    /// Waits for `barrier`, and gives the controller's position, which must be the expected one.
    fn confirm(&mut self, barrier: Vec<Chunk>) -> Result<Option<Axes>> {
        barrier.into_iter().try_for_each(|chunk| self.put(chunk))?;
        while !self.flight.is_empty() {
            if self.listen()? == PollResult::NeedsBarrier {
                self.put_barrier()?;
            }
            if self.wanted == Wanted::Quit {
                return Err(Fault::Interrupted);
            }
        }
        let position = self.machine.job_position()?;
        if let Some((expected, found)) =
            self.flight.expected.zip(position.map(|[x, y, _]| point(x, y)))
            && expected.distance_to(found) > ARRIVAL_TOLERANCE_MM
        {
            self.flight.rewind(Some(self.flight.confirmed));
            return Err(Fault::Astray { expected, found });
        }
        self.flight.confirm();
        Ok(position)
    }

    /// A pause that was asked for on the way to `stop` comes first.
    pub(super) fn attend(&mut self, stop: &Stop) -> Result<()> {
        self.stay_paused()?;
        while self.operator.attend(stop) {
            if !self.run_pen_trials()? {
                return Ok(());
            }
        }
        Err(Fault::Interrupted)
    }

    /// Says whether there were any.
    fn run_pen_trials(&mut self) -> Result<bool> {
        let (mut were_any, proved_seconds) = (false, self.flight.proved_seconds);
        while let Some(PenTrial { profile, actions }) = self.operator.pen_trial() {
            (self.tuned, were_any) = (Some(profile.clone()), true);
            self.make_moves(&profile, &actions)?;
        }
        self.flight.proved_seconds = proved_seconds;
        Ok(were_any)
    }

    /// With the machine at rest, waits for as long as a pause is wanted.
    pub(super) fn stay_paused(&mut self) -> Result<()> {
        self.take_request();
        while self.wanted == Wanted::Pause {
            self.tell(Some(Hold::Paused));
            self.listen()?;
            self.run_pen_trials()?;
        }
        if self.wanted == Wanted::Quit {
            return Err(Fault::Interrupted);
        }
        self.tell(None);
        Ok(())
    }
}
