//! What is shown is what is drawn, for every pair of settings, on each kind of source and machine.

mod bench;
mod combination;
mod coverage;
mod files;
mod ink;
mod promises;
mod refusals;
mod samples;
mod search;

use bench::Bench;
use combination::Combination;
use coverage::Coverage;
use penwalk_engine::settings::{self, SourceKind};
use promises::{PROMISES, Trial};
use search::Search;

#[test]
fn every_pair_of_settings_keeps_the_promises_or_is_refused_by_name() {
    let asked = std::env::var("PENWALK_COMBINATIONS").unwrap_or_default();
    let words = Vec::from_iter(asked.split(',').map(str::trim).filter(|word| !word.is_empty()));
    let seed = words.iter().find(|&&word| word != "long");
    let seed = seed.map_or(1, |seed| seed.parse().expect("give a seed, or long, or both"));
    let mut search = Search::new(Coverage::wanted(words.contains(&"long")), seed);
    search.run();
    println!("Seed {seed}. {}", search.report());
    assert_eq!(search.faults.len(), 0, "the faults are listed above");
    assert_eq!(search.coverage.gaps(), [""; 0]);
}

#[test]
fn every_setting_has_samples_or_a_reason_to_be_left_out() {
    for setting in settings::all() {
        let sources = Vec::from_iter(samples::sources_of(setting));
        let is_left_out = samples::why_left_out(setting).is_some();
        assert!(is_left_out || !sources.is_empty(), "no source takes {}", setting.pointer);
        for source in sources.into_iter().filter(|_| !is_left_out) {
            let values = samples::of(setting, source);
            assert!(!values.is_empty(), "give {} values in samples.rs", setting.pointer);
            values.iter().for_each(|value| drop(setting.read(value.as_ref()).unwrap()));
        }
    }
}

#[test]
fn each_promise_is_broken_by_showing_another_plan() {
    let bench = Bench::new();
    let broken = |source, flags: &str, shown: &str| {
        let combination = Combination::typed(source, "grbl-servo", flags);
        let plan = &bench.plan(&combination).unwrap();
        let shown = &bench.plan(&Combination::typed(source, "grbl-servo", shown)).unwrap();
        let trial = Trial::new(&bench, plan, shown);
        Vec::from_iter(PROMISES.iter().filter(|it| it.1(&trial).is_err()).map(|it| it.0))
    };
    let usual = "file=photo.png pens=red,blue tile=70x60 pen_width=0.5 within=9min";
    assert_eq!(broken(SourceKind::Photo, usual, usual), [""; 0]);
    let other = "file=photo.png pens=red,blue tile=75x60 margin=18 within=100s";
    assert_eq!(broken(SourceKind::Photo, usual, other), PROMISES.map(|it| it.0));
    // A small slip of place is enough, with the same size, sheets and time.
    let usual = "file=drawing.svg paper=a6";
    let slipped = broken(SourceKind::File, usual, &format!("{usual} offset=0.7,0"));
    let places =
        ["summary", "SVG", "PDF", "PNG", "HTML", "HP-GL", "G-code", "ink", "command", "pens"];
    assert_eq!(slipped, places);
}

#[test]
fn a_refusal_must_name_what_is_at_fault_and_offer_what_can_be_taken() {
    use penwalk::Error;
    use penwalk_core::problem::message;
    let bench = Bench::new();
    let both =
        Combination::typed(SourceKind::File, "axidraw", "file=drawing.svg mirror= crop=0,0,1,1");
    let refusal = bench.plan(&both).unwrap_err();
    let lifts = |remedy| {
        let reworded = Error::new(refusal.kind(), "no").with_remedy(remedy);
        let lifts = |other: &Combination| refusals::is_lifted(&refusal, &bench.plan(other));
        refusals::ways_out(&both, &reworded).iter().any(lifts)
    };
    assert!(lifts(message!("leave out [crop]")));
    assert!(!lifts(message!("leave out [mirror]")) && !lifts(message!("try again")));
    let plain = Combination::typed(SourceKind::File, "axidraw", "file=drawing.svg");
    assert!(refusals::check_offers(&bench, &plain, &message!("[fit] [margin 5]")).is_ok());
    assert!(refusals::check_offers(&bench, &plain, &message!("[fit] [margin 551]")).is_err());
}
