//! Klipper's extended commands: a name, and then pairs such as `SERVO=pen`.

use std::fmt;

/// Names and keys may be in either case, but a value is taken as it is written.
#[derive(Clone, Copy, Debug)]
pub struct Extended<'a> {
    name: &'a str,
    pairs: &'a str,
}

impl<'a> Extended<'a> {
    /// `None` unless `line`, which has no comment, is such a command.
    pub fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let (name, pairs) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        // A digit in second place makes it ordinary G-code.
        let is_name = name.len() > 1
            && name.chars().all(is_in_name)
            && !name.chars().take(2).any(|c| c.is_ascii_digit());
        let has_pairs = pairs.split_whitespace().all(|pair| pair.contains('='));
        (is_name && has_pairs).then_some(Self { name, pairs })
    }

    pub fn name(&self) -> &'a str {
        self.name
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.pairs().find(|pair| pair.0.eq_ignore_ascii_case(key)).map(|pair| pair.1)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.parse().ok().filter(|number: &f64| number.abs() < 1e9)
    }

    /// Where `SET_SERVO` sends its servo: a pulse in microseconds, or else an angle. A pulse of
    /// zero only switches the servo off.
    pub fn servo_position(&self) -> Option<f64> {
        let pulse = self.number("WIDTH").map(|seconds| (seconds * 1e6).round());
        pulse.or(self.number("ANGLE")).filter(|_| self.is("SET_SERVO") && pulse != Some(0.0))
    }

    /// The same command for another such position.
    pub fn with_servo_position(&self, position: f64) -> Option<String> {
        self.servo_position()?;
        let (key, number) = match self.get("WIDTH") {
            Some(_) => ("WIDTH", position.round() / 1e6),
            None => ("ANGLE", position),
        };
        let others = self.pairs().filter(|pair| !pair.0.eq_ignore_ascii_case(key));
        let others = String::from_iter(others.map(|(key, value)| format!("{key}={value} ")));
        Some(Extended { pairs: &format!("{others}{key}={number}"), ..*self }.to_string())
    }

    fn pairs(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.pairs.split_whitespace().filter_map(|pair| pair.split_once('='))
    }
}

impl fmt::Display for Extended<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name.to_ascii_uppercase())?;
        self.pairs()
            .try_for_each(|(key, value)| write!(out, " {}={value}", key.to_ascii_uppercase()))
    }
}

/// A command in upper case, but for the values of an extended one.
pub fn in_capitals(line: &str) -> String {
    Extended::parse(line).map_or_else(|| line.trim().to_ascii_uppercase(), |it| it.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_values_keep_their_case() {
        for (line, expected) in [
            (" set_servo  servo=Pen angle=90", "SET_SERVO SERVO=Pen ANGLE=90"),
            ("pen_up", "PEN_UP"),
            ("g1 x2", "G1 X2"),
            ("m117 a=b", "M117 A=B"),
        ] {
            assert_eq!(in_capitals(line), expected);
        }
    }

    #[test]
    fn a_pulse_is_counted_in_microseconds_and_written_in_seconds() {
        let command = Extended::parse("SET_SERVO WIDTH=0.0015 SERVO=pen").unwrap();
        assert_eq!(command.servo_position(), Some(1500.0));
        assert_eq!(
            command.with_servo_position(1210.0).unwrap(),
            "SET_SERVO SERVO=pen WIDTH=0.00121"
        );
        assert_eq!(Extended::parse("SET_SERVO SERVO=pen WIDTH=0").unwrap().servo_position(), None);
    }
}
