//! Reads drawing files.

pub(crate) mod plot_file;
