//! How a picture's file is read: its kinds, its colors, and which way is up.

use std::fs;

use penwalk_art::raster::Raster;

use crate::picture::Picture;
use crate::support::{Desk, data};

fn bytes(name: &str) -> Vec<u8> {
    fs::read(data(&format!("photo/{name}"))).unwrap()
}

/// The same PNG file with one more chunk, before the chunk of the kind `next`.
fn with_chunk(png: &[u8], next: &[u8], kind: &[u8], content: &[u8]) -> Vec<u8> {
    let at = png.windows(4).position(|it| it == next).unwrap() - 4;
    let (length, body) = ((content.len() as u32).to_be_bytes(), [kind, content].concat());
    [&png[..at], &length, &body, &crc32fast::hash(&body).to_be_bytes(), &png[at..]].concat()
}

#[track_caller]
fn assert_color(bytes: &[u8], at: [usize; 2], wanted: [u8; 3]) {
    let found = Raster::decode(bytes).unwrap().pixel(at[0], at[1]);
    let is_near = found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= 3);
    assert!(is_near, "{found:?}, not {wanted:?}");
}

#[test]
fn gamma_is_applied_unless_it_is_the_usual_one() {
    let png = Picture::new(4, 4, |_, _| [128]).png();
    let with_gamma = |gamma: u32| with_chunk(&png, b"IDAT", b"gAMA", &gamma.to_be_bytes());
    // Half of the light is 188 in sRGB.
    assert_color(&with_gamma(100_000), [1, 1], [188; 3]);
    assert_color(&with_gamma(45_455), [1, 1], [128; 3]);
    assert_color(&with_chunk(&with_gamma(100_000), b"IDAT", b"sRGB", &[0]), [1, 1], [128; 3]);
}

#[test]
fn a_color_profile_is_applied_in_every_kind_of_file() {
    // Each holds 110, 160, 70 with the primaries of Adobe RGB. Little CMS gives this for it.
    for name in ["adobe-rgb.png", "adobe-rgb.jpg", "adobe-rgb.webp"] {
        assert_color(&bytes(name), [4, 4], [79, 161, 60]);
    }
}

#[test]
fn the_first_exif_data_counts_wherever_it_stands() {
    let png = Picture::new(6, 4, |x, _| [40 * x as u8]).png();
    let turned = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let late = with_chunk(&png, b"IEND", b"eXIf", turned);
    assert_eq!(Raster::decode(&late).unwrap().size(), [4, 6]);
    assert_color(&late, [0, 5], [200; 3]);
    let [width, height] = Raster::decode(&bytes("two-exif.jpg")).unwrap().size();
    assert!(width > height, "{width} × {height}");
}

#[test]
fn a_damaged_jpeg_is_refused_and_an_unusual_one_is_read() {
    let desk = Desk::new();
    for command in ["photo", "trace"] {
        desk.fails(&[command, &data("photo/lost-block.jpg")], 1, &["lost-block.jpg", "damaged"]);
    }
    let portrait = Raster::decode(&bytes("arithmetic.jpg")).unwrap();
    let [width, height] = portrait.size();
    let lowest_row = Vec::from_iter((0..width).map(|x| portrait.pixel(x, height - 1)[0]));
    assert!(lowest_row.iter().max().unwrap() - lowest_row.iter().min().unwrap() > 100);
}

#[test]
fn plot_points_to_trace_and_photo() {
    for name in ["adobe-rgb.png", "adobe-rgb.jpg", "adobe-rgb.webp"] {
        let words = [name, "penwalk trace", "penwalk photo"];
        Desk::new().fails(&["plot", &data(&format!("photo/{name}"))], 1, &words);
    }
}
