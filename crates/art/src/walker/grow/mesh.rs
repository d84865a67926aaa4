//! Any number of right-turning loops on the square lattice, and the one move that changes them.
//!
//! A *flip* draws the outline of a rectangle, clockwise or not, and opposite edges cancel. It is
//! legal if every point is then empty, straight, a crossing or one right turn.

use std::collections::BTreeSet;

/// An edge: the point that it leaves, and its heading.
pub(super) type MeshEdge = (usize, usize);

/// Headings are 0 to 3, clockwise from up. These are added to turn them.
const RIGHT: usize = 1;
const BACK: usize = 2;
const LEFT: usize = 3;

/// The lines at one point. Bit `h` is a line that leaves with heading `h`, and bit `4 + h` one that arrives so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Junction(u8);

impl Junction {
    pub(super) const EMPTY: Self = Self(0);
    const ILLEGAL: Self = Self(0xff);

    /// Every cell, legal or not, by its number.
    pub(super) fn all() -> [Self; 256] {
        std::array::from_fn(|number| Self(number as u8))
    }

    pub(super) fn number(self) -> usize {
        usize::from(self.0)
    }

    pub(super) const fn is_corner(self) -> bool {
        self.0 & 0xf != self.0 >> 4
    }

    /// 0 if empty, 2 at a crossing, and otherwise 1.
    pub(super) const fn lines(self) -> usize {
        let (upright, level) = (self.0 & 0b0101 != 0, self.0 & 0b1010 != 0);
        upright as usize + level as usize
    }

    pub(super) const fn leaves(self, heading: usize) -> bool {
        self.0 & 1 << heading != 0
    }

    pub(super) fn ways_out(self) -> impl Iterator<Item = usize> {
        set_bits(self.0 & 0xf)
    }

    /// The values of the dice's three lowest bits with which a flip can start here.
    pub(super) fn openings(self) -> impl Iterator<Item = u64> {
        set_bits(OPENINGS[usize::from(self.0)]).map(|opening| opening as u64)
    }

    /// The heading with which a line that arrives with `heading` goes on.
    fn onward(self, heading: usize) -> usize {
        if self.is_corner() { (heading + RIGHT) % 4 } else { heading }
    }

    const fn is_legal(self) -> bool {
        let (leaving, arriving) = (self.0 & 0xf, self.0 >> 4);
        let goes_straight = leaving == arriving && leaving & leaving >> 2 == 0;
        let turns_right = arriving.count_ones() == 1 && leaving == (arriving << 1) % 15;
        goes_straight || turns_right
    }

    /// Adds half an edge, unless it cancels the opposite one.
    const fn with_half_edge(self, bit: usize, opposite_bit: usize) -> Self {
        if self.0 & 1 << bit != 0 {
            Self::ILLEGAL
        } else if self.0 & 1 << opposite_bit != 0 {
            Self(self.0 ^ 1 << opposite_bit)
        } else {
            Self(self.0 | 1 << bit)
        }
    }

    /// The cell after an outline has passed through it.
    fn passed(self, arriving: usize, leaving: usize) -> Self {
        PASSED[arriving * 4 + leaving][usize::from(self.0)]
    }
}

static PASSED: [[Junction; 256]; 16] = {
    let mut table = [[Junction::ILLEGAL; 256]; 16];
    let mut index = 0;
    while index < 16 * 256 {
        let (arriving, leaving, cell) = (index / 1024, index / 256 % 4, Junction(index as u8));
        let after = cell
            .with_half_edge(4 + arriving, (arriving + BACK) % 4)
            .with_half_edge(leaving, 4 + (leaving + BACK) % 4);
        if after.is_legal() {
            table[index / 256][index % 256] = after;
        }
        index += 1;
    }
    table
};

