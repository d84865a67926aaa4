//! `G2` and `G3`, cut into chords.

use std::f64::consts::TAU;

use super::{GcodeError, Position};
use crate::geom::{BedFrame, Vector, turn, vector};

/// Enough for a circle 100 m across, within a micrometer.
const MAX_CHORDS: f64 = 16_384.0;

/// The plane that arcs turn in: `G17`, `G18` or `G19`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ArcPlane {
    #[default]
    Xy = 17,
    Zx = 18,
    Yz = 19,
}

impl ArcPlane {
    /// Reorders the axes so that the plane's own two come first.
    fn enter(self, at: Position) -> Position {
        match self {
            Self::Xy => at,
            Self::Zx => Position::new(at.z, at.x, at.y),
            Self::Yz => Position::new(at.y, at.z, at.x),
        }
    }

    fn leave(self, at: Position) -> Position {
        self.enter(self.enter(at))
    }
}

pub(super) enum Center {
    /// From the start of the arc.
    Offset(Position),
    /// Negative for the longer way round.
    Radius(f64),
}

pub(super) struct ArcMove {
    pub(super) plane: ArcPlane,
    pub(super) from: Position,
    pub(super) to: Position,
    pub(super) center: Center,
    pub(super) clockwise: bool,
}

impl ArcMove {
    /// The ends of chords within `tolerance` of the arc. Its radii may differ by `slack`, or 0.1%.
    pub(super) fn chords(
        &self,
        tolerance: f64,
        slack: f64,
    ) -> Result<impl Iterator<Item = Position>, GcodeError> {
        let (from, to) = (self.plane.enter(self.from), self.plane.enter(self.to));
        let center = from.xy() + self.center_offset((to - from).xy(), slack)?;
        let (start, end) = (from.xy() - center, to.xy() - center);
        let (radius, growth) = (start.length(), end.length() - start.length());
        if growth.abs() > slack.max((radius / 1000.0).min(0.5)) {
            return Err(GcodeError::ImpossibleArc);
        }
        let mut sweep = turn(start, end);
        let direction = if self.clockwise { -1.0 } else { 1.0 };
        if sweep * direction <= 5e-7 {
            sweep += TAU * direction;
        }
        let half_chord = (tolerance * (2.0 * radius - tolerance)).sqrt();
        let count = (sweep.abs() * radius / 2.0 / half_chord).min(MAX_CHORDS);
        let count = if half_chord > 0.0 { count as u32 } else { 0 };
        let between = (1..count).map(move |index| {
            let share = f64::from(index) / f64::from(count);
            let (sin, cos) = libm::sincos(libm::atan2(start.y, start.x) + sweep * share);
            let at = center + vector(cos, sin) * (radius + growth * share);
            self.plane.leave(at.extend(from.z + (to.z - from.z) * share))
        });
        Ok(between.chain([self.to]))
    }

    fn center_offset(
        &self,
        chord: Vector<BedFrame>,
        slack: f64,
    ) -> Result<Vector<BedFrame>, GcodeError> {
        match self.center {
            Center::Offset(offset) => Ok(self.plane.enter(offset).xy()),
            Center::Radius(_) if chord.length() == 0.0 => Err(GcodeError::ImpossibleArc),
            Center::Radius(radius) if radius.abs() + slack < chord.length() / 2.0 => {
                Err(GcodeError::ShortRadius)
            }
            Center::Radius(radius) => {
                let height = (radius * radius - chord.square_length() / 4.0).max(0.0).sqrt();
                let left = vector(-chord.y, chord.x).normalize();
                let side = if self.clockwise == (radius > 0.0) { -1.0 } else { 1.0 };
                Ok(chord / 2.0 + left * height * side)
            }
        }
    }
}
