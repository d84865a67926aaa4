//! Compares the computer player with two simple baselines, and holds it to its targets.
//!
//! `cargo test -p penwalk-art patterns::benchmark -- --ignored --nocapture`

use std::time::{Duration, Instant};

use super::grid::{Cell, Clues, Grid, Pattern, SIDE, Symbol};
use super::master::Recipe;
use super::notation;
use super::player::{self, Player};
use super::rule::Difficulty;
use super::score::{Attempt, Outcome};
use crate::rng::Rng;

type Strategy = fn(&dyn Fn(Cell) -> Symbol) -> Attempt;

/// The bands of the rules, with a stray star in each of the 36 cells in turn.
pub(super) fn bands_with_a_star() -> Vec<Pattern> {
    let [circle, plus, star, spots] = Symbol::ALL;
    let band = |cell: Cell| [circle, plus, spots][cell.row().max(cell.column()) % 3];
    Cell::all()
        .map(|stray| Grid::from_fn(|cell| if cell == stray { star } else { band(cell) }))
        .collect()
}

pub(super) fn noise(count: usize) -> Vec<Pattern> {
    let mut rng = Rng::new(1969);
    (0..count).map(|_| Grid::from_fn(|_| *rng.pick(&Symbol::ALL))).collect()
}

fn generated(difficulty: Difficulty, surprise: bool) -> Vec<Pattern> {
    (0..50)
        .map(|seed| Recipe { difficulty, family: None, surprise }.make(seed).rule.pattern())
        .collect()
}

/// Asks about the first two rows, and guesses their commonest symbol everywhere else.
fn commonest_symbol(answer: &dyn Fn(Cell) -> Symbol) -> Attempt {
    let clues: Clues = Grid::from_fn(|cell| (cell.row() < 2).then(|| answer(cell)));
    let count = |symbol: &Symbol| clues.known().filter(|(_, clue)| clue == symbol).count();
    Attempt::guessing(&clues, &Grid::filled(Symbol::ALL.into_iter().max_by_key(count).unwrap()))
}

/// Asks about the top half and two cells below it. Mirrors, turns or copies that half, whichever
/// fits both, and drops out if none does.
fn half_and_symmetry(answer: &dyn Fn(Cell) -> Symbol) -> Attempt {
    let probes = [Cell::at(3, 1), Cell::at(5, 3)];
    let clues: Clues =
        Grid::from_fn(|cell| (cell.row() < 3 || probes.contains(&cell)).then(|| answer(cell)));
    let sources: [fn(Cell) -> Cell; 3] = [
        |cell| Cell::at(SIDE - 1 - cell.row(), cell.column()),
        |cell| Cell::at(SIDE - 1 - cell.row(), SIDE - 1 - cell.column()),
        |cell| Cell::at(cell.row() + 3, cell.column()),
    ];
    let fitting = sources
        .iter()
        .find(|source| probes.iter().all(|&probe| clues[probe] == clues[source(probe)]));
    fitting.map_or(Attempt::DroppedOut(clues), |source| {
        Attempt::guessing(
            &clues,
            &Grid::from_fn(|cell| clues[cell].or(clues[source(cell)]).unwrap()),
        )
    })
}

struct Measured {
    mean: f64,
    dropouts: usize,
    slowest: Duration,
}

fn measure(strategy: Strategy, patterns: &[Pattern]) -> Measured {
    let mut figures = Measured { mean: 0.0, dropouts: 0, slowest: Duration::ZERO };
    for pattern in patterns {
        let start = Instant::now();
        let outcome = strategy(&|cell| pattern[cell]).outcome(pattern);
        figures.slowest = figures.slowest.max(start.elapsed());
        figures.mean += f64::from(outcome.points()) / patterns.len() as f64;
        figures.dropouts += usize::from(outcome == Outcome::Dropout);
    }
    figures
}

/// Prints one row of the table, and returns the computer player's mean.
fn compare(name: &str, patterns: &[Pattern]) -> f64 {
    let computer = measure(|answer| Player::BEST.play(answer), patterns);
    let [commonest, symmetry] = [commonest_symbol as Strategy, half_and_symmetry]
        .map(|baseline| measure(baseline, patterns).mean);
    let Measured { mean, dropouts, slowest } = computer;
    let (games, seconds) = (patterns.len(), slowest.as_secs_f64());
    println!(
        "| {name} | {games} | {mean:.1} | {commonest:.1} | {symmetry:.1} | {dropouts} | {seconds:.2} s |"
    );
    mean
}

#[test]
#[ignore = "a benchmark, which takes about a minute"]
fn computer_against_baselines() {
    println!(
        "| patterns | games | computer | commonest symbol | half and symmetry | dropouts | slowest game |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let bands = compare("bands with a stray star", &bands_with_a_star());
    let noise = compare("pure noise", &noise(300));
    for difficulty in Difficulty::ALL {
        compare(&format!("own families, {difficulty}"), &generated(difficulty, false));
    }
    compare("own families, medium, with a surprise", &generated(Difficulty::Medium, true));
    let outsiders =
        notation::read_patterns(include_str!("../../../../tests/data/patterns/outsiders.txt"));
    let has_theory = |pattern: &Pattern| player::simplest_rule(&pattern.map(Some)).is_some();
    let (covered, foreign): (Vec<_>, Vec<_>) =
        outsiders.unwrap().into_iter().map(|(pattern, _)| pattern).partition(has_theory);
    compare("outsiders that one of its theories fits", &covered);
    compare("outsiders that none fits", &foreign);
    assert!(bands > 19.0 && noise >= -1.0);
}
