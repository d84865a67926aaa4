//! Turns the lines of a G-code file into chunks.

use penwalk_core::interpret::gcode::{Block, Cleaner, Shifter};
use penwalk_core::problem::{Error, ErrorKind, Result, Warning, WarningKind, message};
use penwalk_import::plot_file::{self, PlotFile};
use penwalk_machine::device::Gcode;
use penwalk_machine::encode::{Chunk, ChunkKind};

use super::script::Script;
use crate::pipeline::report::Reporter;

/// Without spaces, and for Marlin with room for a line number and a checksum.
const LONGEST_LINE: usize = 79;
const HOMING_SECONDS: f64 = 120.0;

pub(super) fn write(
    bytes: &[u8],
    file: &PlotFile,
    gcode: &Gcode,
    script: &mut Script,
    report: &Reporter,
) -> Result<()> {
    let is_marlin = gcode.firmware.is_like_marlin();
    let (mut rest, mut block, mut first_unknown_place) =
        (&file.waypoints[..], Block::default(), None);
    // The machine is given its origin afresh, so the one that is written into the file comes off.
    let (mut shifter, back) = (Shifter::default(), plot_file::origin_in(bytes).map(|mm| -mm));
    for (line, text) in plot_file::numbered_lines(bytes) {
        let extended = plot_file::extended_in(text).filter(|it| is_marlin || it.is("PAUSE"));
        let mut text = match extended {
            Some(command) => command.to_string(),
            None => shifter.shift(&code_of(text, is_marlin), back),
        };
        let packed = text.replace(' ', "");
        if packed.is_empty() || packed.starts_with('%') {
            continue;
        }
        check(if is_marlin { &text } else { &packed }, is_marlin, line)?;
        // What cannot be read here is for the machine to judge.
        let _ = block.read(if extended.is_some() { b"" } else { packed.as_bytes() });
        let has = |letter, codes: &[f64]| codes.iter().any(|&code| block.has(letter, code));
        let own;
        (own, rest) = rest.split_at(rest.iter().take_while(|point| point.line <= line).count());

        let homes = packed == "$H" || has(b'G', &[28.0, 30.0]);
        let stores = has(b'G', &[10.0, 28.1, 30.1]) || packed.starts_with('$');
        if (homes || has(b'G', &[10.0, 53.0, 55.0, 56.0, 57.0, 58.0, 59.0, 92.1]))
            && !rest.is_empty()
        {
            first_unknown_place.get_or_insert(line);
        }
        let stops = has(b'M', &[0.0, 1.0, 6.0]) || extended.is_some_and(|it| it.is("PAUSE"));
        if stops {
            let others = block.words.iter().filter(|word| word.letter != b'M');
            text = others.map(ToString::to_string).collect::<Vec<_>>().join(" ");
        }
        // To Marlin, M30 deletes a file.
        let is_dropped =
            (stops && !block.has_any(b"XYZ")) || (is_marlin && has(b'M', &[2.0, 30.0, 110.0]));
        if !is_dropped {
            let (kind, seconds) = match (homes, dwell_seconds(&block, is_marlin)) {
                (true, _) => (ChunkKind::Doubtful, HOMING_SECONDS),
                _ if stores => (ChunkKind::Doubtful, 0.0),
                // A dwell comes before the move on its line, so it proves nothing about that.
                (_, Some(seconds)) if block.has_any(b"XYZ") => (ChunkKind::Plain, seconds),
                (_, Some(seconds)) => (ChunkKind::Barrier, seconds),
                _ => (ChunkKind::Plain, 0.0),
            };
            if block.has_any(b"XY") {
                script.speed = block
                    .get(b'F')
                    .filter(|&feed| feed >= 1.0)
                    .map(|feed| feed / 60.0)
                    .or(script.speed);
            }
            script.push(Chunk { kind, seconds, line: Some(line), ..Chunk::new(text) }, own)?;
        }
        if stops {
            script.stop(line)?;
        }
    }
    if let Some(line) = first_unknown_place {
        let cause = message!(
            "line {} uses the machine's own coordinates, which penwalk takes to start at the \
             origin; if they do not, the check against the bed and <resume> are off by as much",
            line
        );
        report.warn(Warning::new(WarningKind::UnsureSize, cause));
    }
    if let Some(how) = &file.pen_lift
        && !file.layers.is_empty()
        && file.lifts_otherwise
    {
        let cause = format!("the file moves its pen in another way than this device does ({how})");
        let remedy = message!("check [device], or let <plot> translate it");
        report.warn(Warning::new(WarningKind::Pens, cause).with_remedy(remedy));
    }
    Ok(())
}

/// The line in upper case, without its comments and checksum. Marlin gets fresh line numbers.
fn code_of(line: &[u8], is_marlin: bool) -> String {
    let mut cleaner = Cleaner::default();
    let keep = |&byte: &u8| match cleaner {
        Cleaner::Code if byte.is_ascii_whitespace() => Some(b' '),
        _ => cleaner.keep(byte),
    };
    let code: Vec<u8> = line.iter().filter_map(keep).take_while(|&byte| byte != b'*').collect();
    let code = String::from_utf8_lossy(&code).replace('\u{a0}', " ");
    match code.trim().strip_prefix('N').filter(|_| is_marlin) {
        Some(rest) => rest.trim_start_matches(|next: char| next.is_ascii_digit()).trim().into(),
        None => code.trim().into(),
    }
}

fn check(code: &str, is_marlin: bool, line: usize) -> Result<()> {
    let acts_at_once =
        |character: &char| !character.is_ascii() || (!is_marlin && "!?~".contains(*character));
    if let Some(character) = code.chars().find(acts_at_once) {
        let cause = format!(
            "line {line} holds {character:?} outside a comment, which the machine could take for a command"
        );
        return Err(Error::new(ErrorKind::BadDrawing, cause).with_remedy("remove it"));
    } else if code.len() > LONGEST_LINE {
        let cause = format!(
            "line {line} is longer than the {LONGEST_LINE} characters that the machine takes"
        );
        let remedy = message!("shorten its numbers, or use <plot>");
        return Err(Error::new(ErrorKind::BadDrawing, cause).with_remedy(remedy));
    }
    Ok(())
}

/// `Some` for a line that waits for all motion to end.
fn dwell_seconds(block: &Block, is_marlin: bool) -> Option<f64> {
    let p = block.get(b'P').map(|p| if is_marlin { p / 1000.0 } else { p });
    let seconds = block.get(b'S').filter(|_| is_marlin).or(p).unwrap_or(0.0).clamp(0.0, 86_400.0);
    (block.has(b'G', 4.0) || block.has(b'M', 400.0)).then_some(seconds)
}
