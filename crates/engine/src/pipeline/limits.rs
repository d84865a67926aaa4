//! Refuses senseless settings, in the same words everywhere.

use std::ops::RangeInclusive;
use std::str::FromStr;

use penwalk_core::problem::{Error, Message};

const LONGEST_NAME: usize = 200;

pub(super) fn usage(cause: impl Into<Message>, remedy: impl Into<Message>) -> Error {
    Error::usage(cause).with_remedy(remedy)
}

/// `setting` is the name of the request's field that holds `value`.
pub(super) fn in_range(
    setting: &'static str,
    value: Option<impl Into<f64>>,
    range: RangeInclusive<f64>,
) -> Result<(), Error> {
    match value.map(Into::into) {
        Some(value) if !range.contains(&value) => Err(usage(
            Message::setting(setting).then(format!(" is {value}")),
            format!("it must be from {} to {}", range.start(), range.end()),
        )),
        _ => Ok(()),
    }
}

/// How many people there are, if `setting` says so with names or with a number.
pub(super) fn people(
    setting: &'static str,
    number: Option<usize>,
    names: &[String],
    range: RangeInclusive<usize>,
) -> Result<Option<usize>, Error> {
    let count = Some(names.len()).filter(|&named| named > 0).or(number);
    if let Some(count) = count.filter(|count| !range.contains(count)) {
        let (least, most) = range.into_inner();
        let remedy =
            format!("give from {least} to {most} {setting}, with commas between the names");
        return Err(usage(Message::setting(setting).then(format!(" counts {count}")), remedy));
    }
    if names.iter().any(|name| name.chars().count() > LONGEST_NAME) {
        let cause =
            Message::from("a name in ").then(Message::setting(setting)).then(" is too long");
        return Err(usage(cause, format!("a name has at most {LONGEST_NAME} characters")));
    }
    Ok(count)
}

pub(super) fn parsed<T: FromStr<Err = String>>(
    setting: &'static str,
    text: &str,
) -> Result<T, Error> {
    let cause = || Message::setting(setting).then(format!(" cannot be {text:?}"));
    text.parse().map_err(|remedy| usage(cause(), remedy))
}
