//! Collects lines, lettering and symbols, sorted by ink.

use penwalk_core::geom::{Point, Rect, Transform, point, vector};
use penwalk_core::sheet::font::{self, Align};
use penwalk_core::sheet::{Color, Layer, Stroke};

use super::icons;
use crate::patterns::grid::Symbol;
use crate::patterns::symbols::Symbols;

/// Lines of a paragraph lie this many cap heights apart.
const LEADING: f64 = 1.85;

/// Inks differ in print and in previews. A plotter draws them all with one pen,
/// which takes its color from the first.
#[derive(Clone, Copy)]
pub(super) enum Ink {
    Text,
    Fine,
    Frame,
    Symbol,
    Accent,
    Title,
    Right,
    Wrong,
}

/// The name, color and width of each ink, in the order of [`Ink`].
const INKS: [(&str, [u8; 3], f64); 8] = [
    ("Lettering", [0x1c, 0x2c, 0x48], 0.28),
    ("Fine lines", [0x6c, 0x78, 0x88], 0.2),
    ("Frames", [0x1c, 0x2c, 0x48], 0.55),
    ("Symbols", [0x1c, 0x2c, 0x48], 0.42),
    ("Headings", [0xb4, 0x38, 0x24], 0.42),
    ("Title", [0x1c, 0x2c, 0x48], 0.75),
    ("Right", [0x10, 0x88, 0x40], 0.42),
    ("Wrong", [0xe0, 0x20, 0x20], 0.42),
];

/// How to letter a line.
#[derive(Clone, Copy)]
pub(super) struct Type {
    pub(super) ink: Ink,
    pub(super) size: f64,
    align: Align,
    room: f64,
}

impl Ink {
    /// Lettering with capitals `size` tall.
    pub(super) fn sized(self, size: f64) -> Type {
        Type { ink: self, size, align: Align::Left, room: f64::INFINITY }
    }
}

impl Type {
    pub(super) fn centered(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    pub(super) fn flush_right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    /// Shrinks any text that is wider than `room`.
    pub(super) fn within(self, room: f64) -> Self {
        Self { room, ..self }
    }
}

pub(super) struct Canvas<'a> {
    pub(super) symbols: &'a Symbols,
    strokes: [Vec<Stroke>; INKS.len()],
    missing: Vec<char>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(symbols: &'a Symbols) -> Self {
        Self { symbols, strokes: Default::default(), missing: Vec::new() }
    }

    pub(super) fn path(&mut self, ink: Ink, points: impl IntoIterator<Item = Point>) {
        self.strokes[ink as usize].extend(Stroke::new(points.into_iter().collect()));
    }

    pub(super) fn across(&mut self, ink: Ink, left: f64, right: f64, y: f64) {
        self.path(ink, [point(left, y), point(right, y)]);
    }

    pub(super) fn down(&mut self, ink: Ink, x: f64, top: f64, bottom: f64) {
        self.path(ink, [point(x, top), point(x, bottom)]);
    }

    pub(super) fn outline(&mut self, ink: Ink, rect: Rect) {
        self.strokes[ink as usize].push(Stroke::outline(rect));
    }

    /// Letters one line, and returns its width.
    pub(super) fn text(&mut self, style: Type, anchor: Point, text: &str) -> f64 {
        let mut lettering = font::letter(text, style.size).shrunk_to(style.room);
        let width = lettering.width;
        self.missing.append(&mut lettering.missing);
        self.strokes[style.ink as usize].extend(lettering.placed(anchor, style.align));
        width
    }

    /// Letters one line in the middle of `place`, shrinking it to fit.
    pub(super) fn text_in(&mut self, style: Type, place: Rect, text: &str) {
        let room = place.width() * 0.88;
        let size = style.size.min(place.height() * 0.55).min(room / font::width(text, 1.0));
        self.text(
            Type { size, ..style.centered() },
            place.center() + vector(0.0, size / 2.0),
            text,
        );
    }

    /// Letters wrapped text downward from `corner`, and returns its height.
    pub(super) fn paragraph(&mut self, style: Type, corner: Point, width: f64, text: &str) -> f64 {
        let mut height = 0.0;
        for line in font::wrap(text, style.size, width) {
            self.text(style.within(width), corner + vector(0.0, height + style.size), &line);
            height += style.size * LEADING;
        }
        height
    }

    /// Letters wrapped text, made smaller if it would overflow `place`.
    pub(super) fn passage(&mut self, mut style: Type, place: Rect, text: &str) {
        let height = |size| font::wrap(text, size, place.width()).len() as f64 * size * LEADING;
        while height(style.size) > place.height() && style.size > 0.5 {
            style.size *= 0.95;
        }
        self.paragraph(style, place.min, place.width(), text);
    }

    /// Draws a symbol about `size` across.
    pub(super) fn symbol(&mut self, ink: Ink, symbol: Symbol, center: Point, size: f64) {
        match icons::lines(self.symbols, symbol) {
            Some(lines) => {
                for line in lines {
                    self.path(ink, line.into_iter().map(|offset| center + offset * size / 2.0));
                }
            }
            None => {
                let place = Rect::new(center, center).inflate(size * 0.6, size);
                self.text_in(ink.sized(size * 0.85), place, self.symbols.sign(symbol));
            }
        }
    }

    pub(super) fn paste(&mut self, other: Canvas, placement: &Transform) {
        self.missing.extend(other.missing);
        for (own, mut added) in self.strokes.iter_mut().zip(other.strokes) {
            added.iter_mut().for_each(|stroke| stroke.transform(placement));
            own.append(&mut added);
        }
    }

    /// The layers, with lines `weight` times their usual width, and what the font lacked.
    pub(super) fn into_layers(self, weight: f64) -> (Vec<Layer>, Vec<char>) {
        let inked = INKS.into_iter().zip(self.strokes).filter(|(_, strokes)| !strokes.is_empty());
        let layers = inked.map(|((name, color, width), strokes)| Layer {
            width_mm: width * weight,
            ..Layer::new(name, 1, Color(color), strokes)
        });
        (layers.collect(), self.missing)
    }
}
