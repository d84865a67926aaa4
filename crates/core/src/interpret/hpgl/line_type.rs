//! `LT`: dashed and dotted lines.

use super::carriage::Carriage;
use super::{HpglError, Spot};

/// Down and up in turn, in percent of the pattern's length. A length of 0 is a dot.
const PATTERNS: [&[f64]; 8] = [
    &[0., 100.],
    &[50., 50.],
    &[70., 30.],
    &[80., 10., 0., 10.],
    &[70., 10., 10., 10.],
    &[50., 10., 10., 10., 10., 10.],
    &[70., 10., 0., 10., 0., 10.],
    &[50., 10., 0., 10., 10., 10., 0., 10.],
];

/// The most lengths that `UL` takes.
const MAX_PIECES: usize = 20;

/// Pairs of lengths, down and up, which add up to 100.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pieces {
    lengths: [f64; MAX_PIECES],
    count: usize,
}

impl Pieces {
    fn new(given: &[f64]) -> Option<Self> {
        let (sum, mut lengths) = (given.iter().sum::<f64>(), [0.0; MAX_PIECES]);
        for (length, given) in lengths.get_mut(..given.len())?.iter_mut().zip(given) {
            *length = given * 100.0 / sum;
        }
        let is_sound = sum > 0.0 && given.iter().all(|&length| length >= 0.0);
        is_sound.then_some(Self { lengths, count: given.len().next_multiple_of(2) })
    }
}

/// The patterns that `UL` has put in place of the usual ones.
#[derive(Default)]
pub(super) struct OwnPatterns([Option<Pieces>; PATTERNS.len()]);

impl OwnPatterns {
    pub(super) fn define(&mut self, parameters: &[f64]) -> Result<(), HpglError> {
        let [number, lengths @ ..] = parameters else {
            *self = Self::default();
            return Ok(());
        };
        let index = (number.abs() as usize).wrapping_sub(1);
        *self.0.get_mut(index).ok_or(HpglError::Range)? = if lengths.is_empty() {
            None
        } else {
            Some(Pieces::new(lengths).ok_or(HpglError::Range)?)
        };
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum LineType {
    #[default]
    Solid,
    /// A dot at each point that is plotted.
    Points,
    Pattern {
        pieces: Pieces,
        /// Whether each line holds a whole number of patterns.
        adapts: bool,
        /// The share of a pattern that earlier lines have used.
        phase: f64,
    },
}

impl LineType {
    pub(super) fn numbered(number: f64, own: &OwnPatterns) -> Result<Self, HpglError> {
        match (number.abs() as usize).checked_sub(1) {
            None => Ok(Self::Points),
            Some(index) => {
                let usual = PATTERNS.get(index).ok_or(HpglError::Range)?;
                let pieces = own.0[index].or_else(|| Pieces::new(usual)).ok_or(HpglError::Range)?;
                Ok(Self::Pattern { pieces, adapts: number < 0.0, phase: 0.0 })
            }
        }
    }

    pub(super) fn restart(&mut self) {
        if let Self::Pattern { phase, .. } = self {
            *phase = 0.0;
        }
    }

    /// Draws a line, with patterns that are `period` plotter units long.
    pub(super) fn draw(&mut self, from: Spot, to: Spot, period: f64, carriage: &mut Carriage) {
        let length = from.distance_to(to);
        match self {
            Self::Points => carriage.draw(to, to),
            Self::Pattern { pieces, adapts, phase } if length > 0.0 => {
                let count = length / period.max(1.0);
                let (first, count) = match adapts {
                    // Half of the first dash stands at either end.
                    true => (pieces.lengths[0] / 200.0, count.round().max(1.0)),
                    false => (*phase, count),
                };
                let last = first + count;
                let at = |share: f64| from.lerp(to, ((share - first) / count).clamp(0.0, 1.0));
                let mut percent = 0.0;
                for pair in pieces.lengths[..pieces.count].chunks(2).cycle() {
                    let (start, end) = (percent / 100.0, (percent + pair[0]) / 100.0);
                    let starts_too_late = start > last || (start == last && end > start);
                    if starts_too_late || carriage.is_exhausted() {
                        break;
                    }
                    if end > first || start == first {
                        carriage.draw(at(start), at(end));
                    }
                    percent += pair[0] + pair[1];
                }
                *phase = last.fract();
            }
            Self::Pattern { phase, .. } if *phase > 0.0 => {}
            Self::Pattern { .. } | Self::Solid => carriage.draw(from, to),
        }
    }
}
