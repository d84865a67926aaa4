//! Lays out boxes of text, as far as the labels of diagram editors need.

use std::ops::Range;

use penwalk_core::geom::{Vector, vector};

use super::lines::TextLine;
use super::typeset::Passage;

/// One block of HTML.
#[derive(Default)]
pub(super) struct HtmlBlock {
    /// Top, right, bottom, left.
    pub(super) margin: [f64; 4],
    pub(super) padding: [f64; 4],
    pub(super) width: Option<f64>,
    pub(super) most_width: Option<f64>,
    pub(super) height: Option<f64>,
    /// Whether it is only as wide as its content needs.
    pub(super) shrinks: bool,
    pub(super) wraps: bool,
    /// Whether its parts are side by side, in equal columns.
    pub(super) is_row: bool,
    /// How much of the spare room goes to the left of a line.
    pub(super) text_align: f64,
    /// How much of the spare room goes to the left of a frame that shrinks, and above all the parts.
    pub(super) align: Vector,
    pub(super) parts: Vec<BlockPart>,
    /// The least and the most width that its parts can use.
    pub(super) needs: [f64; 2],
}

pub(super) enum BlockPart {
    Letters(Range<usize>),
    Frame(Box<HtmlBlock>),
}

/// Lines, each with the left end of its baseline, and the size of what holds them.
#[derive(Default)]
pub(super) struct SetLines {
    pub(super) lines: Vec<(TextLine, Vector)>,
    size: Vector,
}

impl SetLines {
    fn add(&mut self, inner: Self, offset: Vector) {
        self.lines.extend(inner.lines.into_iter().map(|(line, at)| (line, at + offset)));
        self.size.y = self.size.y.max(offset.y + inner.size.y);
    }
}

impl HtmlBlock {
    /// To be called once all the parts are there.
    pub(super) fn measure(&mut self, passage: &Passage) {
        let columns = if self.is_row { self.parts.len() as f64 } else { 1.0 };
        self.needs = [0, 1].map(|end| {
            let widths = self.parts.iter().map(|part| match part {
                BlockPart::Frame(inner) => inner.width.unwrap_or(inner.needs[end]) + inner.sides(),
                BlockPart::Letters(letters) => {
                    let room = if end == 0 && self.wraps { 0.0 } else { f64::INFINITY };
                    let lines = passage.break_lines(letters.clone(), room);
                    lines.iter().map(|line| line.width).fold(0.0, f64::max)
                }
            });
            columns * widths.fold(0.0, f64::max)
        });
    }

    /// The size includes the padding and the margins at the sides.
    pub(super) fn lay_out(&self, passage: &Passage, room: f64) -> SetLines {
        let room = (room - self.sides()).min(self.most_width.unwrap_or(f64::INFINITY));
        let natural = if self.shrinks { room.min(self.needs[1]).max(self.needs[0]) } else { room };
        let width = self.width.unwrap_or(natural);
        let column = if self.is_row { width / self.parts.len() as f64 } else { width };

        let (mut content, mut last_margin) = (SetLines::default(), 0.0_f64);
        for (index, part) in self.parts.iter().enumerate() {
            let (inner, margins) = match part {
                BlockPart::Letters(letters) => {
                    (self.set(passage, letters.clone(), column), [0.0; 2])
                }
                BlockPart::Frame(it) => (it.lay_out(passage, column), [it.margin[0], it.margin[2]]),
            };
            let shrinks = matches!(part, BlockPart::Frame(inner) if inner.shrinks);
            let indent = if shrinks { (column - inner.size.x) * self.align.x } else { 0.0 };
            let offset = match self.is_row {
                true => vector(index as f64 * column + indent, margins[0]),
                // The margins between two blocks overlap.
                false => vector(indent, content.size.y + last_margin.max(margins[0])),
            };
            content.add(inner, offset);
            last_margin = margins[1];
        }
        let used = content.size.y + last_margin;
        let height = self.height.unwrap_or(used);
        let [top, _, bottom, left] = self.padding;
        let mut whole = SetLines::default();
        whole.add(content, vector(self.margin[3] + left, top + (height - used) * self.align.y));
        SetLines { size: vector(width + self.sides(), top + height + bottom), ..whole }
    }

    fn set(&self, passage: &Passage, letters: Range<usize>, width: f64) -> SetLines {
        let mut layout = SetLines::default();
        for line in passage.break_lines(letters, if self.wraps { width } else { f64::INFINITY }) {
            let start =
                vector((width - line.width) * self.text_align, layout.size.y + line.baseline);
            layout.size.y += line.height;
            layout.lines.push((line, start));
        }
        layout
    }

    fn sides(&self) -> f64 {
        self.margin[1] + self.margin[3] + self.padding[1] + self.padding[3]
    }
}
