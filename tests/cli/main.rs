//! Tests through the command line, in one binary so that they link once.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::disallowed_methods)]

mod batches;
mod combinations;
mod doodle;
mod estimate;
mod html;
mod inputs_are_kept;
mod library;
mod one_plan;
mod optimize;
mod output;
mod page;
mod patterns;
mod pen;
mod photo;
mod photo_styles;
mod picture;
mod picture_files;
mod plot;
mod plot_files;
mod ports;
mod printers;
mod project;
mod released;
mod remedies;
mod send;
mod sheets;
mod sim;
mod studio;
mod support;
mod too_large;
mod trace;
mod within;
