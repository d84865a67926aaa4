//! A small labeled chart of speeds against heights, to choose from for a new pen.

use penwalk_core::geom::{self, Point, Rect, Transform, point, rounded, vector};
use penwalk_core::problem::{Result, message};
use penwalk_core::sheet::{Color, Layer, Sheet, Stroke, font};
use penwalk_machine::device::Profile;

use super::frame::Frame;
use super::report::Reporter;
use super::source::{Draw, Drawn};
use crate::request::{ChartSettings, usage};

const MARGIN_MM: f64 = 10.0;
const CELL: [f64; 2] = [26.0, 12.0];
/// The room for the labels at the left and at the top.
const LABELS: [f64; 2] = [16.0, 12.0];
const TEXT_MM: f64 = 2.5;
/// The usual speeds, as shares of the profile's own.
const SPEED_SHARES: [f64; 4] = [0.25, 0.5, 1.0, 2.0];

impl Draw for ChartSettings {
    fn draw(&self, frame: &Frame, _: &Reporter) -> Result<Drawn> {
        let no_device = || usage("a chart is made for one plotter", message!("add [device]"));
        let profile = frame.profile.ok_or_else(no_device)?;
        let (speeds, heights) = (speeds(self, profile)?, heights(self, profile)?);
        let corner = |column: usize, row: usize| {
            point(LABELS[0] + CELL[0] * column as f64, LABELS[1] + CELL[1] * row as f64)
        };
        let mut labels = text("mm/s", point(LABELS[0], 1.5 * TEXT_MM));
        for (column, speed) in speeds.iter().enumerate() {
            labels.extend(text(&speed.to_string(), corner(column, 0) - vector(0.0, 3.0)));
        }
        let mut samples = Vec::new();
        for (row, &height) in heights.iter().enumerate() {
            if let Some(height) = height {
                labels.extend(text(&height.to_string(), point(0.0, corner(0, row).y + 5.0)));
            }
            for (column, &speed) in speeds.iter().enumerate() {
                let name = height.map_or(String::new(), |height| format!(", height {height}"));
                let mut layer = Layer::new(
                    &format!("{speed} mm/s{name}"),
                    1,
                    Color::BLACK,
                    sample(corner(column, row)),
                );
                (layer.speed, layer.control.pen_down) = (Some(speed), height);
                samples.push(layer);
            }
        }
        if heights != [None] {
            labels.extend(text("height", point(0.0, LABELS[1] - 3.0)));
        }
        let layers = [vec![Layer::new("Labels", 1, Color::BLACK, labels)], samples].concat();
        let mut sheet = Sheet { page: frame.page(), layers };
        // It keeps its size, since speed shows only over a true distance, unless the paper is too small.
        let area = frame.area(sheet.page, MARGIN_MM)?;
        let size = Rect::new(Point::zero(), corner(speeds.len(), heights.len()));
        let scale = geom::fit(size, area).m11.min(1.0);
        sheet.transform(&Transform::scale(scale, scale).then_translate(area.min.to_vector()));
        Ok(Drawn::new("Pen chart", vec![sheet]))
    }
}

fn speeds(settings: &ChartSettings, profile: &Profile) -> Result<Vec<f64>> {
    let model = profile.model();
    let taken = |speed: f64| model.at_speed(Some(speed)).draw_speed;
    if let Some(&speed) = settings.speeds.iter().find(|&&speed| taken(speed) < speed) {
        let remedy = format!("the {} draws no faster than {:.0} mm/s", profile.name, taken(speed));
        return Err(usage(message!("[speeds] has {}", speed), remedy));
    }
    let mut usual =
        SPEED_SHARES.map(|share| taken(share * model.draw_speed).floor().max(1.0)).to_vec();
    usual.dedup();
    Ok(if settings.speeds.is_empty() { usual } else { settings.speeds.clone() })
}

/// From the lightest touch to the hardest. A machine with no heights has one row.
fn heights(settings: &ChartSettings, profile: &Profile) -> Result<Vec<Option<f64>>> {
    let try_out = |height: f64| profile.clone().set_pen_heights(None, Some(height));
    for &height in &settings.heights {
        try_out(height).map_err(|reason| usage(message!("[heights] has {}", height), reason))?;
    }
    Ok(match profile.pen_heights().zip(profile.height_step()) {
        _ if !settings.heights.is_empty() => settings.heights.iter().copied().map(Some).collect(),
        Some((own, step)) => {
            let heights = [4.0, 2.0, 0.0, -2.0].map(|steps| rounded(own.down + steps * step));
            heights.into_iter().filter(|&height| try_out(height).is_ok()).map(Some).collect()
        }
        None => vec![None],
    })
}

/// A long line shows whether the ink keeps up, a zigzag the corners, and dashes the landings.
fn sample(corner: Point) -> Vec<Stroke> {
    let at = |x: f64, y: f64| corner + vector(x, y);
    let zigzag =
        (0..=11).map(|index| at(22.0 - 2.0 * f64::from(index), 2.0 + 3.0 * f64::from(index % 2)));
    let dashes = (0..4)
        .map(|index| 6.0 * f64::from(index))
        .map(|x| Stroke::line(at(x, 7.5), at(x + 4.0, 7.5)));
    let long = Stroke::line(at(0.0, 0.0), at(22.0, 0.0));
    [long].into_iter().chain(Stroke::new(zigzag.collect())).chain(dashes).collect()
}

fn text(words: &str, baseline: Point) -> Vec<Stroke> {
    font::letter(words, TEXT_MM).placed(baseline, font::Align::Left)
}
