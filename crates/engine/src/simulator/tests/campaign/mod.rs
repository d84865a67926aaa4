//! The fault campaign: things go wrong at random moments, and the plot is resumed until it is done.
//!
//! Each run drives the real session and keeps a real journal. `PENWALK_RUNS` sets how many there
//! are, and `PENWALK_SEED` repeats one alone and shows its talk with the machine.

mod fate;
mod paper;
mod verdict;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use penwalk_core::parallel;
use penwalk_core::problem::{ErrorKind, WarningKind};
use penwalk_machine::device::{Job, JobPosition, Profile, Reinking};
use penwalk_sim as sim;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::lifts::quickened;
use super::{VirtualPlotter, fraction, machines, named, setup};
use crate::connection::{Connection, Endpoint};
use crate::pipeline::ResumeSettings;
use crate::plot::{Plot, PlotKind};
use crate::session::{Asking, Command, DirectSession, Failure};
use crate::store::{PlotState, SavedPlot, Store};
use fate::{Fate, FaultyLine, Killed, MISHAPS, Mishap, NETWORK_MISHAPS, Person};
use paper::{Damage, InkedPaper};
use verdict::Group;

const USUAL_ROUNDS: u64 = 2;
/// Nothing is opened by this name, since each session is handed its line.
const PORT: &str = "the campaign's line";

#[derive(Default)]
struct Tally {
    runs: u32,
    with_several: u32,
    stopped: u32,
    helped: u32,
    /// Runs with damage after a stop that reported a fault, and without one.
    damaged: [u32; 2],
    most_stray_mm: f64,
    most_twice: usize,
}

impl Tally {
    fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        self.with_several += other.with_several;
        self.stopped += other.stopped;
        self.helped += other.helped;
        self.damaged = [0, 1].map(|index| self.damaged[index] + other.damaged[index]);
        self.most_stray_mm = self.most_stray_mm.max(other.most_stray_mm);
        self.most_twice = self.most_twice.max(other.most_twice);
    }
}

/// A kind of link, the machines that are tried on it, and what can go wrong there.
struct Field {
    is_networked: bool,
    machines: Vec<Profile>,
    mishaps: &'static [Mishap],
    /// Runs that are always made.
    rare_seeds: &'static [u64],
}

impl Field {
    fn profile(&self, seed: u64) -> &Profile {
        &self.machines[seed as usize % self.machines.len()]
    }

    fn group(&self, seed: u64) -> Group {
        if self.is_networked { Group::Network } else { Group::of(self.profile(seed)) }
    }
}

struct Run {
    job: Arc<Job>,
    group: Group,
    store: Store,
    fate: Rc<RefCell<Fate>>,
    tally: Tally,
    has_reported_a_fault: bool,
}

impl Run {
    fn new(seed: u64, field: &Field, store: Store) -> Self {
        let (profile, mishaps) = (field.profile(seed), field.mishaps);
        let first = mishaps[seed as usize / field.machines.len() % mishaps.len()];
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        // The larger drawing outlasts a check on every machine.
        let strokes = if random.next_u64().is_multiple_of(6) { 42 } else { 9 };
        let drawing = paper::drawing(&mut random, strokes);
        // A third of the runs lift quickly, and another third dip a brush.
        let mut habits = Xoshiro256PlusPlus::seed_from_u64(!seed);
        let habit = habits.next_u64() % 3;
        let profile = &quickened(profile.clone(), habit == 1, habit == 1);
        let dipping = (habit == 2).then_some(Reinking { load_mm: 90.0, well: Some(paper::WELL) });
        let job = Job::new(profile, [&drawing].into_iter(), dipping).unwrap();
        let mut setup = setup(profile).unwrap();
        (setup.seed, setup.is_networked) = (Some(seed), field.is_networked);
        let simulator =
            VirtualPlotter::with_setup(setup, job.profile(), job.placement().page).simulator;
        let seconds = 1.1 * job.seconds_from(JobPosition::default()) + 8.0;
        let mut pending = vec![(seconds * fraction(&mut random), first)];
        // Another may strike while the first is being dealt with, or in the resumed plot.
        while pending.len() < 3 && random.next_u64().is_multiple_of(3) {
            let span = if random.next_u64().is_multiple_of(2) { 1.0 } else { seconds };
            let mishap = mishaps[random.next_u64() as usize % mishaps.len()];
            pending.push((pending[pending.len() - 1].0 + span * fraction(&mut random), mishap));
        }
        let pending =
            pending.into_iter().map(|(at, mishap)| (Duration::from_secs_f64(at), mishap)).collect();
        let fate = Fate {
            simulator,
            random,
            pending,
            blows: Vec::new(),
            pens: Vec::new(),
            times_helped: 0,
            touches: 0,
            hides_stalls: habits.next_u64().is_multiple_of(2),
            warnings: Vec::new(),
        };
        Self {
            job: Arc::new(job),
            group: field.group(seed),
            store,
            fate: Rc::new(RefCell::new(fate)),
            tally: Tally { runs: 1, ..Tally::default() },
            has_reported_a_fault: false,
        }
    }

