//! The walk: a digit asks for a length, and the rules settle which move is made.

use super::field::{Field, Obstacle, Pen};
use super::figure::Figure;
use super::homing::Lane;
use super::lattice::{Heading, Spot};
use super::rules::Rules;

/// The most moves that one walk may try out in advance. Monro's rules need under a thousandth
/// of this; it is what keeps a deep lookahead on a large field from taking forever.
pub(super) const MAX_TRIAL_MOVES: u64 = 20_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Closed,
    Trapped,
    /// The digits ran out.
    Digits,
}

/// One move, and how it came about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Move {
    pub(crate) from: Spot,
    pub(crate) to: Spot,
    pub(crate) heading: Heading,
    pub(crate) letter: char,
    pub(crate) digit: u8,
    pub(crate) wanted: i32,
    pub(crate) length: i32,
    /// What was wrong with the wanted length, if another was taken.
    pub(crate) obstacle: Option<Obstacle>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Doodle {
    /// A move for each digit that was used.
    pub(crate) moves: Vec<Move>,
    /// How many of the last moves were rubbed out to open a way home.
    pub(crate) taken_back: usize,
    /// The corners of that way.
    pub(crate) way_home: Vec<Spot>,
    pub(crate) ending: Ending,
    /// Whether it closes with the same turn that the rules make everywhere else.
    pub(crate) closes_in_step: bool,
    /// One line, or one for each copy of a symmetric doodle that is not closed.
    pub(crate) figure: Figure,
    /// The share of the field's points that are touched.
    pub(crate) coverage: f64,
    pub(super) trial_moves: u64,
}

impl Ending {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Closed => "closed",
            Self::Trapped => "trapped",
            Self::Digits => "digits",
        }
    }
}

impl Doodle {
    pub(crate) fn walk(rules: &Rules, mut digits: impl Iterator<Item = u8>) -> Self {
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
        let pens: Vec<Pen> = std::iter::once(walker.field.first_pen())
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

    pub(crate) fn of_seed(rules: &Rules, seed: u64) -> Self {
        Self::walk(rules, super::digits::of_seed(seed))
    }

    pub(crate) fn digits(&self) -> String {
        self.moves.iter().map(|step| char::from(b'0' + step.digit)).collect()
    }

    /// Whether looking ahead took so long that it was given up partway.
    pub(crate) fn stopped_looking_ahead(&self) -> bool {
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

pub(super) struct Walker<'a> {
    pub(super) field: Field<'a>,
    pub(super) trial_moves: u64,
}

impl Walker<'_> {
    /// The move that `digit` leads to, if any is legal.
    fn choose(&mut self, pen: Pen, digit: u8) -> Option<Move> {
        let rules = self.field.rules;
        let letter = rules.letter(pen.at, pen.heading);
        let wanted = *rules.lengths.get(&letter)?.get(usize::from(digit))?;
        let (reach, barrier) = self.field.reach(pen);
        let length =
            self.best_length(pen, (wanted..=reach).chain((1..wanted.min(reach + 1)).rev()))?;
        let obstacle = (length != wanted).then(|| match wanted <= reach {
            false => barrier,
            true if self.field.may_stop(pen, wanted) => Obstacle::DeadEnd,
            true => Obstacle::EndsOnLine,
        });
        let (from, to) = (pen.at, self.field.after(pen, length).at);
        Some(Move { from, to, heading: pen.heading, letter, digit, wanted, length, obstacle })
    }

    /// The first of `lengths` that is super-legal, or else the first that the longest run follows.
    fn best_length(&mut self, pen: Pen, lengths: impl Iterator<Item = i32>) -> Option<i32> {
        let lookahead = self.field.rules.lookahead;
        let mut best: Option<(u8, i32)> = None;
        for length in lengths {
            if !self.field.may_stop(pen, length) {
                continue;
            }
            let run = self.run_after(pen, length, lookahead);
            if run == lookahead || self.field.is_home(self.field.after(pen, length)) {
                return Some(length);
            }
            if best.is_none_or(|(longest, _)| run > longest) {
                best = Some((run, length));
            }
        }
        best.map(|(_, length)| length)
    }

    /// The longest run of legal moves, up to `limit`, that can follow a legal move.
    fn run_after(&mut self, pen: Pen, length: i32, limit: u8) -> u8 {
        let next = self.field.after(pen, length);
        if limit == 0 || self.field.is_home(next) {
            return 0;
        }
        if self.trial_moves >= MAX_TRIAL_MOVES {
            return limit;
        }
        self.trial_moves += 1;
        self.field.toggle(pen, length);
        let mut longest = 0;
        for following in 1..=self.field.reach(next).0 {
            if self.field.may_stop(next, following) {
                longest = longest.max(1 + self.run_after(next, following, limit - 1));
                if longest == limit {
                    break;
                }
            }
        }
        self.field.toggle(pen, length);
        longest
    }
}

#[cfg(test)]
mod tests;
