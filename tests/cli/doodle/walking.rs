//! Monro's rules, steered by digits or a seed.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::checker::{MONRO, corners};
use super::{cases, checksum, command, doodle, drawn, list, number};
use crate::support::{Desk, data};

#[test]
fn every_reference_vector_is_reproduced() {
    let text = std::fs::read_to_string(data("doodle/vectors.json")).unwrap();
    let vectors: Vec<Value> = serde_json::from_str(&text).unwrap();
    assert_eq!(vectors.len(), 13);
    for vector in vectors {
        let (digits, lookahead) =
            (vector["digits"].as_str().unwrap(), vector["lookahead"].to_string());
        let doodle = Desk::new().json(&["doodle", "--digits", digits, "--lookahead", &lookahead]);
        for field in ["digits", "ending", "corners"] {
            assert_eq!(doodle[field], vector[field], "{field} of {digits}");
        }
        assert!(doodle["seed"].is_null());
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn every_walk_is_legal_and_stays_on_the_field(seed in any::<u64>(), lookahead in 0..8) {
        let sheet = doodle(&format!("--seed {seed} --lookahead {lookahead} --sheet 40 --optimize off"));
        for walk in list(&sheet["doodles"]) {
            let line = corners(&walk["corners"]);
            prop_assert!(line.as_flattened().iter().all(|coordinate| coordinate.abs() <= 17));
            prop_assert_eq!(walk["ending"] == "closed", line.last() == Some(&[0, 0]));
            prop_assert_eq!(walk["digits"].as_str().unwrap().len(), line.len() - 1);
            prop_assert_eq!(MONRO.check(&[line]), Ok(()));
        }
    }
}

#[test]
fn every_seed_keeps_its_doodle() {
    let pinned = ["0", "42", "18446744073709551615"].map(|seed| doodle(&format!("--seed {seed}")));
    assert_eq!(pinned.each_ref().map(checksum), [1868116125, 3991040842, 1490935441]);
    for seeded in pinned {
        let replayed = doodle(&format!("--digits {}", seeded["digits"].as_str().unwrap()));
        assert_eq!(
            (checksum(&replayed), &replayed["ending"]),
            (checksum(&seeded), &seeded["ending"])
        );
    }
}

#[test]
fn digits_may_be_grouped_and_spare_ones_are_counted() {
    let desk = Desk::new();
    let grouped = desk.json(&["doodle", "--digits", " 72-03 11\u{2013}4\n"]);
    assert_eq!((&grouped["digits"], &grouped["ending"]), (&json!("7203114"), &json!("digits")));
    assert!(
        desk.ok(&command("--digits 000012")).stdout.contains("closed, with 2 digits left over")
    );
    desk.fails(&command("--digits 72O3"), 2, &["character 3", "'O'"]);
    desk.fails(&["doodle", "--digits", " "], 2, &["at least one digit"]);
    desk.fails(&command("--digits 72 --seed 1"), 2, &["--seed"]);
}

#[test]
fn the_doodle_is_one_stroke_centered_fitted_and_not_mirrored() {
    let (_, strokes) =
        drawn(&Desk::new(), "--digits 72 --paper 100x120 --margin 10 --optimize off");
    assert_eq!(strokes, [[[25.0, 110.0], [25.0, 10.0], [75.0, 10.0]]]);
    assert_eq!(number(&doodle("--seed 2")["strokes"]), 1.0);
}

#[test]
fn the_trace_explains_each_move() {
    let trace = &doodle("--digits 187244670 --lookahead 0 --trace")["trace"];
    assert_eq!(list(trace).len(), 9);
    assert_eq!(
        trace[8],
        json!({
            "from": [2, -4], "heading": "up", "letter": "C", "digit": 0,
            "wanted": 1, "length": 1, "to": [2, -3], "reason": null,
        })
    );
    let desk = Desk::new();
    let traced = desk.json(&command("--seed 2 --trace"));
    let is_changed = |step: &&Value| step["wanted"] != step["length"];
    assert!(
        list(&traced["trace"]).iter().all(|step| is_changed(&step) == step["reason"].is_string())
    );
    let text = desk.ok(&command("--seed 2 --trace")).stdout;
    for reason in ["ends on a line", "runs along a line", "leads to a dead end"] {
        assert!(text.contains(reason), "{reason}");
    }
}

#[test]
fn the_worksheet_has_every_point_and_shows_the_answer_only_on_request() {
    let desk = Desk::new();
    let (blank, strokes) = drawn(&desk, "--seed 1 --worksheet --optimize off");
    let is_point = |stroke: &&Vec<[f64; 2]>| {
        stroke.len() == 5 && (stroke[2][0] - stroke[0][0] - 0.16).abs() < 0.02
    };
    let field = &strokes[..number(&blank["layers"][0]["strokes"]) as usize];
    assert_eq!(field.iter().filter(is_point).count(), 35 * 35);
    assert_eq!(list(&blank["layers"]).len(), 2);
    let answered =
        desk.json(&command("--rules snowflake --seed 1 --worksheet --answer --landscape"));
    assert_eq!(
        (&answered["layers"][2]["name"], &answered["layers"][2]["strokes"]),
        (&json!("doodle"), &json!(1))
    );
}

#[test]
fn each_pupil_gets_other_digits_and_the_key_shows_their_doodles() {
    let desk = Desk::new();
    let run = |line: &str| desk.json(&Vec::from_iter(line.split(' ')));
    let class = run("doodle --worksheet --pupils 13 --seed 1 --optimize off");
    assert_eq!(class["pages"], 13 + 2);
    let doodles = list(&class["doodles"]);
    let digits =
        std::collections::BTreeSet::from_iter(doodles.iter().map(|it| it["digits"].as_str()));
    assert!(digits.len() == 13 && doodles.iter().all(|it| number(&it["moves"]) >= 20.0));
    let answers = list(&class["layers"]).iter().filter(|layer| layer["name"] == "doodle");
    let answers = Vec::from_iter(answers.map(|it| [number(&it["page"]), number(&it["strokes"])]));
    assert_eq!(answers, [[14.0, 12.0], [15.0, 1.0]]);
    let solved = run("doodle --worksheet --pupils 13 --seed 1 --optimize off --answer");
    assert!(list(&solved["layers"]).starts_with(list(&class["layers"])));
    assert_eq!(solved["pages"], 13 + 2 + 13);
    let alone = run(&format!("doodle --lookahead 0 --seed {}", doodles[12]["seed"]));
    assert_eq!(alone["corners"], doodles[12]["corners"]);
    desk.fails(&["doodle", "--worksheet", "--pupils", "0"], 2, &["from 1 to 200"]);
    desk.fails(&["doodle", "--worksheet", "--pupils", "9", "--search", "3"], 2, &["--search"]);
}
