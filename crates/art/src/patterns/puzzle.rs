//! Puzzles: partly revealed grids that one simplest theory completes.

use penwalk_core::monitor::Monitor;
use penwalk_core::problem::Result;

use super::grid::{CELLS, Cell, Clues, Pattern, SIDE};
use super::master::Recipe;
use super::player;
use super::rule::{Difficulty, Family, Rule};
use crate::rng::Rng;

/// The answer must outweigh all other completions together by 19 to 1.
const LEAST_CERTAINTY: f64 = 0.95;

/// No fewer cells are shown than this at each difficulty, as people need more than a machine does.
const FEWEST_SHOWN: [usize; 3] = [24, 21, 19];

/// A puzzle with fewer blanks would be no fun.
const FEWEST_BLANKS: usize = 10;

/// After so many tries a book may repeat a plan, though with other symbols or blanks.
const TRIES_FOR_VARIETY: usize = 6;

/// A grid with some cells shown, and the one simplest rule that completes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Puzzle {
    /// Its grade.
    pub difficulty: Difficulty,
    /// The cells that are shown.
    pub clues: Clues,
    /// The answer.
    pub rule: Rule,
}

/// Makes `count` puzzles, all of one difficulty or rising from easy to hard.
pub fn book(
    seed: u64,
    count: usize,
    only: Option<Difficulty>,
    monitor: Monitor,
) -> Result<Vec<Puzzle>> {
    let mut rng = Rng::new(seed);
    let families = rng.shuffled(Family::ALL);
    let mut turn = 0;
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for number in 0..count {
        monitor.cancel.check()?;
        monitor.tell(number as f64 / count as f64);
        let difficulty = only.unwrap_or(Difficulty::ALL[number * Difficulty::ALL.len() / count]);
        for tries in 0.. {
            let family = Some(families[turn % families.len()]);
            turn += 1;
            let pattern =
                Recipe { difficulty, family, surprise: false }.roll(&mut rng).rule.pattern();
            let Some(puzzle) = conceal(&pattern, difficulty, &mut rng) else { continue };
            let repeats = |other: &Puzzle| {
                other.rule.pattern() == pattern
                    || (tries < TRIES_FOR_VARIETY && other.rule.plan == puzzle.rule.plan)
            };
            if !puzzles.iter().any(repeats) {
                puzzles.push(puzzle);
                break;
            }
        }
    }
    Ok(puzzles)
}

/// Blanks cells in a random order, as long as the answer stays beyond doubt.
fn conceal(pattern: &Pattern, difficulty: Difficulty, rng: &mut Rng) -> Option<Puzzle> {
    let mut clues = pattern.map(Some);
    let cells: [Cell; CELLS] = std::array::from_fn(|index| Cell::at(index / SIDE, index));
    for cell in rng.shuffled(cells) {
        if clues.known().count() > FEWEST_SHOWN[difficulty as usize] {
            clues[cell] = None;
            if player::certainty(&clues, pattern) < LEAST_CERTAINTY {
                clues[cell] = Some(pattern[cell]);
            }
        }
    }
    let rule = player::simplest_rule(&clues)?;
    if rule.pattern() != *pattern || clues.open().count() < FEWEST_BLANKS {
        return None;
    }
    // The computer knows its rules' conventions, and a person does not. This comes last and takes
    // no random numbers, so that a seed's other puzzles stay as they were published.
    for kind in rule.plan.kinds() {
        if kind.iter().all(|&cell| clues[cell].is_none()) {
            clues[kind[0]] = Some(pattern[kind[0]]);
        }
    }
    Some(Puzzle { difficulty, clues, rule })
}
