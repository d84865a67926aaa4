use serde_json::{Value, json};

use super::BANDS;
use crate::support::{Desk, data};

/// Asks about the first two rows, and guesses the rest but for the star: 23 right and 1 wrong.
const SHEET: &str = "o + : o + :\n+ + : o + :\n(:) (:) (:) (o) (+) (:)\n(o) (o) (o) (o) (+) (:)\n\
                     (+) (+) (+) (+) (+) (:)\n(:) (:) (:) (:) (:) (:)\n";

fn game() -> String {
    format!("Master:\n{BANDS}Player: Scott\n{SHEET}Player: West, dropped out\n")
}

fn score(text: impl AsRef<[u8]>) -> Value {
    let desk = Desk::new();
    desk.write("game.txt", text);
    desk.json(&["patterns", "score", "game.txt"])
}

fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn the_designer_scores_as_in_the_rules() {
    for (scores, designer) in [
        ("18,15,14", 8),
        ("18,15,-2", 40),
        ("12,7,drop", 19),
        ("12,drop,drop", 9),
        ("drop,drop,drop", -25),
        ("-2,18,15", 40),
        ("-3,-8,DROP", 11),
        ("12, −1, dropped out", 21),
        ("12 7 0", 24),
        ("-5", 0),
    ] {
        assert_eq!(
            Desk::new().json(&["patterns", "score", "--scores", scores])["designer"],
            designer,
            "{scores}"
        );
    }
}

#[test]
fn an_impossible_score_is_bad_usage() {
    for (scores, cause) in
        [("12,37", "37"), ("12,x", "\"x\""), ("1,,2", "missing"), ("", "missing"), ("1.5", "whole")]
    {
        Desk::new().fails(&["patterns", "score", "--scores", scores], 2, &[cause]);
    }
    Desk::new().fails(&["patterns", "score"], 2, &["--scores"]);
}

#[test]
fn a_version_1_file_is_scored() {
    let result = Desk::new().json(&["patterns", "score", &data("inputs/game.txt")]);
    assert_eq!(each(&result["players"], "score"), json!([19, 10, 0]));
    assert_eq!(each(&result["players"], "right"), json!([20, 15, null]));
    assert_eq!(result["players"][0]["wrong_cells"], json!(["C5"]));
    assert_eq!(result["designer"], 33);
}

#[test]
fn a_match_adds_up_each_persons_games() {
    let result = Desk::new().json(&["patterns", "score", &data("inputs/match.txt")]);
    assert_eq!(each(&result["games"], "designer"), json!([40, 19]));
    assert_eq!(each(&result["totals"], "name"), json!(["North", "East", "South", "West"]));
    assert_eq!(each(&result["totals"], "total"), json!([52, 37, 22, -2]));
    let twice = format!(
        "Designer: North\n{}\nDesigner: north\n{}",
        game(),
        game().replace("Scott", "SCOTT")
    );
    assert_eq!(each(&score(twice)["totals"], "total"), json!([78, 44, 0]));
}

#[test]
fn asking_about_every_cell_is_not_dropping_out() {
    let result = score(format!("{BANDS}Player: A\n{SHEET}Player: B\n{BANDS}"));
    assert_eq!((&result["designer"], &result["dropouts"]), (&json!(44), &json!(0)));
}

#[test]
fn a_game_reads_the_same_however_it_is_typed() {
    let in_grids = |change: &dyn Fn(&str) -> String| {
        let line =
            |line: &str| if line.starts_with(['M', 'P']) { line.to_owned() } else { change(line) };
        game().lines().map(line).collect::<Vec<_>>().join("\n")
    };
    let spelled = |signs: [&str; 4]| {
        let sign = |c: char| "o+*:".find(c).map_or(c.to_string(), |at| signs[at].to_owned());
        in_grids(&|line| line.chars().map(sign).collect())
    };
    let numbered = |grid: &str| -> String {
        grid.lines().zip(1..).map(|(row, number)| format!("{number} {row}\n")).collect()
    };
    let listed = format!(
        "asked: a1 b1 c1 d1 e1 f1\nASKED A2,B2,C2,D2,E2,F2\nguesses:\n{}",
        SHEET.replace(['(', ')'], "")
    );
    for text in [
        format!("\u{feff}{}", game().replace('\n', "\r\n\r\n")),
        format!("Friday club\n# a comment\n{}", game().replace('\n', "  # more\n")),
        game().to_uppercase(),
        game().replace("Master:", "master pattern").replace("Player: ", ""),
        game()
            .replace("Master:\n", "")
            .replace("Player: Scott", "Scott:")
            .replace(", dropped out", "\ndrop"),
        game()
            .replace("Player: West, dropped out", "Right: 23\nScore: 22\nWest (dropout)\nScore: 0"),
        game().replace(BANDS, &format!("  A B C D E F\n{}", numbered(BANDS))),
        game().replace(&format!("\n{BANDS}"), &format!(" {}\n", BANDS.replace('\n', " / "))),
        game().replace(SHEET, &listed),
        game().replace(SHEET, &SHEET.replacen("o + : o + :", "? ? ? ? ? ?", 1)),
        in_grids(&|line| line.replace(' ', "")),
        in_grids(&|line| line.replace(' ', "\t")),
        in_grids(&|line| format!("\"{}\",,", line.replace(' ', "\",\""))),
        in_grids(&|line| format!("+---+---+\n| {} |", line.replace(' ', " | "))),
        in_grids(&|line| line.replace(") (", " ").replace('(', "[ ").replace(')', " ]")),
        spelled(["Circle", "PLUS", "stars", "three spots"]),
        spelled(["○", "＋", "★", "∴"]),
        spelled(["0", "cross", "asterisk", "..."]),
        spelled(["c", "p", "s", "d"]),
        spelled(["♥", "spades", "D", "club"]),
        spelled(["A", "b", "C", "d"]),
        spelled(["1", "2", "3", "4"]),
        format!("Symbols: red, x, 7, @\n{}", spelled(["Red", "X", "7", "@"])),
    ] {
        let result = score(&text);
        assert_eq!(each(&result["players"], "score"), json!([22, 0]), "{text}");
        assert_eq!(result["designer"], 39, "{text}");
    }
}

