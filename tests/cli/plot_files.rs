//! Tests of `plot_files`.
