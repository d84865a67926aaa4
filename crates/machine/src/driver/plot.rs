//! Feeds a machine, pauses it, and stops it with the pen up whatever happens.

use penwalk_core::geom::point;

use super::axes::Axes;
use super::in_flight::InFlight;
use super::operator::Unattended;
use super::protocol::PollResult;
use super::{Errand, Fault, Hold, Machine, Operator, Request};
use crate::device::{Job, JobPosition, Profile, Stop};
use crate::encode::{Action, Chunk, Kind, Program};

/// Often enough that little is drawn again after a fault, and seldom enough to cost no time.
pub const CHECKPOINT_SECONDS: f64 = 15.0;
/// More than a coarse step and the rounding of a report.
const ARRIVAL_TOLERANCE_MM: f64 = 0.3;

/// A plot that did not finish.
#[derive(Debug)]
pub struct Stopped {
    pub fault: Fault,
    pub pen_is_up: bool,
}

#[derive(PartialEq)]
enum Fed {
    All,
    UntilPaused,
}

impl Machine {
    /// Plots `job` from `place` on, and returns only when the device has proved that it finished.
    pub fn plot(
        &mut self,
        job: &Job,
        place: JobPosition,
        operator: &mut dyn Operator,
    ) -> Result<(), Stopped> {
        self.guarded(job.profile(), place, operator, |machine, flight, operator| {
            machine.start(job.profile(), flight, operator)?;
            loop {
                let tuned = machine.tuned.clone().map(|profile| job.retuned(profile));
                let (job, start) = (tuned.as_ref().unwrap_or(job), flight.proved);
                flight.confirmed = start;
                let mut program =
                    Program::new(job, start, flight.pen_at, machine.greeting.abilities);
                if machine.feed(&mut program, flight, operator, |_| true)? == Fed::UntilPaused {
                    machine.make_moves(job.profile(), &[Action::Raise], flight, operator)?;
                    machine.stay_paused(flight, operator)?;
                    continue;
                }
                machine.come_to_rest(flight, operator)?;
                let Some((stop, after)) = job.next_stop(start) else {
                    flight.proved = job.end();
                    // An EBB's count may have begun elsewhere. The next plot expects it to be zero here.
                    return machine.anchor.rest.map_or(Ok(()), |rest| machine.declare(rest));
                };
                operator.proved(JobPosition::start_of(after.step - 1), flight.proved_seconds);
                flight.proved = JobPosition::start_of(after.step - 1);
                machine.attend(stop, flight, operator)?;
                flight.proved = after;
                machine.stay_paused(flight, operator)?;
            }
        })
    }

    /// Runs the profile's start commands, with the pen up.
    fn start(
        &mut self,
        profile: &Profile,
        flight: &mut InFlight,
        operator: &mut dyn Operator,
    ) -> Result<(), Fault> {
        let commands = Program::start(profile);
        if commands.is_empty() {
            return Ok(());
        }
        let lift =
            Program::by_hand(profile, &[Action::Begin], flight.pen_at, self.greeting.abilities);
        self.feed(&mut lift.into_iter().chain(commands), flight, operator, |_| false)?;
        self.come_to_rest(flight, operator)
    }

    /// Streams parts that were written elsewhere, each with the stop that follows it, if any.
    pub fn stream(
        &mut self,
        job: &Job,
        parts: impl IntoIterator<Item = (impl IntoIterator<Item = Chunk>, Option<Stop>)>,
        operator: &mut dyn Operator,
    ) -> Result<(), Stopped> {
        self.guarded(
            job.profile(),
            JobPosition::default(),
            operator,
            |machine, flight, operator| {
                for (chunks, stop) in parts {
                    let mut chunks = chunks.into_iter();

                    // The file's own modes are unknown here, so a pause waits until its pen is up.
                    while machine.feed(&mut chunks, flight, operator, Chunk::ends_a_stroke)?
                        == Fed::UntilPaused
                    {
                        machine.come_to_rest(flight, operator)?;
                        machine.stay_paused(flight, operator)?;
                    }
                    machine.come_to_rest(flight, operator)?;
                    if let Some(stop) = stop {
                        machine.attend(&stop, flight, operator)?;
                        machine.stay_paused(flight, operator)?;
                    }
                }
                flight.proved = job.end();
                Ok(())
            },
        )
    }

    /// Does a few things by hand, and waits until they are done.
    pub fn perform(
        &mut self,
        profile: &Profile,
        actions: &[Action],
        operator: &mut dyn Operator,
    ) -> Result<(), Stopped> {
        self.guarded(profile, JobPosition::default(), operator, |machine, flight, operator| {
            // Each move is checked, since a round trip that never began ends in the right place too.
            let actions = machine.safe_actions(actions);
            let is_checked = machine.gives_proof();
            for leg in
                actions.split_inclusive(|action| is_checked && matches!(action, Action::Travel(_)))
            {
                machine.make_moves(profile, leg, flight, operator)?;
                machine.confirm_height(profile, leg)?;
            }
            Ok(())
        })
    }

