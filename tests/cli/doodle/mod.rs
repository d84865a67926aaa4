//! `penwalk doodle`.

mod walking;
