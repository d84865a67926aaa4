//! Unpacks a stream up to a given size, which the interpreter cannot do.

use std::io::Read;

use flate2::bufread::ZlibDecoder;
use hayro_interpret::hayro_syntax::object::{FromBytes, Stream};
use memchr::memmem;
use weezl::{BitOrder, decode::Decoder};

#[derive(Clone, Copy)]
pub(super) enum Filter {
    Flate,
    Lzw,
    /// One that the interpreter may undo, with the most bytes that it makes of one.
    Modest(&'static str, u64),
}

/// In the order in which they are undone.
pub(super) fn named_in(dictionary: &[u8]) -> impl Iterator<Item = Filter> {
    let names = dictionary.split(|&byte| byte == b'/').skip(1);
    names.filter_map(|name| {
        Some(match name.split(|byte| !byte.is_ascii_alphanumeric()).next()? {
            b"FlateDecode" | b"Fl" => Filter::Flate,
            b"LZWDecode" | b"LZW" => Filter::Lzw,
            b"ASCII85Decode" | b"A85" => Filter::Modest("A85", 4),
            b"ASCIIHexDecode" | b"AHx" => Filter::Modest("AHx", 1),
            b"RunLengthDecode" | b"RL" => Filter::Modest("RL", 64),
            _ => return None,
        })
    })
}

impl Filter {
    /// `data` may run on past the stream's end. Gives false too if it is plainly damaged.
    pub(super) fn unpack(self, data: &[u8], most_bytes: u64) -> (Vec<u8>, bool) {
        let own = || {
            let own = &data[..memmem::find(data, b"stream").unwrap_or(data.len())];
            own.strip_suffix(b"end").unwrap_or(own)
        };
        let mut unpacked = Vec::new();
        match self {
            Self::Flate => {
                // Without zlib's header there is no checksum, and the interpreter makes a guess.
                let has_header = matches!(*data, [method, flags, ..]
                    if method & 0x8f == 8 && u16::from_be_bytes([method, flags]).is_multiple_of(31));
                let outcome = ZlibDecoder::new(data).take(most_bytes).read_to_end(&mut unpacked);
                return (unpacked, outcome.is_ok() || !has_header);
            }
            Self::Lzw => {
                let mut decoder = Decoder::with_tiff_size_switch(BitOrder::Msb, 8);
                for piece in own().chunks(1024) {
                    let outcome = decoder.into_vec(&mut unpacked).decode(piece);
                    if outcome.status.is_err() || unpacked.len() as u64 >= most_bytes {
                        break;
                    }
                }
            }
            Self::Modest(name, growth) => {
                // Twice the limit tells as much as any more would.
                let own = &own()[..own().len().min((2 * most_bytes / growth) as usize)];
                let end: &[u8] = if name == "RL" { &[128; 2] } else { &[] };
                let head = format!("<</Filter/{name}/Length {}>>stream\n", own.len() + end.len());
                let whole = [head.as_bytes(), own, end, b"\nendstream"].concat();
                let stream = Stream::from_bytes(&whole);
                unpacked = stream.and_then(|it| it.decoded_data().ok()).unwrap_or_default().into();
            }
        }
        (unpacked, true)
    }
}
