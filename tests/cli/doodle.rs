//! Tests of `doodle`.
