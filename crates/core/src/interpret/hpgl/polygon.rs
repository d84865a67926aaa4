//! The buffer in which `PM` gathers a polygon.

use super::Spot;

const MAX_POLYGON_POINTS: usize = 1_000_000;

/// The polygon buffer: rings of points, each with whether the pen was down on the way there.
#[derive(Default)]
pub(super) struct Polygon {
    pub(super) is_open: bool,
    pub(super) rings: Vec<Vec<(Spot, bool)>>,
    points: usize,
}

impl Polygon {
    pub(super) fn opened_at(start: Spot) -> Self {
        Self { is_open: true, rings: vec![vec![(start, false)]], points: 1 }
    }

    pub(super) fn has_overflowed(&self) -> bool {
        self.points > MAX_POLYGON_POINTS
    }

    pub(super) fn push(&mut self, to: Spot, is_down: bool) {
        self.points += 1;
        if let Some(ring) = self.rings.last_mut().filter(|_| self.points <= MAX_POLYGON_POINTS) {
            if !is_down && ring.len() == 1 {
                ring.clear();
            }
            ring.push((to, is_down));
        }
    }

    pub(super) fn close_ring(&mut self, is_down: bool) {
        if let Some(&(first, _)) = self.rings.last().and_then(|ring| ring.first()) {
            self.push(first, is_down);
            if self.points <= MAX_POLYGON_POINTS {
                self.rings.push(Vec::new());
            }
        }
    }
}
