//! Orders in which to visit all the cells.

use super::GridCorner;
use crate::patterns::grid::{CELLS, Cell, Grid, SIDE};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::patterns) enum Path {
    Rows,
    Columns,
    Snake,
    ColumnSnake,
    /// `clockwise` is the sense on the way in, and `corner` is the outer end.
    Spiral {
        corner: GridCorner,
        clockwise: bool,
        outward: bool,
    },
    Diagonals,
    Zigzag,
}

impl Path {
    pub(in crate::patterns) const SPIRAL: Self =
        Self::Spiral { corner: GridCorner::TopLeft, clockwise: true, outward: false };

    /// How many cells come before each cell.
    pub(super) fn steps(self) -> Grid<usize> {
        let places = Grid::from_fn(|cell| self.place(cell));
        let steps = places.map(|place| places.values().filter(|&other| other < place).count());
        match self {
            Self::Spiral { outward: true, .. } => steps.map(|step| CELLS - 1 - step),
            _ => steps,
        }
    }

    /// The leg of the path that holds `cell`, and how far along that leg it lies.
    fn place(self, cell: Cell) -> (usize, usize) {
        let (row, column) = (cell.row(), cell.column());
        let to_and_fro = |leg: usize, along| (leg, [along, SIDE - along][leg % 2]);
        match self {
            Self::Rows => (row, column),
            Self::Columns => (column, row),
            Self::Snake => to_and_fro(row, column),
            Self::ColumnSnake => to_and_fro(column, row),
            Self::Diagonals => (row + column, row),
            Self::Zigzag => to_and_fro(row + column, column),
            Self::Spiral { corner, clockwise, .. } => {
                let (row, column) = corner.view(cell);
                let (row, column) = if clockwise { (row, column) } else { (column, row) };
                let ring = row.min(column).min(SIDE - 1 - row.max(column));
                (ring, if row <= column { row + column } else { 4 * SIDE - row - column })
            }
        }
    }

    pub(super) fn words(self) -> String {
        match self {
            Self::Rows => "row by row, as you read".into(),
            Self::Columns => "down each column in turn".into(),
            Self::Snake => "along a snake from A1, right on one row and left on the next".into(),
            Self::ColumnSnake => "along a snake from A1, down one column and up the next".into(),
            Self::Diagonals => "down each diagonal in turn (A1, B1, A2, C1, B2 and so on)".into(),
            Self::Zigzag => "along a zigzag of diagonals (A1, B1, A2, A3, B2 and so on)".into(),
            Self::Spiral { corner, clockwise, outward } => format!(
                "along a {} spiral {} the {} corner",
                if clockwise == outward { "counterclockwise" } else { "clockwise" },
                if outward { "from the center out to" } else { "inward from" },
                corner.name()
            ),
        }
    }
}