    /// Runs `work`. If that fails, halts the machine, saves the proof and tries to lift the pen.
    fn guarded(
        &mut self,
        profile: &Profile,
        place: JobPosition,
        operator: &mut dyn Operator,
        work: impl FnOnce(&mut Self, &mut InFlight, &mut dyn Operator) -> Result<(), Fault>,
    ) -> Result<(), Stopped> {
        let mut flight = InFlight::new(place, self.pen_at);
        self.publish_origin(operator);
        let outcome = work(self, &mut flight, operator);
        (self.wanted, self.hold) = (Request::Continue, None);
        operator.proved(flight.proved, flight.proved_seconds);
        let tuned = self.tuned.take();
        let profile = tuned.as_ref().unwrap_or(profile);
        let Err(fault) = outcome else {
            self.pen_at = flight.pen_at;
            return Ok(());
        };
        if fault.loses_position() {
            self.forget_position();
            self.publish_origin(operator);
        }
        let halted = self.halt(&fault, &mut flight);
        operator.proved(flight.proved, flight.proved_seconds);
        self.publish_origin(operator);
        let lifted = halted.and_then(|()| {
            let mut flight = InFlight::new(JobPosition::default(), self.pen_at);
            let lift = self.safe_actions(&[Action::Begin]);
            self.make_moves(profile, &lift, &mut flight, &mut Unattended)?;
            self.publish_origin(operator);
            self.confirm_height(profile, &[Action::Begin])
        });
        Err(Stopped { fault, pen_is_up: lifted.is_ok() && self.gives_proof() && self.can_lift })
    }

    /// Sends `actions` with no pause between them, and waits until they are done.
    fn make_moves(
        &mut self,
        profile: &Profile,
        actions: &[Action],
        flight: &mut InFlight,
        operator: &mut dyn Operator,
    ) -> Result<(), Fault> {
        let chunks = Program::by_hand(profile, actions, flight.pen_at, self.greeting.abilities);
        self.feed(&mut chunks.into_iter(), flight, operator, |_| false)?;
        self.come_to_rest(flight, operator)
    }

    fn feed(
        &mut self,
        chunks: &mut dyn Iterator<Item = Chunk>,
        flight: &mut InFlight,
        operator: &mut dyn Operator,
        may_pause_after: fn(&Chunk) -> bool,
    ) -> Result<Fed, Fault> {
        for chunk in chunks {
            if chunk.kind == Kind::Homeward {
                self.come_to_rest(flight, operator)?;
            }
            let ends_a_stroke = chunk.ends_a_stroke();
            let (may_stop, may_pause) = (chunk.kind != Kind::MidFlight, may_pause_after(&chunk));
            self.put(chunk, flight, operator)?;
            if ends_a_stroke && self.is_due_for_a_check(flight) {
                self.confirm(self.protocol.checkpoint(), flight, operator)?;
            }
            match self.wanted {
                Request::Pause if may_stop && may_pause => return Ok(Fed::UntilPaused),
                Request::Quit if may_stop => return Err(Fault::Interrupted),
                _ => {}
            }
        }
        Ok(Fed::All)
    }

    /// Sends `chunk` as soon as there is room, noting any request that is made meanwhile.
    fn put(
        &mut self,
        chunk: Chunk,
        flight: &mut InFlight,
        operator: &mut dyn Operator,
    ) -> Result<(), Fault> {
        loop {
            let within_proof = chunk.kind == Kind::Barrier && chunk.moves == 0
                || flight.has_room(&chunk)
                || flight.seconds() < self.protocol.seconds_ahead()
                || !self.gives_proof();
            if within_proof && self.protocol.has_room(&self.wire, flight, &chunk) {
                break;
            }
            let sign = self.listen(flight, operator)?;
            if self.wanted == Request::Quit && !flight.is_mid_flight() {
                return Err(Fault::Interrupted);
            }
            if sign == PollResult::NeedsBarrier && !within_proof {
                self.put_barrier(flight, operator)?;
            }
        }
        let may_move = !chunk.path.is_empty() || chunk.kind == Kind::Doubtful;
        if may_move && self.anchor.rest.take().is_some() {
            self.publish_origin(operator);
        }
        self.protocol.send(&mut self.wire, &chunk)?;
        flight.push(chunk);
        Ok(())
    }

    fn put_barrier(
        &mut self,
        flight: &mut InFlight,
        operator: &mut dyn Operator,
    ) -> Result<(), Fault> {
        self.protocol.barrier().into_iter().try_for_each(|chunk| self.put(chunk, flight, operator))
    }