static OPENINGS: [u8; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (cell, opening) = (index / 8, index % 8);
        let (heading, turn) = (opening % 4, if opening < 4 { RIGHT } else { LEFT });
        if PASSED[(heading + 4 - turn) % 4 * 4 + heading][cell].is_legal() {
            table[cell] |= 1 << opening;
        }
        index += 1;
    }
    table
};

fn set_bits(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub(super) at: usize,
    pub(super) before: Junction,
    pub(super) after: Junction,
}

/// What a flip does to the loops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Effect {
    #[default]
    AddsLoop,
    RemovesLoop,
    /// Moves one segment sideways.
    Slides,
    /// Joins two loops, or splits one.
    Reconnects,
    Tangles,
}

#[derive(Default)]
pub(super) struct Flip {
    /// Every point of the outline.
    pub(super) changes: Vec<Change>,
    pub(super) vertices: [usize; 4],
    pub(super) effect: Effect,
}

/// Points are numbered in reading order.
pub(super) struct Mesh {
    pub(super) cells: Vec<Junction>,
    /// For each point, a bit for each heading in which a line may leave it.
    pub(super) open: Vec<u8>,
    offsets: [isize; 4],
    /// No flip has a longer side.
    pub(super) longest_side: usize,
}

impl Mesh {
    /// Lines may run along the sides of `squares`, each given by its top left point.
    pub(super) fn new(width: usize, height: usize, squares: impl Iterator<Item = usize>) -> Self {
        let mut open = vec![0; width * height];
        for at in squares {
            for (corner, ways) in [(0, 0b0110), (1, 0b1100), (width, 0b0011), (width + 1, 0b1001)] {
                open[at + corner] |= ways;
            }
        }
        Self::with_lines(width, vec![Junction::EMPTY; open.len()], open)
    }

    /// The given lines, which may change only along the edges that are `open`.
    pub(super) fn with_lines(width: usize, cells: Vec<Junction>, open: Vec<u8>) -> Self {
        let width = width as isize;
        Self { cells, open, offsets: [-width, 1, width, -1], longest_side: usize::MAX }
    }

    fn step(&self, at: usize, heading: usize) -> usize {
        at.wrapping_add_signed(self.offsets[heading % 4])
    }

    fn is_open(&self, at: usize, heading: usize) -> bool {
        self.open[at] & 1 << heading != 0
    }

    pub(super) fn neighbors(&self, at: usize) -> impl Iterator<Item = usize> {
        (0..4).filter(move |&way| self.is_open(at, way)).map(move |way| self.step(at, way))
    }

    pub(super) fn edges_leaving(&self, points: &[usize]) -> impl Iterator<Item = MeshEdge> {
        points.iter().flat_map(|&at| self.cells[at].ways_out().map(move |way| (at, way)))
    }

    /// The edges of a loop, in order from `first`.
    pub(super) fn trace(&self, first: MeshEdge) -> impl Iterator<Item = MeshEdge> {
        std::iter::successors(Some(first), move |&(at, heading)| {
            let next = self.step(at, heading);
            Some((next, self.cells[next].onward(heading))).filter(|&edge| edge != first)
        })
    }

    /// Draws a clockwise rectangle from its top left point, if it has room.
    pub(super) fn add_loop(&mut self, top_left: usize, [width, height]: [usize; 2]) {
        let (mut at, mut drawn) = (top_left, Vec::new());
        for (heading, length) in [(1, width), (2, height), (3, width), (0, height)] {
            for step in 1..=length {
                if !self.is_open(at, heading) {
                    return;
                }
                at = self.step(at, heading);
                let leaving = if step == length { (heading + RIGHT) % 4 } else { heading };
                drawn.push((at, self.cells[at].passed(heading, leaving)));
            }
        }
        if drawn.iter().all(|&(_, cell)| cell != Junction::ILLEGAL) {
            drawn.into_iter().for_each(|(at, cell)| self.cells[at] = cell);
        }
    }

