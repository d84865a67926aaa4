//! What a puzzle must show before its rule can be known.

use std::collections::BTreeMap;

use super::RuleForm;
use crate::patterns::grid::Cell;

impl RuleForm {
    /// Groups of cells about which the others say nothing, so that a solver must see one of each.
    pub(in crate::patterns) fn kinds(&self) -> Vec<Vec<Cell>> {
        let roles = self.roles();
        let mut kinds: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
        for cell in Cell::all() {
            let oddity = match *self {
                Self::Numbers(numbering, sorting) => sorting.oddity(numbering.numbers()[cell]),
                _ => None,
            };
            kinds.entry((roles[cell].class, oddity)).or_default().push(cell);
        }
        let mut kinds = Vec::from_iter(kinds.into_values());
        // Nor can anyone know that bands start over, unless some are seen to.
        if let Self::Bands(bands) = *self
            && bands.repeat()
        {
            kinds.push(Cell::all().filter(|&cell| bands.has_started_over(cell)).collect());
        }
        kinds
    }
}
