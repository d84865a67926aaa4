//! Hershey's font files, and how to read them. `hershey/NOTICE` has their terms.

use super::glyph::Glyph;

pub(super) const PLAIN_LATIN: &str = include_str!("hershey/futural.jhf");
pub(super) const BOLD_LATIN: &str = include_str!("hershey/futuram.jhf");
pub(super) const SERIF_LATIN: &str = include_str!("hershey/timesr.jhf");
pub(super) const SERIF_ITALIC: &str = include_str!("hershey/timesi.jhf");
pub(super) const SERIF_BOLD: &str = include_str!("hershey/timesrb.jhf");
pub(super) const SERIF_BOLD_ITALIC: &str = include_str!("hershey/timesib.jhf");
pub(super) const SCRIPT: &str = include_str!("hershey/scripts.jhf");
pub(super) const SCRIPT_BOLD: &str = include_str!("hershey/scriptc.jhf");
pub(super) const GOTHIC: &str = include_str!("hershey/gothiceng.jhf");
pub(super) const PLAIN_GREEK: &str = include_str!("hershey/greeks.jhf");
pub(super) const SERIF_GREEK: &str = include_str!("hershey/greekc.jhf");
pub(super) const SERIF_CYRILLIC: &str = include_str!("hershey/cyrillic.jhf");

/// The glyph that a file has in the place of an ASCII character. Each is on a line of its own.
pub(super) fn glyph(file: &str, character: char) -> Option<Glyph> {
    let place = (' '..='~').position(|ascii| ascii == character)?;
    parse(file.lines().nth(place)?)
}

/// Reads a line of Hurt's format: eight columns of numbers, then pairs of letters that count
/// from `R`. The first pair holds the left and right edges, and ` R` lifts the pen.
fn parse(line: &str) -> Option<Glyph> {
    const BASELINE: f64 = 9.0;
    let value = |byte: u8| f64::from(byte) - f64::from(b'R');
    let (pairs, _) = line.as_bytes().get(8..)?.as_chunks();
    let (&[left, right], corners) = pairs.split_first()?;
    let corner = |&[x, y]: &[u8; 2]| [value(x) - value(left), BASELINE - value(y)];
    let lines = corners.split(|pair| pair == b" R");
    Some(Glyph {
        advance: value(right) - value(left),
        lines: lines.map(|line| line.iter().map(corner).collect()).collect(),
    })
}
