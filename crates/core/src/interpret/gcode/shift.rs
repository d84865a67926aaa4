//! Moves a program to another origin by rewriting its places, so that the machine needs no offset.

use super::{Block, Word};
use crate::geom::MM_PER_INCH;

/// Follows a program as a printer reads it, with one command to a line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shifter {
    pub is_relative: bool,
    pub in_inches: bool,
}

impl Shifter {
    /// `line`, which is in upper case and has no comment, with `by` added to its X, Y and Z.
    pub fn shift(&mut self, line: &str, by: [f64; 3]) -> String {
        let mut block = Block::default();
        let is_read = block.read(line.replace(' ', "").as_bytes()).is_ok();
        let names_a_place = match block.words.first().map(|word| (word.letter, word.value)) {
            Some((b'G', code @ (90.0 | 91.0))) => {
                self.is_relative = code == 91.0;
                false
            }
            Some((b'G', code @ (20.0 | 21.0))) => {
                self.in_inches = code == 20.0;
                false
            }
            Some((b'G', 92.0)) => true,
            Some((b'G', 0.0 | 1.0 | 2.0 | 3.0 | 5.0) | (b'X' | b'Y' | b'Z', _)) => {
                !self.is_relative
            }
            _ => false,
        };
        let unit = if self.in_inches { MM_PER_INCH } else { 1.0 };
        let step = |word: &Word| {
            b"XYZ".iter().position(|&axis| axis == word.letter).map_or(0.0, |axis| by[axis] / unit)
        };
        if !is_read || !names_a_place || block.words.iter().all(|word| step(word) == 0.0) {
            return line.into();
        }
        let shifted = block.words.iter().map(|word| {
            let value = ((word.value + step(word)) * 1e6).round() / 1e6 + 0.0;
            Word { value, ..*word }.to_string()
        });
        Vec::from_iter(shifted).join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_shifted_and_distances_are_not() {
        let mut shifter = Shifter::default();
        for (line, expected) in [
            ("G1 X0.1 Y2 F300", "G1 X25.5 Y2 F300"),
            ("G01Y2.50", "G01Y2.50"),
            ("G2 X1 Z-0.5 I3", "G2 X26.4 Z4.5 I3"),
            ("M203 X5", "M203 X5"),
            ("G28 X Y", "G28 X Y"),
            ("G91", "G91"),
            ("G1 X1", "G1 X1"),
            ("G92 X0", "G92 X25.4"),
            ("G90", "G90"),
            ("G20", "G20"),
            ("G0 X1", "G0 X2"),
        ] {
            assert_eq!(shifter.shift(line, [25.4, 0.0, 5.0]), expected);
        }
    }
}
