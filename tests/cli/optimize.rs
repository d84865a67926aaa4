//! Tests of `optimize`.
