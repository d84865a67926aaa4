//! What a G-code file's habits tell about which value of a signal lowers its pen.

use std::collections::BTreeMap;

use penwalk_core::geom::{BedFrame, Point, Vector};

use super::pen_rule::{Signal, Threshold};

/// A file with more heights or powers than this is a relief or a photograph; the first ones tell.
const MAX_LEVELS: usize = 4096;

/// A pen has two levels, and perhaps one to park at and one to press harder.
const MAX_PEN_LEVELS: usize = 4;

/// How many votes one reading must be ahead by. No weak sign alone has as many.
const CLEAR_LEAD: f64 = 2.0;

/// A pen may creep so far while it is on its way up or down.
pub(super) const CREEP_MM: f64 = 0.06;

/// Less than this share of a whole lift is only a lighter touch.
const LEAST_LIFT: f64 = 0.25;

/// A signal's value, in thousandths.
type Level = i64;

/// What a file does while a signal has one value.
#[derive(Clone, Copy, Default)]
struct Habits {
    feeds: usize,
    rapids: usize,
    /// How often the signal takes this value, and how often the carriage then moves.
    visits: usize,
    runs: usize,
    corners: usize,
    /// Which change last set it.
    last_set: usize,
    /// Whether it is ever set straight after the level of the first run.
    follows_first: bool,
}

impl Habits {
    fn only_travels(&self) -> bool {
        self.rapids > 0 && self.feeds == 0
    }

    fn share_of_rapids(&self) -> f64 {
        self.rapids as f64 / (self.rapids + self.feeds) as f64
    }

    /// Straight pieces to a run. Travel has one, however finely it is cut up.
    fn pieces(&self) -> f64 {
        1.0 + self.corners as f64 / self.runs as f64
    }
}

/// The moves between two changes of the signal.
#[derive(Clone, Copy)]
struct Stretch {
    level: Level,
    /// The change that began it.
    change: usize,
    heading: Vector<BedFrame>,
    corners: usize,
    ends_at_home: bool,
}

/// How the file would be read, and whether the opposite reading is nearly as likely.
pub(super) struct LiftGuess {
    pub(super) switch: Threshold,
    pub(super) is_in_doubt: bool,
}

/// What a file does with one signal.
#[derive(Default)]
pub(super) struct Evidence {
    levels: BTreeMap<Level, Habits>,
    current: Option<Level>,
    first_run: Option<Stretch>,
    last_run: Option<Stretch>,
    /// Of the levels between the first run and the second, the farthest from the first's.
    first_lowering: Option<Level>,
    moved_while_unset: bool,
    /// Whether values are given on the lines of moves, as a laser's power is.
    pub(super) is_set_in_moves: bool,
    pub(super) changes: usize,
}

impl Evidence {
    pub(super) fn set(&mut self, level: f64) {
        let level = (level * 1000.0).round().clamp(-1e15, 1e15) as Level;
        let before = self.current.replace(level);
        if before != Some(level) {
            self.changes += 1;
            if let Some((first, last)) = self.first_run.zip(self.last_run)
                && first.change == last.change
            {
                let seen = self.first_lowering.into_iter().chain([level]);
                self.first_lowering = seen.max_by_key(|it| it.abs_diff(first.level));
            }
            if self.levels.len() < MAX_LEVELS || self.levels.contains_key(&level) {
                let habits = self.levels.entry(level).or_default();
                (habits.visits, habits.last_set) = (habits.visits + 1, self.changes);
                habits.follows_first |= self.first_run.is_some_and(|run| Some(run.level) == before);
            }
        }
    }

    /// For a signal that is first set after the carriage has moved, or before.
    pub(super) fn new(has_moved: bool) -> Self {
        Self { moved_while_unset: has_moved, ..Self::default() }
    }

    /// Whether it goes back and forth between a few levels.
    pub(super) fn is_like_a_pen(&self) -> bool {
        self.changes > 2 && self.levels.len() <= MAX_PEN_LEVELS
    }

    pub(super) fn has_level(&self, level: f64) -> bool {
        self.levels.keys().any(|&known| (value(known) - level).abs() < 1e-3)
    }

    pub(super) fn level(&self) -> Option<f64> {
        self.current.map(value)
    }

    /// Notes a move across the paper.
    pub(super) fn moved(&mut self, from: Point<BedFrame>, to: Point<BedFrame>, is_rapid: bool) {
        if from.distance_to(to) <= CREEP_MM {
            return;
        }
        let Some(level) = self.current else {
            self.moved_while_unset = true;
            return;
        };
        let Some(habits) = self.levels.get_mut(&level) else { return };
        *if is_rapid { &mut habits.rapids } else { &mut habits.feeds } += 1;
        let (heading, change) = ((to - from).normalize(), self.changes);
        let going_on = self.last_run.filter(|run| run.change == change);
        habits.runs += usize::from(going_on.is_none());
        let mut run =
            going_on.unwrap_or(Stretch { level, change, heading, corners: 0, ends_at_home: false });
        if run.heading.dot(heading) < 0.999 {
            (run.heading, run.corners) = (heading, run.corners + 1);
            habits.corners += 1;
        }
        run.ends_at_home = to.to_vector().square_length() < 1e-6;
        self.last_run = Some(run);
        if self.first_run.is_none_or(|first| first.change == change) {
            self.first_run = Some(run);
        }
    }

