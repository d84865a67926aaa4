//! What a command tells about its drawing, gathered along the way and printed once.

use serde_json::{Map, Value, json};

use crate::cli::console::Console;
use crate::cli::plotter::Plotted;
use crate::cli::summary::{self, Summary};
use crate::device::Profile;
use crate::drawing::Drawing;
use crate::export::Export;
use crate::motion::Model;
use crate::preview;

#[derive(Default)]
pub(in crate::cli) struct Report {
    /// Names the plot in PDF, HTML and the journal.
    pub(in crate::cli) title: String,
    /// Labeled lines for people.
    pub(in crate::cli) rows: Vec<(&'static str, String)>,
    /// Further fields for `--json`.
    pub(in crate::cli) json: Map<String, Value>,
    /// Those that have not been printed yet.
    pub(in crate::cli) warnings: Vec<String>,
    /// Whether to show a small text picture at a terminal.
    pub(in crate::cli) show_picture: bool,
}

impl Report {
    /// Prints the warnings, and keeps them for the JSON object.
    pub(in crate::cli) fn warn(&mut self, console: &Console) {
        let warnings = std::mem::take(&mut self.warnings);
        warnings.iter().for_each(|warning| console.warn(warning));
        self.keep_warnings(warnings);
    }

    fn keep_warnings(&mut self, warnings: Vec<String>) {
        if let Value::Array(kept) = self.json.entry("warnings").or_insert(json!([])) {
            kept.extend(warnings.into_iter().map(Value::from));
        }
    }

    /// Notes how a plot went, and gives the sheets that a simulator drew.
    pub(in crate::cli) fn take_in(&mut self, plotted: Plotted) -> Option<Vec<Drawing>> {
        self.keep_warnings(plotted.warnings_shown);
        if let Some(seconds) = plotted.seconds {
            let place = if plotted.ink.is_some() { " by the simulator's clock" } else { "" };
            self.rows.push(("Plotted", format!("in {}{place}", summary::duration(seconds))));
            self.json.insert("plotted_seconds".into(), json!(summary::rounded(seconds)));
        }
        plotted.ink
    }

    pub(in crate::cli) fn summarize(
        &mut self,
        export: &Export,
        written: Vec<String>,
        console: &Console,
    ) {
        let Export { sheets, profile, before_optimizing, .. } = *export;
        if let (true, Some(sheet)) = (self.show_picture && console.is_terminal(), sheets.first()) {
            console.say(&preview::text::picture(sheet, 72, 18));
        }
        self.warn(console);
        let device = profile.map(|profile| profile.name.as_str());
        let summary = Summary::new(sheets, &profile.map_or(Model::REFERENCE, Profile::model));
        let later: Vec<_> =
            self.rows.extract_if(.., |(label, _)| ["Tip", "Plotted"].contains(label)).collect();
        self.rows
            .extend(summary.rows(device, before_optimizing.seconds()).into_iter().chain(later));
        match &written[..] {
            [] => {}
            [first, _, _, _, .., last] => {
                self.rows.push(("Wrote", format!("{} files, {first} to {last}", written.len())))
            }
            _ => self.rows.push(("Wrote", written.join(", "))),
        }
        console.say(&summary::table(&std::mem::take(&mut self.rows)));
        for (name, value) in summary
            .json()
            .into_iter()
            .chain(summary::fields([("device", json!(device)), ("files", json!(written))]))
        {
            self.json.entry(name).or_insert(value);
        }
    }

    /// Prints whatever is left, and the JSON object.
    pub(in crate::cli) fn conclude(mut self, console: &Console) {
        self.warn(console);
        if !self.rows.is_empty() {
            console.say(&summary::table(&self.rows));
        }
        console.json(&Value::Object(self.json));
    }
}
