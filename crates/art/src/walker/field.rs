//! The field with what is drawn on it, and which moves are legal there.

use super::lattice::{Heading, Lattice, Spot};
use super::rules::Rules;

/// The six low bits of a cell say which edges leave its point.
const EDGES: u8 = 0x3f;
const CORNER: u8 = 0x40;
const OFF_FIELD: u8 = 0x80;

/// Where the pen is, which way it will go, and which of the rules' turns comes after that move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pose {
    pub(super) at: Spot,
    pub(super) heading: Heading,
    pub(super) turn: usize,
}

/// Why a move was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Rim,
    Overlap,
    Corner,
    EndsOnLine,
    /// The move is legal, but too few can follow it.
    DeadEnd,
}

pub(super) struct Field<'a> {
    pub(super) rules: &'a Rules,
    cells: Vec<u8>,
    /// Whether a move may end on the start.
    pub(super) is_home_open: bool,
}

impl<'a> Field<'a> {
    pub(super) fn new(rules: &'a Rules) -> Self {
        // A border of points off the field stops every move without a check of bounds.
        let cells = vec![OFF_FIELD; (rules.points_across() + 2).pow(2) as usize];
        let mut field = Self { rules, cells, is_home_open: true };
        for spot in rules.spots() {
            *field.cell_mut(spot) = 0;
        }
        if rules.symmetry > 1 {
            // A line through the center would run along one of its copies.
            *field.cell_mut(Spot::CENTER) = CORNER;
        }
        // Monro lets a line cross his start.
        if rules.must_turn_at_start() || rules.lattice == Lattice::Triangular {
            for rotation in rules.rotations() {
                *field.cell_mut(rules.lattice.rotate(rules.start, rotation)) = CORNER;
            }
        }
        field
    }

    pub(super) fn first_pen(&self) -> Pose {
        Pose { at: self.rules.start, heading: Heading(0), turn: 0 }
    }

    fn index(&self, Spot(x, y): Spot) -> usize {
        let offset = self.rules.radius + 1;
        ((y + offset) * (2 * offset + 1) + x + offset) as usize
    }

    fn cell(&self, spot: Spot) -> u8 {
        self.cells[self.index(spot)]
    }

    fn cell_mut(&mut self, spot: Spot) -> &mut u8 {
        let index = self.index(spot);
        &mut self.cells[index]
    }

    /// The share of the field's points that a line touches.
    pub(super) fn coverage(&self) -> f64 {
        let count =
            |wanted: fn(u8) -> bool| self.cells.iter().filter(|&&cell| wanted(cell)).count();
        count(|cell| cell & EDGES != 0) as f64 / count(|cell| cell != OFF_FIELD) as f64
    }

    /// The pen after it has moved and turned.
    pub(super) fn after(&self, pen: Pose, length: i32) -> Pose {
        let Rules { lattice, turns, .. } = self.rules;
        Pose {
            at: pen.at.plus(lattice.step(pen.heading), length),
            heading: lattice.turn(pen.heading, turns[pen.turn]),
            turn: if pen.turn + 1 == turns.len() { 0 } else { pen.turn + 1 },
        }
    }

    /// Whether a pen that has just moved has closed the doodle.
    pub(super) fn is_home(&self, pen: Pose) -> bool {
        let rules = self.rules;
        if !rules.must_turn_at_start() {
            return pen.at == rules.start;
        }
        self.is_home_open
            && pen.turn == 0
            && pen.at == rules.lattice.rotate(rules.start, pen.heading.0)
            && rules.links_all_copies(pen.heading.0)
    }

    /// The longest move that nothing is in the way of, and what stops a longer one.
    pub(super) fn reach(&self, pen: Pose) -> (i32, Obstacle) {
        let step = self.rules.lattice.step(pen.heading);
        let (mut length, mut here) = (0, self.cell(pen.at));
        loop {
            if here & 1 << pen.heading.0 != 0 {
                return (length, Obstacle::Overlap);
            }
            if length > 0 && here & CORNER != 0 {
                return (length, Obstacle::Corner);
            }
            here = self.cell(pen.at.plus(step, length + 1));
            if here == OFF_FIELD {
                return (length, Obstacle::Rim);
            }
            length += 1;
        }
    }

    /// Whether a move within reach ends on an untouched point or closes the doodle.
    pub(super) fn may_stop(&self, pen: Pose, length: i32) -> bool {
        let next = self.after(pen, length);
        self.is_home(next) || (self.cell(next.at) == 0 && !self.ends_on_own_copy(pen, length))
    }

    fn ends_on_own_copy(&self, pen: Pose, length: i32) -> bool {
        let lattice = self.rules.lattice;
        let along = |distance| pen.at.plus(lattice.step(pen.heading), distance);
        self.rules.symmetry > 1
            && self.rules.rotations().skip(1).any(|rotation| {
                let end = lattice.rotate(along(length), rotation);
                let (_, distance) = pen.at.steps_to(end);
                distance < length && along(distance) == end
            })
    }

    /// Draws a legal move with all its copies, or rubs out one that is drawn.
    pub(super) fn toggle(&mut self, pen: Pose, length: i32) {
        let lattice = self.rules.lattice;
        let new_corner = if self.is_home(self.after(pen, length)) { 0 } else { CORNER };
        for rotation in self.rules.rotations() {
            let heading = lattice.turn(pen.heading, rotation);
            let (step, back) = (lattice.step(heading), lattice.reverse(heading));
            let mut at = lattice.rotate(pen.at, rotation);
            for _ in 0..length {
                *self.cell_mut(at) ^= 1 << heading.0;
                at = at.plus(step, 1);
                *self.cell_mut(at) ^= 1 << back.0;
            }
            *self.cell_mut(at) ^= new_corner;
        }
    }
}
