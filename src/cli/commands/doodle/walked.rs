//! Doodles that are walked by rules and digits: alone, on a contact sheet or as a worksheet.

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::choose::{ChoiceArgs, Chosen};
use super::{Easel, trace};
use crate::cli::console::Console;
use crate::cli::output::Report;
use crate::cli::summary::{count, fields, rounded};
use crate::drawing::Drawing;
use crate::walker::sheets::{Worksheet, contact_sheet};
use crate::walker::{Doodle, Ending, Rules, digits};

/// A worksheet has this many digits to spare, since one slip of the pencil changes the whole walk.
const SPARE_DIGITS: usize = 50;

#[derive(clap::Args)]
pub(super) struct TeachingArgs {
    /// Draw the field, tables and digits, to do the doodle with a pencil
    #[arg(long, conflicts_with_all = ["sheet", "style", "pens", "colors"])]
    worksheet: bool,
    /// Show the finished doodle on the worksheet
    #[arg(long, requires = "worksheet", hide_short_help = true)]
    answer: bool,
    /// List every move, and why it is not the length that the digit asked for
    #[arg(long, conflicts_with = "sheet", hide_short_help = true)]
    trace: bool,
}

pub(super) fn draw(
    rules: &Rules,
    choice: &ChoiceArgs,
    teaching: &TeachingArgs,
    easel: &Easel,
    console: &Console,
    report: &mut Report,
) -> Result<Drawing> {
    let all = choice.choose(rules, console, report)?;
    if all.iter().any(|chosen| chosen.doodle.stopped_looking_ahead()) {
        report.warnings.push(format!(
            "looking {} moves ahead took too long, so the last moves were made without; give a smaller --lookahead",
            rules.lookahead
        ));
    }
    let ([chosen], None) = (&all[..], choice.sheet) else { return draw_sheet(&all, easel, report) };
    let doodle = &chosen.doodle;
    let given = choice.digits.as_ref().map_or(&[][..], |digits| digits.values());
    describe(chosen, given.len(), report);
    if teaching.trace {
        if !console.wants_json() {
            console.say(&trace::text(doodle));
        }
        report.json.insert("trace".into(), trace::json(doodle));
    }
    if teaching.worksheet {
        let plenty = (doodle.moves.len() + 1).next_multiple_of(SPARE_DIGITS) + SPARE_DIGITS;
        let digits: Vec<u8> = match chosen.seed {
            Some(seed) => digits::of_seed(seed).take(plenty).collect(),
            None => given.iter().copied().take(plenty).collect(),
        };
        let answer = teaching.answer.then_some(&doodle.figure);
        let worksheet = Worksheet { rules, title: &report.title, digits: &digits, answer };
        return Ok(worksheet.draw(easel.page, easel.area));
    }
    report.show_picture = true;
    let placement = doodle.figure.fit(easel.area, easel.style.overhang());
    Ok(easel.drawing(easel.style.draw(&doodle.figure, &placement)?))
}

fn draw_sheet(all: &[Chosen], easel: &Easel, report: &mut Report) -> Result<Drawing> {
    let label = |chosen: &Chosen| chosen.seed.map_or(String::new(), |seed| seed.to_string());
    let entries: Vec<_> = all.iter().map(|chosen| (label(chosen), &chosen.doodle.figure)).collect();
    report.title = "Doodles".into();
    for (index, row) in all.chunks(10).enumerate() {
        let seeds: Vec<_> = row.iter().map(label).collect();
        report.rows.push((if index == 0 { "Seeds" } else { "" }, seeds.join(" ")));
    }
    report.json.insert("doodles".into(), all.iter().map(json_fields).collect());
    Ok(easel.drawing(contact_sheet(&entries, &easel.style, easel.area)?))
}

fn json_fields(Chosen { seed, doodle }: &Chosen) -> Map<String, Value> {
    let Doodle { figure, .. } = doodle;
    fields([
        ("seed", json!(seed)),
        ("digits", json!(doodle.digits())),
        ("ending", json!(doodle.ending.name())),
        ("moves", json!(figure.moves())),
        ("lattice", json!(figure.lattice)),
        ("corners", json!(figure.lines.first())),
        ("coverage", json!(rounded(doodle.coverage))),
        ("balance", json!(rounded(doodle.balance()))),
    ])
}

fn describe(chosen: &Chosen, digits_given: usize, report: &mut Report) {
    let doodle = &chosen.doodle;
    let moves = count(doodle.figure.moves(), "move");
    let story = match (doodle.ending, digits_given.saturating_sub(doodle.moves.len())) {
        (Ending::Digits, _) => format!("{moves}, until the digits ran out"),
        (ending, 0) => format!("{moves}, {}", ending.name()),
        (ending, spare) => {
            format!("{moves}, {}, with {} left over", ending.name(), count(spare, "digit"))
        }
    };
    report.title = chosen.seed.map_or("Doodle".into(), |seed| format!("Doodle {seed}"));
    report.rows.extend(chosen.seed.map(|seed| ("Seed", seed.to_string())));
    report.rows.push(("Doodle", story));
    report.json.extend(json_fields(chosen));
}
