//! Tells HP-GL from G-code, and both from other files.

use super::{as_eight_bits, instructions, printer};

/// Enough to get past any header or thumbnail.
const SAMPLE_BYTES: usize = 1 << 16;

const COMMON_INSTRUCTIONS: [&[u8]; 11] =
    [b"IN", b"DF", b"SP", b"PU", b"PD", b"PA", b"PR", b"SC", b"CI", b"VS", b"BP"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlotLanguage {
    Hpgl,
    Gcode,
}

impl PlotLanguage {
    pub fn name(self) -> &'static str {
        if self == Self::Hpgl { "HP-GL" } else { "G-code" }
    }
}

/// The content decides where it is clear, and otherwise the file name's extension.
pub fn detect(bytes: &[u8], extension: &str) -> Option<PlotLanguage> {
    let sample = as_eight_bits(&bytes[..bytes.len().min(SAMPLE_BYTES)]);
    if matches!(sample.trim_ascii_start(), [b'<', ..] | [0x1f, 0x8b, ..]) {
        return None;
    }
    // Fonts and settings for the printer may fill the whole sample.
    if printer::enters_hpgl(if sample.starts_with(b"\x1b") { bytes } else { &sample }) {
        return Some(PlotLanguage::Hpgl);
    }
    let lines = sample.split(|byte| b"\r\n".contains(byte));
    let gcode = share(lines.filter_map(looks_like_gcode));
    let hpgl = share(instructions(&sample).map(|piece| looks_like_hpgl(&sample[piece.range])));
    if gcode.max(hpgl) > 0.3 {
        return Some(if gcode >= hpgl { PlotLanguage::Gcode } else { PlotLanguage::Hpgl });
    }
    match extension.to_ascii_lowercase().as_str() {
        "hpgl" | "hpg" | "hgl" | "hp" | "hp2" | "hpgl2" | "gl2" | "plt" | "pcl" => {
            Some(PlotLanguage::Hpgl)
        }
        "gcode" | "gco" | "gc" | "g" | "nc" | "ngc" | "cnc" | "tap" => Some(PlotLanguage::Gcode),
        _ => None,
    }
}

fn share(verdicts: impl Iterator<Item = bool>) -> f64 {
    let (yes, all) = verdicts.fold((0, 0), |(yes, all), is_yes| (yes + u32::from(is_yes), all + 1));
    f64::from(yes) / f64::from(all.max(1))
}

/// `None` for a line that says nothing either way.
fn looks_like_gcode(line: &[u8]) -> Option<bool> {
    match line.trim_ascii() {
        [] | [b';' | b'(' | b'%' | b'#', ..] => None,
        [letter, next, ..] => Some(
            b"GMNXYZF".contains(&letter.to_ascii_uppercase())
                && (next.is_ascii_digit() || b"-.".contains(next)),
        ),
        _ => Some(false),
    }
}

fn looks_like_hpgl(instruction: &[u8]) -> bool {
    instruction.split_at_checked(2).is_some_and(|(letters, rest)| {
        let is_common =
            COMMON_INSTRUCTIONS.iter().any(|common| common.eq_ignore_ascii_case(letters));
        let is_setting =
            letters.iter().all(u8::is_ascii_uppercase) && matches!(rest, [b'0'..=b'9', .., b';']);
        is_setting || (is_common && !rest.trim_ascii().is_empty())
    })
}