#[test]
fn a_mistake_names_its_line_and_cell_and_no_score_is_printed() {
    for (old, new, words) in [
        ("+ + * + + :", "+ + q + + :", &["line 6, cell C5", "\"q\"", "circle"][..]),
        ("+ + * + + :", "++q++:", &["line 6, cell C5"]),
        ("+ + * + + :", "+ + (*) + + :", &["line 6, cell C5", "parentheses"]),
        ("+ + * + + :", "+ + * + +", &["line 6, cell F5", "six cells"]),
        ("+ + * + + :\n", "", &["line 6, cell A6", "5 of its six rows"]),
        ("(o) (o) (o) (o)", "(o) (o) + (o)", &["line 12, cell C4", "plus", "circle"]),
        ("(o) (o) (o) (o)", "(o) (o (o) (o)", &["line 12, cell B4", "parenthesis"]),
        ("(o) (o) (o) (o)", "(o) - (o) (o)", &["line 12, cell B4", "blank"]),
        ("(o) (o) (o) (o)", "(o) (cirlce) (o) (o)", &["line 12, cell B4", "cirlce"]),
        ("Player: West, dropped out", "o o o o o o", &["line 15", "seventh row"]),
        ("West", "scott", &["line 15", "twice"]),
        (", dropped out", "", &["line 15", "West"]),
        ("Player: West, dropped out", "Table: 3", &["line 15", "remark"]),
        ("Scott\n", "Scott\nAsked: A1 G7\n", &["line 9", "G7"]),
        ("Master:", "Table: 3\nMaster:", &["line 1", "remark"]),
        ("Master:", "Version: 2\nMaster:", &["line 1", "version 1"]),
    ] {
        let desk = Desk::new();
        desk.write("game.txt", game().replace(old, new));
        let ran = desk.fails(&["patterns", "score", "game.txt", "-o", "marked.pdf"], 1, words);
        assert!(
            ran.stdout.is_empty()
                && ran.stderr.contains("game.txt")
                && !desk.path("marked.pdf").exists()
        );
    }
}

#[test]
fn a_score_without_its_colon_is_not_taken_for_a_title() {
    let desk = Desk::new();
    desk.write("game.txt", "East 18\nSouth: 15\nWest: 3");
    desk.fails(&["patterns", "score", "game.txt"], 1, &["line 1", "NAME: 12"]);
    assert_eq!(score(format!("Week 3\n{}", game()))["designer"], 39);
}

#[test]
fn an_s_beside_another_spelling_of_star_is_not_guessed_at() {
    let desk = Desk::new();
    desk.write("pattern.txt", BANDS.replace(':', "s"));
    desk.fails(&["patterns", "rate", "pattern.txt"], 1, &["line 1, cell C1", "star or spots"]);
}

#[test]
fn marked_sheets_tick_each_right_guess_and_strike_each_wrong_one() {
    let desk = Desk::new();
    desk.write("game.txt", game());
    let result =
        desk.json(&["patterns", "score", "game.txt", "-o", "marked.svg", "--optimize", "off"]);
    let strokes = |name: &str| {
        let layers = result["layers"].as_array().unwrap();
        layers.iter().find(|layer| layer["name"] == name).unwrap()["strokes"].clone()
    };
    // Each layer also holds its count, at one stroke to a digit; a wrong cell gets the true star.
    assert_eq!((strokes("Right"), strokes("Wrong")), (json!(23 + 2), json!(2 + 1)));
    assert_eq!(result["pages"], 2);
}
