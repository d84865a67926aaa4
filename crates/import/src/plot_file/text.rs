//! A plot file as text: its encoding, and its lines however they end.

use std::borrow::Cow;

use penwalk_core::files;

/// Undoes what an editor may have added: UTF-16, a byte order mark and an end-of-file mark. A file
/// without a byte order mark stays bytes, since HP-GL may hold coordinates that are no text.
pub fn as_eight_bits(bytes: &[u8]) -> Cow<'_, [u8]> {
    let bytes = bytes.strip_suffix(b"\x1a").unwrap_or(bytes);
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, mark)) if encoding == encoding_rs::UTF_8 => bytes[mark..].into(),
        Some(_) => files::decode(bytes).0.into_owned().into_bytes().into(),
        None => bytes.into(),
    }
}

/// The lines of a file with their numbers and endings. The LF of a CRLF comes as a blank line.
pub fn numbered_lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let (mut lines, mut next) = (LineCounter::default(), 1);
    bytes.split_inclusive(|byte| b"\r\n".contains(byte)).map(move |line| {
        let number = next;
        line[line.len().saturating_sub(2)..].iter().for_each(|&byte| next = lines.push(byte));
        (number, line)
    })
}

/// Counts lines, whether they end in LF, CRLF or CR.
#[derive(Default)]
pub(super) struct LineCounter {
    ended: usize,
    last: u8,
}

impl LineCounter {
    /// The line that the next byte will be on, counted from 1.
    pub(super) fn push(&mut self, byte: u8) -> usize {
        self.ended += usize::from(byte == b'\r' || (byte == b'\n' && self.last != b'\r'));
        self.last = byte;
        self.ended + 1
    }
}
