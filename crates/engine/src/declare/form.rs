//! How people type each form of value. An error says how to type it.

use std::ffi::OsStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What one value of a setting is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    #[default]
    Switch,
    Whole,
    Number(Unit),
    Length,
    /// One for each of these parts, with commas between.
    Lengths(Vec<String>),
    /// The same, typed as percentages.
    Shares(Vec<String>),
    Paper,
    Color,
    Choice,
    Text,
    File,
    /// One of the choices, or else an SVG file.
    Shape,
}

/// What a number counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    Plain,
    Factor,
    Degrees,
    Speed,
    Acceleration,
    Seconds,
}

impl Form {
    pub(crate) fn lengths(parts: &[&str]) -> Self {
        Self::Lengths(parts.iter().map(|&part| part.into()).collect())
    }

    /// How the help writes such a value.
    pub fn written(&self) -> &'static str {
        match self {
            Self::Number(Unit::Factor) => "FACTOR",
            Self::Number(Unit::Degrees) => "DEGREES",
            Self::Number(Unit::Seconds) => "TIME",
            Self::Whole | Self::Number(_) => "N",
            Self::Length => "LENGTH",
            Self::Paper => "PAPER",
            Self::Color => "COLOR",
            Self::File => "FILE",
            Self::Shape => "FILE|NAME",
            _ => "TEXT",
        }
    }

    /// The value as JSON. A type that reads itself from text gets that text.
    pub(crate) fn read(&self, typed: &OsStr) -> Result<Value, String> {
        let Some(text) = typed.to_str() else {
            // A file may have any name.
            #[cfg(any(unix, windows))]
            if *self == Self::File {
                return Ok(serde_json::json!(typed));
            }
            return Err("it is not Unicode".into());
        };
        Ok(match self {
            Self::Switch => true.into(),
            Self::Whole => text.trim().parse::<u64>().map_err(|_| WRITE_WHOLE)?.into(),
            Self::Number(unit) => unit.read(text)?.into(),
            Self::Choice => text.trim().to_lowercase().into(),
            _ => text.into(),
        })
    }

    /// Text that reads back as `value`.
    pub(crate) fn write(&self, value: &Value) -> String {
        match (value, value.as_f64().filter(|_| value.is_f64())) {
            (Value::String(text), _) => text.clone(),
            (Value::Array(parts), _) => {
                Vec::from_iter(parts.iter().map(|part| self.write(part))).join(",")
            }
            (_, Some(number)) => match self {
                Self::Number(Unit::Seconds) => time(number),
                // Multiplying by 100 would round.
                Self::Shares(_) => format!("{number}e2").parse().unwrap_or(number).to_string(),
                _ => number.to_string(),
            },
            _ => value.to_string(),
        }
    }

    /// The same for people to read, so a length has its unit.
    pub fn show(&self, value: &Value) -> String {
        self.write(value) + if *self == Self::Length && value.is_number() { " mm" } else { "" }
    }
}

pub(crate) const WRITE_WHOLE: &str = "write a whole number, from 0 up";

impl Unit {
    /// Reads a finite number, with or without its unit.
    pub fn read(self, text: &str) -> Result<f64, String> {
        let text = text.trim();
        match self {
            Self::Plain | Self::Acceleration => number(text),
            Self::Factor => match (text.strip_suffix('%'), text.split_once([':', '/'])) {
                (Some(percent), _) => Ok(number(percent)? / 100.0),
                (_, Some((part, whole))) => number(&(number(part)? / number(whole)?).to_string()),
                _ => number(text),
            },
            Self::Degrees => number(text.trim_end_matches('°').trim_end_matches("deg")),
            Self::Speed => number(text.trim_end_matches("mm/s")),
            Self::Seconds => seconds(&text.to_lowercase())
                .ok_or_else(|| "write a time such as 45min, 2h or 1h30min".into()),
        }
    }
}

fn number(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| "write a number, with a point for decimals".into())
}

/// Such as 45min, 2h, 1h30min, 1:30 or 90s. A bare number is minutes.
fn seconds(text: &str) -> Option<f64> {
    let (mut rest, mut total) = (text, 0.0);
    loop {
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let amount = number(&rest[..rest.len() - after.len()]).ok()?;
        rest = after.trim_start_matches(|c: char| !c.is_ascii_digit());
        total += amount
            * match after[..after.len() - rest.len()].trim() {
                "h" | "hr" | "hour" | "hours" | ":" => 3600.0,
                "" | "m" | "min" | "mins" | "minute" | "minutes" => 60.0,
                "s" | "sec" | "second" | "seconds" => 1.0,
                _ => return None,
            };
        if rest.is_empty() {
            // With two colons, the last number would be taken for minutes.
            return (text.matches(':').count() < 2).then_some(total);
        }
    }
}

/// As people write it, such as 1h30min. Parts of a second would be rounded on the way back.
fn time(seconds: f64) -> String {
    if seconds.fract() != 0.0 || !(60.0..1e12).contains(&seconds) {
        return format!("{seconds}s");
    }
    let all = seconds as u64;
    let parts = [(all / 3600, "h"), (all / 60 % 60, "min"), (all % 60, "s")].into_iter();
    parts.filter(|part| part.0 > 0).map(|(count, unit)| format!("{count}{unit}")).collect()
}
