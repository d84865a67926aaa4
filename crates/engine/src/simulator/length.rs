//! Refuses a plot whose simulated ink would not fit in memory.

use penwalk_core::limits::too_large;
use penwalk_core::problem::{Result, message};

/// A stepper's ink has about twenty points for each second, however few the drawing has.
const MAX_HOURS: usize = 200;

pub(crate) fn check_length(seconds: f64) -> Result<()> {
    let hours = seconds / 3600.0;
    if hours <= MAX_HOURS as f64 {
        return Ok(());
    }
    let cause = message!(
        "the plot takes {} hours, and the limit with [port sim] is {}",
        hours.ceil(),
        MAX_HOURS
    );
    let remedy =
        message!("give fewer [copies], or leave out [port] to get the picture and the time");
    Err(too_large(cause, MAX_HOURS, remedy))
}
