//! The search for a handsome doodle, searches by merit, and contact sheets.

use serde_json::Value;

use super::{command, doodle, list, number};
use crate::support::Desk;

fn is_handsome(walk: &Value) -> bool {
    walk["ending"] == "closed" && number(&walk["moves"]) >= 120.0
}

#[test]
fn the_bare_command_finds_a_handsome_doodle_and_names_its_seed() {
    let found = doodle("");
    assert!(is_handsome(&found));
    assert_eq!(doodle(&format!("--seed {}", found["seed"]))["corners"], found["corners"]);
    assert!(Desk::new().ok(&command("--from 1")).stdout.starts_with("Seed     1\n"));
}

#[test]
fn the_filters_are_flags() {
    let found = doodle("--from 0 --ending trapped --min-moves 400");
    assert!(found["ending"] == "trapped" && number(&found["moves"]) >= 400.0);
}

#[test]
fn a_hopeless_search_ends_with_the_nearest() {
    let nearest = doodle("--from 0 --lookahead 0 --min-moves 5000");
    assert!(nearest["warnings"][0].as_str().unwrap().contains("the nearest is drawn"));
    let longest_closed = doodle("--from 0 --lookahead 0 --search 2000 --ending closed");
    assert_eq!(nearest["seed"], longest_closed["seed"]);
}

#[test]
fn a_given_seed_is_never_replaced() {
    let stub = doodle("--seed 4 --min-moves 100");
    assert_eq!((number(&stub["seed"]), number(&stub["moves"])), (4.0, 8.0));
    assert_eq!(list(&stub["warnings"]).len(), 1);
}

#[test]
fn a_search_finds_the_best_on_any_number_of_cores() {
    let desk = Desk::new();
    let all = desk.json(&command("--seed 100 --sheet 60 --optimize off"));
    for (merit, field) in [("length", "moves"), ("coverage", "coverage"), ("balance", "balance")] {
        let best =
            list(&all["doodles"]).iter().map(|walk| number(&walk[field])).fold(0.0, f64::max);
        let on_cores = |cores| {
            let words = format!("--from 100 --search 60 --by {merit} --json");
            desk.command(&command(&words)).env("RAYON_NUM_THREADS", cores).output().unwrap().stdout
        };
        assert_eq!(on_cores("1"), on_cores("3"));
        assert_eq!(number(&serde_json::from_slice::<Value>(&on_cores("2")).unwrap()[field]), best);
    }
    let closed = doodle("--from 100 --search 60 --by closure");
    let arrives_from = &list(&closed["corners"])[number(&closed["moves"]) as usize - 1];
    assert!(
        closed["ending"] == "closed" && number(&arrives_from[0]) > 0.0,
        "it turns right at its start"
    );
}

#[test]
fn a_contact_sheet_shows_different_handsome_doodles_with_labels() {
    let sheet = doodle("--from 0 --sheet 12 --optimize off");
    let walks = list(&sheet["doodles"]);
    assert!(walks.len() == 12 && walks.iter().all(is_handsome));
    assert!(walks.is_sorted_by(|a, b| number(&a["seed"]) < number(&b["seed"])));
    let digits: usize = walks.iter().map(|walk| walk["seed"].to_string().len()).sum();
    assert!(number(&sheet["strokes"]) >= (12 + digits) as f64);
}
