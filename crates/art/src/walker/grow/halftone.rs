//! One line whose ink matches a tone as closely as it can, for a pen about as wide as the pitch.
//!
//! Tones are in lines' worth of ink: 1 is a line through every point.

use penwalk_core::cancel::Cancel;
use penwalk_core::monitor::Monitor;

use super::anneal::{Annealer, Schedule};
use super::grid::ShapeGrid;
use super::tone::{Eye, Tone};
use crate::plane::Plane;
use crate::walker::Figure;

const GROWING: Schedule = Schedule::new(0, [6.0, 0.25], [5.0, 16.0]);
const TOUCHING_UP: Schedule = Schedule::new(8, [0.6, 0.15], [80.0, 160.0]);
const PAVING: Schedule = Schedule::new(40, [20.0, 5.0], [10.0, 600.0]);
const REGROWING: Schedule = Schedule::new(120, [6.0, 1.0], [5.0, 60.0]);
const THINNING: Schedule = Schedule::new(30, [5.0, 0.3], [400.0, 400.0]);
/// The tiles move after so many sweeps.
const SWEEPS_IN_A_ROUND: usize = 4;

/// What a join may add to the cost, in one pass after another. Dearer ones would look like scars.
const JOIN_PRICES: [f32; 5] = [40.0, 80.0, 160.0, 320.0, 640.0];
const UNSEEN_JOINS: usize = 2;
/// About what it adds to the cost to leave out one point of a loop, for each line's worth of tone.
const WORTH_OF_TONE: f32 = 30.0;
const FEWEST_PLAIN_POINTS: usize = 3;
const MENDING_ROUNDS: usize = 6;
const PAVING_ROUNDS: usize = 12;

/// Lines that just touch leave hairlines, which a crossing line fills. So in pitches, a pen counts
/// as no wider than this.
const WIDEST_PEN: f32 = 0.92;
/// Tones from here on start as long, straight lines, which annealing would never pack so tightly.
const SOLID: f32 = 0.93;
const SOLID_RUNS: std::ops::Range<usize> = 8..48;

/// A tone, and what must be asked for to get it. Left alone, the line leaves the lightest tones
/// bare, crowds in those just darker, and leaves pinholes in black. Measured on a gray scale.
const CALIBRATION: [[f32; 2]; 10] = [
    [0.0, 0.0],
    [0.04, 0.08],
    [0.07, 0.10],
    [0.10, 0.115],
    [0.15, 0.135],
    [0.20, 0.17],
    [0.30, 0.28],
    [0.70, 0.725],
    [0.88, 0.95],
    [1.0, 1.3],
];

pub(crate) struct Halftone {
    grid: ShapeGrid,
    annealer: Annealer,
    eye: Eye,
    /// What the line is asked for at each point.
    target: Plane,
    /// The points that stand out from their surroundings. No loop that passes some is erased.
    pub(crate) plain: Vec<bool>,
}

impl Halftone {
    /// The line may go where `room` is above 0, which must be nowhere within `WIDE_REACH` of the
    /// edge. `pen` is the pen's width in pitches.
    pub(crate) fn new(room: &Plane, pen: f32, seed: u64, cancel: &Cancel) -> Self {
        let width = room.width;
        let grid = ShapeGrid::with_border(width, room.height());
        let is_open = |at: usize| room.values[at] > 0.0;
        let is_whole = |at: &usize| [0, 1, width, width + 1].iter().all(|step| is_open(at + step));
        let mut annealer = Annealer::new(grid.mesh(grid.squares().filter(is_whole)), seed, cancel);
        annealer.island = grid.points().filter(|&at| is_open(at)).collect();
        annealer.island.shrink_to_fit();
        let eye = Eye {
            ink: [0.0, 1.0, 2.0 - pen.min(WIDEST_PEN)],
            overlap: bell(3.0, 1.0),
            wide_overlap: Some(bell(7.0, 0.33)),
            corner_cost: 0.4,
            crossing_cost: 0.3,
        };
        Self { grid, annealer, eye, target: room.map(|_| 0.0), plain: Vec::new() }
    }

    /// Sets the tone that the line is to have from now on.
    pub(crate) fn aim_at(&mut self, tone: &Plane) {
        // The more that crossings add, the further out is the dark end of the scale.
        let stretch = 2.0 * self.eye.ink[2] - 1.0;
        self.target = tone.zip(&tone.softened(2.0), |tone, around| {
            tone + calibration(around.min(0.5 + (around - 0.5) / stretch).clamp(0.0, 1.0))
        });
    }

