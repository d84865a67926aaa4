//! The six-by-six grid, its cells and the four symbols.

use std::ops::{Index, IndexMut};
use std::{array, fmt};

pub(super) const SIDE: usize = 6;
pub(super) const CELLS: usize = SIDE * SIDE;

/// One of the four symbols, whichever way they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbol(u8);

impl Symbol {
    /// In the order of a set of [`Symbols`](super::Symbols).
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// Its place in [`Self::ALL`].
    pub fn index(self) -> usize {
        usize::from(self.0 & 3)
    }
}

/// A cell, named by column letter and row number: A1 is at the top left and F1 at the top right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u8);

impl Cell {
    /// Every cell, in reading order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..CELLS as u8).map(Self)
    }

    pub(crate) fn in_row(row: usize) -> impl Iterator<Item = Self> {
        (0..SIDE).map(move |column| Self::at(row, column))
    }

    /// Rows and columns count from 0 and wrap around.
    pub(crate) const fn at(row: usize, column: usize) -> Self {
        Self((row % SIDE * SIDE + column % SIDE) as u8)
    }

    /// Reads `B3`, `b3` or `3b`.
    pub fn named(name: &str) -> Option<Self> {
        match *name.to_ascii_lowercase().as_bytes() {
            [column @ b'a'..=b'f', row @ b'1'..=b'6']
            | [row @ b'1'..=b'6', column @ b'a'..=b'f'] => {
                Some(Self::at(usize::from(row - b'1'), usize::from(column - b'a')))
            }
            _ => None,
        }
    }

    /// Its place in reading order, counted from 0.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub(crate) fn row(self) -> usize {
        self.index() / SIDE
    }

    pub(crate) fn column(self) -> usize {
        self.index() % SIDE
    }

    pub(crate) fn column_letter(self) -> char {
        char::from(b'A' + self.column() as u8)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.column_letter(), self.row() + 1)
    }
}

/// Something for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grid<T>([T; CELLS]);

/// A symbol in every cell.
pub type Pattern = Grid<Symbol>;

/// The symbols that have been revealed.
pub type Clues = Grid<Option<Symbol>>;

impl<T: Copy> Grid<T> {
    /// Calls `value` for each cell, in reading order.
    pub fn from_fn(mut value: impl FnMut(Cell) -> T) -> Self {
        Self(array::from_fn(|index| value(Cell(index as u8))))
    }

    /// The same in every cell.
    pub fn filled(value: T) -> Self {
        Self([value; CELLS])
    }

    /// Changes what is in each cell.
    pub fn map<U>(&self, change: impl FnMut(T) -> U) -> Grid<U> {
        Grid(self.0.map(change))
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = T> {
        self.0.iter().copied()
    }

    /// Six rows of six.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.0.chunks(SIDE)
    }
}

impl<T: Copy> Grid<Option<T>> {
    /// The cells that are not open, and what is in them.
    pub fn known(&self) -> impl Iterator<Item = (Cell, T)> {
        Cell::all().filter_map(|cell| Some((cell, self[cell]?)))
    }

    pub(crate) fn open(&self) -> impl Iterator<Item = Cell> {
        Cell::all().filter(|&cell| self[cell].is_none())
    }

    /// The whole grid, if no cell is open.
    pub fn complete(&self) -> Option<Grid<T>> {
        self.values().collect::<Option<Vec<T>>>()?.try_into().ok().map(Grid)
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index()]
    }
}
