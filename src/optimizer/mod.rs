//! Reorders a drawing so that it plots in the least time.
