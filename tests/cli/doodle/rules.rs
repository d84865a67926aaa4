//! Rule files: the built-in ones, users' own, and faulty ones.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::checker::{Law, Point, corners};
use super::{cases, checksum, command, doodle, list, number};
use crate::support::{Desk, data};

/// The name, whether it is triangular, the turns and the symmetry.
const CLOSING_RULES: [(&str, bool, &[i64], usize); 7] = [
    ("tartan", false, &[90], 1),
    ("shards", true, &[120, 120, 60], 1),
    ("pinwheel", false, &[90], 2),
    ("trefoil", true, &[120], 3),
    ("rosette", false, &[90], 4),
    ("fret", false, &[90, 90, -90], 4),
    ("snowflake", true, &[60], 6),
];

fn is_symmetric(line: &[Point], is_triangular: bool, symmetry: usize) -> bool {
    let notch = |[x, y]: Point| if is_triangular { [-y, x + y] } else { [-y, x] };
    let notches = if is_triangular { 6 } else { 4 } / symmetry;
    let rotated = line.iter().map(|&corner| (0..notches).fold(corner, |corner, _| notch(corner)));
    rotated.collect::<BTreeSet<_>>() == line.iter().copied().collect()
}

fn version_1() -> String {
    std::fs::read_to_string(data("doodle/rules-version-1.toml")).unwrap()
}

proptest! {
    #![proptest_config(cases(3))]

    #[test]
    fn the_other_built_in_rules_give_closed_legal_symmetric_doodles(seed in any::<u64>()) {
        for (name, is_triangular, turns, symmetry) in CLOSING_RULES {
            let sheet = doodle(&format!("--rules {name} --seed {seed} --sheet 12 --optimize off"));
            for line in list(&sheet["doodles"]).iter().map(|walk| corners(&walk["corners"])) {
                prop_assert!(is_symmetric(&line, is_triangular, symmetry), "{name}");
                prop_assert_eq!(Law { is_triangular, turns, is_loop: true }.check(&[line]), Ok(()), "{}", name);
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn any_rule_file_is_refused_or_gives_legal_doodles(
        is_triangular in any::<bool>(),
        picks in prop::collection::vec(0..4_usize, 1..4),
        symmetry in prop::sample::select(vec![1, 1, 2, 3, 4, 6]),
        (homing, round) in any::<(bool, bool)>(),
        (radius, start) in (1..9, [-2..3_i64, -2..3]),
        lengths in prop::array::uniform10(1..12),
    ) {
        let angles = if is_triangular { [60, 120, -60, -120] } else { [90, 90, 90, -90] };
        let turns: Vec<i64> = picks.iter().map(|&pick| angles[pick]).collect();
        let lattice = if is_triangular { "triangular" } else { "square" };
        let desk = Desk::new();
        desk.write("r.toml", format!(
            "version = 1\nlattice = '{lattice}'\nturns = {turns:?}\nlookahead = 3\nsymmetry = {symmetry}\nhoming = {homing}\nstart = {start:?}
            field = {{ points = {}, boxes = 1, round = {round} }}\nletters.any = ['A']\nlengths.A = {lengths:?}",
            2 * radius + 1
        ));
        let ran = desk.run(&command("--rules r.toml --seed 0 --sheet 6 --optimize off --style weave,checker --json"));
        if ran.code != Some(0) {
            prop_assert!(ran.stderr.contains("`symmetry`") || ran.stderr.contains("`start`"), "{}", ran.stderr);
            return Ok(());
        }
        for walk in list(&serde_json::from_str::<serde_json::Value>(&ran.stdout).unwrap()["doodles"]) {
            let is_loop = walk["ending"] == "closed" && (homing || symmetry > 1);
            // The checker expects a walk to start at the origin.
            let line = corners(&walk["corners"]).iter().map(|[x, y]| [x - start[0], y - start[1]]).collect();
            prop_assert_eq!(Law { is_triangular, turns: &turns, is_loop }.check(&[line]), Ok(()));
        }
    }
}

#[test]
fn every_seed_keeps_its_doodle_under_every_rule() {
    let sums =
        CLOSING_RULES.map(|(name, ..)| checksum(&doodle(&format!("--rules {name} --seed 1"))));
    assert_eq!(
        sums,
        [195497587, 3253142277, 1708293950, 539626788, 1291398815, 2587797215, 1870776810]
    );
    assert_eq!(list(&doodle("--list-rules")["rules"]).len(), 1 + CLOSING_RULES.len());
}

#[test]
fn a_version_1_file_reads_the_same_however_it_is_saved() {
    let desk = Desk::new();
    let windows = format!("\u{feff}{}", version_1().replace('\n', "\r\n"));
    let loose = version_1().replace("square", "Square").replace("S L S", "s,l,s");
    for text in [version_1(), windows, loose] {
        desk.write("mine.toml", text);
        assert_eq!(checksum(&desk.json(&command("--rules mine.toml --seed 1"))), 593977611);
    }
}

#[test]
fn printed_rules_are_the_rules() {
    let desk = Desk::new();
    desk.write("copy.toml", desk.ok(&command("--print-rules")).stdout);
    assert_eq!(
        desk.json(&command("--rules copy.toml --seed 7"))["corners"],
        doodle("--seed 7")["corners"]
    );
}

#[test]
fn a_faulty_file_is_refused_by_its_key() {
    let desk = Desk::new();
    for (good, bad, key) in [
        ("version = 1", "version = 2", "`version`"),
        ("version = 1", "", "`version` is missing"),
        ("lookahead", "lookahed", "`lookahed`"),
        ("lookahead = 4", "lookahead = 1000", "`lookahead`"),
        ("lookahead = 4", "lookahead = 'far'", "`lookahead`"),
        ("square", "round", "`lattice`"),
        ("[90]", "[]", "`turns`"),
        ("[90]", "[180]", "`turns`"),
        ("[90]", "[90, -90]", "`symmetry`"),
        ("symmetry = 2", "symmetry = 3", "`symmetry`"),
        ("[3, 1]", "[0, 0]", "`start`"),
        ("[3, 1]", "[30000, 30000]", "`start`"),
        ("points = 21", "points = 2000000001", "`field.points`"),
        ("points = 21", "points = 24", "`field.points`"),
        ("boxes = 3", "boxes = 0", "`field.boxes`"),
        ("boxes = 3", "boxes = 4", "`field.boxes`"),
        ("S L S", "S L", "`letters.any`"),
        ("S L S", "S Q S", "`lengths.Q`"),
        ("any =", "down =", "`letters.right`"),
        ("S = [1,", "S = [0,", "`lengths.S`"),
        ("S = [1,", "S = [1, 1,", "`lengths.S`"),
        ("[field]", "[field", "line 11"),
    ] {
        desk.write("bad.toml", version_1().replace(good, bad));
        desk.fails(&command("--rules bad.toml"), 1, &["bad.toml", key]);
    }
    desk.fails(&command("--rules snowflak"), 2, &["snowflake"]);
}

#[test]
fn a_lookahead_that_would_take_forever_is_given_up() {
    let desk = Desk::new();
    let cramped = "version = 1\nlattice = 'triangular'\nturns = [60, -60, 120]\nlookahead = 50
        field = { points = 11, boxes = 1 }\nletters.any = ['A']\nlengths.A = [1, 1, 1, 1, 1, 2, 2, 2, 3, 3]";
    desk.write("cramped.toml", cramped);
    let walk = desk.json(&command("--rules cramped.toml --seed 1"));
    assert!(
        walk["warnings"][0].as_str().unwrap().contains("--lookahead")
            && number(&walk["moves"]) > 0.0
    );
}
