//! From a file's bytes to pixels.

use std::io::Cursor;

use image_webp::WebPDecoder;
use penwalk_core::problem::{Error, ErrorKind, Result, message};

use super::exif::ExifTurn;
use super::{Raster, colors, jpeg};

const MAX_MEGAPIXELS: usize = 120;
const MAX_SIDE: usize = 50_000;

/// Formats of pictures, each with bytes that its files have at a certain place.
const SIGNATURES: &[(&str, usize, &[u8])] = &[
    ("PNG", 0, b"\x89PNG\r\n\x1a\n"),
    ("JPEG", 0, b"\xff\xd8\xff"),
    ("GIF", 0, b"GIF8"),
    ("WebP", 8, b"WEBP"),
    ("AVIF", 4, b"ftypavi"),
    ("HEIC", 4, b"ftyphe"),
    ("HEIC", 4, b"ftypmif1"),
    ("camera raw", 4, b"ftypcrx"),
    ("camera raw", 0, b"FUJIFILM"),
    ("TIFF or camera raw", 0, b"II*\0"),
    ("TIFF or camera raw", 0, b"MM\0*"),
    ("JPEG XL", 0, b"\xff\x0a"),
    ("JPEG XL", 4, b"JXL "),
    ("JPEG 2000", 4, b"jP  "),
    ("Photoshop", 0, b"8BPS"),
    ("GIMP", 0, b"gimp xcf"),
    ("BMP", 0, b"BM"),
];

/// The format of a picture, whether or not it can be read. `None` if the bytes are no picture.
pub fn format_name(bytes: &[u8]) -> Option<&'static str> {
    let has =
        |at: usize, signature| bytes.get(at..).is_some_and(|rest| rest.starts_with(signature));
    SIGNATURES.iter().find(|&&(_, at, signature)| has(at, signature)).map(|&(name, ..)| name)
}

impl Raster {
    /// A picture that is too large is refused by its header.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let refusal = |cause: String| Error::new(ErrorKind::BadPicture, cause);
        match format_name(bytes) {
            Some("PNG") => png(bytes),
            Some("JPEG") => jpeg::decode(bytes),
            Some("WebP") => webp(bytes),
            Some(name) => Err(refusal(format!("this is no PNG, JPEG or WebP picture, but {name}"))
                .with_remedy("open it in a photo viewer, and export it as JPEG")),
            None => Err(refusal("this is no PNG, JPEG or WebP picture".into())
                .with_remedy(message!("save it as one (an SVG goes with [shape])"))),
        }
    }
}

fn png(bytes: &[u8]) -> Result<Raster> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let stored_size = within_limits([width as usize, height as usize])?;
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (colors, depth) = reader.output_color_type();
    let channels = colors.samples();
    let stride = stored_size[0] * channels;
    let (mut samples, mut narrowed) = (vec![0; stride * stored_size[1]], Vec::new());
    // Row by row, so that 16 bits take no more memory than 8.
    let mut rows = 0;
    while let Some(row) = reader.next_interlaced_row().map_err(damaged)? {
        let mut data = row.data();
        if depth == png::BitDepth::Sixteen {
            let narrow = |&fine| ((u32::from(u16::from_be_bytes(fine)) + 128) / 257) as u8;
            narrowed.clear();
            narrowed.extend(data.as_chunks().0.iter().map(narrow));
            data = &narrowed;
        }
        if let png::InterlaceInfo::Adam7(pass) = row.interlace() {
            png::expand_interlaced_row(&mut samples, stride, data, pass, 8 * channels as u8);
        } else {
            let place = samples.chunks_mut(stride).nth(rows).filter(|it| it.len() == data.len());
            place.ok_or_else(|| damaged(()))?.copy_from_slice(data);
            rows += 1;
        }
    }
    // Exif data may follow the pixels. Those are whole, so nothing after them is worth a refusal.
    reader.finish().ok();
    let info = reader.info();
    match (&info.icc_profile, info.gama_chunk.filter(|_| info.srgb.is_none())) {
        (Some(profile), _) => colors::apply_profile(&mut samples, channels, profile),
        (None, Some(gamma)) => colors::apply_gamma(&mut samples, channels, gamma.into_value()),
        (None, None) => {}
    }
    let exif = info.exif_metadata.as_deref();
    let orientation = exif.map(ExifTurn::read).unwrap_or_default();
    Ok(Raster { samples, channels, stored_size, orientation })
}

fn webp(bytes: &[u8]) -> Result<Raster> {
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let stored_size = within_limits([width as usize, height as usize])?;
    decoder.set_memory_limit(bytes.len());
    let channels = if decoder.has_alpha() { 4 } else { 3 };
    let mut samples = vec![0; stored_size[0] * stored_size[1] * channels];
    decoder.read_image(&mut samples).map_err(damaged)?;
    if let Ok(Some(profile)) = decoder.icc_profile() {
        colors::apply_profile(&mut samples, channels, &profile);
    }
    let exif = decoder.exif_metadata().ok().flatten();
    let orientation = exif.as_deref().map(ExifTurn::read).unwrap_or_default();
    Ok(Raster { samples, channels, stored_size, orientation })
}

pub(super) fn within_limits([width, height]: [usize; 2]) -> Result<[usize; 2]> {
    if width.max(height) > MAX_SIDE || width * height > MAX_MEGAPIXELS * 1_000_000 {
        let cause = format!(
            "the picture is too large: {width} × {height} pixels, and the limit is {MAX_MEGAPIXELS} megapixels and {MAX_SIDE} on a side"
        );
        return Err(Error::new(ErrorKind::TooLarge, cause)
            .with_remedy("scale it down (2000 pixels across is plenty)")
            .with_number("limit_megapixels", MAX_MEGAPIXELS as f64));
    }
    if width.min(height) == 0 { Err(damaged(())) } else { Ok([width, height]) }
}

/// The decoders' own words would mean nothing to a user.
pub(super) fn damaged<Detail>(_: Detail) -> Error {
    Error::new(ErrorKind::BadPicture, "the picture is damaged or cut short")
        .with_remedy("save it again")
}