    /// The tone that the line has at each point.
    pub(crate) fn ink(&self) -> Plane {
        let ink = self.annealer.mesh.cells.iter().map(|cell| self.eye.ink[cell.lines()]);
        Plane { width: self.target.width, values: ink.collect() }
    }

    /// Grows any number of loops.
    pub(crate) fn grow(&mut self, sweeps: usize, monitor: Monitor) {
        self.lay_solids();
        self.anneal(GROWING.with_sweeps(sweeps), true, monitor);
    }

    /// Follows a small change of the tone, and keeps together nearly all that is joined.
    pub(crate) fn touch_up(&mut self, monitor: Monitor) {
        self.anneal(TOUCHING_UP, false, monitor);
    }

    fn lay_solids(&mut self) {
        let Plane { width, values } = self.target.blurred(0.7);
        let is_solid = |at: usize| values[at].min(values[at + width]) > SOLID;
        for row in (0..self.grid.rows - 1).step_by(2) {
            let (mut at, end) = (self.grid.index(0, row), self.grid.index(self.grid.columns, row));
            while at < end {
                // Runs of one length would end one under the other, in a seam.
                let longest = SOLID_RUNS.start + self.annealer.random_below(SOLID_RUNS.len());
                let run = (at..end).take(longest).take_while(|&at| is_solid(at)).count();
                if run >= SOLID_RUNS.start {
                    self.annealer.mesh.add_loop(at, [run - 1, 1]);
                }
                at += run.max(1);
            }
        }
    }

    fn anneal(&mut self, schedule: Schedule, may_tangle: bool, monitor: Monitor) {
        let heats = Vec::from_iter((0..schedule.sweeps).map(|sweep| schedule.at(sweep)));
        let rounds = heats.chunks(SWEEPS_IN_A_ROUND);
        for (round, heats) in rounds.clone().enumerate() {
            if self.annealer.cancel.is_canceled() {
                return;
            }
            self.annealer.sweep_tiles(self.eye, &self.felt_error(), heats, may_tangle);
            monitor.tell((round + 1) as f64 / rounds.len() as f64);
        }
    }

    fn felt_error(&self) -> Plane {
        let error = self.ink().zip(&self.target, |ink, target| ink - target);
        let felt = self.eye.bells().map(|bell| error.convolved(bell, 1));
        felt.reduce(|narrow, wide| narrow.zip(&wide, |a, b| a + b)).unwrap_or(error)
    }

    /// Joins as [`Self::join`] does. That can wear a thin line of the picture away, so any gap in
    /// one is grown again, more heavily each time. A gap that stays counts as lost.
    pub(crate) fn join_without_gaps(&mut self, may_lift: bool) -> f64 {
        let mut lost_share = self.join(may_lift);
        let mut gaps = self.gaps_in_plain_lines();
        for round in 0..MENDING_ROUNDS {
            if gaps.is_empty() || self.annealer.cancel.is_canceled() {
                break;
            }
            let heavier = 0.6 + 0.15 * round as f32;
            for at in self.annealer.mesh.around(&gaps, 1) {
                self.target.values[at] = self.target.values[at].max(heavier);
            }
            self.annealer.survey();
            self.mend(&self.annealer.mesh.around(&gaps, 4), u8::MAX, REGROWING);
            lost_share = lost_share.max(self.join(may_lift));
            gaps = self.gaps_in_plain_lines();
        }
        let all = self.target.values.iter().map(|&tone| f64::from(tone.max(0.0))).sum::<f64>();
        lost_share + gaps.len() as f64 / all.max(1.0)
    }

    fn gaps_in_plain_lines(&self) -> Vec<usize> {
        let near_ink = self.ink().dilated(2);
        let is_gap = |&at: &usize| self.plain.get(at) == Some(&true) && near_ink.values[at] == 0.0;
        self.annealer.island.iter().copied().filter(is_gap).collect()
    }

