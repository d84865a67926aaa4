//! States a rule in words that a child can follow.

use std::collections::BTreeMap;

use super::{Bands, Rule, RuleForm, Run};
use crate::patterns::grid::Cell;
use crate::patterns::symbols::Symbols;

impl Rule {
    /// The rule in plain words.
    pub fn words(&self, symbols: &Symbols) -> String {
        let mut words = self.plan_words(symbols);
        let surprises = self.surprises.iter();
        let surprises: Vec<_> = surprises
            .map(|&(cell, symbol)| format!("{} at {cell}", symbols.name(symbol)))
            .collect();
        match surprises.len() {
            0 => {}
            1 => words += &format!(" One surprise: {}.", surprises[0]),
            _ => words += &format!(" Surprises: {}.", surprises.join(", ")),
        }
        words
    }

    fn plan_words(&self, symbols: &Symbols) -> String {
        let names: Vec<_> = self.symbols.iter().map(|&symbol| symbols.name(symbol)).collect();
        let list = names.join(", ");
        match self.plan {
            RuleForm::Echoes(ref echoes) => {
                echoes.iter().map(|echo| echo.words(symbols)).collect::<Vec<_>>().join(" ")
            }
            RuleForm::Bands(bands) => {
                let again = if bands.repeat() { ", over and over" } else { "" };
                format!("{}: {list}{again}.", capitalized(&bands.words()))
            }
            RuleForm::Overlay(under, over) => {
                let roles = self.plan.roles();
                overlay(under, over, |cell| names[roles[cell].class])
            }
            RuleForm::Tiles { rows, columns, slide } => tiles(&names, rows, columns, slide),
            RuleForm::Blocks { rows: 1, columns: 1, period: Some(2) } => {
                format!("A checkerboard of {}.", names.join(" and "))
            }
            RuleForm::Blocks { rows, columns, period } => {
                let order = match period {
                    Some(_) => format!("Both across and down, they go {list}, over and over"),
                    None => format!("Row by row, they are {list}"),
                };
                let wide = cells(columns);
                format!("Each block, {wide} wide and {rows} tall, has one symbol. {order}.")
            }
            RuleForm::Sequence { path, run, period: _ } => {
                let runs = match run {
                    Run::Steady(1) => String::new(),
                    Run::Steady(length) => format!(" Each symbol fills {length} cells."),
                    Run::Growing => {
                        " The first fills 1 cell, the next 2, the next 3, and so on.".into()
                    }
                };
                format!("{}, write {list}, over and over.{runs}", capitalized(&path.words()))
            }
            RuleForm::Numbers(numbering, sorting) => {
                let kinds = names.iter().enumerate();
                let kinds =
                    kinds.map(|(class, name)| format!("{name} for {}", sorting.words(class)));
                let (kinds, step) = (Vec::from_iter(kinds).join("; "), sorting.step());
                format!("{}. {step}Write {kinds}.", numbering.words())
            }
            RuleForm::Scatter => "No cell depends on another.".into(),
        }
    }
}

fn tiles(names: &[&str], rows: usize, columns: usize, slide: usize) -> String {
    let lines = Vec::from_iter(names.chunks(columns).map(|row| row.join(", ")));
    let (tile, strip) = match &lines[..] {
        [only] => (format!("The top row is {only}, over and over."), "row"),
        _ => {
            let lines = (1..).zip(&lines).map(|(row, line)| format!(" Its row {row} is {line}."));
            let (wide, lines) = (cells(columns), String::from_iter(lines));
            (format!("A tile {wide} wide and {rows} tall covers the grid.{lines}"), "line of tiles")
        }
    };
    match slide {
        0 if rows == 1 => format!("{tile} Every row is the same."),
        0 => tile,
        _ => format!("{tile} Each {strip} is the one above, moved {} to the right.", cells(slide)),
    }
}

/// Tells what each of the bands `under` holds, as one goes through the bands `over`.
fn overlay<'a>(under: Bands, over: Bands, name: impl Fn(Cell) -> &'a str) -> String {
    let mut parts: BTreeMap<usize, BTreeMap<usize, &str>> = BTreeMap::new();
    for cell in Cell::all() {
        parts.entry(under.band(cell)).or_default().insert(over.band(cell), name(cell));
    }
    let mut fillings: Vec<(String, Vec<String>)> = Vec::new();
    for (number, part) in (1_usize..).zip(parts.into_values()) {
        let filling = series(&Vec::from_iter(part.into_values()));
        match fillings.iter_mut().find(|known| known.0 == filling) {
            Some((_, numbers)) => numbers.push(number.to_string()),
            None => fillings.push((filling, vec![number.to_string()])),
        }
    }
    let parts = fillings.iter().map(|(filling, numbers)| {
        let plural = if numbers.len() > 1 { "s" } else { "" };
        format!(" Part{plural} {}: {filling}.", with_and(numbers))
    });
    let (under, over, parts) = (under.words(), over.words(), String::from_iter(parts));
    format!(
        "Cut the grid into these parts: {under}. Inside a part the symbols go by {over}.{parts}"
    )
}

/// The shortest way to say these symbols in order.
fn series(names: &[&str]) -> String {
    let repeats = |&period: &usize| names[period..] == names[..names.len() - period];
    match (1..=names.len().div_ceil(2)).find(repeats) {
        Some(1) => format!("all {}", names[0]),
        Some(period) => format!("{}, over and over", names[..period].join(", ")),
        None => names.join(", "),
    }
}

fn cells(count: usize) -> String {
    format!("{count} cell{}", if count == 1 { "" } else { "s" })
}

fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn with_and(items: &[String]) -> String {
    match items {
        [before @ .., last] if !before.is_empty() => format!("{} and {last}", before.join(", ")),
        _ => items.concat(),
    }
}
