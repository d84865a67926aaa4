//! The rows of a table that a request wants drawn.

use penwalk_core::limits::too_large;
use penwalk_core::problem::{Error, ErrorKind, Result, Warning, WarningKind, message};
use penwalk_import::merge::{Row, Table, marks_after_words, marks_by_line};

use super::report::Reporter;
use super::source::Item;
use super::{Input, Series};

const MAX_ROWS: usize = 5000;
const MAX_SPARE_ROWS: usize = 500;
const MAX_ROWS_IN_A_WARNING: usize = 20;

pub(super) struct Batch<'a> {
    input: &'a Input,
    series: &'a Series,
    table: Table,
    /// That of the hand, for a mark that asks.
    seed: Option<u64>,
}

pub(super) struct Rows {
    pub(super) all: Vec<Row>,
    pub(super) picked: Vec<Row>,
    /// Others, which a fit must allow for if a few rows are to come out as they do among all.
    pub(super) spare: Vec<Row>,
}

impl<'a> Batch<'a> {
    /// `None` if no table is given.
    pub(super) fn read(series: &'a Series, seed: Option<u64>) -> Result<Option<Self>> {
        let Some(input) = &series.merge else { return Ok(None) };
        let table = Table::read(&input.read()?).map_err(|error| within(error, input))?;
        Ok(Some(Self { input, series, table, seed }))
    }

    /// For a drawing with this text. `None` if neither it nor the caption asks for a column.
    pub(super) fn rows(&self, text: &str, report: &Reporter) -> Result<Option<Rows>> {
        let text = format!("{text}\n{}", self.series.caption().unwrap_or_default());
        let marks = marks_by_line(&text);
        if marks.iter().flatten().all(|mark| Row::is_built_in(mark)) {
            return Ok(None);
        }
        report.warn_all(self.table.doubt.clone().map(|it| it.within(self.input.name())));
        let all = self.table.rows(&marks).map_err(|error| within(error, self.input))?;
        let wanted = self.series.rows()?;
        if let Some(missing) = wanted.beyond(all.len()) {
            let cause = format!("its last row is {}, so it has no row {missing}", all.len());
            let error = Error::new(ErrorKind::NothingToDraw, cause);
            return Err(within(error.with_remedy(message!("give other [rows]")), self.input));
        }
        let picked = all.iter().filter(|row| wanted.holds(row.number - 1));
        let (blank, picked): (Vec<_>, Vec<_>) = picked.partition(|row| row.label.is_empty());
        if picked.is_empty() {
            let error = Error::new(
                ErrorKind::NothingToDraw,
                "the cells that the marks ask for are all empty",
            );
            return Err(within(error.with_remedy("fill them in"), self.input));
        } else if picked.len() > MAX_ROWS {
            let cause = format!("it is over the limit of {MAX_ROWS} rows at a time");
            return Err(within(
                too_large(cause, MAX_ROWS, message!("pick some with [rows]")),
                self.input,
            ));
        }
        report.warn_all(blank_warning(&blank));
        let with_seed = |row: &Row| match self.seed {
            Some(seed) => row.clone().with("seed", &seed.to_string()),
            None => row.clone(),
        };
        let picked = Vec::from_iter(picked.into_iter().map(with_seed));
        if let Some(mark) = marks.iter().flatten().find(|mark| !picked[0].has(mark)) {
            return Err(no_seed(mark));
        }
        report.warn_all(marks_after_words(&text).iter().filter_map(|it| gap_warning(it, &picked)));
        let is_spare = |row: &&Row| !wanted.holds(row.number - 1) && !row.label.is_empty();
        let spare = all.iter().take(MAX_SPARE_ROWS).filter(is_spare).map(with_seed).collect();
        Ok(Some(Rows { all, picked, spare }))
    }
}

impl Rows {
    /// For page `page` of the `pages` that one row has.
    pub(super) fn item(&self, row: &Row, page: usize, pages: usize) -> Item {
        let mut name = row.label.clone();
        if pages > 1 {
            name += &format!(", page {page}");
        }
        if self.picked.len() < self.all.len() || pages > 1 {
            name += &format!(" (row {})", row.number);
        }
        Item { name, row: Some(row.clone()) }
    }
}

fn within(error: Error, table: &Input) -> Error {
    error.within(format_args!("cannot use the table {}", table.name()))
}

fn numbers(rows: &[&Row]) -> String {
    let numbers = rows.iter().take(MAX_ROWS_IN_A_WARNING).map(|row| row.number.to_string());
    let more = (rows.len() > MAX_ROWS_IN_A_WARNING).then(|| "…".to_owned());
    Vec::from_iter(numbers.chain(more)).join(", ")
}

fn gap_warning(mark: &str, rows: &[Row]) -> Option<Warning> {
    let empty = Vec::from_iter(rows.iter().filter(|row| row.cell(mark).is_empty()));
    let noun = if empty.len() == 1 { "row" } else { "rows" };
    let cause = format!(
        "{{{{{mark}}}}} is empty in {noun} {}, and the words before it are written all the same",
        numbers(&empty)
    );
    (!empty.is_empty()).then(|| Warning::new(WarningKind::DrawnDifferently, cause))
}

/// For a text that is drawn with no table.
pub(super) fn unfilled(text: &str) -> Option<Warning> {
    let mark = marks_by_line(text).into_iter().flatten().next()?;
    let cause = format!("{{{{{mark}}}}} is written as it stands");
    let remedy = message!("to fill it in, choose a file for [merge]");
    Some(Warning::new(WarningKind::DrawnDifferently, cause).with_remedy(remedy))
}

fn blank_warning(rows: &[&Row]) -> Option<Warning> {
    let numbers = numbers(rows);
    let cause = match rows.len() {
        0 => return None,
        1 => format!("row {numbers} is left out, since it has nothing for any mark"),
        count => {
            format!("{count} rows are left out, since they have nothing for any mark: {numbers}")
        }
    };
    Some(Warning::new(WarningKind::NotDrawn, cause))
}

pub(super) fn no_marks(name: &str) -> Error {
    let cause = format!("{name} has no mark such as {{{{name}}}} for the table to fill");
    let remedy =
        message!("type one, or leave out [merge]; text that has been turned into paths holds none");
    Error::new(ErrorKind::BadDrawing, cause).with_remedy(remedy)
}

pub(super) fn no_seed(mark: &str) -> Error {
    Error::usage(format!("this drawing has no seed for {{{{{mark}}}}}")).with_remedy("leave it out")
}
