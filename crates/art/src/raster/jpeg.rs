//! From a JPEG file's bytes to pixels.

use std::io::Cursor;

use penwalk_core::problem::{Error, ErrorKind, Result};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::decode::{damaged, within_limits};
use super::exif::{self, ExifTurn};
use super::{Raster, colors};

const EXIF: u8 = 0xe1;
const START_OF_SCAN: u8 = 0xda;

pub(super) fn decode(bytes: &[u8]) -> Result<Raster> {
    let (segments, data) = segments(bytes);
    if let Some(kind) = segments.iter().find_map(rare_kind) {
        let cause = format!("this is a {kind} JPEG picture, which penwalk does not read");
        return Err(
            Error::new(ErrorKind::BadPicture, cause).with_remedy("export it as an ordinary one")
        );
    }
    // Stray bytes between the headers do no harm, but lost pixels would be painted gray.
    let lenient = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX);
    let decoder = |options| {
        let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
        decoder.decode_headers().map(|()| decoder).map_err(damaged)
    };
    let headers = decoder(lenient)?;
    let stored_size = within_limits(headers.dimensions().unwrap_or_default().into())?;
    if !data.windows(2).any(|pair| pair == [0xff, 0xd9]) {
        return Err(damaged(()));
    }
    let profile = headers.icc_profile().unwrap_or_default();
    let inks = colors::from_inks(&profile);
    let space = match headers.input_colorspace() {
        Some(ColorSpace::Luma) => ColorSpace::Luma,
        Some(own @ (ColorSpace::CMYK | ColorSpace::YCCK)) if inks.is_some() => own,
        _ => ColorSpace::RGB,
    };
    let options = lenient.jpeg_set_out_colorspace(space);
    let mut pixels = decoder(options)?;
    pixels.set_options(options.set_strict_mode(true));
    let mut samples = pixels.decode().map_err(damaged)?;
    if samples.len() != stored_size[0] * stored_size[1] * space.num_components() {
        return Err(damaged(()));
    }
    let channels = space.num_components().min(3);
    match inks.filter(|_| space.num_components() == 4) {
        Some(inks) => {
            samples.as_chunks_mut().0.iter_mut().for_each(|it| *it = amounts_of_ink(*it, space));
            colors::convert(&mut samples, [4, 3], &*inks);
        }
        None => colors::apply_profile(&mut samples, channels, &profile),
    }
    // An editor may leave a second one behind, and viewers go by the first.
    let first = segments.iter().find(|it| it.0 == EXIF && it.1.starts_with(exif::LABEL));
    let orientation = first.map(|it| ExifTurn::read(it.1)).unwrap_or_default();
    Ok(Raster { samples, channels, stored_size, orientation })
}

/// The marker and the content of each segment before the pixels, and what follows them.
fn segments(bytes: &[u8]) -> (Vec<(u8, &[u8])>, &[u8]) {
    let (mut segments, mut rest) = (Vec::new(), bytes.get(2..).unwrap_or_default());
    while let &[first, marker, high, low, ..] = rest
        && [first, marker] != [0xff, START_OF_SCAN]
    {
        let is_filling = first != 0xff || marker == 0xff || marker == 0;
        let length = if is_filling { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        segments.extend(
            rest.get(4..length).filter(|it| !it.is_empty()).map(|content| (marker, content)),
        );
        rest = rest.get(length..).unwrap_or_default();
    }
    (segments, rest)
}

/// Goes by the segment that begins a frame.
fn rare_kind(segment: &(u8, &[u8])) -> Option<&'static str> {
    match segment {
        (0xc3 | 0xcb, _) => Some("lossless"),
        (0xc5..=0xc7 | 0xcd..=0xcf, _) => Some("hierarchical"),
        (0xc0..=0xc2 | 0xc9 | 0xca, [12, ..]) => Some("12-bit"),
        _ => None,
    }
}

/// Adobe's programs store what is left of the light, and others follow them.
fn amounts_of_ink(pixel: [u8; 4], space: ColorSpace) -> [u8; 4] {
    if space == ColorSpace::CMYK {
        return pixel.map(|light| 255 - light);
    }
    let [luma, blue, red, _] = pixel.map(f32::from);
    let (blue, red) = (blue - 128.0, red - 128.0);
    let [cyan, magenta, yellow] = [1.402 * red, -0.344 * blue - 0.714 * red, 1.772 * blue]
        .map(|it| (luma + it).round() as u8);
    [cyan, magenta, yellow, 255 - pixel[3]]
}
