//! Places the letters of single-line fonts where a browser would put its own.

use std::ops::Range;

use penwalk_core::geom::{Point, Polyline, Transform, Vector, point, turning, vector};
use penwalk_core::sheet::font::EM;

use super::look::{Orientation, TextLook};
use crate::bidi;

const ITALIC_SLANT: f64 = 0.2;

/// How far each of a stack of upright letters is from the next, in font sizes.
const STACK_STEP: f64 = 1.12;

#[derive(Default)]
pub(super) struct Passage {
    pub(super) letters: Vec<Letter>,
    pub(super) looks: Vec<TextLook>,
    pub(super) tracks: Vec<TextPath>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Letter {
    pub(super) character: char,
    pub(super) look: usize,
    glyph_width: f64,
    /// How much nearer the next letter is set. Like the width, it is in the units of glyphs.
    pub(super) kerning: f64,
    /// A space at the end of a line is.
    pub(super) is_dropped: bool,
    pub(super) x: Option<f64>,
    pub(super) y: Option<f64>,
    pub(super) dx: Option<f64>,
    pub(super) dy: Option<f64>,
    pub(super) degrees: Option<f64>,
    /// What `textLength` multiplies the advance by, and whether the letter widens with it.
    stretch: Option<(f64, bool)>,
}

/// A letter in its place.
pub(super) struct Placed {
    pub(super) character: char,
    pub(super) look: usize,
    pub(super) advance: f64,
    /// From the units of its glyph, in which y is up.
    pub(super) shape: Transform,
    /// From the start of its baseline, with x along the line.
    pub(super) baseline: Transform,
}

/// A line that text runs along.
pub(super) struct TextPath {
    /// Each segment, with the distance along the track at which it ends.
    segments: Vec<([Point; 2], f64)>,
    pub(super) start: f64,
}

impl Letter {
    pub(super) fn new(character: char, look: usize, glyph_width: f64) -> Self {
        Self { character, look, glyph_width, ..Self::default() }
    }
}

impl TextLook {
    fn cell_width(&self, letter: &Letter) -> f64 {
        let fills_cell = self.is_monospaced && letter.glyph_width > 0.0;
        self.size
            * match fills_cell || letter.character.is_whitespace() {
                true => self.space_width,
                false => letter.glyph_width / EM * self.narrowing,
            }
    }

    /// From a glyph to the letter at the start of its baseline.
    fn shape(&self, letter: &Letter) -> Transform {
        let (height, cell) = (self.size / EM, self.cell_width(letter));
        let width = (height * self.narrowing).min(cell / letter.glyph_width);
        let slant = if self.needs_slant { ITALIC_SLANT * height } else { 0.0 };
        let widening = letter.stretch.filter(|stretch| stretch.1).map_or(1.0, |stretch| stretch.0);
        let indent = (cell - letter.glyph_width * width) / 2.0;
        let shape =
            Transform::new(width, 0.0, slant, -height, indent, 0.0).then_scale(widening, 1.0);
        if self.orientation != Orientation::Stacked {
            return shape;
        }
        shape.then_translate(vector(-cell / 2.0, self.drop)).then(&Transform::new(
            0.0,
            -1.0,
            1.0,
            0.0,
            STACK_STEP * self.size / 2.0,
            -self.drop,
        ))
    }
}

impl Passage {
    pub(super) fn advance(&self, letter: &Letter) -> f64 {
        let look = &self.looks[letter.look];
        let own = match look.orientation {
            Orientation::Stacked => STACK_STEP * look.size,
            _ => look.cell_width(letter) - letter.kerning / EM * look.size,
        };
        let gap = if letter.character == ' ' { look.word_spacing } else { 0.0 };
        (own + look.letter_spacing + gap) * letter.stretch.map_or(1.0, |stretch| stretch.0)
    }

    /// The letters of a line from left to right, by Unicode's rules for mixed directions.
    fn in_visual_order(&self, line: &[Letter]) -> Vec<Letter> {
        let letters = Vec::from_iter(line.iter().copied().filter(|it| !it.is_dropped));
        let is_right_to_left = self.looks[line[0].look].is_right_to_left;
        let text = String::from_iter(letters.iter().map(|letter| match &self.looks[letter.look] {
            look if !look.overrides_direction => letter.character,
            look if look.is_right_to_left => '\u{5d0}',
            _ => 'a',
        }));
        let facing = |(index, is_from_the_right): (usize, bool)| Letter {
            character: bidi::facing(letters[index].character, is_from_the_right),
            ..letters[index]
        };
        bidi::from_the_left(&text, is_right_to_left).into_iter().map(facing).collect()
    }

    /// How many letters would show, if no path were too short for them.
    pub(super) fn inked_letters(&self) -> usize {
        let shows = |it: &&Letter| !it.character.is_whitespace() && self.looks[it.look].size > 0.0;
        self.letters.iter().filter(shows).count()
    }