    /// `None` if the signal does not go up and down.
    pub(super) fn reading(&self, signal: Signal) -> Option<LiftGuess> {
        let switch = |[down, up]: [Level; 2]| Threshold::new(signal, value(down), value(up));
        let is_power = signal.is_output() && self.is_power();
        let usual = match signal {
            Signal::Z => self.heights()?,
            _ if is_power => [self.busiest_but(0)?, 0],
            _ => self.positions(signal)?,
        };
        if usual[0] == usual[1] {
            return None;
        }
        let Some([one, other]) = self.rivals(signal, usual).filter(|_| !is_power) else {
            return Some(LiftGuess { switch: switch(usual), is_in_doubt: false });
        };
        let lead = self.votes_for_up(signal, one, other) - self.votes_for_up(signal, other, one);
        let [down, up] = if lead > 0.0 { [other, one] } else { [one, other] };
        // The usual reading also sorts the file's further levels.
        let usual = switch(usual);
        let agrees = usual.is_down(value(down)) && !usual.is_down(value(up));
        let switch = if agrees { usual } else { switch([down, up]) };
        Some(LiftGuess { switch, is_in_doubt: lead.abs() < CLEAR_LEAD })
    }

    /// penwalk's own files need no guess: they travel to the first stroke, and end, with the pen up.
    pub(super) fn own_reading(&self, signal: Signal) -> Option<LiftGuess> {
        let up = self.first_run.map(|run| run.level).filter(|&up| self.current == Some(up))?;
        let down = self.first_lowering.filter(|&down| down != up)?;
        // A pen that is lowered from all the way up draws, however lightly. Only Z comes down by stages.
        let lowered = self.levels(|it| it.follows_first).filter(|_| signal != Signal::Z);
        let down = lowered.chain([down]).min_by_key(|level| level.abs_diff(up))?;
        let share = |level: Level| (level - down) as f64 / (up - down) as f64;
        let low_lifts = self.levels(|_| true).filter(|&it| (LEAST_LIFT..1.0).contains(&share(it)));
        let up = low_lifts.min_by_key(|level| level.abs_diff(down)).unwrap_or(up);
        Some(LiftGuess {
            switch: Threshold::new(signal, value(down), value(up)),
            is_in_doubt: false,
        })
    }

    fn levels(&self, is_wanted: fn(&Habits) -> bool) -> impl DoubleEndedIterator<Item = Level> {
        self.levels.iter().filter(move |(_, habits)| is_wanted(habits)).map(|(&level, _)| level)
    }

    fn busiest_but(&self, up: Level) -> Option<Level> {
        let others = self.levels.iter().filter(|&(&level, _)| level != up);
        let busiest = others.max_by_key(|&(&level, it)| (it.feeds, it.visits, level != 0));
        busiest.map(|(&level, _)| level)
    }

    /// Whether an output is a laser's power, at which every value but 0 draws.
    fn is_power(&self) -> bool {
        let rapids_are_dark = self.levels(|it| it.feeds > 0 && it.rapids > 0).count() > 1;
        let travels = self.levels.iter().any(|(&level, it)| it.rapids > 0 || level == 0);
        self.levels(Habits::only_travels).all(|level| level == 0)
            && ((rapids_are_dark && self.levels.get(&0).is_none_or(|off| off.feeds == 0))
                || (self.is_set_in_moves && travels))
    }

    /// Down and up, if lower is down unless all travel is below all drawing.
    fn heights(&self) -> Option<[Level; 2]> {
        let (lowest, highest) = (self.levels(|_| true).next()?, self.levels(|_| true).next_back()?);
        let lowest_drawn = self.levels(|habits| habits.feeds > 0).next();
        let dots = Some(highest).filter(|level| self.levels[level].visits > 2);
        if let Some((down, up)) =
            lowest_drawn.or(dots).zip(self.levels(Habits::only_travels).next_back())
            && up < down
            && self.first_run.is_some_and(|run| run.level <= up)
        {
            return Some([down, up]);
        }
        let bottom = lowest_drawn.filter(|&level| level < highest).unwrap_or(lowest);
        Some(match self.levels(Habits::only_travels).find(|&level| level > bottom) {
            Some(up) if bottom > 0 || up <= 0 => {
                let drawn = self.levels(|habits| habits.feeds > 0).rfind(|&level| level < up);
                [drawn.unwrap_or(bottom), up]
            }
            up => [bottom, up.unwrap_or(highest)],
        })
    }

