//! Stripes, rings and other ways to count off the grid in bands.

use crate::patterns::grid::{Cell, SIDE};

const LAST: usize = SIDE - 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::patterns) enum GridCorner {
    TopLeft,
    TopRight,
    BottomRight,
    BottomLeft,
}

impl GridCorner {
    pub(in crate::patterns) const ALL: [Self; 4] =
        [Self::TopLeft, Self::TopRight, Self::BottomRight, Self::BottomLeft];

    /// The cell's row and column after the grid is turned to bring this corner to the top left.
    pub(super) fn view(self, cell: Cell) -> (usize, usize) {
        let (row, column) = (cell.row(), cell.column());
        match self {
            Self::TopLeft => (row, column),
            Self::TopRight => (LAST - column, row),
            Self::BottomRight => (LAST - row, LAST - column),
            Self::BottomLeft => (column, LAST - row),
        }
    }

    pub(super) fn name(self) -> &'static str {
        ["top left", "top right", "bottom right", "bottom left"][self as usize]
    }

    /// The edge that starts at this corner, going clockwise.
    fn edge(self) -> &'static str {
        ["top", "right", "bottom", "left"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::patterns) enum Shape {
    Rows,
    Columns,
    Diagonals(GridCorner),
    Elbows(GridCorner),
    Rings,
    Diamonds,
    Chevrons(GridCorner),
    BesideDiagonal(GridCorner),
    BesideBothDiagonals,
    BesideCross,
    RingsAround(Cell),
    DiamondsAround(Cell),
    Quarters,
    /// The diagonal from this corner, and the triangles on either side of it.
    Triangles(GridCorner),
    /// The four triangles between the diagonals, and the diagonals themselves.
    Wedges,
}

impl Shape {
    /// The number of the band that holds `cell`, from 0.
    fn band(self, cell: Cell) -> usize {
        let (row, column) = (cell.row(), cell.column());
        let from_middle = |line: usize| (2 * line).abs_diff(LAST) / 2;
        let (up, out) = (from_middle(row), from_middle(column));
        let seen_from = |corner: GridCorner, band: fn(usize, usize) -> usize| {
            let (row, column) = corner.view(cell);
            band(row, column)
        };
        match self {
            Self::Rows => row,
            Self::Columns => column,
            Self::Diagonals(corner) => seen_from(corner, |row, column| row + column),
            Self::Elbows(corner) => seen_from(corner, usize::max),
            Self::Rings => up.max(out),
            Self::Diamonds => up + out,
            Self::Chevrons(corner) => corner.view(cell).0 + from_middle(corner.view(cell).1),
            Self::BesideDiagonal(corner) => seen_from(corner, usize::abs_diff),
            Self::BesideBothDiagonals => up.abs_diff(out),
            Self::BesideCross => up.min(out),
            Self::RingsAround(hub) => row.abs_diff(hub.row()).max(column.abs_diff(hub.column())),
            Self::DiamondsAround(hub) => row.abs_diff(hub.row()) + column.abs_diff(hub.column()),
            Self::Quarters => [[0, 1], [3, 2]][row / 3][column / 3],
            Self::Triangles(corner) => {
                seen_from(corner, |row, column| (row.cmp(&column) as isize + 1) as usize)
            }
            Self::Wedges if up == out => 4,
            Self::Wedges if up > out => 2 * (row / 3),
            Self::Wedges => 3 - 2 * (column / 3),
        }
    }

    fn words(self) -> String {
        match self {
            Self::Rows => "rows, from the top".into(),
            Self::Columns => "columns, from the left".into(),
            Self::Diagonals(corner) => format!("diagonal stripes, from the {}", corner.name()),
            Self::Elbows(corner) => format!("L-shaped bands, from the {} corner", corner.name()),
            Self::Rings => "square rings, from the center".into(),
            Self::Diamonds => "diamond-shaped rings, from the center".into(),
            Self::Chevrons(corner) => {
                format!("V-shaped bands, from the middle of the {} edge", corner.edge())
            }
            Self::BesideDiagonal(corner) => {
                format!(
                    "slanting stripes, outward on both sides of the line from the {} corner to the opposite one",
                    corner.name()
                )
            }
            Self::BesideBothDiagonals => {
                "bands, outward from the big X that joins the corners".into()
            }
            Self::BesideCross => "bands, from the cross in the middle out to the corners".into(),
            Self::RingsAround(hub) => format!("square rings, outward from {hub}"),
            Self::DiamondsAround(hub) => format!("diamond-shaped rings, outward from {hub}"),
            Self::Quarters => "quarters, clockwise from the top left".into(),
            Self::Triangles(corner) => format!(
                "the triangle on the {} edge, the diagonal from the {}, and the other triangle",
                corner.edge(),
                corner.name()
            ),
            Self::Wedges => {
                "four triangles, clockwise from the top, and then the X between them".into()
            }
        }
    }
}

/// Bands of a shape, `width` cells wide, that start over after `period` of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::patterns) struct Bands {
    pub(in crate::patterns) shape: Shape,
    pub(in crate::patterns) width: usize,
    pub(in crate::patterns) period: usize,
}

impl Bands {
    /// A period that no shape reaches.
    pub(in crate::patterns) const NEVER: usize = 2 * SIDE;

    /// The number of the band that holds `cell`, from 0.
    pub(super) fn band(self, cell: Cell) -> usize {
        self.shape.band(cell) / self.width
    }

    pub(super) fn class(self, cell: Cell) -> usize {
        self.band(cell) % self.period
    }

    pub(super) fn has_started_over(self, cell: Cell) -> bool {
        self.band(cell) >= self.period
    }

    pub(super) fn repeat(self) -> bool {
        Cell::all().any(|cell| self.has_started_over(cell))
    }

    pub(super) fn words(self) -> String {
        match self.width {
            1 => self.shape.words(),
            width => format!("{}, taken {width} at a time", self.shape.words()),
        }
    }
}
