//! The pins and further axes that a line of G-code sets, any of which may lift a pen.

use std::collections::BTreeMap;

use penwalk_core::interpret::gcode::Block;

use super::pen_rule::Channel;

/// Those of GRBL's relatives, LinuxCNC and Marlin, and a printer's extruder.
const AXES: &[u8] = b"ABCUVWE";

/// No pin has such a number.
const COOLANT: Channel = Channel::MAX;

/// Marlin's `M42`, and the digital and analog outputs of LinuxCNC, grblHAL and FluidNC.
pub(super) const PIN_CODES: [f64; 7] = [42.0, 62.0, 63.0, 64.0, 65.0, 67.0, 68.0];

/// The pin that `block` sets, and its level.
pub(super) fn pin(block: &Block) -> Option<(Channel, f64)> {
    let numbered = |letter| block.get(letter).unwrap_or(0.0) as Channel;
    block.all(b'M').find_map(|code| match code {
        7.0 | 8.0 => Some((COOLANT, 1.0)),
        9.0 => Some((COOLANT, 0.0)),
        42.0 => Some((numbered(b'P'), block.get(b'S')?)),
        62.0 | 64.0 => Some((numbered(b'P'), 1.0)),
        63.0 | 65.0 => Some((numbered(b'P'), 0.0)),
        67.0 | 68.0 => Some((!numbered(b'E') >> 1, block.get(b'Q')?)),
        _ => None,
    })
}

/// Where each further axis stands.
#[derive(Default)]
pub(super) struct FurtherAxes(BTreeMap<u8, f64>);

impl FurtherAxes {
    /// The letter and the new place of each that `block` moves.
    pub(super) fn moves(&mut self, block: &Block, is_relative: bool) -> Vec<(Channel, f64)> {
        let is_move = !block.has_any(b"M")
            && block.all(b'G').all(|code| matches!(code, 0.0 | 1.0 | 90.0 | 91.0));
        let words = block.words.iter().filter(|word| is_move && AXES.contains(&word.letter));
        let moved = words.map(|word| {
            let place = self.0.entry(word.letter).or_default();
            *place = word.value + if is_relative { *place } else { 0.0 };
            (word.letter.into(), *place)
        });
        moved.collect()
    }
}

/// How a warning names the words with a letter that is not understood.
pub(super) fn words_of(letter: u8) -> String {
    format!("{} words", char::from(letter))
}
