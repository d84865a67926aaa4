//! Single-stroke lettering.