    fn saved(&self) -> Option<SavedPlot> {
        let (mut plots, warnings) = self.store.plots();
        assert!(plots.len() <= 1 && warnings.is_empty(), "{warnings:?}");
        plots.pop()
    }

    /// As `penwalk resume` if there is a journal, and else as `penwalk plot`. `None` if it is killed.
    fn session(&self) -> Option<Result<(), Failure>> {
        let plot = match self.saved() {
            Some(saved) => {
                let profile = saved.profile().clone();
                let (title, job, resumed) =
                    ResumeSettings::default().prepare(Some((saved, profile))).unwrap();
                Plot { title, job: job.into(), kind: PlotKind::Resume(resumed) }
            }
            None => Plot { title: "A run".into(), job: self.job.clone(), kind: PlotKind::New },
        };
        let (profile, endpoint) = (self.job.profile().clone(), Endpoint::Port(PORT.into()));
        let connection = Connection { profile, endpoint, at_origin: false };
        let person = Person { fate: self.fate.clone(), question: None };
        let mut session = DirectSession::new(&self.store, &connection, Asking::WhenNeeded, person)
            .over(Box::new(FaultyLine::new(&self.fate)));
        match panic::catch_unwind(AssertUnwindSafe(|| session.run(Command::Plot(plot)))) {
            Ok(outcome) => Some(outcome.map(drop)),
            Err(cause) if cause.is::<Killed>() => None,
            Err(cause) => panic::resume_unwind(cause),
        }
    }

    fn judge_message(&mut self, failure: &Failure, earlier_blows: usize) -> Result<(), String> {
        let fate = self.fate.borrow();
        let (recent, now) = (&fate.blows[earlier_blows..], fate.simulator.borrow().now());
        let is_true = if self.group == Group::Network {
            verdict::is_true_on_network
        } else {
            verdict::is_true
        };
        let unnoticed =
            recent.iter().find(|blow| blow.mishap == Mishap::HalfOpen).map(|blow| now - blow.time);
        if let Some(span) = unnoticed.filter(|it| it.as_secs_f64() > verdict::SECONDS_TO_NOTICE) {
            return Err(format!("a dead link was noticed only after {span:.1?}"));
        } else if failure.pen_is_up == Some(true) && fate.simulator.borrow().pen_is_down() {
            return Err(format!("it said that the pen was up, after \"{failure}\""));
        } else if !is_true(&failure.error, &fate.blows, recent) {
            return Err(format!("a false message: {failure}"));
        }
        self.has_reported_a_fault |= failure.error.kind() != ErrorKind::Interrupted;
        Ok(())
    }

