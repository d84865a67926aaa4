//! What must hold across rules, the player and puzzles.

use penwalk_core::monitor::Monitor;
use penwalk_core::parallel;
use proptest::prelude::*;

use super::benchmark::{bands_with_a_star, noise};
use super::grid::{Cell, Grid, Pattern, Symbol};
use super::master::Recipe;
use super::player::{self, Player};
use super::rule::repertoire::{self, numbers, sequence, swapped, tiles};
use super::rule::*;
use super::score::Outcome;
use super::symbols::Symbols;
use super::{notation, puzzle};

fn outcomes(patterns: &[Pattern]) -> Vec<Outcome> {
    parallel::map(patterns, |master| Player::BEST.play(|cell| master[cell]).outcome(master))
}

fn mean(outcomes: &[Outcome]) -> f64 {
    outcomes.iter().map(|outcome| f64::from(outcome.points())).sum::<f64>() / outcomes.len() as f64
}

fn signs(pattern: &Pattern) -> String {
    let row = |row: &[Symbol]| row.iter().map(|&symbol| Symbols::Sackson.sign(symbol)).collect();
    pattern.rows().map(row).collect::<Vec<String>>().join(" ")
}

#[test]
fn the_computer_beats_sacksons_19_on_bands_with_a_stray_star() {
    assert!(mean(&outcomes(&bands_with_a_star())) > 19.0);
}

#[test]
fn the_computer_loses_little_on_noise_and_mostly_drops_out() {
    let outcomes = outcomes(&noise(16));
    assert!(mean(&outcomes) >= -1.0, "{outcomes:?}");
    assert!(outcomes.iter().filter(|&&outcome| outcome == Outcome::Dropout).count() > 8);
}

#[test]
fn rules_draw_what_their_words_say() {
    let elbows = repertoire::bands(&[Shape::Elbows(GridCorner::TopRight)], 1, &[3]);
    for (plans, picture, words) in [
        (
            elbows,
            "*+o*+o *+o*++ *+o*** *+oooo *+++++ ******",
            "from the top right corner: circle, plus, star, over",
        ),
        (
            numbers(&[Numbering::Along(Path::Rows)], &[Sorting::Primes]),
            "+oo+o+ o+++o+ o+++o+ o+++o+ ++++o+ o+++++",
            "as you read. Write circle for primes (2, 3, 5, 7 and so on); plus for the rest",
        ),
        (
            sequence(&[Path::SPIRAL], Run::Steady(2), &[3]),
            "oo++** o++**o oo++oo *o**o+ ***+++ ++oo**",
            "clockwise spiral inward from the top left corner, write circle, plus, star, over and over. Each symbol fills 2 cells",
        ),
        (
            sequence(&[Path::Snake], Run::Growing, &[4]),
            "o++*** oo:::: ooo+++ ***+++ ****:: ::::::",
            "The first fills 1 cell, the next 2",
        ),
        (
            tiles(&[(2, 2, 1)]),
            "o+o+o+ *:*:*: +o+o+o :*:*:* o+o+o+ *:*:*:",
            "Its row 2 is star, three spots. Each line of tiles is the one above, moved 1 cell to the right",
        ),
        (
            swapped(&[Mapping::MirrorAcross], &Swap::those(4, 2)),
            "o+*:o+ :o+o+* *:o+*: +*:*:o o+*:o+ :o+o+*",
            "but circle and plus trade places, and so do star and three spots",
        ),
        (
            vec![RuleForm::Overlay(
                Bands { shape: Shape::Rows, width: 2, period: 2 },
                Bands { shape: Shape::Columns, width: 1, period: 2 },
            )],
            "o+o+o+ o+o+o+ *:*:*: *:*:*: o+o+o+ o+o+o+",
            "by columns, from the left. Parts 1 and 3: circle, plus, over and over. Part 2: star,",
        ),
    ] {
        let plan = plans[0].clone();
        let symbols = Symbol::ALL.into_iter().cycle().take(class_count(&plan.roles())).collect();
        let rule = Rule { plan, symbols, surprises: Vec::new() };
        assert_eq!(signs(&rule.pattern()), picture);
        assert!(rule.words(&Symbols::Sackson).contains(words), "{}", rule.words(&Symbols::Sackson));
    }
}

