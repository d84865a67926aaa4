//! The parts that give all the sheets one look.

use penwalk_core::geom::{Point, Rect, point, vector};
use penwalk_core::sheet::font;

use super::canvas::{Canvas, Ink, Type};
use crate::patterns::grid::Symbol;
use crate::patterns::score::Outcome;

/// The gap between spaced capitals, in cap heights.
const TRACKING: f64 = 0.28;

impl Canvas<'_> {
    /// Letters widely spaced capitals from `start`, and returns their width.
    pub(super) fn capitals(&mut self, style: Type, start: Point, text: &str) -> f64 {
        let mut at = start;
        for letter in text.to_uppercase().chars() {
            at.x += self.text(style, at, &letter.to_string()) + TRACKING * style.size;
        }
        at.x - start.x - TRACKING * style.size
    }

    pub(super) fn centered_capitals(&mut self, style: Type, middle: Point, text: &str) {
        let gaps = text.chars().count().saturating_sub(1) as f64;
        let width = font::width(&text.to_uppercase(), style.size) + gaps * TRACKING * style.size;
        self.capitals(style, middle - vector(width / 2.0, 0.0), text);
    }

    /// The four symbols in a row, the first centered at `first`.
    pub(super) fn four_symbols(&mut self, first: Point, size: f64, pitch: f64) {
        for symbol in Symbol::ALL {
            self.symbol(
                Ink::Accent,
                symbol,
                first + vector(pitch * symbol.index() as f64, 0.0),
                size,
            );
        }
    }

    pub(super) fn double_rule(&mut self, left: f64, right: f64, y: f64) {
        self.across(Ink::Frame, left, right, y);
        self.across(Ink::Fine, left, right, y + 1.0);
    }

    /// Heads a whole page, and returns the room that is left below.
    pub(super) fn masthead(&mut self, frame: Rect, subtitle: &str) -> Rect {
        let Rect { min, max } = frame;
        let width = self.capitals(Ink::Title.sized(8.0), min + vector(-1.0, 9.0), "Patterns");
        let room = frame.width() - width - 56.0;
        self.text(Ink::Text.sized(4.0).within(room), min + vector(width + 6.0, 9.0), subtitle);
        self.four_symbols(point(max.x - 37.5, min.y + 5.0), 7.5, 11.0);
        self.double_rule(min.x, max.x, min.y + 13.0);
        Rect::new(min + vector(0.0, 21.0), max)
    }

    /// A heading with a line that runs on to `width`. It takes 7 units of height.
    pub(super) fn heading(&mut self, corner: Point, width: f64, text: &str) {
        let used = self.capitals(Ink::Accent.sized(3.0), corner + vector(0.0, 3.0), text);
        if used + 3.0 < width {
            self.across(Ink::Fine, corner.x + used + 2.0, corner.x + width, corner.y + 1.5);
        }
    }

    /// A label and a line to write on, perhaps with something written there.
    pub(super) fn blank(&mut self, size: f64, start: Point, width: f64, label: &str, value: &str) {
        let used = self.text(Ink::Text.sized(size), start, label) + 1.5;
        self.across(Ink::Fine, start.x + used, start.x + width, start.y + 0.6);
        let style = Ink::Text.sized(size * 1.35).within(width - used - 1.0);
        self.text(style, start + vector(used + 0.5, -0.5), value);
    }

    /// A border of symbols between two lines. Returns the room inside it.
    pub(super) fn border(&mut self, frame: Rect) -> Rect {
        const BAND: f64 = 7.0;
        self.outline(Ink::Frame, frame.inflate(-0.3, -0.3));
        self.outline(Ink::Fine, frame.inflate(-BAND, -BAND));
        let Rect { min, max } = frame.inflate(-BAND / 2.0 - 0.1, -BAND / 2.0 - 0.1);
        let corners = [min, point(max.x, min.y), max, point(min.x, max.y), min];
        for side in corners.windows(2) {
            // A multiple of four puts the same symbol in every corner.
            let count = 4 * (side[0].distance_to(side[1]) / BAND / 4.0).round().max(1.0) as usize;
            for (step, symbol) in Symbol::ALL.into_iter().cycle().take(count).enumerate() {
                self.symbol(
                    Ink::Accent,
                    symbol,
                    side[0].lerp(side[1], step as f64 / count as f64),
                    3.6,
                );
            }
        }
        frame.inflate(-BAND - 6.0, -BAND - 6.0)
    }
}

/// What stands in a player's box.
pub(super) fn score_text(outcome: Outcome) -> String {
    match outcome {
        Outcome::Scored(points) => figure(points),
        Outcome::Dropout => "out".into(),
    }
}

/// A number with a true minus sign.
pub(super) fn figure(number: i32) -> String {
    number.to_string().replace('-', "−")
}
