//! What GRBL refuses in a line of G-code, by its error numbers.

use penwalk_core::interpret::gcode::{Block, Interpreter, Motion, Word};

use super::errors;

/// Checks each word against those before it, as the firmware does while it reads.
pub(super) fn each_word(block: &Block) -> Result<(), u8> {
    let wants_axes = |word: &Word| {
        word.letter == b'G' && matches!(word.value, 0.0..=3.0 | 10.0 | 28.0 | 30.0 | 92.0)
    };
    for (index, word) in block.words.iter().enumerate() {
        let mut earlier = block.words[..index].iter();
        match word.letter {
            b'G' | b'M' => {
                let group = modal_group(word)?;
                if wants_axes(word) && earlier.clone().any(wants_axes) {
                    return Err(errors::AXIS_CONFLICT);
                }
                if earlier.any(|other| modal_group(other) == Ok(group)) {
                    return Err(errors::MODAL_CONFLICT);
                }
            }
            letter if !b"FIJKLNPRSTXYZ".contains(&letter) => return Err(errors::UNSUPPORTED),
            letter if earlier.any(|other| other.letter == letter) => {
                return Err(errors::REPEATED_WORD);
            }
            b'F' | b'N' | b'P' | b'S' | b'T' if word.value < 0.0 => return Err(errors::NEGATIVE),
            _ => {}
        }
    }
    Ok(())
}

/// Checks that the words belong together, given the modes that the line leaves.
pub(super) fn whole_line(block: &Block, modes: &Interpreter) -> Result<(), u8> {
    let is_arc = matches!(modes.motion, Motion::Clockwise | Motion::Counterclockwise);
    let (dwells, stores) = (block.has(b'G', 4.0), block.has(b'G', 10.0));
    let has_axes = block.has_any(b"XYZ");
    let refusals = [
        (block.get(b'N').is_some_and(|number| number > 1e7), errors::BAD_LINE_NUMBER),
        (dwells && block.get(b'P').is_none(), errors::MISSING_WORD),
        (block.has(b'G', 1.0) && modes.feed == 0.0, errors::NO_FEED),
        (block.has(b'G', 80.0) && has_axes, errors::UNWANTED_AXES),
        ((block.has(b'G', 2.0) || block.has(b'G', 3.0)) && !has_axes, errors::NO_AXES),
        (block.has_any(b"IJKR") && !(is_arc && has_axes), errors::UNUSED_WORD),
        (block.has_any(b"P") && !dwells && !stores, errors::UNUSED_WORD),
        (block.has_any(b"L") && !stores, errors::UNUSED_WORD),
    ];
    refusals.iter().find(|(applies, _)| *applies).map_or(Ok(()), |&(_, error)| Err(error))
}

/// Words of one group exclude each other. A group is named here by its first word.
fn modal_group(word: &Word) -> Result<(u8, u8), u8> {
    let first = match (word.letter, word.value) {
        (b'G', 0.0 | 1.0 | 2.0 | 3.0 | 80.0) => 0,
        (b'G', 4.0 | 10.0 | 28.0 | 28.1 | 30.0 | 30.1 | 53.0 | 92.0 | 92.1) => 4,
        (b'G', 17.0 | 18.0 | 19.0) => 17,
        (b'G', 20.0 | 21.0) => 20,
        (b'G', 54.0 | 55.0 | 56.0 | 57.0 | 58.0 | 59.0) => 54,
        (b'G', 90.0 | 91.0) => 90,
        (b'G', code @ (40.0 | 49.0 | 61.0 | 91.1 | 94.0)) => code as u8,
        (b'M', 0.0 | 1.0 | 2.0 | 30.0) => 0,
        (b'M', 3.0 | 4.0 | 5.0) => 3,
        (b'M', 8.0 | 9.0) => 8,
        // The firmware keeps the code in one byte, and takes the excess for a fraction.
        (b'M', code) if code.fract() != 0.0 || code > 255.0 => return Err(errors::NOT_AN_INTEGER),
        _ => return Err(errors::UNSUPPORTED),
    };
    Ok((word.letter, first))
}
