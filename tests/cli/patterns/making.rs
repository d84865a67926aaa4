//! `master`, `rate` and `puzzles`.

use serde_json::Value;

use super::BANDS;
use crate::support::{Desk, data};

fn cells(grid: &Value) -> Vec<&Value> {
    grid.as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap()).collect()
}

#[test]
fn a_seed_keeps_its_pattern() {
    let args = ["patterns", "master", "--seed", "7", "--family", "bands", "--surprise"];
    assert_eq!(
        Desk::new().ok(&args).stdout,
        std::fs::read_to_string(data("patterns/seed-7.txt")).unwrap()
    );
}

#[test]
fn a_random_pattern_can_be_made_again_from_its_seed() {
    let desk = Desk::new();
    let first = desk.json(&["patterns", "master", "--optimize", "off"]);
    let again = desk.json(&[
        "patterns",
        "master",
        "--optimize",
        "off",
        "--seed",
        &first["seed"].to_string(),
    ]);
    assert_eq!(first, again);
}

#[test]
fn a_master_pattern_is_the_start_of_a_game_file_in_any_symbols() {
    let desk = Desk::new();
    for symbols in ["sackson", "shapes", "suits", "1,2,3,4", "red,green,blue,gold"] {
        let master = desk.ok(&["patterns", "master", "--seed", "2", "--symbols", symbols]).stdout;
        let (_, grid) = master.split_once("Master:").unwrap();
        desk.write("game.txt", format!("{master}Player: North\nAsked: A1{grid}"));
        assert_eq!(
            desk.json(&["patterns", "score", "game.txt"])["players"][0]["score"],
            35,
            "{symbols}"
        );
    }
}

#[test]
fn a_rating_tells_plain_from_subtle_from_hopeless() {
    let desk = Desk::new();
    let rate = |pattern: &str| {
        desk.write("pattern.txt", pattern);
        desk.json(&["patterns", "rate", "pattern.txt"])
    };
    let plain = rate(&"o+o+o+\n".repeat(6));
    let subtle = rate(BANDS);
    let noise = rate("*o:++*\n:+o*o:\n+**:o+\no:+o**\n*+::+o\n:o*+:o");
    assert_eq!(
        [&plain["difficulty"], &subtle["difficulty"], &noise["difficulty"]],
        ["easy", "medium", "too hard"]
    );
    let designer = |rating: &Value| rating["designer"].as_f64().unwrap();
    assert!(designer(&subtle) > designer(&plain) && designer(&plain) > designer(&noise));
    assert!(subtle["spread"].as_f64() > plain["spread"].as_f64());
    let rule = subtle["rule"].as_str().unwrap();
    assert!(rule.contains("L-shaped") && rule.contains("star at C5") && noise["rule"].is_null());
}

#[test]
fn rating_a_match_needs_to_know_which_game() {
    Desk::new().fails(&["patterns", "rate", &data("patterns/outsiders.txt")], 2, &["--game 1 to"]);
    Desk::new().fails(&["patterns", "rate", &data("inputs/match.txt")], 1, &["no Master Pattern"]);
}

#[test]
fn a_book_rises_in_difficulty_and_its_answers_agree_with_its_puzzles() {
    let book = Desk::new().json(&[
        "patterns",
        "puzzles",
        "--seed",
        "5",
        "--count",
        "6",
        "--optimize",
        "off",
    ]);
    let puzzles = book["puzzles"].as_array().unwrap();
    let grades: Vec<_> = puzzles.iter().map(|puzzle| &puzzle["difficulty"]).collect();
    assert_eq!(grades, ["easy", "easy", "medium", "medium", "hard", "hard"]);
    for puzzle in puzzles {
        let pairs = cells(&puzzle["shown"]).into_iter().zip(cells(&puzzle["pattern"]));
        let (blank, shown): (Vec<_>, Vec<_>) = pairs.partition(|(shown, _)| shown.is_null());
        assert!(blank.len() >= 10 && shown.iter().all(|(shown, answer)| shown == answer));
    }
}