    /// The machine runs on with what it holds, and somebody comes to type the command.
    fn wait_for_the_user(&self, earlier_blows: usize) {
        let fate = self.fate.borrow();
        let mut simulator = fate.simulator.borrow_mut();
        simulator.run_until_rest();
        let restarts = |blow: &fate::Blow| {
            matches!(blow.mishap, Mishap::KillAndReboot | Mishap::CtrlCAndReboot)
        };
        if fate.blows[earlier_blows..].iter().any(restarts) {
            simulator.inject(sim::Glitch::Reboot);
        }
        let has_restarted = |blow: &fate::Blow| restarts(blow) || blow.mishap == Mishap::Reboot;
        if self.group == Group::Klipper && fate.blows[earlier_blows..].iter().any(has_restarted) {
            // Its owner homes it.
            simulator.push_to_origin();
        }
        let later = simulator.now() + Duration::from_secs(5);
        simulator.advance_to(later);
    }

    fn judge_repeats(&mut self, from: JobPosition) -> Result<(), String> {
        let fate = self.fate.borrow();
        let twice = InkedPaper::of(&self.job, &fate).inked_after(from);
        let Some(&last) = twice.last() else { return Ok(()) };
        let seconds = self.job.seconds_from(from) - self.job.seconds_from(last);
        if !verdict::may_go_back(self.group, &fate.blows) {
            self.tally.most_twice = self.tally.most_twice.max(twice.len());
        }
        match verdict::may_repeat(&self.job, &fate.blows, twice.len(), seconds) {
            true => Ok(()),
            false => Err(format!("{} moves, or {seconds:.1} s, were drawn twice", twice.len())),
        }
    }

    fn judge_sheet(&mut self) -> Result<(), String> {
        let fate = self.fate.borrow();
        let damage = InkedPaper::of(&self.job, &fate).damage();
        let allowed = verdict::allowed(&self.job, &fate.blows, self.has_reported_a_fault);
        if damage.strokes_with_gaps > allowed.strokes_with_gaps
            || damage.stray_lines > allowed.stray_lines && damage.stray_mm > allowed.stray_mm
        {
            return Err(format!("{damage:?}, reported: {}", self.has_reported_a_fault));
        }
        let dips = InkedPaper::of(&self.job, &fate).dips();
        if dips + allowed.strokes_with_gaps < self.job.dips() {
            return Err(format!("{dips} of {} dips were made", self.job.dips()));
        }
        let has_warned = fate.warnings.iter().any(|it| {
            it.kind() == WarningKind::Controller && it.to_string().contains("nothing proves")
        });
        if self.group == Group::Cutter && !has_warned {
            return Err("it did not say that nothing is proved".into());
        }
        let only_ctrl_c = fate.blows.iter().all(|blow| blow.mishap == Mishap::CtrlC);
        if only_ctrl_c && fate.times_helped > 0 {
            return Err("it needed help after Ctrl-C".into());
        }
        self.tally.damaged[usize::from(!self.has_reported_a_fault)] =
            u32::from(damage != Damage::default());
        self.tally.most_stray_mm = damage.stray_mm;
        self.tally.with_several = u32::from(fate.blows.len() > 1);
        self.tally.helped = u32::from(fate.times_helped > 0);
        Ok(())
    }

    fn carry_out(&mut self) -> Result<(), String> {
        let mut messages = Vec::new();
        // Each mishap may end one session, and a long stall the next ones too.
        for _ in 0..9 {
            let earlier_blows = self.fate.borrow().blows.len();
            let is_new = self.saved().is_none();
            let ending = self.session();
            if is_new {
                // Setting a machine up for a new plot is no fault's doing.
                self.fate.borrow_mut().times_helped = 0;
            }
            match ending {
                Some(Ok(())) => {
                    let simulator = self.fate.borrow().simulator.clone();
                    if self.group != Group::Cutter && simulator.borrow().pen_is_down() {
                        return Err("it finished with the pen down".into());
                    }
                    simulator.borrow_mut().run_until_rest();
                    return self
                        .judge_sheet()
                        .map_err(|fault| format!("{fault}, after {messages:?}"));
                }
                Some(Err(failure)) => {
                    self.judge_message(&failure, earlier_blows)?;
                    messages.push(failure.error.cause().to_string());
                }
                None => {}
            }
            self.tally.stopped = 1;
            self.wait_for_the_user(earlier_blows);
            match self.saved() {
                Some(plot) if plot.state() == PlotState::Finished => return self.judge_sheet(),
                Some(plot) => self
                    .judge_repeats(plot.position())
                    .map_err(|fault| format!("{fault}, after {messages:?}"))?,
                None => {}
            }
        }
        Err(format!("it never finished: {messages:?}"))
    }
}

