//! PCL and PJL, the printer languages that HP-GL/2 comes wrapped in.

use penwalk_core::interpret::hpgl::ESC;

const FORM_FEED: u8 = 0x0c;

/// A stretch of a file that is meant for a printer.
#[derive(Default)]
pub(super) struct Wrapping {
    pub(super) length: usize,
    pub(super) ends_page: bool,
    /// Whether it has text or a raster picture.
    pub(super) prints: bool,
}

/// What stands at the start of `bytes`. Its length is 0 if that may be HP-GL.
pub(super) fn wrapping(bytes: &[u8]) -> Wrapping {
    let mut all = command(bytes);
    if !matches!(bytes[..all.length], [ESC, b'%', .., b'A']) {
        return all;
    }
    // The file has left HP-GL, until it changes its language again or resets the printer.
    while let rest @ [first, ..] = &bytes[all.length..]
        && !matches!(rest, [ESC, b'%' | b'E', ..])
    {
        let next = command(rest);
        all.length += next.length.max(1);
        all.ends_page |= next.ends_page || *first == FORM_FEED;
        all.prints |= next.prints || (next.length == 0 && first.is_ascii_graphic());
    }
    all
}

/// Whether a printer is told to take HP-GL somewhere in `bytes`.
pub(super) fn enters_hpgl(bytes: &[u8]) -> bool {
    let mut commands = bytes.split(|&byte| byte == ESC).skip(1);
    commands.any(|it| matches!(it, [b'%', b'0'..=b'3', b'B', ..] | [b'%', b'-', b'1', b'B', ..]))
}

fn command(bytes: &[u8]) -> Wrapping {
    let through = |from: usize, is_last: fn(&u8) -> bool| {
        bytes[from..].iter().position(is_last).map_or(bytes.len(), |index| from + index + 1)
    };
    let length = match bytes {
        [ESC, b'!'..=b'-' | b'/', ..] => through(2, |byte| matches!(byte, b'@'..=b'^')),
        [ESC, b'0'..=b'~', ..] => 2,
        [b'@', b'P', b'J', b'L', ..] => through(0, |byte| b"\r\n".contains(byte)),
        _ => return Wrapping::default(),
    };
    let command = &bytes[..length];
    let is_raster = matches!(command, [ESC, b'*', b'b', .., b'V' | b'W']);
    // These count the bytes of binary data that follow them.
    let data = match command {
        [ESC, _, _, numbers @ .., last] if is_raster || *last == b'W' => {
            let digits = numbers.rsplit(|byte| !byte.is_ascii_digit()).next().unwrap_or_default();
            str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok()).unwrap_or(0)
        }
        _ => 0,
    };
    Wrapping {
        length: length.saturating_add(data).min(bytes.len()),
        ends_page: matches!(command, b"\x1bE" | b"\x1b&l0H"),
        prints: is_raster && data > 0,
    }
}