    fn listen(
        &mut self,
        flight: &mut InFlight,
        operator: &mut dyn Operator,
    ) -> Result<PollResult, Fault> {
        let before = flight.proved_seconds;
        let sign = self.protocol.listen(&mut self.wire, flight)?;
        operator.proved(flight.proved, flight.proved_seconds);
        match sign {
            PollResult::Button if self.wanted == Request::Pause => self.want(Request::Continue),
            PollResult::Button => self.want(Request::Pause),
            _ if self.hold == Some(Hold::Paused) => {}
            PollResult::Waiting(hold) => self.tell(Some(hold), operator),
            _ if flight.proved_seconds > before => self.tell(None, operator),
            _ => {}
        }
        self.take_request(operator);
        Ok(sign)
    }

    fn take_request(&mut self, operator: &mut dyn Operator) {
        if let Some(request) = operator.request() {
            self.want(request);
        }
    }

    fn want(&mut self, request: Request) {
        if self.wanted != Request::Quit {
            self.wanted = request;
        }
    }

    fn tell(&mut self, hold: Option<Hold>, operator: &mut dyn Operator) {
        if std::mem::replace(&mut self.hold, hold) != hold {
            operator.waiting(hold);
        }
    }

    /// Waits for proof that all is drawn, and notes where the pen stands.
    fn come_to_rest(
        &mut self,
        flight: &mut InFlight,
        operator: &mut dyn Operator,
    ) -> Result<(), Fault> {
        self.anchor.rest = self.confirm(self.protocol.barrier(), flight, operator)?;
        if let Some([x, y, _]) = self.anchor.rest.filter(|_| flight.expected.is_none()) {
            flight.pen_at = point(x, y);
        }
        self.publish_origin(operator);
        Ok(())
    }

    fn is_due_for_a_check(&self, flight: &InFlight) -> bool {
        flight.unconfirmed_seconds > CHECKPOINT_SECONDS
            && flight.expected.is_some()
            && self.gives_proof()
    }

    /// Waits for `barrier`, and gives the controller's position, which must be the expected one.
    fn confirm(
        &mut self,
        barrier: Vec<Chunk>,
        flight: &mut InFlight,
        operator: &mut dyn Operator,
    ) -> Result<Option<Axes>, Fault> {
        barrier.into_iter().try_for_each(|chunk| self.put(chunk, flight, operator))?;
        while !flight.is_empty() {
            if self.listen(flight, operator)? == PollResult::NeedsBarrier {
                self.put_barrier(flight, operator)?;
            }
            if self.wanted == Request::Quit {
                return Err(Fault::Interrupted);
            }
        }
        let position = self.job_position()?;
        if let Some((expected, found)) = flight.expected.zip(position.map(|[x, y, _]| point(x, y)))
            && expected.distance_to(found) > ARRIVAL_TOLERANCE_MM
        {
            flight.rewind(Some(flight.confirmed));
            return Err(Fault::Astray { expected, found });
        }
        (flight.confirmed, flight.unconfirmed_seconds) = (flight.proved, 0.0);
        Ok(position)
    }

    /// A pause that was asked for on the way to `stop` comes first.
    fn attend(
        &mut self,
        stop: &Stop,
        flight: &mut InFlight,
        operator: &mut dyn Operator,
    ) -> Result<(), Fault> {
        self.stay_paused(flight, operator)?;
        while operator.attend(stop) {
            if !self.run_errands(flight, operator)? {
                return Ok(());
            }
        }
        Err(Fault::Interrupted)
    }

    /// Says whether there were any.
    fn run_errands(
        &mut self,
        flight: &mut InFlight,
        operator: &mut dyn Operator,
    ) -> Result<bool, Fault> {
        let (mut were_any, proved_seconds) = (false, flight.proved_seconds);
        while let Some(Errand { profile, actions }) = operator.errand() {
            (self.tuned, were_any) = (Some(profile.clone()), true);
            self.make_moves(&profile, &actions, flight, operator)?;
        }
        flight.proved_seconds = proved_seconds;
        Ok(were_any)
    }

    /// With the machine at rest, waits for as long as a pause is wanted.
    fn stay_paused(
        &mut self,
        flight: &mut InFlight,
        operator: &mut dyn Operator,
    ) -> Result<(), Fault> {
        self.take_request(operator);
        while self.wanted == Request::Pause {
            self.tell(Some(Hold::Paused), operator);
            self.listen(flight, operator)?;
            self.run_errands(flight, operator)?;
        }
        if self.wanted == Request::Quit {
            return Err(Fault::Interrupted);
        }
        self.tell(None, operator);
        Ok(())
    }
}