    /// Down and up, if up is where the file travels and down is where it draws the most.
    fn positions(&self, signal: Signal) -> Option<[Level; 2]> {
        let moves_while_off = self.levels.get(&0).is_some_and(|habits| habits.feeds > 0);
        let is_on_or_off = self.levels.keys().filter(|&&level| level != 0).count() == 1;
        let travel = self.levels(Habits::only_travels).max_by_key(|it| self.levels[it].rapids);
        let off = signal.is_output().then_some(0);
        // A laser that is left on between strokes relies on its rapids being dark.
        let draws_nowhere_else =
            |up: &Level| self.levels.iter().all(|(level, it)| level == up || it.feeds == 0);
        let has_dots = self.levels(|it| it.runs == 0 && it.visits > 1).any(|level| level != 0);
        let first = self.first_run.map(|run| run.level);
        let first = first.filter(|up| off.is_none() || has_dots || !draws_nowhere_else(up));
        let is_on_alone = is_on_or_off && !self.levels.contains_key(&0);
        let travel = travel.filter(|_| !(is_on_alone && off.is_some()));
        let up = travel.or(off.filter(|_| moves_while_off || is_on_or_off)).or(first).or(off)?;
        let down = self.busiest_but(up)?;
        // Short hops may be made lower than long ones.
        let is_between =
            |level: &Level| *level != down && (up.min(down)..=up.max(down)).contains(level);
        let hops = self.levels(Habits::only_travels).filter(is_between);
        Some([down, hops.min_by_key(|level| level.abs_diff(down)).unwrap_or(up)])
    }

    /// The two levels that the file goes back and forth between, if either could be up.
    fn rivals(&self, signal: Signal, usual: [Level; 2]) -> Option<[Level; 2]> {
        let mut moving = Vec::from_iter(self.levels.iter().filter(|(_, habits)| habits.runs > 0));
        moving.sort_by_key(|(_, habits)| std::cmp::Reverse((habits.visits, habits.rapids)));
        // A level that is only for parking must not stand in for the one that draws or makes dots.
        if let [(_, first), (_, second), ..] = moving[..] {
            let both_travel = first.only_travels() && second.only_travels();
            let draws = moving.iter().copied().find(|(_, it)| both_travel && it.feeds > 0);
            let mut idle = self.levels.iter().filter(|(_, habits)| habits.runs == 0);
            let enough = if both_travel { first.visits.max(2) } else { 2 * second.visits + 2 };
            let dots = idle.find(|(_, it)| it.visits >= enough);
            moving[1] = draws.or(dots).unwrap_or(moving[1]);
        }
        match moving[..] {
            [] => None,
            [_] => usual.iter().all(|level| self.levels.contains_key(level)).then_some(usual),
            _ if moving.len() > MAX_PEN_LEVELS => None,
            [(&one, _), (&other, _), ref rest @ ..] => {
                // Passes of a cutter, or pressures of a brush, with the travel at a third level.
                let are_depths = signal == Signal::Z && one.max(other) <= 0;
                let is_travel = |(level, it): &(&Level, &Habits)| {
                    it.only_travels() && (it.runs > 2 || (are_depths && **level > 0))
                };
                let both_draw = [one, other].iter().all(|level| self.levels[level].rapids == 0);
                (!(both_draw && rest.iter().any(is_travel))).then_some([one, other])
            }
        }
    }

    /// The signs that `up` lifts the pen and `down` lowers it, each by its weight.
    fn votes_for_up(&self, signal: Signal, up: Level, down: Level) -> f64 {
        let (lifted, lowered) = (&self.levels[&up], &self.levels[&down]);
        let weight = |is_so: bool, votes: f64| if is_so { votes } else { 0.0 };
        let is_customary =
            if signal == Signal::Z { up > down } else { signal.is_output() && up == 0 };
        let custom = weight(is_customary, 1.5);
        let makes_dots = lowered.runs == 0 && lowered.visits > 2;
        let moves = if lifted.runs > 0 && lowered.runs > 0 {
            let rapids = lifted.share_of_rapids() - lowered.share_of_rapids();
            let joined = libm::log2(lowered.pieces() / lifted.pieces()).clamp(0.0, 2.0);
            let goes_by_rapids = lifted.only_travels() && lowered.feeds > 0;
            weight(rapids > 0.5, 8.0) + weight(goes_by_rapids, 8.0) + 2.5 * joined
        } else {
            weight(lifted.only_travels(), 2.0) + weight(makes_dots, 3.0)
        };
        let start = match self.first_run {
            // The first move is the way to the first stroke, so what is set after it draws.
            Some(run) if self.moved_while_unset => weight(run.level == down, 1.0),
            Some(run) if lowered.runs > 0 || lowered.visits > 2 || !signal.is_output() => {
                weight(run.level == up && run.corners < 2, 2.0)
            }
            _ => 0.0,
        };
        let end = self.last_run.map_or(0.0, |run| {
            let is_way_out = run.level == up && run.corners == 0;
            let is_set_last = lifted.last_set > lowered.last_set.max(run.change);
            let parks = is_way_out && lowered.last_set < run.change;
            weight(is_set_last, 3.0)
                + if is_way_out && run.ends_at_home { 3.0 } else { weight(parks, 1.0) }
        });
        let is_beyond = |level: Level| (level - up).signum() == (up - down).signum();
        let parks_beyond = signal == Signal::Z && self.levels(Habits::only_travels).any(is_beyond);
        custom + moves + start + end + weight(parks_beyond, 2.0)
    }
}

fn value(level: Level) -> f64 {
    level as f64 / 1000.0
}
