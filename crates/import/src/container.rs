//! Unzips files, and tells their types by how they begin.

use std::io::{self, Read};

use penwalk_art::raster;
use penwalk_core::files;
use penwalk_core::limits::MAX_BYTES;
use penwalk_core::problem::{Message, Result, message};

use crate::refusal::{COPY_AGAIN, bad_drawing, too_large};

/// How files that people mistake for drawings begin, and what to do with each.
const OTHER_TYPES: [(&[u8], &str, &str); 5] = [
    (b"%!PS", "a PostScript file", "save it as PDF, or convert it with ps2pdf"),
    (b"\xc5\xd0\xd3\xc6", "a PostScript file", "save it as PDF, or convert it with ps2pdf"),
    (b"AC10", "a DWG file", "save it as DXF"),
    (b"%PDF", "a PDF file", "give it to <plot>"),
    (
        b"PK\x03\x04",
        "a zip archive or an office document",
        "unpack an archive first, and save a document as plain text or PDF",
    ),
];

/// Unzips a file of text, and refuses any other.
pub fn unpack(bytes: Vec<u8>) -> Result<Vec<u8>> {
    let bytes = unzip(bytes)?;
    refuse_other_types(&bytes).map(|()| bytes)
}

/// Unzips a file if it is gzipped, and refuses an empty one.
pub(super) fn unzip(mut bytes: Vec<u8>) -> Result<Vec<u8>> {
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let mut unzipped = Vec::new();
        let mut decoder = flate2::read::MultiGzDecoder::new(&*bytes).take(MAX_BYTES + 1);
        match decoder.read_to_end(&mut unzipped).map_err(|error| error.kind()) {
            Err(io::ErrorKind::UnexpectedEof) => {
                return Err(bad_drawing("it is cut short", COPY_AGAIN));
            }
            Err(_) => return Err(bad_drawing("its gzip data is damaged", COPY_AGAIN)),
            Ok(size) if size as u64 > MAX_BYTES => {
                let cause = format!("unzipped, it is over the limit of {} MB", MAX_BYTES >> 20);
                return Err(too_large(cause, MAX_BYTES as usize, "split it"));
            }
            Ok(_) => unzipped.shrink_to_fit(),
        }
        bytes = unzipped;
    }
    if first_character(&bytes).is_none() {
        return Err(bad_drawing("it is empty", "check that it was saved or piped in full"));
    }
    Ok(bytes)
}

pub(super) fn refuse_other_types(bytes: &[u8]) -> Result<()> {
    if let Some(format) = raster::format_name(bytes) {
        let remedy = message!("give a line drawing to <trace>, and a photograph to <photo>");
        return Err(bad_drawing(format!("it is a {format} image, not a drawing of lines"), remedy));
    }
    if let Some((_, kind, remedy)) = OTHER_TYPES.iter().find(|kind| bytes.starts_with(kind.0)) {
        return Err(bad_drawing(format!("it is {kind}"), Message::fill(remedy, &[])));
    }
    files::check_text(bytes)
}

/// Whether a file is markup, in whatever encoding.
pub(super) fn is_markup(bytes: &[u8]) -> bool {
    first_character(bytes) == Some(b'<')
}

/// Looks past white space, byte order marks and the zeros of wide encodings.
fn first_character(bytes: &[u8]) -> Option<u8> {
    bytes.iter().copied().find(|byte| !b"\0\t\n\r \xef\xbb\xbf\xfe\xff".contains(byte))
}