    pub(super) fn erase_loop(&mut self, edge: MeshEdge) {
        for (at, heading) in self.trace(edge).collect::<Vec<_>>() {
            let cell = &mut self.cells[at];
            *cell = if cell.is_corner() {
                Junction::EMPTY
            } else {
                Junction(cell.0 & !(0x11 << heading))
            };
        }
    }

    /// The points at most `steps` from one of `centers`, in reading order.
    pub(super) fn around(&self, centers: &[usize], steps: usize) -> Vec<usize> {
        let mut found: BTreeSet<usize> = centers.iter().copied().collect();
        let mut rim = centers.to_vec();
        for _ in 0..steps {
            let beyond = rim.iter().flat_map(|&at| self.neighbors(at));
            rim = beyond.filter(|&at| found.insert(at)).collect();
        }
        found.into_iter().collect()
    }

    /// The points of each part that no edge joins to another, in reading order.
    pub(super) fn islands(&self) -> Vec<Vec<usize>> {
        let mut unseen: Vec<bool> = self.open.iter().map(|&ways| ways != 0).collect();
        let mut islands = Vec::new();
        for first in 0..unseen.len() {
            let (mut island, mut waiting) = (Vec::new(), vec![first]);
            while let Some(at) = waiting.pop() {
                if std::mem::take(&mut unseen[at]) {
                    island.push(at);
                    waiting.extend(self.neighbors(at));
                }
            }
            island.sort_unstable();
            islands.extend((!island.is_empty()).then_some(island));
        }
        islands
    }

    /// Looks for a legal flip with a vertex at `start`, as the bits of `dice` direct.
    pub(super) fn propose(&self, start: usize, mut dice: u64, flip: &mut Flip) -> bool {
        let (mut heading, turn) = (dice as usize % 4, if dice & 4 == 0 { RIGHT } else { LEFT });
        dice >>= 3;
        if self.cells[start].passed((heading + 4 - turn) % 4, heading) == Junction::ILLEGAL {
            return false;
        }
        flip.changes.clear();
        let (mut at, mut lengths, mut reversed_sides) = (start, [0; 2], 0);
        for side in 0..4 {
            let turned = (heading + turn) % 4;
            let cancels = self.cells[self.step(at, heading)].leaves((heading + BACK) % 4);
            reversed_sides += usize::from(cancels == (turn == RIGHT));
            let (straight, vertex) =
                (&PASSED[heading * 4 + heading], &PASSED[heading * 4 + turned]);
            let longest = if side < 2 { self.longest_side } else { lengths[side - 2] };
            for length in 1.. {
                if !self.is_open(at, heading) {
                    return false;
                }
                at = self.step(at, heading);
                let before = self.cells[at];
                let (straight, vertex) = (straight[before.number()], vertex[before.number()]);
                // Two sides end at random, where they can; the other two must match them.
                let mut stops = length == longest;
                if side < 2 {
                    lengths[side] = length;
                    dice = dice.rotate_right(1);
                    stops |= (straight == Junction::ILLEGAL)
                        | (vertex != Junction::ILLEGAL) & (dice & 1 == 0);
                }
                let after = if stops { vertex } else { straight };
                if after == Junction::ILLEGAL {
                    return false;
                }
                flip.changes.push(Change { at, before, after });
                if stops {
                    break;
                }
            }
            flip.vertices[side] = at;
            heading = turned;
        }
        flip.effect = match reversed_sides {
            0 if turn == RIGHT => Effect::AddsLoop,
            0 => Effect::RemovesLoop,
            1 => Effect::Slides,
            2 => Effect::Reconnects,
            _ => Effect::Tangles,
        };
        true
    }

    pub(super) fn apply(&mut self, flip: &Flip) {
        flip.changes.iter().for_each(|change| self.cells[change.at] = change.after);
    }

    pub(super) fn undo(&mut self, flip: &Flip) {
        flip.changes.iter().for_each(|change| self.cells[change.at] = change.before);
    }
}
