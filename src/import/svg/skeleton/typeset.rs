//! Places letters of the stroke font where a browser would put its own.

use lyon::geom::Angle;

use crate::drawing::font;
use crate::geom::{Point, Polyline, Transform, Vector, point, vector};

/// The proportions of common sans-serif fonts, as parts of the font size.
pub(super) const CAP_HEIGHT: f64 = 0.7;
const SPACE_WIDTH: f64 = 0.3;
const MONOSPACED_WIDTH: f64 = 0.6;

/// The stroke font is wide. Narrowed so, a line is about as long as in the author's font.
const NARROWING: f64 = 0.86;
const ITALIC_SLANT: f64 = 0.2;

#[derive(Default)]
pub(super) struct Passage {
    pub(super) letters: Vec<Letter>,
    pub(super) looks: Vec<Look>,
    pub(super) tracks: Vec<Track>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Letter {
    pub(super) character: char,
    pub(super) look: usize,
    pub(super) x: Option<f64>,
    pub(super) y: Option<f64>,
    pub(super) dx: Option<f64>,
    pub(super) dy: Option<f64>,
    pub(super) degrees: Option<f64>,
    /// What `textLength` multiplies the advance by, and whether the letter widens with it.
    stretch: Option<(f64, bool)>,
}

/// How the letters of one element are set.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) size: f64,
    /// How much of a line lies before its position: none, half or all.
    pub(super) anchor: f64,
    /// For superscripts.
    pub(super) raise: f64,
    /// How far the baseline lies below the position.
    pub(super) drop: f64,
    pub(super) letter_spacing: f64,
    pub(super) word_spacing: f64,
    pub(super) is_monospaced: bool,
    pub(super) is_italic: bool,
    pub(super) track: Option<usize>,
}

/// A line that text runs along.
pub(super) struct Track {
    /// Each segment, with the distance along the track at which it ends.
    segments: Vec<([Point; 2], f64)>,
    pub(super) start: f64,
}

impl Letter {
    pub(super) fn new(character: char, look: usize) -> Self {
        Self { character, look, ..Self::default() }
    }
}

impl Look {
    fn cell_width(&self, character: char) -> f64 {
        self.size
            * match character {
                _ if self.is_monospaced => MONOSPACED_WIDTH,
                _ if character.is_whitespace() => SPACE_WIDTH,
                _ => font::advance(character, CAP_HEIGHT) * NARROWING,
            }
    }

    fn advance(&self, letter: &Letter) -> f64 {
        let gap = if letter.character == ' ' { self.word_spacing } else { 0.0 };
        let advance = self.cell_width(letter.character) + self.letter_spacing + gap;
        advance * letter.stretch.map_or(1.0, |stretch| stretch.0)
    }

    /// From a glyph with capitals one unit tall to the letter at its origin.
    fn shape(&self, letter: &Letter) -> Transform {
        let height = self.size * CAP_HEIGHT;
        let (cell, glyph) =
            (self.cell_width(letter.character), font::advance(letter.character, 1.0));
        let width = (height * NARROWING).min(cell / glyph);
        let slant = if self.is_italic { -ITALIC_SLANT * height } else { 0.0 };
        let widening = letter.stretch.filter(|stretch| stretch.1).map_or(1.0, |stretch| stretch.0);
        Transform::new(
            width,
            0.0,
            slant,
            height,
            (cell - glyph * width) / 2.0,
            self.drop - self.raise,
        )
        .then_scale(widening, 1.0)
        .then_rotate(Angle::degrees(letter.degrees.unwrap_or(0.0)))
    }
}

impl Passage {
    /// Makes the letters from `first` on take up `length`.
    pub(super) fn stretch(&mut self, first: usize, length: f64, widens: bool) {
        let letters = &mut self.letters[first..];
        let natural: f64 =
            letters.iter().map(|letter| self.looks[letter.look].advance(letter)).sum();
        if length > 0.0 && natural > 0.0 {
            for letter in letters {
                // Letters that were only pushed together would overlap.
                letter.stretch.get_or_insert((length / natural, widens || length < natural));
            }
        }
    }
}

impl Track {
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

/// Each letter that shows, with the transform from its glyph, capitals one unit tall, to its place.
pub(super) fn place(passage: &Passage) -> Vec<(&Letter, Transform)> {
    let look_of = |letter: &Letter| &passage.looks[letter.look];
    let continues = |a: &Letter, b: &Letter| {
        b.x.is_none() && b.y.is_none() && look_of(a).track == look_of(b).track
    };
    let mut placed = Vec::new();
    let mut pen: Point = point(0.0, 0.0);
    // Each stretch that starts at a position of its own is anchored by itself.
    for chunk in passage.letters.chunk_by(continues) {
        let (first, look) = (&chunk[0], look_of(&chunk[0]));
        let track = look.track.map(|track| &passage.tracks[track]);
        pen = match track {
            Some(track) => point(track.start + first.x.unwrap_or(0.0), 0.0),
            None => point(first.x.unwrap_or(pen.x), first.y.unwrap_or(pen.y)),
        };
        let steps = chunk.iter().map(|it| look_of(it).advance(it) + it.dx.unwrap_or(0.0));
        let width = steps.sum::<f64>() - first.dx.unwrap_or(0.0);
        let anchoring: Vector = vector(-width * look.anchor, 0.0);
        for letter in chunk {
            pen += vector(letter.dx.unwrap_or(0.0), letter.dy.unwrap_or(0.0));
            let (origin, advance) = (pen + anchoring, look_of(letter).advance(letter));
            let shape = look_of(letter).shape(letter);
            let transform = match track {
                None => Some(shape.then_translate(origin.to_vector())),
                Some(track) => track.frame(origin.x + advance / 2.0).map(|frame| {
                    shape.then_translate(vector(-advance / 2.0, origin.y)).then(&frame)
                }),
            };
            placed.extend(transform.filter(|_| look_of(letter).size > 0.0).map(|it| (letter, it)));
            pen.x += advance;
        }
    }
    placed
}
