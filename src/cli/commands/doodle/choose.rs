//! Which doodle to draw: the one asked for, or the best that a search finds.

use anyhow::Result;

use crate::cli::console::Console;
use crate::cli::options::seed::fresh_seed;
use crate::cli::output::Report;
use crate::cli::summary::count;
use crate::walker::digits::Digits;
use crate::walker::search::{Filter, Merit, Search};
use crate::walker::{Doodle, Ending, Rules};

const HANDSOME: Filter = Filter { ending: Some(Ending::Closed), min_moves: 120 };
const ANY: Filter = Filter { ending: None, min_moves: 0 };
const DEFAULT_TRIES: u64 = 2000;

#[derive(clap::Args)]
pub(super) struct ChoiceArgs {
    /// The same seed always gives the same doodle [default: a handsome one]
    #[arg(long, value_name = "N", conflicts_with_all = ["search", "by", "from"])]
    pub(super) seed: Option<u64>,
    /// Steer with your own digits, such as "7203 1145"
    #[arg(long, conflicts_with_all = ["seed", "search", "by", "from", "sheet"])]
    pub(super) digits: Option<Digits>,
    /// Draw a contact sheet of N doodles, each with its seed
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=400))]
    pub(super) sheet: Option<u16>,
    /// Try N seeds and keep the best
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    search: Option<u64>,
    /// What a search looks for [default: length]
    #[arg(long, value_name = "MERIT", ignore_case = true, hide_short_help = true)]
    by: Option<Merit>,
    /// The first seed to try [default: a random one]
    #[arg(long, value_name = "SEED", hide_short_help = true)]
    from: Option<u64>,
    /// Look for a doodle of at least N moves [default: 120, and 0 with --search]
    #[arg(long, value_name = "N", hide_short_help = true)]
    min_moves: Option<usize>,
    /// Look for a doodle that ends so [default: closed, and any with --search]
    #[arg(long, ignore_case = true, hide_short_help = true)]
    ending: Option<WantedEnding>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum WantedEnding {
    Closed,
    Trapped,
    Any,
}

pub(super) struct Chosen {
    pub(super) seed: Option<u64>,
    pub(super) doodle: Doodle,
}

impl ChoiceArgs {
    /// At least one doodle, and as many as a contact sheet needs.
    pub(super) fn choose(
        &self,
        rules: &Rules,
        console: &Console,
        report: &mut Report,
    ) -> Result<Vec<Chosen>> {
        let is_given = self.digits.is_some() || self.seed.is_some();
        let is_contest = self.search.is_some() || self.by.is_some();
        let filter = self.filter(if is_given || is_contest { ANY } else { HANDSOME });
        let wanted = self.sheet.unwrap_or(1);
        let chosen = if let Some(digits) = &self.digits {
            let doodle = Doodle::walk(rules, digits.values().iter().copied());
            vec![Chosen { seed: None, doodle }]
        } else {
            let first_seed = self.seed.or(self.from).map_or_else(fresh_seed, Ok)?;
            let usual_tries = DEFAULT_TRIES.max(100 * u64::from(wanted));
            let search = Search {
                first_seed,
                tries: if is_given { wanted.into() } else { self.search.unwrap_or(usual_tries) },
                filter: if is_given { ANY } else { filter },
                merit: is_contest.then(|| self.by.unwrap_or(Merit::Length)),
                keep: wanted.into(),
            };
            run_search(&search, rules, console, report)
        };

        let misses = chosen.iter().filter(|chosen| !filter.passes(&chosen.doodle)).count();
        if misses > 0 {
            let ending = filter.ending.map_or(String::new(), |end| format!("{} and ", end.name()));
            let goal = format!("{ending}at least {} long", count(filter.min_moves, "move"));
            report.warnings.push(match (is_given, chosen.len() - misses) {
                (true, _) => format!("what you asked for is drawn, although it is not {goal}"),
                (false, 0) => format!("no seed tried is {goal}; the nearest is drawn"),
                (false, hits) => format!("only {hits} of the seeds tried are {goal}"),
            });
        }
        Ok(chosen)
    }

    fn filter(&self, default: Filter) -> Filter {
        Filter {
            ending: self.ending.map_or(default.ending, |ending| match ending {
                WantedEnding::Closed => Some(Ending::Closed),
                WantedEnding::Trapped => Some(Ending::Trapped),
                WantedEnding::Any => None,
            }),
            min_moves: self.min_moves.unwrap_or(default.min_moves),
        }
    }
}

fn run_search(
    search: &Search,
    rules: &Rules,
    console: &Console,
    report: &mut Report,
) -> Vec<Chosen> {
    let progress = console.progress("Trying seeds");
    let found = search.run(rules, |fraction| progress.set(fraction));
    if search.merit.is_some() {
        let (from, tried) = (search.first_seed, found.tried);
        report.rows.push(("Search", format!("{} from {from}", count(tried as usize, "seed"))));
        report.json.insert("search".into(), serde_json::json!({ "from": from, "tried": tried }));
    }
    if found.gave_up {
        report.warnings.push(format!(
            "these rules are slow, so only {} seeds were tried; a smaller --lookahead is quicker",
            found.tried
        ));
    }
    found.doodles.into_iter().map(|(seed, doodle)| Chosen { seed: Some(seed), doodle }).collect()
}
