//! The library's messages and figures, in the command line's terms.

use penwalk::Problem;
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

pub(super) fn duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        seconds @ ..60 => format!("{seconds} s"),
        seconds @ ..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}