    /// Multiplies the width of these letters.
    pub(super) fn narrow(&mut self, letters: Range<usize>, factor: f64) {
        for letter in self.letters[letters].iter_mut().filter(|_| factor < 1.0) {
            let (stretch, widens) = letter.stretch.unwrap_or((1.0, true));
            letter.stretch = Some((stretch * factor, widens));
        }
    }

    /// Makes the letters from `first` on take up `length`.
    pub(super) fn stretch(&mut self, first: usize, length: f64, widens: bool) {
        let natural: f64 = self.letters[first..].iter().map(|letter| self.advance(letter)).sum();
        if length > 0.0 && natural > 0.0 {
            for letter in &mut self.letters[first..] {
                // Letters that were only pushed together would overlap.
                letter.stretch.get_or_insert((length / natural, widens || length < natural));
            }
        }
    }
}

impl TextPath {
    pub(super) fn new(lines: &[Polyline], transform: &Transform) -> Self {
        let mut length = 0.0;
        let segments = lines.iter().flat_map(|line| line.windows(2)).map(|pair| {
            let [from, to] = [pair[0], pair[1]].map(|at| transform.transform_point(at));
            length += from.distance_to(to);
            ([from, to], length)
        });
        Self { segments: segments.collect(), start: 0.0 }
    }

    pub(super) fn length(&self) -> f64 {
        self.segments.last().map_or(0.0, |last| last.1)
    }

    /// The frame whose x axis touches the track at `along`. `None` beyond either end.
    fn frame(&self, along: f64) -> Option<Transform> {
        let index = self.segments.partition_point(|segment| segment.1 <= along);
        let &([from, to], end) = self.segments.get(index).filter(|_| along >= 0.0)?;
        let ahead = (to - from).try_normalize()?;
        let at = to - ahead * (end - along);
        Some(Transform::new(ahead.x, ahead.y, -ahead.y, ahead.x, at.x, at.y))
    }
}

impl Orientation {
    /// From the frame of a line, with x along it, to user space.
    pub(super) fn turn(self) -> Transform {
        match self {
            Self::Level => Transform::identity(),
            Self::Down | Self::Stacked => Transform::new(0.0, 1.0, -1.0, 0.0, 0.0, 0.0),
            Self::Up => Transform::new(0.0, -1.0, 1.0, 0.0, 0.0, 0.0),
        }
    }
}

/// Each letter that shows.
pub(super) fn place(passage: &Passage) -> Vec<Placed> {
    let look_of = |letter: &Letter| &passage.looks[letter.look];
    let continues = |a: &Letter, b: &Letter| {
        b.x.is_none() && b.y.is_none() && look_of(a).track == look_of(b).track
    };
    let mut placed = Vec::new();
    // Where the last letter ended, in user space.
    let mut end: Point = point(0.0, 0.0);
    // Each stretch that starts at a position of its own is anchored by itself.
    for chunk in passage.letters.chunk_by(continues) {
        let (first, look) = (&chunk[0], look_of(&chunk[0]));
        let track = look.track.map(|track| &passage.tracks[track]);
        let turn = if track.is_some() { Transform::identity() } else { look.orientation.turn() };
        let back = turn.inverse().unwrap_or_default();
        let nudge =
            |it: &Letter| back.transform_vector(vector(it.dx.unwrap_or(0.0), it.dy.unwrap_or(0.0)));
        let start = nudge(first)
            + match track {
                Some(track) => vector(track.start + first.x.unwrap_or(0.0), 0.0),
                None => back
                    .transform_vector(vector(first.x.unwrap_or(end.x), first.y.unwrap_or(end.y))),
            };
        let mut chunk = chunk.to_vec();
        (chunk[0].dx, chunk[0].dy) = (None, None);
        let letters = passage.in_visual_order(&chunk);
        let run: Vector =
            letters.iter().map(|it| nudge(it) + vector(passage.advance(it), 0.0)).sum();
        let (before, onward) = match look.is_right_to_left {
            true => (1.0 - look.anchor, vector(-run.x, run.y)),
            false => (look.anchor, run),
        };
        end = turn.transform_vector(start + onward).to_point();
        let mut pen = start - vector(run.x * before, 0.0);
        for letter in &letters {
            let (look, advance) = (look_of(letter), passage.advance(letter));
            pen += nudge(letter);
            let own = Transform::translation(0.0, look.drop - look.raise)
                .then(&turning(letter.degrees.unwrap_or(0.0)));
            let baseline = match track {
                None => Some(own.then_translate(pen).then(&turn)),
                Some(track) => track
                    .frame(pen.x + advance / 2.0)
                    .map(|frame| own.then_translate(vector(-advance / 2.0, pen.y)).then(&frame)),
            };
            placed.extend(baseline.filter(|_| look.size > 0.0).map(|baseline| Placed {
                character: letter.character,
                look: letter.look,
                advance,
                shape: look.shape(letter).then(&baseline),
                baseline,
            }));
            pen.x += advance;
        }
    }
    placed
}
