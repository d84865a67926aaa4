//! DXF's syntax: pairs of a group code and a value, in records that each begin with code 0.

use penwalk_core::geom::{Point, point};
use penwalk_core::limits::too_large;
use penwalk_core::problem::{Error, Result};

use crate::refusal::{COPY_AGAIN, bad_drawing, bad_line};

const MOST_TAGS: usize = 10_000_000;

const BINARY_MARK: &[u8] = b"AutoCAD Binary DXF\r\n\x1a\0";
const EXPORT_AGAIN: &str = "export the file again";

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// With the byte that ends a line.
    Text(u8),
    /// With the number of bytes in a code, which is one up to R12.
    Binary(usize),
}

#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Text(&'a [u8]),
    Number(f64),
}

pub(super) type Tag<'a> = (i32, Value<'a>);

/// A place between two tags.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    rest: &'a [u8],
    form: Form,
    /// How many lines lie before it.
    line: u32,
}

/// An entity, a table's entry or the like. Its tags are read when they are needed.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub(super) kind: &'a [u8],
    start: Cursor<'a>,
}

/// Some of a record's tags.
#[derive(Clone, Copy)]
pub(super) struct Fields<'t, 'a>(pub(super) &'t [Tag<'a>]);

/// The first tag of a DXF file, after any title or comments.
pub(super) fn start(bytes: &[u8]) -> Option<Cursor<'_>> {
    if let Some(rest) = bytes.strip_prefix(BINARY_MARK) {
        let form = Form::Binary(if rest.get(1) == Some(&0) { 2 } else { 1 });
        return Some(Cursor { rest, form, line: 0 });
    }
    let has_line_feeds = bytes.iter().take(1 << 12).any(|&byte| byte == b'\n');
    let end = if has_line_feeds { b'\n' } else { b'\r' };
    let mut cursor = Cursor { rest: bytes, form: Form::Text(end), line: 0 };
    for _ in 0..1000 {
        let before = cursor;
        if cursor.line(end)?.trim_ascii() == b"0" && { cursor }
            .line(end)?
            .trim_ascii()
            .eq_ignore_ascii_case(b"SECTION")
        {
            return Some(before);
        }
    }
    None
}

impl<'a> Cursor<'a> {
    /// Goes on to the next record. `None` at the end of the file.
    pub(super) fn record(&mut self) -> Result<Option<Record<'a>>> {
        while let Some((code, value)) = self.tag()? {
            if let (0, Value::Text(kind)) = (code, value) {
                return Ok(Some(Record { kind: kind.trim_ascii(), start: *self }));
            }
        }
        Ok(None)
    }

    /// In text, a number is still text.
    fn tag(&mut self) -> Result<Option<Tag<'a>>> {
        let end = match self.form {
            Form::Text(end) => end,
            Form::Binary(width) => return Ok(self.binary_tag(width)),
        };
        let Some(code) =
            std::iter::from_fn(|| self.line(end)).map(<[u8]>::trim_ascii).find(|it| !it.is_empty())
        else {
            return Ok(None);
        };
        let digits = |sum: i32, digit: &u8| {
            sum.checked_mul(10)
                .filter(|_| digit.is_ascii_digit())?
                .checked_add((digit - b'0').into())
        };
        let code = code
            .strip_prefix(b"-")
            .unwrap_or(code)
            .iter()
            .try_fold(0, digits)
            .ok_or_else(|| self.mistake(code, "group code"))?;
        Ok(self
            .line(end)
            .map(|value| (code, Value::Text(value.strip_suffix(b"\r").unwrap_or(value)))))
    }

    fn line(&mut self, end: u8) -> Option<&'a [u8]> {
        self.line += 1;
        self.until(end)
    }

    fn until(&mut self, end: u8) -> Option<&'a [u8]> {
        let length = self.rest.iter().position(|&byte| byte == end).unwrap_or(self.rest.len());
        let part = Some(&self.rest[..length]).filter(|_| !self.rest.is_empty());
        self.rest = self.rest.get(length + 1..).unwrap_or_default();
        part
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let taken;
        (taken, self.rest) = self.rest.split_first_chunk()?;
        Some(*taken)
    }

    fn binary_tag(&mut self, width: usize) -> Option<Tag<'a>> {
        let short = if width == 1 { self.take::<1>()?[0] } else { u8::MAX };
        let code =
            if short == u8::MAX { i16::from_le_bytes(self.take()?).into() } else { short.into() };
        let number = match code {
            310..=319 | 1004 => {
                let [length] = self.take()?;
                self.rest = self.rest.get(length.into()..)?;
                0.0
            }
            _ if is_real(code) => f64::from_le_bytes(self.take()?),
            _ => match integer_bytes(code) {
                1 => self.take::<1>()?[0].into(),
                2 => i16::from_le_bytes(self.take()?).into(),
                4 => i32::from_le_bytes(self.take()?).into(),
                8 => i64::from_le_bytes(self.take()?) as f64,
                _ => return Some((code, Value::Text(self.until(0)?))),
            },
        };
        Some((code, Value::Number(number)))
    }

    fn mistake(&self, text: &[u8], wanted: &str) -> Error {
        let cause =
            format!("{:?} is no {wanted}", String::from_utf8_lossy(&text[..text.len().min(40)]));
        match self.form {
            Form::Text(_) => bad_line(self.line as usize, cause, EXPORT_AGAIN),
            Form::Binary(_) => bad_drawing("it is damaged", COPY_AGAIN),
        }
    }
}

