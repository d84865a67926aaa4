//! Where a drawing goes: through the optimizer, to files and to a plotter.

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::{Map, Value, json};

use super::Usage;
use super::console::Console;
use super::options::{optimize::OptimizeArgs, page::PageArgs};
use super::summary::{self, Summary};
use crate::drawing::{Drawing, Page};
use crate::files::Staged;
use crate::geom::Rect;
use crate::motion::Model;
use crate::preview;

/// The options of every command that makes a drawing.
#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct OutputArgs {
    /// Write an .svg, .png, .pdf or .html file; repeatable
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
    #[command(flatten)]
    page: PageArgs,
    #[command(flatten)]
    optimize: OptimizeArgs,
    /// Show the pen's travel in previews
    #[arg(long)]
    show_travel: bool,
}

/// What a command has to say about its drawing, beyond the usual summary.
#[derive(Default)]
pub(super) struct Report {
    /// Names the plot in PDF, HTML and the journal.
    pub(super) title: String,
    /// Labeled lines for people.
    pub(super) rows: Vec<(&'static str, String)>,
    /// Further fields for `--json`.
    pub(super) json: Map<String, Value>,
    pub(super) warnings: Vec<String>,
    /// Whether to show a small text picture at a terminal.
    pub(super) show_picture: bool,
}

/// Output options that have been checked and settled.
pub(super) struct Output<'a> {
    args: OutputArgs,
    console: &'a Console,
}

impl OutputArgs {
    /// Call this before any slow work, so that a mistake in the flags is reported at once.
    pub(super) fn resolve(self, console: &Console) -> Result<Output<'_>> {
        Ok(Output { args: self, console })
    }
}

impl Output<'_> {
    pub(super) fn page_args(&self) -> &PageArgs {
        &self.args.page
    }

    pub(super) fn optimize_args(&self) -> &OptimizeArgs {
        &self.args.optimize
    }

    /// The page that the flags ask for, A4 by default.
    pub(super) fn page(&self) -> Page {
        let page = self.args.page.paper.unwrap_or(Page::A4);
        if self.args.page.landscape { page.landscape() } else { page }
    }

    /// The part of `page` that lies inside the margin and that the pen can reach.
    pub(super) fn area(&self, page: Page, default_margin_mm: f64) -> Result<Rect> {
        let margin = self.args.page.margin.map_or(default_margin_mm, |margin| margin.mm());
        let area = page.rect().inflate(-margin, -margin);
        if area.is_empty() {
            bail!(Usage(format!(
                "a margin of {margin} mm leaves no room on {page}; give a smaller --margin"
            )));
        }
        Ok(area)
    }

    /// Whether any file or plotter was asked for.
    pub(super) fn has_destination(&self) -> bool {
        !self.args.outputs.is_empty()
    }

    /// Optimizes the sheets, writes the files, plots, and prints the summary and the JSON object.
    pub(super) fn deliver(&self, sheets: Vec<Drawing>, mut report: Report) -> Result<()> {
        let model = Model::REFERENCE;
        let before: crate::motion::Totals = sheets.iter().map(|sheet| sheet.totals(&model)).sum();
        let sheets = self.args.optimize.apply(sheets, &model, None, self.console, &mut report);
        for path in &self.args.outputs {
            let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or("");
            if extension == "pdf" {
                Staged::write(path, |out| preview::pdf::write(&report.title, &sheets, out))?
                    .commit()?;
                continue;
            }
            if extension == "html" {
                let playback = preview::html::Playback {
                    title: &report.title,
                    sheets: &sheets,
                    model: &model,
                    device: None,
                    before_optimizing: before,
                    warnings: &report.warnings,
                };
                Staged::write(path, |out| preview::html::write(&playback, out))?.commit()?;
                continue;
            }
            for (index, sheet) in sheets.iter().enumerate() {
                let mut sheet = sheet.clone();
                sheet.layers.extend(preview::guides(&sheet, self.args.show_travel, None));
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                let path = if sheets.len() == 1 {
                    path.clone()
                } else {
                    path.with_file_name(format!("{stem}-{}.{extension}", index + 1))
                };
                let write =
                    if extension == "png" { preview::png::write } else { preview::svg::write };
                Staged::write(&path, |out| write(&sheet, out))?.commit()?;
            }
        }
        report.warnings.iter().for_each(|warning| self.console.warn(warning));
        if let (true, Some(sheet)) =
            (report.show_picture && self.console.is_terminal(), sheets.first())
        {
            self.console.say(&preview::text::picture(sheet, 70, 18));
        }
        let summary = Summary::new(&sheets, &model);
        report.rows.extend(summary.rows(None, before.seconds()));
        self.console.say(&summary::table(&report.rows));
        let mut object = summary.json();
        object.extend(report.json);
        object.insert("warnings".into(), json!(report.warnings));
        self.console.json(&Value::Object(object));
        Ok(())
    }
}
