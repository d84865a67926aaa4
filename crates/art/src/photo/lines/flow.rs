//! The directions in which a picture's edges and hair run.
//!
//! A line has no forward or backward, so directions are added with their angles doubled.

use crate::path::{Spot, spot, turned};
use crate::plane::Plane;

/// Slopes of tone beyond this count little more, so that faint hair is not drowned by one bold edge.
const SLOPE_THAT_COUNTS: f32 = 0.02;

pub(crate) struct Flow {
    /// The direction across the edges, doubled. It is longer where they are clearer.
    across: [Plane; 2],
    /// How long it would be if all the edges around ran the same way.
    strength: Plane,
}

impl Flow {
    pub(crate) fn of(gray: &Plane) -> Self {
        let gray = gray.softened(1.0);
        let part = |part: fn(Spot) -> f32| {
            Plane::from_fn(gray.width, gray.height(), |column, row| {
                let slope = Spot::from(gray.slope(column, row));
                let weight = SLOPE_THAT_COUNTS * (SLOPE_THAT_COUNTS + slope.length());
                part(doubled(slope) / weight)
            })
        };
        Self { across: [part(|it| it.x), part(|it| it.y)], strength: part(Spot::length) }
    }

    /// The same, as it is on the whole within about `sigma`.
    pub(crate) fn softened(&self, sigma: f32) -> Self {
        let across = self.across.each_ref().map(|plane| plane.softened(sigma));
        Self { across, strength: self.strength.softened(sigma) }
    }

    /// Doubled, and about 1 long on a clear edge.
    pub(crate) fn across(&self, at: Spot) -> Spot {
        self.across.each_ref().map(|plane| plane.sample(at.into())).into()
    }

    /// 1 where all edges run one way, and 0 where they run every way or there are none.
    pub(crate) fn order(&self, at: Spot) -> f32 {
        self.across(at).length() / (self.strength.sample(at.into()) + 0.05)
    }
}

pub(crate) fn doubled(direction: Spot) -> Spot {
    turned(direction, direction)
}

/// One of the two directions whose angle is half that of `doubled`. It is 1 long.
pub(crate) fn halved(doubled: Spot) -> Spot {
    let length = doubled.length();
    let half = match doubled.x > 0.0 {
        true => spot(doubled.x + length, doubled.y),
        false => spot(doubled.y, length - doubled.x),
    };
    half.try_normalize().unwrap_or(spot(0.0, 1.0))
}
