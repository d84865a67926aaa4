//! What is wrong in a game file, and where.

use crate::patterns::grid::Cell;

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("line {line}{}: {problem}", cell.map(|cell| format!(", cell {cell}")).unwrap_or_default())]
pub(in crate::patterns) struct Mistake {
    line: usize,
    cell: Option<Cell>,
    problem: String,
}

impl Mistake {
    pub(super) fn on(line: usize, problem: impl Into<String>) -> Self {
        Self { line, cell: None, problem: problem.into() }
    }

    pub(super) fn at(line: usize, cell: Cell, problem: impl Into<String>) -> Self {
        Self { cell: Some(cell), ..Self::on(line, problem) }
    }
}