fn is_real(code: i32) -> bool {
    matches!(code, 10..=59 | 110..=149 | 210..=239 | 460..=469 | 1010..=1059)
}

/// 0 if the value is no whole number.
fn integer_bytes(code: i32) -> usize {
    match code {
        290..=299 => 1,
        60..=79 | 170..=179 | 270..=289 | 370..=389 | 400..=409 | 1060..=1070 => 2,
        90..=99 | 420..=429 | 440..=459 | 1071 => 4,
        160..=169 => 8,
        _ => 0,
    }
}

impl<'a> Record<'a> {
    pub(super) fn is(&self, kind: &str) -> bool {
        self.kind.eq_ignore_ascii_case(kind.as_bytes())
    }

    /// Less the data that applications add.
    pub(super) fn tags(&self) -> Result<Vec<Tag<'a>>> {
        let (mut cursor, mut tags, mut is_foreign) = (self.start, Vec::with_capacity(24), false);
        while let Some((code, value)) = cursor.tag()? {
            match (code, value) {
                (0 | 101 | 1001, _) => break,
                (102, Value::Text(brace)) => is_foreign = brace.starts_with(b"{"),
                _ if is_foreign || code == 999 => {}
                (_, Value::Text(text)) if is_real(code) || integer_bytes(code) > 0 => {
                    let number = number(text).ok_or_else(|| cursor.mistake(text, "number"))?;
                    tags.push((code, Value::Number(number)));
                }
                (_, Value::Number(number)) if !number.is_finite() => {
                    return Err(cursor.mistake(b"", "number"));
                }
                _ => tags.push((code, value)),
            }
            if tags.len() > MOST_TAGS {
                let cause = "one entity is over the limit of 10 million values";
                return Err(too_large(cause, MOST_TAGS, "split it"));
            }
        }
        Ok(tags)
    }
}

/// Some programs write the decimal comma of their user's language.
fn number(text: &[u8]) -> Option<f64> {
    let text = str::from_utf8(text.trim_ascii()).ok()?;
    text.parse()
        .or_else(|_| text.replacen(',', ".", 1).parse())
        .ok()
        .filter(|it: &f64| it.is_finite())
}

impl<'t, 'a> Fields<'t, 'a> {
    pub(super) fn numbers(self, code: i32) -> impl Iterator<Item = f64> {
        self.0.iter().filter_map(move |tag| match *tag {
            (own, Value::Number(number)) if own == code => Some(number),
            _ => None,
        })
    }

    pub(super) fn texts(self, code: i32) -> impl Iterator<Item = &'a [u8]> {
        self.0.iter().filter_map(move |tag| match *tag {
            (own, Value::Text(text)) if own == code => Some(text),
            _ => None,
        })
    }

    pub(super) fn number(self, code: i32) -> Option<f64> {
        self.numbers(code).next()
    }

    pub(super) fn or(self, code: i32, usual: f64) -> f64 {
        self.number(code).unwrap_or(usual)
    }

    /// 0 if there is none.
    pub(super) fn whole(self, code: i32) -> i32 {
        self.or(code, 0.0) as i32
    }

    pub(super) fn name(self, code: i32) -> &'a [u8] {
        self.texts(code).next().unwrap_or_default().trim_ascii()
    }

    /// `code` is that of its x.
    pub(super) fn point(self, code: i32) -> Option<Point> {
        Some(point(self.number(code)?, self.or(code + 10, 0.0)))
    }

    pub(super) fn at(self, code: i32) -> Point {
        self.point(code).unwrap_or_default()
    }

    pub(super) fn points(self, code: i32) -> impl Iterator<Item = Point> {
        self.numbers(code).zip(self.numbers(code + 10)).map(Point::from)
    }

    /// The stretches that each begin with a tag of `code`.
    pub(super) fn parts(self, code: i32) -> impl Iterator<Item = Self> {
        self.from(code).0.chunk_by(move |_, next| next.0 != code).map(Self)
    }

    /// From the first tag of `code` on.
    pub(super) fn from(self, code: i32) -> Self {
        Self(&self.0[self.before(code).0.len()..])
    }

    pub(super) fn before(self, code: i32) -> Self {
        Self(self.0.split(|tag| tag.0 == code).next().unwrap_or_default())
    }
}
