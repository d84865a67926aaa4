//! Looks through a file's compressed streams first. The interpreter would unpack one of any size,
//! and would draw a damaged one as far as it goes without a word.

use std::borrow::Cow;
use std::collections::HashSet;

use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::object::{Array, Dict, MaybeRef, Object, Stream};
use hayro_interpret::hayro_syntax::page::Page;
use memchr::memmem;
use penwalk_core::limits::{MAX_BYTES, too_large};
use penwalk_core::problem::{Error, Result};

use super::filters;
use crate::refusal::{COPY_AGAIN, bad_drawing};

/// Of all streams together, but for those of images, which are never unpacked.
const MOST_BYTES: u64 = 8 * MAX_BYTES;

/// The interpreter holds a whole path or string before anyone can count it, and every saved state.
const MOST_STEPS_OF_A_PATH: usize = 4_000_000;
const MOST_STATES: usize = 100_000;

pub(super) struct Streams {
    /// Where in the file each begins.
    pub(super) damaged: HashSet<usize>,
    is_encrypted: bool,
}

pub(super) fn survey(bytes: &[u8]) -> Result<Streams> {
    let end = memmem::rfind(bytes, b"%%EOF");
    if end.is_none_or(|end| memmem::find(&bytes[end..], b" 0 obj").is_some()) {
        return Err(bad_drawing("it is a PDF file that is cut short", COPY_AGAIN));
    }
    let is_encrypted = memmem::find(bytes, b"/Encrypt").is_some();
    let (mut damaged, mut unpacker, mut last) = (HashSet::new(), Unpacker::default(), 0);
    for at in memmem::find_iter(bytes, b"stream") {
        let before = &bytes[std::mem::replace(&mut last, at)..at];
        let head = memmem::rfind(before, b"obj").map_or(before, |start| &before[start..]);
        let has = |word: &[u8]| memmem::find(head, word).is_some();
        let data = bytes[at + b"stream".len()..].trim_ascii_start();
        let is_image = has(b"/Subtype/Image") || has(b"/Subtype /Image");
        if !is_image && !unpacker.is_whole(head, data)? && !is_encrypted {
            damaged.insert(bytes.len() - data.len());
        }
    }
    Ok(Streams { damaged, is_encrypted })
}

impl Streams {
    /// What is encrypted can be looked through only once the file is open.
    pub(super) fn check_encrypted(&self, pdf: &Pdf) -> Result<()> {
        let mut unpacker = Unpacker::default();
        for object in self.is_encrypted.then(|| pdf.objects()).into_iter().flatten() {
            if let Object::Stream(stream) = object
                && !stream.dict().contains_key(b"Width")
            {
                unpacker.is_whole(stream.dict().data(), &stream.raw_data())?;
            }
        }
        Ok(())
    }

    /// Refuses a page whose own content is missing, damaged or too large.
    pub(super) fn check_page(&self, page: &Page, pdf: &Pdf) -> Result<()> {
        let damaged = || bad_drawing("its content is damaged", COPY_AGAIN);
        let parts = contents(page.raw()).ok_or_else(damaged)?;
        let mut size = 0;
        for part in &parts {
            let file: &[u8] = pdf.data().as_ref();
            if let Cow::Borrowed(data) = part.raw_data()
                && self.damaged.contains(&data.as_ptr().addr().wrapping_sub(file.as_ptr().addr()))
            {
                return Err(damaged());
            }
            if parts.len() > 1 {
                size += part.decoded_data().map_err(|_| damaged())?.len() as u64;
                check_size(size, MAX_BYTES)?;
            }
        }
        match page.page_stream() {
            Some(content) => check_content(content),
            None if parts.is_empty() => Ok(()),
            None => Err(damaged()),
        }
    }
}

/// `None` if the page names a stream that is not there.
fn contents<'a>(page: &Dict<'a>) -> Option<Vec<Stream<'a>>> {
    if let Some(parts) = page.get::<Array>(b"Contents") {
        let streams = Vec::from_iter(parts.filter_iter::<Stream>());
        return (streams.len() == parts.raw_iter().count()).then_some(streams);
    }
    match page.get_raw::<Object>(b"Contents") {
        Some(MaybeRef::Ref(_)) => page.get::<Stream>(b"Contents").map(|only| vec![only]),
        _ => Some(Vec::new()),
    }
}

#[derive(Default)]
struct Unpacker {
    total: u64,
}

impl Unpacker {
    /// `head` names the filters. False if `data` begins well, and then breaks off or fails its checksum.
    fn is_whole(&mut self, head: &[u8], data: &[u8]) -> Result<bool> {
        let mut data = Cow::Borrowed(data);
        for filter in filters::named_in(head) {
            let (unpacked, is_whole) = filter.unpack(&data, MAX_BYTES + 1);
            self.total += unpacked.len() as u64 + 100;
            check_size(unpacked.len() as u64, MAX_BYTES).and(check_size(self.total, MOST_BYTES))?;
            if !is_whole {
                return Ok(false);
            }
            data = Cow::Owned(unpacked);
        }
        if let Cow::Owned(content) = &data {
            check_content(content)?;
        }
        Ok(true)
    }
}

fn check_size(bytes: u64, most: u64) -> Result<()> {
    let cause = || format!("unpacked, it is over the limit of {} MB", most >> 20);
    if bytes <= most { Ok(()) } else { Err(too_large(cause(), most as usize, "split it")) }
}

fn check_content(content: &[u8]) -> Result<()> {
    let refusal = |what: &str, most| -> Error {
        too_large(format!("it is over the limit of {what}"), most, "simplify the drawing")
    };
    let (mut steps, mut states, mut letters) = (0, 0_usize, None);
    // A short stream cannot do harm, and most are short.
    let words =
        content.split(u8::is_ascii_whitespace).take_while(|_| content.len() > MOST_STEPS_OF_A_PATH);
    for word in words {
        letters = letters.map(|letters| letters + word.len() + 1);
        if letters > Some(MOST_STEPS_OF_A_PATH) {
            return Err(refusal("4 million letters in one string", MOST_STEPS_OF_A_PATH));
        }
        match word {
            b"BT" => letters = Some(0),
            b"ET" => letters = None,
            [.., b'T', _] | [.., b'\'' | b'"'] => letters = letters.and(Some(0)),
            b"m" | b"l" | b"c" | b"v" | b"y" => steps += 1,
            b"re" => steps += 5,
            [b'S' | b's' | b'f' | b'F' | b'B' | b'b' | b'n', ..] => steps = 0,
            b"q" => states += 1,
            b"Q" => states = states.saturating_sub(1),
            _ => continue,
        }
        if steps > MOST_STEPS_OF_A_PATH {
            return Err(refusal("4 million steps in one path", MOST_STEPS_OF_A_PATH));
        }
        if states > MOST_STATES {
            return Err(refusal("100,000 saved states", MOST_STATES));
        }
    }
    Ok(())
}
