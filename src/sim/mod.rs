//! Simulated plotters: a second opinion that sees only bytes.
