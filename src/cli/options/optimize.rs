//! The flags that steer the optimizer, and what is reported about its work.

use std::cell::LazyCell;

use serde_json::json;

use crate::cli::console::Console;
use crate::cli::output::Report;
use crate::cli::summary::{distance, duration, fields, rounded};
use crate::drawing::Drawing;
use crate::geom::{Length, Point};
use crate::motion::Model;
use crate::optimizer::{self, Effort, Options, Outcome, SUGGESTED_BRIDGE_MM};

/// A flag is suggested if it would save this share of the plot, and this many seconds.
const TIP_SHARE: f64 = 0.1;
const TIP_SECONDS: f64 = 10.0;
/// Most drawings lose a few millimeters where lines touch, which is not worth a row.
const NOTABLE_REMOVAL_MM: f64 = 25.0;

#[derive(clap::Args, Clone, Debug, Default)]
pub(in crate::cli) struct OptimizeArgs {
    /// How hard to shorten the plot: off, fast, default or best
    #[arg(long, value_name = "EFFORT", value_enum, ignore_case = true, default_value_t)]
    #[arg(hide_possible_values = true, hide_default_value = true)]
    optimize: EffortName,
    /// Go over a line again where that is quicker than lifting the pen
    #[arg(long)]
    retrace: bool,
    /// Draw across gaps up to this long where that is quicker than lifting
    #[arg(long, value_name = "LENGTH")]
    bridge: Option<Length>,
    /// Draw every line in its own direction, as a brush needs
    #[arg(long, hide_short_help = true)]
    keep_directions: bool,
    /// Draw every line as often as the drawing has it
    #[arg(long, hide_short_help = true)]
    keep_doubles: bool,
    /// Start closed strokes at scattered places, so that the pen's marks do not line up
    #[arg(long, hide_short_help = true)]
    scatter_seams: bool,
    /// The width of the pen's line, for previews, fills and --ink-aware
    #[arg(long, value_name = "LENGTH", value_parser = pen_width, hide_short_help = true)]
    pen_width: Option<Length>,
    /// Skip what other lines cover, cross gaps that ink hides, and ease corners inside the line
    #[arg(long, requires = "pen_width", hide_short_help = true)]
    ink_aware: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, Default)]
enum EffortName {
    Off,
    Fast,
    #[default]
    Default,
    Best,
}

fn pen_width(text: &str) -> Result<Length, String> {
    let width: Length = text.parse()?;
    if (0.01..=100.0).contains(&width.mm()) {
        Ok(width)
    } else {
        Err("a pen is from 0.01 mm to 100 mm wide; a common fineliner is 0.3mm".into())
    }
}

impl OptimizeArgs {
    pub(in crate::cli) fn pen_width(&self) -> Option<Length> {
        self.pen_width
    }

    /// Optimizes each sheet and adds what was done to `report`. The pen starts at `home`, if known.
    pub(in crate::cli) fn apply(
        &self,
        mut sheets: Vec<Drawing>,
        model: &Model,
        home: Option<Point>,
        console: &Console,
        report: &mut Report,
    ) -> Vec<Drawing> {
        if let Some(width) = self.pen_width {
            let layers = sheets.iter_mut().flat_map(|sheet| &mut sheet.layers);
            layers.for_each(|layer| layer.width_mm = width.mm());
        }
        let options = self.options(home);
        let progress = console.progress("Optimizing");
        let count = sheets.len() as f64;
        let mut total = Outcome::default();
        let optimize = |(index, sheet)| {
            let (sheet, outcome) = optimizer::optimize(sheet, &options, model, |fraction| {
                progress.set((index as f64 + fraction) / count);
            });
            total += outcome;
            sheet
        };
        let sheets: Vec<Drawing> = sheets.into_iter().enumerate().map(optimize).collect();
        self.report_ink(&total, report);
        if options.effort == Effort::Off {
            report.warnings.extend(self.idle_flag().map(|flag| {
                format!("{flag} does nothing with --optimize off; leave one of them out")
            }));
        } else {
            let seconds =
                LazyCell::new(|| sheets.iter().map(|sheet| sheet.totals(model).seconds()).sum());
            self.suggest(&total, || *seconds, report);
        }
        sheets
    }

    fn options(&self, home: Option<Point>) -> Options {
        Options {
            effort: match self.optimize {
                EffortName::Off => Effort::Off,
                EffortName::Fast => Effort::Fast,
                EffortName::Default => Effort::Default,
                EffortName::Best => Effort::Best,
            },
            retrace: self.retrace,
            bridge_mm: self.bridge.map_or(0.0, Length::mm),
            keep_directions: self.keep_directions,
            keep_doubles: self.keep_doubles,
            scatter_seams: self.scatter_seams,
            ink_aware: self.ink_aware,
            home,
        }
    }

    /// The first flag given that needs the optimizer to run.
    fn idle_flag(&self) -> Option<&'static str> {
        let flags = [
            ("--retrace", self.retrace),
            ("--bridge", self.bridge.is_some()),
            ("--scatter-seams", self.scatter_seams),
            ("--ink-aware", self.ink_aware),
        ];
        flags.into_iter().find_map(|(flag, given)| given.then_some(flag))
    }

    fn report_ink(&self, outcome: &Outcome, report: &mut Report) {
        let Outcome { removed_mm, retraced_mm, bridged_mm, .. } = *outcome;
        report.json.extend(fields([
            ("removed_mm", json!(rounded(removed_mm))),
            ("retraced_mm", json!(rounded(retraced_mm))),
            ("bridged_mm", json!(rounded(bridged_mm))),
        ]));
        let parts = [
            (removed_mm >= NOTABLE_REMOVAL_MM, removed_mm, "left out where other lines cover it"),
            (self.retrace, retraced_mm, "added by retracing"),
            (self.bridge.is_some() || self.ink_aware, bridged_mm, "added across gaps"),
        ];
        let shown = parts.iter().filter(|part| part.0);
        for (index, (_, mm, how)) in shown.enumerate() {
            report
                .rows
                .push((if index == 0 { "Ink" } else { "" }, format!("{} {how}", distance(*mm))));
        }
    }

    /// Names each flag that would save much of the plot's time.
    fn suggest(&self, outcome: &Outcome, plot_seconds: impl Fn() -> f64, report: &mut Report) {
        let bridge = format!("--bridge {SUGGESTED_BRIDGE_MM}mm");
        let tips = [
            (outcome.retracing_would_save, "--retrace", "drawing some lines twice"),
            (outcome.bridging_would_save, &bridge, "drawing across small gaps"),
        ];
        for (seconds, flag, price) in tips {
            if seconds >= TIP_SECONDS && seconds >= TIP_SHARE * plot_seconds() {
                let tip = format!("{flag} would save about {} by {price}", duration(seconds));
                report.rows.push(("Tip", tip));
            }
        }
        if self.pen_width.is_some() && !self.ink_aware && TIP_SHARE * plot_seconds() >= TIP_SECONDS
        {
            report
                .rows
                .push(("Tip", "--ink-aware uses the pen's width to shorten the plot".into()));
        }
    }
}
