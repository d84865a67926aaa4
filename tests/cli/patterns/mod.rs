//! `penwalk patterns`.

mod making;
mod play;
mod score;
mod sheets;

/// The bands of the rules, with a stray star in C5.
const BANDS: &str =
    "o + : o + :\n+ + : o + :\n: : : o + :\no o o o + :\n+ + * + + :\n: : : : : :\n";
