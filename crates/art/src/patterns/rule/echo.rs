//! Symmetries: motions that carry each cell to one with the same symbol, or a swapped one.

use super::role::Role;
use super::swap::Swap;
use crate::patterns::grid::{Cell, Grid, SIDE};
use crate::patterns::symbols::Symbols;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::patterns) enum Mapping {
    MirrorAcross,
    MirrorDown,
    MirrorMainDiagonal,
    MirrorOtherDiagonal,
    HalfTurn,
    QuarterTurn,
    /// So many columns to the right.
    Right(usize),
    /// So many rows down.
    Down(usize),
    /// One row down and so many columns to the right, wrapping around.
    Slide(usize),
    /// The left half onto the right, upside down.
    GlideAcross,
    /// The top half onto the bottom, back to front.
    GlideDown,
}

impl Mapping {
    /// Where `cell` lands, unless that is off the grid.
    fn apply(self, cell: Cell) -> Option<Cell> {
        let (row, column) = (cell.row(), cell.column());
        let flip = |line| SIDE - 1 - line;
        let (row, column) = match self {
            Self::MirrorAcross => (row, flip(column)),
            Self::MirrorDown => (flip(row), column),
            Self::MirrorMainDiagonal => (column, row),
            Self::MirrorOtherDiagonal => (flip(column), flip(row)),
            Self::HalfTurn => (flip(row), flip(column)),
            Self::QuarterTurn => (column, flip(row)),
            Self::Right(columns) => (row, column + columns),
            Self::Down(rows) => (row + rows, column),
            Self::Slide(columns) => (row + 1, (column + columns) % SIDE),
            Self::GlideAcross => (flip(row), column + SIDE / 2),
            Self::GlideDown => (row + SIDE / 2, flip(column)),
        };
        (row < SIDE && column < SIDE).then(|| Cell::at(row, column))
    }

    fn words(self) -> String {
        match self {
            Self::MirrorAcross => "The right half mirrors the left".into(),
            Self::MirrorDown => "The bottom half mirrors the top".into(),
            Self::MirrorMainDiagonal => {
                "The two sides of the line from A1 to F6 mirror each other".into()
            }
            Self::MirrorOtherDiagonal => {
                "The two sides of the line from F1 to A6 mirror each other".into()
            }
            Self::HalfTurn => "The bottom half is the top half, turned upside down".into(),
            Self::QuarterTurn => {
                "Going clockwise, each quarter is the one before, turned a quarter of the way round"
                    .into()
            }
            Self::Right(1) => "Each column repeats the one to its left".into(),
            Self::Right(columns) => format!("Each column repeats the one {columns} to its left"),
            Self::Down(1) => "Each row repeats the one above".into(),
            Self::Down(rows) => format!("Each row repeats the one {rows} above"),
            Self::Slide(columns) => {
                let (steps, way) =
                    if columns <= SIDE / 2 { (columns, "right") } else { (SIDE - columns, "left") };
                format!(
                    "Each row is the one above, moved {steps} to the {way} (what falls off one end comes back at the other)"
                )
            }
            Self::GlideAcross => "The right half is the left half flipped top to bottom".into(),
            Self::GlideDown => "The bottom half is the top half flipped left to right".into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::patterns) struct Echo {
    pub(in crate::patterns) motion: Mapping,
    pub(in crate::patterns) swap: Swap,
}

impl Echo {
    pub(super) fn words(self, symbols: &Symbols) -> String {
        format!("{}{}.", self.motion.words(), self.swap.words(symbols))
    }
}

/// Follows the echoes from each cell in turn. The cells that it reaches form its class.
pub(super) fn roles(echoes: &[Echo]) -> Grid<Role> {
    let mut roles: Grid<Option<Role>> = Grid::filled(None);
    let mut class = 0;
    for first in Cell::all() {
        if roles[first].is_some() {
            continue;
        }
        let mut reached = vec![(first, Swap::NONE)];
        while let Some((cell, swap)) = reached.pop() {
            if roles[cell].is_none() {
                roles[cell] = Some(Role { class, swap });
                let follow = |echo: &Echo| Some((echo.motion.apply(cell)?, swap.then(echo.swap)));
                reached.extend(echoes.iter().filter_map(follow));
            }
        }
        class += 1;
    }
    roles.map(|role| role.unwrap_or(Role { class: 0, swap: Swap::NONE }))
}