fn every_recipe(surprise: bool) -> impl Iterator<Item = Recipe> {
    Family::ALL.into_iter().flat_map(move |family| {
        Difficulty::ALL.map(|difficulty| Recipe { difficulty, family: Some(family), surprise })
    })
}

#[test]
fn seeds_keep_their_patterns_in_every_family() {
    let patterns = every_recipe(true)
        .flat_map(|recipe| (0..20).map(move |seed| signs(&recipe.make(seed).rule.pattern())));
    assert_eq!(crc32fast::hash(patterns.collect::<String>().as_bytes()), 495_421_046);
}

#[test]
fn every_master_pattern_has_an_order_that_a_surprise_breaks_in_one_cell() {
    for (plain, surprising) in every_recipe(false).zip(every_recipe(true)) {
        for seed in 0..8 {
            let (plain, surprising) = (plain.make(seed).rule, surprising.make(seed).rule);
            let (before, after) = (plain.pattern(), surprising.pattern());
            assert!(player::simplest_rule(&before.map(Some)).is_some(), "{plain:?}");
            let changed: Vec<_> = Cell::all().filter(|&cell| before[cell] != after[cell]).collect();
            assert_eq!(changed, [surprising.surprises[0].0]);
        }
    }
}

/// Checks by plain enumeration, without the player's arithmetic.
#[test]
fn no_plan_as_easy_as_a_puzzles_own_completes_it_differently() {
    for puzzle in puzzle::book(11, 24, None, Monitor::silent(&Default::default())).unwrap() {
        let levels = Difficulty::ALL.into_iter().filter(|&level| level <= puzzle.difficulty);
        let ideas =
            levels.flat_map(|level| Family::ALL.map(|family| repertoire::ideas(family, level)));
        for plan in ideas.flatten().flatten() {
            let roles = plan.roles();
            let mut symbols = vec![None; class_count(&roles)];
            let fits = puzzle.clues.known().all(|(cell, symbol)| {
                let needed = roles[cell].swap.inverse().apply(symbol);
                *symbols[roles[cell].class].get_or_insert(needed) == needed
            });
            let completed =
                Grid::from_fn(|cell| Some(roles[cell].swap.apply(symbols[roles[cell].class]?)));
            let rival = completed.complete().filter(|_| fits);
            assert!(
                rival.is_none_or(|rival| rival == puzzle.rule.pattern()),
                "{plan:?}, {puzzle:?}"
            );
        }
    }
}

#[test]
fn a_puzzle_shows_whatever_its_rule_settles_by_convention() {
    let cancel = Default::default();
    let book = |seed, count, only| puzzle::book(seed, count, only, Monitor::silent(&cancel));
    let counts_factors = &book(4711, 9, None).unwrap()[7];
    assert!(matches!(counts_factors.rule.plan, RuleForm::Numbers(_, Sorting::PrimeFactors)));
    // It was published with 17 blanks, A1 among them.
    assert!(counts_factors.clues[Cell::at(0, 0)].is_some());
    assert_eq!(counts_factors.clues.open().count(), 16);
    for puzzle in book(3, 28, Some(Difficulty::Hard)).unwrap() {
        let (roles, shown) = (puzzle.rule.plan.roles(), || puzzle.clues.known().map(|it| it.0));
        let has_witness = |cell| shown().any(|other| roles[other].class == roles[cell].class);
        assert!(puzzle.clues.open().all(has_witness), "{puzzle:?}");
        if let RuleForm::Numbers(_, Sorting::Primes | Sorting::PrimesAndParity) = puzzle.rule.plan {
            assert!(puzzle.clues[Cell::at(0, 0)].is_some(), "{puzzle:?}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_game_file_is_read_or_refused_with_a_line(
        at in 0..400_usize,
        cut in 0..12_usize,
        inserted in "[ \n():#?|,=o+*sé∴1A-]{0,6}",
    ) {
        let game = include_str!("../../../../tests/data/inputs/game.txt");
        if let Err(mistake) = notation::read_games(&format!("{}{inserted}{}", &game[..at], &game[at + cut..])) {
            prop_assert!(mistake.to_string().starts_with("line "));
        }
    }
}
