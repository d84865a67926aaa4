//! How commands are written, and how each firmware words its replies.

use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(super) enum EbbError {
    #[error("!0 Err: <axis{0}> step rate > 25K steps/second.")]
    TooFast(usize),
    #[error("!0 Err: <axis{0}> step rate < 1.31Hz.")]
    TooSlow(usize),
    #[error("!3 Err: RX Buffer overrun")]
    TooLong,
    #[error("!4 Err: Missing parameter(s)")]
    Missing,
    #[error("!5 Err: Need comma next, found: '{0}'")]
    NoComma(char),
    #[error("!6 Err: Invalid parameter value")]
    Invalid,
    #[error("!7 Err: Extra parameter")]
    Extra,
    #[error("!8 Err: Unknown command '{0}:{codes}'", codes = .0.bytes().map(|byte| format!("{byte:02X}")).collect::<String>())]
    Unknown(String),
}

/// What a command answers, before it is put into either reply mode.
pub(super) enum EbbReply {
    Done,
    /// Data and its line ending, followed by `OK`.
    Data(String, &'static str),
    /// The same without `OK`.
    Bare(String, &'static str),
}

/// How replies are worded.
#[derive(Clone, Copy, Default)]
pub(super) struct ReplyMode {
    pub(super) is_newer: bool,
    pub(super) says_ok: bool,
}

impl ReplyMode {
    pub(super) fn reply(self, command: &str, reply: &EbbReply) -> String {
        let ok = if self.says_ok { "OK\r\n" } else { "" };
        match reply {
            EbbReply::Done if self.is_newer => format!("{command}\n"),
            EbbReply::Done => ok.into(),
            EbbReply::Data(data, _) | EbbReply::Bare(data, _) if self.is_newer => {
                format!("{command},{data}\n")
            }
            EbbReply::Bare(data, end) if matches!(command, "QM" | "PI") => {
                format!("{command},{data}{end}")
            }
            EbbReply::Bare(data, end) => format!("{data}{end}"),
            EbbReply::Data(data, end) => format!("{data}{end}{ok}"),
        }
    }
}

/// Splits off a command's name: one character, or two.
pub(super) fn split(line: &str) -> (String, Parameters<'_>) {
    let name = line.char_indices().take(2).take_while(|&(at, next)| at == 0 || next != ',');
    let name: String = name.map(|(_, character)| character).collect();
    (name.to_ascii_uppercase(), Parameters(&line[name.len()..]))
}

/// The part of a command that has not been read.
pub(super) struct Parameters<'a>(&'a str);

impl Parameters<'_> {
    pub(super) fn optional(&mut self, range: RangeInclusive<i64>) -> Result<Option<i64>, EbbError> {
        let rest = match self.0.chars().next() {
            None => return Ok(None),
            Some(',') => &self.0[1..],
            Some(other) => return Err(EbbError::NoComma(other)),
        };
        let number;
        (number, self.0) = rest.split_at(rest.find(',').unwrap_or(rest.len()));
        if number.is_empty() {
            return Ok(None);
        }
        number
            .parse()
            .ok()
            .filter(|number| range.contains(number))
            .map(Some)
            .ok_or(EbbError::Invalid)
    }

    pub(super) fn required(&mut self, range: RangeInclusive<i64>) -> Result<i64, EbbError> {
        self.optional(range)?.ok_or(EbbError::Missing)
    }

    pub(super) fn text(&mut self) -> String {
        std::mem::take(&mut self.0).trim_start_matches(',').into()
    }

    pub(super) fn end(&self) -> Result<(), EbbError> {
        if self.0.is_empty() { Ok(()) } else { Err(EbbError::Extra) }
    }
}
