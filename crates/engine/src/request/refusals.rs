//! Refuses senseless settings, in the same words everywhere.

use std::str::FromStr;

use penwalk_core::problem::{Error, Message};

pub(crate) fn usage(cause: impl Into<Message>, remedy: impl Into<Message>) -> Error {
    Error::usage(cause).with_remedy(remedy)
}

pub(crate) fn parsed<T: FromStr<Err = String>>(
    setting: &'static str,
    text: &str,
) -> Result<T, Error> {
    let cause = || Message::setting(setting).then(format!(" cannot be {text:?}"));
    text.parse().map_err(|remedy| usage(cause(), remedy))
}