    /// Leaves one loop. The others are joined to it, the cheapest first, or are erased if joining
    /// would show more than they do. Returns the share of the ink that could not be joined at all.
    /// If the pen `may_lift`, only the joins that do not show are made.
    pub(crate) fn join(&mut self, may_lift: bool) -> f64 {
        for (pass, price) in JOIN_PRICES.into_iter().enumerate() {
            let points = self.strays(price);
            if points.is_empty()
                || may_lift && pass == UNSEEN_JOINS
                || self.annealer.cancel.is_canceled()
            {
                return 0.0;
            }
            let sweeps = (self.annealer.island.len() / points.len() / 8).clamp(1, 8);
            self.mend(&points, u8::MAX, Schedule::new(sweeps, [0.5; 2], [price; 2]));
        }
        for round in 0..PAVING_ROUNDS {
            if self.strays(JOIN_PRICES[4] * (2 + round) as f32).is_empty()
                || self.annealer.cancel.is_canceled()
            {
                return 0.0;
            }
            let gaps = self.annealer.gaps(3 + round / 3);
            self.pave(&gaps, 0.25 + 0.03 * round as f32);
        }
        let bridges = self.annealer.bridge_gaps();
        self.mend(&self.annealer.mesh.around(&bridges, 3), 128, THINNING.with_sweeps(200));
        let (longest, ink) = self.annealer.keep_longest();
        let kept = longest.map_or(0, |found| found.length);
        (ink - kept) as f64 / ink.max(1) as f64
    }

    /// Erases the stray loops that are worth less than `price`, and lists the points of the others.
    fn strays(&mut self, price: f32) -> Vec<usize> {
        let loops = self.annealer.survey();
        let mesh = &mut self.annealer.mesh;
        let mut points = Vec::new();
        for stray in loops.iter().skip(1) {
            let passed = Vec::from_iter(mesh.trace(stray.edge).map(|(at, _)| at));
            let tone: f32 = passed.iter().map(|&at| self.target.values[at].clamp(0.0, 1.0)).sum();
            let plain = passed.iter().filter(|&&at| self.plain.get(at) == Some(&true)).count();
            if WORTH_OF_TONE * tone < price && plain < FEWEST_PLAIN_POINTS {
                mesh.erase_loop(stray.edge);
            } else {
                points.extend(passed);
            }
        }
        points
    }

    /// Grows line of at least this tone at `points`, and then thins it to what the joins need.
    fn pave(&mut self, points: &[usize], tone: f32) {
        let before = self.target.clone();
        points.iter().for_each(|&at| self.target.values[at] = before.values[at].max(tone));
        self.mend(points, 128, PAVING);
        self.target = before;
        self.mend(points, 128, THINNING);
    }

    /// Anneals a few points, on one core. The loops must have been surveyed.
    fn mend(&mut self, points: &[usize], chance: u8, schedule: Schedule) {
        let mut cost = Tone::from_felt_error(self.eye, self.target.width, self.felt_error().values);
        for sweep in 0..schedule.sweeps {
            if !self.annealer.cancel.is_canceled() {
                self.annealer.sweep_corners(points, chance, &mut cost, schedule.at(sweep), false);
            }
        }
    }

    /// Its loops. (0, 0) is the point that lies `BORDER` in from the bottom left.
    pub(crate) fn figure(&mut self) -> Figure {
        let loops = self.annealer.survey();
        self.grid.figure(&self.annealer.mesh, &loops)
    }
}

/// What to ask for beyond a tone from 0 to 1.
fn calibration(tone: f32) -> f32 {
    let above = CALIBRATION.iter().position(|&[at, _]| at > tone).unwrap_or(CALIBRATION.len() - 1);
    let ([low, from], [high, to]) = (CALIBRATION[above - 1], CALIBRATION[above]);
    from + (to - from) * (tone - low) / (high - low) - tone
}

/// The overlap of two blurs, each a parabola of this radius that is cut to half of `N` points.
/// An overlap that is made so can never make an error look like a gain.
fn bell<const N: usize>(radius: f32, peak: f32) -> [f32; N] {
    let reach = N / 2;
    let blur = |at: usize| {
        let distance = (at as f32 - reach as f32 / 2.0) / radius;
        (1.0 - distance * distance).max(0.0)
    };
    let overlap =
        |shift: usize| (0..=reach - shift).map(|at| blur(at) * blur(at + shift)).sum::<f32>();
    std::array::from_fn(|at| peak * overlap(at.abs_diff(reach)) / overlap(0))
}
