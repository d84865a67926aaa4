//! Doodles grown to follow a picture.

use serde_json::Value;

use super::checker::{GROWN, corners};
use super::{checksum, command, list, number};
use crate::picture::Picture;
use crate::support::{Desk, data};

/// A picture 80 × 100 pixels fills this page with one pixel to the millimeter.
const PAGE: &str = "--paper 80x100 --margin 0 --pitch 1 --seed 1";
const PIXELS_PER_MM: usize = 5;

/// A lit face with hair, eyes and a mouth, before a shaded wall.
fn face() -> Picture<1> {
    Picture::new(80, 100, |x, y| {
        let is_in =
            |[cx, cy, rx, ry]: [f64; 4]| ((x as f64 - cx) / rx).hypot((y as f64 - cy) / ry) < 1.0;
        [if FEATURES.into_iter().any(is_in) {
            50
        } else if is_in([40.0, 56.0, 25.0, 33.0]) {
            240 - x as u8
        } else if is_in([40.0, 46.0, 32.0, 40.0]) {
            25
        } else {
            100 + y as u8
        }]
    })
}

const FEATURES: [[f64; 4]; 3] =
    [[29.0, 48.0, 5.0, 2.5], [51.0, 48.0, 5.0, 2.5], [40.0, 72.0, 10.0, 2.0]];

/// The page as a pen 0.4 pitch wide leaves it.
fn ink(json: &Value) -> Picture<1> {
    let mut page = Picture::new(80 * PIXELS_PER_MM, 100 * PIXELS_PER_MM, |_, _| [255]);
    let line = corners(&json["corners"]);
    assert_eq!(GROWN.check(std::slice::from_ref(&line)), Ok(()));
    assert_eq!((number(&json["strokes"]), list(&json["warnings"]).len()), (1.0, 0));
    for ends in line.windows(2) {
        let [a, b] =
            [ends[0], ends[1]].map(|[x, y]| [x, 100 - y].map(|mm| mm as usize * PIXELS_PER_MM));
        let span = |i: usize, size: usize| {
            a[i].min(b[i]).saturating_sub(1)..(a[i].max(b[i]) + 1).min(size)
        };
        for (x, y) in span(0, page.width).flat_map(|x| span(1, 500).map(move |y| (x, y))) {
            page.pixels[y * page.width + x] = [0];
        }
    }
    Picture::new(80, 100, |x, y| page.mean([x, y].map(|mm| mm * PIXELS_PER_MM), [PIXELS_PER_MM; 2]))
}

/// The correlation after a blur of two pitches.
fn likeness(a: &Picture<1>, b: &Picture<1>) -> f64 {
    let centered = |image: &Picture<1>| {
        let values = Vec::from_iter(image.places().map(|(x, y)| image.blurred_at(x, y, 2.0)));
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        values.iter().map(|value| value - mean).collect::<Vec<_>>()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (centered(a), centered(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

/// The share of ink in the 7 × 3 mm around a point.
fn darkness(page: &Picture<1>, x: f64, y: f64) -> f64 {
    1.0 - f64::from(page.mean([x as usize - 3, y as usize - 1], [7, 3])[0]) / 255.0
}

fn grow(desk: &Desk, words: &str) -> Value {
    desk.json(&command(&format!("{PAGE} --image {words}")))
}

#[test]
fn a_face_keeps_its_tones_its_eyes_and_its_mouth() {
    let desk = Desk::new();
    desk.write("face.png", face().png());
    let json = grow(&desk, "face.png");
    let page = ink(&json);
    assert!(likeness(&page, &face()) >= 0.95, "{}", likeness(&page, &face()));
    for [x, y, ..] in FEATURES {
        assert!(darkness(&page, x, y) > darkness(&page, x, y + 8.0) + 0.2, "{x}, {y}");
    }
    assert_eq!(checksum(&json), 2116866814);
}

#[test]
fn invert_swaps_the_tones_and_contrast_scales_them() {
    let desk = Desk::new();
    desk.write("face.png", face().png());
    assert!(likeness(&ink(&grow(&desk, "face.png --invert")), &face()) <= -0.95);
    let flat = ink(&grow(&desk, "face.png --contrast 0.3"));
    let range = darkness(&flat, 40.0, 14.0) - darkness(&flat, 30.0, 60.0);
    assert!((0.0..0.25).contains(&range), "{range}");
}

#[test]
fn a_jpeg_is_turned_as_its_camera_says() {
    let desk = Desk::new();
    // This is `face` turned to the left, with Exif's code 6.
    let bytes = std::fs::read(data("photo/face-on-its-side.jpg")).unwrap();
    desk.write("face.JPG", &bytes);
    assert!(likeness(&ink(&grow(&desk, "face.JPG")), &face()) >= 0.95);
    desk.write("half.jpg", &bytes[..bytes.len() / 2]);
    desk.fails(&command("--image half.jpg"), 1, &["half.jpg", "cut short"]);
}

#[test]
fn transparent_paper_stays_bare_and_one_line_joins_what_stands_on_it() {
    let desk = Desk::new();
    let blots = [[14.0, 14.0], [66.0, 30.0], [30.0, 86.0]];
    let is_blot = |x: usize, y: usize| {
        blots.iter().any(|[cx, cy]| (x as f64 - cx).hypot(y as f64 - cy) < 10.0)
    };
    let picture = Picture::new(80, 100, |x, y| [0, if is_blot(x, y) { 255 } else { 0 }]);
    desk.write("blots.png", picture.png());
    let json = grow(&desk, "blots.png");
    assert!(blots.iter().all(|&[x, y]| darkness(&ink(&json), x, y) > 0.4));
    assert!(number(&json["coverage"]) < 0.17, "the blots take 12%: {}", json["coverage"]);
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let desk = Desk::new();
    desk.write("white.png", Picture::new(8, 8, |_, _| [255]).png());
    desk.fails(&command("--image white.png --pitch 4"), 1, &["blank"]);
    desk.fails(&command("--shape white.png"), 1, &["--image"]);
    desk.write("note.png", "no picture");
    desk.fails(&command("--image note.png"), 1, &["note.png", "PNG, JPEG or WebP"]);

    // Only the header says how large it is, so decoding would fail with another message.
    let mut huge = std::fs::read(desk.path("white.png")).unwrap();
    huge[16..24].copy_from_slice([40_000_u32.to_be_bytes(); 2].as_flattened());
    let header_sum = crc32fast::hash(&huge[12..29]);
    huge[29..33].copy_from_slice(&header_sum.to_be_bytes());
    desk.write("huge.png", huge);
    desk.fails(&command("--image huge.png"), 1, &["40000 × 40000", "megapixels"]);
}
