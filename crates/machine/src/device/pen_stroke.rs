//! The heights between a G-code machine's two pen commands, and the command for each.

use penwalk_core::geom::rounded;
use penwalk_core::interpret::gcode::{Extended, in_capitals};

use super::gcode::{Gcode, words};

/// With fewer values than this between its two commands, an output is a switch and not a servo.
const FEWEST_SERVO_VALUES: f64 = 10.0;

type NumberedWord = (char, f64);

/// A pen that one number puts at any height: a Z coordinate, or a servo's S.
pub(crate) struct PenStroke {
    pub(crate) is_axis: bool,
    down: f64,
    up: f64,
    /// How fast an axis is raised and lowered, in mm/s, where the commands say.
    pub(super) speeds: [Option<f64>; 2],
}

impl Gcode {
    /// `None` unless each command is one plain move of Z, or one setting of a servo.
    pub(crate) fn pen_stroke(&self) -> Option<PenStroke> {
        if self.has_extended_pen() {
            return self.klipper_s_servo();
        }
        let (raising, lowering) = (plain_words(&self.pen_up)?, plain_words(&self.pen_down)?);
        let is_axis = self.pen_is_on_an_axis();
        let height = |words: &[NumberedWord]| match (is_axis, words) {
            (true, [('G', 0.0 | 1.0), ('Z', z)] | [('G', 0.0 | 1.0), ('Z', z), ('F', _)])
            | (true, [('G', 0.0 | 1.0), ('F', _), ('Z', z)]) => Some(*z),
            (false, [('M', 5.0)] | [('M', 5.0), ('S', _)]) => Some(0.0),
            (
                false,
                [('M', 3.0 | 4.0 | 300.0), ('S', s)]
                | [('M', 280.0), ('P', _), ('S', s)]
                | [('M', 280.0), ('P', _), ('S', s), ('T', _)],
            ) => Some(*s),
            _ => None,
        };
        let (up, down) = (height(&raising)?, height(&lowering)?);
        let least = if is_axis { 0.01 } else { FEWEST_SERVO_VALUES };
        let speeds = [raising, lowering].map(|words| {
            words.iter().find(|word| word.0 == 'F' && word.1 > 0.0).map(|word| word.1 / 60.0)
        });
        ((up - down).abs() >= least).then_some(PenStroke { is_axis, down, up, speeds })
    }

    fn klipper_s_servo(&self) -> Option<PenStroke> {
        let [raising, lowering] = [&self.pen_up, &self.pen_down]
            .map(|it| Extended::parse(it).filter(|_| !it.trim().contains('\n')));
        let (up, down) = (raising?.servo_position()?, lowering?.servo_position()?);
        let is_alike = raising?.with_servo_position(down) == lowering?.with_servo_position(down);
        let stroke = PenStroke { is_axis: false, down, up, speeds: [None; 2] };
        (is_alike && stroke.length() >= FEWEST_SERVO_VALUES).then_some(stroke)
    }

    /// Whether the heights are a servo's pulses, which count in microseconds here.
    pub(super) fn counts_pulses(&self) -> bool {
        self.pen_down.lines().filter_map(Extended::parse).any(|it| it.get("WIDTH").is_some())
    }

    /// A height as the user gave it, which for a pulse may be in seconds, as Klipper has it.
    pub(super) fn height_meant(&self, value: f64) -> f64 {
        if value < 1.0 && self.counts_pulses() { (value * 1e6).round() } else { value }
    }

    /// The commands that raise the pen, with another Z, S or position of Klipper's servo.
    pub fn raising_to(&self, value: f64) -> String {
        self.with_height([&self.pen_up, &self.pen_down], value)
    }

    pub fn lowering_to(&self, value: f64) -> String {
        self.with_height([&self.pen_down, &self.pen_up], value)
    }

    /// The first of `models` that takes a number serves.
    fn with_height(&self, models: [&str; 2], value: f64) -> String {
        let word =
            (if self.pen_is_on_an_axis() { 'Z' } else { 'S' }, rounded(self.height_meant(value)));
        let rewritten = models.into_iter().find_map(|commands| with_word(commands, word));
        rewritten.unwrap_or_else(|| format!("M3 S{}", word.1))
    }
}

impl PenStroke {
    pub(crate) fn length(&self) -> f64 {
        (self.up - self.down).abs()
    }

    /// The number for a share of the stroke. A servo takes whole ones, so it errs upward.
    pub(crate) fn value(&self, share: f64) -> f64 {
        let value = rounded(self.down + (self.up - self.down) * share);
        match (self.is_axis, self.up > self.down) {
            (true, _) => value,
            (false, true) => value.ceil(),
            (false, false) => value.floor(),
        }
    }
}

/// Puts `word` in the place of the first that has its letter. `M5` can only switch an output off.
fn with_word(commands: &str, word: NumberedWord) -> Option<String> {
    let mut lines = Vec::from_iter(commands.trim().lines().map(in_capitals));
    lines.iter_mut().find_map(|line| {
        if let Some(command) = Extended::parse(line) {
            *line = command.with_servo_position(word.1).filter(|_| word.0 == 'S')?;
            return Some(());
        }
        let mut words = plain_words(line).filter(|words| !words.contains(&('M', 5.0)))?;
        *words.iter_mut().find(|(letter, _)| *letter == word.0)? = word;
        let spelled = words.iter().map(|(letter, number)| format!("{letter}{number}"));
        *line = Vec::from_iter(spelled).join(" ");
        Some(())
    })?;
    Some(lines.join("\n"))
}

/// `None` unless it is one line, with a number after each letter.
fn plain_words(command: &str) -> Option<Vec<NumberedWord>> {
    let line = Some(command.trim()).filter(|line| !line.contains('\n'))?;
    words(line).into_iter().map(|(letter, number)| Some((letter, number?))).collect()
}

#[cfg(test)]
mod tests {
    use crate::device::{Gcode, Profile};

    #[test]
    fn a_height_is_written_into_the_first_command_that_takes_one() {
        let usual = Profile::built_in("grbl-servo").unwrap();
        for (up, down, raising, lowering) in [
            ("g0z2", "G1 F300 Z-0.5", "G0 Z7.5", "G1 F300 Z7.5"),
            ("M5", "M4 S90", "M4 S7.5", "M4 S7.5"),
            ("M5 S0", "M03S90", "M3 S7.5", "M3 S7.5"),
            (
                "M280 P0 S90\nG4 S1",
                "M400\nM280 P0 S30",
                "M280 P0 S7.5\nG4 S1",
                "M400\nM280 P0 S7.5",
            ),
            ("M280 P0 S90 T250", "M280 P0 S25 T150", "M280 P0 S7.5 T250", "M280 P0 S7.5 T150"),
            (
                "set_servo servo=Z_pen angle=90",
                "SET_SERVO SERVO=Z_pen ANGLE=30",
                "SET_SERVO SERVO=Z_pen ANGLE=7.5",
                "SET_SERVO SERVO=Z_pen ANGLE=7.5",
            ),
            ("M9", "M8", "M3 S7.5", "M3 S7.5"),
        ] {
            let gcode = Gcode {
                pen_up: up.into(),
                pen_down: down.into(),
                ..usual.gcode().unwrap().clone()
            };
            assert_eq!([gcode.raising_to(7.5), gcode.lowering_to(7.5)], [raising, lowering]);
        }
    }
}
