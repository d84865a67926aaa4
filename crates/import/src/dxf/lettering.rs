//! Sets a DXF file's texts in a single-line font.

use penwalk_core::geom::{FillRule, Point, Transform, Vector, degrees_of, point, turning, vector};
use penwalk_core::problem::Result;
use penwalk_core::sheet::font::{DESCENT, EM};

use super::curves::{Steps, left, through};
use super::drafter::{Drafter, Place};
use super::markup::{self, Letter};
use super::tags::Fields;
use crate::scene::{Fill, Traits};

/// In the units of glyphs.
const CAP_HEIGHT: f64 = 0.7 * EM;
/// From one baseline to the next, in heights of capitals.
const LINE_STEP: f64 = 5.0 / 3.0;
/// How thick a printed letter's strokes are, in the same.
const STEM: f64 = 0.12;

/// A block of text, and how it hangs from its point.
struct Paragraphs {
    letters: Vec<Letter>,
    /// 0 if lines are not wrapped.
    width: f64,
    /// From 1 at the top left to 9 at the bottom right.
    attachment: i32,
    spacing: f64,
}

impl<'a> Drafter<'_, 'a> {
    /// One line. The codes of its text and of its vertical alignment depend on the kind of entity.
    pub(super) fn text(
        &mut self,
        fields: Fields<'_, 'a>,
        text_code: i32,
        rise_code: i32,
        place: Place<'a>,
    ) -> Result<()> {
        let height = fields.or(40, 1.0);
        let style = Letter { widening: fields.or(41, 1.0), ..plain(height, place) };
        let letters =
            self.letters(fields.texts(text_code).next().unwrap_or_default(), style, false)?;
        let (width, across, rise) =
            (self.width(&letters), fields.whole(72), fields.whole(rise_code));
        let (start, end) = (fields.at(10), fields.point(11).unwrap_or(fields.at(10)));
        let mut degrees = fields.or(50, 0.0);
        let (mut anchor, mut stretch) =
            (if (across, rise) == (0, 0) { start } else { end }, [1.0; 2]);
        let shares: Vector = match (across, rise) {
            // "Aligned" and "fit" text runs from one point to the other.
            (3 | 5, _) => {
                let factor =
                    Some(start.distance_to(end) / width).filter(|it| it.is_normal()).unwrap_or(1.0);
                (anchor, degrees) = (start, degrees_of(end - start));
                stretch = [factor, if across == 3 { factor } else { 1.0 }];
                Vector::zero()
            }
            (4, _) => vector(0.5, 0.5),
            _ => vector(
                f64::from(across) / 2.0,
                [0.0, -DESCENT, 0.5, 1.0].get(rise as usize).copied().unwrap_or(0.0),
            ),
        };
        let flip = [2, 4].map(|flag| if fields.whole(71) & flag == 0 { 1.0 } else { -1.0 });
        let slant = libm::tan(fields.or(51, 0.0).to_radians()).clamp(-12.0, 12.0);
        let placing = Transform::new(1.0, 0.0, slant, 1.0, -shares.x * width, -shares.y * height)
            .then_scale(stretch[0] * flip[0], stretch[1] * flip[1])
            .then(&turning(degrees))
            .then_translate(anchor.to_vector());
        self.write(&letters, Point::zero(), place.within(&placing))
    }

    pub(super) fn paragraphs(&mut self, fields: Fields<'_, 'a>, place: Place<'a>) -> Result<()> {
        let text = Vec::from_iter(fields.texts(3).chain(fields.texts(1))).concat();
        let letters = self.letters(&text, plain(fields.or(40, 1.0), place), true)?;
        let by_angle = || {
            let plane =
                Place { transform: Transform::identity(), ..place }.in_plane(fields, 0.0).transform;
            turning(fields.or(50, 0.0)).then(&plane).transform_vector(vector(1.0, 0.0))
        };
        let along =
            fields.point(11).and_then(|it| it.to_vector().try_normalize()).unwrap_or_else(by_angle);
        let block = Paragraphs {
            letters,
            width: fields.or(41, 0.0),
            attachment: fields.whole(71),
            spacing: fields.or(44, 1.0),
        };
        self.set(&block, place.within(&frame(fields.at(10), along, fields.or(230, 1.0))))
    }

    /// The text of a multileader.
    pub(super) fn note(&mut self, fields: Fields<'_, 'a>, place: Place<'a>) -> Result<()> {
        let text = fields.texts(304).next().unwrap_or_default();
        let letters = self.letters(text, plain(fields.or(41, 1.0), place), true)?;
        let along = fields.at(13).to_vector().try_normalize().unwrap_or(vector(1.0, 0.0));
        let block = Paragraphs {
            letters,
            width: fields.or(43, 0.0),
            attachment: fields.whole(171),
            spacing: fields.or(45, 1.0),
        };
        self.set(&block, place.within(&frame(fields.at(12), along, fields.or(31, 1.0))))
    }

    fn letters(&mut self, text: &[u8], style: Letter, is_paragraphs: bool) -> Result<Vec<Letter>> {
        self.spend(text.len())?;
        Ok(markup::letters(self.index.text(text).trim_end(), style, is_paragraphs))
    }

    fn set(&mut self, block: &Paragraphs, place: Place<'a>) -> Result<()> {
        let (mut lines, mut depth) = (Vec::new(), 0.0);
        let mut height = block.letters.first().map_or(0.0, |letter| letter.height);
        for paragraph in block.letters.split(|letter| letter.character == '\n') {
            for line in self.wrapped(paragraph, block.width) {
                height = line.iter().map(|letter| letter.height).reduce(f64::max).unwrap_or(height);
                depth += if lines.is_empty() { height } else { height * LINE_STEP * block.spacing };
                lines.push((line, depth));
            }
        }
        let corner = block.attachment.clamp(1, 9) - 1;
        let [across, down] = [corner % 3, corner / 3].map(|it| f64::from(it) / 2.0);
        lines.into_iter().try_for_each(|(line, own)| {
            let start = point(-across * self.width(line), down * depth - own);
            self.write(line, start, place)
        })
    }

    /// Breaks at spaces. The file's own font has other widths, so a line may run over a little.
    fn wrapped<'l>(&mut self, paragraph: &'l [Letter], width: f64) -> Vec<&'l [Letter]> {
        let (mut lines, mut start, mut end, mut used) = (Vec::new(), 0, 0, 0.0);
        for word in paragraph.split(|letter| letter.character == ' ') {
            let own = self.width(word);
            if width > 0.0 && used > 0.0 && own > 0.0 && used + own > 1.05 * width {
                lines.push(&paragraph[start..end - 1]);
                (start, used) = (end, 0.0);
            }
            end += word.len() + 1;
            used += own + self.width(paragraph.get(end - 1..end).unwrap_or_default());
        }
        lines.push(&paragraph[start..]);
        lines
    }

    fn width(&mut self, letters: &[Letter]) -> f64 {
        let kerning: f64 = letters.windows(2).map(|pair| self.kerning(&pair[0], &pair[1])).sum();
        letters.iter().map(|letter| self.advance(letter)).sum::<f64>() - kerning
    }

    fn kerning(&mut self, first: &Letter, second: &Letter) -> f64 {
        let font = self.fonts.plain();
        let nearer = self.fonts.kerning(font, [first.character, second.character]);
        nearer * first.widening * first.height.min(second.height) / CAP_HEIGHT
    }

    fn advance(&mut self, letter: &Letter) -> f64 {
        let font = self.fonts.plain();
        let own = match letter.character {
            '\t' => 2.0 * EM,
            blank if blank.is_whitespace() => self.fonts.font(font).space_width() * EM,
            other => self.fonts.glyph(font, other).advance * self.fonts.font(font).narrowing(),
        };
        own * letter.widening * letter.height / CAP_HEIGHT
    }

    /// From `start` along the baseline.
    fn write(&mut self, letters: &[Letter], mut start: Point, place: Place<'a>) -> Result<()> {
        for run in letters
            .chunk_by(|a, b| a.ink.for_lines() == b.ink.for_lines())
            .flat_map(|run| run.chunks(1000))
        {
            let (font, mut steps) = (self.fonts.plain(), Steps::new());
            for (at, letter) in run.iter().enumerate() {
                let nearer = run.get(at + 1).map_or(0.0, |next| self.kerning(letter, next));
                let (size, advance) =
                    (letter.height / CAP_HEIGHT, vector(self.advance(letter) - nearer, 0.0));
                let widening = letter.widening * self.fonts.font(font).narrowing();
                for line in &self.fonts.written(font, letter.character).lines {
                    steps.extend(through(
                        line.iter().map(|&[x, y]| start + vector(x * widening, y) * size),
                        false,
                    ));
                }
                let below = start - vector(0.0, 0.2 * letter.height);
                steps.extend(
                    letter
                        .is_underlined
                        .then(|| through([below, below + advance], false))
                        .into_iter()
                        .flatten(),
                );
                start += advance;
            }
            let traits = Traits {
                is_lettering: true,
                stem_width: (STEM * run[0].height) as f32,
                ..Traits::default()
            };
            self.paint(
                &steps,
                place,
                (None, Some(Fill::solid(run[0].ink.for_lines(), FillRule::NonZero))),
                traits,
            )?;
        }
        Ok(())
    }
}

fn plain(height: f64, place: Place) -> Letter {
    Letter { character: ' ', height, widening: 1.0, ink: place.look.ink, is_underlined: false }
}

/// For text that runs `along` from `origin`, and is seen from behind if `facing` is negative.
fn frame(origin: Point, along: Vector, facing: f64) -> Transform {
    let up = left(along) * facing.signum();
    Transform::new(along.x, along.y, up.x, up.y, origin.x, origin.y)
}
