//! Every point of a plot and the moment at which the pen inks it, as compact text.
//!
//! A point is three changes from the point before, each a size and a flag: x and y in microns,
//! flagged if negative, and the time in ticks, flagged if a stroke starts. See `player/track.js`.

use penwalk_core::geom::Point;
use penwalk_core::motion::{Model, Timer};
use penwalk_core::sheet::Sheet;

const TICKS_PER_SECOND: f64 = 10_000.0;

pub(super) fn encode(sheets: &[Sheet], model: &Model) -> String {
    let mut track = PackedTrack::default();
    let mut before = 0.0;
    for sheet in sheets {
        let mut pen_at = None;
        for layer in &sheet.layers {
            let model = model.at_speed(layer.speed);
            before += layer.control.wait_seconds;
            let mut timer = Timer::new(&model, pen_at);
            for stroke in &layer.strokes {
                let mut starts = true;
                timer.add(stroke.points(), |point, seconds| {
                    track.push(point, before + seconds, std::mem::take(&mut starts));
                });
                pen_at = Some(stroke.end());
            }
            before += timer.totals.seconds();
        }
    }
    track.text
}

#[derive(Default)]
struct PackedTrack {
    text: String,
    previous: [i64; 3],
}

impl PackedTrack {
    fn push(&mut self, point: Point, seconds: f64, starts_stroke: bool) {
        // Rounding before subtracting keeps the error from building up.
        let rounded = [point.x * 1000.0, point.y * 1000.0, seconds * TICKS_PER_SECOND]
            .map(|value| value.round() as i64);
        let [x, y, ticks] = [0, 1, 2].map(|part| rounded[part].saturating_sub(self.previous[part]));
        self.previous = rounded;
        self.push_pair(x.unsigned_abs(), x < 0);
        self.push_pair(y.unsigned_abs(), y < 0);
        self.push_pair(ticks.unsigned_abs(), starts_stroke);
    }

    /// Five bits to a character, lowest first; a sixth says that more follow. The 64 characters
    /// from `?` to `~` need no escaping in a script element.
    fn push_pair(&mut self, size: u64, flag: bool) {
        let mut bits = size << 1 | u64::from(flag);
        while bits >= 32 {
            self.text.push(char::from(b'?' + 32 + (bits % 32) as u8));
            bits /= 32;
        }
        self.text.push(char::from(b'?' + bits as u8));
    }
}

#[cfg(test)]
mod tests {
    use penwalk_core::geom::point;
    use penwalk_core::sheet::{Page, Stroke};

    use super::*;

    fn last_ink_seconds(sheet: Sheet) -> f64 {
        let text = encode(&[sheet], &Model::REFERENCE);
        let pairs = text.as_bytes().split_inclusive(|&byte| byte < b'?' + 32);
        let bits =
            |pair: &[u8]| pair.iter().rfold(0, |sum, it| sum * 32 + u64::from(it - b'?') % 32);
        let ticks: u64 = pairs.skip(2).step_by(3).map(|pair| bits(pair) >> 1).sum();
        ticks as f64 / TICKS_PER_SECOND
    }

    #[test]
    fn the_ink_comes_after_its_layers_wait() {
        let line = Stroke::line(point(10.0, 10.0), point(90.0, 10.0));
        let plain = Sheet::in_black(Page::A4, "ink", vec![line]);
        let mut waiting = plain.clone();
        waiting.layers[0].control.wait_seconds = 5.0;
        assert!((last_ink_seconds(waiting) - last_ink_seconds(plain) - 5.0).abs() < 1e-3);
    }
}
