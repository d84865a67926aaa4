//! A worked example: the first moves of a real walk, the last of which cannot have its length.

use penwalk_core::geom::{Rect, point, vector};
use penwalk_core::sheet::Stroke;

use super::lettering::{numbered, shrunk_into, write_at};
use super::paper::PrintedField;
use super::words::has_one_letter;
use crate::walker::figure::points_along;
use crate::walker::lattice::Spot;
use crate::walker::walk::MAX_TRIAL_MOVES;
use crate::walker::{Doodle, Obstacle, Rules, WalkMove, digits};

const MOST_MOVES: usize = 6;
const SEEDS_TRIED: u64 = 500;
const PICTURE_WIDTH: f64 = 30.0;

/// A pupil's own walk must not begin like the example, so its digits come from far-off seeds.
const FIRST_SEED: u64 = u64::MAX - SEEDS_TRIED;

pub(super) struct Example(Vec<WalkMove>);

impl Example {
    pub(super) fn new(rules: &Rules) -> Self {
        let walk = |seed| Doodle::walk(rules, digits::of_seed(seed).take(MOST_MOVES));
        let mut trials = 0;
        let mut walks = (FIRST_SEED..u64::MAX).map(walk).take_while(|doodle| {
            trials += doodle.trial_moves;
            trials < MAX_TRIAL_MOVES
        });
        Self(walks.find_map(|doodle| instructive(doodle.moves)).unwrap_or_else(|| {
            walk(FIRST_SEED).moves.into_iter().take_while(|it| it.obstacle.is_none()).collect()
        }))
    }

    /// The dots, and all else.
    pub(super) fn draw(&self, rules: &Rules, slot: Rect) -> [Vec<Stroke>; 2] {
        let picture = Rect::new(slot.min, point(slot.min.x + PICTURE_WIDTH, slot.max.y));
        let beside = Rect::new(point(picture.max.x + 4.0, slot.min.y), slot.max);
        let paper = PrintedField::new(rules, corners(&self.0).into_iter(), 0.9, picture);
        let mut strokes = Vec::from_iter(paper.starts().take(1));
        for (number, step) in (1..).zip(&self.0) {
            let (from, to) = (paper.place(step.from), paper.place(step.to));
            let ahead = (to - from) / f64::from(step.length);
            // Each number lies beside the move's first step, on the outside of a right turn.
            let beside = from + ahead / 2.0 + vector(ahead.y, -ahead.x).normalize() * 1.7;
            strokes.push(Stroke::line(from, to));
            strokes.extend(write_at(&number.to_string(), 1.8, beside));
        }
        let lines = Vec::from_iter(self.0.iter().map(|step| told(step, rules)));
        strokes.extend(shrunk_into(numbered("An example", &lines, beside.width()), beside));
        [paper.dots(picture), strokes]
    }
}

fn corners(moves: &[WalkMove]) -> Vec<Spot> {
    moves
        .first()
        .map(|step| step.from)
        .into_iter()
        .chain(moves.iter().map(|step| step.to))
        .collect()
}

/// The moves up to the first that is changed, if that one would end on a line that can be seen,
/// and no earlier one is too short to be numbered.
fn instructive(mut moves: Vec<WalkMove>) -> Option<Vec<WalkMove>> {
    moves.truncate(moves.iter().position(|step| step.obstacle.is_some())? + 1);
    let (last, before) = moves.split_last()?;
    let wanted_end = last.from.plus(last.from.steps_to(last.to).0, last.wanted);
    let is_seen = points_along(&corners(before)).any(|spot| spot == wanted_end);
    let is_clear = before.iter().filter(|step| step.length == 1).count() <= 1;
    (last.obstacle == Some(Obstacle::EndsOnLine) && is_seen && is_clear).then_some(moves)
}

fn told(step: &WalkMove, rules: &Rules) -> String {
    let WalkMove { letter, digit, wanted, length, .. } = *step;
    let way = rules.lattice.heading_name(step.heading);
    let cause = match has_one_letter(rules) {
        true => format!("digit {digit} gives"),
        false => format!("letter {letter} and digit {digit} give"),
    };
    match step.obstacle {
        None => format!("Going {way}, {cause} {length}."),
        Some(_) => {
            format!("Going {way}, {cause} {wanted}. That would end on a line, so go {length}.")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::walker::rules::BUILT_IN;

    #[test]
    fn the_example_is_what_the_rules_make_of_its_digits() {
        for (name, text) in BUILT_IN {
            let rules = Rules::parse(text).unwrap();
            let Example(moves) = Example::new(&rules);
            assert!(moves.len() >= 3, "{name}");
            assert_eq!(Doodle::walk(&rules, moves.iter().map(|it| it.digit)).moves, moves);
            assert!(
                *name != "monro" || told(&moves[moves.len() - 1], &rules).contains("end on a line")
            );
        }
    }
}
