//! Whole numbers for flags that are no settings. clap's own errors speak in Rust's terms.

use penwalk_machine::device::BAUD_RATES;

pub(super) fn whole<T: TryFrom<u64>>(
    least: u64,
    most: u64,
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|it| (least..=most).contains(it));
        let number = number.and_then(|number| T::try_from(number).ok());
        number.ok_or_else(|| format!("write a whole number from {least} to {most}"))
    }
}

pub(super) fn baud_rate(text: &str) -> Result<u32, String> {
    whole(*BAUD_RATES.start() as u64, *BAUD_RATES.end() as u64)(text)
}

/// The match says how many games it has.
pub(super) fn game_number(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "write a whole number, from 1 up")
}