fn run(seed: u64, field: &Field, shows_talk: bool) -> Result<Tally, String> {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Run::new(seed, field, Store::new(folder.path(), folder.path()));
    let outcome = run.carry_out();
    let logs = std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
    for log in logs.filter(|path| shows_talk && path.extension() == Some("log".as_ref())) {
        println!("{}", std::fs::read_to_string(log).unwrap());
    }
    let blows = Vec::from_iter(run.fate.borrow().blows.iter().map(|blow| {
        let damage =
            blow.damage.as_ref().map(|[sent, arrived]| format!(" ({sent} became {arrived})"));
        format!("{:?} at {:.2?}{}", blow.mishap, blow.time, damage.unwrap_or_default())
    }));
    outcome.map(|()| run.tally).map_err(|fault| {
        format!("seed {seed}, {}, {}: {fault}", field.profile(seed).name, blows.join(", "))
    })
}

#[test]
fn every_run_ends_in_true_messages_and_a_sheet_within_its_bounds() {
    // Runs that have failed. A seed picks its machine and mishap by place, so these lists keep their order.
    let rare_seeds = &[1088, 2301, 3761, 4509, 7906];
    conduct(&Field { is_networked: false, machines: machines(), mishaps: &MISHAPS, rare_seeds });
}

#[test]
fn over_a_network_a_dead_link_is_soon_noticed_and_no_ink_is_lost() {
    let machines = ["fluidnc", "fluidnc-servo", "fluidnc-wall", "grblhal"].map(named).into();
    conduct(&Field { is_networked: true, machines, mishaps: &NETWORK_MISHAPS, rare_seeds: &[] });
}

fn conduct(field: &Field) {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let round = (field.machines.len() * field.mishaps.len()) as u64;
    let (only, runs) =
        (number("PENWALK_SEED"), number("PENWALK_RUNS").unwrap_or(USUAL_ROUNDS * round));
    let rare = field.rare_seeds.iter().copied().filter(|&seed| seed >= runs);
    let seeds = only.map_or_else(|| Vec::from_iter((0..runs).chain(rare)), |seed| vec![seed]);
    let outcomes =
        parallel::map(seeds, |seed| (field.group(seed), run(seed, field, only.is_some())));
    let (mut tallies, mut failures) = (BTreeMap::<_, Tally>::new(), Vec::new());
    for (group, outcome) in outcomes {
        match outcome {
            Ok(tally) => tallies.entry(group).or_default().add(&tally),
            Err(failure) => failures.push(failure),
        }
    }
    println!(
        "| Protocol | Runs | Several faults | Resumed | Origin set by hand | Damage, reported | Damage, silent | Most stray ink, mm | Most moves twice |"
    );
    for (group, tally) in &tallies {
        let Tally { runs, with_several, stopped, helped, most_stray_mm, most_twice, .. } = tally;
        let [reported, silent] = tally.damaged;
        println!(
            "| {group:?} | {runs} | {with_several} | {stopped} | {helped} | {reported} | {silent} | {most_stray_mm:.0} | {most_twice} |"
        );
    }
    assert!(
        failures.is_empty(),
        "{} of {runs} runs failed:\n{}",
        failures.len(),
        failures.join("\n")
    );
    let stopped: u32 = tallies.values().map(|tally| tally.stopped).sum();
    assert!(
        only.is_some() || u64::from(stopped) > runs / 3,
        "only {stopped} runs were stopped by a fault"
    );
}
