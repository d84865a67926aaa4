//! The walk: a digit asks for a length, and the rules settle which move is made.

mod choice;
mod homing;

pub(super) use choice::MAX_TRIAL_MOVES;
pub use choice::WalkMove;
use choice::Walker;
use homing::Lane;

use super::field::{Field, Pose};
use super::figure::Figure;
use super::lattice::Spot;
use super::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Closed,
    Trapped,
    /// The digits ran out.
    Digits,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Doodle {
    /// A move for each digit that was used.
    pub moves: Vec<WalkMove>,
    /// How many of the last moves were rubbed out to open a way home.
    pub taken_back: usize,
    /// The corners of that way.
    pub way_home: Vec<Spot>,
    pub ending: Ending,
    /// Whether it closes with the same turn that the rules make everywhere else.
    pub(crate) closes_in_step: bool,
    /// One line, or one for each copy of a symmetric doodle that is not closed.
    pub figure: Figure,
    /// The share of the field's points that are touched.
    pub coverage: f64,
    pub(super) trial_moves: u64,
}

impl Ending {
    pub fn name(self) -> &'static str {
        match self {
            Self::Closed => "closed",
            Self::Trapped => "trapped",
            Self::Digits => "digits",
        }
    }
}

impl Doodle {
    pub fn walk(rules: &Rules, mut digits: impl Iterator<Item = u8>) -> Self {
        let mut walker = Walker { field: Field::new(rules), trial_moves: 0 };
        let lane = rules.homing.then(|| Lane::reserve(&mut walker.field));
        let mut pen = walker.field.first_pen();
        let (mut moves, mut path) = (Vec::new(), Vec::new());
        let mut ending = loop {
            // The pen is trapped whether or not a digit is left.
            let digit = digits.next();
            let Some(next) = walker.choose(pen, digit.unwrap_or(0)) else { break Ending::Trapped };
            if digit.is_none() {
                break Ending::Digits;
            }
            walker.field.toggle(pen, next.length);
            path.push((pen, next.length));
            moves.push(next);
            pen = walker.field.after(pen, next.length);
            if walker.field.is_home(pen) {
                break Ending::Closed;
            }
        };

        let mut kept = moves.len();
        if let Some(lane) = lane {
            lane.release(&mut walker.field);
            if ending == Ending::Trapped
                && let Some(length) = walker.go_home(&mut path)
            {
                (kept, ending) = (length, Ending::Closed);
            }
        }
        let pens: Vec<Pose> = std::iter::once(walker.field.first_pen())
            .chain(path.iter().map(|&(pen, length)| walker.field.after(pen, length)))
            .collect();
        let corners: Vec<Spot> = pens.iter().map(|pen| pen.at).collect();
        let last = pens[path.len()];
        let is_closed = ending == Ending::Closed;
        Self {
            taken_back: moves.len() - kept,
            moves,
            way_home: corners[kept + 1..].to_vec(),
            ending,
            closes_in_step: is_closed && last.turn == 0 && rules.links_all_copies(last.heading.0),
            figure: with_copies(rules, &corners, is_closed.then_some(last.heading.0)),
            coverage: walker.field.coverage(),
            trial_moves: walker.trial_moves,
        }
    }

    pub fn of_seed(rules: &Rules, seed: u64) -> Self {
        Self::walk(rules, super::digits::of_seed(seed))
    }

    pub fn digits(&self) -> String {
        self.moves.iter().map(|step| char::from(b'0' + step.digit)).collect()
    }

    /// Whether looking ahead took so long that it was given up partway.
    pub fn stopped_looking_ahead(&self) -> bool {
        self.trial_moves >= MAX_TRIAL_MOVES
    }
}

/// A closed run ends where the copy that is rotated by `link` notches starts.
fn with_copies(rules: &Rules, run: &[Spot], link: Option<usize>) -> Figure {
    let lattice = rules.lattice;
    let copy = |rotation| run.iter().map(move |&spot| lattice.rotate(spot, rotation));
    let lines = match link {
        Some(link) => {
            let rest = (0..rules.symmetry).flat_map(|index| copy(index * link).skip(1));
            vec![std::iter::once(rules.start).chain(rest).collect()]
        }
        None => rules.rotations().map(|rotation| copy(rotation).collect()).collect(),
    };
    Figure { lattice, lines }
}

#[cfg(test)]
mod tests;
