//! Which settings, sources and machines are to meet, and which of them have.

use std::collections::BTreeMap;

use penwalk_engine::settings::{self, Setting, SourceKind};

use super::combination::Combination;
use super::samples::{self, MACHINES};

/// Places in the lists of settings, sources and kinds of machine. `None` stands for any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Goal {
    settings: [Option<usize>; 2],
    source: Option<usize>,
    machine: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    Open,
    Accepted,
    /// With no other settings, whichever values and machines were tried.
    Refused,
}

pub(super) struct Coverage(BTreeMap<Goal, State>);

fn place(setting: &Setting) -> Option<usize> {
    settings::all().element_offset(setting)
}

fn machine_kind(name: &str) -> Option<usize> {
    MACHINES.iter().position(|kind| kind.contains(&name))
}

impl Goal {
    pub(super) fn settings(self) -> impl Iterator<Item = &'static Setting> {
        self.settings.into_iter().flatten().map(|index| &settings::all()[index])
    }

    pub(super) fn sources(self) -> Vec<SourceKind> {
        let fits = |&(index, source): &(usize, SourceKind)| {
            self.source.is_none_or(|it| it == index)
                && samples::basis(source).is_some()
                && self.settings().all(|setting| setting.sources.contains(&source))
        };
        SourceKind::all().enumerate().filter(fits).map(|(_, source)| source).collect()
    }

    pub(super) fn machines(self) -> &'static [Vec<&'static str>] {
        self.machine.map_or(&MACHINES[..], |kind| &MACHINES[kind..=kind])
    }

    pub(super) fn is_met_by(self, combination: &Combination) -> bool {
        self.settings().all(|setting| combination.has(&setting.name))
            && self.machine.is_none_or(|kind| machine_kind(&combination.machine) == Some(kind))
    }

    fn kind(self) -> String {
        let what = ["sources", "settings", "pairs"][self.settings().count()];
        let by_source = self.source.filter(|_| what != "sources").map(|_| " by source");
        let by_machine = self.machine.map(|_| " by machine");
        [what, by_source.unwrap_or(""), by_machine.unwrap_or("")].concat()
    }
}

/// The goals with these settings that a combination meets.
fn goals(mut settings: [Option<usize>; 2], combination: &Combination) -> [Goal; 4] {
    settings.sort_unstable();
    let source = SourceKind::all().position(|it| it == combination.source);
    let machine = machine_kind(&combination.machine);
    [(None, None), (source, None), (None, machine), (source, machine)]
        .map(|(source, machine)| Goal { settings, source, machine })
}

impl Coverage {
    /// Every pair, every setting on each source, and each source and a file's settings on each kind of
    /// machine. The long run has every setting and every pair on each source and each kind of machine.
    pub(super) fn wanted(is_long: bool) -> Self {
        let taken = settings::all().iter().filter(|it| samples::why_left_out(it).is_none());
        let taken = Vec::from_iter([None].into_iter().chain(taken.map(place)));
        let any_or_each = |count| [None].into_iter().chain((0..count).map(Some));
        let mut all = BTreeMap::new();
        for settings in taken.iter().flat_map(|&one| taken.iter().map(move |&other| [one, other])) {
            for source in any_or_each(SourceKind::all().count()) {
                for machine in any_or_each(MACHINES.len()) {
                    let places = source.iter().chain(&machine).count();
                    let is_wanted = match settings {
                        [None, None] => places == 2,
                        [None, Some(it)] if machine.is_some() && !is_long => {
                            places == 1 && settings::all()[it].sources.contains(&SourceKind::File)
                        }
                        [None, Some(_)] => places == 1,
                        [one, other] => one < other && places <= usize::from(is_long),
                    };
                    let goal = Goal { settings, source, machine };
                    if is_wanted && !goal.sources().is_empty() {
                        all.insert(goal, State::Open);
                    }
                }
            }
        }
        Self(all)
    }

    pub(super) fn goals(&self) -> Vec<Goal> {
        self.0.keys().copied().collect()
    }

    pub(super) fn is_open(&self, goal: Goal) -> bool {
        self.0.get(&goal) == Some(&State::Open)
    }

    /// How many open goals `combination` would meet by taking `setting`.
    pub(super) fn gain(&self, combination: &Combination, setting: &Setting) -> usize {
        let others = [None].into_iter().chain(combination.given.iter().map(|it| place(it.0)));
        let met = others.flat_map(|other| goals([other, place(setting)], combination));
        met.filter(|&goal| self.is_open(goal)).count()
    }

    pub(super) fn accept(&mut self, combination: &Combination) {
        let given = [None].into_iter().chain(combination.given.iter().map(|it| place(it.0)));
        for pair in given.clone().flat_map(|one| given.clone().map(move |other| [one, other])) {
            for goal in goals(pair, combination) {
                self.0.entry(goal).and_modify(|state| *state = State::Accepted);
            }
        }
    }

    pub(super) fn refuse(&mut self, goal: Goal) {
        self.0.insert(goal, State::Refused);
    }

    /// A setting that one of its sources never accepts has bad samples, which would hide its pairs.
    pub(super) fn gaps(&self) -> Vec<String> {
        let is_gap = |&(goal, &state): &(&Goal, &State)| {
            state == State::Open || (state == State::Refused && goal.kind() == "settings by source")
        };
        let describe = |(goal, _): (&Goal, _)| {
            let names = Vec::from_iter(goal.settings().map(|setting| &setting.name));
            format!("{names:?} on {:?}", goal.sources())
        };
        self.0.iter().filter(is_gap).map(describe).collect()
    }

    pub(super) fn report(&self) -> String {
        let mut counts: BTreeMap<String, [usize; 3]> = BTreeMap::new();
        self.0
            .iter()
            .for_each(|(goal, &state)| counts.entry(goal.kind()).or_default()[state as usize] += 1);
        let row = |(kind, [open, accepted, refused]): (String, [usize; 3])| {
            format!("\n  {kind}: {accepted} accepted, {refused} refused, {open} not covered")
        };
        counts.into_iter().map(row).collect()
    }
}
