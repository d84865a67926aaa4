//! The library's messages and figures, in the command line's terms.

use penwalk::Problem;
pub(super) use penwalk_core::problem::duration;
pub(super) use penwalk_engine::settings::with_flags;

pub(super) fn worded<Kind: Copy>(problem: &Problem<Kind>) -> String {
    with_flags(&problem.message())
}

/// Lays out labeled rows, one to a line.
pub(super) fn table(rows: &[(&str, String)]) -> String {
    let width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    Vec::from_iter(rows.iter().map(|(label, text)| format!("{label:width$}  {text}"))).join("\n")
}

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(super) fn distance(mm: f64) -> String {
    if mm < 999.5 { format!("{mm:.0} mm") } else { format!("{:.2} m", mm / 1000.0) }
}
